#pragma once

// A brute-force implementation of the overlap predicate. It shares no code with the library, and
// reads a mask only through `at`.

#include <gtest/gtest.h>

#include <vector>

#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/shapes.hpp>

namespace urto::reference {

/// A mask and the matrix from its pixel coordinates to world coordinates.
struct MaskInstance {
    MaskInstance(const Mask& mask, const Pose& pose);
    MaskInstance(const Mask& mask, const Transform& transform);

    Vec2 to_world(Vec2 in_grid) const;
    Vec2 to_grid(Vec2 in_world) const;
    double compute_min_pixel_size() const;
    /// Whether `in_world` is in a solid pixel.
    bool contains_point(Vec2 in_world) const;

    const Mask* mask;
    Vec2 corner;
    Vec2 x_axis;
    Vec2 y_axis;
};

/// The points within `radius` of the convex polygon `points`, which are in winding order.
struct RoundedPolygon {
    std::vector<Vec2> points;
    double radius = 0;
};

RoundedPolygon make_rounded_polygon(const Shape& shape);
RoundedPolygon make_pixel_polygon(const MaskInstance& instance, int x, int y);
std::vector<RoundedPolygon> list_solid_pixels(const MaskInstance& instance);

/// Whether `point` is in the interior of `shape`.
bool contains_point(const RoundedPolygon& shape, Vec2 point);

/// The length of the minimum translation vector, in world units; minus the distance if separated.
double compute_penetration(const RoundedPolygon& a, const RoundedPolygon& b);

/// The greatest penetration of any element of `a` with any element of `b` while `a` translates by
/// `motion`, clamped to [`min_depth`, `max_depth`]. A narrow range is faster.
double find_max_penetration(const std::vector<RoundedPolygon>& a, Vec2 motion,
                            const std::vector<RoundedPolygon>& b, double min_depth,
                            double max_depth);

/// The greatest penetration depth in pixels, as the overlap predicate defines it; at most 0 if
/// there is no overlap. The search stops once it exceeds `stop_depth`.
double compute_depth(const MaskInstance& a, const MaskInstance& b, double stop_depth = 1.0 / 128);
double compute_depth(const RoundedPolygon& shape, const MaskInstance& instance);
double compute_depth(const RoundedPolygon& a, const RoundedPolygon& b);

/// Whether the overlap predicate allows `hit` at `depth`. From 1/1024 to 1/128 it allows either.
testing::AssertionResult allows_result(double depth, bool hit);

}  // namespace urto::reference
