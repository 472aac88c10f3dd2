import numpy as np
import pytest

import urto
from support import create_pixel_sprite


def test_animations():
    sheet = np.uint8([[1, 0, 0, 0, 0, 0, 0, 1]])
    clips = [urto.Clip("once", [0, 1], "reverse", repeat=1)]
    animation = urto.Animation.from_strip(sheet, 2, origin=(1, 0), clips=clips)
    assert animation.frames()[1].mask == urto.Animation.from_sheet(sheet, (4, 1)).mask(1)
    animation.play("once")
    assert (animation.frame, animation.clip.direction) == (1, "reverse")
    sprite = animation.sprite(position=(1, 0))
    sprite.y = 5
    assert urto.overlaps(sprite, create_pixel_sprite(3, 5))
    world = urto.World()
    body = world.add(animation)
    world.advance(1)
    assert (world.animation(body).finished, animation.finished) == (True, False)
    assert world.sprite(body).moved((0, 0)).tight_bounds().min == (-1, 0)
    sprite.mask.clear()
    with pytest.raises(TypeError, match="read-only"):
        world.sprite(body).mask.clear()
    assert not urto.overlaps(sprite, create_pixel_sprite(3, 5))
    assert animation.union_mask().count() == 2
