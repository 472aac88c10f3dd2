"""Calls every native function with seeded, mostly invalid, arguments."""

import contextlib
import inspect
import math
import random
import re
import warnings

import numpy as np

import pygame
import urto
import urto.pygame

CLASSES = [c for c in vars(urto._urto).values() if inspect.isclass(c)] + [urto.pygame.Mask]
NUMBERS = [0, 1, 1, 2, 3, 9, -1, 2**31 - 1, -(2**31), 2**64, 0.5, 1e300, math.inf, math.nan]


def create_uninitialized(cls):
    subclass = type("Sub", (cls,), {})
    return subclass.__new__(subclass)


def create_objects():
    mask, world, tiles = urto.Mask.filled(9, 9), urto.World(), urto.TileMap(4)
    tiles.set_tile(0, 0, tiles.add_tile(mask))
    animation = urto.Animation([mask], [urto.Clip("a", [0])])
    shapes = [urto.Circle((1, 1), 2), urto.Box((0, 0), (1, 1)), urto.Capsule((0, 0), (1, 1), 1)]
    ids = [world.add(geometry) for geometry in (mask, tiles, animation, shapes[0])]
    actor = pygame.sprite.Sprite()
    bits = urto.pygame.Mask((9, 9), True)
    actor.mask, actor.rect = urto.pygame.rotate_mask(bits, 5), (0, 0, 9, 9)
    return [
        *(mask, world, tiles, animation, *shapes, *ids, ids, actor, [actor], actor.mask, bits),
        *(urto.Sprite(mask), urto.PosedTileMap(tiles), urto.Pose(), urto.Mask.blank(0, 0)),
        *(urto.Polygon([(0, 0), (1, 0), (0, 1)]), world.view(), world.save(), urto.Filter()),
        *(urto.CharacterController(world, ids[0]), urto.ControllerState()),
        *(pygame.Surface((5, 5), 0, 8), pygame.Surface((5, 5), pygame.SRCALPHA)),
        *(pygame.Surface((0, 0)), np.ones((4, 2)), np.ones((3, 3, 4), np.uint8), np.array(1)),
        *(None, "a", "\udc80", b"", [], [[]], lambda *arguments: 1),
    ]


def list_callables():
    for owner in [urto._urto, urto._pygame, *CLASSES]:
        for name, member in vars(owner).items():
            if name.startswith("save_") or name in ("_fill_pygame_module", "_install_fast_paths"):
                continue
            if isinstance(member, property):
                yield from (
                    (owner, accessor) for accessor in (member.fget, member.fset) if accessor
                )
            elif callable(member) and name not in ("__new__", "__loader__"):
                yield owner, member


def main():
    rng = random.Random(1)
    uninitialized = [create_uninitialized(cls) for cls in [*CLASSES, pygame.Surface]]
    outcomes = [0, 0]

    def choose_argument(pool):
        length = rng.choice([0, 0, 0, 2, 2, 4, 6])
        if rng.random() < 0.5:
            return rng.choice(uninitialized if rng.random() < 0.1 else pool)
        return tuple(rng.choices(NUMBERS, k=length)) if length else rng.choice(NUMBERS)

    for owner, call in list_callables():
        warnings.simplefilter(rng.choice(["error", "ignore"]))
        pool = create_objects()
        receivers = [
            item
            for item in pool * 4 + uninitialized
            if inspect.isclass(owner) and isinstance(item, owner)
        ]
        keywords = re.findall(r"(\w+): [^=]*? = ", call.__doc__ or "")
        for _ in range(700):
            arguments = [choose_argument(pool) for _ in range(rng.randrange(4))]
            if receivers and rng.random() < 0.8:
                arguments.insert(0, rng.choice(receivers))
            named = {name: choose_argument(pool) for name in keywords if rng.random() < 0.1}
            outcome = 1
            with contextlib.suppress(Exception):
                call(*arguments, **named)
                outcome = 0
            outcomes[outcome] += 1
    print(*outcomes)
