// Classifies the clear cases from two masks' 8-DOPs, in floats and with no branch. Compiled once
// per SIMD target.

#if defined(URTO_DOP8_TEST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_DOP8_TEST_INL
#undef URTO_DOP8_TEST_INL
#else
#define URTO_DOP8_TEST_INL
#endif

#include <hwy/highway.h>

#include "geometry/xy-inl.hpp"
#include "mask/bit_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// Floats are accurate enough if neither sprite's pixel is longer than this many of the other's.
/// The error is then under 2^-19 of the masks' sides, which the 8-DOPs' margins cover, and an
/// extreme point stays well inside its own pixel.
inline constexpr float max_float_ratio = 4;

HWY_INLINE bool can_test_dops(const MaskInstance& a, const MaskInstance& b) {
    const auto compute_ratio = [](const MaskInstance& from, const MaskInstance& to) {
        return from.max_scale * std::max(to.columns_per_unit, to.rows_per_unit);
    };
    return std::max(compute_ratio(a, b), compute_ratio(b, a)) <= max_float_ratio;
}

/// The pixels of one mask under the extreme points of another, as bit indices into its rows. A
/// point outside the mask has index -1, which is zero padding.
using ExtremePixels = std::array<std::int32_t, 8>;

/// 1 if any of `pixels` is solid, and otherwise 0. Scalar loads are faster than a gather.
HWY_INLINE unsigned test_extreme_pixels(const BitGrid& grid, const ExtremePixels& pixels) {
    std::uint64_t bits = 0;
    for (const std::int64_t index : pixels) bits |= grid.words[index >> 6] >> (index & 63);
    return static_cast<unsigned>(bits & 1);
}

/// Maps the extreme points of `from` to `pixels` of `to`, and returns non-zero if a side of the
/// 8-DOP of `to` separates the two. Neither may be empty.
HWY_INLINE unsigned test_dops(const MaskInstance& from, const MaskInstance& to,
                              ExtremePixels& pixels) {
    const hn::CappedTag<float, 8> d;
    const hn::RebindToSigned<decltype(d)> ints;
    const auto splat_float = [&](const float& value) HWY_ATTR { return hn::Set(d, value); };
    const auto to_bits = [](auto tag, auto mask) HWY_ATTR {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, mask, bytes.data());
        return unsigned{bytes[0]};
    };

    const Columns from_world = load_columns(to.to_grid);
    const Columns linear = from_world.multiply(from.to_world);
    const Xy shift = from_world * (load_xy(from.to_world.tx) - load_xy(to.to_world.tx));
    const hn::Full64<float> float_pair;
    std::array<float, 6> m;
    hn::StoreU(hn::DemoteTo(float_pair, linear.x), float_pair, &m[0]);
    hn::StoreU(hn::DemoteTo(float_pair, linear.y), float_pair, &m[2]);
    hn::StoreU(hn::DemoteTo(float_pair, shift), float_pair, &m[4]);

    const Dop8& dop = from.grid->dop;
    const BitGrid& target = *to.grid;
    unsigned separated = 0;
    for (std::size_t k = 0; k < 8; k += hn::Lanes(d)) {
        const auto px = hn::LoadU(d, &dop.extreme_x[k]);
        const auto py = hn::LoadU(d, &dop.extreme_y[k]);
        const auto x = hn::ConvertTo(
            ints, hn::Floor(px * splat_float(m[0]) + py * splat_float(m[2]) + splat_float(m[4])));
        const auto y = hn::ConvertTo(
            ints, hn::Floor(px * splat_float(m[1]) + py * splat_float(m[3]) + splat_float(m[5])));
        const auto inside =
            hn::AndNot(hn::BroadcastSignBit(hn::Or(x, y)),
                       hn::BroadcastSignBit(hn::And(x - hn::Set(ints, target.width),
                                                    y - hn::Set(ints, target.height))));
        const auto index = y * hn::Set(ints, 64 * target.words_per_row) + x;
        hn::StoreU(hn::Or(index, hn::Not(inside)), ints, &pixels[k]);

        // The support of the 8-DOP of `from` against each normal of `to`. Any direction is a sum of
        // an axis normal and a diagonal one.
        const auto nx = hn::LoadU(d, &Dop8::normal_x[k]);
        const auto ny = hn::LoadU(d, &Dop8::normal_y[k]);
        const auto dx = nx * splat_float(m[0]) + ny * splat_float(m[1]);
        const auto dy = nx * splat_float(m[2]) + ny * splat_float(m[3]);
        const auto right = dx < hn::Zero(d);
        const auto down = dy < hn::Zero(d);
        const auto diagonal = hn::Min(hn::Abs(dx), hn::Abs(dy));
        const auto support =
            diagonal * hn::IfThenElse(down,
                                      hn::IfThenElse(right, splat_float(dop.support[1]),
                                                     splat_float(dop.support[3])),
                                      hn::IfThenElse(right, splat_float(dop.support[7]),
                                                     splat_float(dop.support[5]))) +
            (hn::Abs(dx) - diagonal) *
                hn::IfThenElse(right, splat_float(dop.support[0]), splat_float(dop.support[4])) +
            (hn::Abs(dy) - diagonal) *
                hn::IfThenElse(down, splat_float(dop.support[2]), splat_float(dop.support[6]));
        separated |= to_bits(d, nx * splat_float(m[4]) + ny * splat_float(m[5]) -
                                        hn::LoadU(d, &target.dop.support[k]) >
                                    support);
    }
    return separated;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
