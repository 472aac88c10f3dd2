#pragma once

#include <optional>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The default smoothing radius, in pixels.
inline constexpr double smoothing_pixels = 10;
/// The largest smoothing radius, in pixels.
inline constexpr double max_smoothing_pixels = 256;

/// Whether smoothing crosses a corner between two surfaces, such as a floor and a wall.
enum class Corners { blend, keep };

/// The weighted mean normal of the contour of `primitives`, sampled on the pixel grid of `mask`,
/// around the boundary edge nearest to `point`. Ties go to the normal closest to `facing`.
/// `std::nullopt` if no edge is within `radius`.
std::optional<Vec2> compute_contour_normal(const PrimitiveSet& primitives, const MaskInstance& mask,
                                           Vec2 point, Vec2 facing, double radius, Corners corners);

}  // namespace urto::detail
