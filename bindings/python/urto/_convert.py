"""Converts other libraries' objects to the formats that the native module reads."""

import math
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

lazy import numpy as np

from ._errors import InvalidArgumentError, TooLargeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    import pygame


def _check_count(name: str, count: int, max_count: int) -> None:
    if count > max_count:
        raise TooLargeError(f"{name} has {count} entries, but the limit is {max_count}")


def to_contiguous_array(
    argument: ArrayLike, name: str, dtype: str, shape: tuple[int, ...], max_count: int
) -> NDArray[Any]:
    """A contiguous array of `shape`, in which -1 is any length. A fixed shape broadcasts.

    `max_count` limits the product of the free lengths, and is checked before any copy is made.
    """
    if isinstance(argument, Sequence):
        _check_count(name, len(argument), max_count)
    array = np.asarray(argument)
    if array.ndim == len(shape):
        lengths = zip(shape, array.shape, strict=True)
        _check_count(name, math.prod(n for expected, n in lengths if expected == -1), max_count)
    is_integer = dtype != "float64"
    if array.size and array.dtype.kind not in ("biu" if is_integer else "biuf"):
        kind = "integers" if is_integer else "numbers"
        raise TypeError(f"{name} must be {kind}, not {array.dtype}")
    if array.shape == (0,) and shape[0] <= 0:
        array = array.reshape([max(length, 0) for length in shape])
    has_shape = array.ndim == len(shape) and all(
        expected in (-1, length) for expected, length in zip(shape, array.shape, strict=True)
    )
    if not has_shape:
        try:
            array = np.broadcast_to(array, shape)
        except ValueError:
            shape_text = str(shape).replace("-1", "n")
            message = f"{name} must have the shape {shape_text}, not {array.shape}"
            raise InvalidArgumentError(message) from None
    if is_integer and array.size and not np.can_cast(array.dtype, dtype):
        max_value = np.iinfo(dtype).max
        if array.min() < 0 or int(array.max()) > max_value:
            value = array.min() if array.min() < 0 else array.max()
            raise InvalidArgumentError(f"{name} must be from 0 to {max_value}, got {value}")
    return np.require(array, dtype, ["C", "A"])


def convert_to_rgba(surface: pygame.Surface) -> pygame.Surface:
    """A copy with 8 bits a channel. The color key becomes zero alpha."""
    import pygame

    source = surface.copy()
    source.set_alpha(255)
    copy = pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
    copy.blit(source, (0, 0))
    return copy


def copy_without_key(surface: pygame.Surface) -> pygame.Surface:
    """A copy with 8 bits a channel, in which the color key is ignored."""
    source = surface.copy()
    source.set_colorkey(None)
    return convert_to_rgba(source)


def convert_key_to_alpha(surface: pygame.Surface) -> pygame.Surface:
    """A copy that is opaque wherever the pixel is not the color key."""
    import pygame

    size = surface.get_size()
    if 0 in size:
        return pygame.Surface(size, pygame.SRCALPHA, 32)
    return pygame.image.frombytes(pygame.image.tobytes(surface, "RGBA"), size, "RGBA")


def _is_instance(source: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], name))


def convert_image(source: Any, threshold: int, has_format: bool) -> object:
    """An array of bytes or booleans, or a surface of 32 bits, for any other image."""
    if _is_instance(source, "pygame", "Surface"):
        return convert_to_rgba(source)
    if _is_instance(source, "pygame.mask", "Mask") or _is_instance(source, "urto.pygame", "Mask"):
        return source.to_surface(unsetcolor=(0, 0, 0, 0))

    if _is_instance(source, "PIL.Image", "Image"):
        return np.asarray(source if has_format else source.convert("RGBA"))
    array = np.asarray(source)
    if array.dtype.kind not in "biuf" or array.ndim == 0:
        raise TypeError(
            "expected a path, an array, a buffer, a Pillow image or a pygame surface, "
            f"not {type(source).__name__}"
        )
    if array.ndim not in (2, 3):
        raise InvalidArgumentError(f"source must have 2 or 3 dimensions, got {array.ndim}")
    if array.ndim == 2 or array.shape[2] == 1:
        return array > threshold
    max_value = 1 if array.dtype.kind == "f" else 65535 if array.dtype.str[1:] == "u2" else 255
    if array.size and not 0 <= array.min() <= array.max() <= max_value:
        raise InvalidArgumentError(
            f"source values of type {array.dtype} must be from 0 to {max_value}, "
            f"got {array.min()} to {array.max()}"
        )
    # A nonzero alpha must not round to zero.
    return np.maximum(np.rint(array * (255 / max_value)), array > 0).astype(np.uint8)


def find_rect_property() -> tuple[property, str] | None:
    """`pygame.sprite.Sprite.rect` and its backing attribute, if it is a trivial property."""
    import pygame

    sprite, rect = pygame.sprite.Sprite(), pygame.Rect(0, 0, 0, 0)
    sprite.rect = rect
    found = vars(pygame.sprite.Sprite).get("rect")
    names = [name for name, value in vars(sprite).items() if value is rect]
    return (found, names[0]) if isinstance(found, property) and len(names) == 1 else None
