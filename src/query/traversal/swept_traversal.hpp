#pragma once

// The broad phase of a ray or shape cast: finds the primitives along a motion.

#include "query/traversal/convex_elements.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// Takes a primitive, and returns the new limit on the fraction of the motion: negative to stop.
using PathVisitor = FunctionRef<double(const Primitive&)>;

/// Visits, once each, the primitives that `box` may overlap as it translates by `motion`. It
/// queries the motion in segments, so it visits few primitives off the path or past the limit.
void visit_along_motion(const PrimitiveSet& primitives, const Rect& box, Vec2 motion,
                        PathVisitor visit);

}  // namespace urto::detail
