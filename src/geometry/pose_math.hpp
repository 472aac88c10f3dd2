#pragma once

#include <cmath>

#include <urto/pose.hpp>

#include "geometry/aabb.hpp"

namespace urto::detail {

inline bool is_valid_scale(double scale) {
    return std::abs(scale) >= 1 / max_magnitude && is_finite_and_bounded(scale);
}

inline bool is_valid_pose(const Pose& pose) {
    return is_finite_and_bounded(pose.position) && is_finite_and_bounded(pose.origin) &&
           is_valid_scale(pose.scale.x) && is_valid_scale(pose.scale.y) &&
           std::isfinite(pose.angle);
}

/// As `is_valid_pose`, but the scale may be zero.
inline bool is_finite(const Pose& pose) {
    return is_finite_and_bounded(pose.position) && is_finite_and_bounded(pose.origin) &&
           is_finite_and_bounded(pose.scale) && std::isfinite(pose.angle);
}

inline bool is_finite(const Transform& m) {
    return is_finite_and_bounded(Vec2{m.a, m.b}) && is_finite_and_bounded(Vec2{m.c, m.d}) &&
           is_finite_and_bounded(get_translation(m));
}

/// A pose with its flips folded in: flipping within the frame is the same as negating the scale
/// about a mirrored origin.
struct FoldedPose {
    Vec2 origin;
    Vec2 scale;
};

inline FoldedPose fold_flips(const Pose& pose, const Rect& frame) {
    const Vec2 mirrored = frame.min + frame.max - pose.origin;
    return {
        {pose.flip_x ? mirrored.x : pose.origin.x, pose.flip_y ? mirrored.y : pose.origin.y},
        {pose.flip_x ? -pose.scale.x : pose.scale.x, pose.flip_y ? -pose.scale.y : pose.scale.y}};
}

/// Scales, then rotates by the angle whose (cos, sin) is `rotation`.
inline Mat2 make_scale_rotation(Vec2 scale, Vec2 rotation) {
    return {rotation.x * scale.x, rotation.y * scale.x, -rotation.y * scale.y,
            rotation.x * scale.y};
}

}  // namespace urto::detail
