#pragma once

#include <span>

#include <urto/detail/function_ref.hpp>

#include "geometry/pixel_box.hpp"
#include "geometry/rounded_polygon.hpp"

namespace urto::detail {

/// Receives columns [x0, x1) of row y, never empty.
using RunVisitor = FunctionRef<void(int y, int x0, int x1)>;

/// Visits the pixels in `clip_box` whose centers `shape` covers, from the top row down. A center
/// exactly on a straight edge follows the edge ownership rule for points, so that adjacent shapes
/// tile; on a rounded shape it is covered, so that circles are symmetric.
void for_each_covered_run(const RoundedPolygon& shape, const Transform& to_grid,
                          const PixelBox& clip_box, RunVisitor visit);

/// The same for any polygon in grid coordinates, by the non-zero winding rule.
void for_each_covered_run(std::span<const Vec2> outline, const PixelBox& clip_box,
                          RunVisitor visit);

}  // namespace urto::detail
