#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#include "geometry/minkowski_difference.hpp"

namespace urto::detail {

/// `MinkowskiDifference` for two pixels, in closed form. It is the sum of their four sides, so its
/// faces are in four opposite pairs, which need no sorting and no branch.
class PixelDifference {
  public:
    using RayInterval = MinkowskiDifference::RayInterval;
    using SignedDistance = MinkowskiDifference::SignedDistance;
    static constexpr std::size_t axis_count = 4;

    /// The pixels are the unit square under each matrix.
    PixelDifference(const Mat2& a, const Mat2& b)
        : center_(b * Vec2{0.5, 0.5} - a * Vec2{0.5, 0.5}) {
        const Values x{a.a, a.c, b.a, b.c};
        const Values y{a.b, a.d, b.b, b.d};
        for (std::size_t i = 0; i < axis_count; ++i) {
            // A side is zero where a scale passes through zero.
            const double size = std::sqrt(x[i] * x[i] + y[i] * y[i] + min_squared_length);
            normal_x_[i] = y[i] / size;
            normal_y_[i] = -x[i] / size;
            half_length_[i] = size / 2;
        }
        for (std::size_t i = 0; i < axis_count; ++i) {
            for (std::size_t j = i + 1; j < axis_count; ++j) {
                // One sign for both keeps parallel faces end to end.
                const double sine = cross(get_normal(j), get_normal(i));
                const double cosine = dot(get_normal(i), get_normal(j)) * std::copysign(1.0, sine);
                support_[i] += std::abs(sine) * half_length_[j];
                support_[j] += std::abs(sine) * half_length_[i];
                face_center_[i] += cosine * half_length_[j];
                face_center_[j] -= cosine * half_length_[i];
            }
        }
    }

    static constexpr double radius() { return 0; }
    Vec2 get_center() const { return center_; }
    /// One of the two unit normals on an axis, and the distance of its face from the center.
    Vec2 get_normal(std::size_t axis) const { return {normal_x_[axis], normal_y_[axis]}; }
    double get_support(std::size_t axis) const { return support_[axis]; }

    template <class Visit>
    void for_each_normal(Visit visit) const {
        for (std::size_t i = 0; i < 2 * axis_count; ++i)
            visit(get_normal(i / 2) * (i % 2 == 0 ? 1 : -1));
    }

    /// The distance from the center to the farthest vertex.
    double compute_circumradius() const {
        double square = 0;
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double end = std::abs(face_center_[i]) + half_length_[i];
            square = std::max(square, support_[i] * support_[i] + end * end);
        }
        return std::sqrt(square);
    }

    /// The distance from the center to the nearest face.
    double compute_inradius() const { return get_min(support_); }

    RayInterval cast_ray(Vec2 from, Vec2 motion, double inset) const {
        from -= center_;
        Values signs;
        Values entries;
        Values exits;
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double speed = normal_x_[i] * motion.x + normal_y_[i] * motion.y;
            signs[i] = std::copysign(1.0, -speed);
            const double height = (normal_x_[i] * from.x + normal_y_[i] * from.y) * signs[i];
            const double closing_speed = std::max(std::abs(speed), min_squared_length);
            entries[i] = (height - support_[i] + inset) / closing_speed;
            exits[i] = (height + support_[i] - inset) / closing_speed;
        }
        const std::size_t axis = find_max_index(entries);
        return {entries[axis], get_min(exits), get_normal(axis) * signs[axis] + Vec2{}};
    }

    MinkowskiDifference::AdjacentFace find_adjacent_face(const RayInterval& entry, Vec2 point,
                                                         double /*inset*/) const {
        point -= center_;
        Values gaps;
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double exclusion = std::copysign(
                infinity, std::abs(cross(get_normal(i), entry.normal)) - parallel_epsilon);
            gaps[i] = std::min(std::abs(dot(get_normal(i), point)) - support_[i], exclusion);
        }
        const std::size_t axis = find_max_index(gaps);
        return {get_facing_normal(axis, point), -gaps[axis]};
    }

    SignedDistance compute_signed_distance(Vec2 point) const {
        point -= center_;
        const FaceOffsets offsets = compute_face_offsets(point);
        const double gap = get_max(offsets.gaps);
        const std::size_t axis = find_max_index(offsets.negative_squares);
        const double distance = gap > 0 ? std::sqrt(-offsets.negative_squares[axis]) : gap;
        if (distance <= coordinate_epsilon * (max_abs(point) + support_[axis]))
            return {distance, get_facing_normal(find_max_index(offsets.gaps), point)};
        return {distance, (get_facing_normal(axis, point) * offsets.gaps[axis] +
                           left_perp(get_normal(axis)) * offsets.overshoots[axis]) /
                                  distance +
                              Vec2{}};
    }

  private:
    using Values = std::array<double, axis_count>;

    /// For the nearer face on each axis: a point's offset from its line and past its ends, and
    /// minus the squared distance.
    struct FaceOffsets {
        Values gaps;
        Values overshoots;
        Values negative_squares;
    };

    static double get_min(const Values& values) {
        return std::min(std::min(values[0], values[1]), std::min(values[2], values[3]));
    }

    static double get_max(const Values& values) {
        return std::max(std::max(values[0], values[1]), std::max(values[2], values[3]));
    }

    static std::size_t find_max_index(const Values& values) {
        const double highest = get_max(values);
        unsigned bits = 1U << (axis_count - 1);
        for (std::size_t i = 0; i + 1 < axis_count; ++i)
            bits |= (values[i] >= highest ? 1U : 0U) << i;
        return static_cast<std::size_t>(std::countr_zero(bits));
    }

    Vec2 get_facing_normal(std::size_t axis, Vec2 point) const {
        return get_normal(axis) * std::copysign(1.0, dot(get_normal(axis), point)) + Vec2{};
    }

    FaceOffsets compute_face_offsets(Vec2 point) const {
        FaceOffsets offsets;
        for (std::size_t i = 0; i < axis_count; ++i) {
            const double height = normal_x_[i] * point.x + normal_y_[i] * point.y;
            const double lateral = normal_x_[i] * point.y - normal_y_[i] * point.x -
                                   face_center_[i] * std::copysign(1.0, height);
            const double gap = std::abs(height) - support_[i];
            const double overshoot =
                lateral - std::min(std::max(lateral, -half_length_[i]), half_length_[i]);
            offsets.gaps[i] = gap;
            offsets.overshoots[i] = overshoot;
            offsets.negative_squares[i] = -(gap * gap + overshoot * overshoot);
        }
        return offsets;
    }

    Vec2 center_;
    Values normal_x_;
    Values normal_y_;
    Values half_length_;
    Values support_{};
    /// Along `left_perp` of the normal, for the face that has that normal.
    Values face_center_{};
};

}  // namespace urto::detail
