#include "canvas.hpp"

#include <cmath>
#include <numbers>

#include <urto/mask_image.hpp>

namespace urto::demo {
namespace {

std::array<Vec2, 4> get_corners(const Rect& r) {
    return {r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}};
}

}  // namespace

Texture Canvas::create_texture(const ImageView& rgba) const {
    const Rect image_bounds{{0, 0},
                            {static_cast<double>(rgba.width), static_cast<double>(rgba.height)}};
    Texture result{.handle = {}, .pixel_bounds = image_bounds, .frame = image_bounds};
    SDL_Texture* handle = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_STATIC, rgba.width, rgba.height);
    if (handle == nullptr) return result;
    result.handle = {handle, SDL_DestroyTexture};
    SDL_UpdateTexture(handle, nullptr, rgba.bytes.data(),
                      rgba.stride != 0 ? static_cast<int>(rgba.stride) : rgba.width * 4);
    SDL_SetTextureBlendMode(handle, SDL_BLENDMODE_BLEND);
    return result;
}

Texture Canvas::create_texture(const Mask& mask) const {
    Texture result = create_texture(ImageView{to_rgba(mask), mask.width(), mask.height()});
    const Frame& frame = mask.frame();
    result.pixel_bounds = {frame.offset, frame.offset + result.pixel_bounds.max * frame.pixel_size};
    result.frame = frame.bounds;
    return result;
}

void Canvas::update(const Texture& texture, const Mask& mask, const PixelRect& dirty) {
    if (dirty.empty() || !texture.handle) return;
    std::vector<std::uint8_t> pixels(std::size_t{4} * dirty.width * dirty.height);
    paint(mask, {pixels, dirty.width, dirty.height}, {.position = {-dirty.x, -dirty.y}});
    const SDL_Rect area{dirty.x, dirty.y, dirty.width, dirty.height};
    SDL_UpdateTexture(texture.handle.get(), &area, pixels.data(), dirty.width * 4);
}

void Canvas::draw(const Texture& texture, const Pose& pose, Color tint) {
    draw(texture, to_transform(pose, texture.frame), tint);
}

void Canvas::draw(const Texture& texture, const Transform& transform, Color tint) {
    if (!texture.handle) return;
    std::array<Vec2, 4> corners = get_corners(texture.pixel_bounds);
    for (Vec2& corner : corners) corner = transform_point(transform, corner);
    add_quad(texture, corners, tint);
}

void Canvas::line(Vec2 from, Vec2 to, Color color, double width) {
    const Vec2 segment = to - from;
    if (segment == Vec2{}) return;
    const Vec2 tangent = segment * (width / 2 / zoom / std::hypot(segment.x, segment.y));
    const Vec2 normal{-tangent.y, tangent.x};
    add_quad({},
             {from - tangent - normal, to + tangent - normal, to + tangent + normal,
              from - tangent + normal},
             color);
}

void Canvas::fill(const Rect& rect, Color color) { add_quad({}, get_corners(rect), color); }

void Canvas::fill(const Circle& circle, Color color) {
    constexpr int side_count = 32;
    const auto get_vertex = [&](int i) {
        return circle.center + direction(i * 2 * std::numbers::pi / side_count) * circle.radius;
    };
    for (int i = 0; i < side_count; i += 2) {
        add_quad({}, {circle.center, get_vertex(i), get_vertex(i + 1), get_vertex(i + 2)}, color);
    }
}

void Canvas::outline(Collider collider, Color color) {
    outline_color_ = color;
    draw_outline(*this, collider, view());
    outline_color_.reset();
}

void Canvas::line(Vec2 from, Vec2 to, DebugMark mark) {
    const bool bold = mark == DebugMark::hit || mark == DebugMark::boxes_meet;
    line(from, to, outline_color_.value_or(debug_color(mark)), bold ? 2 : 1);
}

void Canvas::fill(const std::array<Vec2, 4>& corners, DebugMark mark) {
    add_quad({}, corners, debug_color(mark));
}

void Canvas::add_quad(const Texture& texture, const std::array<Vec2, 4>& corners, Color color) {
    if (texture.handle != batch_texture_) {
        flush();
        batch_texture_ = texture.handle;
    }
    const auto point = [](Vec2 v) {
        return SDL_FPoint{static_cast<float>(v.x), static_cast<float>(v.y)};
    };
    const auto first = static_cast<int>(vertices_.size());
    const std::array<Vec2, 4> source = get_corners(texture.source);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        vertices_.push_back({point((corners[i] - camera) * zoom),
                             {color.r, color.g, color.b, 255},
                             point(source[i])});
    }
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
}

void Canvas::flush() {
    if (!vertices_.empty()) {
        SDL_RenderGeometry(renderer_, batch_texture_.get(), vertices_.data(),
                           static_cast<int>(vertices_.size()), indices_.data(),
                           static_cast<int>(indices_.size()));
    }
    vertices_.clear();
    indices_.clear();
    batch_texture_.reset();
}

}  // namespace urto::demo
