#include <algorithm>
#include <optional>

#include <urto/detail/memory.hpp>
#include <urto/shapes.hpp>

#include "base/errors.hpp"
#include "geometry/aabb.hpp"
#include "geometry/rounded_polygon.hpp"
#include "geometry/tolerance.hpp"

namespace urto {
namespace {

using namespace detail;

/// Whether `b` lies on the segment from `a` to `c`, to within rounding.
bool is_collinear_between(Vec2 a, Vec2 b, Vec2 c) {
    const Vec2 in = b - a;
    const Vec2 out = c - b;
    return std::abs(cross(in, out)) <= unit_epsilon * dot(in, out);
}

Vector<Vec2> remove_redundant_points(std::span<const Vec2> points) {
    Vector<Vec2> distinct(points.begin(), points.end());
    distinct.resize(weld_vertices(distinct));
    Vector<Vec2> vertices;
    const std::size_t count = distinct.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (!is_collinear_between(distinct[(i + count - 1) % count], distinct[i],
                                  distinct[(i + 1) % count])) {
            vertices.push_back(distinct[i]);
        }
    }
    return vertices;
}

/// A vertex that is not strictly inside some edge that it is not an endpoint of, if there is one.
std::optional<Vec2> find_nonconvex_vertex(std::span<const Vec2> vertices) {
    const std::size_t count = vertices.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 edge = vertices[(i + 1) % count] - vertices[i];
        for (std::size_t k = 2; k < count; ++k) {
            const Vec2 vertex = vertices[(i + k) % count];
            if (cross(edge, vertex - vertices[i]) <= 0) return vertex;
        }
    }
    return std::nullopt;
}

}  // namespace

Result<Polygon> Polygon::from_points(std::span<const Vec2> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!is_finite_and_bounded(points[i])) {
            return invalid_argument_error("points[{}] must be finite and within {}, got {}",
                                          {i, max_magnitude, points[i]});
        }
    }
    Vector<Vec2> vertices = remove_redundant_points(points);
    if (vertices.size() < 3) {
        return invalid_argument_error(
            "points must have at least 3 non-collinear vertices, got {} among {} points",
            {vertices.size(), points.size()});
    }
    if (vertices.size() > max_points) {
        return too_large_error("points must have at most {} non-collinear vertices, got {}",
                               {max_points, vertices.size()});
    }
    if (cross(vertices[1] - vertices[0], vertices[2] - vertices[1]) < 0)
        std::ranges::reverse(vertices);
    if (const std::optional<Vec2> vertex = find_nonconvex_vertex(vertices)) {
        return invalid_argument_error(
            "points must form a convex polygon, but vertex {} is not inside every edge; use "
            "Mask::from_polygon for a concave one",
            {*vertex});
    }
    return Polygon(std::move(vertices));
}

bool is_valid(const Shape& shape) { return RoundedPolygon(shape).is_valid(); }

Rect bounds(const Shape& shape) { return RoundedPolygon(shape).compute_aabb(); }

}  // namespace urto
