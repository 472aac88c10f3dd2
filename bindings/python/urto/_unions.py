"""The unions of classes that parameters take."""

from ._urto import Box, Capsule, Circle, Polygon, PosedTileMap, Sprite, TileMap, World, WorldView

# Not `type` statements, which `isinstance` rejects.
Shape = Circle | Box | Capsule | Polygon
Collider = Sprite | Shape | TileMap | PosedTileMap | World | WorldView
