#include "mask/extreme_points.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/extreme_points_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

RowExtremes scan_extremes(const BitGrid& grid, const PixelBox& box) {
    const hn::CappedTag<std::int32_t, 16> d;
    constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
    constexpr int chunk_rows = 128;
    const auto broadcast = [&](int value) HWY_ATTR { return hn::Set(d, value); };
    hn::Vec<decltype(d)> maxima[13];
    for (auto& maximum : maxima) maximum = broadcast(RowExtremes::none);

    alignas(64) std::array<std::int32_t, chunk_rows + lanes> lefts;
    alignas(64) std::array<std::int32_t, chunk_rows + lanes> rights;
    for (int top = box.empty() ? box.y1 : box.y0; top < box.y1; top += chunk_rows) {
        const int row_count = std::min(box.y1 - top, chunk_rows);
        for (int i = 0; i < row_count; ++i) {
            const auto [left, right] = grid.find_solid_span(top + i, box.x0, box.x1);
            lefts[i] = left;
            rights[i] = right;
        }
        hn::StoreU(hn::Zero(d), d, &lefts[row_count]);
        hn::StoreU(hn::Zero(d), d, &rights[row_count]);
        for (int i = 0; i < row_count; i += lanes) {
            const auto left = hn::Load(d, &lefts[i]);
            const auto right = hn::Load(d, &rights[i]);
            const auto y = hn::Iota(d, 0) + broadcast(top + i);
            const auto update_maximum = [&](int k, auto value) HWY_ATTR {
                maxima[k] = hn::IfThenElse(left < right, hn::Max(maxima[k], value), maxima[k]);
            };
            HWY_UNROLL(8)
            for (int k = 0; k < 8; ++k) {
                const int direction_x = RowExtremes::direction_x[k];
                const auto projection =
                    broadcast(direction_x) * (direction_x > 0 ? right - broadcast(1) : left) +
                    broadcast(RowExtremes::direction_y[k]) * y;
                update_maximum(k, hn::ShiftLeft<RowExtremes::row_bits>(projection) + y);
            }
            update_maximum(8, right + y + broadcast(1));
            update_maximum(9, y + broadcast(1) - left);
            update_maximum(10, hn::Neg(left + y));
            update_maximum(11, right - y);
            const auto twice_center_x = broadcast(grid.solid_aabb.x0 + grid.solid_aabb.x1);
            const auto twice_dx =
                hn::Max(twice_center_x - left - left, right + right - twice_center_x);
            const auto twice_dy =
                hn::Abs(y + y + broadcast(1 - grid.solid_aabb.y0 - grid.solid_aabb.y1)) +
                broadcast(1);
            update_maximum(12, twice_dx * twice_dx + twice_dy * twice_dy);
        }
    }
    const auto reduce_maximum = [&](int k)
                                    HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(d, maxima[k])); };
    return {{reduce_maximum(0), reduce_maximum(1), reduce_maximum(2), reduce_maximum(3),
             reduce_maximum(4), reduce_maximum(5), reduce_maximum(6), reduce_maximum(7)},
            {reduce_maximum(8), reduce_maximum(9), reduce_maximum(10), reduce_maximum(11)},
            reduce_maximum(12)};
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(scan_extremes);

RowExtremes find_extremes(const BitGrid& grid, const PixelBox& box) {
    return URTO_DISPATCH(scan_extremes)(grid, box);
}

}  // namespace urto::detail
#endif
