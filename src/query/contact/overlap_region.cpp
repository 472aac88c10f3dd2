#include "query/contact/overlap_region.hpp"

#include <numbers>

#include "geometry/minkowski_difference.hpp"
#include "geometry/polygon_clipping.hpp"
#include "geometry/tolerance.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

constexpr int chord_count = 128;

/// A capsule has one vertex per chord and two for its straight sides. A polygon has fewer.
constexpr std::size_t max_shape_vertices = chord_count + 2;
static_assert(Polygon::max_points <= max_shape_vertices);

/// A label is true on the edges of the subject shape. Each clip adds at most one vertex, and a
/// shape is clipped by the edges of one other shape or by the 4 sides of a run of pixels.
using ShapeOutline = LabeledPolygon<bool, 2 * max_shape_vertices>;

/// The shape's outline relative to `origin`. A circle gets a vertex along `direction`, where it
/// penetrates deepest.
ShapeOutline make_outline(const RoundedPolygon& shape, Vec2 origin, Vec2 direction) {
    ShapeOutline outline;
    const std::span<const Vec2> vertices = shape.vertices();
    if (shape.radius() == 0) {
        for (const Vec2 corner : vertices) outline.push_back({corner - origin, true});
        return outline;
    }
    // A shape with a radius is a point or a segment.
    const Vec2 axis = vertices.back() - vertices.front();
    const Vec2 side = vertices.size() > 1 ? normalize(right_perp(axis)) : direction;
    const Vec2 rotation = compute_cos_sin(2 * std::numbers::pi / chord_count);
    for (const bool second : {false, true}) {
        const Vec2 end = (second ? vertices.front() : vertices.back()) - origin;
        Vec2 radial = side * (second ? -shape.radius() : shape.radius());
        for (int i = 0; i < chord_count / 2; ++i) {
            outline.push_back({end + radial, true});
            radial = Mat2{rotation.x, rotation.y, -rotation.y, rotation.x} * radial;
        }
        if (vertices.size() > 1)
            outline.push_back({end + side * (second ? shape.radius() : -shape.radius()), true});
    }
    return outline;
}

/// The region of an outline that winds from +x toward +y, in the frame of `to_world`.
OverlapRegion compute_region(const ShapeOutline& outline, const Transform& to_world) {
    if (outline.size() < 3) return {};
    const Mat2 axes = get_linear_part(to_world);
    const Vec2 first = outline[0].position;
    OverlapRegion part;
    double twice_area = 0;
    Vec2 moment;
    Vec2 subject_edge_sum;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i].position - first;
        const Vec2 to = outline.get_cyclic_next(i).position - first;
        twice_area += cross(from, to);
        moment += (from + to) * cross(from, to);
        if (outline[i].label) subject_edge_sum += to - from;
        const Vec2 corner = to_world * outline[i].position;
        part.bounds = merge_aabbs(part.bounds, {corner, corner});
    }
    if (!(twice_area > 0)) return {};
    const double scale = determinant(axes);
    part.area = twice_area * std::abs(scale) / 2;
    part.centroid = to_world * (first + moment / (3 * twice_area));
    part.negative_area_gradient = right_perp(axes * subject_edge_sum) * (scale > 0 ? -1 : 1);
    return part;
}

/// Clips an outline to each run of solid pixels. `to_grid` maps it to the mask's pixels. A part
/// under `min_area` adds only its gradient.
OverlapRegion clip_to_mask(const ShapeOutline& shape, const Transform& to_grid,
                           const MaskInstance& mask, const PixelBox& within, double min_area) {
    ShapeOutline outline;
    const bool mirrored = determinant(get_linear_part(to_grid)) < 0;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        outline.push_back({to_grid * shape[mirrored ? shape.size() - 1 - i : i].position, true});
    }
    const BitGrid& grid = *mask.grid;
    const PixelBox box = find_covered_pixels(compute_aabb(outline), within);
    OverlapRegion total;
    ShapeOutline half_clipped;
    ShapeOutline band;
    ShapeOutline run;
    for (int y = box.y0; y < box.y1; ++y) {
        if (find_next_column(grid.row(y), box.x0, box.x1, true) == box.x1) continue;
        clip_polygon(outline, {0, -1}, -y, false, half_clipped);
        clip_polygon(half_clipped, {0, 1}, y + 1, false, band);
        const PixelBox covered = find_covered_pixels(compute_aabb(band), box);
        for (int x = covered.x0;
             (x = find_next_column(grid.row(y), x, covered.x1, true)) < covered.x1;) {
            clip_polygon(band, {-1, 0}, -x, false, half_clipped);
            x = find_next_column(grid.row(y), x, covered.x1, false);
            clip_polygon(half_clipped, {1, 0}, x, false, run);
            OverlapRegion part = compute_region(run, mask.to_world);
            // A sliver that rounding leaves between touching edges must not extend the bounds.
            if (part.area < min_area) part.area = 0;
            total.add(part);
        }
    }
    return total;
}

}  // namespace

OverlapRegion compute_clipped_region(const RoundedPolygon& a, const RoundedPolygon& b) {
    const Vec2 origin = a.vertices()[0];
    const Transform from_origin = make_transform({}, -origin);
    const MinkowskiDifference difference(a.transform_by(from_origin, 0).vertices(),
                                         b.transform_by(from_origin, 0).vertices(), 0);
    const Vec2 mtv_direction = difference.compute_signed_distance({}).normal;
    std::array<ShapeOutline, 2> parts{make_outline(a, origin, mtv_direction)};
    const ShapeOutline clipper = make_outline(b, origin, mtv_direction);
    // A radius lost to rounding leaves zero-length edges, which would clip nothing.
    if (clipper.size() < 3 || compute_aabb(clipper).empty()) return {};
    for (std::size_t i = 0; i < clipper.size(); ++i) {
        const Vec2 normal = right_perp(clipper.get_cyclic_next(i).position - clipper[i].position);
        clip_polygon(parts[i % 2], normal, dot(normal, clipper[i].position), false,
                     parts[1 - i % 2]);
    }
    return compute_region(parts[clipper.size() % 2], make_transform({}, origin));
}

OverlapRegion compute_clipped_region(const RoundedPolygon& a, const MaskInstance& b,
                                     const PixelBox& within) {
    const ShapeOutline outline =
        make_outline(a, get_translation(b.to_world), normalize({b.to_world.a, b.to_world.b}));
    return clip_to_mask(outline, make_transform(b.to_grid, {}), b, within, 0);
}

OverlapRegion compute_clipped_region(const MaskInstance& a, const PixelBox& run,
                                     const MaskInstance& b, const PixelBox& within) {
    ShapeOutline outline;
    for (const Pixel corner :
         {Pixel{run.x0, run.y0}, {run.x1, run.y0}, {run.x1, run.y1}, {run.x0, run.y1}}) {
        outline.push_back({to_point(corner), true});
    }
    const double pixel_size = std::min(a.min_pixel_size, b.min_pixel_size);
    return clip_to_mask(outline, compute_grid_to_grid(a, b), b, within,
                        touching_epsilon * pixel_size * pixel_size);
}

}  // namespace urto::detail
