#include "src/move_record.hpp"
#include "src/objects.hpp"

namespace urto::python {

URTO_RECORD(ControllerState, up, position, floor_body, floor_transform, floor_point,
            platform_velocity, crushed_by, crush_normal, is_drop_requested, takeoff_body);

namespace {

using std::optional;

struct ControllerObject : CharacterController {
    /// The world.
    nb::object owner;
};

/// Binds one field of the options at `group` as a property.
template <class Options, class T>
void bind_option(nb::class_<ControllerObject>& controller, const char* name,
                 Options CharacterController::* group, T Options::* field, const char* doc) {
    using Argument = std::conditional_t<std::is_same_v<T, bool>, Flag, T>;
    const auto get_value = [=](const ControllerObject& self) { return self.*group.*field; };
    const auto set_value = [=](ControllerObject& self, Argument value) {
        self.*group.*field = value;
    };
    if constexpr (std::is_same_v<T, optional<double>>) {
        controller.def_prop_rw(name, get_value, set_value, nb::for_setter("value"_a.none()), doc);
    } else {
        controller.def_prop_rw(name, get_value, set_value, doc);
    }
}

void bind_options(nb::class_<ControllerObject>& controller) {
    constexpr auto mover = &CharacterController::mover_options;
    constexpr auto options = &CharacterController::options;
    bind_option(controller, "max_slope", mover, &MoverOptions::max_slope,
                "The steepest floor, in radians.");
    bind_option(controller, "step_height", mover, &MoverOptions::step_height,
                "The highest step to climb. `None` is 2 pixels.");
    bind_option(controller, "snap_distance", mover, &MoverOptions::snap_distance,
                "The deepest drop to follow without leaving the floor. `None` is 4 pixels.");
    bind_option(controller, "max_push", mover, &MoverOptions::max_push,
                "The depenetration limit, as in `move_and_slide`.");
    bind_option(controller, "drop_through", mover, &MoverOptions::drop_through,
                "Whether to fall through every one-way platform.");
    bind_option(controller, "head_correction", options, &ControllerOptions::head_correction,
                "How far a jump is moved aside to pass the corner of a ceiling. `None` is a "
                "quarter of the body's narrower side, and at most 4 pixels.");
    bind_option(controller, "ledge_correction", options, &ControllerOptions::ledge_correction,
                "How far a falling body is lifted onto a ledge. `None` is as for "
                "`head_correction`.");
    bind_option(controller, "up_follows_floor", options, &ControllerOptions::up_follows_floor,
                "Whether `up` becomes the normal of each floor, for loops and planets.");
}

}  // namespace

void bind_character_controller(nb::module_& module) {
    auto controller = bind_class<ControllerObject>(
        module, "CharacterController",
        "Moves one body of a world as `move_and_slide` does. It also stays on the floor across "
        "changes of frame, rides platforms and corrects corners. It keeps the world alive. Each "
        "option is also an attribute, which may be assigned between moves.",
        get_owner_slots<ControllerObject>());
    controller
        .def(
            "__init__",
            [](ControllerObject* self, const InstanceRef<World>& world, BodyId body, Vec2 up,
               double max_slope, optional<double> step_height, optional<double> snap_distance,
               optional<double> max_push, Flag drop_through, optional<double> head_correction,
               optional<double> ledge_correction, Flag up_follows_floor) {
                new (self) ControllerObject{
                    {*world.value,
                     body,
                     {up, max_slope, step_height, snap_distance, max_push, drop_through},
                     {head_correction, ledge_correction, up_follows_floor}},
                    world.object};
            },
            "world"_a, "body"_a, nb::kw_only(), "up"_a = make_default_pair(0, -1),
            "max_slope"_a = MoverOptions{}.max_slope, "step_height"_a = nb::none(),
            "snap_distance"_a = nb::none(), "max_push"_a = nb::none(), "drop_through"_a = false,
            "head_correction"_a = nb::none(), "ledge_correction"_a = nb::none(),
            "up_follows_floor"_a = false)
        .def("move_body", &ControllerObject::move_body, "motion"_a,
             "Moves the body with its platform and then by `motion`, and sets its position. The "
             "result's `offset` includes both. Call it once a frame, after moving the platforms. "
             "It raises if the body was removed, or if an option or the state is invalid.")
        .def("drop_through_platform", &ControllerObject::drop_through_platform,
             "The next move falls through the one-way surface that the body stands on, and no "
             "other.")
        .def_prop_ro("body", &ControllerObject::get_body, "The id of the body that it moves.")
        .def_prop_rw(
            "up", &ControllerObject::get_up,
            [](ControllerObject& self, Vec2 up) {
                self.mover_options.up = up;
                self.state.up = {};
            },
            "The direction of `up` for the next move. Assigning also overrides that of a followed "
            "floor.")
        .def_prop_ro(
            "platform_velocity",
            [](const ControllerObject& self) { return self.state.platform_velocity; },
            "How far the floor carried the body in the last move. Add it to the velocity of a "
            "jump.")
        .def_prop_ro(
            "crushed_by",
            [](const ControllerObject& self) { return optional(self.state.crushed_by); },
            "The body that is crushing this one, or `None`.")
        .def_prop_rw(
            "state", [](const ControllerObject& self) { return self.state; },
            [](ControllerObject& self, const ControllerState& state) { self.state = state; },
            "All that is kept between moves. Save it with a world's snapshot, and assign it to "
            "roll back.");
    bind_options(controller);
}

}  // namespace urto::python
