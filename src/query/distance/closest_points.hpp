#pragma once

#include <optional>

#include <urto/distance.hpp>

#include "query/traversal/convex_elements.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// `Nearest`, with the data needed to compute the surface normal there.
struct ClosestPoints {
    Nearest nearest;
    /// Out of `b`.
    Vec2 normal{};
    /// The signed distance of the two elements: negative if they overlap.
    double gap = 0;
};

using PrimitiveCallback = FunctionRef<void(const Primitive&)>;

/// The last call of `on_improvement` has the nearest primitive of `b`.
std::optional<ClosestPoints> find_closest_points(const PrimitiveSet& a, const PrimitiveSet& b,
                                                 double limit,
                                                 const PrimitiveCallback* on_improvement = nullptr);

}  // namespace urto::detail
