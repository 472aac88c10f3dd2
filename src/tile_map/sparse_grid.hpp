#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <urto/detail/function_ref.hpp>
#include <urto/detail/memory.hpp>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// The number of cells by which a tile extends past its own cell, on each side.
struct Overhang {
    int left = 0;
    int up = 0;
    int right = 0;
    int down = 0;

    friend bool operator==(const Overhang&, const Overhang&) = default;
};

/// A sparse grid of values, as a 64-ary tree of 8x8 nodes. Zero is an empty cell. The visit order
/// depends only on which cells are filled, not on the edit history.
class SparseGrid {
  public:
    using Value = std::uint32_t;
    using OverhangOf = FunctionRef<Overhang(Value)>;

    /// Whether a box within the block being set gets any nonzero value.
    using HasValue = FunctionRef<bool(const PixelBox&)>;

    /// Coordinates must be within `TileMap::max_coordinate`.
    Value get(Pixel cell) const;
    /// Allocates the nodes that setting each cell of `block` needs.
    void reserve_block(const PixelBox& block, HasValue has_value);
    /// Never allocates: `reserve_block` must have covered the cell.
    void set(Pixel cell, Value value, OverhangOf get_overhang);
    /// Allocates enough that assigning `other` to this grid cannot fail.
    void reserve_for_copy(const SparseGrid& other) { nodes_.reserve(other.nodes_.size()); }

    std::size_t count() const { return count_; }
    PixelBox bounds() const { return count_ != 0 ? nodes_[0].bounds : PixelBox{}; }
    Overhang overhang() const { return count_ != 0 ? nodes_[0].overhang : Overhang{}; }
    std::size_t memory_bytes() const;

    /// Calls `visitor(cell, value)` for the cells whose tiles may overlap `window`, until it
    /// returns true.
    template <class Visitor>
    bool visit(const PixelBox& window, const Visitor& visitor) const {
        if (count_ == 0) return false;
        // Most windows lie within one slot for several levels, and those need no search.
        const PixelBox cells = find_overlapping_cells(nodes_[top_.node], window);
        if (cells.empty()) return false;
        const int differing_bits = ((cells.x0 + bias) ^ (cells.x1 - 1 + bias)) |
                                   ((cells.y0 + bias) ^ (cells.y1 - 1 + bias));
        NodeCursor cursor = top_;
        while (cursor.shift > 0 && differing_bits >> cursor.shift == 0) {
            cursor = get_child(cursor, cursor.get_slot({cells.x0, cells.y0}));
            if (cursor.node == 0) return false;
        }
        return visit(cursor, window, visitor);
    }

    /// Whether every cell of `box`, which must not be empty, is filled with a value that passes
    /// `accept`.
    template <class Accept>
    bool are_all_accepted(const PixelBox& box, const Accept& accept) const {
        return count_ != 0 && are_all_accepted(top_, box, accept);
    }

  private:
    static constexpr int root_shift = 27;
    /// Centers cell (0, 0) in a node at every level, so that a map around the origin has a shallow
    /// subtree.
    static constexpr int bias = 04444444444;

    struct Node {
        BitBlock8x8 filled = 0;
        /// The maximum over the subtree, so that a huge tile slows only the queries near it.
        Overhang overhang{};
        PixelBox bounds{};
        /// Values in a leaf, else indices of nodes.
        std::array<std::uint32_t, 64> slots{};
    };

    /// A node, its top-left cell, and log2 of its slot size in cells.
    struct NodeCursor {
        std::uint32_t node = 0;
        Pixel corner{-bias, -bias};
        int shift = root_shift;

        Pixel get_slot_corner(int slot) const {
            return {corner.x + ((slot & 7) << shift), corner.y + ((slot >> 3) << shift)};
        }
        int get_slot(Pixel cell) const {
            return ((cell.x - corner.x) >> shift) + 8 * ((cell.y - corner.y) >> shift);
        }
    };

    NodeCursor get_child(const NodeCursor& cursor, int slot) const {
        return {nodes_[cursor.node].slots[static_cast<std::size_t>(slot)],
                cursor.get_slot_corner(slot), cursor.shift - 3};
    }

    static PixelBox find_overlapping_cells(const Node& node, const PixelBox& window) {
        const Overhang& overhang = node.overhang;
        return intersect_boxes(node.bounds, {window.x0 - overhang.right, window.y0 - overhang.down,
                                             window.x1 + overhang.left, window.y1 + overhang.up});
    }

    static BitBlock8x8 find_overlapping_slots(const NodeCursor& cursor, const Node& node,
                                              const PixelBox& window) {
        const PixelBox cells = find_overlapping_cells(node, window);
        return cells.empty() ? 0 : node.filled & find_covering_slots(cursor, cells);
    }

    /// `cells` must be inside the node, and not empty.
    static BitBlock8x8 find_covering_slots(const NodeCursor& cursor, const PixelBox& cells) {
        const int first = cursor.get_slot({cells.x0, cells.y0});
        const int last = cursor.get_slot({cells.x1 - 1, cells.y1 - 1});
        const BitBlock8x8 columns = broadcast_row((2U << (last & 7)) - (1U << (first & 7)));
        return columns & (~BitBlock8x8{0} << first) & (~BitBlock8x8{0} >> (63 - last));
    }

    template <class Visitor>
    bool visit(const NodeCursor& cursor, const PixelBox& window, const Visitor& visitor) const {
        const Node& node = nodes_[cursor.node];
        for (BitBlock8x8 remaining = find_overlapping_slots(cursor, node, window); remaining != 0;
             remaining &= remaining - 1) {
            const int slot = std::countr_zero(remaining);
            if (cursor.shift == 0 ? visitor(cursor.get_slot_corner(slot),
                                            node.slots[static_cast<std::size_t>(slot)])
                                  : visit(get_child(cursor, slot), window, visitor)) {
                return true;
            }
        }
        return false;
    }

    template <class Accept>
    bool are_all_accepted(const NodeCursor& cursor, const PixelBox& box,
                          const Accept& accept) const {
        const Node& node = nodes_[cursor.node];
        if (intersect_boxes(box, node.bounds) != box) return false;
        BitBlock8x8 slots = find_covering_slots(cursor, box);
        if ((slots & ~node.filled) != 0) return false;
        for (; slots != 0; slots &= slots - 1) {
            const int slot = std::countr_zero(slots);
            if (cursor.shift == 0) {
                if (!accept(node.slots[static_cast<std::size_t>(slot)])) return false;
                continue;
            }
            const NodeCursor child = get_child(cursor, slot);
            const auto [x, y] = child.corner;
            const int side = 1 << cursor.shift;
            if (!are_all_accepted(child, intersect_boxes(box, {x, y, x + side, y + side}), accept))
                return false;
        }
        return true;
    }

    void store(const NodeCursor& cursor, Pixel cell, Value value, const Overhang& overhang);
    void update_path_summaries(const NodeCursor& cursor, Pixel cell, OverhangOf get_overhang);
    std::size_t count_missing_nodes(const NodeCursor& cursor, bool exists, const PixelBox& block,
                                    HasValue has_value) const;
    std::uint32_t allocate_node();
    void free_node(std::uint32_t index);

    /// Node 0 is the root. A grid that has never had a value has no nodes, and so no memory.
    Vector<Node> nodes_;
    /// The head of the free list, which is linked through `slots[0]` and ends with 0.
    std::uint32_t first_free_node_ = 0;
    std::size_t free_node_count_ = 0;
    /// The lowest node that holds every filled cell.
    NodeCursor top_;
    std::size_t count_ = 0;
};

}  // namespace urto::detail
