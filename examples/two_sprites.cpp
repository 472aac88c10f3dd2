// Moves a rotated ship towards a rotated rock, and prints the overlap result at each position.
// Usage: two_sprites [SHIP.png ROCK.png]

#include <cstdio>
#include <print>

#include <urto/assets.hpp>
#include <urto/urto.hpp>

int main(int argc, char** argv) {
    const auto ship = urto::assets::load_mask(argc > 2 ? argv[1] : "examples/art/ship.png");
    const auto rock = urto::assets::load_mask(argc > 2 ? argv[2] : "examples/art/rock.png");
    if (!ship || !rock) {
        std::println(stderr, "{}", (ship ? rock : ship).error().message);
        return 1;
    }
    const auto get_center = [](const urto::Mask& mask) {
        return urto::Vec2{mask.width() / 2.0, mask.height() / 2.0};
    };

    std::println("urto is running on {}.", urto::simd_target());
    const urto::Sprite target{*rock,
                              {.position = {200, 100}, .origin = get_center(*rock), .angle = 2}};
    for (int x = 40; x <= 160; x += 30) {
        const urto::Sprite moving_ship{
            *ship, {.position = {1.0 * x, 70}, .origin = get_center(*ship), .angle = 0.4}};
        std::print("ship at x = {:3}: ", x);
        if (urto::overlaps(moving_ship, target)) {
            std::println("hit, with {} screen pixels shared",
                         urto::shared_pixel_count(moving_ship, target).value());
        } else {
            std::println(
                "{}", urto::shared_bounds(moving_ship, target) ? "only the boxes meet" : "apart");
        }
    }
}
