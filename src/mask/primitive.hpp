#pragma once

#include <urto/body_id.hpp>
#include <urto/detail/compound_collider.hpp>

#include "geometry/rounded_polygon.hpp"
#include "mask/mask_instance.hpp"

namespace urto::detail {

/// The cells of a tile map, for a query that merges adjacent solid tiles.
class TileGrid {
  public:
    /// Whether every cell in `tiles` is fully solid, and one-way only if `cell` is. `tiles` counts
    /// cells from `cell`, which must be fully solid, along the axes of that cell's mask.
    virtual bool are_tiles_solid(Pixel cell, const PixelBox& tiles) const = 0;

  protected:
    TileGrid() = default;
    TileGrid(const TileGrid&) = default;
    TileGrid& operator=(const TileGrid&) = default;
    ~TileGrid() = default;
};

/// One part of a collider: a mask instance or a valid convex shape, and its owner.
struct Primitive {
    /// Exactly one of these two is set.
    const MaskInstance* mask = nullptr;
    const RoundedPolygon* shape = nullptr;
    /// Set by a world.
    BodyId body{};
    /// Set by a tile map.
    Pixel cell{};
    /// A platform that a mover passes from below and lands on from above.
    bool one_way = false;
    /// A tile that extends past its cell, and so may overlap other tiles.
    bool oversized = false;
    /// Set for a tile whose mask is fully solid and coincides with its cell.
    const TileGrid* tile_grid = nullptr;

    Rect compute_aabb() const {
        return mask != nullptr ? compute_solid_aabb(*mask) : shape->compute_aabb();
    }
};

}  // namespace urto::detail
