#include "mover/corner_correction.hpp"

#include "mover/mover_cast.hpp"

namespace urto::detail {
namespace {

/// The default limit: a quarter of the body's narrower side, and at most 4 pixels.
double compute_default_correction(const MoverContext& context, const SurfaceContact& contact) {
    return std::min(std::min(context.body_aabb.width(), context.body_aabb.height()) / 4,
                    4 * contact.pixel);
}

bool correct_head(MoveState& state, double limit) {
    const MoverContext& context = state.context;
    std::optional<Vec2> best;
    for (const Vec2 side : {context.right, -context.right}) {
        if (dot(side, state.motion) < 0) continue;
        // A sloped ceiling gives way by less than this rise, so it is no corner.
        const Vec2 rise = context.up * (2 * limit);
        const Vec2 aside = cast_to_position(context, state.position, side * limit);
        if (cast_body(context, aside, rise)) continue;
        const Vec2 shift =
            cast_to_position(context, aside + rise, state.position - aside) - rise - state.position;
        if (!best || length(shift) < length(*best)) best = shift;
    }
    if (!best || cast_body(context, state.position + *best, context.up * (2 * limit))) return false;
    state.position += *best;
    return true;
}

bool correct_ledge(MoveState& state, const SurfaceContact& wall, double limit) {
    const MoverContext& context = state.context;
    const double lateral_distance = dot(state.motion, context.right) * state.remaining;
    const double distance = std::min(std::abs(lateral_distance), wall.pixel);
    if (distance <= wall.get_tolerance()) return false;
    const Vec2 ahead = context.right * std::copysign(distance, lateral_distance);
    const Vec2 lifted = cast_to_position(context, state.position, context.up * limit);
    if (cast_body(context, lifted, ahead)) return false;
    std::optional<MoverHit> hit = cast_to_support(
        context, {.position = lifted + ahead, .drop = limit, .with_one_way = false});
    const std::optional<SurfaceContact> floor = hit ? find_floor(context, *hit) : std::nullopt;
    if (!hit || !floor || floor->is_wedge ||
        context.compute_depth_below(*floor, state.position) > limit + wall.get_tolerance())
        return false;
    state.position = hit->position;
    state.remaining *= 1 - distance / std::abs(lateral_distance);
    state.floor = floor;
    return true;
}

}  // namespace

bool correct_corner(MoveState& state, const SurfaceContact& contact, Surface surface) {
    const MoverContext& context = state.context;
    const bool is_rising = dot(state.motion, context.up) > 0;
    if (context.up == Vec2{} || surface != (is_rising ? Surface::ceiling : Surface::wall))
        return false;
    const double limit = (is_rising ? state.hints.head_correction : state.hints.ledge_correction)
                             .value_or(compute_default_correction(context, contact));
    return limit > 0 &&
           (is_rising ? correct_head(state, limit) : correct_ledge(state, contact, limit));
}

}  // namespace urto::detail
