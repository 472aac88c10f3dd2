#include "mover/slide.hpp"

#include "mask/mask_instance.hpp"
#include "mover/mover_cast.hpp"
#include "mover/primitive_filter.hpp"
#include "query/overlap/primitive_overlap.hpp"

namespace urto::detail {
namespace {

/// The length, in pixels, of a slide along an irregular surface.
constexpr double slide_pixels = 3;

}  // namespace

Slide slide_along_surface(const MoverContext& context, Vec2 from, const SurfaceContact& contact,
                          Vec2 displacement, Vec2 lift_axis, double press) {
    const double tolerance = contact.get_tolerance();
    const double distance = length(displacement);
    const Vec2 direction = displacement / distance;
    const auto get_fraction = [&](Vec2 start, Vec2 end) {
        return std::clamp(dot(end - start, direction) / distance, 0.0, 1.0);
    };
    Slide slide{from + displacement, 1, cast_body(context, from, displacement)};
    double lift = 0;
    if (slide.hit) {
        slide.position = slide.hit->position;
        slide.fraction = get_fraction(from, slide.position);
        // In a narrow passage, a lower lift may pass where the full one meets the other side.
        for (const double height : {stair_height, stair_height / 4}) {
            const Vec2 lifted = cast_to_position(
                context, from,
                lift_axis * (height * contact.pixel / dot(lift_axis, contact.normal)));
            std::optional<MoverHit> blocker = cast_body(context, lifted, displacement);
            const double fraction = blocker ? get_fraction(lifted, blocker->position) : 1;
            // A wall that leans away is not passed: the lift would only start to climb it.
            if (blocker && (fraction - slide.fraction) * distance <= stair_height * contact.pixel)
                continue;
            slide = {blocker ? blocker->position : lifted + displacement, fraction, blocker};
            lift = dot(lifted - from, lift_axis);
            break;
        }
        if (lift == 0 && slide.hit) return slide;
    }
    if (lift + press <= 0) return slide;
    // The cast goes deep enough to find a surface that it only touches.
    const double probe = std::max(press, 2 * tolerance);
    std::optional<MoverHit> surface =
        cast_body(context, slide.position, lift_axis * -(lift + probe));
    slide.position = surface ? surface->position : slide.position - lift_axis * (lift + press);
    slide.hit = surface;
    return slide;
}

double compute_slide_distance(const MoverContext& context, const SurfaceContact& contact,
                              Vec2 direction, double max_distance) {
    const double alignment = cross(contact.face, direction);
    double distance = alignment > 0 ? contact.slide_range.right : -contact.slide_range.left;
    if (std::abs(alignment) < 1 - unit_epsilon || !(distance > contact.get_tolerance() / 16))
        return std::min(slide_pixels * contact.pixel, max_distance);
    if (contact.mask.grid != nullptr) {
        // The contact lasts along the obstacle's run of solid pixels.
        const Vec2 heading = contact.mask.to_grid * direction;
        const double side = 1 / max_abs(heading);
        const Pixel step{static_cast<int>(std::round(heading.x * side)),
                         static_cast<int>(std::round(heading.y * side))};
        const bool is_along_grid =
            std::min(std::abs(heading.x), std::abs(heading.y)) * side < unit_epsilon;
        for (Pixel pixel = contact.obstacle_pixel; is_along_grid && distance < max_distance;
             distance += side) {
            pixel = {pixel.x + step.x, pixel.y + step.y};
            if (!contact.mask.grid->at(pixel.x, pixel.y) &&
                !contains_point(PrimitiveFilter(context.obstacles),
                                contact.mask.to_world * (to_point(pixel) + Vec2{0.5, 0.5})))
                break;
        }
    }
    return std::min(distance, max_distance);
}

SlideProbe probe_slide(const MoverContext& context, Vec2 from, const SurfaceContact& contact,
                       Vec2 direction) {
    const Vec2 tangent = normalize(project_onto_plane(direction, contact.normal));
    if (tangent == Vec2{}) return {{from}};
    const Slide slide = slide_along_surface(
        context, from, contact, tangent * (slide_pixels * contact.pixel), contact.normal, 0);
    return {slide, dot(slide.position - from, direction) > contact.get_tolerance()};
}

}  // namespace urto::detail
