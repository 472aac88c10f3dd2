#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include <hwy/cache_control.h>

#include <urto/detail/function_ref.hpp>
#include <urto/overlap.hpp>
#include <urto/world_view.hpp>

#include "base/bits.hpp"
#include "geometry/aabb.hpp"
#include "world/filter_summary.hpp"

namespace urto::detail {

/// A 16-wide BVH node. Child AABBs are in SoA layout, so a few vector compares test them all.
/// Coordinates are doubles, to separate small bodies far from the origin.
struct alignas(64) BvhNode {
    static constexpr std::uint32_t width = 16;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    BvhNode() {
        for (std::uint32_t lane = 0; lane < width; ++lane) set_lane(lane, empty_aabb);
    }

    bool is_lane_used(std::uint32_t lane) const { return ((used >> lane) & 1U) != 0; }
    Rect get_lane_aabb(std::uint32_t lane) const {
        return {{min_x[lane], min_y[lane]}, {max_x[lane], max_y[lane]}};
    }
    void set_lane(std::uint32_t lane, const Rect& lane_aabb) {
        min_x[lane] = lane_aabb.min.x;
        min_y[lane] = lane_aabb.min.y;
        max_x[lane] = lane_aabb.max.x;
        max_y[lane] = lane_aabb.max.y;
    }

    void prefetch() const {
        const auto* bytes = reinterpret_cast<const char*>(this);
        for (std::size_t line = 0; line < sizeof *this; line += 64) hwy::Prefetch(bytes + line);
    }

    std::array<double, width> min_x;
    std::array<double, width> min_y;
    std::array<double, width> max_x;
    std::array<double, width> max_y;
    /// In a leaf: the radius of each body's bounding circle, around the center of its AABB.
    std::array<float, width> radius{};
    /// Body indices in a leaf, else node indices.
    std::array<std::uint32_t, width> child{};

    Rect aabb = empty_aabb;
    FilterSummary filters;
    /// This node's slot: `width` times the parent's index, plus the lane.
    std::uint32_t parent = none;
    /// A bit for each lane that has a child.
    std::uint16_t used = 0;
    bool leaf = true;
};

/// Trees whose nodes share one array.
struct BvhView {
    static constexpr std::size_t max_roots = 9;
    /// A node splits only after `BvhNode::width / 2` insertions, so no tree reaches this depth.
    static constexpr std::size_t max_depth = 16;

    const BvhNode* nodes = nullptr;
    std::span<const std::uint32_t> roots;
};

/// The AABB of a node's children.
Rect merge_child_aabbs(const BvhNode& node);

/// Calls `visit(leaf, lanes)` for the bodies whose AABBs overlap `area`, skipping the subtrees that
/// `filter` rejects.
void query_bvh(const BvhView& bvh, const Rect& area, const QueryFilter& filter,
               FunctionRef<void(const BvhNode& leaf, std::uint32_t lanes)> visit);

/// Receives pairs of bodies, a batch at a time.
using PairSink = FunctionRef<void(std::span<const IndexPair>)>;

/// Finds the pairs whose AABBs and bounding circles overlap and that have a changed body.
/// `changed[node]` is the mask of changed lanes. Each pair is found from exactly one leaf with a
/// changed body, so `leaves` can be partitioned between calls.
void find_changed_pairs(const BvhView& bvh, const std::uint16_t* changed,
                        std::span<const std::uint32_t> leaves, PairSink sink);

}  // namespace urto::detail
