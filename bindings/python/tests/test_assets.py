import json

import numpy as np
import pytest

import urto
from support import format_mask
from urto import assets

PAGE = np.uint8([[[9, 9, 9, 255], [0] * 4, [9, 9, 9, 255], [9, 9, 9, 255]]])
ATLAS = {
    "frames": {"left": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}},
    "meta": {"image": "page.png"},
}
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="1">
  <tileset firstgid="1" name="t" tilewidth="2" tileheight="1" tilecount="2" columns="2">
    <image source="page.png" width="4" height="1"/>
  </tileset>
  <layer name="ground" width="2" height="1">
    <properties><property name="kind" value="rock"/></properties>
    <data encoding="csv">1,2</data>
  </layer>
  <objectgroup name="things">
    <object id="5" gid="2" x="10" y="1" width="2" height="1"/>
  </objectgroup>
</map>"""


@pytest.fixture
def directory(tmp_path):
    assets.save_png(tmp_path / "page.png", PAGE)
    (tmp_path / "atlas.json").write_text(json.dumps(ATLAS))
    (tmp_path / "map.tmx").write_text(MAP)
    return tmp_path


def test_images_load_decode_and_split(directory):
    assert np.array_equal(assets.load_image(directory / "page.png"), PAGE)
    assert np.array_equal(assets.decode_image((directory / "page.png").read_bytes()), PAGE)
    frames = assets.load(directory / "page.png", grid=assets.Grid(2, 1)).atlas.frames
    assert [format_mask(frame.mask) for frame in frames] == ["#.", "##"]
    with pytest.raises(urto.TooLargeError):
        assets.load(directory / "page.png", limits=assets.Limits(image_pixels=3))


def test_an_atlas_round_trips_through_a_baked_file(directory):
    asset = assets.load(directory / "atlas.json", keep_images=True)
    assert (asset.format, format_mask(asset.atlas.find("left").mask)) == ("texture_packer", "#.")
    assert np.array_equal(asset.pages[0].image, PAGE)
    assert asset.regions[0].source_of((1, 0)) == (1, 0)
    assets.save_baked(directory / "atlas.urto", asset.atlas)
    assert assets.load(directory / "atlas.urto").atlas == asset.atlas
    assert assets.is_baked(assets.write_baked(assets.Atlas.from_animation(asset.atlas.animation())))
    with pytest.raises(urto.BadDataError):
        assets.read_baked(assets.write_baked(asset.atlas)[:-1])


def test_a_tiled_map_has_layers_and_objects(directory):
    asset = assets.load(directory / "map.tmx")
    layer = asset.find_layer("ground")
    assert layer.properties == {"kind": "rock"}
    assert [urto.overlaps((x + 0.5, 0.5), layer.tiles) for x in range(4)] == [1, 0, 1, 1]
    world = urto.World()
    world.add(asset.objects[0].sprite)
    assert urto.overlaps(world, (11.5, 0.5))


def test_loading_from_memory_with_callbacks(directory):
    data = json.dumps(ATLAS).encode()
    progress_calls = []
    asset = assets.load(
        "atlas.json",
        data=data,
        read={"page.png": (directory / "page.png").read_bytes()}.get,
        progress=lambda *counts: progress_calls.append(counts),
    )
    assert (len(asset.atlas.frames), progress_calls[-1]) == (1, (1, 1))
    with pytest.raises(urto.FileError, match=r"page\.png"):
        assets.load("atlas.json", data=data)
    with pytest.raises(ZeroDivisionError):
        assets.load("atlas.json", data=data, read=lambda name: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        assets.load(directory / "atlas.json", progress=lambda *counts: 1 / 0)


def test_atlas_scale_is_applied_unless_disabled(directory):
    path = directory / "scaled.json"
    path.write_text(json.dumps({**ATLAS, "meta": {"image": "page.png", "scale": "2"}}))
    for options, expected_width in [({}, 1), ({"apply_scale": False}, 2)]:
        mask = assets.load(path, **options).atlas.frames[0].mask
        assert urto.Sprite(mask).bounds().width == expected_width
