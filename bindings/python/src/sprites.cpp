#include "src/objects.hpp"

namespace urto::python {
namespace {

template <class Instance>
void apply_pose(Posed<Instance>& self, const MaskPose& pose) {
    self.pose = pose;
    if (const auto* matrix = std::get_if<Transform>(&pose)) {
        self.instance.set_transform(*matrix);
    } else {
        self.instance.set_pose(std::get<Pose>(pose));
    }
}

Vec2 get_position(const MaskPose& pose) {
    const auto* matrix = std::get_if<Transform>(&pose);
    return matrix != nullptr ? Vec2{matrix->tx, matrix->ty} : std::get<Pose>(pose).position;
}

template <class Instance, class Field, class Given>
void bind_pose_field(nb::class_<Posed<Instance>>& bound, const char* name, Field Pose::* field,
                     std::optional<Given> PoseArguments::* keyword) {
    using Parameter = std::conditional_t<std::is_same_v<Given, bool>, Flag, Given>;
    bound.def_prop_rw(
        name,
        [field](const Posed<Instance>& self) {
            return PoseArguments{}.apply_to_pose(self.pose).*field;
        },
        [keyword](Posed<Instance>& self, Parameter value) {
            PoseArguments change;
            change.*keyword = value;
            apply_pose(self, change.apply_to(self.pose));
        });
}

template <class Instance>
void bind_coordinate(nb::class_<Posed<Instance>>& bound, const char* name, double Vec2::* axis) {
    bound.def_prop_rw(
        name, [axis](const Posed<Instance>& self) { return get_position(self.pose).*axis; },
        [axis](Posed<Instance>& self, double value) {
            Vec2 position = get_position(self.pose);
            position.*axis = value;
            apply_pose(self, PoseArguments{.position = position}.apply_to(self.pose));
        });
}

/// What sprites and posed tile maps have in common.
template <class Instance, class Source>
nb::class_<Posed<Instance>> bind_posed(nb::module_& module, const char* name,
                                       const char* source_name, const char* doc) {
    using Self = Posed<Instance>;
    auto bound = bind_class<Self>(module, name, doc, get_owner_slots<Self>());
    bound
        .def("__init__",
             with_pose<Self*, const InstanceRef<Source>&>(
                 [](Self* self, const InstanceRef<Source>& source, const PoseArguments& argument) {
                     const MaskPose pose = argument.apply_to(Pose{});
                     const auto instantiate = [&](const auto& value) {
                         return Instance(*source.value, value);
                     };
                     new (self) Self{std::visit(instantiate, pose), pose, source.object};
                 }),
             nb::arg(source_name), URTO_POSE_ARGUMENTS)
        .def("set_pose", with_pose<Self&>([](Self& self, const PoseArguments& argument) {
                 apply_pose(self, argument.apply_to(self.pose));
             }),
             URTO_POSE_ARGUMENTS, "Sets the full pose, or only the named components.")
        .def_prop_ro(source_name, [](Self& self) { return InstanceRef<Source>{get_owner(self)}; })
        .def_prop_rw(
            "pose", [](const Self& self) { return ReadOnly{self.pose}; }, &apply_pose<Instance>,
            "A read-only copy of the pose, or the matrix if it was set by one.")
        .def_prop_rw(
            "position", [](const Self& self) { return get_position(self.pose); },
            [](Self& self, Vec2 position) {
                apply_pose(self, PoseArguments{.position = position}.apply_to(self.pose));
            })
        .def_prop_ro(
            "valid", [](const Self& self) { return self.instance.valid(); },
            "False if the pose is not finite or has zero scale. It then overlaps nothing.")
        .def(
            "transform", [](const Self& self) { return self.instance.transform(); },
            "The matrix from the image to the world.")
        .def(
            "bounds", [](const Self& self) { return self.instance.bounds(); },
            "The axis-aligned bounding box (AABB) of the whole image.");
    bind_coordinate(bound, "x", &Vec2::x);
    bind_coordinate(bound, "y", &Vec2::y);
    bind_pose_field(bound, "origin", &Pose::origin, &PoseArguments::origin);
    bind_pose_field(bound, "scale", &Pose::scale, &PoseArguments::scale);
    bind_pose_field(bound, "angle", &Pose::angle, &PoseArguments::angle);
    bind_pose_field(bound, "flip_x", &Pose::flip_x, &PoseArguments::flip_x);
    bind_pose_field(bound, "flip_y", &Pose::flip_y, &PoseArguments::flip_y);
    return bound;
}

}  // namespace

SpriteObject make_sprite_object(const Sprite& sprite, const MaskPose& pose) {
    return {sprite, pose, dump(sprite.share_mask())};
}

nb::object get_owner(SpriteObject& self) {
    if (self.owner.is_valid()) return self.owner;
    const Mask frame = self.instance.share_mask();
    self.owner = dump(frame);
    self.instance = Sprite(get_instance<Mask>(self.owner));
    apply_pose(self, self.pose);
    return self.owner;
}

void bind_sprites(nb::module_& module) {
    bind_posed<Sprite, Mask>(module, "Sprite", "mask",
                             "A mask at a pose. It is cheap to create, and sees edits to the mask.")
        .def(
            "moved",
            [](const SpriteObject& self, Vec2 offset) {
                SpriteObject moved = self;
                const PoseArguments change{.position = get_position(self.pose) + offset};
                apply_pose(moved, change.apply_to(self.pose));
                return moved;
            },
            "offset"_a, "Another sprite of the same mask, moved by `offset`.")
        .def(
            "tight_bounds", [](const SpriteObject& self) { return self.instance.tight_bounds(); },
            "An AABB of the solid pixels; empty if there is none.")
        .def(
            "bounding_circle",
            [](const SpriteObject& self) { return ReadOnly{self.instance.bounding_circle()}; },
            "A read-only bounding circle of the solid pixels; of radius 0 if there is none.");
    bind_posed<PosedTileMap, TileMap>(module, "PosedTileMap", "tile_map",
                                      "A tile map at a pose. Flips mirror about the map's origin.")
        .def(
            "cell_at",
            [](const PosedMapObject& self, Vec2 point) { return self.instance.cell_at(point); },
            "point"_a, "The cell that contains a world-space point.");
}

}  // namespace urto::python
