#include "mover/mover_context.hpp"

#include "geometry/trig.hpp"
#include "mover/primitive_filter.hpp"
#include "query/surface_normal/contour_tracer.hpp"
#include "query/traversal/convex_elements.hpp"

namespace urto::detail {
namespace {

constexpr double default_step_pixels = 2;
constexpr double default_snap_pixels = 4;
/// Among shapes, a body counts as this many pixels across.
constexpr double pixels_per_shape = 12;

/// The least `dot(direction, point)` over a primitive.
double compute_min_projection(const Primitive& primitive, Vec2 direction) {
    double least = infinity;
    if (primitive.shape != nullptr) {
        for (const Vec2 vertex : primitive.shape->vertices())
            least = std::min(least, dot(direction, vertex));
        return least - primitive.shape->radius();
    }
    const BitGrid& grid = *primitive.mask->grid;
    const PixelBox& box = grid.solid_aabb;
    const Vec2 gradient = transpose(get_linear_part(primitive.mask->to_world)) * direction;
    const double best_column = std::min(gradient.x * box.x0, gradient.x * box.x1);
    // Rows are scanned from the lowest, until none can improve.
    for (int i = 0; i < box.height(); ++i) {
        const int y = gradient.y > 0 ? box.y0 + i : box.y1 - 1 - i;
        const double row = std::min(gradient.y * y, gradient.y * (y + 1));
        if (row + best_column >= least) break;
        const auto [first, end] = grid.find_solid_span(y, box.x0, box.x1);
        if (first < end)
            least = std::min(least, row + std::min(gradient.x * first, gradient.x * end));
    }
    return least + dot(direction, get_translation(primitive.mask->to_world));
}

}  // namespace

MoverContext::MoverContext(const PrimitiveSet& body, const PrimitiveSet& obstacles,
                           const MoverOptions& options, std::optional<Vec2> drop_point)
    : body(body),
      obstacles(obstacles),
      options(options),
      drop_point(drop_point),
      body_aabb(body.compute_aabb()),
      up(normalize(options.up / std::max(max_abs(options.up), min_divisor))),
      right(left_perp(up)),
      slope(compute_cos_sin(options.max_slope)),
      aligned_body(body.get_single() != nullptr ? body.get_single()->mask : nullptr) {
    const Primitive* only = body.get_single();
    if (only != nullptr && only->shape != nullptr) body_radius = only->shape->radius();
}

double MoverContext::get_shape_pixel(const Primitive& part, const Primitive& obstacle) const {
    const double pixel = compute_pair_pixel(part, obstacle);
    return part.mask != nullptr ? pixel
                                : std::max(pixel, std::min(body_aabb.width(), body_aabb.height()) /
                                                      pixels_per_shape);
}

double MoverContext::get_step_height(double pixel) const {
    return options.step_height.value_or(default_step_pixels * pixel);
}

double MoverContext::get_snap_distance(double pixel) const {
    return options.snap_distance.value_or(default_snap_pixels * pixel);
}

double MoverContext::get_sink_distance(double pixel) const {
    return std::max(get_snap_distance(pixel), get_step_height(pixel)) + contact_tolerance * pixel;
}

double MoverContext::compute_depth_below(const SurfaceContact& contact, Vec2 position) const {
    double least = infinity;
    body.query_aabb(body_aabb, [&](const Primitive& part) {
        least = std::min(least, compute_min_projection(part, contact.normal));
        return false;
    });
    return (dot(contact.normal, contact.point - position) - least) / dot(contact.normal, up);
}

void MoverContext::smooth_normal(SurfaceContact& contact, Vec2 facing) const {
    if (contact.mask.grid == nullptr) return;
    const auto trace = [&](const PrimitiveSet& surface) {
        return compute_contour_normal(surface, contact.mask, contact.point, facing,
                                      smoothing_pixels * compute_max_pixel_size(contact.mask),
                                      Corners::keep);
    };
    // A one-way surface is not part of the solid that it meets, nor of another body's.
    const PrimitiveFilter filter(obstacles,
                                 contact.one_way ? std::optional(contact.body) : std::nullopt);
    contact.normal =
        (obstacles.get_single() != nullptr ? trace(obstacles) : trace(PrimitiveSet(filter)))
            .value_or(contact.face);
    // Around an isolated pixel, the smoothed normal may point in any direction.
    if (dot(contact.normal, contact.face) < -unit_epsilon) contact.normal = contact.face;
}

}  // namespace urto::detail
