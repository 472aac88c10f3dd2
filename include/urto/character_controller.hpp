#pragma once

#include <optional>

#include <urto/body_id.hpp>
#include <urto/mover.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>

namespace urto {

class World;

/// Lengths are in world units. Unset ones are a quarter of the body's narrower side, and at most 4
/// pixels; 0 turns a correction off.
struct ControllerOptions {
    /// How far a jump is moved aside, so that the head passes the corner of a ceiling.
    std::optional<double> head_correction{};
    /// How far a falling body is lifted, so that its feet get onto a ledge.
    std::optional<double> ledge_correction{};
    /// `up` becomes the normal of each floor, for loops and planets. It is kept in the air.
    bool up_follows_floor = false;
};

/// All that a controller keeps between moves. It is a plain value: save it with a world's snapshot.
struct ControllerState {
    /// With `up_follows_floor`, the direction of `up` for the next move; zero for that of
    /// `MoverOptions`.
    Vec2 up{};
    /// The body's position after the last move. If the game changes it, the body leaves its floor.
    Vec2 position{};
    /// The body that it stands on, or null; that body's transform then, and the contact point.
    BodyId floor_body{};
    Transform floor_transform{};
    Vec2 floor_point{};
    /// How far the floor carried it in the last move. Add it to the velocity of a jump.
    Vec2 platform_velocity{};
    /// The body that is crushing it, or null; and the direction in which that body pushes.
    BodyId crushed_by{};
    Vec2 crush_normal{};
    /// `drop_through_platform` has been called, and the body has not landed or jumped since.
    bool is_drop_requested = false;
    /// In the air, the body that it last stood on; `floor_transform` and `floor_point` are then
    /// its.
    BodyId takeoff_body{};

    friend constexpr bool operator==(const ControllerState&, const ControllerState&) = default;
};

/// Moves one body of a world as `move_and_slide` does, and keeps what one call cannot know: it
/// stays on the floor across changes of frame, rides platforms and corrects corners. It must not
/// outlive the world, which must not be moved.
class CharacterController {
  public:
    CharacterController(World& world, BodyId body, const MoverOptions& mover_options = {},
                        const ControllerOptions& options = {})
        : mover_options(mover_options), options(options), world_(&world), body_(body) {}

    /// Moves the body with its platform and then by `motion`, against the bodies that it can pair
    /// with, and sets its position. `Move::offset` includes both. Call it once a frame, after
    /// moving the platforms. It fails, and changes nothing, if the body was removed or if `motion`,
    /// an option or the state is invalid.
    Result<Move> move_body(Vec2 motion);

    /// The next move falls through the one-way surface that the body stands on, and no other.
    void drop_through_platform() { state.is_drop_requested = true; }

    BodyId get_body() const { return body_; }
    /// The direction of `up` for the next move.
    Vec2 get_up() const {
        return options.up_follows_floor && state.up != Vec2{} ? state.up : mover_options.up;
    }

    /// These may be changed between moves.
    MoverOptions mover_options;
    ControllerOptions options;
    ControllerState state{};

  private:
    World* world_;
    BodyId body_;
};

}  // namespace urto
