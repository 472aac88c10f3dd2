#include "src/arrays.hpp"
#include "src/objects.hpp"

namespace urto::python {

URTO_RECORD(Tile, id, flip_x, flip_y, flip_diagonal);
URTO_RECORD(TileOptions, offset, scale, one_way);
URTO_PYTHON_TYPE(TileOrId, "urto._values.Tile | int");

namespace {

Status set_tile_block(TileMap& self, const ArrayLike& argument, Pixel first_cell,
                      const ArrayLike& flip_x, const ArrayLike& flip_y,
                      const ArrayLike& flip_diagonal) {
    const InputArray<TileId> ids(argument, "ids", any_length, any_length);
    const std::size_t row_count = ids.length(0);
    const std::size_t column_count = ids.length(1);
    if (!std::in_range<int>(std::max(row_count, column_count)))
        return Error{ErrorCode::too_large,
                     std::format("ids has the shape ({}, {}), but each side must fit in 32 bits",
                                 row_count, column_count)};
    const InputArray<std::uint8_t> flips_x(flip_x, "flip_x", row_count, column_count);
    const InputArray<std::uint8_t> flips_y(flip_y, "flip_y", row_count, column_count);
    const InputArray<std::uint8_t> flips_diagonal(flip_diagonal, "flip_diagonal", row_count,
                                                  column_count);
    std::vector<Tile> tiles(row_count * column_count);
    for (std::size_t i = 0; i < tiles.size(); ++i)
        tiles[i] = {ids[i], flips_x[i] != 0, flips_y[i] != 0, flips_diagonal[i] != 0};
    return self.set_tiles(
        {first_cell.x, first_cell.y, static_cast<int>(column_count), static_cast<int>(row_count)},
        tiles);
}

}  // namespace

void bind_tile_map(nb::module_& module) {
    bind_class<TileMap>(module, "TileMap",
                        "A sparse grid of tiles that share masks. Pass it to any query as it is, "
                        "or as a `PosedTileMap`.")
        .def(
            "__init__",
            [](TileMap* self, Scale cell_size) {
                new (self) TileMap(unwrap(TileMap::create(cell_size.factors)));
            },
            "cell_size"_a)
        .def(
            "copy", [](const TileMap& self) { return self; },
            "A copy of the cells, which shares the tiles' masks.")
        .def(
            "add_tile",
            [](TileMap& self, const Mask& mask, Vec2 offset, Scale scale, Flag one_way) {
                return self.add_tile(mask, {offset, scale.factors, one_way});
            },
            "mask"_a, nb::kw_only(), "offset"_a = make_default_pair(0, 0), "scale"_a = 1.0,
            "one_way"_a = false,
            "Adds a tile definition, aligned to its cell's bottom-left corner. Returns its id.")
        .def(
            "set_tile",
            [](TileMap& self, int x, int y, const TileOrId& tile) {
                return self.set_tile(x, y,
                                     PyTuple_Check(tile.object.ptr())
                                         ? load<Tile>(tile.object)
                                         : Tile{load<TileId>(tile.object)});
            },
            "x"_a, "y"_a, "tile"_a, "Fills a cell, or empties it if the id is 0.")
        .def("set_tiles", &set_tile_block, "ids"_a, "at"_a = make_default_pair(0, 0), nb::kw_only(),
             "flip_x"_a = false, "flip_y"_a = false, "flip_diagonal"_a = false,
             "Sets a block of cells from rows of ids, with its first cell `at` (column, row).")
        .def("tile_at", &TileMap::tile_at, "x"_a, "y"_a, "A cell's tile; id 0 if it is empty.")
        .def(
            "sprite_at",
            [](const TileMap& self, int x, int y) {
                const Sprite sprite = self.sprite_at(x, y);
                return ReadOnly{make_sprite_object(sprite, sprite.transform())};
            },
            "x"_a, "y"_a, "A cell's tile as a sprite in map space, with a read-only pose.")
        .def("cell_at", &TileMap::cell_at, "point"_a, "The cell that contains a map-space point.")
        .def("cells_in", &TileMap::cells_in, "area"_a,
             "The filled cells whose tiles' AABBs overlap an area, in row-major order.")
        .def_prop_ro("cell_size", &TileMap::cell_size)
        .def_prop_ro("tile_count", &TileMap::tile_count, "The number of tile definitions.")
        .def_prop_ro("cell_count", &TileMap::cell_count, "The number of filled cells.")
        .def(
            "tile_mask",
            [](const TileMap& self, TileId id) { return ReadOnly{unwrap(self.tile_mask(id))}; },
            "id"_a, "A read-only copy of a tile definition's mask.")
        .def("tile_options", &TileMap::tile_options, "id"_a,
             "A tile definition's offset, scale and one-way flag.")
        .def("cell_bounds", &TileMap::cell_bounds,
             "The bounding rectangle, in cells, of the filled cells.")
        .def("bounds", &TileMap::bounds, "An axis-aligned bounding box (AABB) of all tiles.")
        .def("memory_bytes", &TileMap::memory_bytes,
             "Bytes allocated, including the tiles' masks.");
}

}  // namespace urto::python
