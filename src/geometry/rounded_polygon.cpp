#include "geometry/rounded_polygon.hpp"

#include <memory>

#include "base/assert.hpp"
#include "geometry/edge_ownership.hpp"
#include "geometry/pose_math.hpp"
#include "geometry/tolerance.hpp"
#include "geometry/trig.hpp"

namespace urto::detail {
namespace {

bool is_valid_size(double size) { return size >= 0 && is_finite_and_bounded(size); }

/// An edge whose squared length underflows has no normal.
bool are_coincident(Vec2 a, Vec2 b) { return dot(a - b, a - b) < min_squared_length; }

/// Calls `visit(from, to)` for each edge. A segment has two, one per direction; a point has one.
template <class Visit>
void for_each_edge(std::span<const Vec2> vertices, Visit visit) {
    Vec2 from = vertices.back();
    for (const Vec2 to : vertices) {
        visit(from, to);
        from = to;
    }
}

/// The largest separation of `b` along an edge normal of `a`; negative if no edge separates them.
double compute_max_edge_separation(std::span<const Vec2> a, std::span<const Vec2> b) {
    double max_separation = -infinity;
    for_each_edge(a, [&](Vec2 from, Vec2 to) {
        const Vec2 edge = to - from;
        const double edge_length = length(edge);
        if (edge_length == 0) return;
        double normal_separation = infinity;
        double axial_separation = infinity;
        for (const Vec2 point : b) {
            normal_separation = std::min(normal_separation, cross(point - to, edge));
            axial_separation = std::min(axial_separation, dot(point - to, edge));
        }
        // Collinear segments are separated only along their own direction.
        max_separation = std::max(
            max_separation,
            (a.size() == 2 ? std::max(normal_separation, axial_separation) : normal_separation) /
                edge_length);
    });
    return max_separation;
}

double compute_squared_distance_to_edges(std::span<const Vec2> points,
                                         std::span<const Vec2> vertices) {
    double min_squared_distance = infinity;
    for_each_edge(vertices, [&](Vec2 from, Vec2 to) {
        for (const Vec2 point : points) {
            const Vec2 gap = point - find_closest_on_segment(point, from, to);
            min_squared_distance = std::min(min_squared_distance, dot(gap, gap));
        }
    });
    return min_squared_distance;
}

}  // namespace

std::size_t weld_vertices(std::span<Vec2> vertices) {
    double extent = 0;
    for (const Vec2 vertex : vertices)
        extent = std::max({extent, std::abs(vertex.x), std::abs(vertex.y)});
    const auto coincide = [tolerance = coordinate_epsilon * extent](Vec2 a, Vec2 b) {
        return dot(a - b, a - b) <= tolerance * tolerance || are_coincident(a, b);
    };
    std::size_t count = vertices.size() - std::ranges::unique(vertices, coincide).size();
    while (count > 1 && coincide(vertices[count - 1], vertices[0])) --count;
    return count;
}

RoundedPolygon::RoundedPolygon(std::span<const Vec2> vertices, double radius) {
    assign(vertices, radius);
}

RoundedPolygon::RoundedPolygon(const Circle& circle)
    : RoundedPolygon(Capsule{circle.center, circle.center, circle.radius}) {}

RoundedPolygon::RoundedPolygon(const Capsule& capsule) {
    if (!is_finite_and_bounded(capsule.a) || !is_finite_and_bounded(capsule.b) ||
        !is_valid_size(capsule.radius))
        return;
    const std::array ends{capsule.a, capsule.b};
    assign(std::span(ends).first(are_coincident(capsule.a, capsule.b) ? 1 : 2), capsule.radius);
}

RoundedPolygon::RoundedPolygon(const Box& box) {
    if (!is_finite_and_bounded(box.center) || !is_valid_size(box.size.x) ||
        !is_valid_size(box.size.y) || !std::isfinite(box.angle)) {
        return;
    }
    const Transform to_world =
        make_transform(make_scale_rotation(box.size, compute_cos_sin(box.angle)), box.center);
    const std::array corners{to_world * Vec2{-0.5, -0.5}, to_world * Vec2{0.5, -0.5},
                             to_world * Vec2{0.5, 0.5}, to_world * Vec2{-0.5, 0.5}};
    assign(corners, 0);
    count_ = weld_vertices({vertices_.data(), count_});
}

RoundedPolygon::RoundedPolygon(const Polygon& polygon) : RoundedPolygon(polygon.points(), 0) {}

RoundedPolygon::RoundedPolygon(const Shape& shape)
    : RoundedPolygon(std::visit([](const auto& kind) { return RoundedPolygon(kind); }, shape)) {}

RoundedPolygon& RoundedPolygon::operator=(const RoundedPolygon& other) {
    if (this != &other) assign(other.vertices(), other.radius_);
    return *this;
}

void RoundedPolygon::assign(std::span<const Vec2> vertices, double radius) {
    URTO_ASSERT(vertices.size() <= vertices_.size() && (radius == 0 || vertices.size() <= 2));
    count_ = vertices.size();
    radius_ = radius;
    for (std::size_t i = 0; i < count_; ++i) std::construct_at(&vertices_[i], vertices[i]);
}

Rect RoundedPolygon::compute_aabb() const {
    if (!is_valid()) return {};
    Rect box{vertices_[0], vertices_[0]};
    for (const Vec2 point : vertices()) box = merge_aabbs(box, {point, point});
    return inflate_aabb(box, radius_);
}

double RoundedPolygon::compute_width() const {
    return 2 * radius_ +
           (count_ < 3 ? 0 : std::max(0.0, -compute_max_edge_separation(vertices(), vertices())));
}

bool RoundedPolygon::contains(Vec2 point) const {
    bool is_in_polygon = count_ >= 3;
    bool is_within_radius = false;
    if (!is_valid()) return false;
    for_each_edge(vertices(), [&](Vec2 from, Vec2 to) {
        const Vec2 outward{to.y - from.y, from.x - to.x};
        const double side = dot(point - from, outward);
        if (side > 0 || (side == 0 && from != to && !owns_edge(outward))) is_in_polygon = false;
        if (radius_ == 0) return;
        const Vec2 gap = point - find_closest_on_segment(point, from, to);
        const double excess = dot(gap, gap) - radius_ * radius_;
        if (excess < 0 || (excess == 0 && owns_edge(gap))) is_within_radius = true;
    });
    return is_in_polygon || is_within_radius;
}

RoundedPolygon RoundedPolygon::transform_by(const Transform& transform, double radius) const {
    RoundedPolygon result(vertices(), radius);
    const std::span points(result.vertices_.data(), count_);
    for (Vec2& point : points) point = transform * point;
    if (determinant(get_linear_part(transform)) < 0) std::ranges::reverse(points);
    result.count_ = weld_vertices(points);
    return result;
}

double compute_shape_pixel(const RoundedPolygon& a, const RoundedPolygon& b) {
    const double pixel = shape_pixel_fraction * std::min(a.compute_width(), b.compute_width());
    const Vec2 sizes = max(a.compute_aabb().max - a.compute_aabb().min,
                           b.compute_aabb().max - b.compute_aabb().min);
    const double size = std::max({sizes.x, sizes.y, 1 / max_magnitude});
    // A point or a segment needs a threshold too, or rounding would decide whether it overlaps.
    return pixel > coordinate_epsilon * size ? pixel : size * degenerate_pixel_fraction;
}

std::array<Vec2, 4> compute_pixel_corners(const Transform& transform, int x, int y) {
    const Vec2 corner = transform * Vec2{static_cast<double>(x), static_cast<double>(y)};
    Vec2 first{transform.a, transform.b};
    Vec2 second{transform.c, transform.d};
    if (cross(first, second) < 0) std::swap(first, second);
    return {corner, corner + first, corner + first + second, corner + second};
}

Vec2 find_closest_on_segment(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 edge = b - a;
    const double projection = dot(point - a, edge);
    if (projection <= 0) return a;
    const double squared_length = dot(edge, edge);
    return projection >= squared_length ? b : a + edge * (projection / squared_length);
}

double compute_separation(std::span<const Vec2> a, std::span<const Vec2> b) {
    URTO_ASSERT(!a.empty() && !b.empty());
    const double gap =
        std::max(compute_max_edge_separation(a, b), compute_max_edge_separation(b, a));
    if (gap < 0 && gap != -infinity) return gap;
    return std::sqrt(
        std::min(compute_squared_distance_to_edges(a, b), compute_squared_distance_to_edges(b, a)));
}

}  // namespace urto::detail
