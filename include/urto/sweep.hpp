#pragma once

#include <optional>

#include <urto/body_id.hpp>
#include <urto/collider.hpp>

namespace urto {

struct SweepHit {
    /// The time of impact (TOI), from 0 to 1. There the two touch and do not overlap.
    double fraction = 0;
    /// The contact point at the TOI.
    Vec2 point{};
    /// The unit normal out of the obstacle. For a drawn slope, see `surface_normal`.
    Vec2 normal{};
    /// What was hit: the body of a world, the cell of a tile map, and the pixel of its mask.
    BodyId body{};
    Pixel cell{};
    Pixel pixel{};
    /// They overlapped at the start. `fraction` is 0 and the rest is as `contact` finds it.
    bool started_inside = false;
};

/// A shape cast: the first contact as `moving` translates by `motion`, if continuing would overlap.
/// Sliding along a surface, leaving it or stopping exactly at contact is not a hit. A motion that
/// fails `is_valid` hits nothing.
std::optional<SweepHit> sweep(Collider moving, Vec2 motion, Collider obstacle);

/// The same while the obstacle translates by `obstacle_motion`.
std::optional<SweepHit> sweep(Collider moving, Vec2 motion, Collider obstacle,
                              Vec2 obstacle_motion);

/// An obstacle's motion during a sweep: it rotates by `angle` radians about `pivot`, a point of the
/// world, as that point moves by `translation`. Both change at an even rate.
struct RigidMotion {
    Vec2 translation{};
    double angle = 0;
    Vec2 pivot{};
};

/// The first contact as a mask follows `interpolate(from, to, fraction)`, including rotation and
/// scaling, while the obstacle follows `obstacle_motion`. A pose or a motion that is not valid hits
/// nothing. A motion too long to search, such as a million revolutions beside the obstacle, hits
/// with a zero normal where the search stopped.
std::optional<SweepHit> sweep(const Mask& mask, const Pose& from, const Pose& to, Collider obstacle,
                              const RigidMotion& obstacle_motion = {});

/// The same for a shape that the poses transform. Its radius uses the smaller of the two scales,
/// and flips mirror about zero.
std::optional<SweepHit> sweep(const Shape& shape, const Pose& from, const Pose& to,
                              Collider obstacle, const RigidMotion& obstacle_motion = {});

/// Interpolates two poses linearly. The angle is not wrapped, so 0 to 2 pi is a full rotation.
/// Flips are those of `from`.
Pose interpolate(const Pose& from, const Pose& to, double fraction);

}  // namespace urto
