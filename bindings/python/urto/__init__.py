"""Exact, fast pixel-perfect collision for 2D games.

x runs right, y runs down, and angles are in radians from +x towards +y.
"""

import importlib
from typing import TYPE_CHECKING

from . import _protocols, _urto, assets
from ._errors import (
    BadDataError,
    Error,
    FileError,
    InvalidArgumentError,
    StaleIdError,
    TooLargeError,
    UnsupportedError,
)
from ._unions import Collider, Shape
from ._urto import (
    Animation,
    Box,
    Capsule,
    Circle,
    Mask,
    Polygon,
    Pose,
    PosedTileMap,
    Sprite,
    TileMap,
    World,
    WorldSnapshot,
    WorldView,
    contact,
    contains_many,
    debug_draw,
    direction,
    distance,
    draw_outline,
    first_shared_pixel,
    get_allocated_bytes,
    interpolate,
    intersection,
    move_and_slide,
    overlaps,
    overlaps_many,
    push_out,
    rasterize,
    raycast,
    raycast_all,
    raycast_any,
    raycast_many,
    shared_bounds,
    shared_pixel_count,
    shared_pixels,
    simd_target,
    surface_normal,
    sweep,
    sweep_poses,
    transform_point,
)
from ._values import (
    ALL_CATEGORIES,
    Anchors,
    AnimationFrame,
    BodyHit,
    BodyOptions,
    BodyPair,
    BoxPair,
    Clip,
    Contact,
    DebugShape,
    Edit,
    Filter,
    Frame,
    Island,
    MassProperties,
    Moments,
    Move,
    Nearest,
    Outline,
    Pixel,
    PixelRect,
    PoseArrays,
    Raster,
    RayHit,
    Rect,
    SweepHit,
    Tile,
    TileOptions,
    Touch,
    Transform,
    Vec2,
)

__all__ = [
    "ALL_CATEGORIES",
    "Anchors",
    "Animation",
    "AnimationFrame",
    "BadDataError",
    "BodyHit",
    "BodyOptions",
    "BodyPair",
    "Box",
    "BoxPair",
    "Capsule",
    "Circle",
    "Clip",
    "Collider",
    "Contact",
    "DebugShape",
    "Edit",
    "Error",
    "FileError",
    "Filter",
    "Frame",
    "InvalidArgumentError",
    "Island",
    "Mask",
    "MassProperties",
    "Moments",
    "Move",
    "Nearest",
    "Outline",
    "Pixel",
    "PixelRect",
    "Polygon",
    "Pose",
    "PoseArrays",
    "PosedTileMap",
    "Raster",
    "RayHit",
    "Rect",
    "Shape",
    "Sprite",
    "StaleIdError",
    "SweepHit",
    "Tile",
    "TileMap",
    "TileOptions",
    "TooLargeError",
    "Touch",
    "Transform",
    "UnsupportedError",
    "Vec2",
    "World",
    "WorldSnapshot",
    "WorldView",
    "assets",
    "body_index",
    "contact",
    "contains_many",
    "debug_draw",
    "direction",
    "distance",
    "draw_outline",
    "first_shared_pixel",
    "get_allocated_bytes",
    "interpolate",
    "intersection",
    "move_and_slide",
    "overlaps",
    "overlaps_many",
    "push_out",
    "rasterize",
    "raycast",
    "raycast_all",
    "raycast_any",
    "raycast_many",
    "shared_bounds",
    "shared_pixel_count",
    "shared_pixels",
    "simd_target",
    "surface_normal",
    "sweep",
    "sweep_poses",
    "transform_point",
]

__version__ = _urto._version()

_protocols.install_special_methods()


def body_index(body: int) -> int:
    """A body's slot index, unique among the world's live bodies. Pairs are sorted by it."""
    return int(body) & 0xFFFFFFFF


if TYPE_CHECKING:
    from . import pygame as pygame
else:

    def __getattr__(name: str) -> object:
        # `urto.pygame` needs pygame, so it is imported on first access.
        if name == "pygame":
            return importlib.import_module(".pygame", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
