"""Masks, animations and tile maps from files: images, atlases, Tiled maps and baked files."""

from ._asset_values import (
    Asset,
    Atlas,
    AtlasFrame,
    Grid,
    Limits,
    Page,
    Region,
    TileLayer,
    TileObject,
)
from ._urto import (
    decode_image,
    is_baked,
    load,
    load_image,
    read_baked,
    save_baked,
    save_png,
    write_baked,
)

__all__ = [
    "Asset",
    "Atlas",
    "AtlasFrame",
    "Grid",
    "Limits",
    "Page",
    "Region",
    "TileLayer",
    "TileObject",
    "decode_image",
    "is_baked",
    "load",
    "load_image",
    "read_baked",
    "save_baked",
    "save_png",
    "write_baked",
]
