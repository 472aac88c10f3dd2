#pragma once

#include <cstdint>
#include <span>

#include <urto/detail/memory.hpp>

#include "base/assert.hpp"
#include "world/bodies.hpp"
#include "world/broad_phase/bvh.hpp"

namespace urto::detail {

/// The broad phase: BVHs over the enabled bodies. Changes are recorded, and `update` applies them
/// together: it refits the nodes of bodies that moved a little, inserts new bodies and outliers,
/// and rebuilds once the accumulated degradation equals the cost of a rebuild.
///
/// The tree topology depends on when updates ran, so no result may depend on it.
class BroadPhase {
  public:
    /// Reserves for body indices below `capacity`. No other member function allocates.
    void reserve(std::size_t capacity);
    /// Makes the next `update` rebuild from the bodies alone.
    void invalidate() { needs_rebuild_ = true; }

    void insert(std::uint32_t body);
    void erase(std::uint32_t body);
    /// The body's pose or local bounds have changed.
    void mark_dirty(std::uint32_t body) {
        const std::uint32_t slot = slots_[body];
        if (slot < pending) mark_lanes_dirty(slot / BvhNode::width, 1U << (slot % BvhNode::width));
    }

    void update(const Bodies& bodies, const JobSystem& jobs);

    // The following are valid only after `update`.
    BvhView get_view() const { return {nodes_.data(), roots_}; }
    std::size_t node_count() const { return nodes_.size(); }
    std::size_t node_capacity() const { return dirty_.size(); }
    Rect compute_aabb() const;
    /// Sets the bit of the body's lane in `lanes[leaf]`, if it is in a tree.
    void mark_lane(std::uint32_t body, std::uint16_t* lanes) const {
        const std::uint32_t slot = slots_[body];
        if (slot < pending) lanes[slot / BvhNode::width] |= 1U << (slot % BvhNode::width);
    }

    /// Calls `visitor(body)` in index order, until it returns true, for a superset of the bodies
    /// that overlap `area` and match `filter`.
    bool query_aabb(const Rect& area, const QueryFilter& filter,
                    FunctionRef<bool(std::uint32_t)> visitor) const;

    std::size_t memory_bytes() const;

  private:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};
    static constexpr std::uint32_t pending = absent - 1;
    /// In `dirty_`, above the bits of the lanes.
    static constexpr std::uint32_t removed_body_flag = 1U << BvhNode::width;

    void mark_lanes_dirty(std::uint32_t leaf, std::uint32_t bits) {
        URTO_ASSERT(dirty_[leaf] != 0 || dirty_leaves_.size() < dirty_leaves_.capacity());
        if (dirty_[leaf] == 0) dirty_leaves_.push_back(leaf);
        dirty_[leaf] |= bits;
    }

    void refit_dirty(const Bodies& bodies, const JobSystem& jobs);
    void distribute_leaf_updates(const Bodies& bodies, std::span<const std::uint32_t> leaves,
                                 const JobSystem& jobs);
    void update_leaves(const Bodies& bodies, std::span<const std::uint32_t> leaves);
    Rect evict_outliers(std::uint32_t leaf);
    void refit(const Bodies& bodies, std::uint32_t index, Rect aabb, bool children_changed);
    FilterSummary summarize_children(const Bodies& bodies, const BvhNode& node) const;
    bool query_aabb_unbounded(const Rect& area, const QueryFilter& filter,
                              FunctionRef<bool(std::uint32_t)> visitor) const;

    // In broad_phase_build.cpp.
    void insert_pending(const Bodies& bodies);
    void add_child(const Bodies& bodies, std::uint32_t index, std::uint32_t child,
                   const BoundingVolume& volume);
    std::uint32_t split(const Bodies& bodies, std::uint32_t index);
    void link(std::uint32_t index, std::uint32_t child, const BoundingVolume& volume);
    void update_summary(const Bodies& bodies, std::uint32_t index);
    std::uint32_t allocate_node(bool leaf);
    void rebuild(const Bodies& bodies, const JobSystem& jobs);
    void rebuild_tree(const Bodies& bodies, std::span<const std::uint32_t> members,
                      const JobSystem& jobs);
    void choose_filter_partitions(const Bodies& bodies);
    std::size_t get_tree_index(const Bodies& bodies, std::uint32_t body) const;

    /// By body: `BvhNode::width` times its leaf plus its lane, `pending` or `absent`.
    Vector<std::uint32_t> slots_;
    Vector<std::uint32_t> pending_;

    Vector<BvhNode> nodes_;
    /// By node: the dirty lanes, and its half perimeter when it was last built or gained a child.
    Vector<std::uint32_t> dirty_;
    Vector<float> fitted_size_;
    Vector<std::uint32_t> dirty_leaves_;

    /// A filter partition is a large set of bodies that cannot pair with each other. It has its own
    /// tree, which their pair searches skip. Tree n holds partition n - 1, and tree 0 all other
    /// bodies.
    Vector<Filter> filter_partitions_;
    Vector<std::uint32_t> roots_;

    /// Estimated extra traversal cost since the last rebuild, in leaf queries. `update` rebuilds
    /// above `rebuilt_count_` / 6 + 4.
    double degradation_ = 0;
    std::size_t rebuilt_count_ = 0;
    bool needs_rebuild_ = true;

    Vector<std::uint32_t> members_;
    Vector<std::uint32_t> scratch_;
};

inline double compute_half_perimeter(const Rect& aabb) { return aabb.width() + aabb.height(); }

}  // namespace urto::detail
