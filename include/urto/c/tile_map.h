#ifndef URTO_C_TILE_MAP_H
#define URTO_C_TILE_MAP_H

#include <urto/c/base.h>

URTO_C_BEGIN

/// The bottom-left corner of a tile's frame is aligned with that of its cell.
typedef struct urto_tile_options {
    /// An offset from that position.
    urto_vec2 offset;
    urto_vec2 scale;
    /// A platform that a mover passes from below and lands on from above.
    urto_bool one_way;
} urto_tile_options;

/// The contents of a cell. The diagonal flip, which swaps x and y, applies first.
typedef struct urto_tile {
    /// The id of a tile definition, starting at 1. 0 is no tile.
    uint32_t id;
    urto_bool flip_x, flip_y, flip_diagonal;
} urto_tile;

typedef struct urto_tile_map_info {
    urto_vec2 cell_size;
    /// The numbers of tile definitions and of filled cells.
    size_t tile_count, cell_count;
    urto_pixel_rect cell_bounds;
    urto_rect bounds;
    size_t memory_bytes;
} urto_tile_map_info;

typedef struct urto_posed_map_info {
    urto_bool valid;
    urto_transform transform;
    urto_rect bounds;
} urto_posed_map_info;

URTO_API URTO_DEFAULTS urto_tile_options urto_default_tile_options(void);
URTO_API URTO_DEFAULTS urto_tile urto_default_tile(void);

/// Creates an empty, sparse grid. The top-left corner of cell (0, 0) is at the origin.
URTO_API urto_status urto_tile_map_create(urto_vec2 cell_size,
                                          URTO_OUT URTO_OWNED urto_tile_map** map);
/// Copies the cells, and shares the tiles' masks.
URTO_API urto_status urto_tile_map_copy(URTO_IN const urto_tile_map* map,
                                        URTO_OUT URTO_OWNED urto_tile_map** copy);
/// Adds a tile definition. The map shares ownership of the mask's pixels, and observes edits.
URTO_API urto_status urto_tile_map_add_tile(URTO_INOUT urto_tile_map* map,
                                            URTO_IN const urto_mask* mask,
                                            URTO_IN URTO_NULLABLE const urto_tile_options* options,
                                            URTO_OUT uint32_t* id);
URTO_API urto_status urto_tile_map_set_tile(URTO_INOUT urto_tile_map* map, int32_t x, int32_t y,
                                            urto_tile tile);
/// Sets a rectangle of cells, in row-major order.
URTO_API urto_status urto_tile_map_set_tiles(URTO_INOUT urto_tile_map* map, urto_pixel_rect cells,
                                             URTO_IN URTO_ARRAY(tile_count) const urto_tile* tiles,
                                             size_t tile_count);

URTO_API urto_status urto_tile_map_get_info(URTO_IN const urto_tile_map* map,
                                            URTO_OUT urto_tile_map_info* info);
URTO_API urto_status urto_tile_map_tile_at(URTO_IN const urto_tile_map* map, int32_t x, int32_t y,
                                           URTO_OUT urto_tile* tile);
/// A cell's tile as a sprite in map space. The sprite has no pixels if the cell is empty.
URTO_API urto_status urto_tile_map_sprite_at(URTO_IN const urto_tile_map* map, int32_t x, int32_t y,
                                             URTO_OUT URTO_OWNED urto_sprite** sprite);
URTO_API urto_status urto_tile_map_cell_at(URTO_IN const urto_tile_map* map, urto_vec2 point,
                                           URTO_OUT urto_pixel* cell);
/// The filled cells whose tiles extend into `area`, in row-major order.
URTO_API urto_status urto_tile_map_cells_in(URTO_IN const urto_tile_map* map, urto_rect area,
                                            URTO_OUT URTO_LIST(capacity, count) urto_pixel* cells,
                                            size_t capacity, URTO_OUT size_t* count);
/// A copy of a tile definition's mask.
URTO_API urto_status urto_tile_map_tile_mask(URTO_IN const urto_tile_map* map, uint32_t id,
                                             URTO_OUT URTO_OWNED urto_mask** mask);
URTO_API urto_status urto_tile_map_tile_options(URTO_IN const urto_tile_map* map, uint32_t id,
                                                URTO_OUT urto_tile_options* result);

/// Creates a tile map instance with a pose. A null `pose` is the default pose.
URTO_API urto_status urto_posed_map_create(URTO_IN const urto_tile_map* map,
                                           URTO_IN URTO_NULLABLE const urto_pose* pose,
                                           URTO_OUT URTO_OWNED urto_posed_map** posed);
URTO_API urto_status urto_posed_map_set_pose(URTO_INOUT urto_posed_map* posed,
                                             URTO_IN URTO_NULLABLE const urto_pose* pose);
URTO_API urto_status urto_posed_map_set_transform(URTO_INOUT urto_posed_map* posed,
                                                  URTO_IN const urto_transform* transform);
URTO_API urto_status urto_posed_map_get_info(URTO_IN const urto_posed_map* posed,
                                             URTO_OUT urto_posed_map_info* info);
/// The cell that contains `point`, which is in world space.
URTO_API urto_status urto_posed_map_cell_at(URTO_IN const urto_posed_map* posed, urto_vec2 point,
                                            URTO_OUT urto_pixel* cell);

URTO_C_END

#endif
