#pragma once

#include <urto/detail/bitmap_view.hpp>
#include <urto/image.hpp>

namespace urto::detail {

/// Clears the pixels of `target` that form the outer half of an antialiased edge. No fixed
/// threshold can do that and keep hairlines and translucent fills, whose alpha is low throughout.
///
/// `image` must be valid, and `area` non-empty and inside it. Pixel (0, 0) of `target` is the
/// corner of `area`. The result equals that of trimming the whole image and then cropping it.
void trim_antialiased_edge(const ImageView& image, const PixelBox& area, const BitmapView& target);

}  // namespace urto::detail
