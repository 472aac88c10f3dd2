"""A write to a copy of another object's state raises, instead of being lost."""

import copy
import pickle

import pytest

import urto
from support import parse_mask


def create_animation():
    animation = urto.Animation([parse_mask("#."), parse_mask("##")], [urto.Clip("walk", [0, 1])])
    animation.play("walk")
    return animation


def create_tile_map():
    tiles = urto.TileMap(2)
    tiles.set_tile(0, 0, tiles.add_tile(parse_mask("#.")))
    return tiles


def read_body(method, geometry):
    world = urto.World()
    return getattr(world, method)(world.add(geometry))


def assign(name, value):
    return lambda target: setattr(target, name, value)


CASES = {
    "Sprite.pose": (lambda: urto.Sprite(parse_mask("#")).pose, assign("angle", 1)),
    "PosedTileMap.pose": (lambda: urto.PosedTileMap(create_tile_map()).pose, assign("scale", 2)),
    "Sprite.bounding_circle": (
        lambda: urto.Sprite(parse_mask("#")).bounding_circle(),
        assign("radius", 9),
    ),
    "World.pose": (lambda: read_body("pose", parse_mask("#")), assign("position", (1, 1))),
    "World.sprite": (lambda: read_body("sprite", parse_mask("#")), assign("x", 1)),
    "World.sprite.set_pose": (
        lambda: read_body("sprite", parse_mask("#")),
        lambda s: s.set_pose(angle=1),
    ),
    "World.sprite.mask": (
        lambda: read_body("sprite", create_animation()).mask,
        lambda mask: mask.clear(),
    ),
    "World.animation": (lambda: read_body("animation", create_animation()), assign("frame", 1)),
    "World.animation.advance": (
        lambda: read_body("animation", create_animation()),
        lambda animation: animation.advance(1),
    ),
    "TileMap.sprite_at": (lambda: create_tile_map().sprite_at(0, 0), assign("y", 1)),
    "TileMap.tile_mask": (lambda: create_tile_map().tile_mask(1), lambda mask: mask.set(1, 0)),
    "Animation.mask": (lambda: create_animation().mask(), lambda mask: mask.invert()),
    "Animation.frames": (lambda: create_animation().frames()[0].mask, lambda mask: mask.fill()),
    "Animation.clips": (lambda: create_animation().clips, lambda clips: clips.clear()),
    "Animation.clip": (lambda: create_animation().clip.frames, lambda frames: frames.append(0)),
    "Polygon.points": (
        lambda: urto.Polygon([(0, 0), (1, 0), (0, 1)]).points,
        lambda points: points.__setitem__(0, (5, 5)),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_write_raises_and_a_copy_is_writable(name):
    read, write = CASES[name]
    with pytest.raises((AttributeError, TypeError), match="read-only copy"):
        write(read())
    for duplicate in copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value)):
        write(duplicate(read()))


def test_records_are_immutable():
    options = read_body("options", parse_mask("#"))
    for record, field in [
        (options, "enabled"),
        (options.filter, "category"),
        (urto.Sprite(parse_mask("#")).position, "x"),
        (urto.Sprite(parse_mask("#"), urto.Transform()).pose, "tx"),
        (urto.Circle((0, 0), 1).center, "x"),
        (parse_mask("#").frame, "pixel_size"),
        (create_tile_map().tile_at(0, 0), "flip_x"),
        (create_tile_map().tile_options(1), "one_way"),
        (create_animation().frames()[0], "duration"),
    ]:
        with pytest.raises(AttributeError):
            setattr(record, field, 0)


def test_a_pose_is_a_snapshot_that_can_be_copied_and_assigned():
    sprite = urto.Sprite(parse_mask("#"))
    start, pose = sprite.pose, copy.copy(sprite.pose)
    pose.angle = 1
    assert sprite.angle == 0
    sprite.pose = pose
    assert (sprite.angle, start) == (1, urto.Pose())
    sprite.pose = start
    sprite.x = 2
    assert sprite.pose == urto.Pose((2, 0))


def test_an_atlas_of_an_animation_is_writable():
    atlas = urto.assets.Atlas.from_animation(create_animation())
    atlas.frames[0].mask.clear()
    atlas.clips[0].frames.append(0)
    assert atlas.animation().mask(0).count() == 0
