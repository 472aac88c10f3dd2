#include <gtest/gtest.h>

#include <urto/overlap.hpp>

#include "world/reference_world.hpp"

namespace urto::test {
namespace {

TEST(WorldSnapshots, RestoreRevertsGeometryAndIds) {
    World world;
    Mask terrain = Mask::filled(64, 64).value();
    Mask brick = parse_mask("##/##");
    TileMap map = TileMap::create({2, 2}).value();
    map.set_tile(-5, 0, map.add_tile(brick).value());
    const BodyId terrain_id = world.add(terrain).value();
    world.add(map).value();
    world.add(parse_mask("#"), make_pose(9, 9)).value();
    world.step();
    const WorldSnapshot snapshot = world.save();
    const std::uint64_t before = world.hash();
    std::vector<std::pair<BodyId, std::uint64_t>> results;
    for (int run = 0; run < 3; ++run) {
        terrain.erase(Circle{{9, 9}, 4});
        const std::uint64_t with_crater = world.hash();
        EXPECT_NE(with_crater, before);
        brick.erase(Box{{0.5, 0.5}, {1, 1}});
        EXPECT_NE(world.hash(), with_crater);
        map.set_tile(-5, 0, 0);
        world.remove(terrain_id);
        const BodyId added = world.add(parse_mask("#")).value();
        world.step();
        EXPECT_EQ(world.end_events().size(), 1U);
        results.emplace_back(added, world.hash());

        world.restore(snapshot);
        EXPECT_EQ(world.hash(), before);
        EXPECT_EQ(terrain.count(), 64 * 64);
        EXPECT_EQ(brick.count(), 4);
        EXPECT_TRUE(overlaps(Vec2{-9.5, 0.5}, world));
        EXPECT_EQ(world.pairs().size(), 1U);
        EXPECT_EQ(results.back(), results.front());
    }
    World other;
    other.restore(snapshot);
    EXPECT_EQ(other.hash(), before);
    world.restore({});
    EXPECT_EQ(world.hash(), World().hash());
    EXPECT_FALSE(overlaps(Vec2{1, 1}, world));
}

TEST(WorldSnapshots, RestoreRevertsMaskAndTileMapEdits) {
    Mask terrain = Mask::filled(64, 64).value();
    TileMap map = TileMap::create({8, 8}).value();
    const TileId id = map.add_tile(Mask::filled(8, 8).value()).value();
    World world;
    world.add(terrain).value();
    world.add(map).value();
    const WorldSnapshot saved = world.save();
    terrain.erase(Circle{{32, 32}, 9});
    map.set_tile(-1, -1, id);
    EXPECT_FALSE(overlaps(make_pixel_sprite(32, 32), world));
    EXPECT_TRUE(overlaps(make_pixel_sprite(-1, -1), world));
    world.restore(saved);
    EXPECT_EQ(terrain.count(), 64 * 64);
    EXPECT_EQ(map.cell_count(), 0U);
}

}  // namespace
}  // namespace urto::test
