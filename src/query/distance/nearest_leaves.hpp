#pragma once

#include "query/traversal/boundary_search.hpp"

namespace urto::detail {

/// Visits the pixel pairs of two masks' chunks that may be the closest, and within the limit on
/// the distance.
void search_nearest_leaves(const PixelPairContext& pairs, const ChunkPair& chunks,
                           PairVisitor visit);

}  // namespace urto::detail
