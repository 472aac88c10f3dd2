#include "world/broad_phase/broad_phase.hpp"

#include <array>

#include "base/assert.hpp"
#include "base/vector_growth.hpp"
#include "world/jobs.hpp"

namespace urto::detail {

void BroadPhase::reserve(std::size_t capacity) {
    if (capacity <= slots_.size()) return;
    // If an allocation fails, the arrays still hold the old capacity and update() rebuilds.
    invalidate();
    const auto clear_and_reserve = [](auto& array, std::size_t size) {
        array.clear();
        array.reserve(size);
    };
    // A rebuild uses about capacity / 14 nodes; the rest are for splits.
    const std::size_t node_count = capacity / 12 + 4 + std::min<std::size_t>(capacity / 64, 48);
    clear_and_reserve(nodes_, node_count);
    clear_and_reserve(dirty_leaves_, node_count);
    clear_and_reserve(pending_, capacity / 8 + 1);
    clear_and_reserve(filter_partitions_, BvhView::max_roots);
    clear_and_reserve(roots_, BvhView::max_roots);
    clear_and_reserve(members_, capacity);
    clear_and_reserve(scratch_, capacity);
    dirty_.reserve(node_count);
    fitted_size_.reserve(node_count);
    slots_.reserve(capacity);

    dirty_.assign(node_count, 0);
    fitted_size_.assign(node_count, 0);
    slots_.resize(capacity, absent);
}

void BroadPhase::insert(std::uint32_t body) {
    URTO_ASSERT(needs_rebuild_ || slots_[body] == absent);
    slots_[body] = pending;
    if (pending_.size() < std::min(pending_.capacity(), rebuilt_count_ / 8 + 1)) {
        pending_.push_back(body);
    } else {
        invalidate();
    }
}

void BroadPhase::erase(std::uint32_t body) {
    const std::uint32_t slot = slots_[body];
    slots_[body] = absent;
    if (slot >= pending || needs_rebuild_) return;
    const std::uint32_t leaf = slot / BvhNode::width;
    const std::uint32_t lane = slot % BvhNode::width;
    URTO_ASSERT(nodes_[leaf].leaf && nodes_[leaf].is_lane_used(lane));
    URTO_ASSERT(nodes_[leaf].child[lane] == body);
    nodes_[leaf].used &= ~(1U << lane);
    nodes_[leaf].set_lane(lane, empty_aabb);
    mark_lanes_dirty(leaf, removed_body_flag);
    degradation_ += 0.5;
}

void BroadPhase::update(const Bodies& bodies, const JobSystem& jobs) {
    if (degradation_ > static_cast<double>(rebuilt_count_) / 6 + 4) invalidate();
    if (!needs_rebuild_) {
        if (dirty_leaves_.size() > nodes_.size() / 8) {
            // Use memory order, which is also spatial order.
            dirty_leaves_.clear();
            for (std::uint32_t leaf = 0; leaf < nodes_.size(); ++leaf) {
                if (dirty_[leaf] != 0) dirty_leaves_.push_back(leaf);
            }
        }
        refit_dirty(bodies, jobs);
        dirty_leaves_.clear();
        insert_pending(bodies);
    }
    if (needs_rebuild_) rebuild(bodies, jobs);
}

void BroadPhase::refit_dirty(const Bodies& bodies, const JobSystem& jobs) {
    // On one thread, each chunk of leaves is refitted while it is still in the cache.
    const std::size_t chunk_size = jobs ? dirty_leaves_.size() : 256;
    for (std::span<const std::uint32_t> remaining = dirty_leaves_; !remaining.empty();) {
        const auto leaves = remaining.first(std::min(chunk_size, remaining.size()));
        remaining = remaining.subspan(leaves.size());
        distribute_leaf_updates(bodies, leaves, jobs);
        for (const std::uint32_t leaf : leaves) {
            const Rect aabb = evict_outliers(leaf);
            if (needs_rebuild_) return;
            refit(bodies, leaf, aabb, (dirty_[leaf] & removed_body_flag) != 0);
            dirty_[leaf] = 0;
        }
    }
}

void BroadPhase::distribute_leaf_updates(const Bodies& bodies,
                                         std::span<const std::uint32_t> leaves,
                                         const JobSystem& jobs) {
    distribute_leaves(jobs, leaves, [&](std::size_t, std::span<const std::uint32_t> part) {
        update_leaves(bodies, part);
    });
}

void BroadPhase::update_leaves(const Bodies& bodies, std::span<const std::uint32_t> leaves) {
    struct Batch {
        std::array<std::uint32_t, Bodies::batch> members;
        std::array<std::uint32_t, Bodies::batch> slots;
        std::size_t count = 0;
    };
    std::size_t next = 0;
    const auto gather_batch = [&](Batch& batch) {
        std::size_t count = 0;
        for (; next < leaves.size() && count + BvhNode::width <= Bodies::batch; ++next) {
            const std::uint32_t leaf = leaves[next];
            const BvhNode& node = nodes_[leaf];
            if (next + 8 < leaves.size()) nodes_[leaves[next + 8]].prefetch();
            for_each_bit(dirty_[leaf] & node.used, [&](std::uint32_t lane) {
                URTO_ASSERT(slots_[node.child[lane]] == leaf * BvhNode::width + lane);
                bodies.prefetch(node.child[lane]);
                batch.members[count] = node.child[lane];
                batch.slots[count++] = leaf * BvhNode::width + lane;
            });
        }
        batch.count = count;
    };
    // One batch is prefetched while the bounds of the previous one are computed.
    std::array<Batch, 2> batches;
    std::array<BoundingVolume, Bodies::batch> volumes;
    gather_batch(batches[0]);
    for (std::size_t current = 0; batches[current].count > 0; current ^= 1U) {
        const Batch& batch = batches[current];
        gather_batch(batches[current ^ 1U]);
        bodies.compute_bounding_volumes(std::span(batch.members).first(batch.count),
                                        volumes.data());
        for (std::size_t i = 0; i < batch.count; ++i) {
            BvhNode& node = nodes_[batch.slots[i] / BvhNode::width];
            node.set_lane(batch.slots[i] % BvhNode::width, volumes[i].aabb);
            node.radius[batch.slots[i] % BvhNode::width] = volumes[i].radius;
        }
    }
}

/// If a leaf's half perimeter has doubled, queues the bodies that left its old AABB for
/// reinsertion. Returns the AABB of the remaining bodies.
Rect BroadPhase::evict_outliers(std::uint32_t leaf) {
    BvhNode& node = nodes_[leaf];
    const Rect aabb = merge_child_aabbs(node);
    if (compute_half_perimeter(aabb) <= 2.0 * fitted_size_[leaf]) return aabb;
    for_each_bit(dirty_[leaf] & node.used, [&](std::uint32_t lane) {
        if (merge_aabbs(node.aabb, node.get_lane_aabb(lane)) == node.aabb) return;
        erase(node.child[lane]);
        insert(node.child[lane]);
    });
    return merge_child_aabbs(node);
}

FilterSummary BroadPhase::summarize_children(const Bodies& bodies, const BvhNode& node) const {
    FilterSummary summary;
    for_each_bit(node.used, [&](std::uint32_t lane) {
        const std::uint32_t child = node.child[lane];
        summary =
            merge_summaries(summary, node.leaf ? bodies.get_filter(child) : nodes_[child].filters);
    });
    return summary;
}

/// Sets a node's AABB, and refits its ancestors until one is unchanged.
void BroadPhase::refit(const Bodies& bodies, std::uint32_t index, Rect aabb,
                       bool children_changed) {
    for (;; aabb = merge_child_aabbs(nodes_[index])) {
        BvhNode& node = nodes_[index];
        if (children_changed) {
            const FilterSummary filters = summarize_children(bodies, node);
            children_changed = filters != node.filters || node.used == 0;
            node.filters = filters;
        }
        if (aabb == node.aabb && !children_changed) return;
        node.aabb = aabb;
        if (const double size = compute_half_perimeter(aabb); size > fitted_size_[index]) {
            const double growth = size < 4.0 * fitted_size_[index] ? size / fitted_size_[index] : 4;
            degradation_ += (growth * growth - 1) * (node.leaf ? 1 : 0.25);
        }
        if (node.used == 0) node.leaf = true;
        if (node.parent == BvhNode::none) return;
        index = node.parent / BvhNode::width;
        nodes_[index].set_lane(node.parent % BvhNode::width, aabb);
        if (node.used == 0) nodes_[index].used &= ~(1U << (node.parent % BvhNode::width));
    }
}

Rect BroadPhase::compute_aabb() const {
    Rect aabb = empty_aabb;
    for (const std::uint32_t root : roots_) aabb = merge_aabbs(aabb, nodes_[root].aabb);
    return aabb == empty_aabb ? Rect{} : aabb;
}

bool BroadPhase::query_aabb(const Rect& area, const QueryFilter& filter,
                            FunctionRef<bool(std::uint32_t)> visitor) const {
    std::array<std::uint32_t, 48> found;
    std::size_t count = 0;
    query_bvh(get_view(), area, filter, [&](const BvhNode& leaf, std::uint32_t lanes) {
        for_each_bit(lanes, [&](std::uint32_t lane) {
            std::size_t i = count++;
            if (i >= found.size()) return;
            for (; i > 0 && found[i - 1] > leaf.child[lane]; --i) found[i] = found[i - 1];
            found[i] = leaf.child[lane];
        });
    });
    if (count > found.size()) return query_aabb_unbounded(area, filter, visitor);
    return std::ranges::any_of(std::span(found).first(count), visitor);
}

/// Sorts any number of bodies without allocating, with a bitset over one window of indices at a
/// time.
HWY_NOINLINE bool BroadPhase::query_aabb_unbounded(const Rect& area, const QueryFilter& filter,
                                                   FunctionRef<bool(std::uint32_t)> visitor) const {
    constexpr std::uint32_t word_count = 512;
    for (std::uint32_t first = 0; first != absent;) {
        std::array<std::uint64_t, word_count> window{};
        std::uint32_t next = absent;
        query_bvh(get_view(), area, filter, [&](const BvhNode& leaf, std::uint32_t lanes) {
            for_each_bit(lanes, [&](std::uint32_t lane) {
                const std::uint32_t body = leaf.child[lane];
                if (body - first < word_count * 64) {
                    window[(body - first) / 64] |= std::uint64_t{1} << ((body - first) % 64);
                } else if (body > first) {
                    next = std::min(next, body);
                }
            });
        });
        for (std::uint32_t word = 0; word < word_count; ++word) {
            for (std::uint64_t bits = window[word]; bits != 0; bits &= bits - 1) {
                if (visitor(first + word * 64 + std::countr_zero(bits))) return true;
            }
        }
        first = next;
    }
    return false;
}

std::size_t BroadPhase::memory_bytes() const {
    return count_capacity_bytes(slots_, pending_, nodes_, dirty_, fitted_size_, dirty_leaves_,
                                filter_partitions_, roots_, members_, scratch_);
}

}  // namespace urto::detail
