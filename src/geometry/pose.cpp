#include <urto/pose.hpp>

#include "geometry/math.hpp"
#include "geometry/pose_math.hpp"
#include "geometry/trig.hpp"

namespace urto {

using namespace detail;

bool is_valid(Vec2 point) { return is_finite_and_bounded(point); }

bool is_valid(const Pose& pose) { return is_valid_pose(pose); }

bool is_valid(const Transform& transform) {
    const Mat2 m = get_linear_part(transform);
    return is_finite(transform) && determinant(m) != 0 && is_finite(make_transform(inverse(m), {}));
}

Transform to_transform(const Pose& pose, const Rect& frame) {
    const FoldedPose folded = fold_flips(pose, frame);
    const Mat2 m = make_scale_rotation(folded.scale, compute_cos_sin(pose.angle));
    return make_transform(m, pose.position - m * folded.origin);
}

Vec2 transform_point(const Transform& transform, Vec2 point) { return transform * point; }

Vec2 direction(double angle) { return compute_cos_sin(angle); }

std::optional<Rect> intersection(const Rect& a, const Rect& b) {
    const Rect shared{max(a.min, b.min), min(a.max, b.max)};
    if (a.empty() || b.empty() || shared.empty()) return std::nullopt;
    return shared;
}

}  // namespace urto
