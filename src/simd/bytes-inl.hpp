// Helpers for vectors of bytes. Compiled once per SIMD target.

#if defined(URTO_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_BYTES_INL
#undef URTO_BYTES_INL
#else
#define URTO_BYTES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "base/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using PairTag = hn::Repartition<std::uint16_t, ByteTag>;
using WordTag = hn::Repartition<std::uint64_t, ByteTag>;
using Bytes = hn::Vec<ByteTag>;

inline constexpr int byte_lanes = static_cast<int>(hn::MaxLanes(ByteTag{}));
inline constexpr int vectors_per_block = 64 / byte_lanes;

HWY_INLINE Bytes splat(int value) { return hn::Set(ByteTag{}, static_cast<std::uint8_t>(value)); }

/// One bit per lane.
HWY_INLINE std::uint64_t mask_to_bits(hn::Mask<ByteTag> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(ByteTag{}, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

HWY_INLINE std::uint64_t find_nonzero_lanes(Bytes bytes) {
    return mask_to_bits(hn::Ne(bytes, hn::Zero(ByteTag{})));
}

/// The columns of a strip in which any row has a bit.
HWY_INLINE unsigned find_occupied_columns(Bytes strip) {
    std::array<std::uint64_t, byte_lanes / 8> words;
    hn::StoreU(hn::BitCast(WordTag{}, strip), WordTag{}, words.data());
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    all |= all >> 32;
    all |= all >> 16;
    return static_cast<unsigned>(all | all >> 8) & 0xFFU;
}

/// Evaluates a linear function at each texel of a block in 4.12 fixed point, truncated to a byte.
HWY_INLINE void evaluate_linear_function(std::int64_t first, std::int64_t per_column,
                                         std::int64_t per_row, Bytes (&texels)[vectors_per_block]) {
    // Two texels per 16-bit lane.
    alignas(64) static constexpr auto columns =
        make_table<std::uint16_t, 32>([](int i) { return i % 4 * 2; });
    alignas(64) static constexpr auto rows =
        make_table<std::uint16_t, 32>([](int i) { return i / 4; });
    const PairTag d;
    const auto column_step = hn::Set(d, static_cast<std::uint16_t>(per_column));
    const auto row_step = hn::Set(d, static_cast<std::uint16_t>(per_row));
    const auto start = hn::Set(d, static_cast<std::uint16_t>(first));
    for (int v = 0; v < vectors_per_block; ++v) {
        const auto even = hn::Load(d, &columns[v * byte_lanes / 2]) * column_step +
                          (hn::Load(d, &rows[v * byte_lanes / 2]) * row_step + start);
        texels[v] = hn::BitCast(
            ByteTag{}, hn::OrAnd(hn::ShiftRight<8>(even), even + column_step, hn::Set(d, 0xFF00)));
    }
}

/// In 32.32 fixed point.
HWY_INLINE std::int64_t to_fixed_point(double value) {
    return static_cast<std::int64_t>(value * 0x1p32);
}

/// Extracts the 8 columns that start `shift` (0 to 8) columns into one strip and end in the next.
class StripShifter {
  public:
    HWY_INLINE explicit StripShifter(int shift)
        : shift_(shift),
          from_left_(hn::BitCast(ByteTag{}, hn::Set(WordTag{}, make_column_mask(8 - shift)))) {}

    HWY_INLINE Bytes operator()(Bytes left, Bytes right) const {
        return join(shift_left_strip(left), shift_right_strip(right));
    }

    // There is no per-byte shift, so these leave stray bits that `join` masks off.
    HWY_INLINE Bytes shift_left_strip(Bytes left) const {
        return hn::BitCast(ByteTag{}, hn::ShiftRightSame(hn::BitCast(PairTag{}, left), shift_));
    }
    HWY_INLINE Bytes shift_right_strip(Bytes right) const {
        return hn::BitCast(ByteTag{}, hn::ShiftLeftSame(hn::BitCast(PairTag{}, right), 8 - shift_));
    }
    HWY_INLINE Bytes join(Bytes left, Bytes right) const {
        return hn::Xor(right, hn::And(from_left_, hn::Xor(left, right)));
    }

  private:
    int shift_;
    Bytes from_left_;
};

/// Accumulates, per row, the AND of strips with shifted strips.
class StripProduct {
  public:
    HWY_INLINE explicit StripProduct(int shift)
        : shifter_(shift), left_(hn::Zero(ByteTag{})), right_(left_) {}

    HWY_INLINE void add(Bytes strip, Bytes left, Bytes right) {
        left_ = hn::OrAnd(left_, strip, shifter_.shift_left_strip(left));
        right_ = hn::OrAnd(right_, strip, shifter_.shift_right_strip(right));
    }

    HWY_INLINE Bytes get_intersection() const { return shifter_.join(left_, right_); }

  private:
    StripShifter shifter_;
    Bytes left_;
    Bytes right_;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
