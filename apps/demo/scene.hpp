#pragma once

#include <bitset>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <SDL.h>

#include "canvas.hpp"

namespace urto::demo {

/// The fixed time step.
inline constexpr double tick_seconds = 1.0 / 60;

/// What the player did since the last update. The mouse's buttons and wheel are ignored while it
/// is over the panel.
struct Input {
    /// On the screen; see `Canvas::to_world`.
    Vec2 mouse{};
    double wheel = 0;
    /// The path of a file that was dropped on the window, or empty.
    std::string dropped_file{};
    /// There is no user input (`--frames`), so the scene should script its own.
    bool headless = false;
    /// The simulation is paused. Only a scene whose `runs_while_paused` is true sees this set.
    bool paused = false;

    bool is_key_held(SDL_Scancode key) const { return keys_held[key]; }
    bool was_key_pressed(SDL_Scancode key) const { return keys_pressed[key]; }
    bool is_button_held(int button = SDL_BUTTON_LEFT) const { return buttons_held[button]; }
    bool was_button_pressed(int button = SDL_BUTTON_LEFT) const { return buttons_pressed[button]; }

    std::bitset<SDL_NUM_SCANCODES> keys_held{};
    std::bitset<SDL_NUM_SCANCODES> keys_pressed{};
    std::bitset<256> buttons_held{};
    std::bitset<256> buttons_pressed{};
};

/// The application reserves P (pause), N (one step), F5 (restart) and Escape.
class Scene {
  public:
    virtual ~Scene() = default;

    virtual void update(const Input& input) = 0;
    virtual void draw(Canvas& canvas) = 0;
    /// Adds Dear ImGui widgets to the panel.
    virtual void draw_controls() {}
    virtual bool runs_while_paused() const { return false; }
};

struct SceneEntry {
    std::string name;
    std::string help;
    std::function<std::unique_ptr<Scene>(Canvas&)> make;
};

inline std::vector<SceneEntry>& get_scene_registry() {
    static std::vector<SceneEntry> scenes;
    return scenes;
}

/// Registers a scene whose constructor takes a `Canvas&`. In scenes/NAME.cpp, write
/// `const SceneRegistration<MyScene> registration("NAME", "What the keys do");`.
template <class T>
struct SceneRegistration {
    SceneRegistration(const char* name, const char* help) {
        get_scene_registry().push_back(
            {name, help, [](Canvas& canvas) { return std::make_unique<T>(canvas); }});
    }
};

}  // namespace urto::demo
