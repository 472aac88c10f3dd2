#pragma once

#include <algorithm>

#include "query/traversal/convex_elements.hpp"

namespace urto::detail {

/// Obstacles are shrunk by this many pixels, which keeps an exact fit open.
constexpr double obstacle_inset = max_miss_depth;
/// A translation counts as blocked from these depths in pixels, which exceed the inset so that
/// every cut removes the translation that was tested. Chords lie inside their arc, and need more.
constexpr double polygon_blocking_depth = 1.2 * obstacle_inset;
constexpr double rounded_blocking_depth = 2 * obstacle_inset;
static_assert(rounded_blocking_depth < penetration_threshold);

/// In world units.
inline double get_blocking_depth(const ElementPairContext& pairs) {
    return pairs.pixel *
           (pairs.difference.radius() == 0 ? polygon_blocking_depth : rounded_blocking_depth);
}

/// The translations with `dot(normal, translation) <= offset`.
struct HalfPlane {
    Vec2 normal;
    double offset;
};

/// A configuration-space obstacle: a convex set of translations at which two primitives overlap.
struct CSpaceObstacle {
    /// User-provided, so that value-initialization does not zero `sides`.
    CSpaceObstacle() {}

    /// Takes the translations at which two boxes from `grow_solid_box` overlap, as they do after
    /// `translation`.
    void assign(const ElementPairContext& pairs, const PixelBox& box_a, const PixelBox& box_b,
                Vec2 translation);

    bool blocks(Vec2 translation) const;

    /// With no radius, there is one side per edge of the Minkowski difference. With one, an operand
    /// has at most 2 vertices, and each edge adds one side and at most 4 chords.
    static constexpr int max_sides =
        std::max(2 * Polygon::max_points, 5 * (Polygon::max_points + 2));

    InplaceVector<HalfPlane, max_sides> sides;
    /// For a rounded obstacle, the vector from that `translation` to the nearest one outside;
    /// otherwise zero.
    Vec2 to_boundary{};
    /// The approximate extent of the obstacle from that `translation`.
    double extent = 0;
    /// In world units.
    double inset = 0;
    double blocking_depth = 0;
};

}  // namespace urto::detail
