#pragma once

// Masks derived from other masks, and overlap at an integer offset. A function that returns a
// `Result` fails if a size is negative or the new mask would exceed `Mask::max_side`.

#include <optional>

#include <urto/geometry.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

/// Dilation: adds every pixel within `radius` pixels of a solid one, center to center. The new mask
/// is larger by `radius` on each side, and its frame keeps the pixels' positions under any pose.
Result<Mask> grow(const Mask& mask, int radius);

/// Erosion: removes every pixel within `radius` pixels of an empty one. Pixels outside the mask
/// count as empty.
Result<Mask> shrink(const Mask& mask, int radius);

/// The pixels in `area`, in a new frame with its corner at the origin. `area` may extend outside
/// the mask, which pads the result with empty pixels.
Result<Mask> crop(const Mask& mask, const PixelRect& area);

/// The pixels in `solid_bounds()`, in a frame that keeps their positions under any pose.
Mask trim(const Mask& mask);

/// The point of a target pixel at which the source is sampled.
enum class ResizeSample { center, top_left };

/// Scales the pixels and the frame, with nearest-neighbor sampling.
Result<Mask> resize(const Mask& mask, int width, int height,
                    ResizeSample sample = ResizeSample::center);

// The functions below ignore frames: `offset` is the pixel of `a` on which pixel (0, 0) of `b`
// lies.

/// The first pixel of `a` that is solid in both: in row-major order within each band of 64 columns,
/// taking the bands from left to right.
std::optional<Pixel> overlap_pixel(const Mask& a, const Mask& b, Pixel offset);
/// The number of pixels that are solid in both.
int overlap_count(const Mask& a, const Mask& b, Pixel offset);
/// Those pixels, in a mask with the size and frame of `a`.
Mask overlap_mask(const Mask& a, const Mask& b, Pixel offset);

/// Every offset at which the two overlap. Pixel (x, y) represents the offset `(x + 1 - b.width(), y
/// + 1 - b.height())`, which is its position in the frame. Also fails if the result's pixel count
/// times the number of horizontal solid runs in `b` exceeds 2^42.
Result<Mask> overlap_offsets(const Mask& a, const Mask& b);

}  // namespace urto
