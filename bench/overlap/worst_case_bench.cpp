// Worst cases for the overlap test. None may take over 100 ns longer than the naive per-pixel test
// at the finer sprite's resolution.

#include <cmath>
#include <deque>

#include "overlap/pairs.hpp"
#include "support/bench.hpp"
#include "support/test_masks.hpp"

namespace urto::bench {
namespace {

SpriteImage generate_image(int width, int height, const std::function<bool(int, int)>& solid) {
    return make_sprite_image("", Mask::from_predicate(width, height, solid).value());
}

SpriteImage generate_ring(int side, double thickness) {
    return generate_image(side, side, [&](int x, int y) {
        const double gap = side / 2.0 - std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0);
        return gap > 0 && gap < thickness;
    });
}

PosedImage pose_at_center(const SpriteImage& sprite_image, double angle, double scale = 1,
                          Vec2 position = {}) {
    return {
        &sprite_image,
        {position, {sprite_image.width / 2.0, sprite_image.height / 2.0}, {scale, scale}, angle}};
}

void time_worst_case(const std::string& name, int count,
                     const std::function<PosedPair(test::Random&)>& generate_pair,
                     double zoom = 1) {
    if (!matches_filter("worst case, " + name)) return;
    test::Random random(1);
    std::vector<PosedPair> posed;
    posed.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) posed.push_back(generate_pair(random));
    PreparedPairs pairs(posed, zoom);
    const Timing timing =
        run_comparison({"worst case, " + name, pairs.size(), [&] { return pairs.run_single(); },
                        "naive per-pixel test", [&] { return pairs.run_naive(); }});
    if (name.starts_with("8,000")) {
        run_comparison({"worst case, " + name + ", batch", pairs.size(),
                        [&] { return pairs.run_batch(); }, "naive per-pixel test",
                        [&] { return pairs.run_naive(); }});
    }
    if (timing.subject > timing.baseline + 100) report_value("worst case, " + name, "", "MISS");
}

/// Generates pairs of `a` and `b` at random angles and the given scales, under `distribution`.
auto make_pair_generator(const SpriteImage& a, const SpriteImage& b, PairDistribution distribution,
                         double scale_a = 1, double scale_b = 1) {
    return [=, &a, &b](test::Random& random) {
        PosedPair pair{pose_at_center(a, random.uniform(0, 7), scale_a),
                       pose_at_center(b, random.uniform(0, 7), scale_b)};
        position_pair(pair, distribution, false, random.next());
        return pair;
    };
}

void time_intricate_shapes() {
    const SpriteImage ring = generate_ring(256, 6);
    const SpriteImage disc = generate_ring(240, 999);
    time_worst_case("a disc just inside a ring", 100, [&](test::Random& random) {
        return PosedPair{pose_at_center(ring, random.uniform(0, 7)),
                         pose_at_center(disc, random.uniform(0, 7), 1, random.point(0.3))};
    });

    const SpriteImage comb =
        generate_image(128, 128, [](int x, int y) { return y < 4 || x % 8 < 3; });
    time_worst_case("interlocked combs", 100, [&](test::Random& random) {
        PosedPair pair{pose_at_center(comb, random.uniform(0, 7)), pose_at_center(comb, 0)};
        pair.b.pose = pair.a.pose;
        pair.b.pose.flip_y = true;
        pair.b.pose.origin -= Vec2{4 + random.uniform(-0.9, 0.9), 6};
        return pair;
    });

    // Every pixel touches four of the other's along an edge, and none overlaps.
    const SpriteImage checkerboard =
        generate_image(128, 128, [](int x, int y) { return (x + y) % 2 == 0; });
    time_worst_case("meshed checkerboards", 20, [&](test::Random& random) {
        PosedPair pair{pose_at_center(checkerboard, random.uniform(0, 7)),
                       pose_at_center(checkerboard, 0)};
        pair.b.pose = pair.a.pose;
        pair.b.pose.flip_x = true;
        return pair;
    });

    test::Random noise(1);
    for (const int percent : {1, 50}) {
        const SpriteImage dither =
            generate_image(128, 128, [&](int, int) { return noise.integer(0, 99) < percent; });
        time_worst_case(std::to_string(percent) + "% dithered noise", 1000,
                        make_pair_generator(dither, dither, PairDistribution::aabb_overlap));
    }
    const SpriteImage hairline =
        generate_image(200, 150, [](int x, int y) { return x * 3 / 4 == y; });
    time_worst_case("hairlines", 500,
                    make_pair_generator(hairline, hairline, PairDistribution::grazing));
    const SpriteImage two_pixel_disc = generate_ring(2, 9);
    time_worst_case("2 px against 2 px", 4000,
                    make_pair_generator(two_pixel_disc, two_pixel_disc, PairDistribution::grazing));
}

void time_extreme_sizes() {
    const SpriteImage huge = generate_ring(4096, 1500);
    const SpriteImage tiny = generate_ring(8, 9);
    const SpriteImage& medium = get_sprite_images(Size::medium).front();
    for (const PairDistribution distribution :
         {PairDistribution::aabb_overlap, PairDistribution::grazing}) {
        const std::string suffix = std::string(", ") + get_name(distribution);
        time_worst_case("4096 px against 8 px" + suffix, 2000,
                        make_pair_generator(huge, tiny, distribution));
        time_worst_case("scale ratio 5" + suffix, 500,
                        make_pair_generator(medium, medium, distribution, 5));
        time_worst_case("scale ratio 100" + suffix, 300,
                        make_pair_generator(tiny, medium, distribution, 1, 0.01), 100);
    }

    std::vector<SpriteImage> upscaled;
    for (const SpriteImage& sprite_image : get_sprite_images(Size::medium)) {
        upscaled.push_back(
            generate_image(sprite_image.width * 10, sprite_image.height * 10,
                           [&](int x, int y) { return sprite_image.mask.at(x / 10, y / 10); }));
    }
    // Each copy has its own storage, and 8,000 of them exceed the CPU core's caches.
    std::deque<SpriteImage> copies;
    for (std::size_t i = 0; i < 8000; ++i) {
        const SpriteImage& sprite_image =
            get_sprite_images(Size::medium)[i % get_sprite_images(Size::medium).size()];
        copies.push_back({"", sprite_image.width, sprite_image.height, {}, sprite_image.mask});
    }
    for (const PairDistribution distribution :
         {PairDistribution::aabb_overlap, PairDistribution::grazing}) {
        const auto make_sampler = [&](const auto& from) {
            return [&](test::Random& random) {
                const SpriteImage& a = from[random.next() % from.size()];
                return make_pair_generator(a, from[random.next() % from.size()],
                                           distribution)(random);
            };
        };
        time_worst_case(std::string("ten times the size, ") + get_name(distribution), 200,
                        make_sampler(upscaled));
        time_worst_case(std::string("8,000 distinct masks, ") + get_name(distribution), 4000,
                        make_sampler(copies));
    }
}

const Suite worst_case_overlap("overlap-worst-case", [] {
    time_intricate_shapes();
    time_extreme_sizes();
});

}  // namespace
}  // namespace urto::bench
