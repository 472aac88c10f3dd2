#pragma once

#include <urto/pose.hpp>

namespace urto::detail {

struct BitGrid;

/// A 2x2 matrix, laid out as in `Transform`.
struct Mat2 {
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 1;
};

/// A mask's pixel grid with its world transform, and cached values derived from that transform. No
/// edit of the mask invalidates it. It does not own the grid.
struct MaskInstance {
    const BitGrid* grid = nullptr;
    Transform to_world{};
    Mat2 to_grid{};
    /// The length of a pixel's shorter edge in world units; 0 marks an invalid pose.
    float min_pixel_size = 0;
    /// An upper bound on the largest singular value of `to_world`.
    float max_scale = 0;
    /// Grid lines crossed per world unit, perpendicular to them.
    float columns_per_unit = 0;
    float rows_per_unit = 0;
};

}  // namespace urto::detail
