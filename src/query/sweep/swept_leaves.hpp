#pragma once

#include "query/traversal/boundary_search.hpp"

namespace urto::detail {

/// Visits the pixel pairs of two masks' chunks that may be the first to penetrate by `inset` as `a`
/// translates by `motion`, within the limit on the fraction.
void search_swept_leaves(const PixelPairContext& pairs, const ChunkPair& chunks, Vec2 motion,
                         double inset, PairVisitor visit);

}  // namespace urto::detail
