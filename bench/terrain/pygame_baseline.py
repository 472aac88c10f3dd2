"""Runs pygame-ce's mask methods on request, for the benchmark that starts it.

Reads `add WIDTH HEIGHT` followed by RGBA bytes, `clear`, or `run NAME REPEATS`, and answers each
run with an empty line. It first prints its version.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from pygame.mask import Mask

import pygame


@dataclass
class Fixture:
    surface: pygame.Surface
    mask: Mask
    scratch: Mask
    brush: Mask
    double_size: tuple[int, int]


OPERATIONS: dict[str, Callable[[Fixture], object]] = {
    "from_surface": lambda s: pygame.mask.from_surface(s.surface, 0),
    "count": lambda s: s.mask.count(),
    "centroid": lambda s: s.mask.centroid(),
    "angle": lambda s: s.mask.angle(),
    "outline": lambda s: s.mask.outline(),
    "connected_components": lambda s: s.mask.connected_components(),
    "connected_component": lambda s: s.mask.connected_component(),
    "get_bounding_rects": lambda s: s.mask.get_bounding_rects(),
    "convolve": lambda s: s.mask.convolve(s.brush),
    "scale": lambda s: s.mask.scale(s.double_size),
    "overlap_area": lambda s: s.mask.overlap_area(s.mask, (3, 2)),
    "overlap_mask": lambda s: s.mask.overlap_mask(s.mask, (3, 2)),
    "draw+erase": lambda s: (s.scratch.draw(s.mask, (3, 2)), s.scratch.erase(s.mask, (1, 1))),
    "invert": lambda s: s.scratch.invert(),
    "fill+clear": lambda s: (s.scratch.fill(), s.scratch.clear()),
    "copy": lambda s: s.mask.copy(),
    "from_threshold": lambda s: pygame.mask.from_threshold(s.surface, (9, 9, 9), (40, 40, 40)),
    "to_surface": lambda s: s.mask.to_surface(s.surface),
}


def read_fixture(width: int, height: int) -> Fixture:
    pixels = sys.stdin.buffer.read(4 * width * height)
    surface = pygame.image.frombytes(pixels, (width, height), "RGBA")
    mask = pygame.mask.from_surface(surface, 0)
    brush = mask.scale((min(width, 64), min(height, 64)))
    return Fixture(surface, mask, mask.copy(), brush, (2 * width, 2 * height))


def main() -> None:
    if not getattr(pygame, "IS_CE", False):
        sys.exit("this is pygame, not pygame-ce")
    print(pygame.version.ver, flush=True)
    fixtures: list[Fixture] = []
    while line := sys.stdin.buffer.readline():
        match line.decode().split():
            case ["add", width, height]:
                fixtures.append(read_fixture(int(width), int(height)))
            case ["clear"]:
                fixtures.clear()
            case ["run", name, repeats]:
                operation = OPERATIONS[name]
                for fixture in fixtures * int(repeats):
                    operation(fixture)
                print(flush=True)


if __name__ == "__main__":
    main()
