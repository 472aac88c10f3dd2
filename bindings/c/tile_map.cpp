#include "c/call.hpp"

namespace urto::capi {

TileOptions from_c(const urto_tile_options& options) {
    return {from_c(options.offset), from_c(options.scale), options.one_way != 0};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_tile_options urto_default_tile_options() { return to_c(TileOptions{}); }
urto_tile urto_default_tile() { return {}; }

urto_status urto_tile_map_create(urto_vec2 cell_size, urto_tile_map** map) {
    URTO_CHECK(map);
    return build_output(map, [&] { return TileMap::create(from_c(cell_size)); });
}

urto_status urto_tile_map_copy(const urto_tile_map* map, urto_tile_map** copy) {
    URTO_CHECK(map, copy);
    return build_output(copy, [&] { return map->value; });
}

urto_status urto_tile_map_add_tile(urto_tile_map* map, const urto_mask* mask,
                                   const urto_tile_options* options, uint32_t* id) {
    URTO_CHECK(map, mask, id);
    return catch_bad_alloc([&] {
        return write_output(map->value.add_tile(mask->value, from_c_or_default(options)), id);
    });
}

urto_status urto_tile_map_set_tile(urto_tile_map* map, int32_t x, int32_t y, urto_tile tile) {
    URTO_CHECK(map);
    return catch_bad_alloc([&] { return map->value.set_tile(x, y, from_c(tile)); });
}

urto_status urto_tile_map_set_tiles(urto_tile_map* map, urto_pixel_rect cells,
                                    const urto_tile* tiles, size_t tile_count) {
    URTO_CHECK(map, check_array(tiles, tile_count));
    return catch_bad_alloc(
        [&] { return map->value.set_tiles(from_c(cells), from_c_array(tiles, tile_count)); });
}

urto_status urto_tile_map_get_info(const urto_tile_map* map, urto_tile_map_info* info) {
    URTO_CHECK(map, info);
    const TileMap& m = map->value;
    *info = {to_c(m.cell_size()),   m.tile_count(),   m.cell_count(),
             to_c(m.cell_bounds()), to_c(m.bounds()), m.memory_bytes()};
    return URTO_OK;
}

urto_status urto_tile_map_tile_at(const urto_tile_map* map, int32_t x, int32_t y, urto_tile* tile) {
    URTO_CHECK(map, tile);
    return write_output(map->value.tile_at(x, y), tile);
}

urto_status urto_tile_map_sprite_at(const urto_tile_map* map, int32_t x, int32_t y,
                                    urto_sprite** sprite) {
    URTO_CHECK(map, sprite);
    return build_output(sprite, [&] { return map->value.sprite_at(x, y); });
}

urto_status urto_tile_map_cell_at(const urto_tile_map* map, urto_vec2 point, urto_pixel* cell) {
    URTO_CHECK(map, cell);
    return write_output(map->value.cell_at(from_c(point)), cell);
}

urto_status urto_tile_map_cells_in(const urto_tile_map* map, urto_rect area, urto_pixel* cells,
                                   size_t capacity, size_t* count) {
    URTO_CHECK(map, check_array(cells, capacity), count);
    return run_with_rollback([&] {
        return make_output_list(cells, capacity, count)
            .write_all(map->value.cells_in(from_c(area)));
    });
}

urto_status urto_tile_map_tile_mask(const urto_tile_map* map, uint32_t id, urto_mask** mask) {
    URTO_CHECK(map, mask);
    return build_output(mask, [&] { return map->value.tile_mask(id); });
}

urto_status urto_tile_map_tile_options(const urto_tile_map* map, uint32_t id,
                                       urto_tile_options* result) {
    URTO_CHECK(map, result);
    return catch_bad_alloc([&] { return write_output(map->value.tile_options(id), result); });
}

urto_status urto_posed_map_create(const urto_tile_map* map, const urto_pose* pose,
                                  urto_posed_map** posed) {
    URTO_CHECK(map, posed);
    return build_output(posed, [&] { return PosedTileMap(map->value, from_c_or_default(pose)); });
}

urto_status urto_posed_map_set_pose(urto_posed_map* posed, const urto_pose* pose) {
    URTO_CHECK(posed);
    posed->value.set_pose(from_c_or_default(pose));
    return URTO_OK;
}

urto_status urto_posed_map_set_transform(urto_posed_map* posed, const urto_transform* transform) {
    URTO_CHECK(posed, transform);
    posed->value.set_transform(from_c(*transform));
    return URTO_OK;
}

urto_status urto_posed_map_get_info(const urto_posed_map* posed, urto_posed_map_info* info) {
    URTO_CHECK(posed, info);
    *info = {posed->value.valid(), to_c(posed->value.transform()), to_c(posed->value.bounds())};
    return URTO_OK;
}

urto_status urto_posed_map_cell_at(const urto_posed_map* posed, urto_vec2 point, urto_pixel* cell) {
    URTO_CHECK(posed, cell);
    return write_output(posed->value.cell_at(from_c(point)), cell);
}
