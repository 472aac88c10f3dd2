// The gap along a separating axis has a known derivative and a bounded second derivative, so a
// parabola bounds it from below. Each step goes to the root of that parabola: Newton's method where
// the two approach, and long steps where they only graze.

#include "query/sweep/nonlinear_pair.hpp"

namespace urto::detail {
namespace {

/// The first positive root of `gap + speed t - acceleration t^2 / 2`, up to `max_time`.
double find_closing_time(double gap, double speed, double acceleration, double max_time) {
    if (gap + max_time * (speed - acceleration * max_time / 2) >= 0) return max_time;
    gap = std::max(gap, 0.0);
    const double root = std::sqrt(speed * speed + 2 * acceleration * gap);
    return speed < 0 ? 2 * gap / (root - speed)
                     : std::min((root + speed) / std::max(acceleration, min_divisor), max_time);
}

}  // namespace

NonlinearPair::NonlinearPair(const NonlinearMotion& motion, Pixel moving_pixel,
                             const ConvexElements& obstacle, Pixel obstacle_pixel)
    : motion_(motion),
      obstacle_(obstacle),
      origin_(obstacle.origin + obstacle.get_element_offset(obstacle_pixel)) {
    if (motion.shape != nullptr) {
        for (const Vec2 vertex : motion.shape->vertices()) local_vertices_.push_back(vertex);
    } else {
        for (const Vec2 corner : compute_pixel_corners({}, moving_pixel.x, moving_pixel.y))
            local_vertices_.push_back(corner);
    }
}

NonlinearPair::Proximity NonlinearPair::measure(const MotionSample& sample) {
    const Mat2 axes = get_linear_part(sample.transform);
    const Vec2 offset = get_translation(sample.transform) - origin_;
    vertices_.clear();
    for (const Vec2 vertex : local_vertices_) vertices_.push_back(axes * vertex + offset);
    MinkowskiDifference::SignedDistance gap;
    if (are_pixels()) {
        gap = PixelDifference(axes, obstacle_.axes).compute_signed_distance(vertices_[0]);
    } else {
        Vertices outline;
        for (const Vec2 vertex : local_vertices_)
            outline.push_back(axes * (vertex - local_vertices_[0]));
        const std::span points(&outline[0], outline.size());
        if (determinant(axes) < 0) std::ranges::reverse(points);
        gap = MinkowskiDifference(points.first(weld_vertices(points)), obstacle_.vertices(),
                                  sample.radius + obstacle_.radius)
                  .compute_signed_distance(vertices_[0]);
    }
    return {sample, gap.distance, gap.normal};
}

double NonlinearPair::compute_safe_step(const Proximity& proximity, double depth,
                                        double max_step) const {
    const MotionSample& sample = proximity.sample;
    const Vec2 normal = proximity.normal;
    const Vec2 pivot = sample.pivot - origin_;
    const double clearance = depth - sample.radius;

    // The axis at rest, which suits a face of the obstacle.
    const double support = obstacle_.compute_support(normal);
    double fixed_step = max_step;
    double min_height = infinity;
    double min_growth = infinity;
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        const double height = dot(normal, vertices_[i]) + clearance;
        const double speed =
            dot(normal, sample.velocity * local_vertices_[i]) - sample.radius_speed;
        fixed_step =
            find_closing_time(height - support, speed, motion_.max_acceleration, fixed_step);
        min_height = std::min(min_height, height);
        min_growth =
            std::min(min_growth, speed - motion_.angle_delta * cross(vertices_[i] - pivot, normal));
    }
    if (fixed_step == max_step) return max_step;

    // The axis rotating with the moving element, which suits one of its faces.
    double rotating_step = max_step;
    for (const Vec2 vertex : obstacle_.vertices()) {
        const Vec2 arm = vertex - pivot;
        const double acceleration = motion_.compute_apparent_acceleration(
            std::abs(arm.x) + std::abs(arm.y) + motion_.max_pivot_speed * max_step);
        rotating_step = find_closing_time(min_height - dot(normal, vertex) - obstacle_.radius,
                                          min_growth + motion_.angle_delta * cross(arm, normal),
                                          acceleration, rotating_step);
    }
    return std::max(fixed_step, rotating_step);
}

std::optional<NonlinearPair::Proximity> NonlinearPair::find_penetration(const MotionSample& start,
                                                                        double end_fraction,
                                                                        double depth,
                                                                        double tolerance,
                                                                        int& step_count) {
    Proximity proximity = measure(start);
    // A pair that starts at the threshold hits only if it goes deeper.
    if (start.fraction == 0) depth = std::max(depth, 2 * tolerance - proximity.distance);
    const int step_cost =
        are_pixels() ? 1 : static_cast<int>(vertices_.size() + obstacle_.vertices().size());
    for (;;) {
        step_count += step_cost;
        if (proximity.distance <= tolerance - depth) return proximity;
        const double fraction = proximity.sample.fraction;
        if (fraction >= end_fraction) return std::nullopt;
        const double step = compute_safe_step(proximity, depth, end_fraction - fraction);
        if (step >= end_fraction - fraction) return std::nullopt;
        // Where rounding stops the fraction from advancing, nothing proves a miss.
        if (!(fraction + step > fraction) || step_count > max_nonlinear_steps) return proximity;
        proximity = measure(motion_.compute_sample(fraction + step));
    }
}

NonlinearPair::Proximity NonlinearPair::find_contact(const Proximity& penetration,
                                                     double tolerance) {
    // Newton's method, with bisection where it leaves the bracket.
    constexpr int max_iterations = 32;
    Proximity proximity = measure(penetration.sample);
    double low = -1;
    double high = penetration.sample.fraction;
    for (int i = 0; i < max_iterations && std::abs(proximity.distance) > tolerance; ++i) {
        const double fraction = proximity.sample.fraction;
        (proximity.distance > 0 ? low : high) = fraction;
        const double speed =
            std::min(dot(compute_velocity(proximity), proximity.normal), -min_divisor);
        double next = std::max(fraction - proximity.distance / speed, 0.0);
        if (!(next > low && next < high)) next = (std::max(low, 0.0) + high) / 2;
        if (next == fraction) break;
        proximity = measure(motion_.compute_sample(next));
    }
    return proximity;
}

Vec2 NonlinearPair::find_point(const Proximity& proximity) const {
    const double tolerance = compute_rounding_error(origin_, motion_.max_pixel_size);
    return origin_ + find_facing_point({vertices_.begin(), vertices_.size()}, {}, obstacle_,
                                       proximity.normal, tolerance);
}

bool NonlinearPair::may_meet_at_corners(double distance) const {
    if (!are_pixels()) return true;
    double min_distance = infinity;
    for (const Vec2 vertex : vertices_) {
        for (const Vec2 other : obstacle_.vertices())
            min_distance = std::min(min_distance, max_abs(vertex - other));
    }
    return min_distance <= distance;
}

Vec2 NonlinearPair::compute_velocity(const Proximity& proximity) const {
    // The velocity field of a rotation, corrected at the deepest vertex for scaling.
    std::size_t deepest = 0;
    for (std::size_t i = 1; i < vertices_.size(); ++i) {
        if (dot(vertices_[i] - vertices_[deepest], proximity.normal) < 0) deepest = i;
    }
    const MotionSample& sample = proximity.sample;
    return sample.velocity * local_vertices_[deepest] - proximity.normal * sample.radius_speed +
           left_perp(find_point(proximity) - origin_ - vertices_[deepest]) * motion_.angle_delta;
}

}  // namespace urto::detail
