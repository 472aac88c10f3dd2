#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "geometry/polygon_clipping.hpp"

namespace urto::detail {

/// The outward normal of the obstacle side that an edge lies on, or zero for any other edge.
struct SideNormal {
    float x;
    float y;
};

/// A split adds at most one vertex, and the search halves a full polygon before splitting it, so
/// the capacity affects only speed.
inline constexpr std::size_t max_region_vertices = 16;
using TranslationPolygon = LabeledPolygon<SideNormal, max_region_vertices>;

/// The point of an edge that is nearest to zero. Projecting on the normal keeps a translation that
/// is normal to an axis-aligned edge on that axis.
inline Vec2 find_nearest_on_edge(Vec2 from, Vec2 to) {
    const Vec2 edge = to - from;
    if (dot(from, edge) >= 0) return from;
    if (dot(to, edge) <= 0) return to;
    return right_perp(edge) * (cross(from, edge) / dot(edge, edge));
}

/// A convex set of translations that the search has not excluded.
struct TranslationRegion {
    /// User-provided, so that value-initialization does not zero `outline`.
    TranslationRegion() {}

    /// Sets `nearest` from the first `edge_count` edges of `outline`.
    void find_nearest(std::size_t edge_count) {
        nearest = find_nearest_on_edge(outline[0].position, outline[1].position);
        edge_index = 0;
        for (std::size_t i = 1; i < edge_count; ++i) {
            const Vec2 point =
                find_nearest_on_edge(outline[i].position, outline.get_cyclic_next(i).position);
            if (dot(point, point) >= dot(nearest, nearest)) continue;
            nearest = point;
            edge_index = i;
        }
    }

    /// The step from `nearest` that moves the obstacle sides through it outward by `inset`.
    Vec2 compute_inset_correction(double inset) const {
        const std::size_t count = outline.size();
        const auto get_normal = [&](std::size_t index) {
            const SideNormal normal = outline[index < count ? index : index - count].label;
            return Vec2{normal.x, normal.y};
        };
        const Vec2 normal = get_normal(edge_index);
        const bool is_start = nearest == outline[edge_index].position;
        if (!is_start && nearest != outline.get_cyclic_next(edge_index).position)
            return normal * inset;
        const Vec2 adjacent = get_normal(edge_index + (is_start ? count - 1 : 1));
        return (normal + adjacent) * (inset / std::max(1 + dot(normal, adjacent), 0.01));
    }

    TranslationPolygon outline;
    /// The translation that is nearest to zero, and the edge that it lies on.
    Vec2 nearest;
    std::size_t edge_index = 0;
    /// The serial number of an obstacle whose subtraction is incomplete, or 0.
    std::size_t obstacle_number = 0;
};

/// Splits `polygon`, which must not be full, along `dot(normal, point) == offset`. Returns false,
/// and sets neither part, if no vertex is more than `tolerance` outside that line. Otherwise the
/// first edge of `outer` lies on the line and gets `label`, unless `inner` is empty.
///
/// Only the run of outside vertices around the farthest one is split off: in a convex polygon, any
/// other is within rounding of the line.
inline bool split_polygon(const TranslationPolygon& polygon, Vec2 normal, double offset,
                          double tolerance, SideNormal label, TranslationPolygon& inner,
                          TranslationPolygon& outer) {
    URTO_ASSERT(!polygon.is_full());
    const auto count = static_cast<unsigned>(polygon.size());
    std::array<double, max_region_vertices> distances;
    std::uint32_t outside_bits = 0;
    unsigned farthest = 0;
    double max_distance = -infinity;
    for (unsigned i = 0; i < count; ++i) {
        distances[i] = dot(normal, polygon[i].position) - offset;
        outside_bits |= static_cast<std::uint32_t>(distances[i] > 0) << i;
        farthest = distances[i] > max_distance ? i : farthest;
        max_distance = std::max(max_distance, distances[i]);
    }
    if (!(max_distance > tolerance)) return false;
    inner.clear();
    if (outside_bits + 1 == 1U << count) {
        outer = polygon;
        return true;
    }

    // Indices are cyclic, so the bits are repeated.
    outside_bits |= outside_bits << count;
    const auto wrap_index = [&](unsigned i) { return std::min(i, i - count); };
    const unsigned first =
        wrap_index(farthest + count + 1 - std::countl_one(outside_bits << (31 - farthest - count)));
    const unsigned outside_count = std::countr_one(outside_bits >> first);
    const unsigned last = wrap_index(first + outside_count - 1);
    const auto find_crossing = [&](unsigned from) {
        const unsigned to = wrap_index(from + 1);
        return interpolate_crossing(polygon[from].position, distances[from], polygon[to].position,
                                    distances[to]);
    };
    const unsigned before_first = wrap_index(first + count - 1);
    const Vec2 exit_point = find_crossing(before_first);
    const Vec2 entry_point = find_crossing(last);

    outer.clear();
    outer.push_back({entry_point, label});
    outer.push_back({exit_point, polygon[before_first].label});
    inner.push_back({exit_point, {}});
    inner.push_back({entry_point, polygon[last].label});
    for (unsigned i = 0; i < outside_count; ++i) outer.push_back(polygon[wrap_index(first + i)]);
    for (unsigned i = outside_count; i < count; ++i)
        inner.push_back(polygon[wrap_index(first + i)]);
    return true;
}

}  // namespace urto::detail
