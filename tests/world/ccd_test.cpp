#include <gtest/gtest.h>

#include <numbers>

#include <urto/sweep.hpp>

#include "world/reference_world.hpp"

namespace urto::test {
namespace {

class Ccd : public testing::Test {
  protected:
    /// Steps, and returns the counts of pairs, begin events and end events as three digits.
    std::string step_and_count() {
        world.step();
        return std::to_string(world.pairs().size()) + std::to_string(world.begin_events().size()) +
               std::to_string(world.end_events().size());
    }

    World world;
    BodyId wall = world.add(Mask::filled(1, 40).value(), {.position = {50, -20}}).value();
    BodyId bullet = world.add(parse_mask("#"), {}, {.fast = true}).value();
};

TEST_F(Ccd, PassThroughBeginsAndEndsPair) {
    world.set_position(bullet, {1e6, 0});
    EXPECT_EQ(step_and_count(), "110");
    EXPECT_EQ(step_and_count(), "001");
    EXPECT_EQ(step_and_count(), "000");
}

TEST_F(Ccd, SkipsTeleportedDisabledAndNonFastBodies) {
    world.teleport(bullet, {.position = {100, 0}});
    EXPECT_EQ(step_and_count(), "000");
    world.set_enabled(bullet, false);
    world.set_position(bullet, {0, 0});
    world.set_enabled(bullet, true);
    EXPECT_EQ(step_and_count(), "000");
    world.teleport(bullet, {.position = {100, 0}});
    world.set_position(bullet, {10, 0});
    EXPECT_EQ(step_and_count(), "110");
    world.set_options(bullet, {});
    world.set_position(bullet, {100, 0});
    EXPECT_EQ(step_and_count(), "001");
}

TEST_F(Ccd, PairEndsOnSeparation) {
    world.set_position(bullet, {50, 0});
    EXPECT_EQ(step_and_count(), "110");
    world.set_position(bullet, {100, 0});
    EXPECT_EQ(step_and_count(), "001");
    world.teleport(bullet, {.position = {50, 0}});
    world.set_position(bullet, {0, 0});
    EXPECT_EQ(step_and_count(), "110") << "started overlapping";
}

TEST_F(Ccd, TangentialMotionIsNotAHit) {
    world.teleport(bullet, {.position = {49, -100}});
    world.set_position(bullet, {49, 100});
    EXPECT_EQ(step_and_count(), "000");
}

TEST_F(Ccd, DoesNotTunnelThroughApproachingWall) {
    world.set_position(bullet, {48, 0});
    EXPECT_EQ(step_and_count(), "000");
    world.set_position(bullet, {96, 0});
    world.set_position(wall, {45, -20});
    EXPECT_EQ(step_and_count(), "110");
}

TEST_F(Ccd, TreatsLongMoveOfNonFastBodyAsTeleport) {
    world.set_position(bullet, {1, 0});
    world.set_position(wall, {-500, -20});
    EXPECT_EQ(step_and_count(), "000");
}

TEST_F(Ccd, RotatesThroughShortestArc) {
    for (const bool shape : {false, true}) {
        world.set_mask(bullet, Mask::filled(55, 1).value());
        if (shape) world.set_shape(bullet, Capsule{{0, 0}, {55, 0}, 0.5});
        world.teleport(bullet, {.angle = -1});
        world.set_pose(bullet, {.angle = 1});
        EXPECT_EQ(step_and_count(), "110");
        world.set_pose(bullet, {.angle = std::numbers::pi - 0.1});
        EXPECT_EQ(step_and_count(), "001");
        world.set_pose(bullet, {.angle = 0.1 - std::numbers::pi});
        EXPECT_EQ(step_and_count(), "000");
    }
}

TEST_F(Ccd, RotatesBothBodies) {
    // Two bars meet near (50, 0) only if both are there at the same fraction.
    TileMap map = TileMap::create({55, 1}).value();
    map.set_tile(0, 0, map.add_tile(Mask::filled(55, 1).value()).value());
    world.set_mask(bullet, Mask::filled(55, 1).value());
    world.set_options(wall, {.fast = true});
    for (const bool is_tile_map : {false, true}) {
        world.set_mask(wall, Mask::filled(55, 1).value());
        if (is_tile_map) world.set_tile_map(wall, map);
        const auto rotate_bars = [&](double wall_start_angle, double wall_end_angle) {
            world.teleport(bullet, {.angle = -1});
            world.teleport(wall,
                           {.position = {100, 0}, .angle = std::numbers::pi + wall_start_angle});
            world.set_pose(bullet, {.angle = 1});
            world.set_pose(wall,
                           {.position = {100, 0}, .angle = std::numbers::pi + wall_end_angle});
            world.step();
            return world.pairs().size();
        };
        EXPECT_EQ(rotate_bars(0.9, -0.9), 1U);
        EXPECT_EQ(rotate_bars(2.5, 0), 0U) << "arrives after the other bar has passed";
    }
}

TEST_F(Ccd, SweepsMatrixBodyAgainstTileMapAfterRestore) {
    TileMap map = TileMap::create({1, 1}).value();
    map.set_tile(0, 20, map.add_tile(parse_mask("#")).value());
    world.set_tile_map(wall, map);
    world.set_transform(bullet, {});
    world.set_transform(bullet, {.tx = 300});
    const WorldSnapshot before = world.save();
    EXPECT_EQ(step_and_count(), "110");
    world.restore(before);
    EXPECT_EQ(step_and_count(), "110");
}

TEST(CcdRandom, PairsMatchAllPairsSweep) {
    Random random(8);
    World world;
    std::vector<Sprite> sprites;
    std::vector<Vec2> motions;
    std::vector<BodyId> ids;
    for (int i = 0; i < 300; ++i) {
        const Mask mask = generate_random_mask(random, 16);
        Pose pose = generate_random_pose(random, mask);
        pose.position = random.point(400);
        sprites.emplace_back(mask, pose);
        motions.push_back(i % 2 == 0 ? random.point(150) : Vec2{});
        ids.push_back(world.add(mask, pose, {.fast = i % 2 == 0}).value());
        world.set_position(ids.back(), pose.position + motions.back());
    }
    std::vector<BodyPair> expected;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        for (std::size_t j = i + 1; j < ids.size(); ++j) {
            if (sweep(sprites[i], motions[i], sprites[j], motions[j])) {
                expected.push_back({ids[i], ids[j]});
            }
        }
    }
    world.step();
    EXPECT_EQ(to_vector(world.pairs()), expected);
    EXPECT_GT(expected.size(), 50U);
}

}  // namespace
}  // namespace urto::test
