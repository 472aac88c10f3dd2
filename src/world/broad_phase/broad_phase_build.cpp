// BVH construction: incremental insertion as in an R-tree, and bulk rebuild in Hilbert order.

#include <array>
#include <optional>

#include "base/assert.hpp"
#include "world/broad_phase/broad_phase.hpp"
#include "world/broad_phase/hilbert_order.hpp"

namespace urto::detail {
namespace {

/// A rebuild leaves one lane free, so that the first insertion into a leaf does not split it.
constexpr std::uint32_t rebuilt_node_width = BvhNode::width - 1;
constexpr std::size_t min_partition_size = 64;

/// The key shared by a set of bodies that cannot pair with each other; `std::nullopt` if bodies
/// with this filter can.
std::optional<Filter> get_partition_key(const Bodies& bodies, std::uint32_t body) {
    if (!bodies.posed[body].filtered) return std::nullopt;
    const Filter filter = bodies.extras[body].get_filter();
    if ((filter.category & filter.mask) == 0) return Filter{filter.category, filter.mask, 0};
    if (filter.group < 0) return Filter{0, 0, filter.group};
    return std::nullopt;
}

/// Calls `visit(body, volume)` for any number of bodies.
void visit_bounding_volumes(const Bodies& bodies, std::span<const std::uint32_t> indices,
                            FunctionRef<void(std::uint32_t, const BoundingVolume&)> visit) {
    std::array<BoundingVolume, Bodies::batch> volumes;
    for (std::size_t first = 0; first < indices.size(); first += Bodies::batch) {
        const auto batch = indices.subspan(first, std::min(Bodies::batch, indices.size() - first));
        bodies.compute_bounding_volumes(batch, volumes.data());
        for (std::size_t i = 0; i < batch.size(); ++i) visit(batch[i], volumes[i]);
    }
}

/// The child with the least growth, biased to small children so that a huge body does not attract
/// insertions.
std::uint32_t choose_best_child(const BvhNode& node, const Rect& aabb) {
    double min_cost = infinity;
    std::uint32_t best = 0;
    for_each_bit(node.used, [&](std::uint32_t lane) {
        const Rect child = node.get_lane_aabb(lane);
        const double cost = compute_half_perimeter(merge_aabbs(child, aabb)) -
                            compute_half_perimeter(child) * (15.0 / 16);
        best = cost < min_cost ? lane : best;
        min_cost = std::min(cost, min_cost);
    });
    return node.child[best];
}

float compute_size_bound(const Rect& aabb) {
    return round_up_to_float(std::max(compute_half_perimeter(aabb), 0.0));
}

}  // namespace

std::uint32_t BroadPhase::allocate_node(bool leaf) {
    URTO_ASSERT(nodes_.size() < node_capacity());
    nodes_.emplace_back().leaf = leaf;
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

/// Stores a body or a child node in the first free lane.
void BroadPhase::link(std::uint32_t index, std::uint32_t child, const BoundingVolume& volume) {
    BvhNode& node = nodes_[index];
    const auto lane = static_cast<std::uint32_t>(std::countr_one(node.used));
    URTO_ASSERT(lane < BvhNode::width);
    node.used |= 1U << lane;
    node.child[lane] = child;
    node.set_lane(lane, volume.aabb);
    node.radius[lane] = volume.radius;
    (node.leaf ? slots_[child] : nodes_[child].parent) = index * BvhNode::width + lane;
}

void BroadPhase::update_summary(const Bodies& bodies, std::uint32_t index) {
    BvhNode& node = nodes_[index];
    node.aabb = merge_child_aabbs(node);
    node.filters = summarize_children(bodies, node);
    fitted_size_[index] = compute_size_bound(node.aabb);
}

void BroadPhase::insert_pending(const Bodies& bodies) {
    visit_bounding_volumes(bodies, pending_, [&](std::uint32_t body, const BoundingVolume& volume) {
        if (slots_[body] != pending || needs_rebuild_) return;
        const FilterSummary filter = bodies.get_filter(body);
        std::size_t depth = 1;
        std::uint32_t index = roots_[get_tree_index(bodies, body)];
        for (;; ++depth) {
            BvhNode& node = nodes_[index];
            node.filters = merge_summaries(node.filters, filter);
            if (node.leaf) break;
            index = choose_best_child(node, volume.aabb);
        }
        URTO_ASSERT(depth < BvhView::max_depth);
        // Every node on the path may split, and the root then needs a parent.
        if (nodes_.size() + depth + 1 > node_capacity()) {
            invalidate();
            return;
        }
        add_child(bodies, index, body, volume);
        degradation_ += 0.5;
    });
    pending_.clear();
}

/// Adds a child to a node. The filter summaries of the node and its ancestors must already include
/// the child.
void BroadPhase::add_child(const Bodies& bodies, std::uint32_t index, std::uint32_t child,
                           const BoundingVolume& volume) {
    if (std::countr_one(nodes_[index].used) < int{BvhNode::width}) {
        link(index, child, volume);
        const Rect aabb = merge_child_aabbs(nodes_[index]);
        fitted_size_[index] = std::max(fitted_size_[index], compute_size_bound(aabb));
        refit(bodies, index, aabb, false);
        return;
    }
    const std::uint32_t sibling = split(bodies, index);
    const auto compute_squared_distance = [&](std::uint32_t to) {
        const Vec2 offset = get_center(nodes_[to].aabb) - get_center(volume.aabb);
        return dot(offset, offset);
    };
    const std::uint32_t nearest =
        compute_squared_distance(sibling) < compute_squared_distance(index) ? sibling : index;
    link(nearest, child, volume);
    update_summary(bodies, nearest);

    if (nodes_[index].parent == BvhNode::none) {
        const std::uint32_t root = allocate_node(false);
        *std::ranges::find(roots_, index) = root;
        for (const std::uint32_t node_index : {index, sibling})
            link(root, node_index, {nodes_[node_index].aabb, 0});
        update_summary(bodies, root);
        return;
    }
    const std::uint32_t parent = nodes_[index].parent / BvhNode::width;
    nodes_[parent].set_lane(nodes_[index].parent % BvhNode::width, nodes_[index].aabb);
    add_child(bodies, parent, sibling, {nodes_[sibling].aabb, 0});
}

/// Splits a full node at the median of its children's centers, on the longer axis. Returns the new
/// node, which has the upper half.
std::uint32_t BroadPhase::split(const Bodies& bodies, std::uint32_t index) {
    URTO_ASSERT(std::countr_one(nodes_[index].used) == int{BvhNode::width});
    const std::uint32_t sibling = allocate_node(nodes_[index].leaf);
    BvhNode& node = nodes_[index];
    std::array<Vec2, BvhNode::width> centers;
    Rect center_aabb = empty_aabb;
    for (std::uint32_t lane = 0; lane < BvhNode::width; ++lane) {
        centers[lane] = get_center(node.get_lane_aabb(lane));
        center_aabb = merge_aabbs(center_aabb, {centers[lane], centers[lane]});
    }
    const auto axis = center_aabb.width() > center_aabb.height() ? &Vec2::x : &Vec2::y;
    for (std::uint32_t lane = 0; lane < BvhNode::width; ++lane) {
        std::uint32_t rank = 0;
        for (std::uint32_t other = 0; other < BvhNode::width; ++other) {
            const double difference = centers[lane].*axis - centers[other].*axis;
            rank += (other < lane ? difference >= 0 : difference > 0) ? 1 : 0;
        }
        if (rank < BvhNode::width / 2) continue;
        link(sibling, node.child[lane], {node.get_lane_aabb(lane), node.radius[lane]});
        node.used &= ~(1U << lane);
        node.set_lane(lane, empty_aabb);
    }
    update_summary(bodies, index);
    update_summary(bodies, sibling);
    return sibling;
}

/// Finds the most frequent partition keys in one pass, with the Misra-Gries algorithm.
void BroadPhase::choose_filter_partitions(const Bodies& bodies) {
    struct Counter {
        Filter key;
        std::size_t count = 0;
    };
    std::array<Counter, BvhView::max_roots - 1> counters{};
    for (const std::uint32_t body : members_) {
        const std::optional<Filter> key = get_partition_key(bodies, body);
        if (!key) continue;
        auto match = std::ranges::find(counters, *key, &Counter::key);
        if (match == counters.end()) match = std::ranges::find(counters, 0U, &Counter::count);
        if (match != counters.end()) {
            *match = {*key, match->count + 1};
        } else {
            for (Counter& counter : counters) --counter.count;
        }
    }
    filter_partitions_.clear();
    for (const Counter& counter : counters) {
        if (counter.count >= min_partition_size) filter_partitions_.push_back(counter.key);
    }
}

std::size_t BroadPhase::get_tree_index(const Bodies& bodies, std::uint32_t body) const {
    const std::optional<Filter> key = get_partition_key(bodies, body);
    const auto found = key ? std::ranges::find(filter_partitions_, *key) : filter_partitions_.end();
    return found == filter_partitions_.end()
               ? 0
               : static_cast<std::size_t>(found - filter_partitions_.begin()) + 1;
}

void BroadPhase::rebuild(const Bodies& bodies, const JobSystem& jobs) {
    members_.clear();
    std::ranges::fill(slots_, absent);
    for (std::uint32_t body = 0; body < bodies.posed.size(); ++body) {
        if (bodies.posed[body].enabled) members_.push_back(body);
    }
    scratch_.resize(members_.size());
    nodes_.resize(bodies.posed.size() / BvhNode::width + 1);
    const LanePoints centers{nodes_.data()};
    visit_bounding_volumes(bodies, members_, [&](std::uint32_t body, const BoundingVolume& volume) {
        centers.set(body, get_center(volume.aabb));
    });
    choose_filter_partitions(bodies);
    std::array<std::span<std::uint32_t>, BvhView::max_roots> trees{members_};
    for (std::size_t tree = 0; tree <= filter_partitions_.size(); ++tree) {
        if (tree < filter_partitions_.size()) {
            trees[tree + 1] = std::ranges::partition(trees[tree], [&](std::uint32_t body) {
                return get_tree_index(bodies, body) == tree;
            });
            trees[tree] = trees[tree].first(trees[tree].size() - trees[tree + 1].size());
        }
        sort_by_hilbert_index(trees[tree], centers, scratch_.data());
    }

    nodes_.clear();
    roots_.clear();
    pending_.clear();
    dirty_leaves_.clear();
    std::ranges::fill(dirty_, 0);
    for (std::size_t tree = 0; tree <= filter_partitions_.size(); ++tree)
        rebuild_tree(bodies, trees[tree], jobs);
    rebuilt_count_ = members_.size();
    degradation_ = 0;
    needs_rebuild_ = false;
}

void BroadPhase::rebuild_tree(const Bodies& bodies, std::span<const std::uint32_t> members,
                              const JobSystem& jobs) {
    auto first = static_cast<std::uint32_t>(nodes_.size());
    std::uint32_t index = allocate_node(true);
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (i > 0 && i % rebuilt_node_width == 0) index = allocate_node(true);
        link(index, members[i], {empty_aabb, 0});
    }
    for (std::uint32_t leaf = first; leaf <= index; ++leaf)
        mark_lanes_dirty(leaf, removed_body_flag - 1);
    distribute_leaf_updates(bodies, dirty_leaves_, jobs);
    for (const std::uint32_t leaf : dirty_leaves_) dirty_[leaf] = 0;
    dirty_leaves_.clear();

    while (first < index) {
        const std::uint32_t end = index + 1;
        for (std::uint32_t child = first; child < end; ++child) {
            if ((child - first) % rebuilt_node_width == 0) index = allocate_node(false);
            update_summary(bodies, child);
            link(index, child, {nodes_[child].aabb, 0});
        }
        first = end;
    }
    update_summary(bodies, index);
    roots_.push_back(index);
}

}  // namespace urto::detail
