#pragma once

#include <urto/detail/function_ref.hpp>

#include "geometry/row_spans.hpp"
#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Calls `visit(x, y)` for the solid pixels in `within` that a convex shape overlaps, row by row,
/// until it returns true. Pixels that it penetrates by less than `inset` may be skipped.
bool visit_solid_under_shape(const BitGrid& grid, const RowSpans& shape, const PixelBox& within,
                             double inset, FunctionRef<bool(int, int)> visit);

}  // namespace urto::detail
