import math

import numpy as np
import pytest

import urto
from support import create_pixel_sprite, parse_mask


def test_overlaps_many_agrees_with_single_calls():
    rng = np.random.default_rng(1)
    mask = parse_mask("###/#..")
    sprites = [urto.Sprite(mask, position=p[:2], angle=p[2]) for p in rng.random((30, 3)) * 7]
    pairs = rng.integers(0, 30, (500, 2))
    hits = urto.overlaps_many(sprites, pairs)
    assert hits.dtype == bool
    assert hits.tolist() == [urto.overlaps(sprites[a], sprites[b]) for a, b in pairs]
    assert urto.overlaps_many([], []).shape == (0,)
    for bad in [(0, 30)], [(0, -1)], [(0, 2**32)], [0, 1]:
        with pytest.raises(urto.InvalidArgumentError):
            urto.overlaps_many(sprites, bad)


def create_colliders():
    mask = parse_mask("###./#..#/.##.")
    tiles, world = urto.TileMap(4), urto.World()
    tiles.set_tiles(np.full((2, 2), tiles.add_tile(mask)))
    ids = world.add_many(mask, [(0, 0), (5, 2), (1, 6)], angle=[0, 1, 2])
    return [
        urto.Sprite(mask, position=(3, 0), scale=2, angle=0.4),
        urto.Circle((4, 4), 3),
        urto.PosedTileMap(tiles, angle=-0.2),
        *(tiles, world, world.others(ids[0]), world.body(ids[1])),
    ]


def create_points(seed):
    points = np.random.default_rng(seed).uniform(-2, 10, (400, 2))
    points[:100] = points[:100].round()  # On pixel edges and corners.
    points[-2:] = (math.nan, 1), (1, math.inf)
    return points


@pytest.mark.parametrize("collider", create_colliders(), ids=type)
def test_contains_many_agrees_with_single_calls(collider):
    points = create_points(1)
    for argument in points, points[::-3], points.astype(np.float32), points.tolist():
        hits = urto.contains_many(collider, argument)
        assert hits.dtype == bool
        assert hits.tolist() == [urto.overlaps(collider, point) for point in argument]
        assert 0 < hits.sum() < len(hits)


@pytest.mark.parametrize("target", create_colliders(), ids=type)
def test_raycast_many_agrees_with_single_calls(target):
    ends = create_points(2)
    for starts in create_points(3)[::-1], (-2, -1):
        rays = zip(np.broadcast_to(starts, ends.shape), ends, strict=True)
        hits = [urto.raycast(start, end, target) for start, end in rays]
        fractions = urto.raycast_many(starts, ends, target)
        assert fractions.dtype == np.float64
        assert fractions.tolist() == [hit.fraction if hit else math.inf for hit in hits]
        assert 0 < np.isfinite(fractions).sum() < len(ends)


def test_point_and_ray_batches_validate_their_arrays():
    sprite = create_pixel_sprite(0, 0)
    assert urto.contains_many(sprite, []).shape == (0,)
    assert urto.raycast_many([], [], sprite).shape == (0,)
    assert urto.raycast_many((0, 0), [], sprite).shape == (0,)
    with pytest.raises(urto.InvalidArgumentError, match=r"points must have the shape \(n, 2\)"):
        urto.contains_many(sprite, np.zeros((4, 3)))
    with pytest.raises(urto.InvalidArgumentError, match=r"start must have the shape \(4, 2\)"):
        urto.raycast_many(np.zeros((3, 2)), np.zeros((4, 2)), sprite)
    with pytest.raises(TypeError, match="end must be numbers"):
        urto.raycast_many((0, 0), [("a", "b")], sprite)
