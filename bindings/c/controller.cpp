#include "c/call.hpp"

namespace urto::capi {

ControllerOptions from_c(const urto_controller_options& options) {
    return {from_c_if(options.has_head_correction, options.head_correction),
            from_c_if(options.has_ledge_correction, options.ledge_correction),
            options.up_follows_floor != 0};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_controller_options urto_default_controller_options() { return {}; }

urto_status urto_controller_create(urto_world* world, urto_body body,
                                   const urto_mover_options* mover_options,
                                   const urto_controller_options* options,
                                   urto_controller** controller) {
    URTO_CHECK(world, controller);
    return build_output(controller, [&] {
        return OwningController{{world->value->world, from_c(body),
                                 from_c_or_default(mover_options), from_c_or_default(options)},
                                world->value};
    });
}

urto_status urto_controller_set_options(urto_controller* controller,
                                        const urto_mover_options* mover_options,
                                        const urto_controller_options* options) {
    URTO_CHECK(controller);
    controller->value.mover_options = from_c_or_default(mover_options);
    controller->value.options = from_c_or_default(options);
    return URTO_OK;
}

urto_status urto_controller_move_body(urto_controller* controller, urto_vec2 motion,
                                      urto_move* move) {
    URTO_CHECK(controller, move);
    return catch_bad_alloc(
        [&] { return write_output(controller->value.move_body(from_c(motion)), move); });
}

urto_status urto_controller_drop_through_platform(urto_controller* controller) {
    URTO_CHECK(controller);
    controller->value.drop_through_platform();
    return URTO_OK;
}

urto_status urto_controller_get_info(const urto_controller* controller,
                                     urto_controller_info* info) {
    URTO_CHECK(controller, info);
    *info = {to_c(controller->value.get_body()), to_c(controller->value.get_up())};
    return URTO_OK;
}

urto_status urto_controller_get_state(const urto_controller* controller,
                                      urto_controller_state* state) {
    URTO_CHECK(controller, state);
    // This fails to compile if a field is added to the state.
    const auto& [up, position, floor_body, floor_transform, floor_point, platform_velocity,
                 crushed_by, crush_normal, is_drop_requested, takeoff_body] =
        controller->value.state;
    *state = {to_c(up),          to_c(position),          to_c(floor_body), to_c(floor_transform),
              to_c(floor_point), to_c(platform_velocity), to_c(crushed_by), to_c(crush_normal),
              is_drop_requested, to_c(takeoff_body)};
    return URTO_OK;
}

urto_status urto_controller_set_state(urto_controller* controller,
                                      const urto_controller_state* state) {
    URTO_CHECK(controller, state);
    controller->value.state = {from_c(state->up),
                               from_c(state->position),
                               from_c(state->floor_body),
                               from_c(state->floor_transform),
                               from_c(state->floor_point),
                               from_c(state->platform_velocity),
                               from_c(state->crushed_by),
                               from_c(state->crush_normal),
                               state->is_drop_requested != 0,
                               from_c(state->takeoff_body)};
    return URTO_OK;
}
