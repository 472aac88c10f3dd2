#pragma once

#include "query/traversal/boundary_search.hpp"

namespace urto::detail {

/// As `search_swept_leaves`, while each point of `a` moves straight to its position in `end`.
void search_moving_leaves(const PixelPairContext& pairs, const ConvexElements& end,
                          const ChunkPair& chunks, double inset, PairVisitor visit);

}  // namespace urto::detail
