#include "hero.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include <urto/overlap.hpp>

namespace urto::demo {
namespace {

constexpr int hero_width = 24;
constexpr int hero_height = 26;
constexpr Vec2 hero_origin{hero_width / 2.0, hero_height};

/// Offsets from the standing posture, in pixels.
struct Posture {
    /// The near foot's offset forward. The far foot's is the opposite.
    double stride = 0;
    double near_foot_lift = 0;
    double far_foot_lift = 0;
    double torso_drop = 0;
    double hand_lift = 0;
};

/// The shapes of one frame from back to front, relative to the origin.
std::vector<std::pair<Shape, Color>> create_hero_parts(const Posture& posture) {
    constexpr Color fur{240, 140, 70};
    constexpr Color dark_fur{170, 90, 55};
    constexpr Color light_fur{255, 235, 210};
    const Vec2 hip{0, posture.torso_drop - 8};
    const Vec2 shoulder = hip + Vec2{0, -4};
    const Vec2 head = hip + Vec2{1, -10};
    const Vec2 tail_tip = hip + Vec2{-8, -4 + posture.stride / 2};
    const Vec2 near_foot{1 + posture.stride, -1.5 - posture.near_foot_lift};
    const Vec2 far_foot{-2 - posture.stride, -1.5 - posture.far_foot_lift};
    const Vec2 hand = shoulder + Vec2{1 - posture.stride, 4 - posture.hand_lift};
    return {{Capsule{hip, tail_tip, 2}, dark_fur},
            {Circle{tail_tip, 2.2}, light_fur},
            {Capsule{hip, far_foot, 1.5}, dark_fur},
            {Capsule{hip, near_foot, 1.5}, fur},
            {Capsule{hip, shoulder, 3.2}, {80, 170, 230}},
            {Capsule{head + Vec2{1, -2}, head + Vec2{2, -7}, 1}, dark_fur},
            {Capsule{head + Vec2{-2, -2}, head + Vec2{-3, -7}, 1.2}, fur},
            {Circle{head, 4}, fur},
            {Capsule{head + Vec2{2, 2}, head + Vec2{5, 1.5}, 1.4}, light_fur},
            {Box{head + Vec2{1.5, -1}, {1, 2}}, {30, 25, 35}},
            {Capsule{shoulder, hand, 1.2}, fur}};
}

std::vector<std::uint8_t> render_hero_rgba(const Posture& posture) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * hero_width * hero_height);
    for (const auto& [shape, color] : create_hero_parts(posture)) {
        auto output = rgba.begin();
        for (int y = 0; y < hero_height; ++y) {
            for (int x = 0; x < hero_width; ++x, output += 4) {
                if (!overlaps(Vec2{x + 0.5, y + 0.5} - hero_origin, shape)) continue;
                std::ranges::copy(std::array<std::uint8_t, 4>{color.r, color.g, color.b, 255},
                                  output);
            }
        }
    }
    return rgba;
}

}  // namespace

Hero create_hero(const Canvas& canvas) {
    std::vector<AnimationFrame> frames;
    std::vector<Clip> clips;
    std::vector<Texture> textures;
    const auto add_frame = [&](const Posture& posture, double duration) {
        const std::vector<std::uint8_t> rgba = render_hero_rgba(posture);
        const ImageView image{rgba, hero_width, hero_height};
        clips.back().frames.push_back(static_cast<int>(frames.size()));
        frames.push_back({Mask::from_image(image).value(), hero_origin, duration});
        textures.push_back(canvas.create_texture(image));
    };

    clips.push_back({"idle"});
    add_frame({}, 0.5);
    add_frame({.torso_drop = 1}, 0.5);

    clips.push_back({"run"});
    constexpr int run_frame_count = 8;
    for (int i = 0; i < run_frame_count; ++i) {
        const double phase = 2 * std::numbers::pi * i / run_frame_count;
        const double lift = 3 * std::cos(phase);
        add_frame({.stride = 4 * std::sin(phase),
                   .near_foot_lift = std::max(lift, 0.0),
                   .far_foot_lift = std::max(-lift, 0.0),
                   .torso_drop = std::round(std::abs(std::sin(phase)))},
                  0.06);
    }

    clips.push_back({"jump"});
    add_frame({.stride = 3, .near_foot_lift = 3, .hand_lift = 6}, 1);
    return {Animation::from_frames(std::move(frames), std::move(clips)).value(),
            std::move(textures)};
}

}  // namespace urto::demo
