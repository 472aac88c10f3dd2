// Overlap of two unrotated masks of equal scale, by ANDing shifted strips.
// Compiled once per SIMD target.

#if defined(URTO_AXIS_ALIGNED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_AXIS_ALIGNED_INL
#undef URTO_AXIS_ALIGNED_INL
#else
#define URTO_AXIS_ALIGNED_INL
#endif

#include <hwy/highway.h>

#include "geometry/tolerance.hpp"
#include "geometry/xy-inl.hpp"
#include "mask/bit_grid.hpp"
#include "simd/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// Tests two tiny masks with no data-dependent loop. Pixel (x, y) of `a` lies on (x + dx, y + dy)
/// of `b`.
HWY_INLINE bool test_tiny_overlap(const BitGrid& a, const BitGrid& b, int dx, int dy) {
    constexpr int side = BitGrid::tiny_side;
    const auto is_in_range = [](int offset) {
        return static_cast<unsigned>(offset + side - 1) < 2 * side - 1;
    };
    if (!is_in_range(dx) || !is_in_range(dy)) return false;
    const hn::CappedTag<std::uint32_t, 16> d;
    constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
    const auto* bytes_b = reinterpret_cast<const std::uint8_t*>(&b) + offsetof(BitGrid, tiny_rows);
    std::uint64_t rows = 0;
    HWY_UNROLL(8)
    for (int y = 0; y < side; y += lanes) {
        const auto rows_b = hn::BitCast(d, hn::LoadU(ByteTag{}, bytes_b + 4 * (y + dy)));
        const auto common =
            hn::And(hn::ShiftRightSame(hn::LoadU(d, &a.tiny_rows[y]), std::max(-dx, 0)),
                    hn::ShiftRightSame(rows_b, std::max(dx, 0)));
        std::uint16_t bits = 0;
        hn::StoreMaskBits(d, hn::Ne(common, hn::Zero(d)), reinterpret_cast<std::uint8_t*>(&bits));
        rows |= std::uint64_t{bits} << y;
    }
    // Only the rows that lie on those of `b` count.
    return rows << (side + dy) >> side != 0;
}

/// Compares the strips of two masks, where pixel (x, y) of `a` lies on (x + dx, y + dy) of `b`
/// and, if `Wide`, on the one to the right of that too.
template <bool Wide>
class ShiftedStrips {
  public:
    static constexpr int strips_per_tile = 4;

    HWY_INLINE ShiftedStrips(const BitGrid& a, const BitGrid& b, int dx, int dy)
        : a_(a),
          b_(b),
          dx_(dx),
          dy_(dy),
          shared_(intersect_boxes(a.solid_aabb,
                                  {b.solid_aabb.x0 - dx - (Wide ? 1 : 0), b.solid_aabb.y0 - dy,
                                   b.solid_aabb.x1 - dx, b.solid_aabb.y1 - dy})) {}

    HWY_INLINE bool test_overlap() const {
        const int rows = shared_.height();
        if (rows <= 0 || shared_.x0 >= shared_.x1) return false;
        // Small sprites fit one tile, and need no loop.
        if (HWY_LIKELY(
                (static_cast<unsigned>(shared_.x1 - 1 - (shared_.x0 & ~7)) / (8 * strips_per_tile) |
                 static_cast<unsigned>(rows - 1) / byte_lanes) == 0)) {
            return intersect_tile(shared_.x0 >> 3, shared_.y0) << (64 - rows) != 0;
        }
        return test_tiles(a_, b_, dx_, dy_);
    }

  private:
    static HWY_NOINLINE bool test_tiles(const BitGrid& a, const BitGrid& b, int dx, int dy) {
        const ShiftedStrips strips(a, b, dx, dy);
        const PixelBox& shared = strips.shared_;
        if (are_separated_diagonally(a.dop, b.dop, dx, dy)) return false;
        const auto test_tile = [&](int strip, int y) HWY_ATTR {
            return strips.intersect_tile(strip, y) << std::max(64 - (shared.y1 - y), 0) != 0;
        };
        const int first = shared.x0 >> 3;
        const int last = (shared.x1 - 1) >> 3;
        // Most overlaps are deep, so the central tile is tested first.
        if (test_tile(std::max(first, (first + last + 2 - strips_per_tile) / 2),
                      std::max(shared.y0, (shared.y0 + shared.y1 - byte_lanes) / 2)))
            return true;
        for (int y = shared.y0; y < shared.y1; y += byte_lanes) {
            std::uint64_t rows = 0;
            for (int strip = first; strip <= last; strip += strips_per_tile)
                rows |= strips.intersect_tile(strip, y);
            if (rows << std::max(64 - (shared.y1 - y), 0) != 0) return true;
        }
        return false;
    }

    static HWY_INLINE bool are_separated_diagonally(const Dop8& a, const Dop8& b, int dx, int dy) {
        const auto sum = static_cast<float>(dx + dy);
        const auto difference = static_cast<float>(dy - dx);
        return std::min({a.support[1] + b.support[5] + sum, a.support[5] + b.support[1] - sum,
                         a.support[3] + b.support[7] + difference,
                         a.support[7] + b.support[3] - difference}) < (Wide ? -1.0F : 0.0F);
    }

    /// One bit for each row from `y` in which the two masks intersect within these strips.
    HWY_INLINE std::uint64_t intersect_tile(std::ptrdiff_t strip, std::ptrdiff_t y) const {
        const ByteTag d;
        const std::ptrdiff_t height_a = a_.levels[0].height;
        const std::ptrdiff_t height_b = b_.levels[0].height;
        const std::uint8_t* bytes_a = a_.levels[0].bytes + y + strip * height_a;
        const std::uint8_t* bytes_b =
            b_.levels[0].bytes + (y + dy_) + (strip + (dx_ >> 3)) * height_b;
        StripProduct product(dx_ & 7);
        StripProduct next((dx_ & 7) + 1);
        Bytes left = hn::LoadU(d, bytes_b);
        HWY_UNROLL(4)
        for (int i = 0; i < strips_per_tile; ++i) {
            const Bytes strip_a = hn::LoadU(d, bytes_a + i * height_a);
            const Bytes right = hn::LoadU(d, bytes_b + (i + 1) * height_b);
            product.add(strip_a, left, right);
            if (Wide) next.add(strip_a, left, right);
            left = right;
        }
        return find_nonzero_lanes(Wide ? hn::Or(product.get_intersection(), next.get_intersection())
                                       : product.get_intersection());
    }

    const BitGrid& a_;
    const BitGrid& b_;
    int dx_;
    int dy_;
    PixelBox shared_;
};

template <bool Wide>
HWY_INLINE bool test_shifted_overlap(const BitGrid& a, const BitGrid& b, int dx, int dy) {
    if (!a.tiny || !b.tiny) return ShiftedStrips<Wide>(a, b, dx, dy).test_overlap();
    return (unsigned{test_tiny_overlap(a, b, dx, dy)} |
            unsigned{Wide && test_tiny_overlap(a, b, dx + 1, dy)}) != 0;
}

HWY_INLINE bool are_axis_aligned_with_equal_scale(const MaskInstance& a, const MaskInstance& b) {
    if ((std::bit_cast<std::uint64_t>(a.to_world.b) | std::bit_cast<std::uint64_t>(a.to_world.c))
            << 1 !=
        0)
        return false;
    const Columns m = load_columns(a.to_world);
    const Columns n = load_columns(b.to_world);
    return all_true(hn::And(m.x == n.x, m.y == n.y));
}

/// Two axis-aligned grids of equal scale, at any offset: each pixel of `a` overlaps up to four of
/// `b`.
HWY_NOINLINE inline bool test_axis_aligned_overlap(const MaskInstance& a, const MaskInstance& b) {
    const Xy per_unit = load_xy(a.to_grid.a) + load_xy(a.to_grid.c);
    const Xy offset = per_unit * (load_xy(a.to_world.tx) - load_xy(b.to_world.tx));
    if (!all_true(hn::Abs(offset) < splat_xy(1 << BitGrid::level_count))) return false;
    const Xy threshold = splat_xy(penetration_threshold * a.min_pixel_size) * hn::Abs(per_unit);
    const Pixel from = to_pixel(hn::Floor(offset + threshold));
    const Pixel to = to_pixel(hn::Ceil(offset - threshold));
    for (int dy = from.y; dy <= to.y; ++dy) {
        if (from.x == to.x ? test_shifted_overlap<false>(*a.grid, *b.grid, from.x, dy)
                           : test_shifted_overlap<true>(*a.grid, *b.grid, from.x, dy))
            return true;
    }
    return false;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
