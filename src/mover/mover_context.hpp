#pragma once

#include <optional>

#include <urto/mover.hpp>

#include "base/inplace_vector.hpp"
#include "geometry/row_spans.hpp"
#include "mover/aligned_body.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The distance, in pixels, within which a body touches a surface.
inline constexpr double contact_tolerance = 2 * min_hit_depth;
/// How far, in pixels, a drawn slope may stand out from its smoothed plane.
inline constexpr double stair_height = 1.5;

inline bool are_same_direction(Vec2 a, Vec2 b) { return max_abs(a - b) <= unit_epsilon; }

/// A point at which the body touches an obstacle.
struct SurfaceContact {
    Vec2 point{};
    /// The normal of the two elements, and that of the surface that they are part of. For a mask,
    /// `MoverContext::smooth_normal` sets the second.
    Vec2 face{};
    Vec2 normal{};
    /// The obstacle; it has no grid if that is a shape.
    MaskInstance mask{};
    Pixel obstacle_pixel{};
    BodyId body{};
    Pixel cell{};
    bool one_way = false;
    /// It is too steep to stand on, but the body cannot slide further down it.
    bool is_wedge = false;
    /// The pixel size of the overlap predicate, the larger one of the two, and the rounding error.
    double fine_pixel = 0;
    double pixel = 0;
    double epsilon = 0;
    /// The translations along `left_perp(face)` over which the two stay in contact, at least. Only
    /// `cast_body` sets it.
    Span slide_range{};

    /// Whether `other` is within `distance` of the same surface, allowing for some curvature.
    bool is_coplanar(Vec2 other, double distance) const {
        return std::abs(dot(other - point, normal)) <=
               distance + std::abs(cross(other - point, normal)) / 4;
    }
    double get_tolerance() const { return contact_tolerance * fine_pixel + epsilon; }
};

/// Where a cast stopped, and the two outermost contacts there.
struct MoverHit {
    Vec2 position{};
    InplaceVector<SurfaceContact, 2> contacts{};
};

/// The operands and options of one move. Positions are offsets from the body's start.
class MoverContext {
  public:
    MoverContext(const PrimitiveSet& body, const PrimitiveSet& obstacles,
                 const MoverOptions& options, std::optional<Vec2> drop_point);

    bool is_walkable(Vec2 normal) const {
        return up != Vec2{} && dot(normal, up) >= slope.x - unit_epsilon;
    }
    Surface classify_surface(Vec2 normal) const {
        if (is_walkable(normal)) return Surface::floor;
        return is_walkable(-normal) ? Surface::ceiling : Surface::wall;
    }
    /// What stands for a pixel where the obstacle is a shape.
    double get_shape_pixel(const Primitive& part, const Primitive& obstacle) const;
    double get_step_height(double pixel) const;
    double get_snap_distance(double pixel) const;
    /// How far below a one-way surface the feet may be, and still be held.
    double get_sink_distance(double pixel) const;

    /// How far the body at `position` extends below the plane of a contact, along `up`.
    double compute_depth_below(const SurfaceContact& contact, Vec2 position) const;
    /// Sets the normal of a contact with a mask from its contour. At a corner, it is that of the
    /// side whose normal is nearest to `facing`.
    void smooth_normal(SurfaceContact& contact, Vec2 facing) const;

    const PrimitiveSet& body;
    const PrimitiveSet& obstacles;
    const MoverOptions& options;
    /// A point of a one-way surface that does not hold the body.
    std::optional<Vec2> drop_point;
    Rect body_aabb;
    /// Unit vectors, or zero in a top-down view.
    Vec2 up;
    Vec2 right;
    /// The cosine and sine of the slope limit.
    Vec2 slope;
    /// The radius of a body that is a circle or a capsule; otherwise 0.
    double body_radius = 0;
    AlignedBody aligned_body;
};

}  // namespace urto::detail
