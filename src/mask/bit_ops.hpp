#pragma once

// Operations on row-major bitmaps at integer offsets. They read no derived data, so they also work
// on a mask whose mip chain is missing or out of date.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mask/bit_grid.hpp"

namespace urto::detail {

enum class BitOp { stamp, erase, intersect };

/// The 64 bits of `row` from column `x`, which is in [-63, width]. Columns outside the mask hold
/// the adjacent memory.
inline std::uint64_t load_word_at(const std::uint64_t* row, int x) {
    return row[x >> 6] >> (x & 63) | row[(x >> 6) + 1] << 1 << (63 - (x & 63));
}

/// The read-only rows of a `BitmapView` or a `BitGrid`.
struct ConstBitmapView {
    ConstBitmapView(const BitmapView& rows)
        : words(rows.words), words_per_row(rows.words_per_row) {}
    ConstBitmapView(const BitGrid& grid) : words(grid.words), words_per_row(grid.words_per_row) {}

    const std::uint64_t* row(int y) const { return words + y * words_per_row; }

    const std::uint64_t* words;
    std::ptrdiff_t words_per_row;
};

/// A bitmap as the second operand: its pixel (0, 0) lies on `offset` of the first operand.
struct OffsetBitmap {
    ConstBitmapView rows;
    Pixel offset;
    /// The pixels of the first operand to process. It must be non-empty and inside both operands.
    PixelBox box;
};

/// Combines `brush` into `target`. Returns whether any pixel changed.
bool blit(BitOp op, const BitmapView& target, const OffsetBitmap& brush);

/// `blit` without change detection, which takes a fifth of the time for a box in one column of
/// words.
void blit_untracked(BitOp op, const BitmapView& target, const OffsetBitmap& brush);

/// Writes the pixels that are solid in both to `target`, which is blank and has the layout of `a`.
/// Returns whether there is any.
bool copy_shared_pixels(ConstBitmapView a, const OffsetBitmap& b, std::uint64_t* target);

/// The number of pixels that are solid in both.
int count_shared_pixels(ConstBitmapView a, const OffsetBitmap& b);

/// The first pixel that is solid in both, in row-major order within each band of 64 columns of `a`,
/// taking the bands from left to right.
std::optional<Pixel> find_first_shared_pixel(ConstBitmapView a, const OffsetBitmap& b);

// `bitmap` must have at least one pixel. Bits past its width stay zero.

void fill_bitmap(const BitmapView& bitmap);
void invert_bitmap(const BitmapView& bitmap);

/// ORs `source`, shifted left by `shift` in [0, 63], into `target`. It also reads the word before
/// `source`. If the ranges overlap, `target` must not start before `source`.
void or_shifted(std::uint64_t* target, std::span<const std::uint64_t> source, int shift);

/// The number of set bits.
std::size_t count_bits(std::span<const std::uint64_t> words);

}  // namespace urto::detail
