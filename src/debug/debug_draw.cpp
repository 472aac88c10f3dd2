#include <urto/debug_draw.hpp>

#include <numbers>

#include <urto/overlap.hpp>

#include "mask/access.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto {
namespace {

using namespace detail;

Rect get_area_or_unbounded(const std::optional<Rect>& area) {
    constexpr double max_extent = max_magnitude * max_magnitude;
    return area.value_or(Rect{{-max_extent, -max_extent}, {max_extent, max_extent}});
}

Rect intersect_aabbs(const Rect& a, const Rect& b) {
    return {max(a.min, b.min), min(a.max, b.max)};
}

/// The part of a mask's solid AABB that may overlap `area`, which is in world space.
PixelBox find_visible_pixels(const MaskInstance& mask, const Rect& area) {
    const Rect visible_area = intersect_aabbs(area, compute_solid_aabb(mask));
    if (visible_area.empty()) return {};
    return find_covered_pixels(transform_aabb(compute_world_to_grid(mask), visible_area),
                               mask.grid->solid_aabb);
}

Vec2 grid_to_world(const MaskInstance& mask, int x, int y) {
    return mask.to_world * Vec2{static_cast<double>(x), static_cast<double>(y)};
}

/// Calls `visit(first, last_exclusive)` for each maximal run in [from, to) that satisfies
/// `predicate`.
template <class Predicate, class Visit>
void for_each_run(int from, int to, Predicate predicate, Visit visit) {
    for (int i = from; i < to; ++i) {
        const int first = i;
        while (i < to && predicate(i)) ++i;
        if (i > first) visit(first, i);
    }
}

void draw_rectangle(DebugCanvas& canvas, const Rect& r, DebugMark mark) {
    const std::array<Vec2, 4> corners{r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}};
    for (std::size_t i = 0; i < 4; ++i) canvas.line(corners[i], corners[(i + 1) % 4], mark);
}

void draw_mask_outline(DebugCanvas& canvas, const MaskInstance& mask, const Rect& area) {
    const BitGrid& grid = *mask.grid;
    const PixelBox box = find_visible_pixels(mask, area);
    const auto draw_edge = [&](int x0, int y0, int x1, int y1) {
        canvas.line(grid_to_world(mask, x0, y0), grid_to_world(mask, x1, y1), DebugMark::outline);
    };
    for (int y = box.y0; y <= box.y1; ++y) {
        for_each_run(
            box.x0, box.x1, [&](int x) { return grid.at(x, y - 1) != grid.at(x, y); },
            [&](int first, int last_exclusive) { draw_edge(first, y, last_exclusive, y); });
    }
    for (int x = box.x0; x <= box.x1; ++x) {
        for_each_run(
            box.y0, box.y1, [&](int y) { return grid.at(x - 1, y) != grid.at(x, y); },
            [&](int first, int last_exclusive) { draw_edge(x, first, x, last_exclusive); });
    }
}

void draw_shape_outline(DebugCanvas& canvas, const RoundedPolygon& shape) {
    const std::span<const Vec2> vertices = shape.vertices();
    const auto draw_line = [&](Vec2 from, Vec2 to) {
        if (from != to) canvas.line(from, to, DebugMark::outline);
    };
    if (shape.radius() == 0) {
        for (std::size_t i = 0; i < vertices.size(); ++i)
            draw_line(vertices[i], vertices[(i + 1) % vertices.size()]);
        return;
    }
    // A circle or a capsule: a semicircle at each end, joined by the sides.
    constexpr int segment_count = 24;
    const Vec2 axis = vertices.back() - vertices.front();
    const Vec2 axis_direction = length(axis) > 0 ? axis / length(axis) : Vec2{1, 0};
    const Mat2 to_boundary = make_scale_rotation({shape.radius(), shape.radius()},
                                                 {axis_direction.y, -axis_direction.x});
    const auto get_boundary_point = [&](int i) {
        const int end = i / (segment_count + 1) % 2;
        const Vec2 normal =
            compute_cos_sin(i % (segment_count + 1) * std::numbers::pi / segment_count);
        return end == 0 ? vertices.back() + to_boundary * normal
                        : vertices.front() - to_boundary * normal;
    };
    for (int i = 0; i < 2 * (segment_count + 1); ++i)
        draw_line(get_boundary_point(i), get_boundary_point(i + 1));
}

/// Tests each solid pixel as a 1x1 mask, so that the overlap predicate itself decides.
void fill_overlapping_pixels(DebugCanvas& canvas, const MaskInstance& mask, const Primitive& other,
                             const Rect& area, const BitGrid& one_pixel) {
    const PixelBox box = find_visible_pixels(mask, intersect_aabbs(area, other.compute_aabb()));
    for (int y = box.y0; y < box.y1; ++y) {
        const auto is_overlapping = [&](int x) {
            if (!mask.grid->at(x, y)) return false;
            MaskInstance pixel = mask;
            pixel.grid = &one_pixel;
            pixel.to_world =
                make_transform(get_linear_part(mask.to_world), grid_to_world(mask, x, y));
            return primitives_overlap({.mask = &pixel}, other);
        };
        for_each_run(box.x0, box.x1, is_overlapping, [&](int first, int last_exclusive) {
            canvas.fill(
                {grid_to_world(mask, first, y), grid_to_world(mask, last_exclusive, y),
                 grid_to_world(mask, last_exclusive, y + 1), grid_to_world(mask, first, y + 1)},
                DebugMark::touching);
        });
    }
}

void draw_hit(DebugCanvas& canvas, Collider a, Collider b, const Rect& shared,
              const DebugOptions& options) {
    const Rect area = get_area_or_unbounded(options.area);
    if (shared.empty() || !aabbs_overlap(shared, area)) return;
    if (options.touching_pixels) {
        const Mask single_pixel = Mask::filled(1, 1).value();
        visit_primitive_pairs(
            PrimitiveSet(a), PrimitiveSet(b), 0,
            [&](const Primitive& first, const Primitive& second) {
                const bool first_is_finer =
                    second.mask == nullptr ||
                    (first.mask != nullptr && first.mask->max_scale <= second.mask->max_scale);
                if (const MaskInstance* finer = first_is_finer ? first.mask : second.mask) {
                    fill_overlapping_pixels(canvas, *finer, first_is_finer ? second : first, area,
                                            *Access::get_storage(single_pixel));
                }
                return false;
            });
    }
    if (options.shared_rectangles) draw_rectangle(canvas, shared, DebugMark::hit);
}

}  // namespace

Color debug_color(DebugMark mark) {
    switch (mark) {
        case DebugMark::bounds: return {110, 120, 140};
        case DebugMark::boxes_meet: return {60, 220, 90};
        case DebugMark::hit: return {255, 60, 60};
        case DebugMark::touching: return {255, 235, 60};
        case DebugMark::outline: break;
    }
    return {255, 255, 255};
}

void draw_outline(DebugCanvas& canvas, Collider collider, const std::optional<Rect>& area) {
    const Rect visible_area = get_area_or_unbounded(area);
    PrimitiveSet(collider).query_aabb(visible_area, [&](const Primitive& primitive) {
        if (primitive.mask != nullptr) {
            draw_mask_outline(canvas, *primitive.mask, visible_area);
        } else {
            draw_shape_outline(canvas, *primitive.shape);
        }
        return false;
    });
}

void debug_draw(DebugCanvas& canvas, const Sprite& a, const Sprite& b,
                const DebugOptions& options) {
    for (const Sprite* sprite : {&a, &b}) {
        if (options.bounds && sprite->valid()) {
            draw_rectangle(canvas, sprite->bounds(), DebugMark::bounds);
        }
        if (options.outlines) draw_outline(canvas, *sprite, options.area);
    }
    const std::optional<Rect> shared = shared_bounds(a, b);
    if (!shared) return;
    if (overlaps(a, b)) {
        draw_hit(canvas, a, b, *shared, options);
    } else if (options.shared_rectangles) {
        draw_rectangle(canvas, *shared, DebugMark::boxes_meet);
    }
}

void debug_draw(DebugCanvas& canvas, const World& world, const DebugOptions& options) {
    const Rect area = get_area_or_unbounded(options.area);
    if (options.bounds) {
        BodyId last_body;
        PrimitiveSet(world).query_aabb(area, [&](const Primitive& primitive) {
            if (std::exchange(last_body, primitive.body) != primitive.body) {
                draw_rectangle(canvas, *world.bounds(primitive.body), DebugMark::bounds);
            }
            return false;
        });
    }
    if (options.outlines) draw_outline(canvas, world, options.area);
    for (const BoxPair& pair : world.box_pairs()) {
        if (options.shared_rectangles && aabbs_overlap(pair.shared, area)) {
            draw_rectangle(canvas, pair.shared, DebugMark::boxes_meet);
        }
    }
    for (const auto& [a, b] : world.pairs()) {
        if (!world.contains(a) || !world.contains(b)) continue;
        draw_hit(canvas, world.body(a), world.body(b),
                 intersect_aabbs(*world.bounds(a), *world.bounds(b)), options);
    }
}

}  // namespace urto
