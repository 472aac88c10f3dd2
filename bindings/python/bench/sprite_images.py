"""Surfaces to measure with, in the size classes of the C++ benchmarks."""

import math
import random
from pathlib import Path

import pygame

SIDES = {"small": (14, 32), "medium": (40, 128), "large": (130, 300)}


def _classify_size(surface: pygame.Surface) -> str:
    side = max(surface.get_size())
    return "small" if side <= 32 else "medium" if side <= 128 else "large" if side <= 1024 else ""


def _create_rock(rng: random.Random, width: int) -> pygame.Surface:
    height = width * rng.randint(60, 100) // 100
    lobe_count, amplitude = rng.randint(2, 7), rng.uniform(0.05, 0.3)
    vertices = []
    for angle in (math.tau * i / 90 for i in range(90)):
        radius = (1 - amplitude + amplitude * math.sin(lobe_count * angle)) / 2
        vertices.append(
            (width * (0.5 + radius * math.cos(angle)), height * (0.5 + radius * math.sin(angle)))
        )
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    pygame.draw.polygon(surface, "white", vertices)
    return surface


def load_surfaces(directory: Path | None) -> dict[str, list[pygame.Surface]]:
    """The PNG files under a directory, or generated images for a size class that has none."""
    pygame.display.set_mode((1, 1))
    paths = sorted(directory.rglob("*.[pP][nN][gG]")) if directory else []
    loaded = [pygame.image.load(path).convert_alpha() for path in paths]
    solid = [surface for surface in loaded if pygame.mask.from_surface(surface).count()]
    rng = random.Random(1)
    return {
        size: [surface for surface in solid if _classify_size(surface) == size]
        or [_create_rock(rng, rng.randint(*sides)) for _ in range(20)]
        for size, sides in SIDES.items()
    }
