#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "geometry/row_spans.hpp"
#include "query/sweep/nonlinear_motion.hpp"
#include "query/traversal/convex_elements.hpp"

namespace urto::detail {

/// Bounds when two pixels can penetrate between two samples, with no sample of its own. Along a
/// fixed axis, their gap is above a parabola through its values at the two samples.
class PixelPairFilter {
  public:
    /// The axes are the face normals of both pixels at `end`. `start_margin` is subtracted from the
    /// gaps at `start`.
    PixelPairFilter(const MotionSample& start, const MotionSample& end, double max_acceleration,
                    const ConvexElements& obstacle, double depth, double start_margin)
        : obstacle_(&obstacle),
          start_(make_center_transform(start.transform, obstacle)),
          end_(make_center_transform(end.transform, obstacle)),
          start_fraction_(start.fraction),
          interval_(end.fraction - start.fraction),
          curvature_(max_acceleration * interval_ * interval_ / 2) {
        const Mat2& axes = obstacle.axes;
        const Values x{end_.a, end_.c, axes.a, axes.c};
        const Values y{end_.b, end_.d, axes.b, axes.d};
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double per_length = 1 / std::sqrt(x[i] * x[i] + y[i] * y[i] + min_squared_length);
            const double nx = normal_x_[i] = y[i] * per_length;
            const double ny = normal_y_[i] = -x[i] * per_length;
            const auto compute_half_width = [&](const auto& m) {
                return (std::abs(nx * m.a + ny * m.b) + std::abs(nx * m.c + ny * m.d)) / 2;
            };
            const double support = compute_half_width(axes) - depth;
            start_support_[i] = support + compute_half_width(start_) + start_margin;
            end_support_[i] = support + compute_half_width(end_);
        }
    }

    /// The fractions outside which pixel `p` is less deep than `depth` in the obstacle's pixel `q`.
    /// There are none unless `left <= right`.
    Span compute_candidate_interval(Pixel p, Pixel q) const {
        const Vec2 offset = obstacle_->get_element_offset(q);
        const Vec2 start = start_ * to_point(p) - offset;
        const Vec2 end = end_ * to_point(p) - offset;
        Values after_start;
        Values before_end;
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double first = normal_x_[i] * start.x + normal_y_[i] * start.y;
            const double last = normal_x_[i] * end.x + normal_y_[i] * end.y;
            after_start[i] = find_first_root(std::abs(first) - start_support_[i],
                                             last * std::copysign(1.0, first) - end_support_[i]);
            before_end[i] = find_first_root(std::abs(last) - end_support_[i],
                                            first * std::copysign(1.0, last) - start_support_[i]);
        }
        return {start_fraction_ + interval_ * get_max(after_start),
                start_fraction_ + interval_ * (1 - get_max(before_end))};
    }

  private:
    static constexpr std::size_t axis_count = 4;
    using Values = std::array<double, axis_count>;

    /// From a pixel's indices to its center, relative to that of the obstacle's pixel (0, 0).
    static Transform make_center_transform(const Transform& transform,
                                           const ConvexElements& obstacle) {
        const Mat2 axes = get_linear_part(transform);
        return make_transform(axes, get_translation(transform) - obstacle.origin +
                                        (axes * Vec2{0.5, 0.5} - obstacle.axes * Vec2{0.5, 0.5}));
    }

    static double get_max(const Values& values) {
        return std::max(std::max(values[0], values[1]), std::max(values[2], values[3]));
    }

    /// A time before which the parabola from `first_gap` at 0 to `last_gap` at 1 is positive: its
    /// first root, if it has one. It has no branch, so that the loop over the axes vectorizes.
    double find_first_root(double first_gap, double last_gap) const {
        const double slope = last_gap - first_gap - curvature_;
        const double gap = std::max(first_gap, 0.0);
        const double discriminant = slope * slope - 4 * curvature_ * gap;
        const double root = std::copysign(std::sqrt(std::abs(discriminant)), discriminant);
        return 2 * gap / std::max(root - slope, min_length);
    }

    const ConvexElements* obstacle_;
    Transform start_;
    Transform end_;
    double start_fraction_;
    double interval_;
    /// The parabola's coefficient of the squared time.
    double curvature_;
    Values normal_x_;
    Values normal_y_;
    Values start_support_;
    Values end_support_;
};

}  // namespace urto::detail
