#include <gtest/gtest.h>

#include <urto/urto.hpp>

#include "support/printing.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(BodyQuery, BodyIsNotAnObstacleToItself) {
    World world;
    const BodyId player = world.add(Mask::filled(4, 4).value()).value();
    const BodyId floor = world.add(Mask::filled(40, 4).value(), {.position = {-20, 10}}).value();
    const WorldView view = world.view({});
    const BodyView body = world.body(player);
    for (const Collider obstacles : {Collider(world), Collider(view)}) {
        const Move move = move_and_slide(body, {0, 20}, obstacles).value();
        EXPECT_EQ(move.offset, (Vec2{0, 6}));
        EXPECT_EQ(move.floor.body, floor);
        EXPECT_EQ(sweep(body, {0, 12}, obstacles)->fraction, 0.5);
        EXPECT_EQ(push_out(body, obstacles), Vec2{});
    }

    World other;
    EXPECT_EQ(other.add(Mask::filled(4, 4).value()).value(), player);
    EXPECT_EQ(push_out(body, other), (Vec2{0, -4}));
}

TEST(BodyQuery, BodyWithZeroScaleOverlapsNothing) {
    const Mask square = Mask::filled(8, 8).value();
    TileMap map = TileMap::create({8, 8}).value();
    map.set_tile(0, 0, map.add_tile(square).value());
    for (const bool fast : {false, true}) {
        World world;
        const BodyOptions options{.fast = fast};
        const BodyId wall = world.add(Box{{}, {100, 100}}).value();
        const std::vector ids{
            world.add(square, {}, options).value(), world.add(Circle{{}, 4}, {}, options).value(),
            world.add(Box{{}, {8, 8}}, {}, options).value(), world.add(map, {}, options).value()};
        const auto expect_no_contact = [&] {
            world.step({.box_pairs = true});
            EXPECT_TRUE(world.pairs().empty());
            EXPECT_TRUE(world.box_pairs().empty());
            EXPECT_TRUE(world.query(Circle{{}, 30}, {.ignore = {&wall, 1}}).empty());
            EXPECT_FALSE(raycast({-20, -20}, {20, 20}, world.others(wall)));
            EXPECT_FALSE(distance(Vec2{}, world.others(wall)));
        };
        for (const Vec2 scale : {Vec2{0, 0}, Vec2{0, 1}, Vec2{2, 1e-17}}) {
            ASSERT_TRUE(world.set_poses(ids, std::vector<Pose>(ids.size())));
            world.step();
            EXPECT_EQ(world.pairs().size(), 10U);
            const Pose pose{.position = {1, 2}, .scale = scale, .angle = 0.5};
            ASSERT_TRUE(world.set_poses(ids, std::vector(ids.size(), pose)));
            expect_no_contact();
            EXPECT_EQ(world.end_events().size(), 10U);
            EXPECT_EQ(*world.pose(ids[1]), pose);
        }
        for (const BodyId id : ids) ASSERT_TRUE(world.set_transform(id, {1, 1, 1, 1, 3, 0}));
        ASSERT_TRUE(world.add(Circle{{}, 4}, {.scale = {0, 1}}));
        ASSERT_TRUE(world.add(square, {.scale = {0, 0}}));
        expect_no_contact();
    }
}

}  // namespace
}  // namespace urto::test
