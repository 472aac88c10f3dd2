"""The functions that a pickle calls when it is loaded.

A pickle stores their module, names and arguments, so all of those are a stored format.
"""

from collections.abc import Callable
from typing import Any

from . import _urto
from ._urto import Animation, Mask, TileMap


def rebuild(cls: type, initialize: Callable[..., None], *arguments: object) -> object:
    """An instance of a class, or of a subclass whose `__init__` takes other arguments."""
    instance: object = cls.__new__(cls)  # type: ignore[call-overload]
    initialize(instance, *arguments)
    return instance


def _initialise(instance: Any, base: str, *arguments: object) -> None:
    getattr(_urto, base).__init__(instance, *arguments)


def deserialize_mask(data: bytes) -> Mask:
    return _urto.read_baked(data).frames[0].mask


def _initialise_mask(mask: Mask, data: bytes) -> None:
    Mask.__init__(mask, deserialize_mask(data))


def _initialise_animation(
    animation: Animation, frames: Any, clips: Any, clip: str | None, time: float, frame: int
) -> None:
    Animation.__init__(animation, frames, clips)
    if clip is not None:
        animation.play(clip)
    animation.advance(time)
    # `advance` never stops on a frame of zero duration.
    if animation.frame != frame:
        animation.frame = frame


def _initialise_tile_map(tiles: TileMap, cell_size: Any, definitions: Any, cells: Any) -> None:
    TileMap.__init__(tiles, cell_size)
    for mask, options in definitions:
        tiles.add_tile(mask, **options._asdict())
    for cell in cells:
        tiles.set_tile(cell[0], cell[1], cell[2:])
