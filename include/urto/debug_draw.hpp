#pragma once

#include <array>
#include <optional>

#include <urto/collider.hpp>
#include <urto/image.hpp>
#include <urto/sprite.hpp>
#include <urto/world.hpp>

namespace urto {

/// What a line or a filled region represents.
enum class DebugMark {
    bounds,      ///< The AABB of a frame.
    outline,     ///< The edge of the solid pixels, or of a shape.
    boxes_meet,  ///< The intersection of two AABBs, on a miss.
    hit,         ///< The same, on a hit.
    touching,    ///< Pixels that overlap the other body.
};

/// Gray, white, green, red and yellow, in the order of `DebugMark`.
Color debug_color(DebugMark mark);

/// Implement this for your renderer. Points are in the world.
class DebugCanvas {
  public:
    virtual ~DebugCanvas() = default;

    virtual void line(Vec2 from, Vec2 to, DebugMark mark) = 0;
    /// Fills a parallelogram, whose corners are in boundary order.
    virtual void fill(const std::array<Vec2, 4>& corners, DebugMark mark) = 0;
};

struct DebugOptions {
    bool bounds = true;
    bool outlines = true;
    bool shared_rectangles = true;
    /// The pixels of the finer mask that overlap the other body. Two shapes have none.
    bool touching_pixels = true;
    /// Geometry outside this may be culled. Pass the camera's view to draw a large world fast.
    std::optional<Rect> area{};
};

/// Draws the enabled bodies, and the pairs of the last step. Green rectangles need that step to
/// have set `box_pairs`.
void debug_draw(DebugCanvas& canvas, const World& world, const DebugOptions& options = {});

/// Draws two sprites and their overlap.
void debug_draw(DebugCanvas& canvas, const Sprite& a, const Sprite& b,
                const DebugOptions& options = {});

/// Draws only the outline of a sprite, shape, tile map or view.
void draw_outline(DebugCanvas& canvas, Collider collider, const std::optional<Rect>& area = {});

}  // namespace urto
