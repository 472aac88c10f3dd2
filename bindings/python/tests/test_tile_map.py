import urto
from support import create_pixel_sprite, parse_mask


def test_tile_maps():
    tiles = urto.TileMap(2)
    tile_id = tiles.add_tile(parse_mask("#./.."), one_way=True)
    tiles.set_tiles([[tile_id, 0], [0, tile_id]], at=(-1, 0), flip_x=[[0, 0], [0, 1]])
    assert tiles.tile_at(0, 1) == urto.Tile(tile_id, flip_x=True)
    assert tiles.cells_in(tiles.bounds()) == [(-1, 0), (0, 1)]
    assert urto.raycast((1.5, 0), (1.5, 9), tiles).cell == (0, 1)
    assert urto.overlaps(tiles.sprite_at(0, 1), (1.5, 2.5))
    posed = urto.PosedTileMap(tiles, position=(100, 0))
    assert (urto.overlaps(posed, create_pixel_sprite(98, 0)), posed.cell_at((99, 0))) == (
        True,
        (-1, 0),
    )
    tiles.set_tile(-1, 0, 0)
    assert not urto.overlaps(posed, create_pixel_sprite(98, 0))
