#pragma once

#include <cstdint>
#include <span>

#include "world/broad_phase/bvh.hpp"

namespace urto::detail {

/// Points stored in the lanes of nodes that are not in use yet, to avoid a separate array.
struct LanePoints {
    BvhNode* nodes;

    Vec2 operator[](std::uint32_t i) const {
        return nodes[i / BvhNode::width].get_lane_aabb(i % BvhNode::width).min;
    }
    void set(std::uint32_t i, Vec2 point) const {
        nodes[i / BvhNode::width].set_lane(i % BvhNode::width, {point, point});
    }
};

/// Sorts indices into `points`, each below 2^24, along a Hilbert curve that adapts to clusters.
/// `scratch` must be at least as long as `indices`.
void sort_by_hilbert_index(std::span<std::uint32_t> indices, LanePoints points,
                           std::uint32_t* scratch);

}  // namespace urto::detail
