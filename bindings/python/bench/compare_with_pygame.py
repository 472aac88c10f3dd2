"""Compares `urto.pygame` with pygame-ce."""

import math
import random
import statistics
from types import ModuleType
from typing import Any

import pygame
import urto
import urto.pygame
from harness import Benchmark, Table

BASELINE_NAME = "pygame-ce"

# Each method, and whether it processes the whole mask.
METHODS = {
    "Mask(size)": ("Mask(size)", False),
    "Mask(size, fill)": ("Mask(size, True)", False),
    "copy": ("a.copy()", False),
    "get_size": ("a.get_size()", False),
    "get_rect": ("a.get_rect()", False),
    "get_at": ("a.get_at(point)", False),
    "set_at, on and off": ("a.set_at(point); a.set_at(point, 0)", False),
    "overlap": ("a.overlap(b, offset)", False),
    "overlap_area": ("a.overlap_area(b, offset)", True),
    "overlap_mask": ("a.overlap_mask(b, offset)", True),
    "fill": ("a.fill()", True),
    "fill and clear": ("a.fill(); a.clear()", True),
    "invert": ("a.invert()", True),
    "scale": ("a.scale(larger)", True),
    "draw": ("a.draw(b, offset)", True),
    "erase": ("a.erase(b, offset)", True),
    "count": ("a.count()", True),
    "centroid": ("a.centroid()", True),
    "angle": ("a.angle()", True),
    "outline": ("a.outline()", True),
    "convolve": ("a.convolve(b)", True),
    "connected_component": ("a.connected_component()", True),
    "connected_components": ("a.connected_components()", True),
    "get_bounding_rects": ("a.get_bounding_rects()", True),
    "to_surface": ("a.to_surface()", True),
}


def _create_method_benchmark(
    module: ModuleType, surfaces: list[pygame.Surface], statement: str
) -> Benchmark:
    rng = random.Random(2)
    cases = []
    for _ in range(8 if "convolve" in statement else 100):
        a, b = rng.choice(surfaces), rng.choice(surfaces)
        width, height = size = a.get_size()
        offset = rng.randrange(1 - b.width, width), rng.randrange(1 - b.height, height)
        point = rng.randrange(width), rng.randrange(height)
        masks = module.from_surface(a), module.from_surface(b)
        cases.append((*masks, offset, point, size, (width * 3 // 2, height * 3 // 2)))
    return Benchmark(statement, "a, b, offset, point, size, larger", cases, vars(module))


def compare_mask_methods(table: Table, size: str, surfaces: list[pygame.Surface]) -> None:
    # Edits defer some work until the next query, so the last row times the two together.
    rows = {
        name: (code, 1 if size == "small" else 2 * is_bulk)
        for name, (code, is_bulk) in METHODS.items()
    }
    rows["draw, erase, overlap"] = ("a.draw(b, point); a.erase(b, point); a.overlap(b, offset)", 0)
    for name, (statement, target) in rows.items():
        if table.is_selected(title := f"{name}, {size}"):
            benchmark, pygame_benchmark = (
                _create_method_benchmark(m, surfaces, statement) for m in (urto.pygame, pygame.mask)
            )
            table.compare(title, benchmark, BASELINE_NAME, pygame_benchmark, target)


def compare_mask_creation(table: Table, size: str, surfaces: list[pygame.Surface]) -> None:
    for name, statement in {
        "from_surface": "from_surface(surface)",
        "from_surface and overlap": "m = from_surface(surface); m.overlap(m, (5, 5))",
        "from_threshold": "from_threshold(surface, (255, 255, 255), (40, 40, 40))",
    }.items():
        benchmark, pygame_benchmark = (
            Benchmark(statement, "surface", surfaces, vars(m)) for m in (urto.pygame, pygame.mask)
        )
        table.compare(f"{name}, {size}", benchmark, BASELINE_NAME, pygame_benchmark, 2)
    # `from_surface` defers the mip chain until its first use. `Mask` does not.
    benchmark = Benchmark("Mask(surface)", "surface", surfaces, vars(urto))
    pygame_benchmark = Benchmark("from_surface(surface)", "surface", surfaces, vars(pygame.mask))
    table.compare(
        f"urto.Mask(surface), ready to rotate, {size}", benchmark, BASELINE_NAME, pygame_benchmark
    )


class Actor(pygame.sprite.Sprite):
    def __init__(
        self, module: ModuleType, image: pygame.Surface, center: Any, angle: float
    ) -> None:
        super().__init__()
        rotated_image = pygame.transform.rotate(image, angle)
        self.rect = rotated_image.get_rect(center=center)
        self.mask = module.from_surface(rotated_image)
        self.base_image = image
        self.base_mask = module.from_surface(image)
        self.angle = angle


ROTATE_MASK = "{0}.mask = rotate_mask({0}.base_mask, {0}.angle)"
REBUILD_MASK = "{0}.mask = from_surface(rotate({0}.base_image, {0}.angle))"
PYGAME_SCOPE = {"rotate": pygame.transform.rotate, **vars(pygame.mask), **vars(pygame.sprite)}


def compare_rotated_pair(table: Table, size: str, surfaces: list[pygame.Surface]) -> None:
    rng = random.Random(3)
    pygame_cases, sprites, placements = [], [], []
    for _ in range(300):
        images = rng.choice(surfaces), rng.choice(surfaces)
        angles = rng.uniform(0, 360), rng.uniform(0, 360)
        a, b = map(pygame.transform.rotate, images, angles, strict=True)
        max_offset = (a.width + b.width) // 2, (a.height + b.height) // 2
        positions = (
            (0, 0),
            (
                rng.randint(-max_offset[0], max_offset[0]),
                rng.randint(-max_offset[1], max_offset[1]),
            ),
        )
        pygame_cases.append((*images, *positions, *angles))
        pair = [
            urto.Sprite(urto.Mask(i, threshold=127), origin=(i.width / 2, i.height / 2))
            for i in images
        ]
        sprites.append((*pair, *positions, *(-math.radians(angle) for angle in angles)))
        placements.append(list(zip(images, positions, angles, strict=True)))

    names = "a, b, p, q, s, t"
    scope = {"rotate": pygame.transform.rotate, **vars(pygame.mask)}
    baseline = Benchmark(
        "m = from_surface(rotate(a, s)); n = from_surface(rotate(b, t)); "
        "r = m.get_rect(center=p); u = n.get_rect(center=q); m.overlap(n, (u.x - r.x, u.y - r.y))",
        names,
        pygame_cases,
        scope,
    )
    baseline_name = "rotate, from_surface, overlap"
    by_keyword = "a.set_pose(position=p, angle=s); b.set_pose(position=q, angle=t); overlaps(a, b)"
    table.compare(
        f"rotated {size} pair, overlaps",
        Benchmark(by_keyword, names, sprites, vars(urto)),
        baseline_name,
        baseline,
        200 if size == "medium" else 0,
    )

    urto_pairs, pygame_pairs = (
        [[Actor(module, *placement) for placement in pair] for pair in placements]
        for module in (urto.pygame, pygame.mask)
    )
    urto_statement, pygame_statement = (
        f"{update.format('a')}; {update.format('b')}; collide_mask(a, b)"
        for update in (ROTATE_MASK, REBUILD_MASK)
    )
    baseline = Benchmark(pygame_statement, "a, b", pygame_pairs, PYGAME_SCOPE)
    for name, collide_mask, target in [
        ("collide_mask", urto.pygame.collide_mask, 0 if size == "small" else 100),
        ("pygame's collide_mask", pygame.sprite.collide_mask, 0),
    ]:
        scope = {**vars(urto.pygame), "collide_mask": collide_mask}
        benchmark = Benchmark(urto_statement, "a, b", urto_pairs, scope)
        title = f"rotated {size} pair, rotate_mask and {name}"
        table.compare(title, benchmark, "rotate, from_surface, collide_mask", baseline, target)


def _create_group(module: ModuleType, surfaces: list[pygame.Surface], count: int, seed: int) -> Any:
    rng = random.Random(seed)
    # About one sprite in two overlaps one of the other group.
    mean_side = statistics.fmean(max(surface.get_size()) for surface in surfaces)
    side = int(2 * mean_side * math.sqrt(max(count, 10)))
    return pygame.sprite.Group(
        Actor(
            module,
            rng.choice(surfaces),
            (rng.randrange(side), rng.randrange(side)),
            rng.uniform(0, 360),
        )
        for _ in range(count)
    )


def compare_groups(table: Table, size: str, surfaces: list[pygame.Surface]) -> None:
    groupcollide = "groupcollide(a, b, False, False, collide_mask)"
    for name, call, counts, target in [
        ("groupcollide, 1,000 against 1,000", groupcollide, (1000, 1000), 50),
        ("groupcollide, 100 against 100", groupcollide, (100, 100), 50),
        ("groupcollide, 10 against 10", groupcollide, (10, 10), 0),
        ("spritecollide, 1 against 100", "spritecollide(one, b, False, collide_mask)", (1, 100), 0),
    ]:
        if not table.is_selected(title := f"rotated {size} {name}"):
            continue
        benchmarks = []
        for module, update, scope in [
            (urto.pygame, ROTATE_MASK, vars(urto.pygame)),
            (pygame.mask, REBUILD_MASK, PYGAME_SCOPE),
        ]:
            a, b = (
                _create_group(module, surfaces, count, seed) for seed, count in enumerate(counts)
            )
            statement = f"\n    for s in actors: {update.format('s')}\n    {call}"
            case = (a, b, a.sprites()[0], [*a, *b])
            benchmarks.append(Benchmark(statement, "a, b, one, actors", [case], scope))
        table.compare(
            title, benchmarks[0], f"{BASELINE_NAME}, masks rebuilt", benchmarks[1], target
        )
