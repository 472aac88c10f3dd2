#include "query/traversal/boundary_search.hpp"

#include <bit>
#include <utility>

#include "query/traversal/shape_leaves.hpp"

namespace urto::detail {
namespace {

using ChunkScratch = std::array<LeafGroup, BoundaryChunk::max_groups>;

/// The mip level of the smallest aligned square that holds `box`.
int find_enclosing_level(const PixelBox& box) {
    return std::bit_width(static_cast<unsigned>((box.x0 ^ (box.x1 - 1)) | (box.y0 ^ (box.y1 - 1))));
}

/// One operand's k-d tree over chunks, which is implicit: a node is a box of pixels.
class ChunkTree {
  public:
    struct Node {
        PixelBox box;
        /// Set once `box` is that of a traced chunk or tile, or of a shape.
        std::optional<BoundaryChunk> chunk{};
    };

    explicit ChunkTree(const ConvexElements& elements)
        : grid_(elements.mask != nullptr ? elements.mask->grid : nullptr),
          scale_(elements.mask != nullptr ? elements.mask->max_scale : 0) {}

    Node make_root(const PixelBox& region) const {
        return grid_ != nullptr ? Node{region} : Node{{}, BoundaryChunk{}};
    }

    /// The order in which operands are refined: the larger in the world goes first.
    double get_priority(const Node& node) const {
        return node.chunk ? -1 : scale_ * std::max(node.box.width(), node.box.height());
    }

    /// Replaces a node by its halves, or by the chunk that it lies in. Empty nodes are left out.
    InplaceVector<Node, 2> refine(const PixelBox& box) {
        InplaceVector<Node, 2> children;
        const int level = find_enclosing_level(box);
        if (!grid_->levels[level].get_texel(box.x0 >> level, box.y0 >> level)) return children;
        if (level <= BoundaryChunk::side_bits) {
            std::optional<BoundaryChunk> chunk =
                grid_->boundary.get_chunk(*grid_, {box.x0, box.y0}, scratch_);
            if (chunk) traced_box_ = {};
            if (!chunk && level <= BoundaryChunk::tile_side_bits) {
                if (box != std::exchange(traced_box_, box))
                    traced_tile_ = trace_boundary(*grid_, box, scratch_);
                chunk = traced_tile_;
            }
            if (chunk) {
                if (chunk->leaf_count > 0) children.push_back({chunk->box, chunk});
                return children;
            }
        }
        const Pixel middle{(box.x1 - 1) & -(1 << (level - 1)), (box.y1 - 1) & -(1 << (level - 1))};
        const bool splits_columns = middle.x > box.x0;
        children.push_back({{box.x0, box.y0, splits_columns ? middle.x : box.x1,
                             splits_columns ? box.y1 : middle.y}});
        children.push_back({{splits_columns ? middle.x : box.x0, splits_columns ? box.y0 : middle.y,
                             box.x1, box.y1}});
        return children;
    }

  private:
    const BitGrid* grid_;
    double scale_;
    /// The last tile that was traced into `scratch_`.
    PixelBox traced_box_;
    std::optional<BoundaryChunk> traced_tile_;
    ChunkScratch scratch_;
};

class ChunkPairSearch {
  public:
    ChunkPairSearch(const BoundarySearch& search, double limit, ChunkPairVisitor visit)
        : search_(search), a_(search.pairs.a), b_(search.pairs.b), limit_(limit), visit_(visit) {
        for (const LowerBound& bound : search.bounds) bounds_.push_back(prepare_bound(bound));
    }

    void run() {
        if (search_.region_a.empty() || search_.region_b.empty()) return;
        descend(a_.make_root(search_.region_a), b_.make_root(search_.region_b));
    }

  private:
    using Node = ChunkTree::Node;

    /// A `LowerBound` with the terms that are the same for every pair of boxes.
    struct BoxBound {
        LowerBound bound;
        /// The extent of a pixel's sides along the direction.
        Vec2 extents_a;
        Vec2 extents_b;
    };

    BoxBound prepare_bound(const LowerBound& bound) const {
        const auto compute_extents = [&](const Mat2& axes) {
            const Vec2 gradient = transpose(axes) * bound.direction;
            return Vec2{std::abs(gradient.x), std::abs(gradient.y)};
        };
        return {bound, compute_extents(search_.pairs.a.axes),
                compute_extents(search_.pairs.b.axes)};
    }

    void descend(const Node& a, const Node& b) {
        if (a.chunk && b.chunk) return visit_({*a.chunk, *b.chunk, limit_});
        const bool refines_a = a_.get_priority(a) > b_.get_priority(b);
        const InplaceVector<Node, 2> children = refines_a ? a_.refine(a.box) : b_.refine(b.box);
        std::array costs{infinity, infinity};
        for (std::size_t i = 0; i < children.size(); ++i) {
            costs[i] = refines_a ? compute_cost(children[i].box, b.box)
                                 : compute_cost(a.box, children[i].box);
        }
        const std::size_t first = costs[1] < costs[0] ? 1 : 0;
        for (const std::size_t i : {first, 1 - first}) {
            if (i < children.size() && costs[i] <= limit_ && limit_ >= 0)
                descend(refines_a ? children[i] : a, refines_a ? b : children[i]);
        }
    }

    double compute_cost(const PixelBox& box_a, const PixelBox& box_b) const {
        const ElementPairFrame& pairs = search_.pairs;
        const Vec2 center_a = get_center(to_rect(box_a));
        const Vec2 center_b = get_center(to_rect(box_b));
        const Vec2 half_a = to_rect(box_a).max - center_a;
        const Vec2 half_b = to_rect(box_b).max - center_b;
        const Vec2 offset = pairs.gap + pairs.b.axes * center_b - pairs.a.axes * center_a;
        const auto evaluate = [&](const BoxBound& prepared) {
            const LowerBound& bound = prepared.bound;
            const double gap = dot(bound.direction, offset) + bound.offset - pairs.epsilon -
                               dot(prepared.extents_a, half_a) - dot(prepared.extents_b, half_b);
            const Vec2 gradient = bound.speed_gradient;
            const double speed =
                gradient == Vec2{} ? bound.speed
                                   : bound.speed + dot(gradient, center_a) +
                                         dot({std::abs(gradient.x), std::abs(gradient.y)}, half_a);
            return gap / std::max(speed, search_.min_speed);
        };
        double cost = search_.tangent != nullptr
                          ? evaluate(prepare_bound((*search_.tangent)(-offset)))
                          : -infinity;
        for (const BoxBound& bound : bounds_) cost = std::max(cost, evaluate(bound));
        return cost;
    }

    const BoundarySearch& search_;
    ChunkTree a_;
    ChunkTree b_;
    double limit_;
    ChunkPairVisitor visit_;
    InplaceVector<BoxBound, BoundarySearch::max_bounds> bounds_;
};

std::optional<BoundaryChunk> get_single_chunk(const BitGrid& grid, ChunkScratch& scratch) {
    if (find_enclosing_level(grid.solid_aabb) > BoundaryChunk::side_bits) return std::nullopt;
    return grid.boundary.get_chunk(grid, {grid.solid_aabb.x0, grid.solid_aabb.y0}, scratch);
}

}  // namespace

void search_chunk_pairs(const BoundarySearch& search, double limit, ChunkPairVisitor visit) {
    ChunkPairSearch(search, limit, visit).run();
}

bool visit_single_chunks(const ElementPairFrame& pairs, double limit, ChunkPairVisitor visit) {
    std::array<ChunkScratch, 2> scratch;
    const std::optional<BoundaryChunk> a = get_single_chunk(*pairs.a.mask->grid, scratch[0]);
    const std::optional<BoundaryChunk> b = get_single_chunk(*pairs.b.mask->grid, scratch[1]);
    if (!a || !b) return false;
    visit({*a, *b, limit});
    return true;
}

void search_shape_boundary(const BoundarySearch& search, double limit, PairVisitor visit) {
    search_chunk_pairs(search, limit, [&](const ChunkPair& chunks) {
        search_shape_leaves(search, chunks, visit);
    });
}

}  // namespace urto::detail
