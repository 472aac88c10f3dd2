#include "mask/mip_chain.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/mip_chain_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

inline constexpr int word_lanes = byte_lanes / 8;

/// Transposes one word from each of `byte_lanes` rows into 8 strips.
class StripTile {
  public:
    HWY_INLINE void load_rows(const std::uint64_t* first, std::ptrdiff_t stride, int rows) {
        // Shuffles stay within 16 bytes, so each such block of the 8 vectors gets 16 rows.
        for (int top = 0; top < rows; top += 16) {
            std::uint64_t* block = &words_[top / 8];
            if (rows - top >= 16) {
                HWY_UNROLL(16)
                for (int i = 0; i < 16; ++i, first += stride) block[get_slot(i)] = *first;
            } else {
                for (int i = 0; i < rows - top; ++i, first += stride) block[get_slot(i)] = *first;
            }
        }
    }

    /// A byte's address is 4 bits of row and 3 of strip, and each interleaving rotates it by one.
    HWY_INLINE void transpose(Bytes (&strips)[8]) const {
        HWY_UNROLL(8)
        for (int i = 0; i < 8; ++i) {
            strips[i] = hn::BitCast(ByteTag{}, hn::Load(WordTag{}, &words_[i * word_lanes]));
        }
        Bytes scratch[8];
        interleave(strips, scratch);
        interleave(scratch, strips);
        interleave(strips, scratch);
        interleave(scratch, strips);
    }

  private:
    static constexpr int get_slot(int row) { return row / 2 * word_lanes + row % 2; }

    HWY_INLINE static void interleave(const Bytes (&from)[8], Bytes (&to)[8]) {
        HWY_UNROLL(4)
        for (int i = 0; i < 4; ++i) {
            to[2 * i] = hn::InterleaveLower(ByteTag{}, from[i], from[i + 4]);
            to[2 * i + 1] = hn::InterleaveUpper(ByteTag{}, from[i], from[i + 4]);
        }
    }

    alignas(64) std::array<std::uint64_t, byte_lanes> words_{};
};

HWY_INLINE PixelChanges copy_to_strips(const BitGrid& grid, const MipLevel level,
                                       const PixelBox dirty_rect) {
    const ByteTag d;
    const WordTag word_tag;
    auto flipped = hn::Zero(word_tag);
    auto added = hn::Zero(word_tag);
    PixelBox box{dirty_rect.x1, dirty_rect.y1, 0, 0};
    StripTile tile;
    for (int y = dirty_rect.y0; y < dirty_rect.y1; y += byte_lanes) {
        const int rows = std::min(dirty_rect.y1 - y, byte_lanes);
        const Bytes in_band = hn::VecFromMask(d, hn::FirstN(d, static_cast<std::size_t>(rows)));
        Bytes changed_rows = hn::Zero(d);
        for (int word = dirty_rect.x0 >> 6; word * 64 < dirty_rect.x1; ++word) {
            Bytes strips[8];
            tile.load_rows(grid.row(y) + word, grid.words_per_row, rows);
            tile.transpose(strips);
            // All loads come before any store, as short strips overlap within a vector.
            Bytes flips[8];
            const int count = std::min(level.strips - word * 8, 8);
            for (int i = 0; i < count; ++i) {
                const Bytes old = hn::LoadU(d, level.at(word * 8 + i, y));
                flips[i] = hn::And(hn::Xor(old, strips[i]), in_band);
                strips[i] = hn::Xor(old, flips[i]);
            }
            int first = 8;
            int last = 0;
            for (int i = 0; i < count; ++i) {
                if (hn::AllTrue(d, hn::Eq(flips[i], hn::Zero(d)))) continue;
                hn::StoreU(strips[i], d, get_writable_strip(level, word * 8 + i, y));
                changed_rows = hn::Or(changed_rows, flips[i]);
                flipped = hn::Add(flipped, hn::PopulationCount(hn::BitCast(word_tag, flips[i])));
                added = hn::Add(added, hn::PopulationCount(
                                           hn::BitCast(word_tag, hn::And(flips[i], strips[i]))));
                first = std::min(first, i);
                last = i;
            }
            if (first == 8) continue;
            if (const int x = word * 64 + first * 8; x < box.x0) {
                box.x0 =
                    std::min(box.x0, x + std::countr_zero(find_occupied_columns(flips[first])));
            }
            if (const int x = word * 64 + last * 8; x + 8 > box.x1) {
                box.x1 =
                    std::max(box.x1, x + 32 - std::countl_zero(find_occupied_columns(flips[last])));
            }
        }
        if (const std::uint64_t lanes = find_nonzero_lanes(changed_rows); lanes != 0) {
            box.y0 = std::min(box.y0, y + std::countr_zero(lanes));
            box.y1 = y + 64 - std::countl_zero(lanes);
        }
    }
    // Each count fits in 32 bits, so one horizontal sum computes both.
    const std::uint64_t packed_counts =
        hn::GetLane(hn::SumOfLanes(word_tag, hn::Or(hn::ShiftLeft<32>(flipped), added)));
    const auto added_count = static_cast<int>(packed_counts & 0xFFFFFFFFU);
    return {added_count, static_cast<int>(packed_counts >> 32) - added_count,
            packed_counts != 0 ? box : PixelBox{}};
}

/// Computes `texels` of `coarse` from `fine`. Returns whether any changed.
HWY_INLINE bool reduce_level(const MipLevel fine, const MipLevel coarse, const PixelBox texels) {
    const ByteTag d;
    const PairTag pairs;
    const hn::Half<ByteTag> half;
    const auto apply_mask = [&](auto bits, int mask) HWY_ATTR {
        return hn::And(bits, hn::Set(pairs, static_cast<std::uint16_t>(mask)));
    };
    auto differences = hn::Zero(half);
    for (int strip = texels.x0 >> 3; strip * 8 < texels.x1; ++strip) {
        for (int y = texels.y0; y < texels.y1; y += byte_lanes / 2) {
            const auto inside =
                hn::FirstN(d, static_cast<std::size_t>(std::min(fine.height - 2 * y, byte_lanes)));
            const auto load_row_pairs = [&](int fine_strip) HWY_ATTR {
                return hn::BitCast(
                    pairs, hn::IfThenElseZero(inside, hn::LoadU(d, fine.at(fine_strip, 2 * y))));
            };
            const auto left = load_row_pairs(2 * strip);
            const auto right = load_row_pairs(2 * strip + 1);
            auto row = hn::Or(apply_mask(hn::Or(left, hn::ShiftRight<8>(left)), 0x00FF),
                              apply_mask(hn::Or(right, hn::ShiftLeft<8>(right)), 0xFF00));
            row = apply_mask(hn::Or(row, hn::ShiftRight<1>(row)), 0x5555);
            row = apply_mask(hn::Or(row, hn::ShiftRight<1>(row)), 0x3333);
            row = apply_mask(hn::Or(row, hn::ShiftRight<2>(row)), 0x0F0F);
            row = apply_mask(hn::Or(row, hn::ShiftRight<4>(row)), 0x00FF);
            const auto reduced =
                hn::DemoteTo(half, hn::BitCast(hn::RebindToSigned<PairTag>{}, row));
            const auto old = hn::LoadU(half, coarse.at(strip, y));
            const auto rows = static_cast<std::size_t>(std::min(coarse.height - y, byte_lanes / 2));
            const auto flips = hn::IfThenElseZero(hn::FirstN(half, rows), hn::Xor(old, reduced));
            hn::StoreU(hn::Xor(old, flips), half, get_writable_strip(coarse, strip, y));
            differences = hn::Or(differences, flips);
        }
    }
    return !hn::AllTrue(half, hn::Eq(differences, hn::Zero(half)));
}

/// Computes the levels above one that fits in a block. Keeping them in a register avoids a
/// store-to-load dependency between levels.
HWY_INLINE void reduce_block(BitBlock8x8 texels, std::span<MipLevel> levels) {
    for (const MipLevel& level : levels) {
        texels |= texels >> 8;
        texels = (texels | texels >> 1) & 0x0055005500550055U;
        texels = (texels | texels >> 1) & 0x0033003300330033U;
        texels = (texels | texels >> 2) & 0x000F000F000F000FU;
        texels = (texels | texels >> 8) & 0x00000F0F00000F0FU;
        texels = (texels | texels >> 16) & 0x0F0F0F0FU;
        // Rows past the level's height are empty, and are written to its padding strips.
        std::memcpy(get_writable_strip(level, 0, 0), &texels, 4);
    }
}

void reduce_levels_kernel(std::span<MipLevel> levels, const PixelBox& changed) {
    PixelBox texels = changed;
    for (std::size_t k = 1; k < levels.size(); ++k) {
        const MipLevel& fine = levels[k - 1];
        if (fine.strips == 1 && fine.height <= 8)
            return reduce_block(fine.load_block(0, 0), levels.subspan(k));
        texels = {texels.x0 >> 1, texels.y0 >> 1, (texels.x1 + 1) >> 1, (texels.y1 + 1) >> 1};
        if (!reduce_level(levels[k - 1], levels[k], texels)) return;
    }
}

PixelChanges update_mip_chain_kernel(const BitGrid& grid, std::span<MipLevel> levels,
                                     const PixelBox& dirty_rect) {
    const PixelChanges changes = copy_to_strips(grid, levels[0], dirty_rect);
    if (!changes.box.empty()) reduce_levels_kernel(levels, changes.box);
    return changes;
}

void invert_texels_kernel(const MipLevel& level) {
    const ByteTag d;
    std::uint8_t* byte = get_writable_strip(level, 0, 0);
    std::size_t remaining =
        static_cast<std::size_t>(level.strips) * static_cast<std::size_t>(level.height);
    for (; remaining >= byte_lanes; remaining -= byte_lanes, byte += byte_lanes) {
        hn::StoreU(hn::Not(hn::LoadU(d, byte)), d, byte);
    }
    for (; remaining > 0; --remaining, ++byte) *byte = static_cast<std::uint8_t>(~*byte);
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(update_mip_chain_kernel);
HWY_EXPORT(reduce_levels_kernel);
HWY_EXPORT(invert_texels_kernel);

PixelChanges update_mip_chain(const BitGrid& grid, std::span<MipLevel> levels,
                              const PixelBox& dirty_rect) {
    return URTO_DISPATCH(update_mip_chain_kernel)(grid, levels, dirty_rect);
}

void reduce_levels(std::span<MipLevel> levels, const PixelBox& changed) {
    URTO_DISPATCH(reduce_levels_kernel)(levels, changed);
}

void invert_texels(const MipLevel& level) { URTO_DISPATCH(invert_texels_kernel)(level); }

}  // namespace urto::detail
#endif
