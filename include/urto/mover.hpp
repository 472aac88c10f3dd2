#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <urto/body_id.hpp>
#include <urto/collider.hpp>
#include <urto/result.hpp>

namespace urto {

/// Lengths are in world units. Unset ones scale with the pixel size of the masks.
struct MoverOptions {
    /// Opposite to gravity, of any length. Zero is for a top-down view, where every surface is a
    /// wall.
    Vec2 up{0, -1};
    /// The steepest ground to stand on, in radians, tested on the smoothed normal: 50 degrees.
    double max_slope = 0.8726646259971648;
    /// The highest rise to walk over, the stair steps of a drawn slope included. Unset: 2 pixels.
    std::optional<double> step_height{};
    /// The deepest drop to follow without leaving the ground. Unset: 4 pixels.
    std::optional<double> snap_distance{};
    /// The depenetration limit for a body that starts inside solid. Unset: it moves by at most its
    /// own size, and never through other solid. Set: it takes the minimum translation up to this
    /// length, through anything.
    std::optional<double> max_push{};
    /// Fall through one-way platforms.
    bool drop_through = false;
};

enum class Surface : std::uint8_t { floor, wall, ceiling };

/// A contact with a surface that the body hit or stood on.
struct Touch {
    Surface surface = Surface::floor;
    Vec2 point{};
    /// Smoothed, and out of the obstacle.
    Vec2 normal{};
    BodyId body{};
    Pixel cell{};
};

struct Move {
    static constexpr std::size_t max_touches = 16;

    /// Add this to the body's position.
    Vec2 offset{};
    /// The body ends on a floor.
    bool on_floor = false;
    /// The body hit such a surface during the move.
    bool on_wall = false;
    bool on_ceiling = false;
    /// The body started inside solid, with no depenetration that `max_push` allows, and has not
    /// moved. `touches()` lists the contacts that hold it.
    bool stuck = false;
    /// The final floor, and the last wall and ceiling that were hit. Each is valid if its flag is
    /// set.
    Touch floor{};
    Touch wall{};
    Touch ceiling{};

    /// The first touch of each body, cell and kind of surface, in order, up to `max_touches`.
    std::span<const Touch> touches() const { return {touch_list.data(), touch_count}; }
    std::array<Touch, max_touches> touch_list{};
    std::size_t touch_count = 0;
};

/// A kinematic character controller: computes the offset of `body` for `motion`, with walking,
/// stepping and sliding. It keeps no state and changes nothing. A body that starts inside solid is
/// first pushed out. Fails if `motion` or an option is invalid.
Result<Move> move_and_slide(Collider body, Vec2 motion, Collider obstacles,
                            const MoverOptions& options = {});

}  // namespace urto
