#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/bits.hpp"
#include "geometry/pixel_box.hpp"
#include "mask/boundary_cache.hpp"

namespace urto::detail {

/// One level of a mask's occupancy mip chain. At level k a texel covers 2^k x 2^k pixels, and is
/// set if any of them is solid. Texels are stored in strips 8 wide, one byte per row, so that the
/// rows of a small window are contiguous and one load fetches them.
///
/// Reads may extend `padding_strips` past the right edge and one fewer past the left, and return
/// zeros. Rows are not padded: the adjacent strip lies above or below a strip, and readers mask it.
struct MipLevel {
    static constexpr int padding_strips = 4;

    const std::uint8_t* bytes = nullptr;
    int strips = 0;
    int height = 0;

    const std::uint8_t* at(int strip, int y) const {
        return bytes + static_cast<std::ptrdiff_t>(strip) * height + y;
    }

    /// Whether the texel, which must be inside the level, is set.
    bool get_texel(int x, int y) const { return ((*at(x >> 3, y) >> (x & 7)) & 1) != 0; }

    /// The 8x8 texels from (x, y), which must be inside the level.
    BitBlock8x8 load_block(int x, int y) const {
        BitBlock8x8 left = 0;
        BitBlock8x8 right = 0;
        std::memcpy(&left, at(x >> 3, y), sizeof left);
        std::memcpy(&right, at((x >> 3) + 1, y), sizeof right);
        const int shift = x & 7;
        const BitBlock8x8 from_left = make_column_mask(8 - shift);
        return (((left >> shift) & from_left) | ((right << (8 - shift)) & ~from_left)) &
               make_row_mask(height - y);
    }
};

/// A mask's bounding 8-DOP and eight of its extreme solid pixels. Together they decide nine in ten
/// pairs whose AABBs overlap: a side separates the two, or an extreme point of one is in the other.
struct Dop8 {
    /// The normal of side k is rotated k * 45 degrees from +x.
    static constexpr std::array<float, 8> normal_x{1, 1, 0, -1, -1, -1, 0, 1};
    static constexpr std::array<float, 8> normal_y{0, 1, 1, 1, 0, -1, -1, -1};
    /// Far outside any mask.
    static constexpr float unset_coordinate = -1e9F;
    static constexpr auto unset = make_table<float, 8>([](int) { return unset_coordinate; });

    /// The support distance along each normal, with a margin for float rounding.
    std::array<float, 8> support = unset;
    /// The centers of solid pixels, or `unset_coordinate`.
    std::array<float, 8> extreme_x = unset;
    std::array<float, 8> extreme_y = unset;
};

/// A mask's pixels as queries read them. All of it is up to date after every edit.
struct BitGrid {
    static constexpr int level_count = 15;
    static constexpr int tiny_side = 32;

    /// The tight AABB of the solid pixels; all zeros if there is none.
    PixelBox solid_aabb{};
    /// The center and half extents of `solid_aabb`.
    Vec2 center{};
    Vec2 half_extents{};
    /// The radius of a bounding circle around `center`. Edits may leave it conservative.
    double radius = 0;
    Dop8 dop{};

    int width = 0;
    int height = 0;
    /// Row-major pixels: bit `x % 64` of word `x / 64`. Bits past the width are zero.
    const std::uint64_t* words = nullptr;
    int words_per_row = 0;
    /// Whether both sides are at most `tiny_side`, so that `tiny_rows` also holds the pixels.
    bool tiny = false;
    /// Readers load up to `tiny_side` rows before and after, from the adjacent fields.
    std::array<std::uint32_t, tiny_side> tiny_rows{};
    /// Levels above the 1x1 level repeat it.
    std::array<MipLevel, level_count> levels{};
    BoundaryCache boundary{};

    PixelBox box() const { return {0, 0, width, height}; }

    const std::uint64_t* row(int y) const {
        return words + static_cast<std::ptrdiff_t>(y) * words_per_row;
    }

    /// The half-open range from the first to the last solid pixel of row `y`, in the words that
    /// columns [x0, x1) intersect. It is empty if there is none.
    std::pair<int, int> find_solid_span(int y, int x0, int x1) const {
        const std::uint64_t* bits = row(y);
        int first = x0 >> 6;
        int last = (x1 - 1) >> 6;
        while (first <= last && bits[first] == 0) ++first;
        if (first > last) return {0, 0};
        while (bits[last] == 0) --last;
        return {first * 64 + std::countr_zero(bits[first]),
                last * 64 + 64 - std::countl_zero(bits[last])};
    }

    /// Pixels outside the mask are empty.
    bool at(int x, int y) const {
        return x >= 0 && y >= 0 && x < width && y < height &&
               ((row(y)[x >> 6] >> (x & 63)) & 1) != 0;
    }
};

static_assert(offsetof(BitGrid, tiny_rows) >= sizeof BitGrid::tiny_rows &&
              sizeof BitGrid::levels >= sizeof BitGrid::tiny_rows);

/// The grid of a sprite with an invalid pose.
inline constexpr BitGrid empty_grid{};

}  // namespace urto::detail
