#pragma once

// The boundary hierarchy. The closest points and the first contact of two masks are always between
// boundary pixels: solid pixels with an empty neighbor on some face. A mask is split into chunks, a
// chunk's boundary into leaves of 8 adjacent pixels, and each leaf is bounded by a capsule.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "geometry/pixel_box.hpp"

namespace urto::detail {

struct BitGrid;

/// Eight leaves, laid out for vector loads. Coordinates are pixel indices in the chunk. A short
/// leaf repeats its last pixel, and a short group its last leaf.
struct LeafGroup {
    using Lanes = std::array<std::uint8_t, 8>;
    /// The unit of `thickness`, in pixels.
    static constexpr float thickness_unit = 1.0F / 16;

    /// Each leaf's pixel indices lie within `thickness` of the chord from its first to its last.
    Lanes first_x;
    Lanes first_y;
    Lanes last_x;
    Lanes last_y;
    Lanes thickness;
    /// One bit per leaf: whether it has a convex corner.
    std::uint8_t corner_bits;
    std::array<Lanes, 8> x;
    std::array<Lanes, 8> y;
};

/// The boundary pixels of one chunk, or of one tile of a chunk that has too many to store.
struct BoundaryChunk {
    static constexpr int side_bits = 8;
    static constexpr int tile_side_bits = 5;
    /// A tile always fits: it has at most 32 * 32 / 8 full leaves and 11 * 11 short ones.
    static constexpr int max_groups = 64;

    const LeafGroup* groups = nullptr;
    int leaf_count = 0;
    Pixel origin{};
    /// The tight AABB of the boundary pixels, in the mask.
    PixelBox box{};

    /// The chunk must not be empty.
    int get_group_count() const { return std::max((leaf_count + 7) >> 3, 1); }
    /// Maps the lanes that pad the last group, which have no pixels, to the leaf that they repeat.
    int clamp_leaf(int leaf) const { return std::min(leaf, leaf_count - 1); }
    bool has_corner(int leaf) const {
        return ((groups[leaf >> 3].corner_bits >> (leaf & 7)) & 1) != 0;
    }
    Pixel get_pixel(int leaf, int lane) const {
        const LeafGroup& group = groups[leaf >> 3];
        return {origin.x + group.x[leaf & 7][lane], origin.y + group.y[leaf & 7][lane]};
    }
};

/// Traces the boundary pixels in `box`, which must lie in one chunk, into `groups`. `std::nullopt`
/// if they do not fit.
std::optional<BoundaryChunk> trace_boundary(const BitGrid& grid, const PixelBox& box,
                                            std::span<LeafGroup> groups);

}  // namespace urto::detail
