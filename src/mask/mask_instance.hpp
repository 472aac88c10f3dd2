#pragma once

#include <urto/detail/mask_instance.hpp>

#include "geometry/pose_math.hpp"
#include "geometry/tolerance.hpp"
#include "geometry/trig.hpp"
#include "mask/mask_storage.hpp"

namespace urto::detail {

/// The instance of an invalid pose. It has no pixels, so no query needs to check for it.
inline constexpr MaskInstance invalid_instance{.grid = &empty_grid};

/// Instances a mask at `pose`, given `rotation`, which must be `compute_cos_sin(pose.angle)`.
inline MaskInstance make_instance(const MaskStorage& storage, const Pose& pose, Vec2 rotation) {
    const Frame& frame = storage.frame();
    const FoldedPose folded = fold_flips(pose, frame.bounds);
    const Vec2 scale = folded.scale * frame.pixel_size;
    if (!is_valid_pose(pose) || !is_valid_scale(scale.x) || !is_valid_scale(scale.y))
        return invalid_instance;

    const Vec2 corner =
        make_scale_rotation(folded.scale, rotation) * (frame.offset - folded.origin);
    const Vec2 inverse_scale{1 / scale.x, 1 / scale.y};
    const Vec2 pixel_size{std::abs(scale.x), std::abs(scale.y)};
    return {
        .grid = &storage,
        .to_world = make_transform(make_scale_rotation(scale, rotation), pose.position + corner),
        .to_grid = {rotation.x * inverse_scale.x, -rotation.y * inverse_scale.y,
                    rotation.y * inverse_scale.x, rotation.x * inverse_scale.y},
        .min_pixel_size = static_cast<float>(std::min(pixel_size.x, pixel_size.y)),
        .max_scale = static_cast<float>(std::max(pixel_size.x, pixel_size.y) * round_up),
        .columns_per_unit = static_cast<float>(std::abs(inverse_scale.x)),
        .rows_per_unit = static_cast<float>(std::abs(inverse_scale.y))};
}

inline MaskInstance make_instance(const MaskStorage& storage, const Pose& pose) {
    return make_instance(storage, pose, compute_cos_sin(pose.angle));
}

/// Instances a mask with a transform from its frame to the world.
MaskInstance make_instance(const MaskStorage& storage, const Transform& transform);

/// Instances a grid with a transform from its pixel coordinates to the world.
MaskInstance make_grid_instance(const BitGrid& grid, const Transform& to_world);

inline MaskInstance translate_instance(MaskInstance instance, Vec2 offset) {
    instance.to_world.tx += offset.x;
    instance.to_world.ty += offset.y;
    return instance;
}

/// The transform from the world to the instance's pixel coordinates.
inline Transform compute_world_to_grid(const MaskInstance& instance) {
    return make_transform(instance.to_grid,
                          -(instance.to_grid * get_translation(instance.to_world)));
}

/// The pixel that owns `point`. It may be outside the mask.
Pixel find_pixel_at(const MaskInstance& instance, Vec2 point);

/// The world AABB of the solid pixels; a single point if there are none.
inline Rect compute_solid_aabb(const MaskInstance& instance) {
    const BitGrid& grid = *instance.grid;
    const double radius = grid.radius * instance.max_scale;
    return make_aabb(
        instance.to_world * grid.center,
        min(transform_half_extents(get_linear_part(instance.to_world), grid.half_extents),
            {radius, radius}));
}

}  // namespace urto::detail
