#pragma once

#include <optional>

#include <urto/collider.hpp>

namespace urto {

/// The outward unit normal of the surface nearest to `point`, smoothed so that a drawn slope gives
/// its slope and not the faces of its stair steps. A shape gives its exact normal.
///
/// `radius` is in world units and is clamped to 256 pixels; 0 means 10 pixels. The result is
/// `std::nullopt` if no surface is within it, or if `point` or `radius` is invalid.
std::optional<Vec2> surface_normal(Vec2 point, Collider collider, double radius = 0);

}  // namespace urto
