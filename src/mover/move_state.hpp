#pragma once

#include <optional>

#include "mover/mover.hpp"
#include "mover/mover_context.hpp"

namespace urto::detail {

/// A move is cut into at most this many strides; those of a longer one grow.
inline constexpr int max_strides = 1024;

/// A move in progress. The motion is a constant velocity for one unit of time, and each phase
/// advances that time, so splitting a motion into several calls does not change where it ends.
struct MoveState {
    const MoverContext& context;
    const MoverHints& hints;
    Move& move;
    Vec2 motion;
    Vec2 position{};
    /// The fraction of the motion that is left.
    double remaining = 1;
    /// The contact that supports the body.
    std::optional<SurfaceContact> floor{};
    /// Bounds the iterations of all phases together.
    int stride_count = 0;

    bool can_continue() { return remaining > 0 && ++stride_count <= 8 * max_strides; }
    void record_contact(const SurfaceContact& contact, Surface surface);
    void add_touch(const Touch& touch);
};

/// The contact of a downward cast that supports the body, if one does: walkable ground, or the
/// steep surface of a wedge that it cannot slide further into.
std::optional<SurfaceContact> find_floor(const MoverContext& context, MoverHit& hit);

/// Follows the floor at the motion's speed across `up`, until the time ends or the floor does.
void move_on_floor(MoveState& state);

/// Moves freely and slides, until the time ends or the body lands.
void move_airborne(MoveState& state);

}  // namespace urto::detail
