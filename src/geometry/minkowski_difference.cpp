#include "geometry/minkowski_difference.hpp"

#include "base/assert.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {
namespace {

bool is_in_second_half_plane(Vec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x < 0); }

/// Iterates over the edges of a convex polygon scaled by `sign`, in order of angle.
class EdgeCursor {
  public:
    EdgeCursor(std::span<const Vec2> vertices, double sign)
        : vertices_(vertices), sign_(sign), remaining_(vertices.size() > 1 ? vertices.size() : 0) {
        for (std::size_t i = 1; i < vertices.size(); ++i) {
            if (is_in_second_half_plane((vertices[i] - vertices[index_]) * sign)) index_ = i;
        }
    }

    bool is_done() const { return remaining_ == 0; }
    Vec2 get_vertex() const { return vertices_[index_] * sign_; }
    Vec2 get_edge() const { return (vertices_[get_next_index()] - vertices_[index_]) * sign_; }
    void advance() {
        index_ = get_next_index();
        --remaining_;
    }

  private:
    std::size_t get_next_index() const { return index_ + 1 < vertices_.size() ? index_ + 1 : 0; }

    std::span<const Vec2> vertices_;
    double sign_;
    std::size_t remaining_;
    std::size_t index_ = 0;
};

/// Negative if `a` has the smaller angle, and 0 if the two are parallel to within rounding.
int compare_angles(Vec2 a, Vec2 b) {
    const bool is_a_in_second_half = is_in_second_half_plane(a);
    if (is_a_in_second_half != is_in_second_half_plane(b)) return is_a_in_second_half ? 1 : -1;
    return compare_with_tolerance(0, cross(a, b), parallel_epsilon * std::max(dot(a, b), 0.0));
}

constexpr MinkowskiDifference::RayInterval empty_interval{infinity, -infinity};

}  // namespace

MinkowskiDifference::MinkowskiDifference(std::span<const Vec2> a, std::span<const Vec2> b,
                                         double radius)
    : radius_(radius) {
    URTO_ASSERT(!a.empty() && !b.empty());
    EdgeCursor first(a, -1);
    EdgeCursor second(b, 1);
    while (!first.is_done() || !second.is_done()) {
        const int order = first.is_done()    ? 1
                          : second.is_done() ? -1
                                             : compare_angles(first.get_edge(), second.get_edge());
        const Vec2 start = first.get_vertex() + second.get_vertex();
        const Vec2 normal = normalize(right_perp(order < 0 ? first.get_edge() : second.get_edge()));
        if (normal != Vec2{})
            edges_.push_back({start, normal, dot(normal, start), second.get_vertex()});
        extent_ = std::max(extent_, max_abs(start));
        if (order <= 0) first.advance();
        if (order >= 0) second.advance();
    }
    // The difference of two points is one vertex, stored as a zero-length edge.
    if (edges_.empty()) edges_.push_back({b[0] - a[0], {0, -1}, a[0].y - b[0].y, b[0]});
}

MinkowskiDifference::RayInterval MinkowskiDifference::cast_ray_polygon(Vec2 from, Vec2 motion,
                                                                       double inflation) const {
    if (edges_.size() < 3) return empty_interval;
    RayInterval interval;
    for (const Edge& edge : edges_) {
        const double gap = dot(edge.normal, from) - edge.offset - inflation;
        const double closing_speed = -dot(edge.normal, motion);
        if (closing_speed > 0) {
            const double time = gap / closing_speed;
            interval.edge = time > interval.enter ? &edge : interval.edge;
            interval.enter = std::max(time, interval.enter);
        } else if (closing_speed < 0) {
            interval.exit = std::min(interval.exit, gap / closing_speed);
        } else if (gap > 0) {
            return empty_interval;
        }
    }
    if (interval.edge != nullptr) interval.normal = interval.edge->normal;
    return interval;
}

MinkowskiDifference::RayInterval MinkowskiDifference::cast_ray_rounded(Vec2 from, Vec2 motion,
                                                                       double radius) const {
    RayInterval interval = empty_interval;
    const double speed = length(motion);
    const Vec2 direction = motion / speed;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const Edge& edge = edges_[i];
        const Vec2 to_vertex = edge.start - from;
        const double lateral_offset = cross(direction, to_vertex);
        if (std::abs(lateral_offset) < radius) {
            const double half_chord =
                std::sqrt((radius - lateral_offset) * (radius + lateral_offset));
            const double time = (dot(direction, to_vertex) - half_chord) / speed;
            if (time < interval.enter) {
                interval = {
                    time, interval.exit,
                    (right_perp(direction) * lateral_offset - direction * half_chord) / radius +
                        Vec2{}};
            }
            interval.exit = std::max(interval.exit, time + 2 * half_chord / speed);
        }
        const double closing_speed = -dot(edge.normal, motion);
        if (closing_speed == 0 || edges_.size() == 1) continue;
        const double time = (dot(edge.normal, from) - edge.offset - radius) / closing_speed;
        const Vec2 point = from + motion * time;
        // An edge's endpoints belong to the edge, regardless of rounding.
        if (cross(edge.normal, point - edge.start) < -unit_epsilon * radius ||
            cross(edge.normal, point - edges_.get_cyclic_next(i).start) > unit_epsilon * radius) {
            continue;
        }
        if (closing_speed < 0) {
            interval.exit = std::max(interval.exit, time);
        } else {
            interval = {time, interval.exit, edge.normal, &edge};
        }
    }
    return interval;
}

MinkowskiDifference::SignedDistance MinkowskiDifference::compute_signed_distance(Vec2 point) const {
    std::size_t best_index = 0;
    double gap = -infinity;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const double separation = dot(edges_[i].normal, point) - edges_[i].offset;
        best_index = separation > gap ? i : best_index;
        gap = std::max(separation, gap);
    }
    const Edge& edge = edges_[best_index];
    // Rounding cannot rank edges that are collinear to within this, nor the two sides of a sliver.
    const double tolerance = coordinate_epsilon * (max_abs(point) + extent_);
    const auto faces_point = [&](std::size_t i) {
        return cross(edges_[i].normal, point - edges_[i].start) >= 0 &&
               cross(edges_[i].normal, point - edges_.get_cyclic_next(i).start) <= 0;
    };
    if (edges_.size() > 1) {
        if (gap < -tolerance || faces_point(best_index)) return {gap - radius_, edge.normal};
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const double separation = dot(edges_[i].normal, point) - edges_[i].offset;
            if (separation >= gap - tolerance && faces_point(i))
                return {separation - radius_, edges_[i].normal};
        }
    }
    Vec2 away = point - edge.start;
    for (const Edge& other : edges_) {
        const Vec2 from_vertex = point - other.start;
        if (dot(from_vertex, from_vertex) < dot(away, away)) away = from_vertex;
    }
    const double distance = length(away);
    return {distance - radius_, distance > tolerance ? away / distance : edge.normal};
}

Vec2 MinkowskiDifference::find_shared_point(Vec2 translation) const {
    // Near the boundary a triangle may be degenerate, so the nearest edge is interpolated instead.
    if (edges_.size() < 3 || !is_inside(translation, barycentric_epsilon * extent_)) {
        Vec2 shared = edges_[0].vertex_of_b;
        double min_distance = infinity;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const Edge& from = edges_[i];
            const Edge& to = edges_.get_cyclic_next(i);
            const Vec2 nearest = find_closest_on_segment(translation, from.start, to.start);
            const double edge_length = length(to.start - from.start);
            if (edge_length == 0 || length(nearest - translation) >= min_distance) continue;
            min_distance = length(nearest - translation);
            shared = from.vertex_of_b + (to.vertex_of_b - from.vertex_of_b) *
                                            (length(nearest - from.start) / edge_length);
        }
        return shared;
    }
    // `translation` is a barycentric combination of three vertices. The same combination of their
    // source vertices lies in both polygons.
    const Edge& first = edges_[0];
    std::size_t i = 1;
    while (i + 2 < edges_.size() &&
           cross(edges_[i + 1].start - first.start, translation - first.start) > 0)
        ++i;
    const Vec2 u = edges_[i].start - first.start;
    const Vec2 v = edges_[i + 1].start - first.start;
    const Vec2 weights = inverse({u.x, u.y, v.x, v.y}) * (translation - first.start);
    return first.vertex_of_b + (edges_[i].vertex_of_b - first.vertex_of_b) * weights.x +
           (edges_[i + 1].vertex_of_b - first.vertex_of_b) * weights.y;
}

const MinkowskiDifference::Edge& MinkowskiDifference::find_nearest_other_edge(const Edge& edge,
                                                                              Vec2 point) const {
    const Edge* nearest = &edge;
    double max_gap = -infinity;
    for (const Edge& other : edges_) {
        const double gap = dot(other.normal, point) - other.offset;
        if (&other != &edge && gap > max_gap) {
            max_gap = gap;
            nearest = &other;
        }
    }
    return *nearest;
}

}  // namespace urto::detail
