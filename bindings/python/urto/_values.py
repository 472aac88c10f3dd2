"""Plain values, as named tuples. The native module builds and reads them by their fields."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from . import _urto

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Numbers(Protocol):
    """A tuple, a list, a NumPy array, a `pygame.Vector2`."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


type Integers = Numbers
type RectLike = Sequence[Numbers]
type PathLike = str | os.PathLike[str]
type BytesLike = bytes | bytearray | memoryview
#: A path, an array, a buffer, a Pillow image or a pygame surface. Both packages are optional.
type ImageSource = Any

ALL_CATEGORIES = 2**64 - 1


class Vec2(NamedTuple):
    """A point or a displacement. x runs right and y runs down. It adds and scales as a vector."""

    x: float
    y: float

    def __add__(self, other: Numbers) -> Vec2:
        return Vec2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: Numbers) -> Vec2:
        return self + other

    def __sub__(self, other: Numbers) -> Vec2:
        return Vec2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Numbers) -> Vec2:
        return -self + other

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)


class Rect(NamedTuple):
    """An axis-aligned rectangle, from its top-left corner to its bottom-right."""

    min: Vec2
    max: Vec2

    @property
    def width(self) -> float:
        return self.max[0] - self.min[0]

    @property
    def height(self) -> float:
        return self.max[1] - self.min[1]

    @property
    def empty(self) -> bool:
        return not (self.width > 0 and self.height > 0)


class Pixel(NamedTuple):
    """A column and a row: of a mask, a screen or a tile map."""

    x: int
    y: int


class PixelRect(NamedTuple):
    """A rectangle of pixels, from its top-left pixel."""

    x: int
    y: int
    width: int
    height: int

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0


class Transform(NamedTuple):
    """A matrix in the HTML canvas order: x' = a x + c y + tx and y' = b x + d y + ty."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    tx: float = 0
    ty: float = 0


class Frame(NamedTuple):
    """The untrimmed image, the corner of pixel (0, 0) in it, and the side of one pixel."""

    bounds: Rect
    offset: Vec2 = Vec2(0, 0)
    pixel_size: float = 1


class Edit(NamedTuple):
    """How many pixels an edit changed, and their bounding rectangle."""

    changed: int
    dirty: PixelRect


class Moments(NamedTuple):
    """Exact sums over the solid pixels of 1, x, y and their products."""

    count: int  # type: ignore[assignment]
    x: int
    y: int
    xx: int
    xy: int
    yy: int


class MassProperties(NamedTuple):
    """Mass properties of the solid pixels at density 1. `angle` is that of the major axis."""

    area: float
    centroid: Vec2
    angle: float
    inertia: float


class Island(NamedTuple):
    """A connected component. The frame of its `mask` makes the source's pose apply to it."""

    bounds: PixelRect
    count: int  # type: ignore[assignment]
    first: Pixel
    mask: _urto.Mask


class Anchors(NamedTuple):
    """What anchors an island: solid pixels on the chosen edges, or in any of the areas."""

    left: bool = False
    top: bool = False
    right: bool = False
    bottom: bool = True
    areas: Sequence[Integers] = ()


class Outline(NamedTuple):
    """An island as a polygon. `outer` winds from +x towards +y, and holes the other way."""

    outer: list[Vec2]
    holes: list[list[Vec2]]


class Contact(NamedTuple):
    """The region where two colliders overlap. `normal` points out of the second."""

    area: float
    bounds: Rect
    centroid: Vec2
    normal: Vec2
    body: int | None
    cell: Pixel


class RayHit(NamedTuple):
    """The hit fraction of a ray, from 0 to 1, and the body, tile map cell and pixel hit."""

    fraction: float
    point: Vec2
    normal: Vec2
    body: int | None
    cell: Pixel
    pixel: Pixel
    started_inside: bool


class SweepHit(NamedTuple):
    """The time of impact (TOI) of a shape cast, from 0 to 1, and the contact."""

    fraction: float
    point: Vec2
    normal: Vec2
    body: int | None
    cell: Pixel
    pixel: Pixel
    started_inside: bool


class Nearest(NamedTuple):
    """The distance and closest points of two colliders, and the closest feature of the second."""

    distance: float
    point_a: Vec2
    point_b: Vec2
    body: int | None
    cell: Pixel
    pixel: Pixel


class Touch(NamedTuple):
    """A contact during a move. The normal is smoothed."""

    surface: Literal["floor", "wall", "ceiling"]
    point: Vec2
    normal: Vec2
    body: int | None
    cell: Pixel


class Move(NamedTuple):
    """Add `offset` to the body's position.

    `stuck` means that it began inside solid and has not moved; `touches` then lists the contacts.
    """

    offset: Vec2
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    stuck: bool
    floor: Touch | None
    wall: Touch | None
    ceiling: Touch | None
    touches: list[Touch]


class ControllerState(NamedTuple):
    """All that a `CharacterController` keeps between moves. The default is that of a new one.

    `up` is zero unless it follows the floor. `floor_transform` and `floor_point` are those of
    `floor_body`, or in the air of `takeoff_body`, at the last move. `crush_normal` is the direction
    in which `crushed_by` pushes.
    """

    up: Vec2 = Vec2(0, 0)
    position: Vec2 = Vec2(0, 0)
    floor_body: int | None = None
    floor_transform: Transform = Transform(1, 0, 0, 1, 0, 0)
    floor_point: Vec2 = Vec2(0, 0)
    platform_velocity: Vec2 = Vec2(0, 0)
    crushed_by: int | None = None
    crush_normal: Vec2 = Vec2(0, 0)
    is_drop_requested: bool = False
    takeoff_body: int | None = None


class Raster(NamedTuple):
    """Screen pixels as a mask, and the area of the screen that it covers."""

    mask: _urto.Mask
    area: PixelRect


class DebugShape(NamedTuple):
    """A line of two points, or a filled quad of four."""

    points: list[Vec2]
    mark: Literal["bounds", "outline", "boxes_meet", "hit", "touching"]
    color: tuple[int, int, int]


class Tile(NamedTuple):
    """A tile definition's id, in one of 8 orientations. The diagonal flip comes first."""

    id: int
    flip_x: bool = False
    flip_y: bool = False
    flip_diagonal: bool = False


class TileOptions(NamedTuple):
    """How a tile definition is positioned in its cell."""

    offset: Vec2
    scale: Vec2
    one_way: bool


class AnimationFrame(NamedTuple):
    """`origin` is added to the pose's while the frame is current, for `duration` seconds."""

    mask: _urto.Mask
    origin: Numbers = Vec2(0, 0)
    duration: float = 0.1


class Clip(NamedTuple):
    """A named sequence of frames. It plays `repeat` times, or loops forever if that is 0."""

    name: str
    frames: Sequence[int]
    direction: Literal["forward", "reverse", "ping_pong", "ping_pong_reverse"] = "forward"
    repeat: int = 0


class Filter(NamedTuple):
    """Two bodies pair if each one's `category` shares a bit with the other's `mask`.

    Being in the same group overrides that: always if it is positive, never if negative.
    """

    category: int = 1
    mask: int = ALL_CATEGORIES
    group: int = 0


class BodyOptions(NamedTuple):
    """A body's filter, user data and flags."""

    filter: Filter
    user_data: int
    enabled: bool
    fast: bool
    one_way: bool


class BodyPair(NamedTuple):
    """The ids of two bodies. `a` has the lower index."""

    a: int
    b: int


class BoxPair(NamedTuple):
    """Two bodies that do not overlap, and the intersection of their AABBs."""

    a: int
    b: int
    shared: Rect


class BodyHit(NamedTuple):
    """A body, and the cell if it is a tile map."""

    body: int
    cell: Pixel


class PoseArrays(NamedTuple):
    """The components of many poses, with a row for each body."""

    position: NDArray[np.float64]
    origin: NDArray[np.float64]
    scale: NDArray[np.float64]
    angle: NDArray[np.float64]
    flip_x: NDArray[np.bool_]
    flip_y: NDArray[np.bool_]
