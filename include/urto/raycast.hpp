#pragma once

#include <optional>
#include <vector>

#include <urto/body_id.hpp>
#include <urto/collider.hpp>

namespace urto {

struct RayHit {
    /// How far along the ray, from 0 to 1.
    double fraction = 0;
    Vec2 point{};
    /// The unit normal of the face that was hit. For a drawn slope, see `surface_normal`.
    Vec2 normal{};
    /// What was hit: the body of a world, the cell of a tile map, and the pixel of its mask.
    BodyId body{};
    Pixel cell{};
    Pixel pixel{};
    /// The ray started inside solid. `fraction` is 0 and `normal` points back along the ray.
    bool started_inside = false;
};

/// Where the ray first enters a solid pixel or a shape, or passes between two that meet at a
/// corner. A ray that starts on a surface, such as at the `point` of an earlier hit, and points
/// away from it misses there. An endpoint that fails `is_valid` hits nothing.
std::optional<RayHit> raycast(Vec2 from, Vec2 to, Collider target);

/// Whether `raycast` would hit, without finding the closest hit: a test for line of sight.
bool raycast_any(Vec2 from, Vec2 to, Collider target);

/// Replaces `hits` with the first hit on each body and on each cell of a tile map, nearest first.
/// It allocates only if `hits` has to grow.
void raycast_all(Vec2 from, Vec2 to, Collider target, std::vector<RayHit>& hits);

}  // namespace urto
