#pragma once

#include "geometry/edge_ownership.hpp"
#include "geometry/tolerance.hpp"
#include "mask/mask_instance.hpp"
#include "mask/sampling.hpp"

namespace urto::detail {

/// Samples `instance` at the pixel centers of another grid, whose transform is `to_world`.
inline Sampler make_center_sampler(const MaskInstance& instance, const Transform& to_world) {
    const Mat2& to_grid = instance.to_grid;
    const Vec2 first_center = get_linear_part(to_world) * Vec2{0.5, 0.5} +
                              (get_translation(to_world) - get_translation(instance.to_world));
    // The bias moves a center that is on an edge into the pixel that owns the edge.
    const auto get_bias = [](Vec2 gradient) {
        return owns_lower_edge(gradient) ? unit_epsilon : -unit_epsilon;
    };
    const Vec2 tie_break{get_bias({to_grid.a, to_grid.c}), get_bias({to_grid.b, to_grid.d})};
    return {instance.grid, make_transform(to_grid * get_linear_part(to_world),
                                          to_grid * first_center + tie_break)};
}

}  // namespace urto::detail
