#pragma once

// Continuous collision detection (CCD) for fast bodies, from their poses at the last step.

#include "world/bodies.hpp"

namespace urto::detail {

/// The `PreviousPose` that equals the body's current pose.
PreviousPose make_previous_pose(const Bodies& bodies, const Body& body);

/// Whether the body is fast and has moved or rotated. Requires `bodies.has_ccd()`.
bool is_swept(const Bodies& bodies, std::uint32_t index);

/// Expands `volume` to enclose the body's motion since the last step.
void expand_to_swept_aabb(const Bodies& bodies, std::uint32_t index, BoundingVolume& volume);

enum class CcdResult { miss, hit, started_inside };

/// Sweeps two bodies against each other. Returns `miss` if neither `is_swept`.
CcdResult run_ccd(const Bodies& bodies, std::uint32_t a, std::uint32_t b);

}  // namespace urto::detail
