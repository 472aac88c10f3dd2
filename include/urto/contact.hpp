#pragma once

#include <optional>

#include <urto/body_id.hpp>
#include <urto/collider.hpp>

namespace urto {

/// The intersection of two colliders, in world units.
struct Contact {
    double area = 0;
    Rect bounds{};
    Vec2 centroid{};
    /// The unit direction in which translating `a` reduces the area fastest: out of `b`. If one
    /// contains the other, it points from the AABB center of `b` to that of `a`, and is zero if the
    /// AABBs are equal.
    Vec2 normal{};
    /// The body and the tile map cell of `b` that share the most area.
    BodyId body{};
    Pixel cell{};
};

/// `std::nullopt` unless `overlaps(a, b)`. Swapping the operands only negates the normal.
///
/// The area, bounds and centroid are exact at any pose, except that the outline of a circle or a
/// capsule is cut into 128 chords.
std::optional<Contact> contact(Collider a, Collider b);

}  // namespace urto
