#include "mover/mover.hpp"

#include <algorithm>
#include <numbers>

#include "base/errors.hpp"
#include "mover/depenetration.hpp"
#include "mover/move_state.hpp"
#include "mover/mover_cast.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/push_out/mtv_search.hpp"
#include "query/traversal/convex_elements.hpp"

namespace urto {
namespace detail {
namespace {

/// The larger pixel size of the body and of what is near it.
double find_nearby_pixel(const MoverContext& context, Vec2 position) {
    double pixel = 0;
    const double margin = max_abs(context.body_aabb.max - context.body_aabb.min) / 4;
    context.body.query_aabb(context.body_aabb, [&](const Primitive& part) {
        if (part.mask != nullptr) pixel = part.mask->min_pixel_size;
        context.obstacles.query_aabb(
            inflate_aabb(translate_aabb(context.body_aabb, position), margin),
            [&](const Primitive& obstacle) {
                pixel = std::max<double>(pixel, obstacle.mask != nullptr
                                                    ? obstacle.mask->min_pixel_size
                                                    : context.get_shape_pixel(part, obstacle));
                return obstacle.mask != nullptr;
            });
        return true;
    });
    return pixel;
}

/// Whether `floor` continues the surface that the body stood on.
bool is_previous_floor(const MoveState& state, const std::optional<SurfaceContact>& floor) {
    return floor && !floor->is_wedge && state.hints.floor_point &&
           floor->is_coplanar(*state.hints.floor_point,
                              state.context.get_sink_distance(floor->pixel));
}

/// The furthest that a change of frame may take the feet from the floor.
double compute_frame_gap(const MoverContext& context) {
    return max_abs(context.body_aabb.max - context.body_aabb.min) / 2;
}

/// Frees a body that was on a floor, and keeps it there: straight up out of that floor, as each new
/// frame would otherwise slip downhill, and straight across out of a wall.
std::optional<Vec2> find_push_along_floor(const MoveState& state) {
    const MoverContext& context = state.context;
    const auto find_push = [&](Vec2 direction, double limit) {
        return find_safe_push_along(context.body, state.position, context.obstacles, direction,
                                    limit);
    };
    if (const std::optional<Vec2> lift = find_push(context.up, compute_frame_gap(context))) {
        std::optional<MoverHit> hit =
            cast_to_support(context, {state.position + *lift, length(*lift)});
        if (hit && is_previous_floor(state, find_floor(context, *hit))) return lift;
    }
    const std::optional<Vec2> push =
        find_safe_depenetration(context.body, state.position, context.obstacles, context.up);
    const double lateral = push ? dot(*push, context.right) : 0;
    if (!push || lateral == 0 || dot(*push, context.up) <= 0) return push;
    return find_push(context.right * std::copysign(1.0, lateral), 2 * length(*push))
        .value_or(*push);
}

/// Frees the body if it is inside solid. Returns false if it cannot be freed.
bool depenetrate(MoveState& state) {
    const MoverContext& context = state.context;
    const Vec2 position = state.position;
    if (!overlaps_at(context.body, position, context.obstacles, false)) return true;
    std::optional<Vec2> push;
    if (context.options.max_push) {
        push =
            find_mtv(context.body, position, context.obstacles, *context.options.max_push, false);
    } else if (state.hints.floor_point && context.up != Vec2{}) {
        push = find_push_along_floor(state);
    } else {
        push = find_safe_depenetration(context.body, position, context.obstacles, context.up);
    }
    const Vec2 direction = state.hints.push_direction;
    if (!push || (direction != Vec2{} && dot(*push, direction) <= 0)) return false;
    state.position += *push;
    return true;
}

/// Keeps the feet above a one-way platform that rises faster than the body that jumped off it.
void stay_above_takeoff_platform(MoveState& state) {
    const MoverContext& context = state.context;
    if (!(dot(state.hints.takeoff_motion, context.up) > 0) || context.options.drop_through) return;
    const Vec2 previous = state.position + state.hints.takeoff_motion;
    const std::optional<MoverHit> hit = cast_to_support(
        context, {.position = state.position, .previous = previous, .with_solid = false});
    if (!hit) return;
    const SurfaceContact& contact = hit->contacts[0];
    if (contact.body == state.hints.takeoff_body &&
        context.compute_depth_below(contact, previous) <= stair_height * contact.pixel)
        state.position = hit->position;
}

/// Finds the floor that the body starts on, or leaves it if that is a platform to drop through.
void find_initial_floor(MoveState& state) {
    const MoverContext& context = state.context;
    const bool is_rising = dot(state.motion, context.up) > 0;
    const bool was_on_floor = state.hints.floor_point.has_value();
    if (context.up == Vec2{} || (is_rising && !was_on_floor)) return;
    const double pixel = find_nearby_pixel(context, state.position);
    const double drop =
        contact_tolerance * pixel + (was_on_floor ? context.get_snap_distance(pixel) : 0);
    std::optional<MoverHit> hit = cast_to_support(context, {state.position, drop});
    if (!hit && was_on_floor) {
        const double gap = compute_frame_gap(context);
        hit = cast_to_support(context, {state.position, gap, state.position + context.up * gap});
        if (hit && !is_previous_floor(state, find_floor(context, *hit))) hit.reset();
    }
    if (hit && hit->contacts[0].one_way && context.options.drop_through) {
        // The body goes below the depth at which the next move would take it to have sunk in.
        const double depth =
            context.get_sink_distance(pixel) +
            (contact_tolerance + (hit->contacts[0].mask.grid != nullptr ? stair_height : 0)) *
                pixel;
        const double distance =
            depth - dot(hit->position - state.position - state.motion, context.up);
        if (!is_rising && distance > 0)
            state.position = cast_to_position(context, state.position, context.up * -distance);
        hit = cast_to_support(
            context,
            {.position = state.position, .drop = contact_tolerance * pixel, .with_one_way = false});
    }
    const std::optional<SurfaceContact> floor = hit ? find_floor(context, *hit) : std::nullopt;
    if (!hit || !floor) return;
    state.position = hit->position;
    if (!is_rising) state.floor = floor;
}

/// A new frame may leave a walking body a stair above its floor. One that is really falling is
/// faster.
void land_from_small_gap(MoveState& state) {
    const MoverContext& context = state.context;
    const double fall = -dot(state.motion, context.up);
    if (!(fall > 0) || dot(state.motion, context.right) == 0) return;
    const double pixel = find_nearby_pixel(context, state.position);
    if (fall >= pixel) return;
    std::optional<MoverHit> hit = cast_to_support(
        context, {.position = state.position,
                  .drop = std::min(context.get_snap_distance(pixel), stair_height * pixel),
                  .with_one_way = !context.options.drop_through});
    const std::optional<SurfaceContact> floor = hit ? find_floor(context, *hit) : std::nullopt;
    if (!hit || !floor || floor->is_wedge) return;
    state.position = hit->position;
    state.floor = floor;
}

void run_move(MoveState state) {
    const MoverContext& context = state.context;
    Move& move = state.move;
    if (!depenetrate(state)) {
        move.stuck = true;
        move.offset = state.position;
        visit_holding_contacts(context.body, state.position, context.obstacles,
                               [&](const SweepHit& hit) {
                                   state.add_touch({context.classify_surface(hit.normal), hit.point,
                                                    hit.normal, hit.body, hit.cell});
                               });
        return;
    }
    const Vec2 start = state.position;
    stay_above_takeoff_platform(state);
    find_initial_floor(state);
    while (state.motion != Vec2{} && state.can_continue())
        (state.floor ? move_on_floor : move_airborne)(state);
    if (!state.floor) land_from_small_gap(state);
    // Casts stop just short of a hit, but far from zero rounding may take that away.
    if (state.position != start && !depenetrate(state)) state.position = start;
    if (state.floor) state.record_contact(*state.floor, Surface::floor);
    move.on_floor = state.floor.has_value();
    move.offset = state.position + Vec2{};
}

}  // namespace

void MoveState::record_contact(const SurfaceContact& contact, Surface surface) {
    const Touch touch{surface, contact.point, contact.normal, contact.body, contact.cell};
    add_touch(touch);
    if (surface == Surface::floor) {
        move.floor = touch;
    } else {
        (surface == Surface::wall ? move.wall : move.ceiling) = touch;
        (surface == Surface::wall ? move.on_wall : move.on_ceiling) = true;
    }
}

void MoveState::add_touch(const Touch& touch) {
    const auto is_same = [&](const Touch& other) {
        return other.surface == touch.surface && other.body == touch.body &&
               other.cell == touch.cell;
    };
    if (move.touch_count < Move::max_touches && std::ranges::none_of(move.touches(), is_same))
        move.touch_list[move.touch_count++] = touch;
}

Status validate_distance(const char* name, std::optional<double> distance) {
    if (!distance || (*distance >= 0 && is_finite_and_bounded(*distance))) return {};
    return invalid_argument_error("{} must be in [0, {}], got {}",
                                  {name, max_magnitude, *distance});
}

Status validate_move(Vec2 motion, const MoverOptions& options) {
    if (!is_finite_and_bounded(motion)) {
        return invalid_argument_error("motion must be finite and within {}, got {}",
                                      {max_magnitude, motion});
    }
    if (!is_finite_and_bounded(options.up)) {
        return invalid_argument_error("MoverOptions::up must be finite and within {}, got {}",
                                      {max_magnitude, options.up});
    }
    if (!(options.max_slope >= 0 && options.max_slope < std::numbers::pi / 2)) {
        return invalid_argument_error(
            "MoverOptions::max_slope must be in [0, pi/2) radians, got {}", {options.max_slope});
    }
    if (Status status = validate_distance("MoverOptions::step_height", options.step_height);
        !status)
        return status;
    if (Status status = validate_distance("MoverOptions::snap_distance", options.snap_distance);
        !status)
        return status;
    if (!(options.max_push.value_or(0) >= 0)) {
        return invalid_argument_error("MoverOptions::max_push must be >= 0, got {}",
                                      {*options.max_push});
    }
    return {};
}

Move compute_move(const Collider& body, Vec2 motion, const Collider& obstacles,
                  const MoverOptions& options, const MoverHints& hints) {
    const PrimitiveSet others(obstacles, find_own_body(obstacles, body));
    Move move;
    with_primitives(body, [&](const PrimitiveSet& moving) {
        run_move({MoverContext(moving, others, options, hints.drop_point), hints, move, motion,
                  hints.start});
    });
    return move;
}

}  // namespace detail

Result<Move> move_and_slide(Collider body, Vec2 motion, Collider obstacles,
                            const MoverOptions& options) {
    if (const Status status = detail::validate_move(motion, options); !status)
        return status.error();
    return detail::compute_move(body, motion, obstacles, options, {});
}

}  // namespace urto
