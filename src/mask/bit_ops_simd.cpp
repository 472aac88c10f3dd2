#include "mask/bit_ops.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/bit_ops_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

inline constexpr int words_per_vector = byte_lanes / 8;
static_assert(words_per_vector >= 2);

/// Calls `visit(index, bits, columns)` down column `word` of a first operand whose rows are
/// `stride` words apart. `index` is the word's position, `columns` its bits in `b.box`, and `bits`
/// the pixels of `b` on those. Stops and returns true once `visit` does.
template <class Visit>
HWY_INLINE bool visit_word_column(std::ptrdiff_t stride, const OffsetBitmap& b, int word,
                                  const Visit& visit) {
    const int shift = -b.offset.x & 63;
    const std::ptrdiff_t source_stride = b.rows.words_per_row;
    const std::uint64_t columns = make_word_mask(word, b.box.x0, b.box.x1);
    const std::uint64_t low_part = columns & (~std::uint64_t{0} >> shift);
    const std::uint64_t high_part = columns ^ low_part;
    const std::uint64_t* source = b.rows.row(b.box.y0 - b.offset.y) + (word + (-b.offset.x >> 6));
    const std::ptrdiff_t end = b.box.y1 * stride + word;
    std::ptrdiff_t index = b.box.y0 * stride + word;
    const auto visit_rows = [&](const auto& load_bits) HWY_ATTR {
        HWY_UNROLL(2)
        for (; index != end; index += stride, source += source_stride) {
            if (visit(index, load_bits(), columns)) return true;
        }
        return false;
    };
    const auto load_low = [&]() HWY_ATTR { return source[0] >> shift & low_part; };
    const auto load_high = [&]() HWY_ATTR { return source[1] << (-shift & 63) & high_part; };
    const auto load_both = [&]() HWY_ATTR { return load_low() | load_high(); };
    if (high_part == 0) return visit_rows(load_low);
    return low_part == 0 ? visit_rows(load_high) : visit_rows(load_both);
}

/// `visit_word_column` for each column of words in `b.box`, from left to right.
template <class Visit>
HWY_INLINE void visit_words(std::ptrdiff_t stride, const OffsetBitmap& b, const Visit& visit) {
    for (int word = b.box.x0 >> 6; word * 64 < b.box.x1; ++word) {
        if (visit_word_column(stride, b, word, visit)) return;
    }
}

/// Splits `b.box` into bands of `row_count` rows, which stay in cache from one column to the next.
template <class Visit>
HWY_INLINE void visit_row_bands(OffsetBitmap b, int row_count, const Visit& visit) {
    for (const int end = b.box.y1; b.box.y0 < end; b.box.y0 += row_count) {
        b.box.y1 = std::min(b.box.y0 + row_count, end);
        visit(b);
    }
}

/// `visit_words` in cache order, for a `visit` that always returns false.
template <class Visit>
HWY_INLINE void visit_words_in_bands(std::ptrdiff_t stride, const OffsetBitmap& b,
                                     const Visit& visit) {
    visit_row_bands(b, std::max(stride, b.rows.words_per_row) > 8 ? 32 : 256,
                    [&](const OffsetBitmap& band) HWY_ATTR { visit_words(stride, band, visit); });
}

template <BitOp Op>
HWY_INLINE bool blit_word_column(const BitmapView& target, const OffsetBitmap& brush, int word) {
    std::uint64_t changes = 0;
    visit_word_column(target.words_per_row, brush, word,
                      [&changes, words = target.words](std::ptrdiff_t index, std::uint64_t bits,
                                                       std::uint64_t columns) HWY_ATTR {
                          const std::uint64_t old = words[index];
                          const std::uint64_t combined = Op == BitOp::stamp ? old | bits
                                                         : Op == BitOp::erase
                                                             ? old & ~bits
                                                             : old & (bits | ~columns);
                          words[index] = combined;
                          changes |= old ^ combined;
                          return false;
                      });
    return changes != 0;
}

/// For a single column of words, scalar code is faster than a vector of one lane.
HWY_INLINE bool blit_word_column(BitOp op, const BitmapView& target, const OffsetBitmap& brush,
                                 int word) {
    if (op == BitOp::stamp) return blit_word_column<BitOp::stamp>(target, brush, word);
    if (op == BitOp::erase) return blit_word_column<BitOp::erase>(target, brush, word);
    return blit_word_column<BitOp::intersect>(target, brush, word);
}

/// Blits the words from `word` on, in vectors of `Lanes` and then narrower ones, so that no store
/// extends into the next row. An odd last column is left to the caller.
template <int Lanes>
HWY_INLINE bool blit_vector_columns(BitOp op, const BitmapView target, const OffsetBitmap brush,
                                    int word) {
    const hn::CappedTag<std::uint64_t, Lanes> d;
    const auto splat_bit = [&](bool is_set)
                               HWY_ATTR { return hn::Set(d, is_set ? ~std::uint64_t{0} : 0); };
    const auto inverted = splat_bit(op == BitOp::intersect);
    const auto value = splat_bit(op == BitOp::stamp);
    const PixelBox box = brush.box;
    const int shift = -brush.offset.x & 63;
    const int end = (box.x1 + 63) >> 6;
    auto changes = hn::Zero(d);
    for (; word + Lanes <= end; word += Lanes) {
        const auto index = hn::Iota(d, 0);
        const auto clip_lane = [&](int lane) HWY_ATTR {
            return hn::IfThenElse(hn::Eq(index, hn::Set(d, static_cast<std::uint64_t>(lane))),
                                  hn::Set(d, make_word_mask(word + lane, box.x0, box.x1)),
                                  splat_bit(true));
        };
        const auto columns = hn::And(clip_lane(0), clip_lane(Lanes - 1));
        const std::uint64_t* from =
            brush.rows.row(box.y0 - brush.offset.y) + word + (-brush.offset.x >> 6);
        std::uint64_t* to = target.row(box.y0) + word;
        for (int y = box.y0; y < box.y1;
             ++y, from += brush.rows.words_per_row, to += target.words_per_row) {
            const auto next = hn::LoadU(d, from + 1);
            const auto bits = hn::Or(hn::ShiftRightSame(hn::LoadU(d, from), shift),
                                     hn::ShiftLeftSame(hn::Add(next, next), 63 - shift));
            const auto old = hn::LoadU(d, to);
            const auto flips =
                hn::And(hn::And(hn::Xor(bits, inverted), columns), hn::Xor(old, value));
            hn::StoreU(hn::Xor(old, flips), d, to);
            changes = hn::Or(changes, flips);
        }
    }
    bool changed = !hn::AllTrue(d, hn::Eq(changes, hn::Zero(d)));
    if constexpr (Lanes > 2) {
        if (word + 1 < end) changed |= blit_vector_columns<Lanes / 2>(op, target, brush, word);
    }
    return changed;
}

/// Not inlined, so that a blit of one column does not pay for the vector setup.
HWY_NOINLINE bool blit_wide_box(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    const int first_word = brush.box.x0 >> 6;
    const int last_word = (brush.box.x1 - 1) >> 6;
    bool changed = false;
    visit_row_bands(
        brush, target.words_per_row > 32 ? 8 : 64, [&](const OffsetBitmap& band) HWY_ATTR {
            changed |= blit_vector_columns<words_per_vector>(op, target, band, first_word);
            if ((last_word - first_word) % 2 == 0)
                changed |= blit_word_column(op, target, band, last_word);
        });
    return changed;
}

HWY_INLINE bool blit_box(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    const int first_word = brush.box.x0 >> 6;
    if (first_word != (brush.box.x1 - 1) >> 6) return blit_wide_box(op, target, brush);
    return blit_word_column(op, target, brush, first_word);
}

bool blit_kernel(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    return blit_box(op, target, brush);
}

void blit_untracked_kernel(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    blit_box(op, target, brush);
}

bool copy_shared_pixels_kernel(ConstBitmapView a, const OffsetBitmap& b, std::uint64_t* target) {
    std::uint64_t any_shared = 0;
    visit_words_in_bands(a.words_per_row, b,
                         [&](std::ptrdiff_t index, std::uint64_t bits, std::uint64_t /*columns*/)
                             HWY_ATTR {
                                 const std::uint64_t shared = a.words[index] & bits;
                                 target[index] = shared;
                                 any_shared |= shared;
                                 return false;
                             });
    return any_shared != 0;
}

int count_shared_pixels_kernel(ConstBitmapView a, const OffsetBitmap& b) {
    int count = 0;
    visit_words_in_bands(a.words_per_row, b,
                         [&](std::ptrdiff_t index, std::uint64_t bits, std::uint64_t /*columns*/)
                             HWY_ATTR {
                                 count += std::popcount(a.words[index] & bits);
                                 return false;
                             });
    return count;
}

std::optional<Pixel> find_first_shared_pixel_kernel(ConstBitmapView a, const OffsetBitmap& b) {
    std::uint64_t shared = 0;
    int found_index = 0;
    visit_words(a.words_per_row, b,
                [&](std::ptrdiff_t index, std::uint64_t bits, std::uint64_t /*columns*/) HWY_ATTR {
                    shared = a.words[index] & bits;
                    found_index = static_cast<int>(index);
                    return shared != 0;
                });
    if (shared == 0) return std::nullopt;
    const auto stride = static_cast<int>(a.words_per_row);
    return Pixel{found_index % stride * 64 + std::countr_zero(shared), found_index / stride};
}

/// Fills the rows or inverts them, leaving the bits past the width at zero.
template <bool Invert>
void rewrite_bitmap(const BitmapView& rows) {
    const WordTag d;
    constexpr std::size_t lanes = words_per_vector;
    const auto stride = static_cast<std::size_t>(rows.words_per_row);
    const std::size_t size = rows.size();
    const std::uint64_t last_word_mask = ~std::uint64_t{0} >> (-rows.width & 63);
    std::uint64_t* const words = rows.words;
    const std::size_t vector_end = size - size % lanes;
    const auto write = [words](auto tag, auto bits, std::size_t i) HWY_ATTR {
        hn::StoreU(Invert ? hn::Xor(bits, hn::LoadU(tag, words + i)) : bits, tag, words + i);
    };
    if (stride == 1) {
        const hn::CappedTag<std::uint64_t, 1> one;
        for (std::size_t i = 0; i < vector_end; i += lanes) write(d, hn::Set(d, last_word_mask), i);
        for (std::size_t i = vector_end; i < size; ++i) write(one, hn::Set(one, last_word_mask), i);
        return;
    }
    // Each lane counts the words remaining in its row. The counts repeat every `stride` vectors.
    alignas(64) std::array<std::uint64_t, lanes> first{};
    std::size_t column = 0;
    for (std::uint64_t& lane : first) {
        lane = stride - 1 - column;
        column = lane == 0 ? 0 : column + 1;
    }
    auto remaining = hn::Load(d, first.data());
    const std::size_t period = stride * lanes;
    const std::size_t band = period * (stride > 8 ? 4 : 64);
    for (std::size_t top = 0; top < vector_end; top += band) {
        const std::size_t end = std::min(top + band, vector_end);
        for (std::size_t phase = 0; phase < period; phase += lanes) {
            const auto bits = hn::IfThenElse(hn::Eq(remaining, hn::Zero(d)),
                                             hn::Set(d, last_word_mask), hn::Not(hn::Zero(d)));
            for (std::size_t i = top + phase; i < end; i += period) write(d, bits, i);
            remaining = hn::Sub(remaining, hn::Set(d, column));
            const auto wrapped = hn::Sub(hn::Zero(d), hn::ShiftRight<63>(remaining));
            remaining = hn::Add(remaining, hn::And(wrapped, hn::Set(d, stride)));
        }
    }
    for (std::size_t i = size, after = 0; i-- > vector_end;
         after = after + 1 == stride ? 0 : after + 1) {
        words[i] = (Invert ? words[i] : 0) ^ (after == 0 ? last_word_mask : ~std::uint64_t{0});
    }
}

void fill_bitmap_kernel(const BitmapView& rows) { rewrite_bitmap<false>(rows); }
void invert_bitmap_kernel(const BitmapView& rows) { rewrite_bitmap<true>(rows); }

void or_shifted_kernel(std::uint64_t* target, std::span<const std::uint64_t> source, int shift) {
    const auto or_vector = [&](auto d, std::size_t i) HWY_ATTR {
        const auto previous = hn::ShiftRight<1>(hn::LoadU(d, source.data() + i - 1));
        hn::StoreU(hn::Or3(hn::LoadU(d, target + i), hn::ShiftRightSame(previous, 63 - shift),
                           hn::ShiftLeftSame(hn::LoadU(d, source.data() + i), shift)),
                   d, target + i);
    };
    std::size_t remaining = source.size();
    for (; remaining >= words_per_vector; remaining -= words_per_vector) {
        or_vector(hn::CappedTag<std::uint64_t, words_per_vector>{}, remaining - words_per_vector);
    }
    for (; remaining > 0; --remaining) or_vector(hn::CappedTag<std::uint64_t, 1>{}, remaining - 1);
}

std::size_t count_bits_kernel(std::span<const std::uint64_t> words) {
    const hn::ScalableTag<std::uint64_t> d;
    auto sums = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= words.size(); i += hn::Lanes(d)) {
        sums = hn::Add(sums, hn::PopulationCount(hn::LoadU(d, &words[i])));
    }
    auto total = static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(d, sums)));
    for (; i < words.size(); ++i) total += static_cast<std::size_t>(std::popcount(words[i]));
    return total;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(blit_kernel);
HWY_EXPORT(blit_untracked_kernel);
HWY_EXPORT(copy_shared_pixels_kernel);
HWY_EXPORT(count_shared_pixels_kernel);
HWY_EXPORT(find_first_shared_pixel_kernel);
HWY_EXPORT(fill_bitmap_kernel);
HWY_EXPORT(invert_bitmap_kernel);
HWY_EXPORT(or_shifted_kernel);
HWY_EXPORT(count_bits_kernel);

bool blit(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    return URTO_DISPATCH(blit_kernel)(op, target, brush);
}

void blit_untracked(BitOp op, const BitmapView& target, const OffsetBitmap& brush) {
    URTO_DISPATCH(blit_untracked_kernel)(op, target, brush);
}

bool copy_shared_pixels(ConstBitmapView a, const OffsetBitmap& b, std::uint64_t* target) {
    return URTO_DISPATCH(copy_shared_pixels_kernel)(a, b, target);
}

int count_shared_pixels(ConstBitmapView a, const OffsetBitmap& b) {
    return URTO_DISPATCH(count_shared_pixels_kernel)(a, b);
}

std::optional<Pixel> find_first_shared_pixel(ConstBitmapView a, const OffsetBitmap& b) {
    return URTO_DISPATCH(find_first_shared_pixel_kernel)(a, b);
}

void fill_bitmap(const BitmapView& bitmap) { URTO_DISPATCH(fill_bitmap_kernel)(bitmap); }
void invert_bitmap(const BitmapView& bitmap) { URTO_DISPATCH(invert_bitmap_kernel)(bitmap); }

void or_shifted(std::uint64_t* target, std::span<const std::uint64_t> source, int shift) {
    URTO_DISPATCH(or_shifted_kernel)(target, source, shift);
}

std::size_t count_bits(std::span<const std::uint64_t> words) {
    return URTO_DISPATCH(count_bits_kernel)(words);
}

}  // namespace urto::detail
#endif
