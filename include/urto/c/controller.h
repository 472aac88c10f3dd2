#ifndef URTO_C_CONTROLLER_H
#define URTO_C_CONTROLLER_H

// A character controller moves one body of a world as `urto_move_and_slide` does. It also stays on
// the floor across changes of frame, rides platforms and corrects corners.

#include <urto/c/base.h>
#include <urto/c/query.h>

URTO_C_BEGIN

/// Lengths are in world units. By default they are a quarter of the body's narrower side, and at
/// most 4 mask pixels; 0 disables a correction.
typedef struct urto_controller_options {
    urto_bool has_head_correction;
    /// How far a jump is moved aside, so that the head passes the corner of a ceiling.
    URTO_OPTIONAL(has_head_correction) double head_correction;
    urto_bool has_ledge_correction;
    /// How far a falling body is lifted, so that its feet get onto a ledge.
    URTO_OPTIONAL(has_ledge_correction) double ledge_correction;
    /// `up` becomes the normal of each floor, for loops and planets. It is kept in the air.
    urto_bool up_follows_floor;
} urto_controller_options;

/// All that a controller keeps between moves. It is a plain value: save it with a world's snapshot.
typedef struct urto_controller_state {
    /// The direction of `up` for the next move; zero for that of the options.
    urto_vec2 up;
    /// The body's position after the last move. If the game changes it, the body leaves its floor.
    urto_vec2 position;
    /// The body that it stands on, or no body.
    urto_body floor_body;
    /// The floor's transform at the last move.
    urto_transform floor_transform;
    /// The contact point on the floor.
    urto_vec2 floor_point;
    /// How far the floor carried the body in the last move. Add it to the velocity of a jump.
    urto_vec2 platform_velocity;
    /// The body that is crushing it, or no body.
    urto_body crushed_by;
    /// The direction in which that body pushes.
    urto_vec2 crush_normal;
    /// A drop has been requested, and the body has not landed or jumped since.
    urto_bool is_drop_requested;
    /// In the air, the body that it last stood on; `floor_transform` and `floor_point` are then
    /// its.
    urto_body takeoff_body;
} urto_controller_state;

typedef struct urto_controller_info {
    urto_body body;
    /// The direction of `up` for the next move.
    urto_vec2 up;
} urto_controller_info;

URTO_API URTO_DEFAULTS urto_controller_options urto_default_controller_options(void);

/// The controller keeps the world alive. Each move validates the body, the options and the state.
URTO_API urto_status urto_controller_create(URTO_INOUT urto_world* world, urto_body body,
                                            URTO_IN
                                            URTO_NULLABLE const urto_mover_options* mover_options,
                                            URTO_IN
                                            URTO_NULLABLE const urto_controller_options* options,
                                            URTO_OUT URTO_OWNED urto_controller** controller);
/// Replaces all options, and keeps the state.
URTO_API urto_status
urto_controller_set_options(URTO_INOUT urto_controller* controller,
                            URTO_IN URTO_NULLABLE const urto_mover_options* mover_options,
                            URTO_IN URTO_NULLABLE const urto_controller_options* options);

/// Moves the body with its platform and then by `motion`, against the bodies that it can pair with,
/// and sets its position in the world. The offset includes both. Call it once a frame, after moving
/// the platforms.
URTO_API urto_status urto_controller_move_body(URTO_INOUT urto_controller* controller,
                                               urto_vec2 motion, URTO_OUT urto_move* move);
/// The next move falls through the one-way surface that the body stands on, and no other.
URTO_API urto_status urto_controller_drop_through_platform(URTO_INOUT urto_controller* controller);

URTO_API urto_status urto_controller_get_info(URTO_IN const urto_controller* controller,
                                              URTO_OUT urto_controller_info* info);
URTO_API urto_status urto_controller_get_state(URTO_IN const urto_controller* controller,
                                               URTO_OUT urto_controller_state* state);
URTO_API urto_status urto_controller_set_state(URTO_INOUT urto_controller* controller,
                                               URTO_IN const urto_controller_state* state);

URTO_C_END

#endif
