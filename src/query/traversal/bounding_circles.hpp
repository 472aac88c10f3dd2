#pragma once

#include "mask/primitive.hpp"

namespace urto::detail {

/// Whether both primitives are masks whose bounding circles are disjoint. That is the usual case
/// for a sweep or a distance, which can then skip the overlap test and its dispatch.
inline bool are_mask_circles_disjoint(const Primitive& a, const Primitive& b) {
    if (a.mask == nullptr || b.mask == nullptr) return false;
    const MaskInstance& first = *a.mask;
    const MaskInstance& second = *b.mask;
    const Vec2 gap = get_linear_part(first.to_world) * first.grid->center -
                     get_linear_part(second.to_world) * second.grid->center +
                     (get_translation(first.to_world) - get_translation(second.to_world));
    const double radius_sum =
        first.grid->radius * first.max_scale + second.grid->radius * second.max_scale;
    return dot(gap, gap) > radius_sum * radius_sum;
}

}  // namespace urto::detail
