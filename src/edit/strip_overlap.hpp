#pragma once

// Overlap at an integer offset, on the strips of mip level 0. One vector covers 16 to 64 rows,
// which is 2 to 4 times as fast as the row-major kernels of mask/bit_ops.hpp, but the mip chain
// must be up to date.
//
// Pixel (0, 0) of `b` lies on `offset` of `a`. `box` is in the coordinates of `a`, and must be the
// non-empty intersection of the two solid AABBs.

#include <optional>

#include "mask/bit_grid.hpp"

namespace urto::detail {

int count_shared_in_strips(const BitGrid& a, const BitGrid& b, Pixel offset, const PixelBox& box);

/// In the order of `find_first_shared_pixel`.
std::optional<Pixel> find_first_shared_in_strips(const BitGrid& a, const BitGrid& b, Pixel offset,
                                                 const PixelBox& box);

}  // namespace urto::detail
