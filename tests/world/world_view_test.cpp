#include <gtest/gtest.h>

#include <thread>

#include <urto/overlap.hpp>
#include <urto/raycast.hpp>

#include "world/reference_world.hpp"

namespace urto::test {
namespace {

TEST(WorldQuery, TileMapHitsReportBodyAndCell) {
    World world;
    TileMap map = TileMap::create({2, 2}).value();
    const TileId tile = map.add_tile(parse_mask("##/##")).value();
    const BodyId level = world.add(map, make_pose(100, 0)).value();
    const BodyId box = world.add(Box{{}, {2, 1}}, make_pose(0, 5)).value();
    world.step();
    map.set_tile(-51, 2, tile);
    map.set_tile(-50, 2, tile);
    EXPECT_EQ(world.query(world.body(box), {.ignore = {&box, 1}}),
              (std::vector<BodyHit>{{level, {-51, 2}}, {level, {-50, 2}}}));
    const auto ray = raycast({50, 5}, {-50, 5}, world);
    ASSERT_TRUE(ray);
    EXPECT_EQ(ray->body, level);
    EXPECT_EQ(ray->cell, (Pixel{-50, 2}));
    world.step();
    EXPECT_EQ(to_vector(world.pairs()), (std::vector<BodyPair>{{level, box}}));
}

TEST(WorldQuery, FiltersByCategoryAndPairing) {
    World world;
    const BodyId coin =
        world.add(parse_mask("#"), {}, {.filter = {.category = 4, .mask = 0}}).value();
    const BodyId wall = world.add(parse_mask("#")).value();
    world.add(parse_mask("#"), {}, {.enabled = false}).value();
    using Hits = std::vector<BodyHit>;
    EXPECT_EQ(world.query(Vec2{0, 0}), (Hits{{coin}, {wall}}));
    EXPECT_EQ(world.query(Vec2{1, 0}), Hits{});
    EXPECT_EQ(world.query(Vec2{NAN, 0}), Hits{});
    EXPECT_EQ(world.query(make_pixel_sprite(0, 0), {.categories = 6}), Hits{{coin}});
    EXPECT_EQ(world.query(make_pixel_sprite(0, 0), {.pairs_with = Filter{}}), Hits{{wall}});
}

TEST(WorldQuery, ReturnsAnyNumberOfHitsInIndexOrder) {
    World world;
    const Mask dot = parse_mask("#");
    std::vector<BodyHit> expected;
    for (int i = 0; i < 70000; ++i) {
        const BodyId id =
            world.add(dot, make_pose(i % 7 * 100, 0), {.filter = {.group = -1}}).value();
        if (i % 7 == 3) expected.push_back({id});
    }
    EXPECT_EQ(world.query(Vec2{300.5, 0.5}), expected);
    world.add(dot, make_pose(300, 0)).value();
    world.step();
    EXPECT_EQ(world.pairs().size(), expected.size());
}

TEST(WorldQuery, ViewsRemainValidAfterWorldMove) {
    World first;
    const BodyId id = first.add(parse_mask("#")).value();
    const BodyView view = first.body(id);
    const World second = std::move(first);
    EXPECT_TRUE(overlaps(view, second));
}

TEST(WorldQuery, ConcurrentQueriesAfterChange) {
    World world;
    const Mask dot = parse_mask("#");
    std::vector<BodyId> ids(2000);
    for (BodyId& id : ids) id = world.add(dot).value();
    for (int trial = 0; trial < 10; ++trial) {
        for (const BodyId id : ids) world.set_pose(id, make_pose(id.index * 2, trial * 50));
        const auto check_queries = [&] {
            for (const BodyId id : ids) {
                ASSERT_EQ(world.query(Vec2{id.index * 2.0, trial * 50.0}),
                          std::vector<BodyHit>{{id}});
            }
        };
        const std::jthread other(check_queries);
        check_queries();
    }
}

}  // namespace
}  // namespace urto::test
