#pragma once

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Updates the 8-DOP after a write, in time proportional to `changed`. `grid.solid_aabb` must be up
/// to date. Erasing may leave the 8-DOP conservative, which never changes a result. Returns the
/// maximum distance from `grid.center` to a solid pixel's corner in `changed`.
double update_dop(BitGrid& grid, const PixelBox& changed);

}  // namespace urto::detail
