import math

import numpy as np
import pytest

import urto
from support import create_pixel_sprite, format_mask, parse_mask


def test_results_have_named_fields():
    block = urto.Mask.filled(4, 4)
    contact = urto.contact(urto.Sprite(block), urto.Sprite(block, position=(2, 1)))
    assert (contact.area, contact.bounds.width, contact.centroid) == (6, 2, (3, 2.5))
    ray = urto.raycast((0, 0.5), (10, 0.5), create_pixel_sprite(5, 0))
    assert (ray.fraction, ray.point.x, ray.normal, ray.body) == (0.5, 5, (-1, 0), None)
    assert urto.raycast_any((0, 0.5), (10, 0.5), create_pixel_sprite(5, 0))
    assert (
        urto.sweep(create_pixel_sprite(0, 0), (20, 0), create_pixel_sprite(12, 0)).fraction == 0.55
    )
    assert (
        urto.sweep(create_pixel_sprite(0, 0), (20, 0), create_pixel_sprite(12, 0), (20, 0)) is None
    )
    start, end = urto.Pose(), urto.Pose((10, 0))
    hit = urto.sweep_poses(urto.Circle((0, 0.5), 1), start, end, create_pixel_sprite(6, 0))
    assert urto.interpolate(start, end, hit.fraction).position.x == pytest.approx(5, abs=0.02)
    assert urto.distance((0, 0.5), create_pixel_sprite(3, 0)).distance == 3
    assert urto.distance(create_pixel_sprite(0, 0), create_pixel_sprite(3, 0), limit=1) is None
    assert urto.push_out(create_pixel_sprite(0, 0), create_pixel_sprite(0.75, 0)) == (-0.25, 0)


def test_sweep_poses_follows_the_obstacle_motion():
    circle, pose, bar = urto.Circle((0, 0), 2), urto.Pose((108, 33)), urto.Box((120, -1), (40, 2))
    motion = urto.RigidMotion(translation=(20, 6), angle=math.pi, pivot=(100, 0))
    hit = urto.sweep_poses(circle, pose, pose, bar, obstacle_motion=motion)
    assert (hit.fraction, *hit.point) == pytest.approx((0.5, 110, 33), abs=0.01)
    assert urto.sweep_poses(circle, pose, pose, bar) is None


def test_the_mover_reports_its_contacts():
    move = urto.move_and_slide(create_pixel_sprite(0, 0), (2, 5), urto.Box((0, 4), (20, 2)))
    assert (move.offset, move.on_floor, move.wall) == ((2, 2), True, None)
    assert (move.floor.normal, move.touches[0].surface) == ((0, -1), "floor")
    assert urto.move_and_slide(
        create_pixel_sprite(0, 0), (0, 5), create_pixel_sprite(0, 2), up=(0, 0)
    ).on_wall


def test_a_crushed_body_is_stuck_unless_max_push_is_given():
    world = urto.World()
    floor = world.add(urto.Mask.filled(400, 16), position=(-200, 16))
    ceiling = world.add(urto.Mask.filled(400, 100), position=(-200, -99.5))
    body = urto.Sprite(urto.Mask.filled(8, 16))
    move = urto.move_and_slide(body, (0, 0), world)
    assert (move.stuck, move.offset) == (True, (0, 0))
    assert {touch.body for touch in move.touches} == {floor, ceiling}
    move = urto.move_and_slide(body, (0, 0), world, max_push=40)
    assert (move.stuck, move.offset.y) == (False, pytest.approx(32))


def test_a_body_is_not_its_own_obstacle():
    world = urto.World()
    body = world.body(world.add(parse_mask("#")))
    floor = world.add(urto.Mask.filled(60, 20), position=(-30, 3))
    move = urto.move_and_slide(body, (2, 5), world)
    assert (move.offset, move.floor.body) == ((2, 2), floor)
    assert urto.sweep(body, (0, 4), world).body == floor
    assert urto.push_out(body, world) == (0, 0)


def test_the_default_normal_radius_is_as_documented():
    ground = urto.Sprite(urto.Mask(np.arange(40)[:, None] > 20 + np.sin(np.arange(40) / 3) * 4))
    point = urto.raycast((17.5, 0), (17.5, 40), ground).point
    default, at_8, at_10 = (urto.surface_normal(point, ground, radius) for radius in (0, 8, 10))
    assert default == at_10 != at_8
    assert "10 pixels" in urto.surface_normal.__doc__


def test_geometry():
    assert 2 * urto.Vec2(1, 2) + (1, 1) - urto.Vec2(1, 0) / 2 == (2.5, 5)
    assert hash(urto.direction(math.pi)) == hash((-1, 0))
    assert urto.transform_point(urto.Pose((1, 2), scale=2).to_transform(), (1, 1)) == (3, 4)
    assert urto.intersection(((0, 0), (2, 2)), urto.Circle((2, 2), 1).bounds()) == ((1, 1), (2, 2))
    assert urto.shared_bounds(create_pixel_sprite(0, 0), create_pixel_sprite(1, 0)) is None
    assert not urto.Pose(scale=0).valid
    assert (
        format_mask(
            urto.shared_pixels(
                create_pixel_sprite(0, 0), create_pixel_sprite(0.5, 0), pixel_size=0.5
            ).mask
        )
        == "#/#"
    )
