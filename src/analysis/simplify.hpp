#pragma once

#include <cstdint>

#include <urto/detail/memory.hpp>
#include <urto/geometry.hpp>

namespace urto::detail {

/// Closed rings of non-negative integer points, stored consecutively.
struct Rings {
    Vector<Pixel> points;
    /// Ring i is points [starts[i], starts[i + 1]).
    Vector<std::uint32_t> starts{0};
};

/// Flags the points that can be removed while each stays within `tolerance` of its ring. Rings that
/// neither cross nor touch remain so, and keep their nesting, their winding and at least three
/// points.
Vector<bool> find_removable_points(const Rings& rings, double tolerance);

}  // namespace urto::detail
