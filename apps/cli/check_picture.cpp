#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "pictures.hpp"

namespace urto::cli {
namespace {

constexpr Color color_of_a{60, 160, 255};
constexpr Color color_of_b{215, 110, 255};
constexpr Color hit_color{255, 60, 60};
constexpr Color miss_color{60, 220, 90};
constexpr Color overlap_color{255, 235, 0};

/// Maps a region of the world to the canvas.
class View {
  public:
    View(const Rect& a, const Rect& b)
        : corner_{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)} {
        const Vec2 size = Vec2{std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)} - corner_;
        zoom_ = longest_side / std::max({size.x, size.y, 1e-30});
        // An integer zoom draws all unrotated pixels at one size.
        if (zoom_ > 1) zoom_ = std::floor(zoom_);
        width = std::max(static_cast<int>(size.x * zoom_) + 2 * border, 340);
        height = static_cast<int>(size.y * zoom_) + 2 * border + Canvas::line_height;
    }

    Vec2 to_world_point(int x, int y) const {
        return corner_ + Vec2{x + 0.5 - border, y + 0.5 - border} / zoom_;
    }

    PixelRect to_canvas_rect(const Rect& rect) const {
        const auto to_canvas_coordinate = [&](double offset) {
            return border + static_cast<int>(std::lround(offset * zoom_));
        };
        const Pixel first{to_canvas_coordinate(rect.min.x - corner_.x),
                          to_canvas_coordinate(rect.min.y - corner_.y)};
        return {first.x, first.y, to_canvas_coordinate(rect.max.x - corner_.x) - first.x,
                to_canvas_coordinate(rect.max.y - corner_.y) - first.y};
    }

    static constexpr int border = 16;
    int width;
    int height;

  private:
    static constexpr double longest_side = 800;
    Vec2 corner_;
    double zoom_;
};

Vec2 apply_inverse(const Transform& t, Vec2 point) {
    const Vec2 p = point - Vec2{t.tx, t.ty};
    return Vec2{t.d * p.x - t.c * p.y, t.a * p.y - t.b * p.x} / (t.a * t.d - t.b * t.c);
}

}  // namespace

Canvas draw_check(const PosedFrame& a, const PosedFrame& b, bool hit) {
    const View view(a.sprite.bounds(), b.sprite.bounds());
    Canvas canvas(view.width, view.height);
    const std::array posed{std::tuple(&a.image, a.sprite.transform(), color_of_a),
                           std::tuple(&b.image, b.sprite.transform(), color_of_b)};
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            bool both_solid = true;
            for (const auto& [image, transform, tint] : posed) {
                const Pixel pixel =
                    image->find_pixel_at(apply_inverse(transform, view.to_world_point(x, y)));
                const bool solid = image->mask().at(pixel.x, pixel.y);
                image->draw_pixel(canvas, x, y, pixel, solid ? 1 : 0.15);
                // Tinted, so that no source color can be mistaken for `overlap_color`.
                if (solid) canvas.blend_pixel(x, y, tint, 0.45);
                both_solid &= solid;
            }
            if (both_solid && hit) canvas.blend_pixel(x, y, overlap_color);
        }
    }

    canvas.draw_outline(view.to_canvas_rect(a.sprite.bounds()), color_of_a);
    canvas.draw_outline(view.to_canvas_rect(b.sprite.bounds()), color_of_b);
    const Color result_color = hit ? hit_color : miss_color;
    if (const auto shared = shared_bounds(a.sprite, b.sprite)) {
        canvas.draw_outline(view.to_canvas_rect(*shared), result_color, 2);
    }

    Pixel at{View::border, view.height - Canvas::line_height - 4};
    const auto draw_legend_entry = [&](const char* label, Color color) {
        canvas.fill_rect({at.x, at.y, 7, 7}, color);
        canvas.draw_text({at.x + 11, at.y}, label, view.width);
        at.x += 70;
    };
    draw_legend_entry("A", color_of_a);
    draw_legend_entry("B", color_of_b);
    draw_legend_entry(hit ? "hit" : "miss", result_color);
    if (hit) draw_legend_entry("touching", overlap_color);
    return canvas;
}

}  // namespace urto::cli
