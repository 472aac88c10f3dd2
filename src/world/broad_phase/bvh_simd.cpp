#include "world/broad_phase/bvh.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/broad_phase/bvh_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/assert.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using EdgeTag = hn::CappedTag<double, 8>;
constexpr std::uint32_t edge_lanes = hn::MaxLanes(EdgeTag());

/// The mask of lanes whose AABB overlaps `area`. An infinite `area` also matches unused lanes.
HWY_INLINE std::uint32_t find_overlapping_lanes(const BvhNode& node, const Rect& area) {
    const EdgeTag d;
    std::uint32_t lanes = 0;
    HWY_UNROLL(8)
    for (std::uint32_t i = 0; i < BvhNode::width; i += edge_lanes) {
        const auto overlap_x = hn::And(hn::Le(hn::Load(d, &node.min_x[i]), hn::Set(d, area.max.x)),
                                       hn::Ge(hn::Load(d, &node.max_x[i]), hn::Set(d, area.min.x)));
        const auto overlap_y = hn::And(hn::Le(hn::Load(d, &node.min_y[i]), hn::Set(d, area.max.y)),
                                       hn::Ge(hn::Load(d, &node.max_y[i]), hn::Set(d, area.min.y)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::And(overlap_x, overlap_y), bits.data());
        lanes |= std::uint32_t{bits[0]} << i;
    }
    return lanes;
}

Rect merge_lane_aabbs(const BvhNode& node) {
    const EdgeTag d;
    auto left = hn::Load(d, node.min_x.data());
    auto top = hn::Load(d, node.min_y.data());
    auto right = hn::Load(d, node.max_x.data());
    auto bottom = hn::Load(d, node.max_y.data());
    for (std::uint32_t i = edge_lanes; i < BvhNode::width; i += edge_lanes) {
        left = hn::Min(left, hn::Load(d, &node.min_x[i]));
        top = hn::Min(top, hn::Load(d, &node.min_y[i]));
        right = hn::Max(right, hn::Load(d, &node.max_x[i]));
        bottom = hn::Max(bottom, hn::Load(d, &node.max_y[i]));
    }
    return {{hn::GetLane(hn::MinOfLanes(d, left)), hn::GetLane(hn::MinOfLanes(d, top))},
            {hn::GetLane(hn::MaxOfLanes(d, right)), hn::GetLane(hn::MaxOfLanes(d, bottom))}};
}

/// Calls `visit(index, leaf)` for the leaves that overlap `area`, skipping each subtree whose
/// filter summary `accepts` rejects.
template <class Predicate, class Visit>
HWY_INLINE void for_each_leaf(const BvhView& bvh, const Rect& area, Predicate accepts,
                              Visit visit) {
    std::array<std::uint32_t, BvhView::max_roots + BvhView::max_depth * BvhNode::width> stack;
    URTO_ASSERT(bvh.roots.size() <= BvhView::max_roots);
    std::size_t count = 0;
    for (const std::uint32_t root : bvh.roots) stack[count++] = root;
    while (count > 0) {
        const std::uint32_t index = stack[--count];
        const BvhNode& node = bvh.nodes[index];
        if (!accepts(node.filters)) continue;
        if (node.leaf) {
            visit(index, node);
        } else {
            URTO_ASSERT(count + BvhNode::width <= stack.size());
            for_each_bit(find_overlapping_lanes(node, area) & node.used,
                         [&](std::uint32_t lane) { stack[count++] = node.child[lane]; });
        }
    }
}

void query_leaves(const BvhView& bvh, const Rect& area, const QueryFilter& filter,
                  FunctionRef<void(const BvhNode&, std::uint32_t)> visit) {
    for_each_leaf(
        bvh, area, [&](const FilterSummary& set) { return may_match_query(filter, set); },
        [&](std::uint32_t, const BvhNode& leaf) HWY_ATTR {
            const std::uint32_t lanes = find_overlapping_lanes(leaf, area) & leaf.used;
            if (lanes != 0) visit(leaf, lanes);
        });
}

/// Gathers pairs in two stages, so that neither has a branch that depends on an AABB.
class PairGatherer {
  public:
    explicit PairGatherer(PairSink sink) : sink_(sink) {}

    /// Takes up to `BvhNode::width` calls between calls of `reserve_rows`.
    HWY_INLINE void add(const BvhNode& leaf_a, std::uint32_t lane, const BvhNode& leaf_b,
                        std::uint32_t allowed) {
        const std::uint32_t lanes =
            find_overlapping_lanes(leaf_b, leaf_a.get_lane_aabb(lane)) & allowed;
        URTO_ASSERT(row_count_ < rows_.size());
        rows_[row_count_] = {&leaf_a, &leaf_b, lane, lanes};
        row_count_ += lanes != 0 ? 1 : 0;
    }

    HWY_INLINE void reserve_rows() {
        if (row_count_ + BvhNode::width > rows_.size()) test_circles();
    }

    void finish() {
        test_circles();
        flush();
    }

  private:
    struct Row {
        const BvhNode* leaf_a;
        const BvhNode* leaf_b;
        std::uint32_t lane;
        std::uint32_t lanes;
    };

    /// Takes one lane from each row in turn, and keeps the rows that have more.
    void test_circles() {
        for (std::size_t count = row_count_; count > 0;) {
            if (pair_count_ + count > pairs_.size()) flush();
            std::size_t kept = 0;
            std::size_t found = pair_count_;
            for (std::size_t k = 0; k < count; ++k) {
                const auto [a, b, i, lanes] = rows_[k];
                const auto j = static_cast<std::uint32_t>(std::countr_zero(lanes));
                const Vec2 offset =
                    get_center(a->get_lane_aabb(i)) - get_center(b->get_lane_aabb(j));
                const double radius_sum = static_cast<double>(a->radius[i]) + b->radius[j];
                pairs_[found] = {a->child[i], b->child[j]};
                found += dot(offset, offset) <= radius_sum * radius_sum ? 1 : 0;
                const std::uint32_t remaining = lanes & (lanes - 1);
                rows_[kept] = {a, b, i, remaining};
                kept += remaining != 0 ? 1 : 0;
            }
            pair_count_ = found;
            count = kept;
        }
        row_count_ = 0;
    }

    void flush() {
        sink_(std::span(pairs_).first(pair_count_));
        pair_count_ = 0;
    }

    PairSink sink_;
    std::array<Row, 96> rows_;
    std::size_t row_count_ = 0;
    std::array<IndexPair, 384> pairs_;
    std::size_t pair_count_ = 0;
};

void find_pairs(const BvhView& bvh, const std::uint16_t* changed,
                std::span<const std::uint32_t> leaves, PairSink sink) {
    PairGatherer gatherer(sink);
    for (std::size_t k = 0; k < leaves.size(); ++k) {
        if (k + 8 < leaves.size()) bvh.nodes[leaves[k + 8]].prefetch();
        const std::uint32_t index = leaves[k];
        const BvhNode& leaf_a = bvh.nodes[index];
        const std::uint32_t changed_lanes = changed[index];
        URTO_ASSERT(leaf_a.leaf && (changed_lanes & ~std::uint32_t{leaf_a.used}) == 0);
        Rect area = leaf_a.aabb;
        if (changed_lanes != leaf_a.used) {
            area = empty_aabb;
            for_each_bit(changed_lanes, [&](std::uint32_t i) {
                area = merge_aabbs(area, leaf_a.get_lane_aabb(i));
            });
        }
        for_each_leaf(
            bvh, area, [&](const FilterSummary& set) { return may_pair(leaf_a.filters, set); },
            [&](std::uint32_t other, const BvhNode& leaf_b) HWY_ATTR {
                // A pair of two changed bodies is found from the one in the lower slot.
                const std::uint32_t allowed = leaf_b.used & (other > index ? ~0U : ~changed[other]);
                const std::uint32_t same_leaf_lanes = other == index ? leaf_a.used : 0;
                if ((allowed | same_leaf_lanes) == 0) return;
                gatherer.reserve_rows();
                for_each_bit(find_overlapping_lanes(leaf_a, leaf_b.aabb) & changed_lanes,
                             [&](std::uint32_t lane) HWY_ATTR {
                                 gatherer.add(leaf_a, lane, leaf_b,
                                              allowed | (same_leaf_lanes & (~1U << lane)));
                             });
            });
    }
    gatherer.finish();
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(merge_lane_aabbs);
HWY_EXPORT(query_leaves);
HWY_EXPORT(find_pairs);

Rect merge_child_aabbs(const BvhNode& node) { return URTO_DISPATCH(merge_lane_aabbs)(node); }

void query_bvh(const BvhView& bvh, const Rect& area, const QueryFilter& filter,
               FunctionRef<void(const BvhNode&, std::uint32_t)> visit) {
    URTO_DISPATCH(query_leaves)(bvh, area, filter, visit);
}

void find_changed_pairs(const BvhView& bvh, const std::uint16_t* changed,
                        std::span<const std::uint32_t> leaves, PairSink sink) {
    URTO_DISPATCH(find_pairs)(bvh, changed, leaves, sink);
}

}  // namespace urto::detail
#endif
