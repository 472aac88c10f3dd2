"""Fails if a source file includes a header from a later layer, or a binding includes from src/."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# The directories of src/. Each may include itself and those before it.
LAYERS = [
    "base",
    "simd",
    "geometry",
    "mask",
    "query/traversal",
    "query/overlap",
    "query/distance",
    "query/contact",
    "query/surface_normal",
    "query/raycast",
    "query/sweep",
    "query/push_out",
    "query/screen",
    "mover",
    "edit",
    "analysis",
    "tile_map",
    "animation",
    "baked",
    "world",
    "controller",
    "debug",
    "assets/io",
    "assets/image",
    "assets/atlas",
    "assets/tiled",
    "assets",
]


def find_layer(path: str) -> int | None:
    return next((i for i, layer in enumerate(LAYERS) if path.startswith(f"{layer}/")), None)


def list_sources(*directories: str) -> list[Path]:
    paths = (path for directory in directories for path in (ROOT / directory).rglob("*"))
    return sorted(
        path
        for path in paths
        if path.suffix in {".cpp", ".hpp", ".h"} and "node_modules" not in path.parts
    )


def list_private_includes(path: Path) -> list[str]:
    """The headers of src/ that a file includes, relative to that directory."""
    names = re.findall(r'^#include ["<]([^">]+)', path.read_text(), re.MULTILINE)
    return [name for name in names if (ROOT / "src" / name).is_file() or "../" in name]


def find_violations() -> Iterator[str]:
    for path in list_sources("src"):
        name = path.relative_to(ROOT / "src").as_posix()
        layer = find_layer(name)
        if layer is None:
            yield f"src/{name}: its directory is not in LAYERS of tools/check_layers.py"
            continue
        for header in list_private_includes(path):
            header_layer = find_layer(header)
            if header_layer is None or header_layer > layer:
                yield f"src/{name}: includes {header}, which is in a later layer"
    for path in list_sources("include", "bindings", "apps", "examples"):
        for header in list_private_includes(path):
            yield f"{path.relative_to(ROOT)}: includes {header}, which is private to src/"


if __name__ == "__main__":
    sys.exit("\n".join(find_violations()) or None)
