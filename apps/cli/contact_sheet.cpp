#include <algorithm>
#include <cmath>

#include "pictures.hpp"

namespace urto::cli {
namespace {

constexpr Color solid_tint{255, 0, 170};
constexpr Color warning_color{255, 190, 40};
constexpr int gap = 10;

/// Draws a frame scaled to fit a square, and tints and outlines what is solid.
void draw_cell(Canvas& canvas, Pixel corner, int side, const FrameImage& image, Vec2 origin) {
    const Mask& mask = image.mask();
    double zoom = side / static_cast<double>(std::max({mask.width(), mask.height(), 1}));
    if (zoom > 1) zoom = std::floor(zoom);
    const auto apply_zoom = [&](int pixels) { return static_cast<int>(std::ceil(pixels * zoom)); };
    const PixelRect area{corner.x, corner.y, apply_zoom(mask.width()), apply_zoom(mask.height())};
    const auto find_pixel_at = [&](int x, int y) {
        return Pixel{static_cast<int>(std::floor((x + 0.5) / zoom)),
                     static_cast<int>(std::floor((y + 0.5) / zoom))};
    };
    const auto is_solid = [&](int x, int y) {
        const Pixel pixel = find_pixel_at(x, y);
        return mask.at(pixel.x, pixel.y);
    };

    canvas.draw_checkerboard(area);
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            image.draw_pixel(canvas, area.x + x, area.y + y, find_pixel_at(x, y));
            if (!is_solid(x, y)) continue;
            const bool is_interior = is_solid(x - 1, y) && is_solid(x + 1, y) &&
                                     is_solid(x, y - 1) && is_solid(x, y + 1);
            canvas.blend_pixel(area.x + x, area.y + y, solid_tint, is_interior ? 0.25 : 1);
        }
    }

    const Vec2 pivot = (origin - mask.frame().offset) * (zoom / mask.frame().pixel_size);
    if (origin != Vec2{} && pivot.x >= 0 && pivot.y >= 0 && pivot.x <= side && pivot.y <= side) {
        const Pixel at{area.x + static_cast<int>(pivot.x), area.y + static_cast<int>(pivot.y)};
        canvas.fill_rect({at.x - 4, at.y, 9, 1}, {0, 255, 255});
        canvas.fill_rect({at.x, at.y - 4, 1, 9}, {0, 255, 255});
    }
    if (mask.solid_bounds().empty()) {
        canvas.draw_outline(area, warning_color);
        canvas.draw_text({area.x + 4, area.y + 4}, "empty", side, warning_color);
    }
}

}  // namespace

Canvas draw_contact_sheet(const assets::Asset& asset) {
    const auto count = static_cast<int>(std::min(asset.atlas.frames.size(), max_sheet_frames));
    const int columns = std::max(1, static_cast<int>(std::ceil(std::sqrt(count))));
    const int rows = std::max(1, (count + columns - 1) / columns);
    const int side = std::clamp(1400 / columns / 32 * 32, 96, 768);
    const Pixel pitch{side + gap, side + gap + Canvas::line_height};

    Canvas canvas(columns * pitch.x + gap, rows * pitch.y + gap);
    for (int i = 0; i < count; ++i) {
        const auto frame = static_cast<std::size_t>(i);
        const Pixel corner{gap + i % columns * pitch.x, gap + i / columns * pitch.y};
        const std::string& name = asset.atlas.frames[frame].name;
        canvas.draw_text(corner, name.substr(0, name.rfind(".png")), side);
        draw_cell(canvas, {corner.x, corner.y + Canvas::line_height}, side, {asset, frame},
                  asset.atlas.frames[frame].origin);
    }
    return canvas;
}

}  // namespace urto::cli
