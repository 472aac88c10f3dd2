#include "query/sweep/nonlinear_motion.hpp"

#include <numbers>

namespace urto::detail {
namespace {

Vec2 multiply_components(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
Vec2 abs_components(Vec2 v) { return max(v, -v); }

}  // namespace

NonlinearMotion::NonlinearMotion(const MaskStorage* storage, const RoundedPolygon* shape,
                                 const Pose& from, const Pose& to, const RigidMotion& obstacle)
    : storage(storage),
      shape(shape),
      angle_delta(to.angle - from.angle - obstacle.angle),
      obstacle_(obstacle),
      start_angle_(from.angle) {
    // With no rotation the pivot is irrelevant, and a distant one would cost precision.
    if (obstacle.angle == 0) obstacle_.pivot = {};
    position_ = from.position - obstacle_.pivot;
    position_delta_ = to.position - from.position - obstacle.translation;
    const Frame frame = storage != nullptr ? storage->frame() : Frame{};
    const FoldedPose first = fold_flips(from, frame.bounds);
    const FoldedPose last = fold_flips(interpolate(from, to, 1), frame.bounds);
    scale_ = first.scale * frame.pixel_size;
    scale_delta_ = (last.scale - first.scale) * frame.pixel_size;
    origin_ = (first.origin - frame.offset) / frame.pixel_size;
    origin_delta_ = (last.origin - first.origin) / frame.pixel_size;

    // The largest distance of a vertex from the origin, before scaling.
    double local_arm = 0;
    for (const Vec2 origin : {origin_, origin_ + origin_delta_}) {
        if (storage != nullptr) {
            local_arm = std::max(local_arm, length(storage->center - origin) + storage->radius);
            continue;
        }
        for (const Vec2 vertex : shape->vertices())
            local_arm = std::max(local_arm, length(vertex - origin));
    }
    const Vec2 max_scales = max(abs_components(scale_), abs_components(scale_ + scale_delta_));
    max_pixel_size = max_abs(max_scales);
    max_arm = local_arm * max_pixel_size;
    max_radius = shape != nullptr ? shape->radius() * std::min(max_scales.x, max_scales.y) : 0;

    const double spin = std::abs(obstacle.angle);
    const double speed = length(position_delta_);
    const double orbit = std::max(length(position_), length(position_ + position_delta_));
    max_pivot_speed = speed + spin * orbit;
    max_pivot_acceleration = spin * (2 * speed + spin * orbit);
    max_scale_acceleration_ = 2 * length(multiply_components(scale_delta_, origin_delta_));
    const double arm_speed =
        max_abs(scale_delta_) * local_arm + max_pixel_size * length(origin_delta_);
    max_acceleration = max_pivot_acceleration + max_scale_acceleration_ +
                       std::abs(angle_delta) * (std::abs(angle_delta) * max_arm + 2 * arm_speed);
}

MotionSample NonlinearMotion::compute_sample(double fraction) const {
    const Mat2 unwind = make_scale_rotation({1, 1}, compute_cos_sin(-obstacle_.angle * fraction));
    const Vec2 orbit = unwind * (position_ + position_delta_ * fraction);
    const Vec2 rotation = compute_cos_sin(start_angle_ + angle_delta * fraction);
    const Vec2 scale = scale_ + scale_delta_ * fraction;
    const Vec2 origin = origin_ + origin_delta_ * fraction;
    const Mat2 axes = make_scale_rotation(scale, rotation);
    const Mat2 growth = make_scale_rotation(scale_delta_, rotation);
    const Mat2 axes_velocity{growth.a - angle_delta * axes.b, growth.b + angle_delta * axes.a,
                             growth.c - angle_delta * axes.d, growth.d + angle_delta * axes.c};

    MotionSample sample{
        .fraction = fraction,
        .pivot = obstacle_.pivot + orbit,
        .pivot_velocity = unwind * position_delta_ - left_perp(orbit) * obstacle_.angle};
    sample.transform = make_transform(axes, sample.pivot - axes * origin);
    sample.velocity = make_transform(
        axes_velocity, sample.pivot_velocity - axes_velocity * origin - axes * origin_delta_);
    if (max_radius > 0) {
        // The radius follows the smaller scale, whose magnitude is convex in the fraction.
        const bool follows_x = std::abs(scale.x) < std::abs(scale.y);
        const double current = follows_x ? scale.x : scale.y;
        const double delta = follows_x ? scale_delta_.x : scale_delta_.y;
        const bool keeps_sign = current * (current + delta * (1 - fraction)) > 0;
        sample.radius = shape->radius() * std::abs(current);
        sample.radius_speed =
            shape->radius() *
            (keeps_sign && current * delta < 0 ? -std::abs(delta) : std::abs(delta));
    }
    return sample;
}

Transform NonlinearMotion::compute_obstacle_transform(double fraction) const {
    const Mat2 rotation = make_scale_rotation({1, 1}, compute_cos_sin(obstacle_.angle * fraction));
    return make_transform(
        rotation, obstacle_.pivot + obstacle_.translation * fraction - rotation * obstacle_.pivot);
}

bool NonlinearMotion::is_translation() const {
    return obstacle_.angle == 0 && max_acceleration == 0 && !has_scaling() &&
           origin_delta_ == Vec2{};
}

double NonlinearMotion::compute_period() const {
    const bool is_spinning_in_position =
        max_pivot_speed == 0 && !has_scaling() && origin_delta_ == Vec2{};
    return is_spinning_in_position ? std::min(2 * std::numbers::pi / std::abs(angle_delta), 1.0)
                                   : 1;
}

double NonlinearMotion::compute_scale_interval(double fraction) const {
    if (!has_scaling()) return 1;
    const Vec2 scale = abs_components(scale_ + scale_delta_ * fraction);
    const Vec2 speed = max(abs_components(scale_delta_), {min_divisor, min_divisor});
    return std::max(std::min(scale.x / speed.x, scale.y / speed.y) / 2, min_search_fraction);
}

SampledPrimitive::SampledPrimitive(const NonlinearMotion& motion, const MotionSample& sample) {
    if (motion.storage != nullptr) {
        mask_ = make_grid_instance(*motion.storage, sample.transform);
        primitive_.mask = &mask_;
    } else {
        shape_ = motion.shape->transform_by(sample.transform, sample.radius);
        primitive_.shape = &shape_;
    }
}

}  // namespace urto::detail
