#include <gtest/gtest.h>

#include <urto/distance.hpp>
#include <urto/raycast.hpp>
#include <urto/sweep.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

TEST(Sweep, HitsThinWallAtAnySpeed) {
    const Sprite wall = make_box_sprite(1, 9, {12, -4});
    const auto hit = sweep(make_pixel_sprite(0, 0), {20, 0}, wall);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->fraction, 0.55);
    EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
    EXPECT_EQ(hit->point, (Vec2{12, 0.5}));
    EXPECT_EQ(hit->pixel, (Pixel{0, 4}));
    EXPECT_FALSE(hit->started_inside);
    EXPECT_NEAR(sweep(make_pixel_sprite(0, 0), {1e12, 0}, wall).value().fraction * 1e12, 11, 1e-6);
    const Sprite thin_wall{parse_mask("#/#/#"), Pose{.position = {12, -1}, .scale = {1e-4, 1}}};
    EXPECT_NEAR(sweep(make_pixel_sprite(0, 0), {20, 0}, thin_wall).value().fraction, 0.55, 1e-12);
}

TEST(Sweep, IgnoresTangentialSeparatingAndEndpointContact) {
    const Sprite floor = make_box_sprite(64, 4, {0, 8});
    const Sprite crate = make_box_sprite(8, 8, {3.3, 0});
    const Box box{{7, 4}, {8, 8}};
    const Circle ball{{7, 4}, 4};
    for (const Collider body : {Collider(crate), Collider(box), Collider(ball)}) {
        EXPECT_FALSE(sweep(body, {40, 0}, floor));
        EXPECT_FALSE(sweep(body, {-2, -5}, floor));
        EXPECT_FALSE(sweep(body, {}, floor));
        const auto down = sweep(body, {30, 1}, floor);
        ASSERT_TRUE(down);
        EXPECT_EQ(down->fraction, 0);
        EXPECT_EQ(down->normal, (Vec2{0, -1}));
    }
    EXPECT_FALSE(sweep(crate.moved({0, -5}), {0, 5}, floor));
}

TEST(Sweep, ExactFitSlidesAtAnyScale) {
    for (const double unit : {1.0, 0.01, 37.7}) {
        for (const double angle : {0.0, 0.7}) {
            const Vec2 position = Vec2{1e5, -3e5} * unit;
            const Sprite shaft{parse_mask("#..#/#..#/#..#/#..#/####"),
                               Pose{position, {}, {unit, unit}, angle}};
            const Sprite plug{parse_mask("##"), Pose{position, {-1, 3}, {unit, unit}, angle}};
            const auto hit =
                sweep(plug, direction(angle + std::numbers::pi / 2) * (12 * unit), shaft);
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->fraction, 0.5, 1e-9);
            EXPECT_TRUE(is_near(hit->normal, direction(angle - std::numbers::pi / 2)));
        }
    }
}

TEST(Sweep, InteriorEdgesProduceNoNormal) {
    const Sprite floor = make_box_sprite(400, 4, {-200, 10});
    const Sprite diamond{
        parse_mask("#"),
        Pose{.position = {0, 5}, .origin = {0.5, 0.5}, .angle = std::numbers::pi / 4}};
    const Circle ball{{0, 5}, 2};
    const Sprite pixel = make_pixel_sprite(0, 4);
    for (const Collider body : {Collider(diamond), Collider(ball), Collider(pixel)}) {
        for (const Vec2 motion :
             {Vec2{0, 10}, Vec2{10, 10}, Vec2{-10, 10}, Vec2{150, 6}, Vec2{3, 10}}) {
            EXPECT_EQ(sweep(body, motion, floor).value().normal, (Vec2{0, -1})) << motion;
        }
    }
    const auto grazing = sweep(make_pixel_sprite(-190, 8.99), {300, 0.02}, floor);
    ASSERT_TRUE(grazing);
    EXPECT_NEAR(grazing->fraction, 0.5, 1e-9);
    EXPECT_EQ(grazing->normal, (Vec2{0, -1}));
    EXPECT_NEAR(grazing->point.x, -39.5, 0.51);
}

TEST(Sweep, ReportsInitialOverlap) {
    for (const Vec2 motion : {Vec2{}, Vec2{0, -9}}) {
        const auto hit = sweep(make_pixel_sprite(2, -0.5), motion, make_box_sprite(8, 8, {}));
        ASSERT_TRUE(hit);
        EXPECT_TRUE(hit->started_inside);
        EXPECT_EQ(hit->fraction, 0);
        EXPECT_EQ(hit->normal, (Vec2{0, -1}));
    }
}

TEST(Sweep, UsesRelativeMotionOfBothColliders) {
    const auto hit = sweep(make_pixel_sprite(0, 0), {10, 4}, make_pixel_sprite(11, 0), {-10, 4});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->fraction, 0.5);
    EXPECT_EQ(hit->point, (Vec2{6, 2.5}));
    EXPECT_FALSE(sweep(make_pixel_sprite(0, 0), {10, 0}, make_pixel_sprite(2, 0), {10, 0}));
}

TEST(Sweep, InvalidArgumentsReturnNullopt) {
    const Sprite wall = make_box_sprite(4, 4, {});
    EXPECT_FALSE(sweep(make_pixel_sprite(1, 1), {NAN, 0}, wall));
    EXPECT_FALSE(sweep(make_pixel_sprite(1, 1), {1, 0}, wall, {0, INFINITY}));
    EXPECT_FALSE(sweep(make_pixel_sprite(NAN, 1), {1, 0}, wall));
    EXPECT_FALSE(sweep(Sprite(), {9, 9}, wall));
    EXPECT_FALSE(sweep(make_pixel_sprite(-3, 1), {9, 0}, TileMap()));
    EXPECT_FALSE(sweep(Circle{{-3, 1}, -1}, {9, 0}, wall));
    EXPECT_FALSE(sweep(parse_mask("#"), Pose{}, Pose{.angle = NAN}, wall));
    EXPECT_FALSE(sweep(Mask(), Pose{}, Pose{.angle = 1}, wall));
}

TEST(Sweep, PointStopsOutsideShape) {
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const Box box{random.point(1), {5, 7}, random.uniform(0, 7)};
        const Vec2 from = direction(random.uniform(0, 7)) * 20;
        const auto hit = sweep(Circle{from, 0}, -from, box);
        ASSERT_TRUE(hit);
        EXPECT_FALSE(overlaps(Circle{from - from * hit->fraction, 0}, box));
        EXPECT_LT(distance(from - from * hit->fraction, box).value().distance, 1e-6);
    }
}

void check_against_reference(std::uint64_t seed, int count, int max_side) {
    Random random(seed);
    int hit_count = 0;
    for (int i = 0; i < count; ++i) {
        SCOPED_TRACE(i);
        const ColliderPair pair = generate_collider_pair(random, max_side);
        const Vec2 unit_motion = generate_random_direction(random) * pair.unit;
        const TestCollider a = pair.a.moved(unit_motion * -random.integer(1, 2 * max_side));
        const TestCollider& b = pair.b;
        const Vec2 motion = unit_motion * random.integer(1, 3 * max_side);
        const double pixel = compute_predicate_pixel(a, b);
        const auto hit = sweep(a, motion, b);
        ASSERT_EQ(hit && hit->started_inside, overlaps(a, b));
        ASSERT_TRUE(reference::allows_result(compute_max_depth(a, motion, b), hit.has_value()));
        if (hit && hit->started_inside) continue;

        const double toi = hit ? hit->fraction : 1;
        for (int step = 1; step <= 300; ++step) {
            ASSERT_FALSE(overlaps(a.moved(motion * (toi * step / 300)), b)) << step;
        }
        if (!hit) continue;
        ++hit_count;
        const TestCollider at_impact = a.moved(motion * toi);
        ASSERT_TRUE(reference::allows_result(compute_max_depth(a, motion * toi, b), false));
        ASSERT_TRUE(
            are_within_distance(at_impact.list_elements(), b.list_elements(), 1e-5 * pixel));
        ASSERT_NEAR(compute_norm(hit->normal), 1, 1e-9);
        ASSERT_LT(compute_dot_product(hit->normal, motion), 0);
        ASSERT_TRUE(is_within_distance(hit->point, at_impact, pixel / 32));
        ASSERT_TRUE(is_within_distance(hit->point, b, pixel / 32));
        ASSERT_TRUE(b.shape || b.mask->at(hit->pixel.x, hit->pixel.y));
        run_on_every_target([&] {
            const auto repeated = sweep(a, motion, b);
            EXPECT_TRUE(repeated && repeated->fraction == hit->fraction &&
                        repeated->normal == hit->normal && repeated->point == hit->point);
        });
        const auto mirrored = sweep(b, -motion, a);
        ASSERT_TRUE(mirrored);
        ASSERT_NEAR((mirrored->fraction - toi) * compute_dot_product(hit->normal, motion), 0,
                    pixel / 128);
    }
    EXPECT_GT(hit_count, count / 5);
}

TEST(Sweep, MatchesSteppingAndBruteForce) { check_against_reference(1, 1500, 12); }
TEST(Sweep, MatchesSteppingAndBruteForceForLargeSprites) { check_against_reference(2, 400, 150); }

TEST(Sweep, LongCastsInRotatedTileMapMatchFlattenedMask) {
    Random random(4);
    const auto get_fraction = [](const auto& hit) { return hit ? hit->fraction : 2; };
    for (int round = 0; round < 20; ++round) {
        const Pose pose{random.point(100), {}, {0.3, 0.7}, random.uniform(0, 7)};
        const TileMapFixture level(random, pose);
        for (int i = 0; i < 500; ++i) {
            const Vec2 from = transform_point(to_transform(pose), Vec2{20, 20} + random.point(25));
            const Vec2 to = transform_point(to_transform(pose), Vec2{20, 20} + random.point(25));
            ASSERT_NEAR(get_fraction(raycast(from, to, *level.tiles)),
                        get_fraction(raycast(from, to, level.flat)), 1e-6);
            const Circle ball{from, 0.1};
            ASSERT_NEAR(get_fraction(sweep(ball, to - from, *level.tiles)),
                        get_fraction(sweep(ball, to - from, level.flat)), 1e-3);
        }
    }
}

TEST(Sweep, TileMapMatchesFlattenedMask) {
    Random random(4);
    int hit_count = 0;
    for (int round = 0; round < 40; ++round) {
        const double unit = round % 2 == 0 ? 1 : 0.16;
        const TileMapFixture level(random, {.position = Vec2{7, -3} * unit, .scale = {unit, unit}});
        for (int i = 0; i < 100; ++i) {
            const Vec2 position = Vec2{static_cast<double>(random.integer(0, 50)),
                                       static_cast<double>(random.integer(-10, 30))} *
                                  unit;
            const Sprite sprite{
                generate_random_mask(random, 4),
                Pose{position,
                     {},
                     {unit, unit},
                     random.chance(0.7) ? 0 : random.integer(1, 7) * std::numbers::pi / 4}};
            const Circle ball{position, 2 * unit};
            const Collider body = i % 4 == 0 ? Collider(ball) : Collider(sprite);
            const Vec2 motion = generate_random_direction(random) * (random.integer(1, 60) * unit);
            const auto flat = sweep(body, motion, level.flat);
            const auto tiled = sweep(body, motion, *level.tiles);
            ASSERT_EQ(flat.has_value(), tiled.has_value());
            if (!flat || flat->started_inside) continue;
            ++hit_count;
            ASSERT_NEAR(flat->fraction, tiled->fraction, 1e-9);
            ASSERT_TRUE(is_near(tiled->normal, flat->normal));
            ASSERT_TRUE(is_near(tiled->point, flat->point));
            ASSERT_EQ(tiled->cell, (Pixel{flat->pixel.x / TileMapFixture::tile_side,
                                          flat->pixel.y / TileMapFixture::tile_side}));
        }
    }
    EXPECT_GT(hit_count, 500);
}

}  // namespace
}  // namespace urto::test
