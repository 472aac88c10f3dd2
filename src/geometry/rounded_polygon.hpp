#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <urto/shapes.hpp>

#include "geometry/aabb.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {

/// Removes each vertex of a closed polygon that coincides with its predecessor to within rounding,
/// as the edge between them has an arbitrary direction. Returns the remaining vertex count.
std::size_t weld_vertices(std::span<Vec2> vertices);

/// The common form of all shapes: the points within `radius` of a point, a segment, or a convex
/// polygon that winds from +x toward +y. Only a point or a segment has a radius. An invalid shape
/// has no vertices.
class RoundedPolygon {
  public:
    RoundedPolygon() {}
    RoundedPolygon(std::span<const Vec2> vertices, double radius);
    explicit RoundedPolygon(const Circle& circle);
    explicit RoundedPolygon(const Box& box);
    explicit RoundedPolygon(const Capsule& capsule);
    explicit RoundedPolygon(const Polygon& polygon);
    explicit RoundedPolygon(const Shape& shape);

    // Copies only the vertices in use, as most shapes have one to four.
    RoundedPolygon(const RoundedPolygon& other) : RoundedPolygon(other.vertices(), other.radius_) {}
    RoundedPolygon& operator=(const RoundedPolygon& other);
    ~RoundedPolygon() = default;

    bool is_valid() const { return count_ > 0; }
    std::span<const Vec2> vertices() const { return {vertices_.data(), count_}; }
    double radius() const { return radius_; }

    Rect compute_aabb() const;
    /// The minimum width over all directions.
    double compute_width() const;
    /// `owns_edge` decides for a point on the boundary.
    bool contains(Vec2 point) const;

    /// The vertices under an invertible `transform`, with a new `radius`.
    RoundedPolygon transform_by(const Transform& transform, double radius) const;

  private:
    void assign(std::span<const Vec2> vertices, double radius);

    std::size_t count_ = 0;
    double radius_ = 0;
    union {
        std::array<Vec2, Polygon::max_points> vertices_;
    };
};

/// The pixel size that the overlap predicate uses between two valid shapes. It is never 0.
double compute_shape_pixel(const RoundedPolygon& a, const RoundedPolygon& b);

/// The vertices of pixel (x, y) under `transform`, winding from +x toward +y.
std::array<Vec2, 4> compute_pixel_corners(const Transform& transform, int x, int y);

/// The point of the segment from `a` to `b` that is nearest to `point`.
Vec2 find_closest_on_segment(Vec2 point, Vec2 a, Vec2 b);

/// The distance between two convex polygons, or minus the penetration depth if they overlap. Unlike
/// `MinkowskiDifference`, it gives the same bits for either operand order.
double compute_separation(std::span<const Vec2> a, std::span<const Vec2> b);

}  // namespace urto::detail
