#include <gtest/gtest.h>

#include <urto/push_out.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

TEST(PushOut, LeavesNoSeparationMargin) {
    const Sprite floor = make_box_sprite(200, 50, {-100, 0});
    const Sprite crate = make_box_sprite(8, 8, {0.3, -5.75});
    EXPECT_EQ(push_out(crate, floor), (Vec2{0, -2.25}));
    EXPECT_EQ(push_out(floor, crate), (Vec2{0, 2.25}));
    EXPECT_EQ(push_out(crate, floor, 2.25), (Vec2{0, -2.25}));
    EXPECT_FALSE(push_out(crate, floor, 2.2));
    EXPECT_TRUE(is_near(push_out(Circle{{0.3, -1}, 3}, floor).value(), {0, -2}));
    EXPECT_TRUE(is_near(push_out(Circle{{3, 4}, 6}, Circle{{}, 4}).value(), {3, 4}));
    EXPECT_EQ(push_out(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0)), (Vec2{0, -1}));
}

TEST(PushOut, ReturnsZeroWhenSeparatedAndNulloptForInvalidLimit) {
    EXPECT_EQ(push_out(make_pixel_sprite(0, 0), make_pixel_sprite(1, 0)), Vec2{});
    EXPECT_EQ(push_out(Sprite(), make_pixel_sprite(1, 0)), Vec2{});
    EXPECT_FALSE(push_out(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), NAN));
    EXPECT_FALSE(push_out(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), 0));
}

TEST(PushOut, FindsExactFitCavity) {
    const Mask rock = Mask::from_predicate(80, 80, [](int x, int y) {
                          return x < 43 || x > 45 || y < 44 || y > 45;
                      }).value();
    for (const double angle : {0.0, 0.9}) {
        const Pose pose{{1e6, 3}, {}, {0.01, 0.01}, angle};
        const Sprite peg{parse_mask("###/###"),
                         Pose{pose.position, {-40.25, -39.5}, pose.scale, angle}};
        const Vec2 expected =
            transform_point(to_transform(Pose{{}, {}, pose.scale, angle}), {2.75, 4.5});
        EXPECT_TRUE(is_near(push_out(peg, Sprite{rock, pose}).value(), expected, 1e-8));
    }
}

TEST(PushOut, ResolvesDeepPenetration) {
    const Sprite hill{Mask::from_shape(2048, 2048, Circle{{1024, 1024}, 1000}).value()};
    const Sprite crate = make_box_sprite(16, 16, {1000, 900});
    const Vec2 mtv = push_out(crate, hill).value();
    EXPECT_FALSE(overlaps(crate.moved(mtv), hill));
    EXPECT_NEAR(compute_norm(mtv), 1000 - compute_norm({8, 108}), 1.5);
}

TEST(PushOut, TerminatesWhenAllDirectionsHaveEqualDepth) {
    EXPECT_NEAR(compute_norm(push_out(Circle{{}, 50}, Circle{{}, 70}).value()), 120, 0.01);
    Random random(3);
    const Sprite noise{
        Mask::from_predicate(200, 200, [&](int, int) { return random.chance(0.5); }).value()};
    const Vec2 mtv = push_out(Circle{{100, 100}, 20}, noise).value();
    EXPECT_FALSE(overlaps(Circle{Vec2{100, 100} + mtv, 20}, noise));
    EXPECT_NEAR(compute_norm(mtv), 119.5, 1);
}

TEST(PushOut, TerminatesWhenPixelsAreSmallerThanRoundingError) {
    const Mask bar = Mask::filled(10, 7).value();
    const Sprite tiny_sprite{bar, Pose{.scale = {1e-14, 1e-14}}};
    const Circle ball{{}, 0.25};
    EXPECT_FALSE(overlaps(tiny_sprite.moved(push_out(tiny_sprite, ball).value()), ball));
    const Sprite sliver{bar, Transform{-1e-14, 0, 1, 1, -7, 4.5}};
    EXPECT_FALSE(overlaps(sliver.moved(push_out(sliver, sliver).value()), sliver));
    const Capsule degenerate_capsule{{0, -1e-300}, {0, 1e-300}, 3};
    const Vec2 mtv = push_out(Sprite(bar), degenerate_capsule).value();
    EXPECT_NEAR(std::hypot(mtv.x, mtv.y), 3, 0.01);
    EXPECT_FALSE(overlaps(Sprite(bar).moved(mtv), degenerate_capsule));
}

TEST(PushOut, MatchesBruteForce) {
    Random random(1);
    int push_count = 0;
    for (int i = 0; i < 700; ++i) {
        SCOPED_TRACE(i);
        const ColliderPair pair = generate_collider_pair(random, i % 10 == 0 ? 40 : 12);
        const auto& [a, b, unit, center] = pair;
        if (!overlaps(a, b)) continue;
        ++push_count;
        const auto mtv = push_out(a, b);
        ASSERT_TRUE(mtv);
        ASSERT_FALSE(overlaps(a.moved(*mtv), b));
        ASSERT_TRUE(reference::allows_result(compute_max_depth(a.moved(*mtv), {}, b), false));
        run_on_every_target([&] { EXPECT_EQ(push_out(pair.a, pair.b), mtv); });
        const double shorter_length = compute_norm(*mtv) - compute_predicate_pixel(a, b) / 4;
        ASSERT_FALSE(push_out(a, b, shorter_length));
        for (int y = -20; y <= 20 && shorter_length > 0; ++y) {
            for (int x = -20; x <= 20; ++x) {
                const Vec2 candidate = Vec2{x / 20.0, y / 20.0} * shorter_length;
                if (compute_norm(candidate) > shorter_length) continue;
                // The reference is slow: it checks a coarse grid, and whatever `overlaps` finds
                // free.
                const bool on_coarse_grid = x % 4 == 0 && y % 4 == 0;
                if (!on_coarse_grid && overlaps(a.moved(candidate), b)) continue;
                // A shorter translation must leave a depth that the overlap predicate may call a
                // hit.
                ASSERT_GT(compute_max_depth(a.moved(candidate), {}, b), 0.99 / 1024)
                    << candidate << *mtv;
            }
        }
    }
    EXPECT_GT(push_count, 200);
}

TEST(PushOut, SeparatesFromAllTilesAtOnce) {
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        const TileMapFixture level(random, {});
        for (int i = 0; i < 30; ++i) {
            const Sprite sprite{
                generate_random_mask(random, 7),
                Pose{.position = Vec2{20, 25} + random.point(15), .angle = i % 2 * 0.5}};
            const Vec2 mtv = push_out(sprite, *level.tiles).value();
            ASSERT_FALSE(overlaps(sprite.moved(mtv), *level.tiles));
            ASSERT_TRUE(is_near(mtv, push_out(sprite, level.flat).value(), 0.02));
        }
    }
}

}  // namespace
}  // namespace urto::test
