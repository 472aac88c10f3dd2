"""Plays tests/determinism/scene.txt, whose format is in that directory's README."""

import struct

import urto
from support import ROOT

SCENE_DIRECTORY = ROOT / "tests" / "determinism"


def flatten(value):
    if isinstance(value, urto.Mask):
        sums = value.moments()
        value = (*value.size, value.count(), sums.x, sums.y, sums.xy)
    if isinstance(value, tuple | list):
        return [number for item in value for number in flatten(item)]
    return [value]


def encode_optional(result, fields=lambda result: result):
    return 0 if result is None else (1, fields(result))


def get_hit_fields(hit):
    body = -1 if hit.body is None else urto.body_index(hit.body)
    return hit.fraction, hit.point, hit.normal, body, hit.cell, hit.pixel


def parse_points(numbers):
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def parse_pose(numbers):
    return urto.Pose(*parse_points(numbers[:6]), *numbers[6:])


def run_pose_sweep(mask, *n):
    motion = urto.RigidMotion(n[19:21], n[21], n[22:24])
    return urto.sweep_poses(mask, parse_pose(n[:9]), parse_pose(n[9:18]), n[18], motion)


def create_tile_map(width, height, *masks):
    tiles = urto.TileMap((width, height))
    for mask in masks:
        tiles.add_tile(mask)
    return tiles


DEFINITIONS = {
    "mask": lambda w, h: urto.Mask.blank(int(w), int(h)),
    "circle": lambda x, y, r: urto.Circle((x, y), r),
    "box": lambda x, y, w, h, angle: urto.Box((x, y), (w, h), angle),
    "capsule": lambda *n: urto.Capsule(*parse_points(n[:4]), n[4]),
    "polygon": lambda *n: urto.Polygon(parse_points(n)),
    "sprite": lambda mask, *n: urto.Sprite(mask, parse_pose(n)),
    "matrix": lambda mask, *n: urto.Sprite(mask, urto.Transform(*n)),
    "map": create_tile_map,
    "world": urto.World,
}

QUERIES = {
    "stamp": lambda mask, brush: mask.stamp(brush).changed,
    "erase": lambda mask, brush: mask.erase(brush).changed,
    "tile": lambda tiles, x, y, tile_id, *flips: tiles.set_tile(
        int(x), int(y), (int(tile_id), *flips)
    ),
    "hash": lambda world: divmod(world.hash(), 2**32),
    "overlaps": urto.overlaps,
    "point": lambda x, y, b: urto.overlaps((x, y), b),
    "contact": lambda a, b: encode_optional(urto.contact(a, b), lambda c: c[:4]),
    "normal": lambda x, y, b: encode_optional(urto.surface_normal((x, y), b)),
    "ray": lambda *n: encode_optional(urto.raycast(n[:2], n[2:4], n[4]), get_hit_fields),
    "sweep": lambda a, x, y, b: encode_optional(urto.sweep(a, (x, y), b), get_hit_fields),
    "swing": lambda *n: encode_optional(run_pose_sweep(*n), get_hit_fields),
    "distance": lambda a, b, limit: encode_optional(urto.distance(a, b, limit), lambda n: n[:3]),
    "push": lambda a, b, limit: encode_optional(urto.push_out(a, b, limit)),
    "move": lambda a, x, y, b: urto.move_and_slide(a, (x, y), b)[:4],
    "offsets": lambda a, b: a.overlap_offsets(b),
}


class Player:
    def __init__(self, threads):
        self.threads = threads
        self.objects = {}
        self.bodies = []
        self.saved = None

    def parse_token(self, token):
        return self.objects[token] if token in self.objects else float(token)

    def play(self, command, *tokens):
        if command in DEFINITIONS:
            self.objects[tokens[0]] = DEFINITIONS[command](*map(self.parse_token, tokens[1:]))
            return None
        if command == "controller":
            world, number = map(self.parse_token, tokens[1:])
            self.objects[tokens[0]] = urto.CharacterController(world, self.bodies[int(number)])
            return None
        return (QUERIES.get(command) or getattr(self, command))(*map(self.parse_token, tokens))

    def add(self, world, geometry, *n):
        self.bodies.append(world.add(geometry, parse_pose(n[:9]), fast=n[9]))

    def pose(self, world, number, *n):
        world.set_pose(self.bodies[int(number)], parse_pose(n))

    def remove(self, world, number):
        world.remove(self.bodies[int(number)])

    def one_way(self, world: urto.World, number: float) -> None:
        world.set_options(self.bodies[int(number)], one_way=True)

    def drop(self, controller: urto.CharacterController) -> None:
        controller.drop_through_platform()

    def walk(self, controller: urto.CharacterController, x: float, y: float) -> tuple[object, ...]:
        move, state = controller.move_body((x, y)), controller.state
        floor, crusher = (
            -1 if body is None else urto.body_index(body)
            for body in (state.floor_body, state.crushed_by)
        )
        return move[:5], floor, state.platform_velocity, crusher

    def step(self, world):
        world.step(threads=self.threads)
        lists = world.pairs(), world.begin_events(), world.end_events()
        return [(len(pairs), list(map(urto.body_index, flatten(pairs)))) for pairs in lists]

    def save(self, world):
        self.saved = world.save()

    def restore(self, world):
        world.restore(self.saved)

    def bounds(self, sprite):
        circle = sprite.bounding_circle()
        return sprite.bounds(), sprite.tight_bounds(), circle.center, circle.radius

    def screen(self, a, b, size):
        return (
            urto.shared_pixel_count(a, b, pixel_size=size),
            encode_optional(urto.first_shared_pixel(a, b, pixel_size=size, order="spiral")),
            urto.rasterize(a, pixel_size=size).mask,
        )

    def describe(self, mask):
        counts = [island.count for island in mask.islands()]
        rings = [(len(outline.outer), outline.outer) for outline in mask.outlines(1)]
        return mask, encode_optional(mask.mass_properties()), len(counts), counts, len(rings), rings


def compute_scene_hash(threads):
    player = Player(threads)
    state = 2166136261
    for line in (SCENE_DIRECTORY / "scene.txt").read_text().splitlines():
        result = player.play(*line.split()) if line and not line.startswith("#") else None
        for number in [] if result is None else flatten(result):
            for byte in struct.pack("<d", number + 0.0):
                state = (state ^ byte) * 16777619 & 0xFFFFFFFF
    return f"{state:08x}"


def test_gives_the_native_hash():
    expected = (SCENE_DIRECTORY / "scene.hash").read_text().strip()
    assert compute_scene_hash(threads=1) == expected
    assert compute_scene_hash(threads=2) == expected
