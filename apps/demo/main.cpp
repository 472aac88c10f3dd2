// The window, the clock and the input that every scene shares.

#include <imgui.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <string_view>
#include <utility>

#include <urto/assets/image_file.hpp>

#include "panel.hpp"
#include "scene.hpp"

namespace urto::demo {
namespace {

struct Arguments {
    std::string scene = "stars";
    /// 0 for a window that stays open.
    int frames = 0;
    std::string screenshot;
    std::string dropped_file;
};

int report_error(const std::string& message) {
    std::fprintf(stderr, "urto_demo: %s\n", message.c_str());
    return 1;
}

std::string format_usage() {
    std::string text =
        "usage: urto_demo [--scene NAME] [--frames N] [--screenshot FILE.png] [IMAGE]\n\n"
        "  --frames N         play N frames with no display, then exit\n"
        "  --screenshot FILE  save the last of those frames as a PNG\n"
        "  IMAGE              the same as dropping the file on the window\n\n"
        "scenes:";
    for (const SceneEntry& entry : get_scene_registry()) text += " " + entry.name;
    return text;
}

Result<Arguments> parse_arguments(std::span<char*> tokens) {
    const auto make_usage_error = [](const std::string& message) {
        return Error{ErrorCode::invalid_argument, message + "\n" + format_usage()};
    };
    Arguments arguments;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string token = tokens[i];
        if (!token.starts_with('-')) {
            arguments.dropped_file = token;
            continue;
        }
        if (token != "--scene" && token != "--frames" && token != "--screenshot") {
            return make_usage_error("unknown option " + token);
        }
        if (++i == tokens.size()) return make_usage_error(token + " needs a value");
        const std::string value = tokens[i];
        if (token == "--scene") arguments.scene = value;
        if (token == "--screenshot") arguments.screenshot = value;
        const char* end = value.data() + value.size();
        if (token == "--frames" &&
            (std::from_chars(value.data(), end, arguments.frames).ptr != end ||
             arguments.frames < 1)) {
            return make_usage_error("--frames must be an integer >= 1, got " + value);
        }
    }
    if (std::ranges::count(get_scene_registry(), arguments.scene, &SceneEntry::name) == 0) {
        return make_usage_error("--scene must name a listed scene, got " + arguments.scene);
    }
    if (!arguments.screenshot.empty()) arguments.frames = std::max(arguments.frames, 1);
    return arguments;
}

class Application {
  public:
    Application(SDL_Renderer* renderer, const Arguments& arguments)
        : renderer_(renderer), canvas_(renderer), panel_(renderer, canvas_) {
        input_.dropped_file = arguments.dropped_file;
        start(*std::ranges::find(get_scene_registry(), arguments.scene, &SceneEntry::name));
    }

    void run_headless(int frames) {
        input_.headless = true;
        input_.mouse = screen_size / 2;
        // The panel needs one frame to compute its size.
        show_panel(false);
        for (int frame = 0; frame < frames; ++frame) update(false);
        draw();
    }

    void run_interactive() {
        double accumulated_seconds = 0;
        for (Uint64 last = SDL_GetTicks64(); read_events();) {
            const Uint64 now = SDL_GetTicks64();
            // Clamps the accumulator, so that a slow machine runs slowly and builds no backlog.
            accumulated_seconds = std::min(
                accumulated_seconds + static_cast<double>(now - last) / 1000, 2.5 * tick_seconds);
            last = now;
            if (accumulated_seconds < tick_seconds) {
                SDL_Delay(1);
                continue;
            }
            while (accumulated_seconds >= tick_seconds) {
                update(paused_ && !std::exchange(single_step_, false));
                accumulated_seconds -= tick_seconds;
            }
            draw();
            SDL_RenderPresent(renderer_);
        }
    }

  private:
    void start(const SceneEntry& entry) {
        scene_.reset();
        canvas_.camera = {};
        canvas_.zoom = 1;
        entry_ = &entry;
        scene_ = entry.make(canvas_);
    }

    /// Returns false when it is time to quit.
    bool read_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            switch (event.type) {
                case SDL_QUIT: return false;
                case SDL_KEYDOWN:
                    if (event.key.keysym.sym == SDLK_ESCAPE) return false;
                    handle_key_down(event.key);
                    break;
                case SDL_KEYUP: input_.keys_held.reset(event.key.keysym.scancode); break;
                case SDL_MOUSEMOTION:
                    input_.mouse = {1.0 * event.motion.x, 1.0 * event.motion.y};
                    break;
                case SDL_MOUSEBUTTONDOWN:
                    input_.buttons_held.set(event.button.button);
                    input_.buttons_pressed.set(event.button.button);
                    clicked_ = clicked_ || event.button.button == SDL_BUTTON_LEFT;
                    break;
                case SDL_MOUSEBUTTONUP: input_.buttons_held.reset(event.button.button); break;
                case SDL_MOUSEWHEEL: input_.wheel += event.wheel.preciseY; break;
                case SDL_DROPFILE:
                    input_.dropped_file = event.drop.file;
                    SDL_free(event.drop.file);
                    break;
                default: break;
            }
        }
        return true;
    }

    void handle_key_down(const SDL_KeyboardEvent& key) {
        if (key.keysym.sym == SDLK_n) paused_ = single_step_ = true;
        if (key.repeat != 0) return;
        if (key.keysym.sym == SDLK_p) paused_ = !paused_;
        if (key.keysym.sym == SDLK_F5) start(*entry_);
        input_.keys_held.set(key.keysym.scancode);
        input_.keys_pressed.set(key.keysym.scancode);
    }

    void update(bool paused) {
        Input scene_input = input_;
        scene_input.paused = paused;
        if (panel_.has_mouse()) {
            scene_input.buttons_held = scene_input.buttons_pressed = {};
            scene_input.wheel = 0;
        }
        if (!paused || scene_->runs_while_paused()) scene_->update(scene_input);
        input_.keys_pressed = {};
        input_.buttons_pressed = {};
        input_.wheel = 0;
        input_.dropped_file.clear();
    }

    void draw() {
        SDL_SetRenderDrawColor(renderer_, 16, 18, 30, 255);
        SDL_RenderClear(renderer_);
        scene_->draw(canvas_);
        canvas_.flush();
        show_panel(true);
    }

    void show_panel(bool visible) {
        panel_.begin(input_.mouse, std::exchange(clicked_, false) || input_.is_button_held());
        const SceneEntry* selected = entry_;
        if (ImGui::BeginCombo("scene", entry_->name.c_str())) {
            for (const SceneEntry& entry : get_scene_registry()) {
                if (ImGui::Selectable(entry.name.c_str(), &entry == entry_)) selected = &entry;
            }
            ImGui::EndCombo();
        }
        ImGui::Checkbox("pause (P)", &paused_);
        ImGui::SameLine();
        if (ImGui::Button("step (N)")) paused_ = single_step_ = true;
        ImGui::SameLine();
        const bool restart = ImGui::Button("restart (F5)");
        scene_->draw_controls();
        ImGui::TextWrapped("%s", entry_->help.c_str());
        panel_.end(visible);
        if (restart || selected != entry_) start(*selected);
    }

    SDL_Renderer* renderer_;
    Canvas canvas_;
    Panel panel_;
    Input input_;
    const SceneEntry* entry_ = nullptr;
    std::unique_ptr<Scene> scene_;
    bool paused_ = false;
    bool single_step_ = false;
    /// A click may begin and end between two frames.
    bool clicked_ = false;
};

int run(const Arguments& arguments) {
    const auto width = static_cast<int>(screen_size.x);
    const auto height = static_cast<int>(screen_size.y);
    const bool headless = arguments.frames > 0;
    if (headless) SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return report_error(SDL_GetError());
    if (!headless && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
        return report_error("there is no display; try --frames 120 --screenshot out.png");
    }
    SDL_Window* window = SDL_CreateWindow("urto", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          width, height, SDL_WINDOW_RESIZABLE);
    SDL_Renderer* renderer =
        window != nullptr ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
    if (renderer == nullptr) return report_error(SDL_GetError());
    SDL_RenderSetLogicalSize(renderer, width, height);

    Application application(renderer, arguments);
    if (!headless) {
        application.run_interactive();
        return 0;
    }
    application.run_headless(arguments.frames);
    if (arguments.screenshot.empty()) return 0;
    std::vector<std::uint8_t> rgb(std::size_t{3} * width * height);
    if (SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, rgb.data(), width * 3) !=
        0) {
        return report_error(SDL_GetError());
    }
    const Status saved =
        assets::save_png(arguments.screenshot, {rgb, width, height, PixelFormat::rgb});
    return saved ? 0 : report_error(saved.error().message);
}

}  // namespace
}  // namespace urto::demo

int main(int count, char** tokens) {
    using namespace urto::demo;
    std::ranges::sort(get_scene_registry(), {}, &SceneEntry::name);
    const std::span tokens_given(tokens + 1, tokens + count);
    if (std::ranges::any_of(tokens_given,
                            [](std::string_view w) { return w == "--help" || w == "-h"; })) {
        std::puts(format_usage().c_str());
        return 0;
    }
    const urto::Result<Arguments> arguments = parse_arguments(tokens_given);
    if (!arguments) return report_error(arguments.error().message);
    SDL_SetMainReady();
    const int status = run(*arguments);
    SDL_Quit();
    return status;
}
