#include <gtest/gtest.h>

#include "mover/test_levels.hpp"

namespace urto::test {
namespace {

/// A 12x20 hero with its feet at (0, 0), on a platform whose top is at y = 0.
class Controller : public testing::Test {
  public:
    World world;
    BodyId platform = world.add(Mask::filled(200, 8).value(), {.origin = {100, 0}}).value();
    BodyId hero = world.add(Mask::filled(12, 20).value(), {.origin = {6, 20}}).value();
    CharacterController controller{world, hero, MoverOptions{}};

    Vec2 get_position() const { return world.pose(hero)->position; }
    Move move_by(Vec2 motion) { return controller.move_body(motion).value(); }
    BodyId add_block(int width, int height, Vec2 position, bool one_way = false) {
        return world.add(Mask::filled(width, height).value(), {position}, {.one_way = one_way})
            .value();
    }
};

TEST(ControllerPlay, StaysOnSlopesAcrossFrameChanges) {
    for (const bool one_way : {false, true}) {
        SCOPED_TRACE(one_way);
        play_everywhere(
            {make_block(0, 140, 256, 160), {{{64, 140}, {244, 50}, {244, 140}}, one_way}},
            {50, 140}, 2, [](Player& player) {
                player.uses_controller = player.is_animated = true;
                for (int i = 0; i < 140; ++i) {
                    const double velocity = i < 70 ? 1.3 : i < 90 ? 0 : -0.9;
                    const Move move = player.advance_frame(velocity);
                    ASSERT_TRUE(move.on_floor) << i << player.get_position();
                    ASSERT_NEAR(move.offset.x, velocity, 1e-6) << i << player.get_position();
                }
            });
    }
}

TEST_F(Controller, LargeStridesKeepTheFloorOnSlopesAndAgainstSteepOnes) {
    const auto make_frame = [](double leg_offset) {
        return Mask::from_predicate(60, 90,
                                    [&](int x, int y) {
                                        return y < 60
                                                   ? std::abs(x - 29.5) < 12
                                                   : std::abs(std::abs(x - 29.5) - leg_offset) < 4;
                                    })
            .value();
    };
    const std::array frames{make_frame(5), make_frame(22)};
    for (const auto& [gradient, one_way] : {std::pair{0.7, false}, {0.7, true}, {1.8, false}}) {
        const Mask ramp = Mask::from_predicate(300, 220, [&](int x, int y) {
                              return 220 - y < x * gradient;
                          }).value();
        const BodyId slope = world.add(ramp, {{40, -220}}, {.one_way = one_way}).value();
        world.set_pose(hero, {.origin = {30, 90}});
        for (int i = 0; i < 120; ++i) {
            world.set_mask(hero, frames[i / 5 % 2]);
            ASSERT_TRUE(move_by({i < 80 ? 2.0 : -1.0, 0.3}).on_floor)
                << gradient << " " << one_way << " " << i;
        }
        EXPECT_EQ(get_position().y < -40, gradient < 1);
        world.remove(slope);
    }
}

TEST_F(Controller, IsPushedUpADrawnSlope) {
    for (const double gradient : {0.05, 0.5}) {
        const Mask ramp = Mask::from_predicate(100, 50, [&](int x, int y) {
                              return 50 - y < x * gradient;
                          }).value();
        world.set_position(hero, {});
        const std::array bodies{world.add(ramp, {{10, -50}}).value(),
                                add_block(20, 100, {-26, -100})};
        for (int i = 0; i < 60; ++i) {
            world.set_position(bodies[1], {1.5 * i - 26, -100});
            ASSERT_TRUE(move_by({0, 0.3}).on_floor) << i;
            ASSERT_NEAR(get_position().x, 1.5 * i, 1e-6);
        }
        for (const BodyId body : bodies) world.remove(body);
    }
}

TEST_F(Controller, RidesAPlatformAndReportsItsVelocity) {
    for (const bool one_way : {false, true}) {
        world.set_options(platform, {.one_way = one_way});
        move_by({0, 0.3});
        for (const Vec2 velocity : {Vec2{2.5, 0}, Vec2{-1, -9.5}, Vec2{0.3, 14}}) {
            const Vec2 start = get_position();
            world.set_position(platform, world.pose(platform)->position + velocity);
            const Move move = move_by({1, 0.3});
            EXPECT_TRUE(move.on_floor && move.floor.body == platform);
            EXPECT_TRUE(is_near(get_position(), start + velocity + Vec2{1, 0}));
            EXPECT_TRUE(is_near(controller.state.platform_velocity, velocity));
        }
    }
    EXPECT_FALSE(move_by({0, -3}).on_floor);
    world.set_position(platform, world.pose(platform)->position + Vec2{5, 0});
    EXPECT_EQ(move_by({0, -2}).offset, (Vec2{0, -2}));
}

TEST_F(Controller, LandsAgainOnAOneWayLiftThatOvertakesItsJump) {
    world.set_options(platform, {.one_way = true});
    for (const double lift_speed : {2, 3, 7}) {
        for (const double jump_speed : {2.5, 5.0}) {
            ASSERT_TRUE(move_by({0, 0.3}).on_floor);
            double velocity = -jump_speed;
            for (int i = 0; i < 40; ++i) {
                world.set_position(platform, world.pose(platform)->position - Vec2{0, lift_speed});
                velocity = move_by({0, velocity}).on_floor ? 0.3 : velocity + 0.3;
                ASSERT_LE(get_position().y, world.pose(platform)->position.y + 1e-6);
            }
        }
    }
}

TEST_F(Controller, RidesARotatingPlatform) {
    move_by({60, 0.3});
    for (int i = 1; i <= 200; ++i) {
        const double angle = 0.5 * std::sin(i * std::numbers::pi / 50);
        world.set_pose(platform, {.origin = {100, 0}, .angle = angle});
        ASSERT_TRUE(move_by({0, 0.3}).on_floor) << i;
    }
    EXPECT_TRUE(is_near(get_position(), {60, 0}, 1));
}

TEST_F(Controller, IsHeldBackByAWallWhileItsPlatformMovesOn) {
    add_block(4, 30, {10, -31});
    move_by({0, 0.3});
    world.set_position(platform, {30, 0});
    EXPECT_TRUE(move_by({0, 0.3}).on_floor);
    EXPECT_TRUE(is_near(get_position(), {4, 0}));
}

TEST_F(Controller, IsPushedByAWallAndThenCrushed) {
    const BodyId fixed = add_block(4, 40, {40, -40});
    const BodyId piston = add_block(4, 40, {-10, -40});
    for (int x = -10; x <= 24; x += 2) {
        world.set_position(piston, {1.0 * x, -40});
        ASSERT_FALSE(move_by({0, 0.3}).stuck);
        ASSERT_TRUE(is_near(get_position(), {x + 10.0, 0}));
    }
    // The piston never comes out on the other side while it is within the body.
    for (int x = 26; x <= 38; x += 2) {
        world.set_position(piston, {1.0 * x, -40});
        const Move move = move_by({0, 0.3});
        ASSERT_TRUE(move.stuck) << x;
        ASSERT_EQ(controller.state.crushed_by, piston);
        ASSERT_TRUE(x > 26 || std::ranges::contains(move.touches(), fixed, &Touch::body));
    }
    world.set_position(piston, {20, -40});
    EXPECT_TRUE(move_by({0, 0.3}).on_floor);
    EXPECT_FALSE(controller.state.crushed_by);
}

TEST_F(Controller, IsCrushedByALiftUnderACeiling) {
    add_block(200, 8, {-100, -30});
    move_by({0, 0.3});
    world.set_position(platform, {0, -5});
    EXPECT_TRUE(move_by({0, 0.3}).stuck);
    EXPECT_EQ(controller.state.crushed_by, platform);
}

TEST_F(Controller, CorrectsTheHeadAroundACorner) {
    add_block(40, 8, {4, -40});
    EXPECT_FALSE(move_by({0, -30}).on_ceiling);
    EXPECT_TRUE(is_near(get_position(), {-2, -30}));
    for (const Vec2 start : {Vec2{2, 0}, Vec2{-1, 0}}) {
        world.set_position(hero, start);
        // Too much of the head is under the corner, or the jump is heading for it.
        EXPECT_TRUE(move_by({start.x < 0 ? 1.0 : 0.0, -30}).on_ceiling);
    }
}

TEST_F(Controller, CorrectsTheFeetOntoALedge) {
    add_block(40, 40, {10, -40});
    for (const double depth : {2.0, 4.0}) {
        world.set_position(hero, {3, depth - 40});
        EXPECT_EQ(move_by({5, 0.5}).on_floor, depth < 3);
        EXPECT_TRUE(is_near(get_position(), depth < 3 ? Vec2{8, -40} : Vec2{4, -35.5}));
    }
    controller.options.ledge_correction = 0;
    world.set_position(hero, {3, -38});
    EXPECT_TRUE(move_by({5, 0.5}).on_wall);
}

TEST_F(Controller, DropsThroughOnePlatformOnly) {
    world
        .add(Mask::from_predicate(60, 30, [](int, int y) { return y % 10 < 2; }).value(),
             {{-30, -40}}, {.one_way = true})
        .value();
    world.set_position(hero, {0, -40});
    for (const double expected : {-30, -20, 0, 0}) {
        controller.drop_through_platform();
        for (int i = 1; i < 20; ++i) move_by({0, 0.3 * i});
        EXPECT_TRUE(is_near(get_position(), {0, expected}));
    }
}

TEST(ControllerPlay, DropsThroughASlopeWhileRunningEitherWay) {
    for (const double velocity : {-2.0, 0.0, 2.0}) {
        SCOPED_TRACE(velocity);
        play_everywhere(
            {make_block(0, 140, 256, 160), {{{20, 120}, {220, 20}, {220, 24}, {20, 124}}, true}},
            {130, 50}, 0.1, [&](Player& player) {
                player.uses_controller = true;
                ASSERT_TRUE(player.advance_frames(15, 0).on_floor);
                player.controller->drop_through_platform();
                player.advance_frames(30, velocity);
                ASSERT_NEAR(player.get_position().y, 140, 1e-6);
            });
    }
}

TEST_F(Controller, WalksAroundAPlanetAndInsideALoop) {
    const Mask disc = Mask::from_shape(200, 200, Circle{{100, 100}, 80}).value();
    Mask loop = disc;
    loop.invert();
    world.set_shape(hero, Circle{{6, 20}, 6});
    controller.options.up_follows_floor = true;
    for (const bool is_inside : {false, true}) {
        world.set_mask(platform, is_inside ? loop : disc);
        world.set_pose(platform, {.origin = {100, 100}});
        world.set_position(hero, {0, is_inside ? 73.0 : -87.0});
        controller.state = {};
        move_by({0, 5});
        double angle = 0;
        for (int i = 0; i < 220; ++i) {
            const Vec2 up = controller.get_up();
            const Vec2 start = get_position();
            ASSERT_TRUE(move_by(Vec2{-up.y, up.x} * 2.5 - up * 0.3).on_floor) << i;
            angle += std::atan2(start.x * get_position().y - start.y * get_position().x,
                                compute_dot_product(start, get_position()));
        }
        EXPECT_GT(std::abs(angle), 2 * std::numbers::pi);
    }
}

TEST_F(Controller, ReplaysFromASavedState) {
    const auto play = [&] {
        for (int i = 0; i < 30; ++i) {
            world.set_position(platform, world.pose(platform)->position + Vec2{0.7, -0.2});
            move_by({1.1, i == 20 ? -3 : 0.3});
        }
        return std::pair{world.hash(), controller.state};
    };
    play();
    const WorldSnapshot snapshot = world.save();
    const ControllerState saved = controller.state;
    const auto expected = play();
    world.restore(snapshot);
    controller.state = saved;
    EXPECT_TRUE(play() == expected);
}

TEST_F(Controller, RejectsInvalidArgumentsAndChangesNothing) {
    move_by({0, 1});
    const ControllerState saved = controller.state;
    EXPECT_FALSE(controller.move_body({NAN, 0}));
    controller.options.head_correction = -1;
    EXPECT_TRUE(controller.move_body({1, 0}).error().message.contains("head_correction"));
    EXPECT_TRUE(controller.state == saved && get_position() == Vec2{});
    controller.options = {};
    world.remove(platform);
    EXPECT_FALSE(move_by({0, 1}).on_floor);
    world.remove(hero);
    EXPECT_EQ(controller.move_body({1, 0}).error().code, ErrorCode::stale_id);
}

}  // namespace
}  // namespace urto::test
