#include <gtest/gtest.h>

#include <urto/distance.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

TEST(Distance, ReturnsDistanceAndClosestPoints) {
    const auto nearest = distance(make_pixel_sprite(0, 0), make_pixel_sprite(4, 5));
    ASSERT_TRUE(nearest);
    EXPECT_EQ(nearest->distance, 5);
    EXPECT_TRUE(is_near(nearest->point_a, {1, 1}));
    EXPECT_TRUE(is_near(nearest->point_b, {4, 5}));
    EXPECT_TRUE(distance(make_pixel_sprite(0, 0), make_pixel_sprite(4, 5), 5));
    EXPECT_FALSE(distance(make_pixel_sprite(0, 0), make_pixel_sprite(4, 5), 4.99));
    EXPECT_EQ(distance(make_pixel_sprite(0, 0), make_pixel_sprite(1, 0), 0).value().distance, 0);
    EXPECT_EQ(distance(Vec2{0.5, -3}, make_pixel_sprite(0, 0)).value().distance, 3);
}

TEST(Distance, InvalidArgumentsReturnNullopt) {
    EXPECT_FALSE(distance(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), NAN));
    EXPECT_FALSE(distance(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), -1));
    EXPECT_FALSE(distance(Vec2{NAN, 0}, make_pixel_sprite(0, 0)));
    EXPECT_FALSE(distance(make_pixel_sprite(0, 0), Sprite()));
    EXPECT_FALSE(distance(make_pixel_sprite(0, 0), TileMap()));
}

TEST(Distance, MatchesBruteForce) {
    Random random(1);
    for (int i = 0; i < 600; ++i) {
        SCOPED_TRACE(i);
        const int side = i % 30 == 0 ? 40 : 12;
        const ColliderPair pair = generate_collider_pair(random, side);
        const TestCollider a = pair.a.moved(random.point(i % 7 == 0 ? 2000 : side) * pair.unit);
        const double expected = std::max(compute_min_gap(a, pair.b), 0.0);
        const double tolerance = 1e-6 * pair.unit;
        run_on_every_target([&] {
            const auto result = distance(a, pair.b);
            ASSERT_TRUE(result);
            ASSERT_NEAR(result->distance, expected, tolerance);
            ASSERT_NEAR(compute_norm(result->point_a - result->point_b), expected, tolerance);
            ASSERT_TRUE(is_within_distance(result->point_a, a, tolerance));
            ASSERT_TRUE(is_within_distance(result->point_b, pair.b, tolerance));
            ASSERT_TRUE(distance(result->point_a, a, tolerance));
            ASSERT_TRUE(distance(result->point_b, pair.b, tolerance));
            ASSERT_TRUE(distance(pair.b, a, expected + tolerance));
            ASSERT_FALSE(distance(pair.b, a, expected - tolerance));
        });
    }
}

TEST(Distance, TileMapMatchesFlattenedMask) {
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        const TileMapFixture level(random, {.angle = round % 2 * 0.4});
        for (int i = 0; i < 50; ++i) {
            const Sprite sprite{
                generate_random_mask(random, 4),
                Pose{.position = Vec2{20, 20} + random.point(i % 5 == 0 ? 500 : 30)}};
            const Nearest flat = distance(sprite, level.flat).value();
            const Nearest tiled = distance(sprite, *level.tiles).value();
            ASSERT_NEAR(tiled.distance, flat.distance, 1e-9);
            ASSERT_NEAR(distance(*level.tiles, sprite).value().distance, flat.distance, 1e-9);
            ASSERT_TRUE(flat.distance == 0 || is_near(tiled.point_b, flat.point_b));
        }
    }
}

}  // namespace
}  // namespace urto::test
