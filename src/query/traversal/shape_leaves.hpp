#pragma once

#include "query/traversal/boundary_search.hpp"

namespace urto::detail {

/// `search_shape_boundary` for one chunk of the mask.
void search_shape_leaves(const BoundarySearch& search, const ChunkPair& chunks, PairVisitor visit);

}  // namespace urto::detail
