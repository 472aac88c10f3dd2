#pragma once

#include <optional>

#include "query/sweep/nonlinear_motion.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The first hit of a motion that does not start in an overlap, in the obstacle's frame.
std::optional<SweepHit> cast_nonlinear(const NonlinearMotion& motion, const PrimitiveSet& obstacle);

}  // namespace urto::detail
