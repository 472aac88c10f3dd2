"""Differential tests of `urto.pygame.Mask` against pygame's, on random input."""

import copy
import math
import pickle
import random

import pytest

import pygame
import urto
from support import create_noise_surface, get_bits
from urto import pygame as urto_pygame

FORMATS = [(0, 8), (0, 15), (0, 16), (pygame.SRCALPHA, 16), (0, 24), (0, 32), (pygame.SRCALPHA, 32)]


def get_comparable(value):
    if isinstance(value, urto_pygame.Mask | pygame.mask.Mask):
        value = value.to_surface()
    if isinstance(value, pygame.Surface):
        return value.get_size(), pygame.image.tobytes(value, "RGBA")
    if isinstance(value, float):
        return round(value, 9)
    return [get_comparable(item) for item in value] if isinstance(value, list) else value


def choose_size(rng):
    return tuple(rng.choice([2, 7, 30, 63, 64, 65, 150, 600]) for _ in range(2))


def create_circle_surface(rng):
    surface = pygame.Surface(choose_size(rng), pygame.SRCALPHA)
    for _ in range(rng.randrange(6)):
        center = [rng.randrange(side) for side in surface.get_size()]
        pygame.draw.circle(surface, "white", center, rng.randrange(1, 20), rng.randrange(3))
    return surface


def create_random_surface(rng, flags, depth, size=(37, 11)):
    surface = pygame.Surface(size, flags, depth)
    if depth == 8:
        surface.set_palette([[rng.randrange(2) * 99] * 3 for _ in range(256)])
    colors = [rng.getrandbits(min(depth, 24)) for _ in range(4)]
    if flags and depth == 32:
        colors = [rng.choice(colors) | alpha << 24 for alpha in (0, 1, 127, 128, 255, 255)]
    for x in range(size[0]):
        for y in range(size[1]):
            surface.set_at((x, y), rng.choice(colors))
    return surface, colors


@pytest.mark.parametrize("seed", range(12))
def test_random_call_sequences_agree_with_pygame(seed):
    rng = random.Random(seed)
    pool = [
        (urto_pygame.from_surface(s), pygame.mask.from_surface(s))
        for s in (create_circle_surface(rng) for _ in range(4))
    ]
    for _ in range(250):
        pair, other = rng.choice(pool), rng.choice(pool)
        point = [rng.randrange(side) for side in pair[0].get_size()]
        offset = (rng.randrange(-70, 70), rng.randrange(-70, 70))
        name, *arguments = rng.choice(
            [(name, other, offset) for name in ("overlap", "overlap_area", "overlap_mask")]
            + [(name, other, offset) for name in ("draw", "erase")] * 3
            + [
                (name,)
                for name in ("fill", "clear", "invert", "count", "centroid", "angle", "copy")
            ]
            + [(name,) for name in ("get_bounding_rects", "connected_components", "get_rect")]
            + [("get_at", point), ("set_at", point, 0), ("set_at", point), ("get_size",)]
            + [("connected_component",)]
            + [("outline", rng.randrange(1, 4)), ("connected_component", point)]
            + [("scale", choose_size(rng))]
        )
        results = [
            getattr(pair[side], name)(*[a[side] if a is other else a for a in arguments])
            for side in (0, 1)
        ]
        assert get_comparable(results[0]) == get_comparable(results[1]), (name, arguments)
        if isinstance(results[0], urto_pygame.Mask):
            pool[rng.randrange(len(pool))] = tuple(results)
    assert all(get_comparable(a) == get_comparable(b) for a, b in pool)


@pytest.mark.parametrize("seed", range(6))
def test_convolve_agrees_with_pygame(seed):
    rng = random.Random(seed)
    surfaces = create_circle_surface(rng), create_circle_surface(rng), create_circle_surface(rng)
    offset = (rng.randrange(-9, 9), rng.randrange(-9, 9))
    results = []
    for module in (urto_pygame, pygame.mask):
        a, b, output = map(module.from_surface, surfaces)
        results.append([a.convolve(b), a.convolve(b, None, offset), a.convolve(b, output, offset)])
    assert get_comparable(results[0]) == get_comparable(results[1])


@pytest.mark.parametrize(("flags", "depth"), FORMATS)
@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize("kind", ["plain", "subsurface", "faded", "run_length"])
def test_from_surface_agrees_with_pygame(flags, depth, keyed, kind):
    surface, colors = create_random_surface(random.Random(depth), flags, depth)
    if keyed:
        surface.set_colorkey(colors[-1], pygame.RLEACCEL if kind == "run_length" else 0)
    if kind == "subsurface":
        surface = surface.subsurface((3, 2, 34, 9))
    if kind == "faded":
        surface.set_alpha(40)
    pygame.Surface((9, 9), 0, 32).blit(surface, (0, 0))
    for threshold in (-1, 0, 127, 128, 254, 255, 300):
        mask = urto_pygame.from_surface(surface, threshold)
        assert get_comparable(mask) == get_comparable(pygame.mask.from_surface(surface, threshold))
    assert not surface.get_locked()


@pytest.mark.parametrize(("flags", "depth"), FORMATS)
@pytest.mark.parametrize(("other_flags", "other_depth"), FORMATS)
def test_from_threshold_agrees_with_pygame(flags, depth, other_flags, other_depth):
    rng = random.Random(depth)
    surface, colors = create_random_surface(rng, flags, depth)
    other, _ = create_random_surface(
        rng, other_flags, other_depth, rng.choice([(37, 11), (45, 13)])
    )
    surface.set_colorkey(colors[0])
    for limits in [(1, 1, 1), (90, 120, 200), (0, 255, 255), "gray50", 0x405060]:
        for arguments in [(limits,), (limits, other), (limits, other, 0), ()]:
            for color in surface.get_at((0, 0)), colors[1]:
                actual, expected = (
                    module.from_threshold(surface, color, *arguments)
                    for module in (urto_pygame, pygame.mask)
                )
                assert type(actual) is urto_pygame.Mask
                assert get_bits(actual) == get_bits(expected), (color, arguments)


def test_from_threshold_does_not_read_past_a_smaller_surface():
    large, small = pygame.Surface((9, 9), 0, 16), pygame.Surface((2, 3), 0, 16)
    assert urto_pygame.from_threshold(large, "black", (9, 9, 9), small).count() == 6


@pytest.mark.parametrize(("flags", "depth"), FORMATS)
def test_to_surface_agrees_with_pygame(flags, depth):
    rng = random.Random(depth)
    shape = create_circle_surface(random.Random(3))
    source, _ = create_random_surface(rng, flags, depth)
    for options in (
        {},
        {"setcolor": "red", "unsetcolor": None, "dest": (-3, 2)},
        {"setsurface": source, "unsetcolor": (1, 2, 3, 4), "area": (2, 3, 50, 20)},
    ):
        targets = [create_random_surface(random.Random(1), flags, depth)[0] for _ in range(2)]
        for module, target in zip((urto_pygame, pygame.mask), targets, strict=True):
            assert module.from_surface(shape).to_surface(target, **options) is target
        assert get_comparable(targets[0]) == get_comparable(targets[1])


@pytest.mark.parametrize("seed", range(4))
def test_points_order_and_ties_agree_with_pygame_on_noise(seed):
    rng = random.Random(seed)
    for _ in range(300):
        surfaces = [
            create_noise_surface(
                rng,
                (rng.choice([2, 9, 70, 200]), rng.randrange(1, 30)),
                rng.choice([0.03, 0.1, 0.3]),
            )
            for _ in range(2)
        ]
        offset = (rng.uniform(-150, 150), rng.uniform(-5, 5))
        actual, expected = (
            [
                a.overlap(b, offset),
                a.get_bounding_rects(),
                get_bits(a.connected_component()),
                [get_bits(component) for component in a.connected_components(2)],
            ]
            for a, b in (
                map(module.from_surface, surfaces) for module in (urto_pygame, pygame.mask)
            )
        )
        assert actual == expected


@pytest.mark.parametrize("offset", [(1, 0), (-3, 0), (0, 1), (0, -2), (65, 1), (0, 0)])
def test_a_mask_as_its_own_operand_agrees_with_pygame(offset):
    surface = create_noise_surface(random.Random(1), (150, 9), 0.05)
    kernel = create_noise_surface(random.Random(2), (3, 3), 0.5)
    for edit in (
        lambda mask, other: mask.draw(mask, offset),
        lambda mask, other: mask.erase(other=mask, offset=offset),
        lambda mask, other: mask.convolve(other, mask, offset),
        lambda mask, other: other.convolve(mask, output=mask, offset=offset),
    ):
        results = []
        for module in urto_pygame, pygame.mask:
            mask = module.from_surface(surface)
            result = edit(mask, module.from_surface(kernel))
            results.append((result is mask, get_bits(mask)))
        assert results[0] == results[1]


@pytest.mark.parametrize("offset", [(math.nan, 0), (0, math.inf), (-0.9, 3.9), ((1, 2),)])
def test_unusual_offsets_agree_with_pygame(offset):
    a, b = urto_pygame.Mask((4, 4), True), pygame.mask.Mask((4, 4), True)
    assert a.overlap(a, offset) == b.overlap(b, offset)


def test_the_buffer_is_live_and_writable():
    results = []
    for module in urto_pygame, pygame.mask:
        mask = module.Mask((70, 3))
        with memoryview(mask) as view:
            view[1, 2] = 0b101
            mask.set_at((3, 1))
            state = view.format, view.shape, view.strides, view.tolist(), mask.count()
            view[0, 0] = 1
        results.append((state, mask.get_bounding_rects()))
    assert results[0] == results[1]


def test_masks_past_the_side_limit_agree_with_pygame():
    surface = create_noise_surface(random.Random(1), (20000, 3), 0.1)
    results = []
    for module in urto_pygame, pygame.mask:
        level, probe = module.from_surface(surface), module.Mask((9, 2), True)
        level.erase(probe, (19000, 0))
        masks = [level, module.Mask((20000, 1), True), probe.scale((17000, 2))]
        masks += [probe.convolve(level), module.from_threshold(surface, "black", (1, 1, 1))]
        points = [probe.overlap(level, (-19000, -1)), level.overlap(probe, (19500, 0))]
        results.append((points, [get_bits(mask) for mask in masks]))
    assert results[0] == results[1]


def test_components_of_a_mask_one_pixel_wide():
    # There is no reference: pygame misses components, hangs or crashes.
    mask = urto_pygame.Mask((1, 5))
    mask.set_at((0, 1))
    mask.set_at((0, 3))
    assert mask.get_bounding_rects() == [(0, 1, 1, 1), (0, 3, 1, 1)]
    assert mask.connected_component().outline() == [(0, 1)]


def test_a_shared_mask_sees_every_edit_both_ways():
    mask = urto_pygame.Mask((8, 8))
    mask.invert()
    sprite = urto.Sprite(mask.shared(), angle=0.1)
    for edit, hits in [
        (mask.clear, False),
        (mask.fill, True),
        (mask.invert, False),
        (lambda: mask.draw(urto_pygame.Mask((8, 8), True), (0, 0)), True),
    ]:
        edit()
        assert urto.overlaps(sprite, (3, 3)) == hits
        assert urto.overlaps(sprite, urto.Circle((3, 3), 1)) == hits
    sprite.mask.set(0, 0, False)
    assert (mask.get_at((0, 0)), mask.count()) == (0, 63)


class Named(urto_pygame.Mask):
    def __init__(self, name):
        super().__init__((70, 3))
        self.name = name


def test_pickles_and_deep_copies():
    mask = Named("a")
    mask.set_at((69, 2))
    for duplicate in pickle.loads(pickle.dumps(mask)), copy.deepcopy(mask):
        assert (type(duplicate), duplicate.name, duplicate.outline()) == (Named, "a", [(69, 2)])


def test_errors_name_the_invalid_argument():
    mask = urto_pygame.Mask((2, 2))
    with pytest.raises(TypeError, match="'offset' is missing"):
        mask.overlap(mask)
    with pytest.raises(TypeError, match="unexpected keyword argument 'where'"):
        mask.get_at(where=(0, 0))
    with pytest.raises(TypeError, match=r"pygame\.mask\.Mask, not urto\._urto\.Mask"):
        mask.overlap(mask.shared(), (0, 0))
    with pytest.raises(ValueError, match="16384"):
        urto_pygame.Mask((2**30, 1))
