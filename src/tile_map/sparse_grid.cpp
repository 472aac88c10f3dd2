#include "tile_map/sparse_grid.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/vector_growth.hpp"

namespace urto::detail {
namespace {

Overhang merge_overhangs(const Overhang& a, const Overhang& b) {
    return {std::max(a.left, b.left), std::max(a.up, b.up), std::max(a.right, b.right),
            std::max(a.down, b.down)};
}

PixelBox make_cell_box(Pixel cell) { return {cell.x, cell.y, cell.x + 1, cell.y + 1}; }

}  // namespace

SparseGrid::Value SparseGrid::get(Pixel cell) const {
    if (intersect_boxes(bounds(), make_cell_box(cell)).empty()) return 0;
    for (NodeCursor cursor = top_;;) {
        const NodeCursor next = get_child(cursor, cursor.get_slot(cell));
        if (cursor.shift == 0 || next.node == 0) return next.node;
        cursor = next;
    }
}

void SparseGrid::reserve_block(const PixelBox& block, HasValue has_value) {
    constexpr std::size_t level_count = root_shift / 3 + 1;
    const std::size_t available = nodes_.capacity() - nodes_.size() + free_node_count_;
    if (block.width() == 1 && block.height() == 1 && available >= level_count) return;
    const std::size_t missing = count_missing_nodes({}, !nodes_.empty(), block, has_value);
    reserve_additional(nodes_, missing - std::min(missing, free_node_count_));
}

/// The number of nodes at or below `cursor` that do not exist and that will hold a value. `block`
/// must lie within the node.
std::size_t SparseGrid::count_missing_nodes(const NodeCursor& cursor, bool exists,
                                            const PixelBox& block, HasValue has_value) const {
    if (cursor.shift == 0) return !exists && has_value(block) ? 1 : 0;
    const int first = cursor.get_slot({block.x0, block.y0});
    const int last = cursor.get_slot({block.x1 - 1, block.y1 - 1});
    const int side = 1 << cursor.shift;
    std::size_t count = 0;
    for (int row = first >> 3; row <= last >> 3; ++row) {
        for (int column = first & 7; column <= (last & 7); ++column) {
            const int slot = row * 8 + column;
            const Pixel corner = cursor.get_slot_corner(slot);
            const std::uint32_t child = exists ? get_child(cursor, slot).node : 0;
            count += count_missing_nodes(
                {child, corner, cursor.shift - 3}, child != 0,
                intersect_boxes(block, {corner.x, corner.y, corner.x + side, corner.y + side}),
                has_value);
        }
    }
    return count + (!exists && count != 0 ? 1 : 0);
}

void SparseGrid::set(Pixel cell, Value value, OverhangOf get_overhang) {
    const Value old = get(cell);
    if (old == value) return;
    if (nodes_.empty()) allocate_node();
    count_ = count_ + (value != 0 ? 1 : 0) - (old != 0 ? 1 : 0);
    const Overhang overhang = value != 0 ? get_overhang(value) : Overhang{};
    store(NodeCursor{}, cell, value, overhang);
    const bool may_shrink = value == 0 || (old != 0 && get_overhang(old) != overhang);
    if (may_shrink) update_path_summaries(NodeCursor{}, cell, get_overhang);

    top_ = {};
    while (top_.shift > 0 && std::has_single_bit(nodes_[top_.node].filled)) {
        top_ = get_child(top_, std::countr_zero(nodes_[top_.node].filled));
    }
}

void SparseGrid::store(const NodeCursor& cursor, Pixel cell, Value value,
                       const Overhang& overhang) {
    const int slot = cursor.get_slot(cell);
    std::uint32_t content = value;
    if (cursor.shift > 0) {
        NodeCursor next = get_child(cursor, slot);
        if (next.node == 0) next.node = allocate_node();
        store(next, cell, value, overhang);
        content = next.node;
        if (nodes_[next.node].filled == 0) {
            free_node(next.node);
            content = 0;
        }
    }
    Node& node = nodes_[cursor.node];
    node.slots[static_cast<std::size_t>(slot)] = content;
    node.filled = (node.filled & ~(BitBlock8x8{1} << slot)) | BitBlock8x8{content != 0} << slot;
    node.bounds = merge_boxes(node.bounds, make_cell_box(cell));
    node.overhang = merge_overhangs(node.overhang, overhang);
}

/// Recomputes the bounds and overhang of each node on the path to `cell`.
void SparseGrid::update_path_summaries(const NodeCursor& cursor, Pixel cell,
                                       OverhangOf get_overhang) {
    const NodeCursor next = get_child(cursor, cursor.get_slot(cell));
    if (cursor.shift > 0 && next.node != 0) update_path_summaries(next, cell, get_overhang);
    Node& node = nodes_[cursor.node];
    node.bounds = {};
    node.overhang = {};
    for (BitBlock8x8 remaining = node.filled; remaining != 0; remaining &= remaining - 1) {
        const NodeCursor child = get_child(cursor, std::countr_zero(remaining));
        const bool leaf = cursor.shift == 0;
        node.bounds = merge_boxes(node.bounds,
                                  leaf ? make_cell_box(child.corner) : nodes_[child.node].bounds);
        node.overhang = merge_overhangs(
            node.overhang, leaf ? get_overhang(child.node) : nodes_[child.node].overhang);
    }
}

std::uint32_t SparseGrid::allocate_node() {
    if (first_free_node_ == 0) {
        URTO_ASSERT(nodes_.size() < nodes_.capacity());
        nodes_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = first_free_node_;
    first_free_node_ = std::exchange(nodes_[index].slots[0], 0);
    --free_node_count_;
    return index;
}

void SparseGrid::free_node(std::uint32_t index) {
    nodes_[index] = {};
    nodes_[index].slots[0] = std::exchange(first_free_node_, index);
    ++free_node_count_;
}

std::size_t SparseGrid::memory_bytes() const { return count_capacity_bytes(nodes_); }

}  // namespace urto::detail
