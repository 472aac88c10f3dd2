#pragma once

// Depenetration of a body that starts inside solid. One-way primitives are ignored.

#include <optional>

#include <urto/sweep.hpp>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// A translation that frees `body` from `obstacles` once it has moved by `shift`. It is no longer
/// than the body's extent in that direction, and crosses no further solid on the way. `up` is a
/// unit vector or zero.
std::optional<Vec2> find_safe_depenetration(const PrimitiveSet& body, Vec2 shift,
                                            const PrimitiveSet& obstacles, Vec2 up);

/// The same along `up` only, and no longer than `limit`.
std::optional<Vec2> find_safe_lift(const PrimitiveSet& body, Vec2 shift,
                                   const PrimitiveSet& obstacles, Vec2 up, double limit);

/// Visits each primitive that `body` overlaps, and then those that block its depenetration. Only
/// the point, normal, body and cell of a hit are set.
void visit_holding_contacts(const PrimitiveSet& body, Vec2 shift, const PrimitiveSet& obstacles,
                            FunctionRef<void(const SweepHit&)> visit);

}  // namespace urto::detail
