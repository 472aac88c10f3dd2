"""Adds the `repr`, equality, copy and pickle protocols to the native classes."""

from collections.abc import Callable
from typing import Any

from . import _habits, _urto
from ._asset_values import Atlas, AtlasFrame
from ._read_only import get_writable_class
from ._urto import Animation, Mask, Pose, TileMap, World

# This must run before the package imports the functions that it replaces.
_urto._install_fast_paths(_urto)

_FIELDS: dict[type, tuple[str, ...]] = {
    Pose: ("position", "origin", "scale", "angle", "flip_x", "flip_y"),
    _urto.Circle: ("center", "radius"),
    _urto.Box: ("center", "size", "angle"),
    _urto.Capsule: ("a", "b", "radius"),
    _urto.Polygon: ("points",),
    _urto.RigidMotion: ("translation", "angle", "pivot"),
    _urto.Sprite: ("mask", "pose"),
    _urto.PosedTileMap: ("tile_map", "pose"),
}


def reduce_instance(instance: object, initialize: Callable[..., None], *arguments: object) -> Any:
    """What `__reduce__` returns for `_habits.rebuild`."""
    state = getattr(instance, "__dict__", None) or None
    return _habits.rebuild, (get_writable_class(instance), initialize, *arguments), state


def _format_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_format_value, value))}]"
    return repr(tuple(value) if isinstance(value, tuple) and len(value) == 2 else value)


def _set_special_methods(cls: type, **methods: object) -> None:
    for name, method in methods.items():
        setattr(cls, f"__{name}__", method)


def _add_field_protocols(cls: type, names: tuple[str, ...]) -> None:
    def get_values(self: object) -> list[object]:
        return [getattr(self, name) for name in names]

    def format_repr(self: object) -> str:
        parts = dict(zip(names, get_values(self), strict=True))
        if cls is Pose:
            parts = {name: part for name, part in parts.items() if part != getattr(Pose(), name)}
        arguments = (f"{name}={_format_value(part)}" for name, part in parts.items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def equals(self: object, other: object) -> bool:
        return get_values(self) == get_values(other) if isinstance(other, cls) else NotImplemented

    _set_special_methods(
        cls,
        repr=format_repr,
        reduce=lambda self: reduce_instance(
            self, _habits._initialise, cls.__name__, *get_values(self)
        ),
    )
    if "pose" not in names:
        _set_special_methods(cls, eq=equals, hash=None)


def serialize_mask(mask: Mask) -> bytes:
    return _urto.write_baked(Atlas([AtlasFrame("", mask)]))


def _copy_mask(mask: Mask) -> object:
    copy = _habits.rebuild(get_writable_class(mask), Mask.__init__, mask)
    getattr(copy, "__dict__", {}).update(getattr(mask, "__dict__", {}))
    return copy


def _convert_to_array(mask: Mask, dtype: Any = None, copy: bool | None = None) -> object:
    if copy is False:
        raise ValueError("copy=False is not supported: a mask stores bits, not bytes")
    return mask.to_array().astype(dtype or bool, copy=False)


def _reduce_animation(animation: Animation) -> Any:
    clip = animation.clip
    playhead = (clip and clip.name, animation.time, animation.frame)
    return reduce_instance(
        animation, _habits._initialise_animation, animation.frames(), animation.clips, *playhead
    )


def _reduce_tile_map(tiles: TileMap) -> Any:
    ids = range(1, tiles.tile_count + 1)
    definitions = [(tiles.tile_mask(i), tiles.tile_options(i)) for i in ids]
    cells = [(*cell, *tiles.tile_at(*cell)) for cell in tiles.cells_in(tiles.bounds())]
    return reduce_instance(tiles, _habits._initialise_tile_map, tiles.cell_size, definitions, cells)


def _copy_world(world: World) -> World:
    copy = World()
    copy.restore(world.save())
    return copy


def _reject_pickling(instance: object) -> None:
    raise TypeError(
        f"a {type(instance).__name__} cannot be pickled or deep-copied; "
        "use World.save and World.restore, or copy.copy"
    )


def _reject_controller_pickling(controller: object) -> None:
    raise TypeError("a CharacterController cannot be pickled or copied; use its state attribute")


def install_special_methods() -> None:
    for cls, names in _FIELDS.items():
        _add_field_protocols(cls, names)
    _set_special_methods(
        Mask,
        repr=lambda m: f"<{type(m).__name__} {m.width}x{m.height}, {m.count()} solid>",
        eq=lambda m, other: m._equals(other) if isinstance(other, Mask) else NotImplemented,
        hash=None,
        copy=_copy_mask,
        reduce=lambda m: reduce_instance(m, _habits._initialise_mask, serialize_mask(m)),
        array=_convert_to_array,
    )
    _set_special_methods(
        Animation,
        repr=lambda a: f"<{type(a).__name__} at frame {a.frame} of {a.frame_count}>",
        reduce=_reduce_animation,
    )
    _set_special_methods(
        TileMap,
        repr=lambda t: f"<{type(t).__name__}, {t.cell_count} cells of {t.tile_count} tiles>",
        copy=TileMap.copy,
        reduce=_reduce_tile_map,
    )
    _set_special_methods(
        World,
        repr=lambda w: f"<{type(w).__name__}, {len(w)} bodies>",
        copy=_copy_world,
        reduce=_reject_pickling,
    )
    _set_special_methods(
        _urto.CharacterController,
        repr=lambda c: f"<{type(c).__name__} of body {c.body}>",
        reduce=_reject_controller_pickling,
    )
    for cls in (_urto.WorldSnapshot, _urto.WorldView):
        _set_special_methods(cls, copy=lambda self: self, reduce=_reject_pickling)
    _set_special_methods(_urto.WorldSnapshot, deepcopy=lambda self, memo: self)
