#pragma once

#include <cstddef>

#include "base/assert.hpp"
#include "base/inplace_vector.hpp"
#include "geometry/comparison.hpp"

namespace urto::detail {

/// A vertex of a convex polygon, and a label for the edge that starts there.
template <class Label>
struct LabeledVertex {
    Vec2 position;
    Label label;
};

template <class Label, std::size_t Capacity>
using LabeledPolygon = InplaceVector<LabeledVertex<Label>, Capacity>;

template <class Label, std::size_t Capacity>
Rect compute_aabb(const LabeledPolygon<Label, Capacity>& polygon) {
    Rect aabb = empty_aabb;
    for (const LabeledVertex<Label>& vertex : polygon)
        aabb = merge_aabbs(aabb, {vertex.position, vertex.position});
    return aabb;
}

/// The zero crossing on an edge whose endpoints have these signed distances from a line.
inline Vec2 interpolate_crossing(Vec2 from, double from_distance, Vec2 to, double to_distance) {
    return from + (to - from) * (from_distance / (from_distance - to_distance));
}

/// `clip_polygon` for a polygon that rounding makes cross the line more than twice. Removes only
/// the run of outside vertices around the farthest one: in a convex polygon, any other outside
/// vertex is within rounding of the line.
template <class Label, std::size_t Capacity>
void clip_farthest_run(const LabeledPolygon<Label, Capacity>& polygon, Vec2 normal, double offset,
                       const Label& label, LabeledPolygon<Label, Capacity>& clipped) {
    // Indices are cyclic, and start one period up so that they can decrease.
    const std::size_t count = polygon.size();
    const auto get_distance = [&](std::size_t index) {
        return dot(normal, polygon[index % count].position) - offset;
    };
    const auto find_crossing = [&](std::size_t index) {
        return interpolate_crossing(polygon[index % count].position, get_distance(index),
                                    polygon[(index + 1) % count].position, get_distance(index + 1));
    };
    std::size_t first = count;
    for (std::size_t i = count + 1; i < 2 * count; ++i) {
        if (get_distance(i) > get_distance(first)) first = i;
    }
    // The polygon crosses the line, so an inside vertex ends both loops.
    std::size_t last = first;
    while (get_distance(first - 1) > 0) --first;
    while (get_distance(last + 1) > 0) ++last;

    clipped.clear();
    clipped.push_back({find_crossing(last), polygon[last % count].label});
    for (std::size_t i = last + 1; i < first + count; ++i) clipped.push_back(polygon[i % count]);
    clipped.push_back({find_crossing(first - 1), label});
}

/// Sets `clipped` to the part of `polygon` where `dot(normal, point) <= offset`. The new edge gets
/// `label`; an edge on the line is unchanged. The result has at most one more vertex, whatever the
/// rounding, so `polygon` must not be full.
template <class Label, std::size_t Capacity>
void clip_polygon(const LabeledPolygon<Label, Capacity>& polygon, Vec2 normal, double offset,
                  const Label& label, LabeledPolygon<Label, Capacity>& clipped) {
    URTO_ASSERT(!polygon.is_full() && &polygon != &clipped);
    clipped.clear();
    if (polygon.empty()) return;
    const std::size_t count = polygon.size();
    const LabeledVertex<Label>* from = &polygon.back();
    double from_distance = dot(normal, from->position) - offset;
    for (const LabeledVertex<Label>& to : polygon) {
        const double to_distance = dot(normal, to.position) - offset;
        if (from_distance < 0 || (from_distance == 0 && to_distance <= 0)) {
            if (clipped.size() > count) [[unlikely]]
                return clip_farthest_run(polygon, normal, offset, label, clipped);
            clipped.push_back(*from);
        }
        if (to_distance > 0 ? from_distance <= 0 : to_distance < 0 && from_distance > 0) {
            if (clipped.size() > count) [[unlikely]]
                return clip_farthest_run(polygon, normal, offset, label, clipped);
            clipped.push_back(
                {interpolate_crossing(from->position, from_distance, to.position, to_distance),
                 to_distance > 0 ? label : from->label});
        }
        from = &to;
        from_distance = to_distance;
    }
}

/// The part of `polygon` from vertex `first` to vertex `last`, closed by a diagonal with a default
/// label. `last` may be `polygon.size()`, which stands for vertex 0.
template <class Label, std::size_t Capacity>
LabeledPolygon<Label, Capacity> slice_polygon(const LabeledPolygon<Label, Capacity>& polygon,
                                              std::size_t first, std::size_t last) {
    URTO_ASSERT(first < last && last - first < polygon.size());
    LabeledPolygon<Label, Capacity> slice;
    for (std::size_t i = first; i < last; ++i) slice.push_back(polygon[i]);
    slice.push_back({polygon[last % polygon.size()].position, {}});
    return slice;
}

}  // namespace urto::detail
