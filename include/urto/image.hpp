#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <urto/geometry.hpp>
#include <urto/result.hpp>

namespace urto {

/// The order of a pixel's bytes in memory. `x` is a byte to ignore.
enum class PixelFormat { rgba, bgra, argb, abgr, rgbx, bgrx, rgb, bgr, gray_alpha, gray, alpha };

int bytes_per_pixel(PixelFormat format);

/// Pixels that the caller owns, top row first.
struct ImageView {
    std::span<const std::uint8_t> bytes{};
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgba;
    /// Bytes from the start of one row to the next; 0 if there is no row padding.
    std::size_t stride = 0;
};

/// Fails if the width or height is negative, the format is unknown, the stride is less than a row,
/// or `bytes` is too short. The last row needs no padding. `Mask::max_side` does not apply.
Status validate_image(const ImageView& image);

struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    friend constexpr bool operator==(Color, Color) = default;
};

/// Which pixels of an image become solid.
struct MaskOptions {
    /// A pixel is solid if its alpha is above this, 0 to 255. Formats without alpha use 255.
    int threshold = 0;
    /// Pixels of this color are empty, whatever their alpha.
    std::optional<Color> key{};
    /// The maximum difference of each of red, green and blue from `key`, 0 to 255.
    int tolerance = 0;
    /// The region of the image to convert; the whole image by default.
    std::optional<PixelRect> area{};
    /// Before the threshold applies, clears the outer half of antialiased edges: each pixel that
    /// has alpha 0 on one side and more than twice its own alpha on the opposite side, unless that
    /// would disconnect its neighbors or open a hole. Hairlines and translucent fills remain.
    /// Pixels outside `area` count as neighbors. It has no effect on a format without alpha.
    bool trim_antialiasing = false;
};

}  // namespace urto
