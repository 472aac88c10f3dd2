#include "src/objects.hpp"

namespace urto::python {
namespace {

template <class T>
nb::class_<T> bind_shape(nb::module_& module, const char* name, const char* doc) {
    return bind_class<T>(module, name, doc)
        .def(
            "bounds", [](const T& shape) { return bounds(shape); },
            "The shape's axis-aligned bounding box (AABB); empty if it is not valid.")
        .def_prop_ro(
            "valid", [](const T& shape) { return is_valid(Shape(shape)); },
            "Whether it is finite, with no negative size. If not, it overlaps nothing.");
}

void bind_shapes(nb::module_& module) {
    bind_shape<Circle>(module, "Circle", "A disc.")
        .def(nb::init<Vec2, double>(), "center"_a, "radius"_a)
        .def_rw("center", &Circle::center)
        .def_rw("radius", &Circle::radius);
    bind_shape<Box>(module, "Box", "A rectangle of the given full size, rotated about its center.")
        .def(nb::init<Vec2, Vec2, double>(), "center"_a, "size"_a, "angle"_a = 0.0)
        .def_rw("center", &Box::center)
        .def_rw("size", &Box::size)
        .def_rw("angle", &Box::angle);
    bind_shape<Capsule>(module, "Capsule", "Everything within `radius` of a segment.")
        .def(nb::init<Vec2, Vec2, double>(), "a"_a, "b"_a, "radius"_a)
        .def_rw("a", &Capsule::a)
        .def_rw("b", &Capsule::b)
        .def_rw("radius", &Capsule::radius);
    bind_shape<Polygon>(module, "Polygon",
                        "A convex polygon of up to 64 vertices, in either winding order. For a "
                        "concave one, use `Mask.from_polygon`.")
        .def(
            "__init__",
            [](Polygon* self, const std::vector<Vec2>& points) {
                new (self) Polygon(unwrap(Polygon::from_points(points)));
            },
            "points"_a)
        .def_prop_ro(
            "points",
            [](const Polygon& self) {
                return ReadOnlyRecords{std::vector(self.points().begin(), self.points().end())};
            },
            "The vertices, winding from +x towards +y.");
}

void bind_pose(nb::module_& module) {
    bind_class<Pose>(
        module, "Pose",
        "The transform of an image: flipped inside its frame, translated so that `origin` is at "
        "zero, scaled, rotated by `angle` (radians, +x towards +y) and translated to `position`.")
        .def(
            "__init__",
            [](Pose* self, Vec2 position, Vec2 origin, Scale scale, double angle, Flag flip_x,
               Flag flip_y) {
                new (self) Pose{position, origin, scale.factors, angle, flip_x, flip_y};
            },
            "position"_a = make_default_pair(0, 0), "origin"_a = make_default_pair(0, 0),
            "scale"_a = 1.0, "angle"_a = 0.0, "flip_x"_a = false, "flip_y"_a = false)
        .def_rw("position", &Pose::position)
        .def_rw("origin", &Pose::origin)
        .def_prop_rw(
            "scale", [](const Pose& self) { return self.scale; },
            [](Pose& self, Scale scale) { self.scale = scale.factors; })
        .def_rw("angle", &Pose::angle)
        .def_prop_rw(
            "flip_x", [](const Pose& self) { return self.flip_x; },
            [](Pose& self, Flag flip) { self.flip_x = flip; })
        .def_prop_rw(
            "flip_y", [](const Pose& self) { return self.flip_y; },
            [](Pose& self, Flag flip) { self.flip_y = flip; })
        .def_prop_ro(
            "valid", [](const Pose& self) { return is_valid(self); },
            "Whether it is finite and its scale is not zero. If not, it overlaps nothing.")
        .def(
            "to_transform",
            [](const Pose& self, std::optional<Rect> frame) {
                return to_transform(self, frame.value_or(Rect{}));
            },
            "frame"_a = nb::none(), "The matrix of the pose. Flips mirror within `frame`.");
}

}  // namespace

void bind_geometry(nb::module_& module) {
    bind_pose(module);
    bind_shapes(module);
    module
        .def("interpolate", &interpolate, "start"_a, "end"_a, "fraction"_a,
             "Linear interpolation between two poses. The angle is not wrapped.")
        .def("transform_point", &transform_point, "transform"_a, "point"_a,
             "Applies a matrix to a point.")
        .def("direction", &direction, "angle"_a,
             "(cos angle, sin angle), with the same bits on every platform.")
        .def("intersection", &intersection, "a"_a, "b"_a,
             "The area that two rectangles share; None if they share at most an edge.")
        .def("simd_target", &simd_target, "The instruction set that queries run on here.");
}

}  // namespace urto::python
