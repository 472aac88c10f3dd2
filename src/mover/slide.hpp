#pragma once

#include <optional>

#include "mover/mover_context.hpp"

namespace urto::detail {

/// A move along a smoothed surface.
struct Slide {
    Vec2 position;
    /// The fraction of the displacement that was made.
    double fraction = 0;
    /// What ended it early; otherwise the surface that it still touches, if any.
    std::optional<MoverHit> hit{};
};

/// Moves the body by `displacement`, which is along the plane of `contact`, passing over pixel
/// stairs as if they were that plane. It lifts off along the unit vector `lift_axis` to do so, and
/// then presses back by up to `press` more.
Slide slide_along_surface(const MoverContext& context, Vec2 from, const SurfaceContact& contact,
                          Vec2 displacement, Vec2 lift_axis, double press);

/// The longest slide along `direction`, up to `max_distance`, that cannot pass an opening.
double compute_slide_distance(const MoverContext& context, const SurfaceContact& contact,
                              Vec2 direction, double max_distance);

struct SlideProbe {
    Slide slide;
    /// It ends further along the direction than it started.
    bool makes_progress = false;
};

/// A slide of a few pixels along `contact`, toward the unit vector `direction`.
SlideProbe probe_slide(const MoverContext& context, Vec2 from, const SurfaceContact& contact,
                       Vec2 direction);

inline Vec2 project_onto_plane(Vec2 vector, Vec2 normal) {
    return left_perp(normal) * dot(vector, left_perp(normal));
}

}  // namespace urto::detail
