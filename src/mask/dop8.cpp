#include "mask/dop8.hpp"

#include "mask/extreme_points.hpp"

namespace urto::detail {

double update_dop(BitGrid& grid, const PixelBox& changed) {
    Dop8& dop = grid.dop;
    const PixelBox& solid = grid.solid_aabb;
    const PixelBox scanned = intersect_boxes(changed, solid);
    if (solid.empty() || scanned == solid) dop = {};
    if (solid.empty()) return 0;

    const RowExtremes extremes = find_extremes(grid, scanned);
    const float margin = static_cast<float>(grid.width + grid.height) * 0x1p-14F;
    const std::array axis_supports{solid.x1, solid.y1, -solid.x0, -solid.y0};
    for (std::size_t k = 0; k < 4; ++k) {
        dop.support[2 * k] = static_cast<float>(axis_supports[k]) + margin;
        const int corner_support = axis_supports[k] + axis_supports[(k + 1) % 4];
        float& diagonal = dop.support[2 * k + 1];
        diagonal =
            std::min(std::max(diagonal, static_cast<float>(extremes.diagonals[k]) + 2 * margin),
                     static_cast<float>(corner_support) + 2 * margin);
    }
    for (std::size_t k = 0; k < 8; ++k) {
        const auto x = static_cast<int>(dop.extreme_x[k]);
        const auto y = static_cast<int>(dop.extreme_y[k]);
        const int direction_x = RowExtremes::direction_x[k];
        const int direction_y = RowExtremes::direction_y[k];
        const int projection = extremes.extreme_points[k] >> RowExtremes::row_bits;
        if (grid.at(x, y) && direction_x * x + direction_y * y >= projection) continue;
        const int row = extremes.extreme_points[k] & ((1 << RowExtremes::row_bits) - 1);
        const int column = (projection - direction_y * row) / direction_x;
        const bool is_found = extremes.extreme_points[k] != RowExtremes::none;
        dop.extreme_x[k] = is_found ? static_cast<float>(column) + 0.5F : Dop8::unset_coordinate;
        dop.extreme_y[k] = is_found ? static_cast<float>(row) + 0.5F : Dop8::unset_coordinate;
    }
    return extremes.radius();
}

}  // namespace urto::detail
