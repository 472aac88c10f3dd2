#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// The extreme solid pixels of a range of rows.
struct RowExtremes {
    /// Extreme point k maximizes the projection on a direction about halfway between the normals of
    /// sides k and k + 1 of a `Dop8`.
    static constexpr std::array<int, 8> direction_x{5, 2, -2, -5, -5, -2, 2, 5};
    static constexpr std::array<int, 8> direction_y{2, 5, 5, 2, -2, -5, -5, -2};
    static constexpr int row_bits = 14;
    /// The value of every field if the rows are empty.
    static constexpr std::int32_t none = INT32_MIN;

    /// The projection on each direction, with the pixel's row in the low `row_bits` so that one
    /// `max` selects both.
    std::array<std::int32_t, 8> extreme_points;
    /// The support distances of sides 1, 3, 5 and 7.
    std::array<std::int32_t, 4> diagonals;
    /// The square of twice the distance from `grid.center` to the farthest pixel corner.
    std::int32_t diameter_squared;

    double radius() const { return std::sqrt(std::max(diameter_squared, 0)) / 2; }
};

/// Scans the rows of `box`, in the words that its columns intersect.
RowExtremes find_extremes(const BitGrid& grid, const PixelBox& box);

}  // namespace urto::detail
