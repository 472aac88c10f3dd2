// Spinning, pulsing, animated stars: green where only their AABBs overlap, red where pixels do.

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <random>

#include <urto/assets/image_file.hpp>
#include <urto/mask_image.hpp>
#include <urto/world.hpp>

#include "scene.hpp"
#include "world/flat_grid.hpp"

namespace urto::demo {
namespace {

constexpr int star_side = 96;
constexpr int star_frames = 8;
constexpr Vec2 star_center{star_side / 2.0, star_side / 2.0};

/// A strip of stars that grow from slim to plump.
assets::Image draw_star_strip() {
    assets::Image strip{{}, star_side * star_frames, star_side};
    strip.pixels.resize(std::size_t{4} * strip.width * strip.height);
    for (int frame = 0; frame < star_frames; ++frame) {
        // Ever smaller and lighter stars, one over another.
        for (int layer = 0; layer < 5; ++layer) {
            std::array<Vec2, 10> points;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const double radius = (i % 2 == 0 ? 47 : 13 + 1.5 * frame) * (1 - 0.18 * layer);
                points[i] = star_center + direction(std::numbers::pi * i / 5) * radius;
            }
            const auto gray = static_cast<std::uint8_t>(155 + 25 * layer);
            paint(Mask::from_polygon(star_side, star_side, points).value(),
                  {strip.pixels, strip.width, strip.height},
                  {.solid = {Color{gray, gray, gray}},
                   .empty = {},
                   .position = {frame * star_side, 0}});
        }
    }
    return strip;
}

/// One animation frame, as the renderer and the naive test need it.
struct FrameData {
    Texture texture;
    bench::NaiveMask naive;
};

struct Star {
    Animation animation;
    /// The index of its first frame in `frames_`.
    std::size_t first_frame_index = 0;
    Vec2 velocity{};
    double angular_velocity = 0;
    double size = 1;
    double phase = 0;
    Color color = white;
};

class Stars final : public Scene {
  public:
    explicit Stars(Canvas& canvas) : canvas_(canvas) {
        const assets::Image strip = draw_star_strip();
        const Clip twinkle{"twinkle", {0, 1, 2, 3, 4, 5, 6, 7}, PlayDirection::ping_pong};
        twinkle_ = Animation::from_strip(strip.view(), star_frames, {.clips = {twinkle}}).value();
        twinkle_.play("twinkle");
        Texture texture = canvas.create_texture(strip.view());
        texture.pixel_bounds = texture.frame = {{0, 0}, star_center * 2};
        for (int frame = 0; frame < star_frames; ++frame) {
            texture.source = {{1.0 * frame / star_frames, 0}, {(frame + 1.0) / star_frames, 1}};
            frames_.push_back({texture, bench::NaiveMask(twinkle_.mask(frame))});
        }
        reset_stars();
    }

    bool runs_while_paused() const override { return true; }

    void update(const Input& input) override {
        if (!input.dropped_file.empty()) add_image(input.dropped_file);
        if (!input.paused) advance_stars();
        handle_mouse(input);

        const auto start = std::chrono::steady_clock::now();
        hit_count_ = use_naive_test_ ? collide_naively() : collide();
        const std::chrono::duration<double, std::milli> elapsed =
            std::chrono::steady_clock::now() - start;
        std::vector<double>& times = milliseconds_[use_naive_test_ ? 1 : 0];
        if (times.size() == 30) times.erase(times.begin());
        times.push_back(elapsed.count());
    }

    void draw(Canvas& canvas) override {
        if (use_naive_test_) update_bodies();
        const Rect view = canvas.view();
        for (std::size_t i = 0; i < stars_.size(); ++i) {
            if (!intersection(view, *world_.bounds(ids_[i]))) continue;
            canvas.draw(get_frame_data(i).texture, poses_[i],
                        hit_[i] ? Color{255, 130, 110} : stars_[i].color);
        }
        if (!is_zoomed_in()) return;
        // The red tint shows the naive test's result; the overlay is always urto's.
        if (use_naive_test_) world_.step({.box_pairs = true});
        DebugOptions visible = overlay_;
        visible.area = view;
        debug_draw(canvas, world_, visible);
    }

    void draw_controls() override {
        if (ImGui::SliderInt("stars", &count_, 2, 100000, "%d", ImGuiSliderFlags_Logarithmic)) {
            reset_stars();
        }
        for (const bool naive : {false, true}) {
            if (ImGui::RadioButton(naive ? "grid + naive test" : "urto",
                                   use_naive_test_ == naive)) {
                use_naive_test_ = naive;
            }
            std::vector<double> times = milliseconds_[naive ? 1 : 0];
            if (times.empty()) continue;
            std::ranges::sort(times);
            ImGui::SameLine(180);
            ImGui::Text("%8.3f ms", times[times.size() / 2]);
        }
        ImGui::Text("%zu pairs touch", hit_count_);
        ImGui::Checkbox("bounds", &overlay_.bounds);
        ImGui::SameLine(110);
        ImGui::Checkbox("shared rectangles", &overlay_.shared_rectangles);
        ImGui::Checkbox("outlines", &overlay_.outlines);
        ImGui::SameLine(110);
        ImGui::Checkbox("touching pixels", &overlay_.touching_pixels);
        if (!is_zoomed_in()) ImGui::TextDisabled("Zoom in to see these.");
        if (!error_message_.empty()) ImGui::TextWrapped("%s", error_message_.c_str());
    }

  private:
    double uniform(double low, double high) {
        return std::uniform_real_distribution(low, high)(random_);
    }
    const FrameData& get_frame_data(std::size_t i) const {
        return frames_[stars_[i].first_frame_index + stars_[i].animation.frame()];
    }
    bool is_zoomed_in() const { return canvas_.zoom > 0.4; }

    /// The field grows with the count, so that the density is constant.
    void reset_stars() {
        canvas_.zoom = std::min(1.0, std::sqrt(40.0 / count_));
        canvas_.camera = {};
        field_ = screen_size / canvas_.zoom;
        grid_ = bench::FlatGrid(field_, 8);
        world_ = World();
        stars_.clear();
        poses_.clear();
        ids_.clear();
        dragged_index_.reset();
        milliseconds_ = {};
        constexpr std::array<Color, 4> colors{
            {{110, 170, 255}, {170, 140, 255}, {100, 215, 225}, {150, 190, 230}}};
        for (int i = 0; i < count_; ++i) {
            Star star{.animation = twinkle_,
                      .velocity = direction(uniform(0, 7)) * uniform(10, 50),
                      .angular_velocity = uniform(-1.2, 1.2),
                      .size = uniform(0.6, 1.3),
                      .phase = uniform(0, 7),
                      .color = colors[i % colors.size()]};
            star.animation.advance(uniform(0, 2));
            add(star,
                {{uniform(0, field_.x), uniform(0, field_.y)}, star_center, {1, 1}, star.phase});
        }
    }

    void add(const Star& star, const Pose& pose) {
        stars_.push_back(star);
        poses_.push_back(pose);
        ids_.push_back(world_.add(star.animation, pose).value());
        hit_.resize(stars_.size());
    }

    void add_image(const std::string& path) {
        const Result<assets::Image> image =
            assets::load_image(std::u8string(path.begin(), path.end()));
        const Result<Animation> single_frame =
            image ? Animation::from_strip(image->view(), 1) : image.error();
        error_message_ = single_frame ? "" : single_frame.error().message;
        if (!single_frame) return;
        const Texture texture = canvas_.create_texture(image->view());
        if (!texture.handle) {
            error_message_ = SDL_GetError();
            return;
        }
        const double size = std::min(2.0, 300.0 / std::max(image->width, image->height));
        add({.animation = *single_frame,
             .first_frame_index = frames_.size(),
             .angular_velocity = 0.3,
             .size = size},
            {canvas_.to_world(screen_size / 2), texture.pixel_bounds.max / 2});
        frames_.push_back({texture, bench::NaiveMask(single_frame->mask())});
    }

    void advance_stars() {
        for (std::size_t i = 0; i < stars_.size(); ++i) {
            Star& star = stars_[i];
            Pose& pose = poses_[i];
            star.animation.advance(tick_seconds);
            if (dragged_index_ == i) continue;
            star.phase += 2 * tick_seconds;
            pose.angle += star.angular_velocity * tick_seconds;
            pose.position += star.velocity * tick_seconds;
            for (const auto axis : {&Vec2::x, &Vec2::y}) {
                const double speed = std::abs(star.velocity.*axis);
                if (pose.position.*axis < 0) star.velocity.*axis = speed;
                if (pose.position.*axis > field_.*axis) star.velocity.*axis = -speed;
            }
            update_scale(i);
        }
    }

    void update_scale(std::size_t i) {
        const double scale = stars_[i].size * (1 + 0.15 * direction(stars_[i].phase).y);
        poses_[i].scale = {scale, scale};
    }

    void handle_mouse(const Input& input) {
        const Vec2 cursor = canvas_.to_world(input.mouse);
        const Vec2 moved = (input.mouse - std::exchange(mouse_, input.mouse)) / canvas_.zoom;
        const bool rotating = input.is_button_held(SDL_BUTTON_RIGHT);
        const bool dragging = input.is_button_held() || rotating;
        if (input.was_button_pressed() || input.was_button_pressed(SDL_BUTTON_RIGHT) || !dragging) {
            const std::vector<BodyHit> hits = world_.query(cursor);
            dragged_index_.reset();
            if (!hits.empty() && (dragging || input.wheel != 0))
                dragged_index_ = hits.back().body.index;
        } else if (!dragged_index_) {
            canvas_.camera -= moved;
        } else if (rotating) {
            poses_[*dragged_index_].angle += moved.x * canvas_.zoom / 60;
        } else {
            poses_[*dragged_index_].position += moved;
        }
        if (input.wheel == 0) return;
        const double factor = std::pow(1.15, input.wheel);
        if (dragged_index_) {
            stars_[*dragged_index_].size =
                std::clamp(stars_[*dragged_index_].size * factor, 0.02, 20.0);
            update_scale(*dragged_index_);
        } else {
            canvas_.zoom = std::clamp(canvas_.zoom * factor, screen_size.x / field_.x / 2, 16.0);
            canvas_.camera = cursor - input.mouse / canvas_.zoom;
        }
    }

    void update_bodies() {
        for (std::size_t i = 0; i < stars_.size(); ++i) {
            world_.set_frame(ids_[i], stars_[i].animation.frame());
        }
        world_.set_poses(ids_, poses_);
    }

    std::size_t collide() {
        update_bodies();
        world_.step({.box_pairs = overlay_.shared_rectangles && is_zoomed_in()});
        hit_.assign(stars_.size(), false);
        // No body is ever removed, so a body's index is its star's.
        for (const auto& [a, b] : world_.pairs()) hit_[a.index] = hit_[b.index] = true;
        return world_.pairs().size();
    }

    std::size_t collide_naively() {
        naive_.resize(stars_.size());
        for (std::size_t i = 0; i < stars_.size(); ++i)
            naive_[i] = {get_frame_data(i).naive, poses_[i]};
        const std::span<const IndexPair> pairs = grid_.find_pairs(naive_);
        hit_.assign(stars_.size(), false);
        for (const auto& [a, b] : pairs) hit_[a] = hit_[b] = true;
        return pairs.size();
    }

    Canvas& canvas_;
    std::mt19937 random_{7};
    Animation twinkle_;
    std::vector<FrameData> frames_;
    int count_ = 48;
    Vec2 field_{};

    std::vector<Star> stars_;
    std::vector<Pose> poses_;
    std::vector<BodyId> ids_;
    std::vector<bool> hit_;
    std::size_t hit_count_ = 0;
    World world_;

    bool use_naive_test_ = false;
    bench::FlatGrid grid_{screen_size, 8};
    std::vector<bench::NaiveSprite> naive_;
    /// Recent frame times: with urto, then with the naive test.
    std::array<std::vector<double>, 2> milliseconds_{};

    DebugOptions overlay_;
    std::optional<std::size_t> dragged_index_;
    Vec2 mouse_{};
    std::string error_message_;
};

const SceneRegistration<Stars> registration(
    "stars",
    "Drag a star to move it, right-drag to rotate it, and scroll over it to "
    "scale it. Between stars, drag to pan and scroll to zoom. Drop a PNG "
    "on the window to add it.");

}  // namespace
}  // namespace urto::demo
