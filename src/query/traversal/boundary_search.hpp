#pragma once

// Branch and bound over the boundary pixels of two primitives, of which at least one is a mask.

#include <cstddef>
#include <span>

#include "query/traversal/convex_elements.hpp"

namespace urto::detail {

/// A lower bound on the cost of a pair of elements: their gap along `direction`, over the speed at
/// which it closes. For a distance, that speed is 1.
struct LowerBound {
    /// A unit vector, from `a` toward `b`.
    Vec2 direction;
    /// Added to the gap.
    double offset = 0;
    /// At the point g of the grid of `a`, the speed is `speed + dot(speed_gradient, g)`.
    double speed = 1;
    Vec2 speed_gradient{};
};

/// Takes a pixel of `a` and one of `b`, and returns the new limit: negative to stop.
using PairVisitor = FunctionRef<double(Pixel, Pixel)>;

/// The operands of a kernel, which lowers `limit` to what its visitor returns.
struct ChunkPair {
    const BoundaryChunk& a;
    const BoundaryChunk& b;
    double& limit;
};

using ChunkPairVisitor = FunctionRef<void(const ChunkPair&)>;

struct BoundarySearch {
    /// One for each edge of the Minkowski difference of a polygon and a pixel, and 4 for the
    /// direction of a shape cast.
    static constexpr std::size_t max_bounds = Polygon::max_points + 4 + 4;

    const ElementPairFrame& pairs;
    /// Pixels outside these may be skipped.
    PixelBox region_a;
    PixelBox region_b;
    std::span<const LowerBound> bounds;
    /// Lower speeds count as this one, so a gap that does not close has a high cost.
    double min_speed = 1;
    /// For a curved cost: one more bound, which is tight for elements whose relative position, as
    /// `ElementPairFrame::get_relative_position` defines it, is near the argument.
    const FunctionRef<LowerBound(Vec2)>* tangent = nullptr;
};

/// Visits the pairs of chunks of two masks whose bounds are all within the limit, lowest first.
void search_chunk_pairs(const BoundarySearch& search, double limit, ChunkPairVisitor visit);

/// If each of two masks is a single chunk, as sprites are, visits them and returns true. That needs
/// no bounds.
bool visit_single_chunks(const ElementPairFrame& pairs, double limit, ChunkPairVisitor visit);

/// For a shape and a mask, in either order: visits every boundary pixel whose bounds are all within
/// the limit, along with some false positives.
void search_shape_boundary(const BoundarySearch& search, double limit, PairVisitor visit);

}  // namespace urto::detail
