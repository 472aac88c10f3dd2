#include <urto/debug_draw.hpp>

#include "src/objects.hpp"

namespace urto::python {

struct DebugShape {
    std::vector<Vec2> points;
    DebugMark mark;
    Color color;
};

URTO_ENUM(DebugMark, "'bounds', 'outline', 'boxes_meet', 'hit', 'touching'");
URTO_RECORD(DebugShape, points, mark, color);
URTO_PYTHON_TYPE(WorldOrSprite, "World | Sprite");

namespace {

/// Python draws afterwards, so that it cannot change a world during traversal.
class ShapeList final : public DebugCanvas {
  public:
    void line(Vec2 from, Vec2 to, DebugMark mark) override {
        shapes.push_back({{from, to}, mark, debug_color(mark)});
    }
    void fill(const std::array<Vec2, 4>& corners, DebugMark mark) override {
        shapes.push_back({{corners.begin(), corners.end()}, mark, debug_color(mark)});
    }

    std::vector<DebugShape> shapes;
};

}  // namespace

void bind_debug_draw(nb::module_& module) {
    module
        .def(
            "debug_draw",
            [](const WorldOrSprite& a, const std::optional<InstanceRef<SpriteObject>>& b,
               Flag bounds, Flag outlines, Flag shared_rectangles, Flag touching_pixels,
               std::optional<Rect> area) {
                const DebugOptions options{bounds, outlines, shared_rectangles, touching_pixels,
                                           area};
                ShapeList list;
                if (b) {
                    debug_draw(list, get_instance<SpriteObject>(a.object).instance,
                               b->value->instance, options);
                } else {
                    debug_draw(list, get_instance<World>(a.object), options);
                }
                return std::move(list.shapes);
            },
            "a"_a, "b"_a = nb::none(), nb::kw_only(), "bounds"_a = true, "outlines"_a = true,
            "shared_rectangles"_a = true, "touching_pixels"_a = true, "area"_a = nb::none(),
            "The lines and quads that show a world and its pairs, or two sprites and their "
            "overlap. Shapes outside `area` may be culled.")
        .def(
            "draw_outline",
            [](Collider collider, std::optional<Rect> area) {
                ShapeList list;
                draw_outline(list, collider, area);
                return std::move(list.shapes);
            },
            "collider"_a, "area"_a = nb::none(), "The lines around a collider's solid parts.");
}

}  // namespace urto::python
