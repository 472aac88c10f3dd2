#pragma once

#include <algorithm>
#include <cmath>

#include "mask/mask_instance.hpp"

namespace urto::detail {

/// The support distance of a mask's 8-DOP along `direction`, from `origin`.
inline double compute_dop_support(const MaskInstance& mask, Vec2 direction, Vec2 origin) {
    // Any direction is a sum of an axis normal and a diagonal one.
    const Vec2 local = transpose(get_linear_part(mask.to_world)) * direction;
    const auto& support = mask.grid->dop.support;
    const unsigned is_left = local.x < 0 ? 1 : 0;
    const unsigned is_up = local.y < 0 ? 1 : 0;
    const double diagonal = std::min(std::abs(local.x), std::abs(local.y));
    return dot(direction, get_translation(mask.to_world) - origin) +
           diagonal * support[1 + 2 * (is_left ^ is_up) + 4 * is_up] +
           (std::abs(local.x) - diagonal) * support[4 * is_left] +
           (std::abs(local.y) - diagonal) * support[2 + 4 * is_up];
}

/// Whether the 8-DOPs of two masks stay `margin` apart along the line between their centers, as
/// each point of one moves straight from `start` to `end`.
inline bool are_dops_separated(const MaskInstance& start, const MaskInstance& end,
                               const MaskInstance& obstacle, double margin) {
    const Vec2 center = end.to_world * end.grid->center;
    const Vec2 axis = obstacle.to_world * obstacle.grid->center - center;
    return std::max(compute_dop_support(start, axis, center),
                    compute_dop_support(end, axis, center)) +
               compute_dop_support(obstacle, -axis, center) <
           -margin * length(axis);
}

}  // namespace urto::detail
