// Looks up the 2x2 pixels, or quad, around grid vertices. Compiled once per SIMD target.

#if defined(URTO_PIXEL_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_PIXEL_QUADS_INL
#undef URTO_PIXEL_QUADS_INL
#else
#define URTO_PIXEL_QUADS_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

#include "mask/bit_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using QuadTag = hn::CappedTag<std::int32_t, 4>;
/// In each lane, 2x2 pixels as bit `column + 2 row`.
using Quads = hn::Vec<QuadTag>;

inline constexpr int quad_left_column = 5;
inline constexpr int quad_top_row = 3;

/// The quad around each vertex (x, y). Pixels outside the mask are empty.
HWY_INLINE Quads load_quads(const MipLevel& pixels, hn::Vec<QuadTag> x, hn::Vec<QuadTag> y) {
    const QuadTag d;
    const auto one = hn::Set(d, 1);
    const auto height = hn::Set(d, pixels.height);
    // The padding strips are empty, so clamping to them keeps the result. Columns count from the
    // strip before the first, as a gather's offsets must not be negative.
    x = hn::Min(hn::Max(x + hn::Set(d, 8), hn::Set(d, 7)), hn::Set(d, 8 * pixels.strips + 9));
    const auto row = hn::Min(hn::Max(y, hn::Zero(d)), height);
    // One load has a column's pixels in both rows, at bits 0 and 8.
    const auto valid_rows = hn::IfThenElseZero(
        row == y, hn::Or(hn::Min(row, one), hn::IfThenElseZero(row < height, hn::Set(d, 256))));
    const auto load_column = [&](hn::Vec<QuadTag> column) HWY_ATTR {
        const auto rows =
            hn::GatherOffset(d, reinterpret_cast<const std::int32_t*>(pixels.at(-1, -1)),
                             hn::ShiftRight<3>(column) * height + row);
        return hn::And(rows >> hn::And(column, hn::Set(d, 7)), valid_rows);
    };
    const auto bits = hn::Or(load_column(x - one), hn::ShiftLeft<1>(load_column(x)));
    return hn::And(hn::Or(bits, hn::ShiftRight<6>(bits)), hn::Set(d, 15));
}

/// The table that flips quads so that a segment with direction `step` runs from bit 0 to bit 3. On
/// an axis where `step` is zero, a pixel stays set only if both are.
HWY_INLINE const std::uint8_t* get_orientation_table(Vec2 step) {
    alignas(16) static constexpr auto tables = make_table<std::uint8_t, 16 * 16>([](int i) {
        int quad = i & 15;
        if ((i & 64) != 0) quad = (quad & quad >> 1 & quad_left_column) * 3;
        if ((i & 128) != 0) quad = (quad & quad >> 2 & quad_top_row) * 5;
        int flipped = 0;
        for (int bit = 0; bit < 4; ++bit) flipped |= (quad >> (bit ^ (i >> 4 & 3)) & 1) << bit;
        return flipped;
    });
    // In integers, as GCC branches on comparisons of doubles, whose signs are unpredictable.
    const auto classify = [](double value) {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        return (bits >> 63) + 4 * static_cast<std::uint64_t>(bits << 1 == 0);
    };
    const auto index = static_cast<std::size_t>(16 * classify(step.x) + 32 * classify(step.y));
    return &tables[index];
}

/// `table` is from `get_orientation_table`.
HWY_INLINE Quads orient_quads(Quads quads, const std::uint8_t* table) {
    return hn::TableLookupBytes(hn::Load(hn::Repartition<std::uint8_t, QuadTag>{}, table), quads);
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
