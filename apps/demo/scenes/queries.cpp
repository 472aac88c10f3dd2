// Rays, a sweep and normals that follow the mouse, among sprites that bounce off each other.

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <urto/contact.hpp>
#include <urto/distance.hpp>
#include <urto/push_out.hpp>
#include <urto/raycast.hpp>
#include <urto/surface_normal.hpp>
#include <urto/sweep.hpp>
#include <urto/world.hpp>

#include "scene.hpp"

namespace urto::demo {
namespace {

constexpr Vec2 room{640, 360};
constexpr double pi = std::numbers::pi;

constexpr Color rock_color{70, 78, 100};
constexpr Color ray_color{92, 84, 44};
constexpr Color sweep_color{110, 220, 255};
constexpr Color normal_color{120, 255, 140};
constexpr Color face_color{255, 120, 120};
constexpr Color gap_color{230, 150, 255};
constexpr std::array<Color, 3> sprite_colors{{{235, 150, 80}, {110, 150, 235}, {200, 200, 120}}};

double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

Mask generate_cave() {
    return Mask::from_predicate(
               static_cast<int>(room.x), static_cast<int>(room.y),
               [](int x, int y) {
                   const Vec2 from_pillar{x - 440.0, y - 150.0};
                   const bool thin_wall = x >= 240 && x < 330 && y == 290 - (x - 240) * 2 / 3;
                   return x < 8 + std::max(200 - y, 0) * 0.9 || x > 630 ||
                          y < 14 + 9 * std::sin(x / 23.0) || y > 325 + 22 * std::sin(x / 61.0) ||
                          dot(from_pillar, from_pillar) < 36 * 36 || thin_wall;
               })
        .value();
}

/// A disc with `lobe_count` lobes.
Mask generate_lobed_mask(int lobe_count) {
    return Mask::from_predicate(
               40, 40,
               [&](int x, int y) {
                   const Vec2 offset{x - 19.5, y - 19.5};
                   return std::hypot(offset.x, offset.y) <
                          14 + 5 * std::cos(lobe_count * std::atan2(offset.y, offset.x));
               })
        .value();
}

class Queries final : public Scene {
  public:
    explicit Queries(Canvas& canvas) : cave_texture_(canvas.create_texture(cave_)) {
        canvas.zoom = screen_size.x / room.x;
        world_.add(cave_).value();
        for (std::size_t mask_index = 0; mask_index < masks_.size(); ++mask_index)
            textures_[mask_index] = canvas.create_texture(masks_[mask_index]);
        for (std::size_t i = 0; i < 9; ++i) {
            const auto n = static_cast<double>(i);
            const Pose pose{.position = {190 + 48 * n, i % 2 == 0 ? 70.0 : 220.0},
                            .origin = {20, 20},
                            .angle = n};
            bouncers_.push_back(
                {world_.add(masks_[i % 3], pose).value(), i % 3, pose, direction(2.4 * n) * 1.1});
        }
    }

    void update(const Input& input) override {
        const Vec2 mouse = input.mouse * (room.x / screen_size.x);
        if (input.was_button_pressed())
            dragged_ = dot(mouse - from_, mouse - from_) < 24 * 24 ? &from_ : &to_;
        if (input.is_button_held()) *dragged_ = mouse;
        angle_ += static_cast<float>(input.wheel * 0.1);
        if (input.paused) return;
        if (input.headless) to_ = from_ + direction(++ticks_ * 0.004) * 300;
        for (Bouncer& bouncer : bouncers_) advance(bouncer);
    }

    bool runs_while_paused() const override { return true; }

    void draw(Canvas& canvas) override {
        canvas.draw(cave_texture_, Pose{}, rock_color);
        for (const Bouncer& bouncer : bouncers_)
            canvas.draw(textures_[bouncer.mask_index], bouncer.pose,
                        sprite_colors[bouncer.mask_index]);
        for (int i = 0; i < rays_; ++i)
            draw_ray(canvas, from_ + direction(2 * pi * i / rays_) * room.x);
        draw_sweep(canvas);
    }

    void draw_controls() override {
        ImGui::SliderInt("rays", &rays_, 0, 200);
        ImGui::SliderFloat("smoothing", &radius_, 0.5F, 30, "%.1f px");
        ImGui::SliderAngle("angle", &angle_);
        ImGui::TextUnformatted(
            "Green: smoothed normal\nRed: face normal, or overlap\nBlue: sweep   Violet: nearest "
            "point");
    }

  private:
    struct Bouncer {
        BodyId id;
        std::size_t mask_index;
        Pose pose;
        Vec2 velocity;
    };

    void advance(Bouncer& bouncer) {
        const WorldView others = world_.others(bouncer.id);
        const Mask& mask = masks_[bouncer.mask_index];
        bouncer.pose.angle += 0.004;
        bouncer.pose.position += push_out(Sprite{mask, bouncer.pose}, others).value_or(Vec2{});
        const auto hit = sweep(Sprite{mask, bouncer.pose}, bouncer.velocity, others);
        bouncer.pose.position += bouncer.velocity * (hit ? hit->fraction : 1);
        world_.set_pose(bouncer.id, bouncer.pose);
        if (!hit) return;

        Vec2 normal = surface_normal(hit->point, world_.body(hit->body)).value_or(hit->normal);
        if (dot(normal, bouncer.velocity) >= 0) normal = hit->normal;
        const auto other = std::ranges::find(bouncers_, hit->body, &Bouncer::id);
        if (other == bouncers_.end()) {
            bouncer.velocity -= normal * (2 * dot(bouncer.velocity, normal));
        } else {
            // Equal masses exchange their velocities along the normal.
            const Vec2 impulse =
                normal * std::min(dot(bouncer.velocity - other->velocity, normal), 0.0);
            bouncer.velocity -= impulse;
            other->velocity += impulse;
        }
    }

    void draw_normal(Canvas& canvas, Vec2 point, BodyId body) const {
        if (const auto normal = surface_normal(point, world_.body(body), radius_)) {
            canvas.line(point, point + *normal * 12, normal_color, 2);
        }
    }

    void draw_ray(Canvas& canvas, Vec2 to) const {
        const auto hit = raycast(from_, to, world_);
        canvas.line(from_, hit ? hit->point : to, ray_color);
        if (hit && !hit->started_inside) draw_normal(canvas, hit->point, hit->body);
    }

    void draw_sweep(Canvas& canvas) const {
        const Sprite probe{masks_[0], Pose{.position = from_, .origin = {20, 20}, .angle = angle_}};
        canvas.draw(textures_[0], probe.transform(), white);
        canvas.line(from_, to_, sweep_color);
        canvas.fill(Circle{to_, 3}, sweep_color);
        if (const auto shared = contact(probe, world_)) {
            const Rect& box = shared->bounds;
            canvas.outline(Box{(box.min + box.max) / 2, box.max - box.min}, face_color);
            canvas.line(shared->centroid, shared->centroid + shared->normal * 20, face_color, 2);
            if (const auto push = push_out(probe, world_))
                canvas.outline(probe.moved(*push), sweep_color);
            return;
        }
        if (const auto gap = distance(probe, world_))
            canvas.line(gap->point_a, gap->point_b, gap_color, 2);
        const auto hit = sweep(probe, to_ - from_, world_);
        canvas.outline(probe.moved((to_ - from_) * (hit ? hit->fraction : 1)), sweep_color);
        if (!hit) return;
        canvas.line(hit->point, hit->point + hit->normal * 20, face_color, 2);
        draw_normal(canvas, hit->point, hit->body);
    }

    Mask cave_ = generate_cave();
    Texture cave_texture_;
    std::array<Mask, 3> masks_{generate_lobed_mask(5), generate_lobed_mask(3),
                               generate_lobed_mask(0)};
    std::array<Texture, 3> textures_;
    World world_;
    std::vector<Bouncer> bouncers_;

    Vec2 from_{290, 150};
    Vec2 to_{520, 300};
    Vec2* dragged_ = &to_;
    float angle_ = 0;
    float radius_ = 10;
    int rays_ = 48;
    int ticks_ = 0;
};

const SceneRegistration<Queries> registration(
    "queries", "Drag the white sprite, or anywhere else to aim its sweep. The wheel rotates it.");

}  // namespace
}  // namespace urto::demo
