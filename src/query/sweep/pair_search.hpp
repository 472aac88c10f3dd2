#pragma once

#include "query/traversal/boundary_search.hpp"

namespace urto::detail {

/// Visits the element pairs that may be the first to penetrate by `inset` within the fraction
/// `limit` of `motion`, which must not be zero. `visit` returns the new limit.
void search_along_motion(const PixelPairContext& pairs, Vec2 motion, double inset, double limit,
                         PairVisitor visit);
/// The same if either operand is a shape.
void search_along_motion(const ElementPairContext& pairs, Vec2 motion, double inset, double limit,
                         PairVisitor visit);

/// The same as each point of `a` moves straight to its position in `end`. A negative `inset` allows
/// for paths that are curved by that much.
void search_between_poses(const PixelPairContext& pairs, const ConvexElements& end, double inset,
                          double limit, PairVisitor visit);
void search_between_poses(const ElementPairContext& pairs, const ConvexElements& end, double inset,
                          double limit, PairVisitor visit);

}  // namespace urto::detail
