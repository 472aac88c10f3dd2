import urto
from support import create_pixel_sprite, parse_mask


def test_debug_shapes():
    world = urto.World()
    world.add_many(parse_mask("#"), [(0, 0), (0.5, 0)])
    world.step()
    for shapes in (
        urto.debug_draw(world),
        urto.debug_draw(create_pixel_sprite(0, 0), create_pixel_sprite(0.5, 0)),
    ):
        assert {shape.mark for shape in shapes} == {"bounds", "outline", "hit", "touching"}
    assert [len(shape.points) for shape in urto.draw_outline(create_pixel_sprite(0, 0))] == [2] * 4
