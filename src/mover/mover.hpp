#pragma once

#include <optional>

#include <urto/mover.hpp>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// What a `CharacterController` adds to a move.
struct MoverHints {
    /// The offset at which the move starts.
    Vec2 start{};
    /// Where the body stood after its last move. It returns to that floor, whatever its new frame.
    std::optional<Vec2> floor_point{};
    /// The platform that an airborne body has left, and its motion since the last move.
    BodyId takeoff_body{};
    Vec2 takeoff_motion{};
    /// A point of the one-way surface that the body is dropping through.
    std::optional<Vec2> drop_point{};
    /// The limits of corner correction. Unset ones scale with the body.
    std::optional<double> head_correction = 0;
    std::optional<double> ledge_correction = 0;
    /// Unless it is zero, depenetration must have a component along this.
    Vec2 push_direction{};
};

/// Checks an option that is a distance, if it is set.
Status validate_distance(const char* name, std::optional<double> distance);

Status validate_move(Vec2 motion, const MoverOptions& options);

/// `move_and_slide`, for arguments that are valid.
Move compute_move(const Collider& body, Vec2 motion, const Collider& obstacles,
                  const MoverOptions& options, const MoverHints& hints);

}  // namespace urto::detail
