"""One call of each main feature, to show the overhead of the binding."""

import math

import numpy as np

import pygame
import urto
from harness import Benchmark, Table

PER_PAIR = {
    "overlaps": "overlaps(a, b)",
    "overlaps, point": "overlaps(a, point)",
    "Sprite(mask, position, angle)": "Sprite(mask, position=point, angle=1.0)",
    "contact": "contact(a, b)",
    "raycast": "raycast(point, (0, 0), a)",
    "sweep": "sweep(a, point, b)",
    "distance": "distance(a, b)",
    "push_out": "push_out(a, b)",
    "move_and_slide on a tile map": "move_and_slide(walker, (2, 3), tiles)",
    "shared_pixel_count": "shared_pixel_count(a, b)",
    "erase and stamp a circle": "ground.erase(crater); ground.stamp(crater)",
    "World.set_pose": "world.set_pose(first, position=point, angle=1.0)",
    "World.query, point": "world.query(point)",
}

BATCHES = {
    "Mask from a 256x256 array": (
        "Mask(rgba)",
        "NumPy's packbits",
        "np.packbits(rgba[..., 3] > 0)",
    ),
    "overlaps_many, 10,000 pairs": (
        "overlaps_many(sprites, pairs)",
        "a call for each",
        "[overlaps(sprites[i], sprites[j]) for i, j in pairs.tolist()]",
    ),
    "contains_many, 10,000 points": (
        "contains_many(sprites[0], points)",
        "a call for each",
        "[overlaps(sprites[0], point) for point in points.tolist()]",
    ),
    "raycast_many, 10,000 rays": (
        "raycast_many(points, points[::-1], sprites[0])",
        "a call for each",
        "[raycast(p, q, sprites[0]) for p, q in zip(points.tolist(), points[::-1].tolist())]",
    ),
    "10,000 bodies: set_poses, step, pairs_array": (
        "angles[:] += 0.01; world.set_poses(ids, positions, angle=angles); "
        "world.step(); world.pairs_array()",
        "a call for each",
        "angles[:] += 0.01; "
        "[world.set_pose(i, angle=a) for i, a in zip(ids.tolist(), angles.tolist())]; "
        "world.step(); world.pairs()",
    ),
}


def create_rotated_mask(surface: pygame.Surface, angle: float) -> pygame.Mask:
    return pygame.mask.from_surface(pygame.transform.rotate(surface, angle))


def compare_features(table: Table, surfaces: list[pygame.Surface]) -> None:
    rng = np.random.default_rng(4)
    masks = [urto.Mask(surface) for surface in surfaces]
    sprites = [
        urto.Sprite(mask, position=position, origin=urto.Vec2(*mask.size) / 2, angle=angle)
        for mask in masks * 8
        for position, angle in [(rng.uniform(-70, 70, 2), rng.uniform(0, math.tau))]
    ]
    tiles = urto.TileMap(16)
    tiles.set_tiles(np.full((1, 40), tiles.add_tile(urto.Mask.filled(16, 16))), at=(-20, 0))
    world = urto.World()
    positions = rng.uniform(0, 15_000, (10_000, 2))
    ids = world.add_many(masks[0], positions)
    scope = {
        **vars(urto),
        "np": np,
        "mask": masks[0],
        "tiles": tiles,
        "walker": urto.Sprite(urto.Mask.filled(12, 20), position=(0, -20)),
        "ground": urto.Mask.filled(1024, 1024),
        "crater": urto.Circle((500, 500), 20),
        "world": world,
        "first": int(ids[0]),
        "ids": ids,
        "positions": positions,
        "angles": rng.uniform(0, math.tau, 10_000),
        "sprites": sprites,
        "pairs": rng.integers(0, len(sprites), (10_000, 2)),
        "points": rng.uniform(-140, 140, (10_000, 2)),
        "rgba": urto.Mask.from_shape(256, 256, urto.Circle((128, 128), 120)).to_rgba(),
    }
    cases = [(a, b, tuple(b.position)) for a, b in zip(sprites, reversed(sprites), strict=True)]
    pair = "create_rotated_mask(a, 30).overlap(create_rotated_mask(b, 50), (20, 20))"
    pygame_benchmark = Benchmark(
        pair, "a, b", list(zip(surfaces, reversed(surfaces), strict=True)), globals()
    )
    for name, statement in PER_PAIR.items():
        benchmark = Benchmark(statement, "a, b, point", cases, scope)
        table.compare(name, benchmark, "a rotated overlap in pygame-ce", pygame_benchmark)
    for name, (statement, baseline_name, baseline_statement) in BATCHES.items():
        benchmark, baseline = (
            Benchmark(code, "_", [None], scope) for code in (statement, baseline_statement)
        )
        table.compare(name, benchmark, baseline_name, baseline)
