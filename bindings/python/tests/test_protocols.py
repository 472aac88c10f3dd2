import copy
import gc
import inspect
import pickle
import weakref
from pathlib import Path

import pytest

import urto
from support import create_pixel_sprite, parse_mask

VALUES = [
    urto.Pose((1, 2), angle=0.5, flip_y=True),
    urto.Circle((1, 2), 3),
    urto.Box((1, 2), (3, 4), 0.5),
    urto.Capsule((0, 0), (1, 1), 2),
    urto.RigidMotion((1, 2), 0.5, (3, 4)),
    urto.Polygon([(0, 0), (1, 0), (0, 1)]),
    urto.raycast((-1, 0.5), (1, 0.5), create_pixel_sprite(0, 0)),
]
FRAMED = parse_mask("#./.#").with_frame(urto.Frame(((-1, 0), (8, 8)), (0.25, 4), 2))
COPY_FUNCTIONS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("value", VALUES)
def test_repr_round_trips_through_eval(value):
    assert eval(repr(value), vars(urto).copy()) == value


def test_repr_summarizes_the_contents():
    assert (
        repr(create_pixel_sprite(1, 2))
        == "Sprite(mask=<Mask 1x1, 1 solid>, pose=Pose(position=(1.0, 2.0)))"
    )
    assert repr(urto.World()) == "<World, 0 bodies>"


@pytest.mark.parametrize(
    "duplicate", [*COPY_FUNCTIONS, lambda value: pickle.loads(pickle.dumps(value, 0))]
)
@pytest.mark.parametrize("value", [*VALUES, FRAMED, urto.Mask.blank(0, 3)])
def test_copies_are_equal(duplicate, value):
    assert duplicate(value) == value


def test_copies_share_masks_as_python_objects_do():
    mask = parse_mask("##")
    sprites = [urto.Sprite(mask, angle=1), urto.Sprite(mask, urto.Transform(b=1))]
    assert copy.copy(sprites[0]).mask is mask
    for copies in copy.deepcopy(sprites), COPY_FUNCTIONS[2](sprites):
        assert copies[0].mask is copies[1].mask is not mask
        assert [duplicate.pose for duplicate in copies] == [sprite.pose for sprite in sprites]
    copy.copy(mask).clear()
    assert mask.count() == 2


@pytest.mark.parametrize("duplicate", COPY_FUNCTIONS)
def test_a_copied_animation_keeps_its_playback_position(duplicate):
    clips = [urto.Clip("swing", [0, 1, 2], "ping_pong")]
    animation = urto.Animation([parse_mask("#"), parse_mask("##"), parse_mask("###")], clips)
    animation.play("swing")
    animation.advance(0.37)
    other = duplicate(animation)
    for _ in range(20):
        assert other.frame == animation.frame
        other.advance(0.04)
        animation.advance(0.04)


@pytest.mark.parametrize("duplicate", COPY_FUNCTIONS)
def test_a_copied_tile_map_keeps_its_cells(duplicate):
    tiles = urto.TileMap((2, 3))
    tiles.set_tile(
        -5, 7, urto.Tile(tiles.add_tile(parse_mask("#."), offset=(1, 0)), flip_diagonal=True)
    )
    tiles.set_tile(900, 0, tiles.add_tile(parse_mask(".")))
    other = (
        duplicate(urto.PosedTileMap(tiles)).tile_map
        if duplicate is not copy.copy
        else duplicate(tiles)
    )
    assert other is not tiles
    assert (other.cell_count, other.tile_at(-5, 7)) == (2, tiles.tile_at(-5, 7))
    assert other.tile_options(1) == tiles.tile_options(1)


def test_a_world_copies_but_does_not_pickle():
    world = urto.World()
    body = world.add(parse_mask("#"))
    other = copy.copy(world)
    assert other.hash() == world.hash()
    other.remove(body)
    assert body in world
    with pytest.raises(TypeError, match=r"World\.save"):
        pickle.dumps(world)


class Ship(urto.Sprite):
    def __init__(self, name):
        super().__init__(parse_mask("#"), angle=1)
        self.name = name


def test_a_subclass_pickles_with_its_attributes():
    ship = COPY_FUNCTIONS[2](Ship("a"))
    assert (type(ship), ship.name, ship.angle) == (Ship, "a", 1)


def test_a_cycle_through_a_view_is_collected():
    class Level(urto.World):
        pass

    level = Level()
    level.everything = level.view()
    reference = weakref.ref(level)
    del level
    gc.collect()
    assert reference() is None


def test_every_native_name_is_exported_and_documented():
    exported = {*urto.__all__, *urto.assets.__all__}
    for name, value in vars(urto._urto).items():
        if name.startswith("_"):
            continue
        assert name in exported
        assert value.__doc__
        members = vars(value).items() if inspect.isclass(value) else [(name, value)]
        for member_name, member in members:
            if callable(member) and not member_name.startswith("_"):
                assert "\n\n" in member.__doc__, f"{name}.{member_name}"


def test_pickle_from_version_0_1_loads():
    stored = pickle.loads(Path(__file__).with_name("version_0_1.pickle").read_bytes())
    mask = parse_mask("#.#/##.")
    assert stored["mask"] == mask
    assert (stored["sprite"].mask, stored["sprite"].pose) == (mask, urto.Pose(position=(4, 5)))
    assert stored["circle"] == urto.Circle((1, 2), 3)
    assert (stored["animation"].frame, stored["animation"].frame_count) == (1, 2)
    assert stored["tile_map"].tile_mask(stored["tile_map"].tile_at(1, 2).id) == mask
    assert (stored["pygame_mask"].get_at((1, 1)), stored["pygame_mask"].count()) == (1, 1)
