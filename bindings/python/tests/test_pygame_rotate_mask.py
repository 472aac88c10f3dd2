"""`rotate_mask` against the mask of the image that `pygame.transform` gives."""

import copy
import math
import pickle
import random

import pytest

import pygame
import urto
from support import create_noise_surface, get_bits
from urto import pygame as urto_pygame


def create_surface(rng):
    size = [rng.choice([1, 2, 7, 20, 33, 64, 65, 150]) for _ in range(2)]
    if rng.random() < 0.5:
        return create_noise_surface(rng, size, rng.choice([0, 0.002, 0.05, 0.5, 1]))
    surface = pygame.Surface(size, pygame.SRCALPHA)
    corners = [[rng.randrange(side) for side in size] for _ in range(5)]
    pygame.draw.polygon(surface, "white", corners, rng.randrange(2))
    return surface


def choose_angle(rng):
    near_quarter_turn = 90 * rng.randrange(-4, 5) + rng.choice([0, 1e-9, 1e-4, -1e-3, 0.1])
    return rng.choice([rng.uniform(-720, 720), 15 * rng.randrange(-48, 48), near_quarter_turn])


def choose_scale(rng):
    pair = (rng.uniform(-3, 3), rng.uniform(-3, 3))
    return rng.choice([1, 1, 1, 1, 2, 0.29, rng.uniform(0, 3), pair, (0.04, 5), (-1, 1)])


def create_reference(surface, angle, scale=1):
    x, y = scale if isinstance(scale, tuple) else (scale, scale)
    scaled = pygame.transform.scale_by(surface, (abs(x), abs(y)))
    flipped = pygame.transform.flip(scaled, x < 0, y < 0) if all(scaled.size) else scaled
    return pygame.mask.from_surface(pygame.transform.rotate(flipped, angle))


def create_case(rng):
    """A function that returns a new lazy mask, and pygame's mask."""
    surface, angle, scale = create_surface(rng), choose_angle(rng), choose_scale(rng)
    base = urto_pygame.from_surface(surface)
    return lambda: urto_pygame.rotate_mask(base, angle, scale), create_reference(
        surface, angle, scale
    )


@pytest.mark.parametrize("seed", range(4))
def test_size_and_bits_match_pygame(seed):
    rng = random.Random(seed)
    for _ in range(400):
        create_mask, expected = create_case(rng)
        mask = create_mask()
        assert mask.get_rect() == expected.get_rect()
        assert get_bits(mask) == get_bits(expected)


@pytest.mark.parametrize("angle", [1e7, -123456789, 90 * 2**24, 90 * 2**25, 1e30, 1e-300])
@pytest.mark.parametrize("size", [(17, 32), (0, 5), (5, 0), (1500, 3)])
def test_extreme_angles_and_sizes_match_pygame(angle, size):
    surface = create_noise_surface(random.Random(1), size, 0.5)
    actual = urto_pygame.rotate_mask(urto_pygame.from_surface(surface), angle)
    assert get_bits(actual) == get_bits(create_reference(surface, angle))


@pytest.mark.parametrize("seed", range(4))
def test_lazy_overlap_gives_the_point_that_pygame_does(seed):
    rng = random.Random(seed)
    hit_count = 0
    for _ in range(300):
        (create_a, a), (create_b, b) = create_case(rng), create_case(rng)
        pairs = [(create_a(), create_b()), (create_a().copy(), create_b())]
        pairs.append((create_a(), create_b().copy()))
        for _ in range(30):
            offset = [rng.randint(-m, n) for n, m in zip(a.get_size(), b.get_size(), strict=True)]
            expected = a.overlap(b, offset)
            assert [left.overlap(right, offset) for left, right in pairs] == [expected] * 3
            hit_count += expected is not None
    assert hit_count > 500


def test_lazy_overlap_finds_single_pixels_in_large_masks():
    rng = random.Random(1)
    base, probe = urto_pygame.Mask((4000, 3000)), urto_pygame.Mask((1, 1), True)
    for _ in range(3):
        base.set_at((rng.randrange(4000), rng.randrange(3000)))
    for angle in 0.001, 45, 89.999, 200.3:
        lazy = urto_pygame.rotate_mask(base, angle, 1.5)
        rects = urto_pygame.rotate_mask(base, angle, 1.5).get_bounding_rects()
        assert len(rects) == 3
        for rect in rects:
            assert any(lazy.overlap(probe, (x, rect.top)) for x in range(rect.left, rect.right))


def get_comparable(value):
    if isinstance(value, urto_pygame.Mask | pygame.mask.Mask):
        return get_bits(value)
    if isinstance(value, pygame.Surface):
        return pygame.image.tobytes(value, "RGBA")
    if isinstance(value, float):
        return round(value, 9)
    return [get_comparable(item) for item in value] if isinstance(value, list) else value


OTHER = object()
CALLS = {
    **dict.fromkeys(["overlap", "overlap_area", "overlap_mask", "draw", "erase"], (OTHER, (3, -2))),
    **dict.fromkeys(["get_at", "set_at", "scale"], ((9, 8),)),
    "convolve": (OTHER,),
}


@pytest.mark.parametrize("name", [name for name in dir(pygame.mask.Mask) if name[0] != "_"])
@pytest.mark.parametrize("receiver_module", [urto_pygame, pygame.mask])
@pytest.mark.parametrize("operand_module", [urto_pygame, pygame.mask])
def test_every_method_matches_pygame(name, receiver_module, operand_module):
    surface = create_noise_surface(random.Random(1), (70, 20), 0.3)

    def call(receiver, operand):
        arguments = [operand if value is OTHER else value for value in CALLS.get(name, ())]
        return get_comparable([getattr(receiver, name)(*arguments), receiver, operand])

    assert call(
        urto_pygame.rotate_mask(receiver_module.from_surface(surface), 20),
        urto_pygame.rotate_mask(operand_module.from_surface(surface), -50, scale=0.8),
    ) == call(create_reference(surface, 20), create_reference(surface, -50, 0.8))


def test_a_rotated_pygame_mask_is_an_operand_for_pygame():
    base = pygame.mask.Mask((20, 4), True)
    assert base.overlap_area(urto_pygame.rotate_mask(base, 90), (0, 0)) == 16


def write_through_buffer(mask):
    memoryview(mask)[0, 1] = 0


@pytest.mark.parametrize(
    "edit",
    [
        urto_pygame.Mask.clear,
        urto_pygame.Mask.invert,
        write_through_buffer,
        lambda mask: mask.set_at((4, 1), 0),
        lambda mask: mask.erase(urto_pygame.Mask((3, 3), True), (0, 0)),
        lambda mask: mask.shared().set(4, 1, False),
        lambda mask: mask.__init__((9, 4)),
    ],
)
def test_an_edit_of_the_base_affects_only_later_rotations(edit):
    base = urto_pygame.Mask((9, 4), True)
    earlier = urto_pygame.rotate_mask(base, 90)
    edit(base)
    assert urto_pygame.rotate_mask(base, 90).count() == base.count() < 36
    assert earlier.count() == 36


def test_an_edit_through_an_earlier_alias_reaches_later_rotations():
    base = urto_pygame.Mask((9, 4), True)
    alias, view = base.shared(), memoryview(base)
    counts = [urto_pygame.rotate_mask(base, 90).count()]
    alias.set(0, 0, False)
    counts.append(urto_pygame.rotate_mask(base, 90).count())
    view[0, 1] = 0
    counts.append(urto_pygame.rotate_mask(base, 90).count())
    assert counts == [36, 35, 26]


def test_an_edit_of_a_rotated_mask_affects_no_other():
    base = urto_pygame.Mask((9, 4), True)
    edited, sibling = urto_pygame.rotate_mask(base, 0), urto_pygame.rotate_mask(base, 0)
    edited.clear()
    assert edited.overlap(sibling, (0, 0)) is None
    assert base.count() == sibling.count() == 36


@pytest.mark.parametrize("module", [urto_pygame, pygame.mask])
def test_rotating_twice_copying_and_pickling(module):
    surface = create_noise_surface(random.Random(2), (40, 25), 0.4)
    expected = get_bits(create_reference(pygame.transform.rotate(surface, 33), 70))
    for duplicate in copy.copy, copy.deepcopy, lambda mask: pickle.loads(pickle.dumps(mask)):
        once = duplicate(urto_pygame.rotate_mask(module.from_surface(surface), 33))
        assert get_bits(urto_pygame.rotate_mask(once, 70)) == expected


def test_invalid_arguments_raise():
    mask = urto_pygame.Mask((100, 100))
    for angle, scale in (math.nan, 1), (1e60, 1), (0, (1, math.inf)):
        with pytest.raises(urto.InvalidArgumentError, match="must be finite"):
            urto_pygame.rotate_mask(mask, angle, scale)
    for angle, scale in (0, 1e30), (45, 150):
        with pytest.raises(urto.TooLargeError, match="16384"):
            urto_pygame.rotate_mask(mask, angle, scale)
    with pytest.raises(TypeError, match="Mask"):
        urto_pygame.rotate_mask(pygame.Surface((1, 1)), 0)
