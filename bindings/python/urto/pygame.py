"""A replacement for `pygame.mask`, and for the collision functions of `pygame.sprite`.

Every name that pygame also has gives pygame's results. For a sprite that rotates, set
`self.mask = rotate_mask(base_mask, angle)` instead of building a mask from the rotated image.
"""

from collections.abc import Callable, Iterable
from typing import Any

import pygame

from . import _habits, _protocols, _pygame_interop, _urto  # noqa: F401 (binds pygame's originals on import)
from ._pygame import (
    Mask,
    collide_mask,
    find_collisions,
    from_surface,
    from_threshold,
    rotate_mask,
    to_sprite,
)

__all__ = [
    "Mask",
    "MaskType",
    "collide_mask",
    "from_surface",
    "from_threshold",
    "groupcollide",
    "rotate_mask",
    "spritecollide",
    "spritecollideany",
    "to_sprite",
]

MaskType = Mask

type _Callback = Callable[[Any, Any], Any] | None

# Bound now, as a program may replace these attributes of `pygame.sprite` with urto's.
_pygame_spritecollide: Any = pygame.sprite.spritecollide
_pygame_spritecollideany: Any = pygame.sprite.spritecollideany
_pygame_groupcollide: Any = pygame.sprite.groupcollide
_MASK_CALLBACKS = (collide_mask, pygame.sprite.collide_mask)

# Iterating these has no side effect, so pygame's loop can still take over afterwards.
_CONTAINERS = (pygame.sprite.AbstractGroup, list, tuple)


def _find_hits[B](sprite: Any, group: Iterable[B], collided: _Callback) -> list[B] | None:
    """None if the call needs pygame's loop."""
    if collided not in _MASK_CALLBACKS or not isinstance(group, _CONTAINERS):
        return None
    rows = find_collisions((sprite,), group)
    return None if rows is None else rows[0][1] if rows else []


def spritecollide[B: pygame.sprite.Sprite](
    sprite: Any, group: Iterable[B], dokill: bool, collided: _Callback = None
) -> list[B]:
    """The sprites of `group` that collide with `sprite`, each killed if `dokill` is set.

    It tests rects unless `collided` is given. `collide_mask` takes the fast path.
    """
    hits = _find_hits(sprite, group, collided)
    if hits is None:
        return list(_pygame_spritecollide(sprite, group, dokill, collided))
    if dokill:
        for hit in hits:
            hit.kill()
    return hits


def spritecollideany[B: pygame.sprite.Sprite](
    sprite: Any, group: Iterable[B], collided: _Callback = None
) -> B | None:
    """The first sprite that `spritecollide` would return, or None."""
    hits = _find_hits(sprite, group, collided)
    if hits is None:
        first: B | None = _pygame_spritecollideany(sprite, group, collided)
        return first
    return hits[0] if hits else None


def _has_default_kill(sprite: Any) -> bool:
    """Whether `sprite.kill()` only removes the sprite from its groups."""
    return getattr(sprite.kill, "__func__", None) is pygame.sprite.Sprite.kill and all(
        group.remove_internal.__module__ == "pygame.sprite" for group in sprite.groups()
    )


def _collide_and_kill(sprites: list[Any], group: Any, collided: _Callback) -> dict[Any, list[Any]]:
    """Kills the hits of each sprite before the next sprite is tested."""
    result = {}
    while sprites:
        rows = find_collisions(sprites, group)
        if rows is None:
            result.update(_pygame_groupcollide(sprites, group, False, True, collided))
            break
        untested = []
        for index, candidates in rows:
            if not (hits := [hit for hit in candidates if hit in group]):
                continue
            result[sprites[index]] = hits
            has_side_effects = not all(map(_has_default_kill, hits))
            for hit in hits:
                hit.kill()
            if has_side_effects:
                # Sprites may have been added or moved, so the remaining rows are stale.
                untested = sprites[index + 1 :]
                break
        sprites = untested
    return result


def groupcollide[A: pygame.sprite.Sprite, B: pygame.sprite.Sprite](
    groupa: Iterable[A],
    groupb: Iterable[B],
    dokilla: bool,
    dokillb: bool,
    collided: _Callback = None,
) -> dict[A, list[B]]:
    """Maps each sprite of `groupa` that has collisions to its `spritecollide` list in `groupb`.

    It tests rects unless `collided` is given. `collide_mask` takes the fast path.
    """
    containers = pygame.sprite.AbstractGroup if dokillb else _CONTAINERS
    result: dict[A, list[B]] | None = None
    if collided in _MASK_CALLBACKS and all(
        isinstance(group, containers) for group in (groupa, groupb)
    ):
        sprites = list(groupa)
        if dokillb:
            result = _collide_and_kill(sprites, groupb, collided)
        elif (rows := find_collisions(sprites, groupb)) is not None:
            result = {sprites[index]: hits for index, hits in rows}
    if result is None:
        return dict(_pygame_groupcollide(groupa, groupb, dokilla, dokillb, collided))
    if dokilla:
        for sprite in result:
            sprite.kill()
    return result


# Pickles store this function's name.
def _initialise_mask(mask: Mask, data: bytes) -> None:
    pixels = _habits.deserialize_mask(data)
    Mask.__init__(mask, pixels.size)
    mask.shared().stamp(pixels)


def _reduce_mask(mask: Mask, pixels: _urto.Mask) -> Any:
    return _protocols.reduce_instance(mask, _initialise_mask, _protocols.serialize_mask(pixels))
