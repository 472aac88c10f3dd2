#include <algorithm>
#include <utility>

#include <urto/character_controller.hpp>
#include <urto/world.hpp>

#include "base/errors.hpp"
#include "geometry/pose_math.hpp"
#include "mover/mover.hpp"

namespace urto {
namespace {

using namespace detail;

Status validate_controller(const ControllerOptions& options, const ControllerState& state) {
    if (Status status =
            validate_distance("ControllerOptions::head_correction", options.head_correction);
        !status)
        return status;
    if (Status status =
            validate_distance("ControllerOptions::ledge_correction", options.ledge_correction);
        !status)
        return status;
    for (const auto& [name, value] :
         {std::pair{"up", state.up}, std::pair{"floor_point", state.floor_point},
          std::pair{"crush_normal", state.crush_normal}}) {
        if (!is_finite_and_bounded(value)) {
            return invalid_argument_error(
                "ControllerState::{} must be finite and within {}, got {}",
                {name, max_magnitude, value});
        }
    }
    return {};
}

/// How far the point of the floor that the body stood on has moved since.
Vec2 compute_platform_motion(const Transform& current, const ControllerState& state) {
    const Transform& previous = state.floor_transform;
    if (current == previous || !is_valid(previous)) return {};
    const Vec2 local =
        inverse(get_linear_part(previous)) * (state.floor_point - get_translation(previous));
    const Vec2 motion = current * local - previous * local;
    return is_finite_and_bounded(motion) ? motion : Vec2{};
}

void record_floor(ControllerState& state, const World& world, const Touch& floor) {
    state.floor_body = floor.body;
    state.floor_transform = *world.transform(floor.body);
    state.floor_point = floor.point;
}

/// Of the contacts that hold a stuck body, the one that presses on it. Overlapping bodies come
/// first, and one that was crushing it stays the cause.
const Touch* find_crusher(const Move& move, const ControllerState& state) {
    const std::span touches = move.touches();
    auto found = std::ranges::find(touches, state.crushed_by, &Touch::body);
    if (found == touches.end()) found = touches.begin();
    return found != touches.end() ? &*found : nullptr;
}

}  // namespace

Result<Move> CharacterController::move_body(Vec2 motion) {
    World& world = *world_;
    MoverOptions effective = mover_options;
    effective.up = get_up();
    const Result<Vec2> position = world.get_position(body_);
    if (!position) return position.error();
    if (const Status status = validate_controller(options, state); !status) return status.error();
    if (const Status status = validate_move(motion, effective); !status) return status.error();

    const Vec2 start = *position;
    // A body that the game has placed keeps nothing of its last move.
    ControllerState last = state.position == start
                               ? state
                               : ControllerState{.is_drop_requested = state.is_drop_requested};
    if (last.is_drop_requested && !last.floor_body && !last.takeoff_body) {
        const Move probe = compute_move(world.body(body_), {}, world.others(body_), effective, {});
        if (probe.on_floor) record_floor(last, world, probe.floor);
    }
    const bool was_on_floor = static_cast<bool>(last.floor_body);
    const BodyId platform = was_on_floor ? last.floor_body : last.takeoff_body;
    const bool has_platform = world.contains(platform);
    const Vec2 platform_motion =
        has_platform ? compute_platform_motion(*world.transform(platform), last) : Vec2{};
    const Vec2 carry = was_on_floor ? platform_motion : Vec2{};
    const Vec2 floor_point = last.floor_point + platform_motion;
    const bool is_dropping =
        has_platform && last.is_drop_requested && dot(motion, effective.up) <= 0;
    MoverHints hints{
        .floor_point = has_platform && was_on_floor && !is_dropping ? std::optional(floor_point)
                                                                    : std::nullopt,
        .takeoff_body = platform,
        .takeoff_motion = platform_motion - carry,
        .drop_point = is_dropping ? std::optional(floor_point) : std::nullopt,
        .head_correction = options.head_correction,
        .ledge_correction = options.ledge_correction,
        .push_direction = world.contains(last.crushed_by) ? last.crush_normal : Vec2{}};
    if (carry != Vec2{}) {
        // The platform has moved already, so only the other bodies can hold the rider back.
        const Move carried =
            compute_move(world.body(body_), carry, world.others(body_, {&platform, 1}),
                         {.up = {}, .max_push = effective.max_push}, {});
        hints.start = carried.offset;
    }
    const Move move =
        compute_move(world.body(body_), motion, world.others(body_), effective, hints);
    if (move.offset != Vec2{}) {
        if (const Status status = world.set_position(body_, start + move.offset); !status)
            return status.error();
    }

    ControllerState next{.up = options.up_follows_floor ? state.up : Vec2{},
                         .position = start + move.offset,
                         .platform_velocity = carry};
    if (move.on_floor) {
        record_floor(next, world, move.floor);
        if (options.up_follows_floor) next.up = move.floor.normal;
    } else if (has_platform) {
        next.is_drop_requested = is_dropping;
        next.takeoff_body = platform;
        next.floor_transform = *world.transform(platform);
        next.floor_point = floor_point;
    }
    if (const Touch* crusher = move.stuck ? find_crusher(move, last) : nullptr) {
        next.crushed_by = crusher->body;
        next.crush_normal = crusher->body == last.crushed_by ? last.crush_normal : crusher->normal;
    }
    state = next;
    return move;
}

}  // namespace urto
