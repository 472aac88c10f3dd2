// Tests 8x8 texels of one mask against another mask under any transform, with no gather. The block
// maps into a window of 16x16 texels, whose rows fit in two byte-shuffle tables; each lane looks up
// the rows and columns that its own texel covers. Compiled once per SIMD target.

#if defined(URTO_BLOCK_TEST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_BLOCK_TEST_INL
#undef URTO_BLOCK_TEST_INL
#else
#define URTO_BLOCK_TEST_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/aabb.hpp"
#include "mask/bit_grid.hpp"
#include "query/traversal/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// The largest extent of a source texel, in target texels, at which its block fits the window.
inline constexpr double max_texel_span = 1.75;
/// The largest error of a center sample's position, in texels.
inline constexpr double sample_error = 0.075;

/// The coordinates of a block's texels along one axis of the window, in sixteenths of a texel.
class BlockAxis {
  public:
    /// The coordinate is `per_column * x + per_row * y + offset` at level 0.
    HWY_INLINE BlockAxis(double per_column, double per_row, double offset)
        : per_column_(to_fixed_point(per_column)),
          per_row_(to_fixed_point(per_row)),
          offset_(to_fixed_point(offset)) {
        const std::int64_t span = std::abs(per_column_) + std::abs(per_row_);
        const std::int64_t twice_negative_span = span - per_column_ - per_row_;
        low_edge_ = -4 * twice_negative_span - margin;
        to_center_ = splat(static_cast<int>((span + 2 * (margin + sixteenth)) >> 29));
        to_high_edge_ = splat(static_cast<int>((span + 2 * (margin + sixteenth)) >> 28));
        evaluate_linear_function((7 * twice_negative_span >> 21) + 15, per_column_ >> 20,
                                 per_row_ >> 20, texels_);
    }

    /// The start of the block at (x, y), in fixed point with 4 fraction bits.
    HWY_INLINE std::int64_t compute_start(int x, int y, int level) const {
        return (per_column_ * x + per_row_ * y + (offset_ >> level) + low_edge_) >> 28;
    }

    /// The window texels under each texel's low edge, center and high edge, rounded outward.
    HWY_INLINE IndexRange compute_ranges(int vector, Bytes fraction) const {
        const Bytes low = hn::Add(texels_[vector], fraction);
        return {hn::ShiftRight<4>(low), hn::ShiftRight<4>(hn::Add(low, to_center_)),
                hn::ShiftRight<4>(hn::Add(low, to_high_edge_))};
    }

  private:
    static constexpr std::int64_t sixteenth = std::int64_t{1} << 28;
    /// Covers the rounding of the 4.12 table, which errs upwards by at most 15/4096.
    static constexpr std::int64_t margin = sixteenth / 12;

    Bytes texels_[vectors_per_block];
    Bytes to_center_;
    Bytes to_high_edge_;
    std::int64_t per_column_;
    std::int64_t per_row_;
    std::int64_t offset_;
    std::int64_t low_edge_;
};

/// The target texels under a block.
struct Window {
    TexelWindow texels;
    /// The block's offset within the window's first texel, in sixteenths.
    Bytes x_fraction;
    Bytes y_fraction;
};

class BlockTest {
  public:
    /// `to_target` maps source pixels to texels of `target` at mip level `level_gap`, and must stay
    /// within `max_texel_span`.
    HWY_INLINE BlockTest(const BitGrid& target, const Transform& to_target, int level_gap)
        : x_(to_target.a, to_target.c, to_target.tx),
          y_(to_target.b, to_target.d, to_target.ty),
          target_(target),
          level_gap_(level_gap) {}

    /// The target texels under the block at (x, y) of a mip level.
    HWY_INLINE Window load_window(int x, int y, int level) const {
        const auto target_level =
            static_cast<unsigned>(std::min(level + level_gap_, BitGrid::level_count - 1));
        const std::int64_t left = x_.compute_start(x, y, level);
        const std::int64_t top = y_.compute_start(x, y, level);
        return {TexelWindow(target_.levels[target_level], left >> 4, top >> 4),
                hn::And(splat(static_cast<int>(left)), splat(15)),
                hn::And(splat(static_cast<int>(top)), splat(15))};
    }

    /// The texels of a block whose AABBs may overlap a set texel. Conservative.
    HWY_INLINE BitBlock8x8 find_candidates(const Window& window) const {
        BitBlock8x8 result = 0;
        for (int v = 0; v < vectors_per_block; ++v) {
            result |= window.texels.test_ranges(x_.compute_ranges(v, window.x_fraction),
                                                y_.compute_ranges(v, window.y_fraction))
                      << (v * byte_lanes);
        }
        return result;
    }

    /// The texels of a block whose centers are in a set texel, to within `sample_error`.
    HWY_INLINE BitBlock8x8 find_center_covered(const Window& window) const {
        BitBlock8x8 result = 0;
        for (int v = 0; v < vectors_per_block; ++v) {
            result |= window.texels.test_texels(x_.compute_ranges(v, window.x_fraction).middle,
                                                y_.compute_ranges(v, window.y_fraction).middle)
                      << (v * byte_lanes);
        }
        return result;
    }

  private:
    BlockAxis x_;
    BlockAxis y_;
    const BitGrid& target_;
    int level_gap_;
};

/// As `BlockTest::find_candidates` at level 0, but in floats, so that it can reject pixels whose
/// AABBs penetrate a solid pixel by less than `inset`. Sixteenths cannot distinguish these from a
/// true overlap, and adjacent sprites have many.
HWY_INLINE BitBlock8x8 refine_candidates(const BitGrid& target, const Transform& to_target, int x,
                                         int y, Vec2 inset) {
    // In texels: keeps window coordinates positive, and covers their rounding as floats.
    constexpr double window_margin = 0.01;
    constexpr double float_error = 1e-5;
    const Vec2 half = transform_half_extents(get_linear_part(to_target), {0.5, 0.5});
    const Vec2 corner =
        to_target * Vec2{x + 4.0, y + 4.0} - half * 8 - Vec2{window_margin, window_margin};
    const Vec2 origin{std::floor(corner.x), std::floor(corner.y)};
    const Vec2 first = to_target * Vec2{x + 0.5, y + 0.5} - origin;
    const Vec2 extent = max(half - inset, {}) + Vec2{float_error, float_error};

    const auto compute_edge_indices = [](double start, double per_column, double per_row,
                                         double extent) HWY_ATTR {
        alignas(64) static constexpr auto columns =
            make_table<float, 64>([](int i) { return i % 8; });
        alignas(64) static constexpr auto rows =
            make_table<float, 64>([](int i) { return i >> 3; });
        const hn::CappedTag<float, 16> d;
        const hn::RebindToSigned<decltype(d)> ints;
        const hn::Rebind<std::uint8_t, decltype(d)> bytes;
        const auto splat_float = [&](double value)
                                     HWY_ATTR { return hn::Set(d, static_cast<float>(value)); };
        std::array<std::uint8_t, 128> indices;
        for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
            const auto coordinate = hn::Load(d, &columns[i]) * splat_float(per_column) +
                                    hn::Load(d, &rows[i]) * splat_float(per_row);
            hn::StoreU(
                hn::DemoteTo(bytes, hn::ConvertTo(ints, coordinate + splat_float(start - extent))),
                bytes, &indices[i]);
            hn::StoreU(
                hn::DemoteTo(bytes, hn::ConvertTo(ints, coordinate + splat_float(start + extent))),
                bytes, &indices[64 + i]);
        }
        return indices;
    };
    const auto xs = compute_edge_indices(first.x, to_target.a, to_target.c, extent.x);
    const auto ys = compute_edge_indices(first.y, to_target.b, to_target.d, extent.y);
    const TexelWindow window(target.levels[0], static_cast<std::int64_t>(origin.x),
                             static_cast<std::int64_t>(origin.y));
    BitBlock8x8 result = 0;
    for (int lane = 0; lane < 64; lane += byte_lanes) {
        const auto load_ranges = [&](const std::uint8_t* indices) HWY_ATTR {
            const Bytes low = hn::LoadU(ByteTag{}, indices + lane);
            const Bytes high = hn::LoadU(ByteTag{}, indices + 64 + lane);
            return IndexRange{low, hn::AverageRound(low, high), high};
        };
        result |= window.test_ranges(load_ranges(xs.data()), load_ranges(ys.data())) << lane;
    }
    return result;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
