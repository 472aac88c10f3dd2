"""Read-only subclasses, for copies of another object's state. A write to one would be lost."""

from typing import Any, NoReturn

from . import _urto
from ._values import AnimationFrame, Clip

_COPY_HINT = "copy.copy gives a writable copy"
_read_only_classes: dict[type, type] = {}
_writable_classes: dict[type, type] = {}


def _define_class(base: type, hint: str, *mutators: str, **members: object) -> None:
    message = f"this {base.__name__} is a read-only copy; {hint}{_COPY_HINT}"

    def reject_assignment(self: object, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: {message}")

    def reject_call(self: object, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError(message)

    namespace = dict.fromkeys(mutators, reject_call) | members
    namespace |= {"__slots__": (), "__module__": __name__, "__setattr__": reject_assignment}
    subclass = type(base)(base.__name__, (base,), namespace)
    _read_only_classes[base] = subclass
    _writable_classes[subclass] = base


_define_class(_urto.Pose, "use Sprite.set_pose or World.set_pose; ")
_define_class(_urto.Circle, "")
_define_class(_urto.Sprite, "use World.set_pose or TileMap.set_tile; ", "set_pose")
_define_class(
    _urto.Animation,
    "use World.set_frame, World.play or World.advance; ",
    *("play", "restart", "advance"),
)
_define_class(_urto.Mask, "", *("set", "clear", "fill", "invert", "stamp", "erase", "intersect"))
_define_class(
    list,
    "",
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"),
    *("__setitem__", "__delitem__", "__iadd__", "__imul__"),
    __reduce__=lambda self: (list, (list(self),)),
)


def get_read_only_class(base: type) -> type:
    return _read_only_classes[base]


def get_writable_class(instance: object) -> type:
    """The class that a copy of `instance` has."""
    return _writable_classes.get(type(instance), type(instance))


def make_read_only(value: Any) -> Any:
    """An equal value in which every list and mask is read-only."""
    match value:
        case list():
            return _read_only_classes[list](map(make_read_only, value))
        case Clip():
            return value._replace(frames=_read_only_classes[list](value.frames))
        case AnimationFrame():
            return value._replace(mask=_read_only_classes[_urto.Mask](value.mask))
        case _:
            return value
