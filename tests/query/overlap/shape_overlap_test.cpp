#include <gtest/gtest.h>

#include <cmath>

#include <urto/overlap.hpp>

#include "support/random_shape.hpp"
#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

/// A shape on a ray from `from`, just before or after the distance at which it stops overlapping.
Shape generate_grazing_shape(Random& random, Collider target, Vec2 from, double size,
                             double pixel) {
    const std::uint64_t seed = random.next();
    const Vec2 heading = direction(random.uniform(0, 7));
    const auto make_shape_at = [&](double distance) {
        Random shape_random(seed);
        return generate_random_shape(shape_random, from + heading * distance, size);
    };
    double hit_distance = 0;
    double miss_distance = 4 * size + 400 * pixel;
    for (int i = 0; i < 34; ++i)
        (overlaps(make_shape_at((hit_distance + miss_distance) / 2), target) ? hit_distance
                                                                             : miss_distance) =
            (hit_distance + miss_distance) / 2;
    return make_shape_at(hit_distance + pixel * std::pow(2.0, random.uniform(-11, 1)) *
                                            (random.chance(0.5) ? 1 : -1));
}

TEST(ShapeOverlap, MatchesReferenceAgainstSprites) {
    Random random(1);
    int hit_count = 0;
    for (int i = 0; i < 2500; ++i) {
        const Mask mask = generate_random_mask(random, i % 20 == 0 ? 140 : 30);
        const double unit = i % 3 == 0 ? 1.0 / 32 : 1;
        Pose pose = generate_random_pose(random, mask);
        pose.position = random.point(i % 2 == 0 ? 1e6 : 10);
        pose.scale = pose.scale * unit;
        Transform transform = to_transform(pose, mask.frame().bounds);
        transform.c += i % 5 == 0 ? transform.a : 0;
        transform.d += i % 5 == 0 ? transform.b : 0;
        const Sprite sprite{mask, transform};
        const Shape shape =
            generate_grazing_shape(random, sprite, sprite.bounding_circle().center,
                                   unit * std::pow(10.0, random.uniform(-1, 2)), unit);
        const bool hit = overlaps(shape, sprite);
        hit_count += hit ? 1 : 0;
        ASSERT_TRUE(reference::allows_result(
            reference::compute_depth(reference::make_rounded_polygon(shape), {mask, transform}),
            hit))
            << i;
        ASSERT_EQ(overlaps(sprite, shape), hit);
    }
    EXPECT_GT(hit_count, 500);
    EXPECT_LT(hit_count, 2000);
}

TEST(ShapeOverlap, MatchesReferenceAgainstShapes) {
    Random random(2);
    int hit_count = 0;
    for (int i = 0; i < 5000; ++i) {
        const double size = std::pow(10.0, random.uniform(-2, 2));
        const Vec2 center = random.point(1000);
        const Shape a = generate_random_shape(random, center, size);
        const Shape b = generate_grazing_shape(
            random, a, center, size * std::pow(10.0, random.uniform(-1, 1)), size / 200);
        const bool hit = overlaps(a, b);
        hit_count += hit ? 1 : 0;
        ASSERT_TRUE(
            reference::allows_result(reference::compute_depth(reference::make_rounded_polygon(a),
                                                              reference::make_rounded_polygon(b)),
                                     hit))
            << i;
        ASSERT_EQ(overlaps(b, a), hit);
    }
    EXPECT_GT(hit_count, 1000);
    EXPECT_LT(hit_count, 4000);
}

TEST(ShapeOverlap, PointContainmentMatchesReference) {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Shape shape = generate_random_shape(random, {}, 10);
        const Mask mask = generate_random_mask(random, 12);
        const Pose pose = generate_random_pose(random, mask);
        for (int k = 0; k < 20; ++k) {
            const Vec2 point = random.point(8);
            const Vec2 in_grid = reference::MaskInstance(mask, pose).to_grid(point);
            ASSERT_EQ(overlaps(point, shape),
                      reference::compute_penetration(reference::make_rounded_polygon(shape),
                                                     {{point}}) > 0);
            ASSERT_EQ(overlaps(point, Sprite(mask, pose)),
                      mask.at(static_cast<int>(std::floor(in_grid.x)),
                              static_cast<int>(std::floor(in_grid.y))));
        }
    }
}

TEST(ShapeOverlap, ZeroDepthContactIsNotOverlap) {
    EXPECT_FALSE(overlaps(Circle{{0, 0}, 2}, Circle{{3, 4}, 3}));
    EXPECT_TRUE(overlaps(Circle{{1, 1}, 2}, Circle{{1, 1}, 3}));
    EXPECT_FALSE(overlaps(Box{{0, 0}, {2, 2}}, Box{{2, 1}, {2, 2}}));
    EXPECT_FALSE(overlaps(Box{{2, 0.5}, {2, 9}}, make_pixel_sprite(0, 0)));
    EXPECT_FALSE(
        overlaps(Capsule{{0.1, 0.3}, {0.7, 2.1}, 0.5}, Capsule{{1.1, 3.3}, {2.3, 6.9}, 0.5}));
    EXPECT_FALSE(overlaps(Circle{{1.5, 1.5}, 0.5}, Sprite(parse_mask("###/#.#/###"))));
}

}  // namespace
}  // namespace urto::test
