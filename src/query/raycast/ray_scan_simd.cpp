// A ray is tested against 8x8 texels of a mip level at a time. One vector comparison finds the
// texels on its line, and each of those that is set is a block to test three levels down.

#include "query/raycast/ray_scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/raycast/ray_scan_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/tolerance.hpp"
#include "geometry/xy-inl.hpp"
#include "simd/bytes-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

// Error bounds and ranges of this kernel, in pixels.

/// The largest `margin` that is honored.
constexpr double max_margin = 4;
/// Covers the rounding of the clipped ray's endpoints.
constexpr double clip_margin = 0.01;
/// The truncation error of a `LineTest` across the largest mask.
constexpr double fixed_point_error = 0x1p-12;

/// Finds the texels of a block that are near a line.
class LineTest {
  public:
    /// `normal` has an L1 norm of 1, so the signed distance varies by 1 across a texel.
    HWY_INLINE LineTest(Vec2 normal, Vec2 point, double margin)
        : per_column_(to_fixed_point(normal.x)),
          per_row_(to_fixed_point(normal.y)),
          offset_(to_fixed_point(-dot(normal, point))),
          tolerance_(to_fixed_point(2 * margin + fixed_point_error)) {
        evaluate_linear_function(0x8000, per_column_ >> 20, per_row_ >> 20, texels_);
    }

    HWY_INLINE BitBlock8x8 select_texels(int x, int y, int level) const {
        // The signed distance of the first texel's center, in 32.32 fixed point and texels.
        const std::int64_t first =
            (offset_ >> level) + per_column_ * x + per_row_ * y + ((per_column_ + per_row_) >> 1);
        // Half a texel, and one more sixteenth for rounding.
        const std::int64_t max_distance = (tolerance_ >> level) + (std::int64_t{9} << 28);
        const auto to_byte = [](std::int64_t value) {
            return static_cast<int>(std::clamp<std::int64_t>((value >> 28) + 128, 0, 255));
        };
        const int low = to_byte(-max_distance - first);
        const int high = to_byte(max_distance - first);
        BitBlock8x8 outside = 0;
        for (int v = 0; v < vectors_per_block; ++v)
            outside |= mask_to_bits(hn::Lt(splat(high - low), hn::Sub(texels_[v], splat(low))))
                       << (v * byte_lanes);
        return ~outside;
    }

  private:
    Bytes texels_[vectors_per_block];
    std::int64_t per_column_;
    std::int64_t per_row_;
    std::int64_t offset_;
    std::int64_t tolerance_;
};

/// The order in which a ray reaches the texels of a block. It selects with bit masks, as branches
/// on the ray's direction are unpredictable.
class TexelOrder {
  public:
    HWY_INLINE explicit TexelOrder(Vec2 motion)
        : leftward_(-static_cast<int>(motion.x < 0)),
          flipped_(leftward_ ^ -static_cast<int>(motion.y < 0)) {}

    /// Converts a block to the form that `pop_first` takes.
    HWY_INLINE BitBlock8x8 arrange(BitBlock8x8 texels) const {
        return texels ^ ((texels ^ std::byteswap(texels)) & static_cast<BitBlock8x8>(flipped_));
    }

    /// Removes the first texel, which must exist, and returns its offset in the block.
    HWY_INLINE Pixel pop_first(BitBlock8x8& texels) const {
        const int bit =
            (std::countr_zero(texels) & ~leftward_) | ((63 ^ std::countl_zero(texels)) & leftward_);
        texels ^= BitBlock8x8{1} << bit;
        return {bit & 7, ((bit >> 3) ^ flipped_) & 7};
    }

  private:
    int leftward_;
    int flipped_;
};

/// The texels of the block at (x, y) that intersect the pixels from `first` to `last`. There must
/// be one.
HWY_INLINE BitBlock8x8 select_box(Pixel first, Pixel last, int x, int y, int level) {
    return make_column_mask((last.x >> level) - x + 1) & make_row_mask((last.y >> level) - y + 1) &
           ~(make_column_mask(std::max((first.x >> level) - x, 0)) |
             make_row_mask(std::max((first.y >> level) - y, 0)));
}

}  // namespace

void scan_blocks(const BitGrid& grid, const Vec2& start, const Vec2& motion, double limit,
                 double margin, FunctionRef<bool(Pixel)> visit) {
    if (grid.solid_aabb.empty()) return;
    // With coarser rounding, the ray has no exact result to find.
    if (is_rounding_coarse(margin, max_margin)) margin = max_margin;
    // Clipping the ray to the solid AABB keeps it within the fixed-point range.
    const Xy padding = splat_xy(margin + clip_margin);
    const Xy solid_min = load_xy(grid.center.x) - load_xy(grid.half_extents.x);
    const Xy solid_max = load_xy(grid.center.x) + load_xy(grid.half_extents.x);
    const Xy origin = load_xy(start.x);
    const Xy delta = load_xy(motion.x);
    const Xy inverse_delta =
        splat_xy(1) / hn::IfThenElse(delta == splat_xy(0), splat_xy(min_squared_length), delta);
    const Xy t_min = (solid_min - padding - origin) * inverse_delta;
    const Xy t_max = (solid_max + padding - origin) * inverse_delta;
    const Xy enters = hn::Max(hn::Min(t_min, t_max), splat_xy(0));
    const Xy exits = hn::Min(hn::Max(t_min, t_max), splat_xy(limit));
    const Xy enter = hn::Max(hn::Broadcast<0>(enters), hn::Broadcast<1>(enters));
    const Xy exit = hn::Min(hn::Broadcast<0>(exits), hn::Broadcast<1>(exits));
    if (!(hn::GetLane(enter) <= hn::GetLane(exit))) return;
    const Xy from =
        hn::Min(hn::Max(origin + delta * enter, solid_min - padding), solid_max + padding);
    const Xy to = origin + delta * exit;
    const Vec2 direction = to_vec2(delta / splat_xy(std::abs(motion.x) + std::abs(motion.y)));
    const LineTest line({direction.y, -direction.x}, to_vec2(from), margin);
    const TexelOrder order(motion);

    const auto to_solid_pixel = [&](Xy point) HWY_ATTR {
        return to_pixel(hn::Max(hn::Min(point, solid_max - splat_xy(0.5)), solid_min));
    };
    const Pixel first = to_solid_pixel(hn::Min(from, to) - padding);
    const Pixel last = to_solid_pixel(hn::Max(from, to) + padding);
    // The lowest multiple of 3 at which 7 texels span the clipped ray.
    const int side = std::max(last.x - first.x, last.y - first.y);
    const int top = 3 * ((std::bit_width(static_cast<unsigned>(side / 7)) + 2) / 3);

    struct Pending {
        BitBlock8x8 texels;
        int x;
        int y;
    };
    std::array<Pending, BitGrid::level_count / 3 + 1> stack;
    Pending* parent = stack.data();
    int level = top;
    int x = first.x >> level;
    int y = first.y >> level;
    const auto get_level = [&]() -> const MipLevel& {
        return grid.levels[static_cast<std::size_t>(level)];
    };
    for (BitBlock8x8 block = get_level().load_block(x, y);;) {
        BitBlock8x8 texels = order.arrange(block & line.select_texels(x, y, level) &
                                           select_box(first, last, x, y, level));
        if (level == 0) {
            while (texels != 0) {
                const Pixel offset = order.pop_first(texels);
                if (visit({x + offset.x, y + offset.y})) return;
            }
        }
        while (texels == 0) {
            if (level == top) return;
            level += 3;
            --parent;
            texels = parent->texels;
            x = parent->x;
            y = parent->y;
        }
        const Pixel offset = order.pop_first(texels);
        *parent++ = {texels, x, y};
        level -= 3;
        x = 8 * (x + offset.x);
        y = 8 * (y + offset.y);
        // This block lies in one strip, and `select_box` masks the rows past the last.
        std::memcpy(&block, get_level().at(x >> 3, y), sizeof block);
    }
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(scan_blocks);

void scan_ray(const BitGrid& grid, const Vec2& start, const Vec2& motion, double limit,
              double margin, FunctionRef<bool(Pixel)> visit) {
    URTO_DISPATCH(scan_blocks)(grid, start, motion, limit, margin, visit);
}

}  // namespace urto::detail
#endif
