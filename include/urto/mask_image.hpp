#pragma once

// Conversion of masks to images, and of image colors to masks.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <urto/image.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

/// Solid where red, green and blue are each within their `tolerance` of `color`. Alpha is ignored.
Result<Mask> match_color(const ImageView& image, Color color, Color tolerance = {});

/// The same, against the pixel at the same coordinates in `other`. The mask has the size of
/// `image`, and is empty outside `other`.
Result<Mask> match_image(const ImageView& image, const ImageView& other, Color tolerance = {});

/// An `ImageView` to write to.
struct WritableImage {
    std::span<std::uint8_t> bytes{};
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgba;
    std::size_t stride = 0;
};

/// The source for solid or for empty pixels: `image` where it has a pixel, otherwise `color`; with
/// neither, the target is unchanged. A gray format takes the red of `color`, and an `x` byte takes
/// `alpha`.
struct Paint {
    std::optional<Color> color{};
    std::uint8_t alpha = 255;
    /// In the target's format. Its pixel (0, 0) corresponds to the mask's.
    std::optional<ImageView> image{};
};

struct PaintOptions {
    Paint solid{Color{255, 255, 255}};
    Paint empty{Color{}, 0};
    /// The region of the mask to write, such as an edit's `dirty` rectangle; all of it by default.
    std::optional<PixelRect> area{};
    /// The position of the mask's pixel (0, 0) in the target.
    Pixel position{};
};

/// Writes a mask into an image, replacing pixels rather than blending. It is clipped to `target`.
Status paint(const Mask& mask, const WritableImage& target, const PaintOptions& options = {});

/// Four bytes per pixel: opaque white where solid, and zeros elsewhere.
std::vector<std::uint8_t> to_rgba(const Mask& mask);
/// One byte per pixel: 255 where solid, and 0 elsewhere.
std::vector<std::uint8_t> to_alpha(const Mask& mask);

}  // namespace urto
