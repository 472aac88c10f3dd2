#pragma once

#include <optional>

#include "query/sweep/nonlinear_motion.hpp"
#include "query/traversal/convex_elements.hpp"

namespace urto::detail {

/// The limit on the work of one sweep, in solver steps for a pair of pixels.
inline constexpr int max_nonlinear_steps = 1 << 22;

/// One element of the moving operand and one of the obstacle, under a nonlinear motion.
class NonlinearPair {
  public:
    /// The two elements at one fraction.
    struct Proximity {
        MotionSample sample;
        /// Negative if they overlap.
        double distance = 0;
        /// Out of the obstacle.
        Vec2 normal{};
    };

    /// The pixels are ignored for a shape.
    NonlinearPair(const NonlinearMotion& motion, Pixel moving_pixel, const ConvexElements& obstacle,
                  Pixel obstacle_pixel);

    /// The first proximity from `start` up to `end_fraction` at which the penetration is within
    /// `tolerance` of `depth`. It never passes one that is deeper. Adds its steps to `step_count`.
    std::optional<Proximity> find_penetration(const MotionSample& start, double end_fraction,
                                              double depth, double tolerance, int& step_count);

    /// A fraction up to that of `penetration` at which the distance is within `tolerance` of zero,
    /// or 0 if the two touch from the start.
    Proximity find_contact(const Proximity& penetration, double tolerance);

    /// The point of the obstacle's element that is nearest to the other, at the last proximity that
    /// was found; and the velocity of the moving element there.
    Vec2 find_point(const Proximity& proximity) const;
    Vec2 compute_velocity(const Proximity& proximity) const;
    /// False if the two are pixels with no vertices within `distance` of each other there.
    bool may_meet_at_corners(double distance) const;

  private:
    using Vertices = InplaceVector<Vec2, Polygon::max_points>;

    bool are_pixels() const { return motion_.shape == nullptr && obstacle_.mask != nullptr; }
    Proximity measure(const MotionSample& sample);
    double compute_safe_step(const Proximity& proximity, double depth, double max_step) const;

    const NonlinearMotion& motion_;
    const ConvexElements& obstacle_;
    /// The position of the obstacle's element.
    Vec2 origin_;
    Vertices local_vertices_;
    /// Those of the moving element at the last sample measured, relative to `origin_`.
    Vertices vertices_;
};

}  // namespace urto::detail
