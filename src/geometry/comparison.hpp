#pragma once

#include "geometry/aabb.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {

/// Negative if `a` is less by more than `tolerance`, positive if `b` is, and otherwise 0.
inline int compare_with_tolerance(double a, double b, double tolerance) {
    return (a > b + tolerance ? 1 : 0) - (a < b - tolerance ? 1 : 0);
}

/// The same for points, by y and then by x.
inline int compare_with_tolerance(Vec2 a, Vec2 b, double tolerance) {
    const int by_y = compare_with_tolerance(a.y, b.y, tolerance);
    return by_y != 0 ? by_y : compare_with_tolerance(a.x, b.x, tolerance);
}

/// The same for the normals of faces that `motion` hits simultaneously: the most opposed first.
inline int compare_face_normals(Vec2 a, Vec2 b, Vec2 motion) {
    const int by_angle =
        compare_with_tolerance(dot(a, motion), dot(b, motion), unit_epsilon * max_abs(motion));
    return by_angle != 0 ? by_angle : compare_with_tolerance(a, b, unit_epsilon);
}

}  // namespace urto::detail
