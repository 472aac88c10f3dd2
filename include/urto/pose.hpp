#pragma once

#include <urto/geometry.hpp>

namespace urto {

/// Where an image is drawn. It is flipped within its frame, translated so that `origin` is at zero,
/// scaled, rotated by `angle` (radians, +x toward +y) and translated to `position`, in that order.
struct Pose {
    Vec2 position{};
    Vec2 origin{};
    Vec2 scale{1, 1};
    double angle = 0;
    bool flip_x = false;
    bool flip_y = false;

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// A 2x3 matrix in the order of a canvas: x' = a x + c y + tx and y' = b x + d y + ty.
struct Transform {
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 1;
    double tx = 0;
    double ty = 0;

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Whether the pose is finite and its scale is not zero. An invalid pose overlaps nothing.
bool is_valid(const Pose& pose);
/// Whether the matrix is finite and invertible. An invalid matrix overlaps nothing.
bool is_valid(const Transform& transform);

/// The matrix of a pose. Flips mirror within `frame`.
Transform to_transform(const Pose& pose, const Rect& frame = {});
Vec2 transform_point(const Transform& transform, Vec2 point);

/// (cos angle, sin angle), bit-identical on every platform. Multiples of pi/2 are exact.
Vec2 direction(double angle);

}  // namespace urto
