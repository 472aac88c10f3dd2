#pragma once

#include "query/contact/overlap_region.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// A primitive, and the set that contains it.
struct PrimitiveInSet {
    const Primitive& primitive;
    const PrimitiveSet& set;
};

/// The part of two primitives' intersection where either is an oversized tile that a prior tile of
/// its map also covers. Subtracting it counts each point once. With a `sampled` mask, the gradient
/// is a central difference over one of its pixels, as in sampling.
OverlapRegion compute_double_counted_area(PrimitiveInSet a, PrimitiveInSet b,
                                          const MaskInstance* sampled);

}  // namespace urto::detail
