#pragma once

#include "mask/primitive.hpp"

namespace urto::detail {

/// `grow_solid_box` grows by up to this many pixels at a constant cost, whatever its `radius`.
inline constexpr int growth_window_radius = 3;

/// A solid rectangle of pixels that contains the solid pixel `seed`, and extends by up to about the
/// world distance `radius` from it. For a tile it may extend past the mask, over adjacent tiles.
/// For a shape it is the single element (0, 0).
PixelBox grow_solid_box(const Primitive& primitive, Pixel seed, double radius);

}  // namespace urto::detail
