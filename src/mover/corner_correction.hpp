#pragma once

#include "mover/move_state.hpp"

namespace urto::detail {

/// Moves an airborne body aside, if only its corner has met a ceiling or a ledge. Returns whether
/// it did.
bool correct_corner(MoveState& state, const SurfaceContact& contact, Surface surface);

}  // namespace urto::detail
