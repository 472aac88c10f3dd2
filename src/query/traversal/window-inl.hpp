// Looks up texels of a small window with byte shuffles instead of a gather. Compiled once per SIMD
// target.

#if defined(URTO_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_WINDOW_INL
#undef URTO_WINDOW_INL
#else
#define URTO_WINDOW_INL
#endif

#include <hwy/highway.h>

#include "mask/bit_grid.hpp"
#include "simd/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// In each lane, a run of one to three of the window's columns or rows, from 0 to 15.
struct IndexRange {
    Bytes low;
    Bytes middle;
    Bytes high;
};

/// 16x16 texels of a mip level: one byte per row in each half, repeated across the vector.
class TexelWindow {
  public:
    /// The origin may be anywhere; texels outside the level are empty.
    HWY_INLINE TexelWindow(const MipLevel& level, std::int64_t column, std::int64_t row)
        : left_(hn::Zero(ByteTag{})), right_(left_) {
        static constexpr auto ramp =
            make_table<std::uint8_t, 48>([](int i) { return i / 16 == 1 ? 0xFF : 0; });
        const std::int64_t strip = column >> 3;
        const std::int64_t height = level.height;
        const auto is_in_range = [](std::int64_t value, std::int64_t low, std::int64_t high) {
            return static_cast<std::uint64_t>(value - low) <=
                   static_cast<std::uint64_t>(high - low);
        };
        if (HWY_UNLIKELY(!is_in_range(strip, -3, level.strips) || !is_in_range(row, -16, height)))
            return;

        const ByteTag d;
        const Bytes inside = hn::And(
            hn::LoadDup128(d, ramp.data() + 16 + (row & (row >> 63))),
            hn::LoadDup128(d, ramp.data() + 16 + std::max<std::int64_t>(row + 16 - height, 0)));
        const std::uint8_t* first = level.bytes + strip * height + row;
        const Bytes second = hn::LoadDup128(d, first + height);
        const StripShifter shifter(static_cast<int>(column & 7));
        left_ = hn::And(shifter(hn::LoadDup128(d, first), second), inside);
        right_ = hn::And(shifter(second, hn::LoadDup128(d, first + 2 * height)), inside);
    }

    /// One bit per lane: whether any texel in the column and row ranges is set.
    HWY_INLINE std::uint64_t test_ranges(const IndexRange& x, const IndexRange& y) const {
        alignas(16) static constexpr auto from = make_table<std::uint8_t, 32>(
            [](int i) { return (0xFFFF << (i % 16)) >> (i / 16 * 8); });
        alignas(16) static constexpr auto up_to = make_table<std::uint8_t, 32>(
            [](int i) { return ((2 << (i % 16)) - 1) >> (i / 16 * 8); });
        const Bytes left = hn::And(merge_rows(left_, y),
                                   hn::And(look_up(&from[0], x.low), look_up(&up_to[0], x.high)));
        return find_nonzero_lanes(
            hn::OrAnd(left, merge_rows(right_, y),
                      hn::And(look_up(&from[16], x.low), look_up(&up_to[16], x.high))));
    }

    /// One bit per lane: whether texel (x, y) is set.
    HWY_INLINE std::uint64_t test_texels(Bytes x, Bytes y) const {
        alignas(16) static constexpr auto single_bit =
            make_table<std::uint8_t, 32>([](int i) { return (1 << (i % 16)) >> (i / 16 * 8); });
        const Bytes left = hn::And(hn::TableLookupBytes(left_, y), look_up(&single_bit[0], x));
        return find_nonzero_lanes(
            hn::OrAnd(left, hn::TableLookupBytes(right_, y), look_up(&single_bit[16], x)));
    }

  private:
    static HWY_INLINE Bytes look_up(const std::uint8_t* table, Bytes index) {
        return hn::TableLookupBytes(hn::LoadDup128(ByteTag{}, table), index);
    }

    static HWY_INLINE Bytes merge_rows(Bytes half, const IndexRange& y) {
        return hn::Or3(hn::TableLookupBytes(half, y.low), hn::TableLookupBytes(half, y.middle),
                       hn::TableLookupBytes(half, y.high));
    }

    Bytes left_;
    Bytes right_;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
