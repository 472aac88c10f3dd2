// Finds the 8x8 blocks of one mask that are near another, and their one-pixel translations.
// Compiled once per SIMD target.

#if defined(URTO_BLOCK_NEIGHBORHOOD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_BLOCK_NEIGHBORHOOD_INL
#undef URTO_BLOCK_NEIGHBORHOOD_INL
#else
#define URTO_BLOCK_NEIGHBORHOOD_INL
#endif

#include <hwy/highway.h>

#include "query/contact/mask_contact.hpp"
#include "query/traversal/block_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// 8x8 texels, and the neighbor of each on four sides.
struct BlockNeighborhood {
    BlockNeighborhood() = default;

    /// The block from (x, y), where x and y are from -8 to 8 past the size of `level`.
    HWY_INLINE BlockNeighborhood(const MipLevel& level, int x, int y) {
        static constexpr auto ramp =
            make_table<std::uint8_t, 64>([](int i) { return i / 16 == 1 ? 0xFF : 0; });
        const ByteTag d;
        const int top = y - 1;
        const Bytes valid_rows =
            hn::And(hn::LoadDup128(d, &ramp[16 + std::min(top, 0)]),
                    hn::LoadDup128(d, &ramp[16 + std::max(top + 16 - level.height, 0)]));
        const auto load_strip = [&](int i) HWY_ATTR {
            return hn::LoadDup128(d, level.at(((x - 1) >> 3) + i, top));
        };
        const StripShifter shifter((x - 1) & 7);
        const Bytes low = hn::And(shifter(load_strip(0), load_strip(1)), valid_rows);
        const Bytes high = hn::And(shifter(load_strip(1), load_strip(2)), valid_rows);
        const Bytes middle = StripShifter(1)(low, high);
        const auto get_rows = [](Bytes rows)
                                  HWY_ATTR { return hn::GetLane(hn::BitCast(WordTag{}, rows)); };
        above = get_rows(middle);
        center = get_rows(hn::ShiftRightBytes<1>(d, middle));
        below = get_rows(hn::ShiftRightBytes<2>(d, middle));
        left = get_rows(hn::ShiftRightBytes<1>(d, low));
        right = get_rows(hn::ShiftRightBytes<1>(d, StripShifter(2)(low, high)));
    }

    /// The texels that are set or have a set neighbor.
    HWY_INLINE BitBlock8x8 dilate() const { return center | left | right | above | below; }

    /// The texels that are set, as are all of their neighbors.
    HWY_INLINE BitBlock8x8 erode() const { return center & left & right & above & below; }

    /// Adds the central differences of the count of set texels among `covered`.
    HWY_INLINE void add_slopes(BitBlock8x8 covered, AreaSlopes& slopes) const {
        slopes.x += std::popcount(covered & right) - std::popcount(covered & left);
        slopes.y += std::popcount(covered & below) - std::popcount(covered & above);
    }

    BitBlock8x8 center;
    BitBlock8x8 left;
    BitBlock8x8 right;
    BitBlock8x8 above;
    BitBlock8x8 below;
};

/// `region` with the one-pixel border that central differences read.
HWY_INLINE PixelBox add_border(const PixelBox& region) {
    return {region.x0 - 1, region.y0 - 1, region.x1 + 1, region.y1 + 1};
}

/// The OR of each 2x2 texels, in the top left quarter of a block.
HWY_INLINE BitBlock8x8 downsample_block(BitBlock8x8 bits) {
    bits |= bits >> 8;
    bits = (bits | bits >> 1) & 0x0055005500550055U;
    bits = (bits | bits >> 1) & 0x0033003300330033U;
    bits = (bits | bits >> 2) & 0x000F000F000F000FU;
    bits = (bits | bits >> 8) & 0x00000F0F00000F0FU;
    return (bits | bits >> 16) & 0x0F0F0F0FU;
}

/// One bit for each column that has a set bit.
HWY_INLINE std::uint64_t find_block_columns(BitBlock8x8 bits) {
    bits |= bits >> 32;
    bits |= bits >> 16;
    return (bits | bits >> 8) & 0xFF;
}

/// One bit for each row that has a set bit.
HWY_INLINE std::uint64_t find_block_rows(BitBlock8x8 bits) {
    return find_nonzero_lanes(hn::BitCast(ByteTag{}, hn::Set(WordTag{}, bits))) & 0xFF;
}

/// Each of the low 8 bits, repeated in one byte.
HWY_INLINE std::uint64_t expand_bits(std::uint64_t bits) {
    const std::uint64_t diagonal = bits * broadcast_row(1) & 0x8040201008040201U;
    return ((diagonal + broadcast_row(0x7F)) >> 7 & broadcast_row(1)) * 0xFF;
}

/// Of the 8x8 blocks from pixel (x, y), which must be multiples of 8, those that are solid, as is
/// every pixel beside them. Bit `i + 8 j` is the block from (x + 8 i, y + 8 j).
HWY_INLINE BitBlock8x8 find_interior_blocks(const MipLevel& pixels, int x, int y) {
    constexpr int blocks_per_vector = byte_lanes / 8;
    const ByteTag d;
    const WordTag words;
    // Blocks in the first and last rows of `pixels` have no solid row beside them.
    const int first_row = std::max(1 - y / 8, 0);
    const int row_end = std::min((pixels.height - 1 - y) / 8, 8);
    const int strip_count = std::min(pixels.strips - x / 8, 8);
    BitBlock8x8 interior = 0;
    for (int row = first_row; row < row_end; row += blocks_per_vector) {
        auto columns = hn::Zero(words);
        for (int i = 0; i < strip_count; ++i) {
            const std::uint8_t* at = pixels.at(x / 8 + i, y + 8 * row);
            const Bytes vertical = hn::And(hn::LoadU(d, at - 1), hn::LoadU(d, at + 1));
            const Bytes sides = hn::And(hn::Or(hn::LoadU(d, at - pixels.height), splat(0x7F)),
                                        hn::Or(hn::LoadU(d, at + pixels.height), splat(0xFE)));
            const auto is_solid =
                hn::BitCast(words, hn::Not(hn::And(vertical, sides))) == hn::Zero(words);
            columns = hn::Or(columns, hn::IfThenElseZero(is_solid, hn::Set(words, 1U << i)));
        }
        std::array<BitBlock8x8, blocks_per_vector> rows;
        hn::StoreU(columns, words, rows.data());
        for (int j = 0; j < std::min(blocks_per_vector, row_end - row); ++j)
            interior |= rows[j] << (8 * (row + j));
    }
    return interior;
}

/// Of the 8x8 texels from (x, y) of a mip level, those that are set or beside a set texel, and may
/// touch the target of `test`.
HWY_INLINE BitBlock8x8 find_nearby_texels(const BitGrid& source, const BlockTest& test, int x,
                                          int y, int level) {
    return BlockNeighborhood(source.levels[level], x, y).dilate() &
           test.find_candidates(test.load_window(x, y, level));
}

/// The `blocks`, which are texels from (x, y) of level 3, that hold a nearby texel of level 2.
HWY_INLINE BitBlock8x8 refine_blocks(const BitGrid& source, const BlockTest& test, int x, int y,
                                     BitBlock8x8 blocks) {
    constexpr BitBlock8x8 quadrant = make_column_mask(4) & make_row_mask(4);
    BitBlock8x8 nearby = 0;
    for (BitBlock8x8 rest = blocks; rest != 0;) {
        const int corner = std::countr_zero(rest) & (4 + 8 * 4);
        rest &= ~(quadrant << corner);
        nearby |= downsample_block(find_nearby_texels(source, test, 2 * (x + (corner & 7)),
                                                      2 * (y + (corner >> 3)), 2))
                  << corner;
    }
    return blocks & nearby;
}

/// Calls `visit(x, y, blocks)`, where bit `i + 8 j` of `blocks` is the block from pixel
/// (x + 8 i, y + 8 j). The blocks are disjoint, and hold every pixel of `region` that is within one
/// pixel of a solid pixel of `source` and touches the target of `test`. With over 16 blocks, x and
/// y are multiples of 8.
template <class Visit>
HWY_INLINE void visit_nearby_blocks(const BitGrid& source, const PixelBox& region,
                                    const BlockTest& test, const Visit& visit) {
    // A region that fits one block below level 3 is culled there, which leaves fewer blocks.
    const int level = std::clamp(find_covering_level(region), 1, 3);
    const PixelBox texels{region.x0 >> level, region.y0 >> level, ((region.x1 - 1) >> level) + 1,
                          ((region.y1 - 1) >> level) + 1};
    for (int y = texels.y0; y < texels.y1; y += 8) {
        for (int x = texels.x0; x < texels.x1; x += 8) {
            BitBlock8x8 blocks = make_column_mask(texels.x1 - x) & make_row_mask(texels.y1 - y) &
                                 find_nearby_texels(source, test, x, y, level);
            if (blocks == 0) continue;
            const int left = std::countr_zero(find_block_columns(blocks)) & 7;
            const int top = std::countr_zero(blocks) >> 3;
            blocks >>= left + 8 * top;
            for (int i = level; i < 3; ++i) blocks = downsample_block(blocks);
            // A shallow overlap loses a third of its blocks at level 2, and a deep one few.
            const int count = std::popcount(blocks);
            if (level == 3 && count > 3 && count <= 32)
                blocks = refine_blocks(source, test, x + left, y + top, blocks);
            visit((x + left) << level, (y + top) << level, blocks);
        }
    }
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
