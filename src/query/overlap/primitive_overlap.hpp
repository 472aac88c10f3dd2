#pragma once

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The overlap predicate for any two primitives.
bool primitives_overlap(const Primitive& a, const Primitive& b);

bool primitive_contains(const Primitive& primitive, Vec2 point);

/// Whether any of `primitives`, such as a `PrimitiveSet`, contains `point`.
bool contains_point(const CompoundCollider& primitives, Vec2 point);

/// Whether any primitive of `a`, translated by `shift`, overlaps one of `b`.
bool overlaps_at(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b,
                 bool with_one_way = true);

}  // namespace urto::detail
