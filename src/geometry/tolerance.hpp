#pragma once

// The tolerance policy: the supported range of poses, and the epsilons of geometry, queries and
// the mover. Only an error bound private to one fixed-point or float kernel is defined elsewhere,
// beside that kernel. Results depend on these values, so changing one can change the scene hash.
//
// Poses fall into three ranges:
//  - Accurate: within `max_accurate_offset` of the pair's own pixels from the origin. The overlap
//    predicate holds as documented.
//  - Valid: positions and sizes up to `max_magnitude`, and scales down to its inverse. Rounding may
//    exceed a pixel (see `is_rounding_coarse`). Queries are deterministic and terminate, but their
//    results are approximate.
//  - Invalid: everything else. Such a pose overlaps nothing.

#include <limits>
#include <numbers>

#include "geometry/math.hpp"

namespace urto::detail {

// Base quantities.

/// The spacing of doubles at 1. Coordinates are doubles.
inline constexpr double double_epsilon = std::numeric_limits<double>::epsilon();
/// The spacing of floats at 1. Cached bounds and SIMD filters are floats.
inline constexpr double float_epsilon = std::numeric_limits<float>::epsilon();
/// Quantities of order 1 (unit vectors, cosines, lengths in pixels) this close are equal: far above
/// accumulated rounding, and far below anything visible.
inline constexpr double unit_epsilon = 1e-9;
/// The penetration depth, in pixels, above which a pair overlaps. The documented predicate allows
/// 1/1024 to 1/128; a threshold inside that band leaves a margin for rounding on both sides.
inline constexpr double penetration_threshold = 1.0 / 384;
/// The distance from the origin, in pixels, up to which rounding stays within that margin.
inline constexpr double max_accurate_offset = 1e11;

// Rounding errors of doubles, relative to the largest operand.

/// A sum of a few products, such as a dot product with an offset.
inline constexpr double dot_epsilon = 4 * double_epsilon;
/// A position that has been transformed to the world and back.
inline constexpr double position_epsilon = 8 * double_epsilon;
/// The margin of a broad-phase AABB, which rounds independently of the exact test.
inline constexpr double aabb_epsilon = 2 * position_epsilon;
/// The tangent of the angle between two edges that are parallel: about 45 `double_epsilon`.
inline constexpr double parallel_epsilon = 1e-14;
/// A polygon's vertex after several transforms. A shorter edge has no reliable direction.
inline constexpr double coordinate_epsilon = 32 * position_epsilon;
/// The margin of a swept AABB, whose fractions pass through a division and a multiplication.
inline constexpr double swept_aabb_epsilon = 16 * coordinate_epsilon;
/// A triangle thinner than this loses over half of the digits of its barycentric coordinates.
inline constexpr double barycentric_epsilon = 0x1p-26;
static_assert(barycentric_epsilon * barycentric_epsilon == double_epsilon);
/// The tangent under which two pixel grids are parallel. Treating them so errs by no more than
/// rounding would move the crossing of two of their edges.
inline constexpr double grid_parallel_epsilon = barycentric_epsilon;

// Rounding errors of floats, relative to the value.

/// A value that was stored as a float, with a factor of 2 to spare.
inline constexpr double float_storage_epsilon = 2 * float_epsilon;
/// Multiplies an upper bound, so that conversion to float cannot reduce it.
inline constexpr double round_up = 1 + float_storage_epsilon;
/// A matrix that the caller computed in floats: about 8 `float_epsilon`.
inline constexpr double float_matrix_epsilon = 1e-6;

// Lengths in pixels.

/// The depth at which a shape cast hits: just under the threshold, so that rounding never lets a
/// cast that missed end in an overlap.
inline constexpr double sweep_depth = penetration_threshold * (1 - 0x1p-13);
/// The depth below which the documented predicate always reports a miss.
inline constexpr double max_miss_depth = 1.0 / 1024;
/// The depth above which the documented predicate always reports an overlap.
inline constexpr double min_hit_depth = 1.0 / 128;
/// Two parallel pixel grids whose offset is this close to an integer are aligned.
inline constexpr double grid_alignment_epsilon = max_miss_depth / 64;
/// Parallel pixel edges this close are collinear, and a shorter part of an edge is a point. The
/// factor is irrational so that no round offset is at the threshold, where rounding would decide.
inline constexpr double touching_epsilon = unit_epsilon / std::numbers::sqrt2;
/// Distances to pixel edges this close are a tie, as grids from float matrices differ by as much.
inline constexpr double contour_epsilon = float_matrix_epsilon;
/// A sum of edge normals whose squared length is under this has cancelled, and has no direction.
inline constexpr double min_squared_normal_sum = contour_epsilon * contour_epsilon;

static_assert(max_miss_depth + position_epsilon * max_accurate_offset < sweep_depth);
static_assert(penetration_threshold + position_epsilon * max_accurate_offset < min_hit_depth);

// Fractions of a size.

/// Between two shapes, this fraction of the smaller width serves as the pixel size.
inline constexpr double shape_pixel_fraction = 1.0 / 64;
/// If either has no width, this fraction of the larger length does.
inline constexpr double degenerate_pixel_fraction = 0x1p-20;
/// The smallest step of a search, as a fraction of its range, which bounds its iteration count.
inline constexpr double min_search_fraction = 0x1p-16;

// Guards against underflow. Each is far below any valid size.

/// A shorter vector counts as zero, so that its square and its reciprocal stay normal doubles.
inline constexpr double min_length = 1e-100;
inline constexpr double min_squared_length = min_length * min_length;
/// Replaces a zero divisor when a vector of any length is scaled to order 1.
inline constexpr double min_divisor = 1e-300;

/// The rounding error of lengths near `position`, for pixels of size `pixel_size`.
inline double compute_rounding_error(Vec2 position, double pixel_size) {
    return unit_epsilon * pixel_size + position_epsilon * max_abs(position);
}

/// Whether `rounding_error` hides lengths of size `resolution`. An algorithm that relies on such
/// lengths to make progress must then bound its work and accept an approximate result.
constexpr bool is_rounding_coarse(double rounding_error, double resolution) {
    return rounding_error > resolution;
}

}  // namespace urto::detail
