import copy
import gc
import math
import pickle
import weakref

import pytest

import urto

GRAVITY = (0, 1)


def create_scene(one_way: bool = True) -> tuple[urto.World, int, urto.CharacterController]:
    """An 8x16 body that stands on a platform, whose top is at y = 16."""
    world = urto.World()
    platform = world.add(urto.Mask.filled(60, 4), position=(-20, 16), one_way=one_way)
    controller = urto.CharacterController(world, world.add(urto.Mask.filled(8, 16)))
    assert controller.move_body(GRAVITY).on_floor
    return world, platform, controller


def test_unpickled_state_repeats_a_ride() -> None:
    world, platform, controller = create_scene()
    snapshot, state = world.save(), controller.state
    assert state.floor_body == platform and copy.deepcopy(state) == state
    for _ in range(2):
        world.set_position(platform, (-17, 16))
        controller.move_body(GRAVITY)
        assert world.pose(controller.body).position.x == pytest.approx(3)
        assert controller.platform_velocity == pytest.approx((3, 0))
        world.restore(snapshot)
        controller.state = pickle.loads(pickle.dumps(state))
        assert controller.state == state


def test_default_state_is_that_of_a_new_controller() -> None:
    world, _, controller = create_scene()
    assert urto.CharacterController(world, controller.body).state == urto.ControllerState()


def test_keeps_its_world_alive_and_drops_through_a_platform() -> None:
    controller = create_scene()[2]
    gc.collect()
    controller.drop_through_platform()
    assert controller.move_body((0, 5)).offset.y == 5


def test_reference_cycle_through_a_world_subclass_is_collected() -> None:
    class Level(urto.World):
        controller: urto.CharacterController

    level = Level()
    level.controller = urto.CharacterController(level, level.add(urto.Mask.filled(1, 1)))
    reference = weakref.ref(level)
    del level
    gc.collect()
    assert reference() is None


def test_crushed_by_is_the_body_that_presses_it_against_the_floor() -> None:
    world, _, controller = create_scene(one_way=False)
    assert controller.crushed_by is None
    piston = world.add(urto.Mask.filled(60, 40), position=(-20, -38))
    assert controller.move_body(GRAVITY).stuck
    assert controller.crushed_by == piston


def test_keywords_become_attributes() -> None:
    lengths = ["step_height", "snap_distance", "max_push", "head_correction", "ledge_correction"]
    options = dict(zip(lengths, range(5), strict=True))
    options |= {"up": (1, 0), "max_slope": 0.5, "drop_through": True, "up_follows_floor": True}
    controller = urto.CharacterController(urto.World(), 0, **options)
    assert {name: getattr(controller, name) for name in options} == options


def test_options_change_between_moves() -> None:
    controller = create_scene()[2]
    controller.ledge_correction = -1
    with pytest.raises(urto.InvalidArgumentError, match="ledge_correction"):
        controller.move_body(GRAVITY)
    controller.ledge_correction = None
    controller.up_follows_floor = True
    assert controller.move_body(GRAVITY).on_floor
    controller.up = (1, 0)
    assert controller.up == (1, 0)


def test_invalid_calls_raise_and_change_nothing() -> None:
    world, _, controller = create_scene()
    state = controller.state
    with pytest.raises(urto.InvalidArgumentError):
        controller.move_body((math.nan, 0))
    with pytest.raises(TypeError, match="state"):
        pickle.dumps(controller)
    world.remove(controller.body)
    with pytest.raises(urto.StaleIdError):
        controller.move_body(GRAVITY)
    assert controller.state == state
