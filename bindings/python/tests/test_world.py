import math

import numpy as np
import pytest

import urto
from support import create_pixel_sprite, parse_mask


def test_world_pairs_events_and_views():
    world = urto.World()
    a = world.add(parse_mask("##"), user_data=7)
    b = world.add(create_pixel_sprite(1, 0), filter=urto.Filter(category=2))
    far = world.add(urto.Circle((0, 0), 1), position=(10, 0.5))
    world.step()
    assert world.pairs() == world.begin_events() == [(a, b)]
    assert (len(world), a in world, world.bodies()) == (3, True, [a, b, far])
    assert [hit.body for hit in world.query((1.5, 0.5))] == [a, b]
    assert [hit.body for hit in world.query(create_pixel_sprite(1, 0), categories=2)] == [b]
    assert urto.raycast((-1, 0.5), (20, 0.5), world.view(ignore=[a, b])).body == far
    assert [hit.body for hit in urto.raycast_all((-1, 0.5), (20, 0.5), world)] == [a, b, far]
    assert urto.contact(world.body(a), world.others(a)).body == b
    world.set_options(a, enabled=False)
    assert world.options(a) == (urto.Filter(), 7, False, False, False)
    world.remove(b)
    world.step()
    assert world.end_events() == [(a, b)]
    with pytest.raises(urto.StaleIdError):
        world.set_position(b, (0, 0))


def test_world_poses():
    world = urto.World()
    body = world.add(parse_mask("#"), position=(1, 2), angle=1)
    world.set_pose(body, scale=3)
    assert world.pose(body) == world.sprite(body).pose == urto.Pose((1, 2), scale=3, angle=1)
    world.set_pose(body, urto.Transform(a=2))
    world.set_pose(body, position=(5, 0))
    assert world.bounds(body) == ((5, 0), (7, 1))
    world.teleport(body, urto.Pose())
    world.set_shape(body, urto.Circle((0, 0), 2))
    assert world.bounds(body).width == 4


def test_world_arrays():
    rng = np.random.default_rng(2)
    world = urto.World()
    positions = rng.random((200, 2), np.float32) * 30
    ids = world.add_many(parse_mask("###/#.."), positions, origin=(1, 1), scale=2)
    angles = rng.random(200)
    world.set_poses(ids[::-1], angle=angles[::-1], flip_x=angles[::-1] > 0.5)
    poses = world.poses(ids)
    assert np.array_equal(poses.position, positions)
    assert np.array_equal(poses.angle, angles)
    assert np.array_equal(poses.flip_x, angles > 0.5)
    assert np.array_equal(poses.scale, np.full((200, 2), 2))
    assert np.array_equal(world.bodies_array(), ids)
    world.step(threads=3)
    sprites = {int(body): world.sprite(body) for body in ids}
    overlapping = [
        [a, b] for a in sprites for b in sprites if a < b and urto.overlaps(sprites[a], sprites[b])
    ]
    assert world.pairs_array().tolist() == world.begin_events_array().tolist() == overlapping != []
    assert world.end_events_array().shape == (0, 2)

    before = world.hash()
    with pytest.raises(urto.InvalidArgumentError):
        world.set_poses(ids[:2], [(0, 0), (math.nan, 0)])
    with pytest.raises(urto.InvalidArgumentError, match=r"shape \(200, 2\), not \(3, 2\)"):
        world.set_poses(ids, positions[:3])
    assert world.hash() == before
    with pytest.raises(urto.InvalidArgumentError):
        world.add_many(parse_mask("#"), [(0, 0), (math.nan, 0)])
    assert len(world) == 200
