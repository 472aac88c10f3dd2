#pragma once

#include <urto/detail/function_ref.hpp>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Visits the solid pixels within `margin` of `start + t motion` for t in [0, limit], along with
/// some false positives, until `visit` returns true. All values are in grid coordinates.
///
/// A later pixel is always in a later row or a later column, in the direction of `motion`. The ray
/// therefore cannot enter it before it leaves the row or the column of an earlier pixel.
void scan_ray(const BitGrid& grid, const Vec2& start, const Vec2& motion, double limit,
              double margin, FunctionRef<bool(Pixel)> visit);

}  // namespace urto::detail
