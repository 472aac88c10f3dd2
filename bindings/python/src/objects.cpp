#include "src/objects.hpp"

namespace urto::python {
namespace {

constexpr const char* collider_type_names =
    "a Sprite, a shape, a TileMap, a World or a view of one";

[[noreturn]] void fail_collider(const std::string& expected, nb::handle argument) {
    if (PyObject_TypeCheck(argument.ptr(), python_class<Mask>))
        fail(PyExc_TypeError, "a Mask has no pose, so it is not a collider; pass Sprite(mask)");
    fail_type(expected, argument);
}

}  // namespace

std::optional<Collider> find_collider(nb::handle object) {
    if (PyTuple_Check(object.ptr())) return std::nullopt;
    if (const auto* sprite = find_instance<SpriteObject>(object)) return sprite->instance;
    if (const auto* map = find_instance<TileMap>(object)) return *map;
    if (const auto* world = find_instance<World>(object)) return *world;
    if (const auto* circle = find_instance<Circle>(object)) return *circle;
    if (const auto* box = find_instance<Box>(object)) return *box;
    if (const auto* capsule = find_instance<Capsule>(object)) return *capsule;
    if (const auto* polygon = find_instance<Polygon>(object)) return *polygon;
    if (const auto* map = find_instance<PosedMapObject>(object)) return map->instance;
    const auto* view = find_instance<ViewObject>(object);
    if (view == nullptr) return std::nullopt;
    return std::visit([](const auto& alternative) { return Collider(alternative); }, view->view);
}

std::optional<Shape> find_shape(nb::handle object) {
    if (const auto* circle = find_instance<Circle>(object)) return *circle;
    if (const auto* box = find_instance<Box>(object)) return *box;
    if (const auto* capsule = find_instance<Capsule>(object)) return *capsule;
    if (const auto* polygon = find_instance<Polygon>(object)) return *polygon;
    return std::nullopt;
}

Collider Convert<Collider>::load(nb::handle value) {
    if (const auto collider = find_collider(value)) return *collider;
    fail_collider(collider_type_names, value);
}

Vec2 load_point(const ColliderOrPoint& argument) {
    if (PySequence_Check(argument.object.ptr()) == 0 ||
        PyObject_TypeCheck(argument.object.ptr(), python_class<Mask>)) {
        fail_collider(std::string("a point, ") + collider_type_names, argument.object);
    }
    return load<Vec2>(argument.object);
}

Shape Convert<Shape>::load(nb::handle value) {
    if (auto shape = find_shape(value)) return *std::move(shape);
    fail_type("a Circle, a Box, a Capsule or a Polygon", value);
}

MaskPose Convert<MaskPose>::load(nb::handle value) {
    if (const auto* pose = find_instance<Pose>(value)) return *pose;
    if (PySequence_Check(value.ptr()) == 0) fail_type("a Pose or a Transform", value);
    if (copy_items(value).size() == 2)
        fail(PyExc_TypeError, "expected a Pose or a Transform; pass a point as position=(x, y)");
    return python::load<Transform>(value);
}

nb::object Convert<MaskPose>::dump(const MaskPose& pose) {
    return std::visit([](const auto& alternative) { return python::dump(alternative); }, pose);
}

MaskPose PoseArguments::apply_to(const MaskPose& current) const {
    const auto* matrix = std::get_if<Transform>(full_pose ? &*full_pose : &current);
    if (matrix == nullptr || origin || scale || angle || flip_x || flip_y)
        return apply_to_pose(current);
    const Vec2 translation = position.value_or(Vec2{matrix->tx, matrix->ty});
    return Transform{matrix->a, matrix->b, matrix->c, matrix->d, translation.x, translation.y};
}

Pose PoseArguments::apply_to_pose(const MaskPose& current) const {
    const auto* base = std::get_if<Pose>(full_pose ? &*full_pose : &current);
    if (base == nullptr)
        fail({ErrorCode::invalid_argument,
              "pose must be a Pose for this operation, got a Transform matrix"});
    return {position.value_or(base->position),    origin.value_or(base->origin),
            scale ? scale->factors : base->scale, angle.value_or(base->angle),
            flip_x.value_or(base->flip_x),        flip_y.value_or(base->flip_y)};
}

}  // namespace urto::python
