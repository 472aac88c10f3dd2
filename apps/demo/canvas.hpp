#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <SDL.h>

#include <urto/debug_draw.hpp>

namespace urto::demo {

/// The screen, whatever the size of the window. The panel covers its top-left corner.
inline constexpr Vec2 screen_size{1280, 720};
inline constexpr Color white{255, 255, 255};

/// An image that `Canvas::draw` takes. Copies share it.
struct Texture {
    std::shared_ptr<SDL_Texture> handle;
    /// The bounds of its pixels in local space.
    Rect pixel_bounds{};
    /// The rectangle that flips mirror within.
    Rect frame{};
    /// The part of `handle` to show, from 0 to 1.
    Rect source{{0, 0}, {1, 1}};
};

/// Draws in the world, through a camera. It is also where `debug_draw` draws.
class Canvas final : public DebugCanvas {
  public:
    explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// The point of the world at the top-left of the screen, and screen pixels in a world unit.
    Vec2 camera{};
    double zoom = 1;

    Vec2 to_world(Vec2 on_screen) const { return camera + on_screen / zoom; }
    Rect view() const { return {camera, to_world(screen_size)}; }

    /// From RGBA pixels. The handle is null if the renderer cannot hold so large an image.
    Texture create_texture(const ImageView& rgba) const;
    /// White where the mask is solid, so that `draw` can tint it.
    Texture create_texture(const Mask& mask) const;
    /// Uploads an edit's `dirty` rectangle to the mask's texture.
    static void update(const Texture& texture, const Mask& mask, const PixelRect& dirty);

    void draw(const Texture& texture, const Pose& pose, Color tint = white);
    void draw(const Texture& texture, const Transform& transform, Color tint = white);

    /// Widths are in screen pixels.
    void line(Vec2 from, Vec2 to, Color color, double width = 1);
    void fill(const Rect& rect, Color color);
    void fill(const Circle& circle, Color color);
    void outline(Collider collider, Color color);

    void line(Vec2 from, Vec2 to, DebugMark mark) override;
    void fill(const std::array<Vec2, 4>& corners, DebugMark mark) override;

    /// Sends what has been drawn so far to the renderer.
    void flush();

  private:
    void add_quad(const Texture& texture, const std::array<Vec2, 4>& corners, Color color);

    SDL_Renderer* renderer_;
    std::shared_ptr<SDL_Texture> batch_texture_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::optional<Color> outline_color_;
};

}  // namespace urto::demo
