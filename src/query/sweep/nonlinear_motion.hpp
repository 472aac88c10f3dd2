#pragma once

#include <urto/sweep.hpp>

#include "mask/primitive.hpp"

namespace urto::detail {

/// The moving operand of a pose-to-pose sweep at one fraction.
struct MotionSample {
    double fraction = 0;
    /// From the mask's grid, or the shape's own coordinates, to the obstacle's frame; and its
    /// derivative with respect to the fraction.
    Transform transform{};
    Transform velocity{};
    /// The point that it rotates about.
    Vec2 pivot;
    Vec2 pivot_velocity;
    /// A shape's radius, and an upper bound on its derivative.
    double radius = 0;
    double radius_speed = 0;
};

/// A mask or a shape that follows `interpolate(from, to, fraction)`, seen from the obstacle's
/// frame: the world at fraction 0, which then moves with the obstacle.
class NonlinearMotion {
  public:
    /// Exactly one of `storage` and `shape` is set, and must outlive this.
    NonlinearMotion(const MaskStorage* storage, const RoundedPolygon* shape, const Pose& from,
                    const Pose& to, const RigidMotion& obstacle);

    MotionSample compute_sample(double fraction) const;
    /// From the obstacle's frame to the world.
    Transform compute_obstacle_transform(double fraction) const;

    bool has_scaling() const { return scale_delta_ != Vec2{}; }
    /// Whether every point moves at the same constant velocity, apart from a circle's own spin.
    bool is_translation() const;
    /// A fraction after which the motion only repeats itself; at most 1.
    double compute_period() const;
    /// The longest interval from `fraction` in which neither scale changes by more than half.
    double compute_scale_interval(double fraction) const;

    /// An upper bound on the acceleration of a point at `distance` from the pivot and at rest in
    /// the obstacle's frame, as seen from the rotating frame of the moving operand.
    double compute_apparent_acceleration(double distance) const {
        return angle_delta * angle_delta * distance + 2 * std::abs(angle_delta) * max_pivot_speed +
               max_pivot_acceleration + max_scale_acceleration_;
    }

    const MaskStorage* storage;
    const RoundedPolygon* shape;
    /// Relative to the obstacle.
    double angle_delta;
    /// Upper bounds over the whole motion; `max_arm` is on the distance of a vertex from the pivot.
    double max_arm = 0;
    double max_radius = 0;
    double max_pixel_size = 0;
    double max_pivot_speed = 0;
    double max_pivot_acceleration = 0;
    double max_acceleration = 0;

  private:
    RigidMotion obstacle_;
    double start_angle_;
    /// Each at fraction 0, and its change. Flips are folded in; the position is relative to the
    /// obstacle's pivot, and the origin to the mask's grid.
    Vec2 position_;
    Vec2 position_delta_;
    Vec2 scale_;
    Vec2 scale_delta_;
    Vec2 origin_;
    Vec2 origin_delta_;
    double max_scale_acceleration_ = 0;
};

/// The moving operand at one sample, as a primitive.
class SampledPrimitive {
  public:
    SampledPrimitive(const NonlinearMotion& motion, const MotionSample& sample);
    SampledPrimitive(const SampledPrimitive&) = delete;
    SampledPrimitive& operator=(const SampledPrimitive&) = delete;
    ~SampledPrimitive() = default;

    /// False where a scale passes through zero.
    bool is_valid() const { return primitive_.shape != nullptr || mask_.min_pixel_size > 0; }
    const Primitive& get_primitive() const { return primitive_; }

  private:
    MaskInstance mask_;
    RoundedPolygon shape_;
    Primitive primitive_;
};

}  // namespace urto::detail
