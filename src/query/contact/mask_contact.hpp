#pragma once

#include <cstdint>

#include <urto/detail/function_ref.hpp>

#include "mask/bit_grid.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {

/// The pixels of `source` within one pixel of the solid AABB of `target`.
inline PixelBox find_nearby_pixels(const MaskInstance& source, const MaskInstance& target) {
    const Transform to_source = compute_grid_to_grid(target, source);
    const Vec2 half =
        min(transform_half_extents(get_linear_part(to_source), target.grid->half_extents),
            length_to_pixels(target.grid->radius * target.max_scale, source));
    return find_covered_pixels(inflate_aabb(make_aabb(to_source * target.grid->center, half), 1),
                               source.grid->solid_aabb);
}

/// Central differences of the count of one mask's solid pixels whose centers another covers: the
/// count with the mask one pixel to the left, minus the count with it one pixel to the right; and
/// the same for up and down.
struct AreaSlopes {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// The solid pixels of one mask whose centers another covers.
struct SharedPixels {
    std::int64_t count = 0;
    /// The sums of their columns and of their rows.
    std::int64_t column_sum = 0;
    std::int64_t row_sum = 0;
    AreaSlopes slopes;
    /// The world AABB of their top-left corners, relative to the mask's origin.
    Rect corners = empty_aabb;
};

/// For aligned grids, of which one is flipped or rotated. `region` must hold every solid pixel of
/// `source` that is within a pixel of `target`.
SharedPixels sample_shared_pixels(const MaskInstance& source, const PixelBox& region,
                                  const BitGrid& target, const Transform& to_target);

/// The same, faster, where pixel (x, y) of the axis-aligned `source` is on (x + dx, y + dy) of
/// `target`.
SharedPixels count_shared_pixels(const MaskInstance& source, const BitGrid& target, int dx, int dy);

}  // namespace urto::detail
