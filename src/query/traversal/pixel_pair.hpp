#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include <urto/detail/function_ref.hpp>

#include "geometry/aabb.hpp"
#include "geometry/tolerance.hpp"
#include "mask/bit_grid.hpp"

namespace urto::detail {

/// The transform from one instance's pixel coordinates to another's.
inline Transform compute_grid_to_grid(const MaskInstance& from, const MaskInstance& to) {
    return make_transform(
        to.to_grid * get_linear_part(from.to_world),
        to.to_grid * (get_translation(from.to_world) - get_translation(to.to_world)));
}

/// `penetration_threshold` as a length in the world.
inline double compute_threshold_length(const MaskInstance& a, const MaskInstance& b) {
    return penetration_threshold * std::min(a.min_pixel_size, b.min_pixel_size);
}

/// A world length in pixels, across columns and across rows.
inline Vec2 length_to_pixels(double world_length, const MaskInstance& instance) {
    return {world_length * instance.columns_per_unit, world_length * instance.rows_per_unit};
}

/// The overlap predicate for one pixel of `a` and one of `b`: a separating-axis test (SAT) on their
/// four edge normals. The tests before it are conservative filters. All pixel pairs share those
/// normals, so the projected extents are precomputed.
class PixelPair {
  public:
    PixelPair(const MaskInstance& a, const MaskInstance& b, const Transform& a_to_b)
        : b_grid_(*b.grid), a_to_b_(a_to_b), b_to_a_(a.to_grid * get_linear_part(b.to_world)) {
        constexpr Vec2 half{0.5, 0.5};
        const double depth = compute_threshold_length(a, b);
        limit_in_a_ = half + transform_half_extents(b_to_a_, half) - length_to_pixels(depth, a);
        limit_in_b_ = half + transform_half_extents(get_linear_part(a_to_b), half) -
                      length_to_pixels(depth, b);
    }

    /// Whether pixel (x, y) of `a` overlaps any solid pixel of `b`.
    bool hits_any(int x, int y) const {
        // In these coordinates pixel (i, j) of `b` is centered on (i, j).
        const Vec2 center = a_to_b_ * Vec2{x + 0.5, y + 0.5} - Vec2{0.5, 0.5};
        const PixelBox& solid = b_grid_.solid_aabb;
        const PixelBox candidates{
            clamp_to_int(center.x - limit_in_b_.x + 1, solid.x0, solid.x1),
            clamp_to_int(center.y - limit_in_b_.y + 1, solid.y0, solid.y1),
            clamp_to_int(std::ceil(center.x + limit_in_b_.x), solid.x0, solid.x1),
            clamp_to_int(std::ceil(center.y + limit_in_b_.y), solid.y0, solid.y1)};
        if (candidates.empty()) return false;
        if (candidates.width() > 8 || candidates.height() > 8)
            return hits_any_in_large_box(x, y, center, candidates);
        BitBlock8x8 pixels = b_grid_.levels[0].load_block(candidates.x0, candidates.y0) &
                             make_column_mask(candidates.width()) &
                             make_row_mask(candidates.height());
        for (; pixels != 0; pixels &= pixels - 1) {
            const int bit = std::countr_zero(pixels);
            if (overlaps_on_axes_of_a(center, candidates.x0 + (bit & 7),
                                      candidates.y0 + (bit >> 3)))
                return true;
        }
        return false;
    }

  private:
    bool overlaps_on_axes_of_a(Vec2 center, int i, int j) const {
        const Vec2 gap = b_to_a_ * Vec2{i - center.x, j - center.y};
        return std::max(std::abs(gap.x) - limit_in_a_.x, std::abs(gap.y) - limit_in_a_.y) < 0;
    }

    /// The same, for a pixel of `a` that covers many of `b`.
    bool hits_any_in_large_box(int x, int y, Vec2 center, const PixelBox& candidates) const;

    const BitGrid& b_grid_;
    const Transform& a_to_b_;
    Mat2 b_to_a_;
    /// Two pixels overlap if their centers are closer than this along each grid's axes.
    Vec2 limit_in_a_;
    Vec2 limit_in_b_;
};

/// Visits the solid pixels of `a` that overlap `b`, until `visit` returns true. `predicate` must be
/// for the same two instances, in this order.
void visit_overlapping_pixels(const MaskInstance& a, const MaskInstance& b,
                              const PixelPair& predicate, FunctionRef<bool(Pixel)> visit);

}  // namespace urto::detail
