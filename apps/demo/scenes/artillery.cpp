// Destructible ground: walk on it, bounce grenades off it, blow holes in it and watch it fall.

#include <algorithm>
#include <cmath>
#include <vector>

#include <urto/describe.hpp>
#include <urto/mover.hpp>
#include <urto/push_out.hpp>
#include <urto/surface_normal.hpp>
#include <urto/sweep.hpp>

#include "scene.hpp"

namespace urto::demo {
namespace {

// Speeds are in pixels per tick.
constexpr double gravity = 0.2;
constexpr double blast_radius = 42;
constexpr int fuse_ticks = 100;
constexpr Vec2 spawn_point{560, 300};

/// Hills, and on them a mushroom and a bridge whose thin legs invite a grenade.
Mask draw_ground() {
    Mask ground = Mask::from_predicate(1280, 720, [](int x, int y) {
                      return y > 560 + 45 * std::sin(x / 110.0) + 14 * std::sin(x / 37.0);
                  }).value();
    ground.stamp(Capsule{{780, 620}, {770, 400}, 12});
    ground.stamp(Capsule{{710, 385}, {830, 375}, 32});
    ground.stamp(Capsule{{955, 640}, {965, 280}, 11});
    ground.stamp(Capsule{{1170, 600}, {1160, 260}, 11});
    ground.stamp(Box{{1060, 265}, {300, 30}, -0.08});
    ground.erase(Capsule{{130, 650}, {330, 670}, 22});
    return ground;
}

Mask draw_walker() {
    Mask walker = Mask::from_shape(16, 28, Capsule{{8, 8}, {8, 20}, 8}).value();
    walker.erase(Box{{5, 8}, {2, 4}});
    walker.erase(Box{{11, 8}, {2, 4}});
    return walker;
}

struct Grenade {
    Circle shape;
    Vec2 velocity;
    int ticks_left = fuse_ticks;
};

/// A disconnected island of ground. Its frame holds its original position, so its pose starts at
/// zero.
struct FallingRock {
    Mask mask;
    Texture texture;
    Pose pose{};
    double speed = 0;
};

class Artillery final : public Scene {
  public:
    explicit Artillery(Canvas& canvas) : canvas_(canvas) {}

    void update(const Input& input) override {
        double walk =
            (input.is_key_held(SDL_SCANCODE_D) || input.is_key_held(SDL_SCANCODE_RIGHT) ? 1 : 0) -
            (input.is_key_held(SDL_SCANCODE_A) || input.is_key_held(SDL_SCANCODE_LEFT) ? 1 : 0);
        bool throws = input.was_button_pressed();
        aim_ = canvas_.to_world(input.mouse);
        if (input.headless) {
            walk = ticks_ % 160 < 80 ? 0.4 : -0.4;
            throws = ticks_ % 90 == 45;
            aim_ = walker_.position + Vec2{90.0 + 15 * (ticks_ % 7), -50};
        }
        ++ticks_;

        move_walker(walk, input.was_key_pressed(SDL_SCANCODE_SPACE));
        if (throws) grenades_.push_back(make_aimed_grenade());
        for (Grenade& grenade : grenades_) {
            advance_grenade(grenade);
            if (--grenade.ticks_left == 0) explode({grenade.shape.center, blast_radius});
        }
        std::erase_if(grenades_, [](const Grenade& grenade) { return grenade.ticks_left == 0; });
        for (auto rock = rocks_.begin(); rock != rocks_.end();) {
            rock = advance_rock(*rock) ? rock + 1 : rocks_.erase(rock);
        }
        for (Circle& flash : flashes_) flash.radius -= 4;
        std::erase_if(flashes_, [](const Circle& flash) { return flash.radius <= 0; });
    }

    void draw(Canvas& canvas) override {
        canvas.draw(ground_texture_, Pose{}, {126, 160, 92});
        for (const FallingRock& rock : rocks_)
            canvas.draw(rock.texture, rock.pose, {190, 170, 110});
        canvas.draw(walker_texture_, walker_, {255, 150, 170});
        // Previews the trajectory by simulating a throw.
        Grenade preview = make_aimed_grenade();
        for (int tick = 0; tick < fuse_ticks; ++tick) {
            advance_grenade(preview);
            if (tick % 3 == 0) canvas.fill(Circle{preview.shape.center, 1.5}, {110, 120, 160});
        }
        for (const Grenade& grenade : grenades_) {
            canvas.fill(grenade.shape, grenade.ticks_left % 20 < 10 ? white : Color{255, 90, 70});
        }
        for (const Circle& flash : flashes_) canvas.fill(flash, {255, 220, 120});
    }

  private:
    void move_walker(double walk, bool jump) {
        if (on_floor_) velocity_ = {walk * 1.8, jump ? -5.5 : 0};
        velocity_ += {on_floor_ ? 0 : (walk * 1.8 - velocity_.x) * 0.05, gravity};
        const Move move = move_and_slide(Sprite(walker_mask_, walker_), velocity_, solid_,
                                         {.max_slope = 1.1, .step_height = 4})
                              .value();
        walker_.position += move.offset;
        on_floor_ = move.on_floor;
        if (move.on_ceiling) velocity_.y = std::max(velocity_.y, 0.0);
        if (walker_.position.y > screen_size.y + 200) {
            walker_.position = spawn_point;
            velocity_ = {};
        }
    }

    Grenade make_aimed_grenade() const {
        const Vec2 aim_offset = aim_ - walker_.position;
        return {{walker_.position, 4},
                aim_offset * (12 / std::max(std::hypot(aim_offset.x, aim_offset.y), 360.0))};
    }

    void advance_grenade(Grenade& grenade) const {
        Circle& ball = grenade.shape;
        Vec2& velocity = grenade.velocity;
        // A rock may have landed on it.
        ball.center += push_out(ball, solid_).value_or(Vec2{});
        velocity.y += gravity;
        const std::optional<SweepHit> hit = sweep(ball, velocity, solid_);
        ball.center += velocity * (hit ? hit->fraction : 1);
        if (!hit) return;
        const auto bounce_off = [&](Vec2 normal) {
            const double normal_speed = velocity.x * normal.x + velocity.y * normal.y;
            if (normal_speed < 0) velocity -= normal * (1.5 * normal_speed);
        };
        // Reflects off the smoothed normal, then off the face normal if the ball still approaches
        // it.
        bounce_off(surface_normal(hit->point, solid_).value_or(hit->normal));
        bounce_off(hit->normal);
        velocity = velocity * 0.85;
    }

    void explode(const Circle& blast) {
        flashes_.push_back(blast);
        const Edit crater = upload_edit(ground_.erase(blast));
        for (Island& island : loose_islands(ground_, crater.dirty).value()) {
            upload_edit(ground_.erase(Sprite(island.mask)));
            const Texture texture = canvas_.create_texture(island.mask);
            rocks_.push_back({std::move(island.mask), texture});
        }
        const Vec2 blast_offset = walker_.position - blast.center;
        if (std::hypot(blast_offset.x, blast_offset.y) < 1.5 * blast.radius) {
            velocity_ = {blast_offset.x < 0 ? -4.0 : 4.0, -6};
            on_floor_ = false;
        }
    }

    /// Returns false once the rock has landed and become ground again, or has left the screen.
    bool advance_rock(FallingRock& rock) {
        rock.speed += gravity;
        const std::optional<SweepHit> hit =
            sweep(Sprite(rock.mask, rock.pose), {0, rock.speed}, solid_);
        rock.pose.position.y += rock.speed * (hit ? hit->fraction : 1);
        if (hit) upload_edit(ground_.stamp(Sprite(rock.mask, rock.pose)));
        return !hit && rock.pose.position.y < screen_size.y;
    }

    /// Queries see an edit at once; only the texture needs an update.
    Edit upload_edit(const Edit& edit) {
        Canvas::update(ground_texture_, ground_, edit.dirty);
        return edit;
    }

    Canvas& canvas_;
    Mask ground_ = draw_ground();
    Sprite solid_{ground_};
    Texture ground_texture_ = canvas_.create_texture(ground_);

    Mask walker_mask_ = draw_walker();
    Texture walker_texture_ = canvas_.create_texture(walker_mask_);
    Pose walker_{.position = spawn_point, .origin = {8, 14}};
    Vec2 velocity_{};
    bool on_floor_ = false;
    Vec2 aim_{};

    std::vector<Grenade> grenades_;
    std::vector<FallingRock> rocks_;
    std::vector<Circle> flashes_;
    int ticks_ = 0;
};

const SceneRegistration<Artillery> registration(
    "artillery",
    "A and D or the arrows walk, and Space jumps. Click to throw a "
    "grenade, harder the further away you point. Ground that you cut "
    "off falls.");

}  // namespace
}  // namespace urto::demo
