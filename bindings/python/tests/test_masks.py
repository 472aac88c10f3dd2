import io
import math

import numpy as np
import pytest
from PIL import Image

import pygame
import urto
from support import create_pixel_sprite, format_mask, parse_mask

RGBA = np.random.default_rng(1).integers(0, 256, (21, 70, 4), dtype=np.uint8)
RGBA[RGBA[..., 3] < 100] = 0
SOLID = RGBA[..., 3] > 0


def encode_png(image):
    data = io.BytesIO()
    image.save(data, "png")
    return data.getvalue()


SOURCES = {
    "array": lambda: RGBA,
    "fortran order": lambda: np.asfortranarray(RGBA),
    "backwards": lambda: RGBA[::-1, ::-1].copy()[::-1, ::-1],
    "padded rows": lambda: np.pad(RGBA, ((0, 0), (0, 5), (0, 0)))[:, :70],
    "alpha slice": lambda: RGBA[..., 3],
    "gray and alpha": lambda: RGBA[..., 2:],
    "floats": lambda: RGBA / 255,
    "float32": lambda: RGBA.astype(np.float32) / 255,
    "16 bits": lambda: RGBA.astype(">u2") * 257,
    "wide integers": lambda: RGBA.astype(int),
    "plane of integers": lambda: RGBA[..., 3].astype(int),
    "lists": lambda: RGBA.tolist(),
    "memoryview": lambda: memoryview(RGBA.tobytes()).cast("B", RGBA.shape),
    "pillow": lambda: Image.fromarray(RGBA),
    "file's bytes": lambda: encode_png(Image.fromarray(RGBA)),
    "surface": lambda: pygame.image.frombytes(RGBA.tobytes(), (70, 21), "RGBA"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_the_same_pixels(source):
    assert np.array_equal(urto.Mask(SOURCES[source]()), SOLID)
    assert np.array_equal(urto.Mask(SOURCES[source](), threshold=200), RGBA[..., 3] > 200)
    assert np.array_equal(urto.Mask(SOURCES[source](), area=(3, 2, 9, 5)), SOLID[2:7, 3:12])


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "LA", "L", "1", "P"])
def test_a_file_is_the_same_by_path_by_pillow_and_by_pygame(tmp_path, mode):
    path = tmp_path / "caffè.png"
    Image.fromarray(RGBA).convert(mode).save(path)
    with Image.open(path) as image:
        assert urto.Mask(path) == urto.Mask(str(path)) == urto.Mask(image)
    assert urto.Mask(path) == urto.Mask(pygame.image.load(path))


def test_raw_pixels_and_formats():
    expected = urto.Mask(SOLID, threshold=127)
    assert np.array_equal(expected, SOLID)
    assert urto.Mask.from_rgba(RGBA.tobytes(), 70, 21) == expected
    assert urto.Mask(RGBA[..., ::-1], format="abgr") == expected
    assert urto.Mask(Image.fromarray(RGBA[..., 3]), format="alpha") == expected
    assert format_mask(urto.Mask(b"\1\0?\0\1", size=(2, 2), format="alpha", stride=3)) == "#./.#"
    assert format_mask(urto.Mask(np.broadcast_to(np.uint8([0, 9]), (2, 2)))) == ".#/.#"
    assert urto.Mask(np.zeros((0, 5, 4), np.uint8)).size == (5, 0)


def test_color_keys():
    row = np.uint8([[(255, 0, 0), (0, 0, 0), (254, 1, 0)]])
    assert format_mask(urto.Mask(row, key=(255, 0, 0))) == ".##"
    assert format_mask(urto.Mask(row, key=pygame.Color("red"), tolerance=1)) == ".#."
    assert format_mask(urto.Mask(np.uint8([[0, 7]]), key=(7, 7, 7))) == "#."
    assert format_mask(urto.Mask.match_color(row, (255, 0, 0), (1, 1, 0))) == "#.#"
    assert format_mask(urto.Mask.match_image(row, row[:, ::-1])) == ".#."
    surface = pygame.image.frombytes(row.tobytes(), (3, 1), "RGB")
    surface.set_colorkey("black")
    assert format_mask(urto.Mask(surface)) == "#.#"
    assert format_mask(urto.Mask(pygame.mask.from_surface(surface))) == "#.#"
    assert format_mask(urto.Mask(urto.pygame.from_surface(surface))) == "#.#"


@pytest.mark.parametrize(
    ("call", "exception", "pattern"),
    [
        (lambda: urto.Mask("missing.png"), OSError, "missing.png"),
        (lambda: urto.Mask(object()), TypeError, "expected a path, an array"),
        (lambda: urto.Mask(bytes(16)), ValueError, "pass size="),
        (lambda: urto.Mask(bytes(15), size=(2, 2)), ValueError, "too short"),
        (lambda: urto.Mask(np.zeros((2, 2, 5), np.uint8)), ValueError, r"\(2, 2, 5\)"),
        (lambda: urto.Mask(RGBA, format="rgb"), ValueError, "does not match"),
        (lambda: urto.Mask(RGBA, format="cmyk"), ValueError, "not one of 'rgba'"),
        (lambda: urto.Mask(RGBA * 1.0), ValueError, "from 0 to 1"),
        (lambda: urto.Mask(RGBA, key=(256, 0, 0)), ValueError, "from 0 to 255"),
        (lambda: urto.Mask(np.broadcast_to(True, (10**6, 10**6))), urto.TooLargeError, "16384"),
        (lambda: urto.Mask.blank(-1, 1), urto.InvalidArgumentError, "negative"),
        (lambda: urto.Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]), urto.Error, "conca|convex"),
        (lambda: urto.Circle((1, 2, 3), 1), TypeError, r"\(x, y\), not 3 values"),
        (
            lambda: urto.overlaps(parse_mask("#"), create_pixel_sprite(0, 0)),
            TypeError,
            r"Sprite\(mask\)",
        ),
        (lambda: urto.Sprite(parse_mask("#"), (1, 2)), TypeError, "position="),
    ],
)
def test_errors_name_the_cause(call, exception, pattern):
    with pytest.raises(exception, match=pattern):
        call()


def test_builders():
    assert format_mask(urto.Mask.from_predicate(3, 2, lambda x, y: x == y)) == "#../.#."
    assert format_mask(urto.Mask.from_shape(3, 3, urto.Circle((1.5, 1.5), 1.1))) == ".#./###/.#."
    assert format_mask(urto.Mask.from_polygon(2, 2, [(0, 0), (2.2, 0), (0, 2.2)])) == "##/#."
    framed = parse_mask("#").with_frame(urto.Frame(((0, 0), (8, 8)), (4, 4), 2))
    assert urto.Sprite(framed).tight_bounds() == ((4, 4), (6, 6))


def test_sprites_see_edits():
    mask = urto.Mask.filled(8, 8)
    sprite = urto.Sprite(mask)
    edit = mask.erase(urto.Box((14, 4), (2, 8)), pose=urto.Pose((10, 0)))
    assert edit == urto.Edit(16, urto.PixelRect(3, 0, 2, 8))
    assert not urto.overlaps(sprite, create_pixel_sprite(3, 3))
    assert [island.count for island in mask.islands()] == [24, 24]
    assert [i.first for i in mask.loose_islands(edit.dirty, urto.Anchors(True, bottom=False))] == [
        (5, 0)
    ]
    assert (
        mask.stamp(create_pixel_sprite(3, 3)).changed
        == mask.stamp(parse_mask("#"), (4, 3)).changed
        == 1
    )
    assert mask.intersect(parse_mask("##"), (3, 3)).changed == 48
    assert (mask.invert().changed, mask.fill().changed, mask.clear().changed) == (64, 2, 64)


def test_analysis_and_derived_masks():
    mask = parse_mask("..../.##./...#")
    assert (mask.count(), mask.solid_bounds(), mask.at(1, 1)) == (3, (1, 1, 3, 2), True)
    assert mask.centroid() == pytest.approx((2.5, 5.5 / 3))
    assert mask.largest_island(connectivity=4).count == 2
    assert mask.island_at((3, 2), masks="full_size").mask == mask
    assert mask.island_at((0, 0)) is None
    assert parse_mask("##").outlines()[0] == ([(0, 0), (2, 0), (2, 1), (0, 1)], [])
    assert parse_mask("##").boundary_pixels() == [(0, 0), (1, 0), (0, 0)]
    assert format_mask(mask.trim()) == format_mask(mask.crop((1, 1, 3, 2))) == "##./..#"
    assert format_mask(parse_mask("#").grow(1).shrink(1)) == ".../.#./..."
    assert format_mask(parse_mask("#.").resize(4, 1)) == "##.."
    assert mask.overlap_pixel(parse_mask("#"), (2, 1)) == (2, 1)
    assert format_mask(mask.overlap_mask(parse_mask("#"), (2, 1))) == "..../..#./...."


def test_image_export():
    mask = parse_mask("#./..")
    assert mask.to_rgba().tolist() == [[[255] * 4, [0] * 4], [[0] * 4, [0] * 4]]
    canvas = np.full((2, 3, 3), 9, np.uint8)
    mask.paint(canvas, solid=(1, 2, 3), empty=None, position=(1, 0))
    assert canvas[0].tolist() == [[9, 9, 9], [1, 2, 3], [9, 9, 9]]
    with pytest.raises(ValueError, match="adjacent"):
        mask.paint(canvas[:, ::2])
    preview = np.asarray(Image.open(io.BytesIO(mask._repr_png_())))
    assert preview.shape == (192, 192)
    assert np.array_equal(preview[::96, ::96] < 128, mask)


def test_poses_by_keyword_and_attribute():
    bar = urto.Sprite(parse_mask("####"), position=(10, 10), angle=math.pi / 2)
    assert [urto.overlaps(bar, create_pixel_sprite(*p)) for p in [(9, 13), (10, 13)]] == [
        True,
        False,
    ]
    bar.set_pose(scale=2, flip_x=1)
    bar.x += 1
    bar.origin = np.array([0.5, 0])
    assert bar.pose == urto.Pose((11, 10), (0.5, 0), (2, 2), math.pi / 2, flip_x=True)
    assert bar.moved(pygame.Vector2(1, 2)).position == (12, 12)
    bar.pose = urto.Transform(tx=5)
    bar.y = 3
    assert bar.bounds() == ((5, 3), (9, 4))
    with pytest.raises(ValueError, match="matrix"):
        bar.angle = 1


def test_trim_antialiasing_applies_to_every_image_loader(tmp_path):
    image = np.zeros((4, 8, 4), np.uint8)
    image[..., 3] = [0, 40, 255, 255, 255, 200, 0, 0]
    path = tmp_path / "edge.png"
    urto.assets.save_png(path, image)
    for load in (
        lambda **options: urto.Mask(image, **options),
        lambda **options: urto.Mask.from_rgba(image.tobytes(), 8, 4, **options),
        lambda **options: urto.Animation.from_sheet(image, (8, 4), **options).mask(),
        lambda **options: urto.Animation.from_strip(image, 1, **options).mask(),
        lambda **options: urto.assets.load(path, **options).atlas.frames[0].mask,
    ):
        assert format_mask(load()) == "/".join([".#####.."] * 4)
        assert format_mask(load(trim_antialiasing=True)) == "/".join(["..####.."] * 4)


@pytest.mark.parametrize("quarter_turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_extract_region_undoes_the_packing(quarter_turns, mirrored):
    packed = np.rot90(SOLID[::-1] if mirrored else SOLID, -quarter_turns)
    page = urto.Mask(np.pad(packed, 3, constant_values=True))
    area = (3, 3, *packed.shape[::-1])
    options = {"quarter_turns": quarter_turns, "mirrored": mirrored}
    assert page.extract_region(area, **options) == urto.Mask(SOLID)
    trimmed = page.extract_region(area, trim_offset=(2, 1), untrimmed_size=(75, 26), **options)
    assert np.array_equal(trimmed, np.pad(SOLID, ((1, 4), (2, 3))))


def test_extract_region_applies_resolution_and_triangles():
    page = urto.Mask.filled(4, 4)
    assert page.extract_region((0, 0, 4, 4), resolution=2).frame.bounds == ((0, 0), (2, 2))
    clipped = page.extract_region((0, 0, 2, 2), triangle_vertices=[(0, 0), (2.2, 0), (0, 2.2)])
    assert format_mask(clipped) == "##/#."
    with pytest.raises(urto.InvalidArgumentError):
        page.extract_region((2, 2, 4, 4))
