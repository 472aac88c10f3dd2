#include "canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "input.hpp"
#include "print.hpp"

namespace urto::cli {
namespace {

bool is_saved_canvas(const std::string& path) {
    const Result<assets::Image> image = assets::load_image(path);
    if (!image || image->height <= Canvas::blank_row_count) return false;
    const std::size_t pixel_count = std::size_t{Canvas::blank_row_count} * image->width;
    for (std::size_t i = 0; i < pixel_count; ++i) {
        const std::uint8_t* rgba = &image->pixels[4 * i];
        if (Color{rgba[0], rgba[1], rgba[2]} != Canvas::background_color || rgba[3] != 255)
            return false;
    }
    return true;
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), rgb_(std::size_t{3} * width * height) {
    fill_rect({0, 0, width, height}, background_color);
}

void Canvas::blend_pixel(int x, int y, Color color, double opacity) {
    if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
    std::uint8_t* channel = &rgb_[3 * (static_cast<std::size_t>(y) * width_ + x)];
    const auto weight = static_cast<int>(opacity * 256);
    for (const int value : {color.r, color.g, color.b}) {
        *channel = static_cast<std::uint8_t>((value * weight + *channel * (256 - weight)) / 256);
        ++channel;
    }
}

void Canvas::fill_rect(const PixelRect& area, Color color) {
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) blend_pixel(area.x + x, area.y + y, color);
    }
}

void Canvas::draw_checkerboard(const PixelRect& area) {
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            blend_pixel(area.x + x, area.y + y, foreground_color,
                        (x / 8 + y / 8) % 2 == 0 ? 0.12 : 0.18);
        }
    }
}

void Canvas::draw_outline(const PixelRect& area, Color color, int thickness) {
    const int outer_width = area.width + 2 * thickness;
    fill_rect({area.x - thickness, area.y - thickness, outer_width, thickness}, color);
    fill_rect({area.x - thickness, area.y + area.height, outer_width, thickness}, color);
    fill_rect({area.x - thickness, area.y, thickness, area.height}, color);
    fill_rect({area.x + area.width, area.y, thickness, area.height}, color);
}

void Canvas::draw_text(Pixel at, const std::string& text, int width, Color color) {
    // The font has only ASCII.
    std::string ascii;
    for (const char c : text.substr(text.size() - std::min<std::size_t>(text.size(), 160))) {
        if ((c & 0xC0) != 0x80) ascii += c >= ' ' && c <= '~' ? c : '?';
    }
    if (stb_easy_font_width(ascii.data()) > width) {
        ascii.insert(0, "..");
        while (ascii.size() > 2 && stb_easy_font_width(ascii.data()) > width) ascii.erase(2, 1);
    }

    struct Vertex {
        float x, y, z, color;
    };
    constexpr std::size_t vertices_per_character = 64;
    std::vector<Vertex> vertices(ascii.size() * vertices_per_character);
    const int quad_count = stb_easy_font_print(0, 0, ascii.data(), nullptr, vertices.data(),
                                               static_cast<int>(vertices.size() * sizeof(Vertex)));
    for (std::size_t i = 0; i < static_cast<std::size_t>(quad_count); ++i) {
        const Vertex& first = vertices[4 * i];
        const Vertex& opposite = vertices[4 * i + 2];
        fill_rect({at.x + static_cast<int>(first.x), at.y + static_cast<int>(first.y),
                   static_cast<int>(opposite.x - first.x), static_cast<int>(opposite.y - first.y)},
                  color);
    }
}

void Canvas::save(const std::string& path) const {
    // The format alone is no protection: "--picture *.png" makes a sprite image the output.
    std::error_code size_error;
    if (std::filesystem::file_size(path, size_error) > 0 && !size_error && !is_saved_canvas(path)) {
        throw std::runtime_error(sanitize_text(path) +
                                 ": exists and is not a picture that urto drew, so it was not "
                                 "replaced; choose another name for the output");
    }
    throw_on_error(assets::save_png(path, {rgb_, width_, height_, PixelFormat::rgb}));
}

Pixel FrameImage::find_pixel_at(Vec2 point) const {
    const Frame& frame = mask().frame();
    const Vec2 at = (point - frame.offset) / frame.pixel_size;
    if (!(at.x >= 0 && at.y >= 0 && at.x < mask().width() && at.y < mask().height())) {
        return {-1, -1};
    }
    return {static_cast<int>(at.x), static_cast<int>(at.y)};
}

void FrameImage::draw_pixel(Canvas& canvas, int x, int y, Pixel pixel, double opacity) const {
    if (asset_.regions.empty()) {
        if (mask().at(pixel.x, pixel.y)) canvas.blend_pixel(x, y, {170, 175, 185}, opacity);
        return;
    }
    const assets::Region& region = asset_.regions[frame_];
    const std::optional<Pixel> source = region.source_of(pixel);
    if (!source) return;
    const assets::Image& image = asset_.pages[static_cast<std::size_t>(region.page)].image;
    const std::uint8_t* rgba =
        &image.pixels[4 * (static_cast<std::size_t>(source->y) * image.width + source->x)];
    canvas.blend_pixel(x, y, {rgba[0], rgba[1], rgba[2]}, opacity * rgba[3] / 255);
}

}  // namespace urto::cli
