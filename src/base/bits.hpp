#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"

namespace urto::detail {

static_assert(std::endian::native == std::endian::little, "blocks are read as little-endian words");

template <class T, std::size_t Size, class Entry>
constexpr std::array<T, Size> make_table(Entry entry) {
    std::array<T, Size> table{};
    for (std::size_t i = 0; i < Size; ++i) table[i] = static_cast<T>(entry(static_cast<int>(i)));
    return table;
}

/// 8x8 bits in a word: bit `x + 8 y`.
using BitBlock8x8 = std::uint64_t;

/// A block with `byte` in every row.
constexpr BitBlock8x8 broadcast_row(unsigned byte) {
    return BitBlock8x8{byte & 0xFFU} * 0x0101010101010101U;
}

inline constexpr auto row_masks =
    make_table<BitBlock8x8, 9>([](int n) { return n == 0 ? 0 : ~BitBlock8x8{0} >> (64 - 8 * n); });
inline constexpr auto column_masks =
    make_table<BitBlock8x8, 9>([](int n) { return broadcast_row((1U << n) - 1); });

/// The first `count` rows of a block, for a count of at least 0.
constexpr BitBlock8x8 make_row_mask(int count) {
    URTO_ASSERT(count >= 0);
    return row_masks[std::min(static_cast<unsigned>(count), 8U)];
}

/// The first `count` columns of a block, for a count of at least 0.
constexpr BitBlock8x8 make_column_mask(int count) {
    URTO_ASSERT(count >= 0);
    return column_masks[std::min(static_cast<unsigned>(count), 8U)];
}

/// The bits of word `index` of a row that lie in columns [x0, x1), which must overlap that word.
constexpr std::uint64_t make_word_mask(int index, int x0, int x1) {
    URTO_ASSERT(x0 < (index + 1) * 64 && x1 > index * 64);
    const int first = std::max(x0 - index * 64, 0);
    const int end = std::min(x1 - index * 64, 64);
    return (~std::uint64_t{0} << first) & (~std::uint64_t{0} >> (64 - end));
}

/// Calls `visit(position)` for each set bit, from the lowest.
template <class Bits, class Visit>
void for_each_bit(Bits bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// Calls `visit(x + i, y + j)` for each set bit `i + 8 j` of `block`, from the lowest, until it
/// returns true. Returns whether it did.
template <class Visit>
bool visit_block_bits(int x, int y, BitBlock8x8 block, Visit visit) {
    for (; block != 0; block &= block - 1) {
        const int bit = std::countr_zero(block);
        if (visit(x + (bit & 7), y + (bit >> 3))) return true;
    }
    return false;
}

/// The first column in [x, end) whose bit equals `solid`, or `end` if there is none.
inline int find_next_column(const std::uint64_t* row, int x, int end, bool solid) {
    for (; x < end; x = (x | 63) + 1) {
        const std::uint64_t bits = (solid ? row[x >> 6] : ~row[x >> 6]) >> (x & 63);
        if (bits != 0) return std::min(x + std::countr_zero(bits), end);
    }
    return end;
}

}  // namespace urto::detail
