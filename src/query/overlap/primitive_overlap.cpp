#include "query/overlap/primitive_overlap.hpp"

#include "geometry/tolerance.hpp"
#include "query/overlap/mask_overlap.hpp"
#include "query/traversal/convex_elements.hpp"
#include "query/traversal/pixel_pair.hpp"
#include "query/traversal/span_scan.hpp"

namespace urto::detail {
namespace {

bool shapes_overlap(const RoundedPolygon& a, const RoundedPolygon& b) {
    if (!aabbs_overlap(a.compute_aabb(), b.compute_aabb())) return false;
    const double depth = (a.radius() + b.radius()) - compute_separation(a.vertices(), b.vertices());
    return depth > 0 && depth > penetration_threshold * compute_shape_pixel(a, b);
}

bool shape_overlaps_mask(const RoundedPolygon& shape, const MaskInstance& mask) {
    if (!aabbs_overlap(shape.compute_aabb(), compute_solid_aabb(mask))) return false;
    const BitGrid& grid = *mask.grid;
    const Transform to_grid = compute_world_to_grid(mask);
    const double threshold = penetration_threshold * mask.min_pixel_size;

    // Any point of the shape that is this far inside a solid pixel proves an overlap.
    const Vec2 margin = length_to_pixels(2 * threshold, mask);
    const std::span vertices = shape.vertices();
    const Vec2 center = to_grid * ((vertices.front() + vertices[vertices.size() / 2]) * 0.5);
    const Pixel pixel{clamp_to_int(center.x, -1, grid.width),
                      clamp_to_int(center.y, -1, grid.height)};
    if (grid.at(pixel.x, pixel.y) && std::abs(center.x - pixel.x - 0.5) < 0.5 - margin.x &&
        std::abs(center.y - pixel.y - 0.5) < 0.5 - margin.y)
        return true;

    // A shape that misses a pixel shrunk by `inset` penetrates it by less than `threshold`.
    const double inset = threshold / (4 * mask.max_scale);
    const RowSpans spans(shape, to_grid);
    return visit_solid_under_shape(grid, spans, grid.solid_aabb, inset, [&](int x, int y) {
        const Span span = spans.compute_span(y + margin.y, y + 1 - margin.y);
        if (std::max(margin.x, margin.y) < 0.5 && span.left < x + 1 - margin.x &&
            span.right > x + margin.x)
            return true;
        return shape.radius() -
                   compute_separation(compute_pixel_corners(mask.to_world, x, y), vertices) >
               threshold;
    });
}

}  // namespace

bool primitives_overlap(const Primitive& a, const Primitive& b) {
    if (a.mask != nullptr) {
        return b.mask != nullptr ? masks_overlap(*a.mask, *b.mask)
                                 : shape_overlaps_mask(*b.shape, *a.mask);
    }
    return b.mask != nullptr ? shape_overlaps_mask(*a.shape, *b.mask)
                             : shapes_overlap(*a.shape, *b.shape);
}

bool primitive_contains(const Primitive& primitive, Vec2 point) {
    if (primitive.shape != nullptr) return primitive.shape->contains(point);
    const Pixel pixel = find_pixel_at(*primitive.mask, point);
    return primitive.mask->grid->at(pixel.x, pixel.y);
}

bool contains_point(const CompoundCollider& primitives, Vec2 point) {
    return primitives.query_aabb({point, point}, [&](const Primitive& primitive) {
        return primitive_contains(primitive, point);
    });
}

bool overlaps_at(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b, bool with_one_way) {
    return a.query_aabb(
        translate_aabb(b.compute_aabb(), -shift), [&](const Primitive& primitive_a) {
            const TranslatedPrimitive translated(primitive_a, shift);
            return b.query_aabb(
                translated.get_primitive().compute_aabb(), [&](const Primitive& primitive_b) {
                    return (with_one_way || !primitive_b.one_way) &&
                           primitives_overlap(translated.get_primitive(), primitive_b);
                });
        });
}

}  // namespace urto::detail
