#pragma once

#include <span>
#include <variant>
#include <vector>

#include <urto/detail/memory.hpp>
#include <urto/geometry.hpp>
#include <urto/result.hpp>

namespace urto {

struct Circle {
    Vec2 center{};
    double radius = 0;
};

/// An oriented box of full `size`, rotated by `angle` about its center.
struct Box {
    Vec2 center{};
    Vec2 size{};
    double angle = 0;
};

/// Everything within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec2 a{};
    Vec2 b{};
    double radius = 0;
};

/// A convex polygon. For a concave one, use `Mask::from_polygon`.
class Polygon {
  public:
    static constexpr int max_points = 64;

    /// Takes the vertices in order, with either winding. Duplicate and collinear points are
    /// removed. Fails if the polygon is concave, self-intersects or has no area.
    static Result<Polygon> from_points(std::span<const Vec2> points);

    /// The vertices, winding from +x toward +y.
    std::span<const Vec2> points() const { return points_; }

  private:
    explicit Polygon(detail::Vector<Vec2> points) : points_(std::move(points)) {}

    detail::Vector<Vec2> points_;
};

using Shape = std::variant<Circle, Box, Capsule, Polygon>;

/// Whether the shape is finite, with no negative size. An invalid shape overlaps nothing.
bool is_valid(const Shape& shape);

/// The AABB of the shape; empty if the shape is invalid.
Rect bounds(const Shape& shape);

}  // namespace urto
