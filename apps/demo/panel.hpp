#pragma once

#include "canvas.hpp"

namespace urto::demo {

/// Dear ImGui on an SDL renderer, with the mouse as its only input.
class Panel {
  public:
    Panel(SDL_Renderer* renderer, const Canvas& canvas);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    /// Widgets go between these two.
    void begin(Vec2 mouse, bool button_down);
    void end(bool draw);

    bool has_mouse() const { return has_mouse_; }

  private:
    SDL_Renderer* renderer_;
    Texture font_;
    bool has_mouse_ = false;
};

}  // namespace urto::demo
