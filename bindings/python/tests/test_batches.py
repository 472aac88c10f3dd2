"""A batch call checks its size first, and changes nothing if it fails."""

import copy
import math
import tracemalloc

import numpy as np
import pytest

import urto
from support import create_pixel_sprite, parse_mask

MAX_BODIES = 2**24


@pytest.mark.parametrize(
    ("geometry", "keywords"),
    [
        (parse_mask("#"), {"angle": [0, 0, math.nan]}),
        (create_pixel_sprite(0, 0), {"origin": [(0, 0), (0, 0), (math.inf, 0)], "fast": True}),
        (urto.Animation([parse_mask("#")]), {"scale": [(1, 1), (1, 1), (1, math.nan)]}),
        (urto.Circle((0, 0), 1), {"scale": [(1, 1), (2, 2), (1, 2)]}),
    ],
)
def test_a_failed_add_many_preserves_the_hash_and_later_ids(geometry, keywords):
    world = urto.World()
    world.remove(world.add_many(parse_mask("#"), np.zeros((3, 2)))[1])
    reference = copy.copy(world)
    with pytest.raises(urto.InvalidArgumentError, match="entry 2"):
        world.add_many(geometry, np.zeros((3, 2)), **keywords)
    assert world.hash() == reference.hash()
    assert [world.add(parse_mask("#")) for _ in range(4)] == [
        reference.add(parse_mask("#")) for _ in range(4)
    ]


@pytest.mark.parametrize("dtype", [np.float64, np.int8])
def test_an_oversized_batch_is_rejected_before_any_allocation(dtype):
    world, tiles = urto.World(), urto.TileMap(1)
    body = world.add(parse_mask("#"))
    hash_before = world.hash()

    def broadcast(*shape):
        return np.broadcast_to(dtype(0), shape)

    tracemalloc.start()
    try:
        for call in (
            lambda: world.add_many(parse_mask("#"), broadcast(MAX_BODIES, 2)),
            lambda: world.add_many(parse_mask("#"), broadcast(2**40, 2)),
            lambda: world.set_poses(np.broadcast_to(np.uint64(body), MAX_BODIES + 1), angle=1),
            lambda: world.poses(range(2**40)),
            lambda: urto.overlaps_many([create_pixel_sprite(0, 0)], broadcast(2**40, 2)),
            lambda: urto.contains_many(world, broadcast(2**40, 2)),
            lambda: urto.raycast_many((0, 0), broadcast(2**40, 2), world),
            lambda: tiles.set_tiles(broadcast(2**20, 2**20)),
        ):
            with pytest.raises(urto.TooLargeError, match="limit"):
                call()
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
    assert world.hash() == hash_before


def test_a_failed_set_tiles_changes_no_cell():
    tiles = urto.TileMap(1)
    tile = tiles.add_tile(parse_mask("#"))
    with pytest.raises(urto.InvalidArgumentError):
        tiles.set_tiles([[tile, tile + 1]])
    assert tiles.cell_count == 0


def test_a_zero_scale_is_accepted_and_overlaps_nothing():
    world, mask = urto.World(), urto.Mask.filled(4, 4)
    ids = world.add_many(mask, np.zeros((3, 2)), scale=[(1, 1), (0, 0), (1, 0)])
    world.add(mask, scale=0)
    world.add_many(urto.Circle((0, 0), 3), [(0, 0)], scale=(0, 1))
    world.set_pose(world.add(mask), urto.Transform(a=1, b=1, c=1, d=1))
    world.teleport(world.add(mask), scale=0)
    world.step()
    assert world.pairs() == []
    assert [hit.body for hit in world.query(urto.Sprite(mask))] == [ids[0]]
    world.set_poses(ids, scale=[(0, 0), (1, 1), (1, 1)])
    world.step()
    assert world.pairs() == [tuple(ids[1:])]
    assert world.pose(ids[0]).scale == world.sprite(ids[0]).scale == (0, 0)
