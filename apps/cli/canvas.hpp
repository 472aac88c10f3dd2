#pragma once

#include <string>

#include <urto/assets.hpp>

namespace urto::cli {

/// An opaque RGB image. Drawing is clipped to it.
class Canvas {
  public:
    static constexpr Color background_color{32, 34, 40};
    static constexpr Color foreground_color{225, 228, 235};
    static constexpr int line_height = 12;
    /// Every picture leaves this many top rows blank, which identifies it as safe to replace.
    static constexpr int blank_row_count = 8;

    Canvas(int width, int height);

    void blend_pixel(int x, int y, Color color, double opacity = 1);
    void fill_rect(const PixelRect& area, Color color);
    void draw_checkerboard(const PixelRect& area);
    /// Draws directly outside `area`.
    void draw_outline(const PixelRect& area, Color color, int thickness = 1);
    /// One line, truncated at the start if it is wider than `width`.
    void draw_text(Pixel at, const std::string& text, int width, Color color = foreground_color);

    /// Throws if `path` is an existing file other than an earlier picture or an empty file.
    void save(const std::string& path) const;

  private:
    int width_;
    int height_;
    std::vector<std::uint8_t> rgb_;
};

/// One frame of an asset, with its source colors.
class FrameImage {
  public:
    FrameImage(const assets::Asset& asset, std::size_t frame) : asset_(asset), frame_(frame) {}

    const Mask& mask() const { return asset_.atlas.frames[frame_].mask; }
    /// The mask pixel at a point of its frame; (-1, -1), which is empty, if it is outside.
    Pixel find_pixel_at(Vec2 point) const;
    /// Draws one pixel of the frame. A baked file has no colors, so its solid pixels are gray.
    void draw_pixel(Canvas& canvas, int x, int y, Pixel pixel, double opacity = 1) const;

  private:
    const assets::Asset& asset_;
    std::size_t frame_;
};

}  // namespace urto::cli
