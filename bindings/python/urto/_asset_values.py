"""The options and results of loading a file, as named tuples."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _urto
from ._values import AnimationFrame, Clip, Integers, Numbers, Pixel, PixelRect, Vec2

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class AtlasFrame(NamedTuple):
    """A named mask, with the pivot that the artist set and a duration in seconds."""

    name: str
    mask: _urto.Mask
    origin: Numbers = Vec2(0, 0)
    duration: float = 0.1


class Atlas(NamedTuple):
    """Named masks, and clips that play them: the contents of a sprite sheet or a baked file."""

    frames: Sequence[AtlasFrame]
    clips: Sequence[Clip] = ()

    @staticmethod
    def from_animation(animation: _urto.Animation) -> Atlas:
        """An animation's frames, named by index, and its clips."""
        frames = [
            AtlasFrame(str(i), mask.copy(), origin, duration)
            for i, (mask, origin, duration) in enumerate(animation.frames())
        ]
        return Atlas(frames, [clip._replace(frames=list(clip.frames)) for clip in animation.clips])

    def find(self, name: str) -> AtlasFrame | None:
        """The first frame of that name."""
        return next((frame for frame in self.frames if frame.name == name), None)

    def animation(self) -> _urto.Animation:
        """An animation of all the frames and clips, with copies of the masks."""
        frames = [AnimationFrame(f.mask, f.origin, f.duration) for f in self.frames]
        return _urto.Animation(frames, self.clips)


class Grid(NamedTuple):
    """Splits a plain image into equal frames, named by their row-major index."""

    width: int
    height: int
    margin: int = 0
    spacing: int = 0


_limits = _urto._get_default_limits()


class Limits(NamedTuple):
    """The resource limits of one load, including the files that its file refers to."""

    file_bytes: int = _limits[0]
    image_pixels: int = _limits[1]
    total_pixels: int = _limits[2]
    text_bytes: int = _limits[3]
    text_values: int = _limits[4]
    map_cells: int = _limits[5]


class Page(NamedTuple):
    """An image that frames were extracted from. `image` is its RGBA if `keep_images` was set."""

    path: str
    width: int
    height: int
    opaque: bool
    image: NDArray[np.uint8] | None


class Region(NamedTuple):
    """Where a frame is stored on a page, and its clockwise quarter turns in the packing."""

    page: int
    area: PixelRect
    quarter_turns: int
    offset: Pixel

    def source_of(self, pixel: Integers) -> Pixel | None:
        """The pixel of the page that a pixel of the mask came from; None if it was trimmed."""
        return _urto._find_source_pixel(self, pixel)


class TileLayer(NamedTuple):
    """A map's layer. The tile definition with id n is frame `frames[n - 1]` of the atlas."""

    name: str
    group: str
    visible: bool
    properties: dict[str, str]
    offset: Vec2
    tiles: _urto.TileMap
    frames: list[int]


class TileObject(NamedTuple):
    """A tile that is placed freely on an object layer."""

    id: int
    name: str
    type: str
    layer: str
    visible: bool
    frame: int
    pose: _urto.Pose
    sprite: _urto.Sprite


class Asset(NamedTuple):
    """The result of `load`. `notes` holds warnings about content that may be misread."""

    format: Literal[
        "image",
        "aseprite",
        "texture_packer",
        "starling",
        "libgdx",
        "tiled_map",
        "tiled_tileset",
        "baked",
    ]
    atlas: Atlas
    layers: list[TileLayer]
    objects: list[TileObject]
    pages: list[Page]
    regions: list[Region]
    notes: list[str]

    def find_layer(self, name: str) -> TileLayer | None:
        """The first tile layer of that name."""
        return next((layer for layer in self.layers if layer.name == name), None)
