#pragma once

#include <urto/geometry.hpp>

namespace urto::detail {

/// The top-left rule: a point on an edge belongs to the region right of it in the world, or below
/// it if the edge is horizontal. Returns whether a region owns its edge with `outward_normal`.
constexpr bool owns_edge(Vec2 outward_normal) {
    return outward_normal.x < 0 || (outward_normal.x == 0 && outward_normal.y < 0);
}

/// Whether a pixel owns the edge at its lower grid coordinate, for a coordinate that increases
/// along `gradient` in the world. Otherwise it owns the edge at its higher coordinate.
constexpr bool owns_lower_edge(Vec2 gradient) { return owns_edge(-gradient); }

}  // namespace urto::detail
