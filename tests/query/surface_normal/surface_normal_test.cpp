#include <gtest/gtest.h>

#include <urto/raycast.hpp>
#include <urto/surface_normal.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

double compute_angle_degrees(Vec2 a, Vec2 b) {
    return std::acos(std::min(compute_dot_product(a, b), 1.0)) * 180 / std::numbers::pi;
}

TEST(SurfaceNormal, SmoothsStaircaseToItsSlope) {
    const Sprite stairs{
        Mask::from_predicate(32, 32, [](int x, int y) { return x + y >= 20; }).value()};
    const RayHit hit = raycast({10.5, 0}, {10.5, 30}, stairs).value();
    EXPECT_EQ(hit.normal, (Vec2{0, -1}));
    const Vec2 normal = surface_normal(hit.point, stairs).value();
    EXPECT_TRUE(is_near(Vec2{0, 1} - normal * (2 * normal.y), {-1, 0}, 0.02));
    EXPECT_TRUE(is_near(surface_normal({12, 12}, stairs).value(), normal, 0.02));
    EXPECT_TRUE(is_near(surface_normal({7, 7}, stairs).value(), normal, 0.02));
    EXPECT_EQ(surface_normal(hit.point, stairs, 0.25), (Vec2{0, -1}));
}

TEST(SurfaceNormal, IsWithinFiveDegreesOnThickAndThinLines) {
    Random random(1);
    for (int i = 0; i < 600; ++i) {
        const Vec2 normal =
            direction(i % 3 == 0 ? random.uniform(-0.1, 0.1) : random.uniform(0, 7));
        const Vec2 line_point = Vec2{32, 32} + random.point(0.5);
        const double thickness = i % 2 == 0 ? 99 : std::max(std::abs(normal.x), std::abs(normal.y));
        const Mask mask = Mask::from_predicate(64, 64, [&](int x, int y) {
                              const double depth =
                                  compute_dot_product(line_point - Vec2{x + 0.5, y + 0.5}, normal);
                              return depth >= 0 && depth < thickness;
                          }).value();
        for (int k = 0; k < 10; ++k) {
            const Vec2 from =
                line_point + Vec2{-normal.y, normal.x} * random.uniform(-15, 15) + normal * 5;
            const Vec2 point = raycast(from, from - normal * 10, Sprite(mask)).value().point;
            ASSERT_LT(compute_angle_degrees(surface_normal(point, Sprite(mask)).value(), normal), 5)
                << i;
        }
    }
}

TEST(SurfaceNormal, IsWithinFiveDegreesOnCirclesUnderAnyPose) {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const double radius = random.uniform(8, 60);
        const Vec2 center = Vec2{64, 64} + random.point(0.5);
        const double scale = i % 2 == 0 ? 1 : 0.02;
        const bool hole = i % 3 == 0;
        const Mask mask =
            Mask::from_predicate(128, 128, [&](int x, int y) {
                return (compute_norm(Vec2{x + 0.5, y + 0.5} - center) <= radius) != hole;
            }).value();
        const Sprite disc{
            mask, Pose{{}, center, {i % 4 < 2 ? scale : -scale, scale}, random.uniform(0, 7)}};
        for (int k = 0; k < 20; ++k) {
            const Vec2 radial = direction(random.uniform(0, 7));
            const Vec2 point =
                (hole ? raycast({}, radial * 99, disc) : raycast(radial * 99, {}, disc))
                    .value()
                    .point;
            ASSERT_LT(
                compute_angle_degrees(surface_normal(point, disc).value(), hole ? -radial : radial),
                5)
                << radius;
        }
    }
}

TEST(SurfaceNormal, IsExactOnShapesAndNulloptFarFromSurface) {
    EXPECT_TRUE(is_near(surface_normal({3, 4}, Circle{{}, 5}).value(), {0.6, 0.8}));
    EXPECT_EQ(surface_normal({1, -1.9}, Box{{}, {8, 4}}), (Vec2{0, -1}));
    const Sprite rock = make_box_sprite(64, 64, {});
    EXPECT_FALSE(surface_normal({32, 32}, rock));
    EXPECT_FALSE(surface_normal({32, -11}, rock));
    EXPECT_EQ(surface_normal({32, -11}, rock, 12), (Vec2{0, -1}));
    EXPECT_FALSE(surface_normal({NAN, 0}, rock));
    EXPECT_FALSE(surface_normal({32, 0}, rock, NAN));
    EXPECT_TRUE(surface_normal({32, 0}, rock, INFINITY));
    EXPECT_EQ(surface_normal({0.5, 0}, make_pixel_sprite(0, 0)), (Vec2{0, -1}));
}

TEST(SurfaceNormal, TileMapMatchesFlattenedMask) {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const TileMapFixture level(random, {.angle = round % 2 * 0.3});
        for (int i = 0; i < 100; ++i) {
            const Vec2 point = Vec2{15, 25} + random.point(20);
            const auto flat = surface_normal(point, level.flat);
            const auto tiled = surface_normal(point, *level.tiles);
            ASSERT_EQ(flat.has_value(), tiled.has_value());
            ASSERT_TRUE(!flat || is_near(*tiled, *flat)) << point;
        }
    }
}

}  // namespace
}  // namespace urto::test
