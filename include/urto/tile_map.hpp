#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <urto/detail/compound_collider.hpp>
#include <urto/detail/mask_instance.hpp>
#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/sprite.hpp>

namespace urto {

namespace detail {
class TileMapStorage;
struct TileAccess;
}  // namespace detail

/// Identifies a tile definition in one map. Ids count up from 1, and 0 is no tile.
using TileId = std::uint32_t;

/// How a tile is positioned in its cell. The bottom-left corner of its frame, after flips and
/// scale, is at the bottom-left corner of the cell, so a large tile extends up and right.
struct TileOptions {
    /// Translates the tile. Flips do not affect it.
    Vec2 offset{};
    /// Scales the mask, before any flip. Both factors must be > 0.
    Vec2 scale{1, 1};
    /// A platform that a mover passes from below and lands on from above.
    bool one_way = false;

    friend constexpr bool operator==(const TileOptions&, const TileOptions&) = default;
};

/// The contents of a cell: a tile definition in one of 8 orientations. The diagonal flip, which
/// swaps x and y, applies first; with `flip_x` it is a 90-degree rotation from +x towards +y.
struct Tile {
    TileId id = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool flip_diagonal = false;

    friend constexpr bool operator==(Tile, Tile) = default;
};

/// A sparse grid of tiles that share masks. Cell (0, 0) has its top-left corner at the origin. Pass
/// it to any query as it is, or at a pose as a `PosedTileMap`.
///
/// Posed maps and worlds share a map's cells, keep them alive and reflect edits. Moving a map keeps
/// that link. A copy has cells of its own, but shares the tiles' masks.
class TileMap final : public detail::CompoundCollider {
  public:
    /// Columns and rows run from `-max_coordinate` to `max_coordinate`.
    static constexpr int max_coordinate = 1 << 28;
    static constexpr TileId max_tiles = 1U << 24U;

    /// An empty map with cells of 1x1.
    TileMap();
    TileMap(const TileMap& other);
    TileMap(TileMap&& other) noexcept;
    TileMap& operator=(const TileMap& other);
    TileMap& operator=(TileMap&& other) noexcept;
    ~TileMap();

    /// An empty map. Each side of a cell must be from 1e-6 to 1e6.
    static Result<TileMap> create(Vec2 cell_size);

    /// Adds a tile definition. The map keeps the mask's pixels alive and reflects edits to them.
    Result<TileId> add_tile(const Mask& mask, const TileOptions& options = {});

    /// Fills a cell, or empties it if the id is 0.
    Status set_tile(int x, int y, Tile tile);
    Status set_tile(int x, int y, TileId id) { return set_tile(x, y, Tile{id}); }
    /// Sets a block of cells, row by row. If it fails, even to allocate, no cell has changed.
    Status set_tiles(const PixelRect& cells, std::span<const Tile> tiles);

    /// The id is 0 if the cell is empty.
    Tile tile_at(int x, int y) const;
    /// A cell's tile at its position in the map; an empty sprite if the cell is empty.
    Sprite sprite_at(int x, int y) const;
    /// The cell that a point of the map is in.
    Pixel cell_at(Vec2 point) const;
    /// The filled cells whose tiles overlap `area`, edges included, row by row.
    std::vector<Pixel> cells_in(const Rect& area) const;

    Vec2 cell_size() const;
    /// The number of tile definitions, which is also the highest id.
    TileId tile_count() const;
    /// A copy of a tile definition's mask.
    Result<Mask> tile_mask(TileId id) const;
    Result<TileOptions> tile_options(TileId id) const;

    /// The number of filled cells.
    std::size_t cell_count() const;
    /// The smallest block that holds every filled cell; empty if there is none.
    PixelRect cell_bounds() const;
    /// An AABB of all tiles; empty if there is none.
    Rect bounds() const;
    /// Bytes allocated, the tiles' masks included.
    std::size_t memory_bytes() const;

  private:
    friend struct detail::TileAccess;
    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;
    const detail::TileMapStorage& get_storage() const;
    detail::TileMapStorage& get_writable_storage();

    std::shared_ptr<detail::TileMapStorage> storage_;  // Null only once moved from.
};

/// A tile map at a pose: to a map what a sprite is to a mask. Flips mirror about the map's origin.
class PosedTileMap final : public detail::CompoundCollider {
  public:
    PosedTileMap(const TileMap& map, const Pose& pose);
    PosedTileMap(const TileMap& map, const Transform& transform);

    // Moving copies, so that a posed map is never left without its cells.
    PosedTileMap(const PosedTileMap&) = default;
    PosedTileMap& operator=(const PosedTileMap&) = default;
    ~PosedTileMap() = default;

    void set_pose(const Pose& pose);
    void set_transform(const Transform& transform);

    /// False if the pose is not finite or has zero scale. Such a map overlaps nothing.
    bool valid() const { return instance_.min_pixel_size > 0; }
    /// From the map to the world.
    Transform transform() const;
    /// An AABB of all tiles; empty if there is none.
    Rect bounds() const;
    /// The cell that a point of the world is in.
    Pixel cell_at(Vec2 point) const;

  private:
    friend struct detail::TileAccess;
    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;

    detail::MaskInstance instance_;
    std::shared_ptr<const detail::TileMapStorage> storage_;
};

}  // namespace urto
