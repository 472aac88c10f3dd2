#pragma once

#include <bit>

#include "geometry/comparison.hpp"
#include "mask/primitive.hpp"

namespace urto::detail {

/// The intersection of some primitives.
struct OverlapRegion {
    double area = 0;
    Vec2 centroid{};
    Rect bounds = empty_aabb;
    /// The rate at which the area decreases as the first operand translates.
    Vec2 negative_area_gradient{};

    void add(const OverlapRegion& part) {
        negative_area_gradient += part.negative_area_gradient;
        if (!(part.area > 0)) return;
        area += part.area;
        centroid += (part.centroid - centroid) * (part.area / area);
        bounds = merge_aabbs(bounds, part.bounds);
    }

    /// Subtracts `part`. The bounds are unchanged, and so is the area if none would remain.
    void remove(const OverlapRegion& part) {
        negative_area_gradient -= part.negative_area_gradient;
        if (!(part.area > 0 && part.area < area)) return;
        area -= part.area;
        centroid += (centroid - part.centroid) * (part.area / area);
    }
};

/// The same region with the operands swapped.
inline OverlapRegion swap_operands(OverlapRegion shared) {
    shared.negative_area_gradient = -shared.negative_area_gradient;
    return shared;
}

/// By polygon clipping: exact, except that arcs are approximated by chords.
OverlapRegion compute_clipped_region(const RoundedPolygon& a, const RoundedPolygon& b);
OverlapRegion compute_clipped_region(const RoundedPolygon& a, const MaskInstance& b,
                                     const PixelBox& within);

/// The same for a run of solid pixels of `a`.
OverlapRegion compute_clipped_region(const MaskInstance& a, const PixelBox& run,
                                     const MaskInstance& b, const PixelBox& within);

}  // namespace urto::detail
