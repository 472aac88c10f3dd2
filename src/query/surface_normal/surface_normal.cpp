#include <algorithm>
#include <cmath>

#include <urto/surface_normal.hpp>

#include "query/distance/closest_points.hpp"
#include "query/surface_normal/contour_tracer.hpp"

namespace urto {

std::optional<Vec2> surface_normal(Vec2 point, Collider collider, double radius) {
    using namespace detail;
    if (!(radius >= 0)) return std::nullopt;
    const Circle point_shape{point, 0};
    const PrimitiveSet primitives(collider);
    MaskInstance mask;
    double pixel = 0;
    const auto record_primitive = [&](const Primitive& nearest) {
        mask = nearest.mask != nullptr ? *nearest.mask : MaskInstance{};
        const Rect aabb = nearest.compute_aabb();
        pixel = nearest.mask != nullptr ? compute_max_pixel_size(mask)
                                        : shape_pixel_fraction * max_abs(aabb.max - aabb.min);
    };
    const PrimitiveCallback on_improvement(record_primitive);
    const auto found = find_closest_points(PrimitiveSet(point_shape), primitives,
                                           radius > 0 ? radius : infinity, &on_improvement);
    if (!found) return std::nullopt;
    radius = std::min(radius > 0 ? radius : smoothing_pixels * pixel,
                      mask.grid != nullptr ? max_smoothing_pixels * pixel : infinity);
    if (mask.grid == nullptr) {
        return std::abs(found->gap) <= radius ? std::optional(found->normal) : std::nullopt;
    }
    if (found->nearest.distance > radius) return std::nullopt;
    const Vec2 facing = found->nearest.distance > 0 ? found->normal : Vec2{};
    return compute_contour_normal(primitives, mask, found->nearest.point_b, facing, radius,
                                  Corners::blend);
}

}  // namespace urto
