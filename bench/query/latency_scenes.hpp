#pragma once

// Sprites that approach a fixed collider, for the latency suite.

#include <urto/tile_map.hpp>

#include "support/approaches.hpp"

namespace urto::bench {

/// `get_hills` as tiles of 16 pixels.
TileMap create_hill_tile_map();

/// Rotated sprites that descend on `ground`, which must have the extent of `get_hills`.
std::vector<Approach> generate_ground_approaches(Query query,
                                                 std::span<const SpriteImage* const> images,
                                                 Collider ground, int count);

/// Rotated sprites that approach `shape`, which must be centered on the origin, from any direction.
std::vector<Approach> generate_shape_approaches(Query query,
                                                std::span<const SpriteImage* const> images,
                                                const Shape& shape, int count);

}  // namespace urto::bench
