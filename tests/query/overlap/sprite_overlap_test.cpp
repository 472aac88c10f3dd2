#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <urto/overlap.hpp>

#include "support/reference.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

struct Trial {
    Mask a;
    Mask b;
    Transform transform_a;
    Transform transform_b;
};

/// Moves `b` from a random direction to first contact, then perturbs that distance. The library
/// only selects the hard cases here; the reference decides the expected result.
void move_to_grazing_pose(Random& random, Trial& trial) {
    const Sprite a{trial.a, trial.transform_a};
    const Sprite b{trial.b, trial.transform_b};
    const Circle circle_a = a.bounding_circle();
    const Circle circle_b = b.bounding_circle();
    const Vec2 heading = direction(random.chance(0.2) ? random.integer(0, 3) * std::numbers::pi / 2
                                                      : random.uniform(0, 7));
    const auto compute_offset = [&](double distance) {
        return circle_a.center - circle_b.center + heading * distance;
    };
    double miss_distance = circle_a.radius + circle_b.radius;
    const double stride = miss_distance / 64;
    double hit_distance = miss_distance;
    while (hit_distance > 0 && !overlaps(a, b.moved(compute_offset(hit_distance))))
        miss_distance = std::exchange(hit_distance, hit_distance - stride);
    for (int i = 0; i < 30; ++i) {
        const double middle = (hit_distance + miss_distance) / 2;
        (overlaps(a, b.moved(compute_offset(middle))) ? hit_distance : miss_distance) = middle;
    }
    const double pixel =
        std::min(reference::MaskInstance(trial.a, trial.transform_a).compute_min_pixel_size(),
                 reference::MaskInstance(trial.b, trial.transform_b).compute_min_pixel_size());
    const double perturbation =
        pixel * std::pow(2.0, random.uniform(-10, 2)) * (random.chance(0.5) ? 1 : -1);
    const Vec2 move = compute_offset(random.chance(0.1) ? random.uniform(0, 64 * stride)
                                                        : hit_distance + perturbation);
    trial.transform_b.tx += move.x;
    trial.transform_b.ty += move.y;
}

/// `adjust_poses` modifies the two poses; `adjust_transform`, if set, then modifies each matrix.
void check_against_reference(
    std::uint64_t seed, int count, int max_side,
    const std::function<void(Random&, Pose&, Pose&)>& adjust_poses,
    const std::function<void(Random&, Transform&)>& adjust_transform = {}) {
    Random random(seed);
    int hits = 0;
    for (int i = 0; i < count; ++i) {
        Trial trial{
            generate_random_mask(random, max_side), generate_random_mask(random, max_side), {}, {}};
        Pose pose_a = generate_random_pose(random, trial.a);
        Pose pose_b = generate_random_pose(random, trial.b);
        adjust_poses(random, pose_a, pose_b);
        trial.transform_a = to_transform(pose_a, trial.a.frame().bounds);
        trial.transform_b = to_transform(pose_b, trial.b.frame().bounds);
        if (adjust_transform) {
            adjust_transform(random, trial.transform_a);
            adjust_transform(random, trial.transform_b);
        }
        const Vec2 before{trial.transform_b.tx, trial.transform_b.ty};
        move_to_grazing_pose(random, trial);
        pose_b.position += Vec2{trial.transform_b.tx, trial.transform_b.ty} - before;

        const Sprite a =
            adjust_transform ? Sprite(trial.a, trial.transform_a) : Sprite(trial.a, pose_a);
        const Sprite b =
            adjust_transform ? Sprite(trial.b, trial.transform_b) : Sprite(trial.b, pose_b);
        const double depth = adjust_transform
                                 ? reference::compute_depth({trial.a, trial.transform_a},
                                                            {trial.b, trial.transform_b})
                                 : reference::compute_depth({trial.a, pose_a}, {trial.b, pose_b});
        const bool hit = overlaps(a, b);
        hits += hit ? 1 : 0;
        ASSERT_TRUE(reference::allows_result(depth, hit)) << "trial " << i;
        run_on_every_target([&] {
            EXPECT_EQ(overlaps(a, b), hit) << "trial " << i;
            EXPECT_EQ(overlaps(b, a), hit) << "trial " << i;
        });
    }
    EXPECT_GT(hits, count / 5);
    EXPECT_LT(hits, count * 4 / 5);
}

void keep_poses(Random& /*random*/, Pose& /*a*/, Pose& /*b*/) {}

TEST(SpriteOverlap, SmallSprites) { check_against_reference(1, 6000, 24, keep_poses); }

TEST(SpriteOverlap, MediumSprites) { check_against_reference(2, 1500, 130, keep_poses); }

TEST(SpriteOverlap, LargeSprites) { check_against_reference(3, 40, 900, keep_poses); }

TEST(SpriteOverlap, UnrotatedAtFractionalOffsets) {
    check_against_reference(4, 2000, 100, [](Random&, Pose& a, Pose& b) { a = b = Pose{}; });
}

TEST(SpriteOverlap, UnrotatedAndFlipped) {
    check_against_reference(5, 2000, 100, [](Random& random, Pose& a, Pose& b) {
        a = {.flip_x = random.chance(0.5), .flip_y = random.chance(0.5)};
        b = {.flip_x = random.chance(0.5), .flip_y = random.chance(0.5)};
    });
}

TEST(SpriteOverlap, SameAngleAndScale) {
    check_against_reference(6, 2000, 70, [](Random&, Pose& a, Pose& b) { b = a; });
}

TEST(SpriteOverlap, ScaleRatiosUpTo1000) {
    check_against_reference(7, 3000, 40, [](Random& random, Pose& a, Pose& b) {
        Pose& larger = random.chance(0.5) ? a : b;
        larger.scale = larger.scale * std::pow(1000.0, random.uniform(0, 1));
    });
}

TEST(SpriteOverlap, PerpendicularAnisotropicScales) {
    check_against_reference(8, 2000, 30, [](Random& random, Pose& a, Pose& b) {
        a.scale.x *= std::pow(100.0, random.uniform(0, 1));
        b.scale.y *= std::pow(100.0, random.uniform(0, 1));
    });
}

TEST(SpriteOverlap, Sheared) {
    check_against_reference(9, 3000, 40, keep_poses, [](Random& random, Transform& m) {
        const double shear = random.uniform(-1, 1) * (random.chance(0.2) ? 30 : 2);
        m.c += m.a * shear;
        m.d += m.b * shear;
    });
}

TEST(SpriteOverlap, SmallScaleFarFromOrigin) {
    check_against_reference(10, 2000, 50, [](Random& random, Pose& a, Pose& b) {
        a.position = b.position = Vec2{1e6, -1e6} + random.point(1000);
        a.scale = a.scale / 32;
        b.scale = b.scale / 32;
    });
}

TEST(SpriteOverlap, EveryIntegerOffsetOfUnrotatedSprites) {
    Random random(11);
    for (int i = 0; i < 12; ++i) {
        const Mask a = generate_random_mask(random, 75);
        const Mask b = generate_random_mask(random, 12);
        const auto overlaps_by_pixel = [&](int dx, int dy) {
            bool hit = false;
            for (int k = 0; k < b.width() * b.height(); ++k) {
                hit |= b.at(k % b.width(), k / b.width()) &&
                       a.at(k % b.width() + dx, k / b.width() + dy);
            }
            return hit;
        };
        run_on_every_target([&] {
            for (int dy = -13; dy <= a.height(); ++dy) {
                for (int dx = -13; dx <= a.width(); ++dx) {
                    const Sprite moved{b, Pose{.position = {1.0 * dx, 1.0 * dy}}};
                    ASSERT_EQ(overlaps(Sprite(a), moved), overlaps_by_pixel(dx, dy));
                    ASSERT_EQ(overlaps(moved, Sprite(a)), overlaps_by_pixel(dx, dy));
                }
            }
        });
    }
}

TEST(SpriteOverlap, SmallUnrotatedSpritesReflectEveryEditOperation) {
    Random random(11);
    for (int round = 0; round < 24; ++round) {
        Mask mask = Mask::blank(32 - round % 3, 32 - round / 3 * 4).value();
        if (round % 4 == 1) mask.invert();
        if (round % 4 == 2) mask.fill();
        if (round % 8 == 6) mask.clear();
        mask.erase(Circle{random.point(30), 20});
        mask.set(mask.width() - 1, mask.height() - 1, true);
        const Sprite sprite(mask);
        run_on_every_target([&] {
            for (int y = -34; y < 66; ++y) {
                for (int x = -34; x < 66; x += y % 5 == 0 ? 1 : 13) {
                    ASSERT_EQ(overlaps(sprite, make_pixel_sprite(x, y)), mask.at(x, y))
                        << x << ' ' << y;
                    ASSERT_EQ(overlaps(make_pixel_sprite(x, y), sprite), mask.at(x, y))
                        << x << ' ' << y;
                }
            }
        });
    }
}

TEST(SpriteOverlap, MeshedCheckerboards) {
    Random random(14);
    const Mask checkerboard =
        Mask::from_predicate(24, 24, [](int x, int y) { return (x + y) % 2 == 0; }).value();
    const Mask doubled = Mask::from_predicate(48, 48, [&](int x, int y) {
                             return checkerboard.at(x / 2, y / 2);
                         }).value();
    for (int i = 0; i < 150; ++i) {
        const Pose first{.origin = {12, 12}, .angle = random.uniform(0, 7)};
        const double k = i % 2 + 1;
        const Pose second{random.point(std::pow(2.0, random.uniform(-12, -5))),
                          first.origin * k,
                          {1 / k, 1 / k},
                          first.angle,
                          true};
        const Mask& mask = k == 1 ? checkerboard : doubled;
        const double depth = reference::compute_depth({checkerboard, first}, {mask, second});
        run_on_every_target([&] {
            EXPECT_TRUE(reference::allows_result(
                depth, overlaps(Sprite(checkerboard, first), Sprite(mask, second))))
                << i;
        });
    }
}

TEST(SpriteOverlap, BatchMatchesSingleQueries) {
    Random random(12);
    std::vector<Sprite> sprites;
    for (int i = 0; i < 80; ++i) {
        const Mask mask = generate_random_mask(random, i % 8 == 0 ? 300 : 60);
        Pose pose = i % 3 == 0 ? Pose{} : generate_random_pose(random, mask);
        pose.position = random.point(70);
        if (i % 6 == 0) pose.position = {std::round(pose.position.x), std::round(pose.position.y)};
        if (i == 7) pose.scale.x = 0;
        sprites.emplace_back(mask, pose);
    }
    std::vector<IndexPair> pairs(80 * 80 - 3);
    for (std::uint32_t i = 0; i < pairs.size(); ++i) pairs[i] = {i / 80, i % 80};
    run_on_every_target([&] {
        std::vector<std::uint8_t> hits(pairs.size(), 9);
        ASSERT_TRUE(overlaps(sprites, pairs, hits));
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            ASSERT_EQ(hits[i], overlaps(sprites[pairs[i].a], sprites[pairs[i].b]) ? 1 : 0) << i;
        }
    });
}

TEST(SpriteOverlap, InvalidBatchLeavesOutputUnchanged) {
    const std::vector sprites{make_pixel_sprite(0, 0), make_pixel_sprite(0, 0)};
    std::vector<std::uint8_t> hits{9, 9};
    EXPECT_FALSE(overlaps(sprites, std::vector<IndexPair>{{0, 1}, {0, 2}}, hits));
    EXPECT_FALSE(overlaps(sprites, std::vector<IndexPair>(3), hits));
    EXPECT_EQ(hits, (std::vector<std::uint8_t>{9, 9}));
}

TEST(SpriteOverlap, ExtremePosesAreSymmetricAndSafe) {
    Random random(13);
    const auto generate_extreme_value = [&] {
        return std::pow(10.0, random.uniform(-16, 16)) * (random.chance(0.5) ? 1 : -1);
    };
    for (int i = 0; i < 4000; ++i) {
        const auto sprite = [&] {
            const Mask mask = generate_random_mask(random, 20);
            const Vec2 position = random.chance(0.7)
                                      ? Vec2{}
                                      : Vec2{generate_extreme_value(), generate_extreme_value()};
            if (random.chance(0.3))
                return Sprite(mask, Transform{generate_extreme_value(), generate_extreme_value(),
                                              generate_extreme_value(), generate_extreme_value(),
                                              position.x, position.y});
            return Sprite(mask, Pose{position,
                                     random.point(20),
                                     {generate_extreme_value(), generate_extreme_value()},
                                     generate_extreme_value()});
        };
        const Sprite a = sprite();
        const Sprite b = sprite();
        ASSERT_EQ(overlaps(a, b), overlaps(b, a)) << i;
        ASSERT_TRUE((a.valid() && b.valid()) || !overlaps(a, b)) << i;
    }
}

}  // namespace
}  // namespace urto::test
