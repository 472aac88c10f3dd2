"""Converts between urto's masks and pygame's, and runs the calls that are delegated to pygame."""

from collections.abc import Callable
from typing import Any

# Bound now, as a program may replace these attributes of `pygame.mask` with urto's.
from pygame.mask import Mask as BaseMask
from pygame.mask import from_surface, from_threshold

from . import _protocols, _urto
from ._errors import TooLargeError
from ._pygame import Mask, rotate_mask

_FUNCTIONS: dict[str, Callable[..., BaseMask]] = {
    "from_surface": from_surface,
    "from_threshold": from_threshold,
}


class PygameMask(BaseMask):
    """A `pygame.mask.Mask` that also pickles, and accepts urto's masks as operands."""

    def __reduce__(self) -> Any:
        words = _get_buffer(self).tobytes() if _has_pixels(self) else b""
        return _protocols.reduce_instance(self, _initialize_mask, self.get_size(), words)


def _has_pixels(mask: Mask | BaseMask) -> bool:
    # At a width of 0, pygame's buffer has a length but no memory of its own.
    return all(mask.get_size())


def _get_buffer(mask: Any) -> memoryview:
    return memoryview(mask)


def _initialize_mask(mask: PygameMask, size: tuple[int, int], words: bytes) -> None:
    BaseMask.__init__(mask, size)
    if words:
        _get_buffer(mask).cast("B")[:] = words


def _copy_bits(source: Mask | BaseMask, target: Mask | BaseMask) -> None:
    if _has_pixels(source):
        _get_buffer(target).cast("B")[:] = _get_buffer(source).cast("B")


def convert_to_pygame(mask: Mask) -> PygameMask:
    result = PygameMask(Mask.get_size(mask))
    _copy_bits(mask, result)
    return result


def convert_to_urto(mask: BaseMask) -> Mask:
    width, height = BaseMask.get_size(mask)
    if max(width, height) > _urto.Mask.MAX_SIDE:
        limit = _urto.Mask.MAX_SIDE
        raise TooLargeError(f"mask is {width}x{height}, but each side must be at most {limit}")
    result = Mask((width, height))
    _copy_bits(mask, result)
    return result


def _convert_result(mask: BaseMask) -> Mask | PygameMask:
    if max(mask.get_size()) <= _urto.Mask.MAX_SIDE:
        return convert_to_urto(mask)
    result = PygameMask(mask.get_size())
    _copy_bits(mask, result)
    return result


def bind_function(name: str) -> Callable[..., Mask | PygameMask]:
    """The function `name` of `pygame.mask`, with its result converted."""
    return lambda *arguments, **keywords: _convert_result(_FUNCTIONS[name](*arguments, **keywords))


def _create_method(name: str) -> Callable[..., Any]:
    """pygame's method `name`, for any mix of the two mask classes."""
    method = getattr(BaseMask, name)

    def call_method(self: Mask | BaseMask, /, *arguments: Any, **keywords: Any) -> Any:
        # Keyed by identity, so that a mask that is passed twice stays one object.
        copies = {
            id(value): convert_to_pygame(value)
            for value in (self, *arguments, *keywords.values())
            if isinstance(value, Mask)
        }
        result = method(
            *(copies.get(id(value), value) for value in (self, *arguments)),
            **{key: copies.get(id(value), value) for key, value in keywords.items()},
        )
        output: Any = None
        if name in ("draw", "erase"):
            output = self
        elif name == "convolve":
            output = arguments[1] if len(arguments) > 1 else keywords.get("output")
        if isinstance(output, Mask):
            _copy_bits(copies[id(output)], output)
        if not isinstance(result, BaseMask):
            return result
        return _convert_result(result) if output is None else output

    return call_method


_OPERAND_METHODS = ("overlap", "overlap_area", "overlap_mask", "draw", "erase", "convolve")
_METHODS = {
    name: _create_method(name) for name in (*_OPERAND_METHODS, "scale", "connected_component")
}
for _name in _OPERAND_METHODS:
    setattr(PygameMask, _name, _METHODS[_name])


def bind_method(mask: Mask, name: str) -> Callable[..., Any]:
    return lambda *arguments, **keywords: _METHODS[name](mask, *arguments, **keywords)


def get_standard_mask_size(mask: Any) -> tuple[int, int] | None:
    """None unless `mask` is one of pygame's, with no custom `overlap`."""
    return BaseMask.get_size(mask) if type(mask) in (BaseMask, PygameMask) else None


def rotate_pygame_mask(mask: BaseMask, angle: float, scale: Any = 1) -> PygameMask:
    # pygame's methods read an operand's memory directly, so the result cannot be lazy.
    return convert_to_pygame(rotate_mask(convert_to_urto(mask), angle, scale))
