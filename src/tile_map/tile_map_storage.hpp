#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include <urto/detail/memory.hpp>
#include <urto/tile_map.hpp>

#include "mask/primitive.hpp"
#include "tile_map/sparse_grid.hpp"

namespace urto::detail {

/// A tile definition, with its instance and overhang in cell (0, 0) for each of the 8 orientations.
struct TileDefinition {
    std::shared_ptr<MaskStorage> mask;
    TileOptions options;
    std::array<MaskInstance, 8> instances{};
    std::array<Overhang, 8> overhangs{};
    /// Whether the mask's grid coincides with the cell.
    std::array<bool, 8> matches_cell{};

    bool is_fully_solid(std::size_t orientation) const {
        return matches_cell[orientation] && mask->count() == mask->width * mask->height;
    }
};

/// The storage that a `TileMap` shares with posed maps and worlds. Its address and cell size never
/// change. A copy is a snapshot of all but the pixels of the definitions' masks, which it shares.
class TileMapStorage final : public TileGrid {
  public:
    explicit TileMapStorage(Vec2 cell_size)
        : cell_size_(cell_size), cells_per_unit_{1 / cell_size.x, 1 / cell_size.y} {}

    Vec2 cell_size() const { return cell_size_; }
    /// The definition with id n is at n - 1.
    std::span<const TileDefinition> definitions() const { return definitions_; }
    const SparseGrid& cells() const { return cells_; }

    /// Increases when a definition is added or a cell is set. Only that can change `compute_aabb`.
    std::uint64_t layout_version() const { return version_; }
    /// Also increases with edits to the definitions' masks. Linear in the number of definitions.
    std::uint64_t version() const;

    Result<TileId> add_definition(std::shared_ptr<MaskStorage> mask, const TileOptions& options);
    /// Sets the cells of `block` in row-major order. They must be in range and the tile ids valid.
    /// If an allocation fails, no cell has changed.
    void set_block(const PixelBox& block, std::span<const Tile> tiles);
    Tile get(Pixel cell) const;
    /// From the frame of a tile's mask to the map. The tile's id must be known and not 0.
    Transform compute_tile_transform(Pixel cell, Tile tile) const;

    /// As `CompoundCollider`, for the map at a pose from `make_map_instance`. The primitives carry
    /// `body`.
    bool query_aabb(const MaskInstance& pose, const Rect& area, PrimitiveVisitor visitor,
                    BodyId body = {}) const;
    Rect compute_aabb(const MaskInstance& pose) const;
    bool are_tiles_solid(Pixel cell, const PixelBox& tiles) const override;
    /// The filled cells whose tiles' masks, solid or not, overlap `area`.
    std::vector<Pixel> find_overlapping_cells(const Rect& area) const;

    /// Allocates enough that `restore(snapshot)` cannot fail.
    void reserve_for_copy(const TileMapStorage& snapshot);
    /// Restores the definitions and cells of an earlier copy.
    void restore(const TileMapStorage& snapshot);
    /// Passes all contents except the masks to `add_word`, independently of the edit history.
    void hash_contents(FunctionRef<void(std::uint64_t)> add_word) const;

  private:
    Vec2 get_cell_corner(Pixel cell) const {
        return {cell.x * cell_size_.x, cell.y * cell_size_.y};
    }
    PixelBox find_covered_cells(const Rect& area) const;

    Vec2 cell_size_;
    Vec2 cells_per_unit_;
    Vector<TileDefinition> definitions_;
    SparseGrid cells_;
    std::uint64_t version_ = 0;
};

/// The transform from a map to the world, as an instance with an empty grid. An invalid pose gives
/// `invalid_instance`.
MaskInstance make_map_instance(const Pose& pose);
MaskInstance make_map_instance(const Transform& transform);

/// Access to the private members of the public tile map classes.
struct TileAccess {
    /// Never null. A map that was moved from gives new, empty storage.
    static std::shared_ptr<TileMapStorage> get_storage(const TileMap& map) {
        return map.storage_ ? map.storage_ : create_shared<TileMapStorage>(map.get_storage());
    }
    static const std::shared_ptr<const TileMapStorage>& get_storage(const PosedTileMap& map) {
        return map.storage_;
    }
    static const MaskInstance& get_instance(const PosedTileMap& map) { return map.instance_; }
};

}  // namespace urto::detail
