#include <cmath>
#include <string>

#include <urto/contact.hpp>
#include <urto/distance.hpp>
#include <urto/mover.hpp>
#include <urto/push_out.hpp>
#include <urto/raycast.hpp>
#include <urto/sweep.hpp>

#include "overlap/pairs.hpp"
#include "support/bench.hpp"
#include "support/pygame.hpp"
#include "support/test_masks.hpp"
#include "terrain/landscape.hpp"

namespace urto::bench {
namespace {

constexpr int query_pair_count = 400;

std::string format_row_name(const std::string& label, Size size) {
    return label + ", " + get_name(size);
}

/// The generated pairs that overlap.
std::vector<PosedPair> generate_overlapping_pairs(Size size, PairDistribution distribution,
                                                  bool rotated) {
    std::vector<PosedPair> pairs =
        generate_pairs(get_sprite_images(size), distribution, rotated, 2 * query_pair_count);
    std::erase_if(pairs, [](const PosedPair& pair) {
        return !overlaps(pair.a.make_sprite(), pair.b.make_sprite());
    });
    return pairs;
}

/// Each sweep is 100 pixels long, and reaches a grazing pose at a random fraction of its motion.
void time_sweeps(Size size) {
    const std::string name = format_row_name("sweep 100 px", size);
    if (!matches_filter(name)) return;
    std::vector<PosedPair> pairs = generate_pairs(
        get_sprite_images(size), PairDistribution::grazing, true, query_pair_count / 2);
    std::vector<Vec2> motions;
    test::Random random(1);
    for (PosedPair& pair : pairs) {
        const Vec2 to_target = pair.b.make_sprite().bounding_circle().center -
                               pair.a.make_sprite().bounding_circle().center;
        motions.push_back(
            direction(std::atan2(to_target.y, to_target.x) + random.uniform(-0.8, 0.8)) * 100);
        pair.a.pose.position -= motions.back() * random.uniform(0.1, 1);
    }
    const PreparedPairs prepared(pairs);
    std::vector<NaiveSprite> steps;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (int step = 0; step <= 100; ++step) {
            Pose pose = pairs[i].a.pose;
            pose.position += motions[i] * (step / 100.0);
            steps.emplace_back(prepared.naive_masks.at(pairs[i].a.sprite_image), pose);
        }
    }
    const auto subject = [&] {
        std::int64_t hits = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i)
            hits += sweep(prepared.sprites[2 * i], motions[i], prepared.sprites[2 * i + 1]) ? 1 : 0;
        return hits;
    };
    const auto stepped = [&] {
        std::int64_t total = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            for (std::size_t step = 0;
                 step <= 100 &&
                 !test_overlap_naively(steps[101 * i + step], prepared.naive[2 * i + 1]);
                 ++step)
                ++total;
        }
        return total;
    };
    run_comparison({name, pairs.size(), subject, "stepped naive test", stepped,
                    size == Size::small ? 0.0 : 38.0});
}

void time_contacts(Size size, PairDistribution distribution, bool rotated) {
    const std::string name = format_row_name(
        std::string(rotated ? "contact rotated " : "contact unrotated ") + get_name(distribution),
        size);
    if (!matches_filter(name)) return;
    const std::vector<PosedPair> pairs = generate_overlapping_pairs(size, distribution, rotated);
    const PreparedPairs prepared(pairs);
    const auto subject = [&] {
        return PreparedPairs::sum(prepared.sprites, [](const Sprite& a, const Sprite& b) {
            return static_cast<int>(contact(a, b)->area);
        });
    };
    const double scale = size == Size::small ? 0 : 1;
    if (rotated) {
        run_comparison({name, pairs.size(), subject, "naive per-pixel count",
                        [&] { return PreparedPairs::sum(prepared.naive, count_overlap_naively); },
                        15 * scale});
        return;
    }
    const Pygame* pygame = Pygame::load();
    if (pygame == nullptr) return;
    struct Call {
        const PygameBitmask* a;
        const PygameBitmask* b;
        int x;
        int y;
    };
    std::map<const SpriteImage*, std::shared_ptr<PygameBitmask>> copies;
    const auto copy = [&](const SpriteImage* sprite_image) {
        if (!copies.contains(sprite_image))
            copies[sprite_image] = pygame->copy_mask(sprite_image->mask);
        return copies[sprite_image].get();
    };
    std::vector<Call> calls;
    for (const PosedPair& pair : pairs) {
        const Vec2 offset = pair.b.make_sprite().bounds().min - pair.a.make_sprite().bounds().min;
        calls.push_back({copy(pair.a.sprite_image), copy(pair.b.sprite_image),
                         static_cast<int>(std::lround(offset.x)),
                         static_cast<int>(std::lround(offset.y))});
    }
    const auto five_areas = [&] {
        std::int64_t total = 0;
        for (const Call& call : calls) {
            for (const Pixel offset :
                 {Pixel{0, 0}, Pixel{1, 0}, Pixel{-1, 0}, Pixel{0, 1}, Pixel{0, -1}}) {
                total += pygame->overlap_area(call.a, call.b, call.x + offset.x, call.y + offset.y);
            }
        }
        return total;
    };
    run_comparison({name, pairs.size(), subject, "pygame C, 5 areas", five_areas, 2 * scale});
}

/// DDA traversal of a byte-per-pixel mask. `from` and `to` must be inside the mask.
int cast_ray_dda(const NaiveMask& mask, Vec2 from, Vec2 to) {
    int x = static_cast<int>(from.x);
    int y = static_cast<int>(from.y);
    const Vec2 offset = to - from;
    const Pixel step{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    const Vec2 step_fraction{1 / std::abs(offset.x), 1 / std::abs(offset.y)};
    Vec2 next{(offset.x < 0 ? from.x - x : x + 1 - from.x) * step_fraction.x,
              (offset.y < 0 ? from.y - y : y + 1 - from.y) * step_fraction.y};
    while (mask.solid[y * mask.width + x] == 0) {
        if (std::min(next.x, next.y) >= 1) return -1;
        if (next.x < next.y) {
            x += step.x;
            next.x += step_fraction.x;
        } else {
            y += step.y;
            next.y += step_fraction.y;
        }
    }
    return x + y;
}

/// From a random empty point to a random point.
void time_rays(const std::string& name, const Mask& mask, double target) {
    if (!matches_filter(name)) return;
    const Sprite sprite(mask);
    const NaiveMask naive(mask);
    test::Random random(2);
    const auto point = [&] {
        return Vec2{random.uniform(0, mask.width()), random.uniform(0, mask.height())};
    };
    std::vector<std::pair<Vec2, Vec2>> rays;
    for (int i = 0; i < 100000 && rays.size() < 2000; ++i) {
        const Vec2 from = point();
        if (!overlaps(from, sprite)) rays.emplace_back(from, point());
    }
    const auto sum = [&](auto cast) {
        return [&rays, cast] {
            std::int64_t total = 0;
            for (const auto& [from, to] : rays) total += cast(from, to);
            return total;
        };
    };
    run_comparison({name, rays.size(),
                    sum([&](Vec2 from, Vec2 to) { return raycast(from, to, sprite) ? 1 : 0; }),
                    "DDA grid traversal",
                    sum([&](Vec2 from, Vec2 to) { return cast_ray_dda(naive, from, to); }),
                    target});
}

/// Sprites standing on the hills, half of them flipped.
std::vector<Sprite> generate_grounded_sprites(Size size, bool rotated) {
    test::Random random(3);
    std::vector<Sprite> sprites;
    const std::vector<SpriteImage>& images = get_sprite_images(size);
    for (std::size_t i = 0; sprites.size() < query_pair_count / 2; ++i) {
        const Mask& mask = images[i % images.size()].mask;
        const Sprite airborne{mask, Pose{.position = {random.uniform(100, 1700), -1000},
                                         .angle = rotated ? random.uniform(0, 7) : 0,
                                         .flip_x = random.chance(0.5)}};
        if (const auto hit = sweep(airborne, {0, 2000}, Sprite(get_hills())))
            sprites.push_back(airborne.moved({0, 2000 * hit->fraction}));
    }
    return sprites;
}

void time_on_hills(Size size) {
    const auto time_query = [&](const std::string& label, bool rotated, double depth, auto query) {
        const std::string name = format_row_name(label, size);
        if (!matches_filter(name)) return;
        const Sprite ground(get_hills());
        std::vector<Sprite> sprites = generate_grounded_sprites(size, rotated);
        for (Sprite& sprite : sprites) sprite = sprite.moved({0, depth});
        report_time(name, sprites.size(), [&] {
            double total = 0;
            for (std::size_t i = 0; i < sprites.size(); ++i)
                total += query(sprites[i], ground, i % 2 == 0 ? 1.0 : -1.0);
            return static_cast<std::int64_t>(total);
        });
    };
    const auto push = [](const Sprite& sprite, const Sprite& ground, double) {
        return push_out(sprite, ground)->y;
    };
    time_query("mover walks 2.5 px", false, 0,
               [](const Sprite& sprite, const Sprite& ground, double heading) {
                   return move_and_slide(sprite, {2.5 * heading, 0.3}, ground)->offset.x;
               });
    time_query("mover falls 3 px", false, -2,
               [](const Sprite& sprite, const Sprite& ground, double heading) {
                   return move_and_slide(sprite, {heading, 3}, ground)->offset.x;
               });
    time_query("push_out 3 px unrotated", false, 3, push);
    time_query("push_out 3 px rotated", true, 3, push);
    time_query("distance 20 px", true, -20, [](const Sprite& sprite, const Sprite& ground, double) {
        return distance(sprite, ground)->distance;
    });
}

void run_query_suite() {
    for (const Size size : {Size::small, Size::medium, Size::large}) {
        time_sweeps(size);
        for (const bool rotated : {false, true}) {
            for (const PairDistribution distribution :
                 {PairDistribution::aabb_overlap, PairDistribution::grazing})
                time_contacts(size, distribution, rotated);
        }
        time_on_hills(size);
    }
    if (matches_filter("ray, hills")) time_rays("ray, hills", get_hills(), 5);
    for (const SpriteImage& sprite_image : get_sprite_images(Size::terrain))
        time_rays("ray, " + sprite_image.name, sprite_image.mask, 5);
}

const Suite query_suite("query", run_query_suite);

}  // namespace
}  // namespace urto::bench
