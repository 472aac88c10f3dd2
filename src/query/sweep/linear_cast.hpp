#pragma once

#include <optional>

#include <urto/sweep.hpp>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// A time of impact (TOI), and the resolution of its contact point.
struct ToiResult {
    SweepHit hit;
    /// The larger pixel size of the two primitives.
    double coarse_pixel = 0;
};

/// Casts `a`, which must not overlap `b`. One-way primitives are solid.
std::optional<ToiResult> cast_linear(const PrimitiveSet& a, const Vec2& motion,
                                     const PrimitiveSet& b);

}  // namespace urto::detail
