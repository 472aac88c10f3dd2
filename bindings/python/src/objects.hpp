#pragma once

// The C++ state of the Python classes, and parameters that accept several classes.

#include <memory>
#include <variant>

#include "src/read_only.hpp"
#include "src/records.hpp"

namespace urto::python {

using namespace nb::literals;

/// A sprite or a posed tile map, with its pose and the mask or map that it refers to.
template <class Instance>
struct Posed {
    Instance instance;
    MaskPose pose;
    /// Unset for a frame of an animation, whose pixels are immutable.
    nb::object owner;
};

using SpriteObject = Posed<Sprite>;
using PosedMapObject = Posed<PosedTileMap>;

/// The pose must be the sprite's. Its `mask` shares the sprite's pixels.
SpriteObject make_sprite_object(const Sprite& sprite, const MaskPose& pose);
/// The sprite's mask. An animation's frame is copied first.
nb::object get_owner(SpriteObject& self);
inline nb::object get_owner(const PosedMapObject& self) { return self.owner; }

/// A parameter that gives both the Python object and its C++ instance.
template <class T>
struct InstanceRef {
    nb::object object;
    T* value = nullptr;
};

template <class T>
struct Convert<InstanceRef<T>> {
    static constexpr auto name = type_annotation<T>;
    static InstanceRef<T> load(nb::handle value) {
        return {nb::borrow(value), &get_instance<T>(value)};
    }
    static nb::object dump(const InstanceRef<T>& held) { return held.object; }
};

struct ViewObject {
    nb::object owner;
    /// The view points into this.
    std::unique_ptr<std::vector<BodyId>> ignore;
    std::variant<WorldView, BodyView> view;
};

/// Lets the garbage collector traverse `owner`, which can form a cycle through a subclass.
template <class T>
nb::type_slots get_owner_slots() {
    const traverseproc traverse = [](PyObject* self, visitproc visit, void* arg) {
        Py_VISIT(Py_TYPE(self));
        if (nb::inst_ready(self)) Py_VISIT(nb::inst_ptr<T>(self)->owner.ptr());
        return 0;
    };
    static const std::array<PyType_Slot, 2> slots{
        {{Py_tp_traverse, reinterpret_cast<void*>(traverse)}, {0, nullptr}}};
    return slots.data();
}

std::optional<Collider> find_collider(nb::handle object);
std::optional<Shape> find_shape(nb::handle object);

template <>
struct Convert<Collider> {
    static constexpr auto name = const_name("urto._unions.Collider");
    static Collider load(nb::handle value);
};

template <>
struct Convert<Shape> {
    static constexpr auto name = const_name("urto._unions.Shape");
    static Shape load(nb::handle value);
};

template <>
struct Convert<MaskPose> {
    static constexpr auto name = type_annotation<Pose> + const_name(" | ") +
                                 io_name("urto._values.Numbers", "urto._values.Transform");
    static MaskPose load(nb::handle value);
    static nb::object dump(const MaskPose& pose);
};

template <>
struct Convert<ReadOnly<MaskPose>> {
    static constexpr auto name = type_annotation<MaskPose>;
    static nb::object dump(const ReadOnly<MaskPose>& pose) {
        const auto* parts = std::get_if<Pose>(&pose.value);
        return parts != nullptr ? python::dump(ReadOnly{*parts}) : python::dump(pose.value);
    }
};

URTO_PYTHON_TYPE(ColliderOrPoint, "urto._unions.Collider | urto._values.Numbers");
Vec2 load_point(const ColliderOrPoint& probe);

/// The pose arguments of a call: a full pose, keywords, or both.
struct PoseArguments {
    std::optional<MaskPose> full_pose{};
    std::optional<Vec2> position{};
    std::optional<Vec2> origin{};
    std::optional<Scale> scale{};
    std::optional<double> angle{};
    std::optional<bool> flip_x{};
    std::optional<bool> flip_y{};

    /// `full_pose` if it is set, or else `current`, with the keywords applied.
    MaskPose apply_to(const MaskPose& current) const;
    /// The same, for a call that cannot take a matrix.
    Pose apply_to_pose(const MaskPose& current = Pose{}) const;
};

template <class... Types>
struct Parameters {};

/// Gives `function(before..., PoseArguments, after...)` the parameters of `URTO_POSE_ARGUMENTS`.
template <class... Before, class Function, class... After>
auto with_pose(Function function, Parameters<After...> /*after*/ = {}) {
    using std::optional;
    return [function](Before... before, const optional<MaskPose>& full_pose,
                      optional<Vec2> position, optional<Vec2> origin, optional<Scale> scale,
                      optional<double> angle, optional<bool> flip_x, optional<bool> flip_y,
                      After... after) {
        return function(before...,
                        PoseArguments{full_pose, position, origin, scale, angle, flip_x, flip_y},
                        after...);
    };
}

#define URTO_POSE_ARGUMENTS                                                                   \
    "pose"_a = nb::none(), nb::kw_only(), "position"_a = nb::none(), "origin"_a = nb::none(), \
    "scale"_a = nb::none(), "angle"_a = nb::none(), "flip_x"_a = nb::none(),                  \
    "flip_y"_a = nb::none()

/// A default for a parameter that takes two numbers.
inline nb::object make_default_pair(int x, int y) { return dump_values(x, y); }

/// Wraps the most frequent calls in fast paths. Stubs are generated from the unwrapped functions.
void install_fast_paths(nb::handle module);

void bind_geometry(nb::module_& module);
void bind_mask(nb::module_& module);
void bind_analysis(nb::class_<Mask>& mask);
void bind_animation(nb::module_& module);
void bind_tile_map(nb::module_& module);
void bind_sprites(nb::module_& module);
void bind_world(nb::module_& module);
void bind_world_arrays(nb::class_<World>& world);
void bind_queries(nb::module_& module);
void bind_character_controller(nb::module_& module);
void bind_assets(nb::module_& module);
void bind_debug_draw(nb::module_& module);

}  // namespace urto::python
