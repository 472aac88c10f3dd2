#pragma once

#include <span>

#include "base/inplace_vector.hpp"
#include "geometry/comparison.hpp"
#include "geometry/rounded_polygon.hpp"

namespace urto::detail {

/// The translations of a convex shape `a` that make it overlap a convex shape `b`: a rounded convex
/// polygon. A shape cast is a ray cast against it, and a distance or a penetration depth is a
/// signed distance to its boundary.
class MinkowskiDifference {
  public:
    /// An edge of the polygon, from `start` to the start of the next.
    struct Edge {
        Vec2 start;
        Vec2 normal;
        /// `dot(normal, start)`.
        double offset;
        /// The vertex of `b` that `start` derives from.
        Vec2 vertex_of_b;
    };

    /// The range of t in which `from + t motion` is inside.
    struct RayInterval {
        double enter = -infinity;
        double exit = infinity;
        /// The outward normal and the edge at the entry. The edge is null on a rounded corner.
        Vec2 normal{};
        const Edge* edge = nullptr;
    };

    /// The distance from a point to the boundary.
    struct SignedDistance {
        /// Negative inside.
        double distance = 0;
        /// Outward.
        Vec2 normal{};
    };

    /// The face next to the one that a ray enters by, and the depth of the entry below it.
    struct AdjacentFace {
        Vec2 normal;
        double depth;
    };

    /// Takes the vertices of two rounded polygons, and the sum of their radii.
    MinkowskiDifference(std::span<const Vec2> a, std::span<const Vec2> b, double radius);

    std::span<const Edge> edges() const { return {edges_.begin(), edges_.size()}; }
    double radius() const { return radius_; }

    /// Casts against the shape shrunk by `inset`. A miss has `exit < enter`.
    RayInterval cast_ray(Vec2 from, Vec2 motion, double inset) const {
        const bool rounded = radius_ > inset || (radius_ == inset && edges_.size() < 3);
        return rounded ? cast_ray_rounded(from, motion, radius_ - inset)
                       : cast_ray_polygon(from, motion, radius_ - inset);
    }

    /// For the result of `cast_ray`, and the point of entry. A rounded shape has no adjacent
    /// normal, and the depth is 0 on an arc and infinite on a face.
    AdjacentFace find_adjacent_face(const RayInterval& entry, Vec2 point, double inset) const {
        if (entry.edge == nullptr) return {{}, 0};
        if (radius_ > inset) return {{}, infinity};
        const Edge& other = find_nearest_other_edge(*entry.edge, point);
        return {other.normal, other.offset - dot(other.normal, point)};
    }

    template <class Visit>
    void for_each_normal(Visit visit) const {
        for (const Edge& edge : edges_) visit(edge.normal);
    }

    SignedDistance compute_signed_distance(Vec2 point) const;

    /// Whether `point` is at least `depth` inside the polygon, ignoring the radius.
    bool is_inside(Vec2 point, double depth) const {
        double gap = -infinity;
        for (const Edge& edge : edges_) gap = std::max(gap, dot(edge.normal, point) - edge.offset);
        return gap <= -depth;
    }

    /// A point of polygon `b` that polygon `a` covers after `translation`, which must be inside the
    /// difference. Ignores the radii.
    Vec2 find_shared_point(Vec2 translation) const;

    /// The edge other than `edge` with the largest signed distance to `point`.
    const Edge& find_nearest_other_edge(const Edge& edge, Vec2 point) const;

  private:
    RayInterval cast_ray_polygon(Vec2 from, Vec2 motion, double inflation) const;
    RayInterval cast_ray_rounded(Vec2 from, Vec2 motion, double radius) const;

    /// Each edge consumes at least one edge of an operand.
    InplaceVector<Edge, std::size_t{2} * Polygon::max_points> edges_;
    double radius_;
    /// The largest coordinate of any vertex.
    double extent_ = 0;
};

}  // namespace urto::detail
