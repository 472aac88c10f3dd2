#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <map>

#include <urto/overlap.hpp>
#include <urto/tile_map.hpp>

#include "support/reference.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"
#include "tile_map/test_level.hpp"
#include "tile_map/tile_map_storage.hpp"

namespace urto::test {
namespace {

/// The pixels of a map in `area`, read through point queries.
std::string rasterize_map(const TileMap& map, const PixelRect& area) {
    return format_mask(Mask::from_predicate(area.width, area.height, [&](int x, int y) {
                           return overlaps(Vec2{area.x + x + 0.5, area.y + y + 0.5}, map);
                       }).value());
}

std::vector<std::uint64_t> get_hash_words(const TileMap& map) {
    std::vector<std::uint64_t> words;
    detail::TileAccess::get_storage(map)->hash_contents(
        [&](std::uint64_t word) { words.push_back(word); });
    return words;
}

TEST(TileMap, AppliesEachTileOrientation) {
    TileMap map = TileMap::create({3, 3}).value();
    const TileId id = map.add_tile(parse_mask("#../#../##.")).value();
    const std::array expected{"#../#../##.", "..#/..#/.##", "##./#../#..", ".##/..#/..#",
                              "###/..#/...", "###/#../...", ".../..#/###", ".../#../###"};
    for (int orientation = 0; orientation < 8; ++orientation) {
        map.set_tile(-1, 2,
                     {id, (orientation & 1) != 0, (orientation & 2) != 0, (orientation & 4) != 0});
        EXPECT_EQ(rasterize_map(map, {-3, 6, 3, 3}), expected[orientation]);
    }
}

TEST(TileMap, AnchorsLargeTilesAtTheBottomLeft) {
    TileMap map = TileMap::create({1, 1}).value();
    const TileId wide = map.add_tile(parse_mask("###/#..")).value();
    map.set_tile(0, 2, wide);
    EXPECT_EQ(rasterize_map(map, {0, 0, 3, 3}), ".../###/#..");
    map.set_tile(0, 2, {.id = wide, .flip_diagonal = true});
    EXPECT_EQ(rasterize_map(map, {0, 0, 3, 3}), "##./#../#..");
    map.set_tile(0, 2, map.add_tile(parse_mask("#"), {.offset = {1, -1}, .scale = {2, 1}}).value());
    EXPECT_EQ(rasterize_map(map, {0, 0, 3, 3}), ".../.##/...");
    EXPECT_EQ(map.sprite_at(0, 2).bounds(), (Rect{{1, 1}, {3, 2}}));
    EXPECT_EQ(map.cells_in({{2.5, 1.5}, {9, 9}}), (std::vector<Pixel>{{0, 2}}));
}

TEST(TileMap, OverlapsMatchReference) {
    run_on_every_target([] {
        Random random(1);
        int hit_count = 0;
        for (int trial = 0; trial < 12; ++trial) {
            const TestLevel level(random);
            const Pose pose = level.random_pose(random);
            const PosedTileMap posed(level.map, pose);
            const reference::MaskInstance flat = level.make_reference(pose);
            const reference::MaskInstance unposed_flat = level.make_reference({});
            const Mask mask = generate_random_mask(random, 12);
            for (int i = 0; i < 150; ++i) {
                const Vec2 position = transform_point(posed.transform(), random.point(100));
                Pose sprite_pose = generate_random_pose(random, mask);
                sprite_pose.position += position;
                const Sprite sprite(mask, sprite_pose);
                const reference::MaskInstance reference_sprite(mask, sprite_pose);
                const Capsule capsule{position, position + random.point(9), random.uniform(0.1, 3)};
                ASSERT_TRUE(reference::allows_result(
                    reference::compute_depth(reference_sprite, flat), overlaps(sprite, posed)));
                ASSERT_TRUE(reference::allows_result(
                    reference::compute_depth(reference::make_rounded_polygon(capsule), flat),
                    overlaps(posed, capsule)));
                ASSERT_EQ(overlaps(position, posed), flat.contains_point(position));
                ASSERT_TRUE(reference::allows_result(
                    reference::compute_depth(reference_sprite, unposed_flat),
                    overlaps(sprite, level.map)));
                hit_count += overlaps(sprite, posed) ? 1 : 0;
            }
            EXPECT_TRUE(overlaps(posed, PosedTileMap(level.map, pose)));
        }
        EXPECT_GT(hit_count, 200);
        EXPECT_LT(hit_count, 1600);
    });
}

TEST(TileMap, CellsMatchStdMap) {
    Random random(2);
    TileMap map = TileMap::create({16, 16}).value();
    map.add_tile(Mask::filled(16, 16).value()).value();
    map.add_tile(Mask::filled(40, 40).value()).value();
    const TileMap blank = map;
    std::map<std::pair<int, int>, Tile> expected;
    for (int step = 0; step < 3000; ++step) {
        const int spread = random.chance(0.8) ? 1 : TileMap::max_coordinate / 9;
        const Pixel cell{random.integer(-9, 9) * spread, random.integer(-9, 9) * spread};
        const Tile tile{static_cast<TileId>(random.integer(0, step % 1000 < 500 ? 2 : 0)),
                        random.chance(0.5)};
        ASSERT_TRUE(map.set_tile(cell.x, cell.y, tile));
        expected[{cell.y, cell.x}] = tile;
        if (tile.id == 0) expected.erase({cell.y, cell.x});
        if (step % 50 != 0) continue;

        TileMap rebuilt = blank;
        std::vector<Pixel> cells;
        for (const auto& [key, expected_tile] : expected) {
            cells.push_back({key.second, key.first});
            rebuilt.set_tile(key.second, key.first, expected_tile);
            ASSERT_EQ(map.tile_at(key.second, key.first), expected_tile);
        }
        ASSERT_EQ(map.cell_count(), expected.size());
        ASSERT_EQ(map.cells_in({{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}), cells);
        ASSERT_EQ(map.cell_bounds(), rebuilt.cell_bounds());
        ASSERT_EQ(map.bounds(), rebuilt.bounds());
        ASSERT_EQ(get_hash_words(map), get_hash_words(rebuilt));
    }
}

TEST(TileMap, CellAtRoundsTowardNegativeInfinity) {
    const TileMap map = TileMap::create({16, 16}).value();
    EXPECT_EQ(map.cell_at({-1, 16}), (Pixel{-1, 1}));
    EXPECT_EQ(PosedTileMap(map, Pose{.position = {32, 0}, .scale = {2, 2}}).cell_at({-1, 16}),
              (Pixel{-2, 0}));
}

TEST(TileMap, EditsAffectPosedMapsButNotCopies) {
    Mask block = Mask::filled(2, 2).value();
    TileMap map = TileMap::create({2, 2}).value();
    const TileId id = map.add_tile(block).value();
    const PosedTileMap posed(map, Pose{.position = {10, 0}});
    const TileMap copy = map;
    TileMap moved = std::move(map);
    moved.set_tile(0, 0, id);
    EXPECT_TRUE(overlaps(make_pixel_sprite(10, 0), posed));
    EXPECT_FALSE(overlaps(make_pixel_sprite(0, 0), copy));

    moved.tile_mask(id)->clear();
    EXPECT_TRUE(overlaps(make_pixel_sprite(10, 0), posed));
    block.clear();
    EXPECT_FALSE(overlaps(Circle{{10, 0}, 99}, posed));
    block.set(1, 1);
    moved = TileMap();
    EXPECT_TRUE(overlaps(make_pixel_sprite(11, 1), posed));
}

TEST(TileMap, RestoreIncreasesVersion) {
    Random random(3);
    TestLevel level(random);
    detail::TileMapStorage& storage = *detail::TileAccess::get_storage(level.map);
    const detail::TileMapStorage snapshot = storage;
    const std::vector<std::uint64_t> before = get_hash_words(level.map);
    level.map.set_tile(900, 900, level.map.add_tile(parse_mask("#")).value());
    EXPECT_NE(get_hash_words(level.map), before);
    const std::uint64_t edited = storage.version();
    storage.restore(snapshot);
    EXPECT_EQ(get_hash_words(level.map), before);
    EXPECT_GT(storage.version(), edited);
}

TEST(TileMap, MemoryScalesWithCellCount) {
    TileMap map = TileMap::create({256, 256}).value();
    const Mask tile = Mask::filled(256, 256).value();
    const TileId id = map.add_tile(tile).value();
    map.set_tile(-TileMap::max_coordinate, TileMap::max_coordinate, id);
    map.set_tile(TileMap::max_coordinate, -TileMap::max_coordinate, id);
    EXPECT_LT(map.memory_bytes() - tile.memory_bytes(), 10'000U);
    EXPECT_TRUE(overlaps(
        make_pixel_sprite(-256.0 * TileMap::max_coordinate, 256.0 * TileMap::max_coordinate), map));
    EXPECT_FALSE(overlaps(Circle{{}, 1e9}, map));
    map.set_tiles({0, 0, 300, 300}, std::vector(90'000, Tile{id}));
    EXPECT_LT(map.memory_bytes(), 10 * map.cell_count());
}

TEST(TileMap, RejectsInvalidArgumentsWithoutChanges) {
    EXPECT_FALSE(TileMap::create({0, 16}));
    EXPECT_FALSE(TileMap::create({16, NAN}));
    TileMap map = TileMap::create({1, 1}).value();
    const Mask one = parse_mask("#");
    EXPECT_FALSE(map.add_tile(one, {.offset = {NAN, 0}}));
    EXPECT_FALSE(map.add_tile(one, {.scale = {-1, 1}}));
    EXPECT_FALSE(map.add_tile(one, {.offset = {1e9, 0}}));
    EXPECT_EQ(map.add_tile(one).value(), 1U);
    EXPECT_FALSE(map.set_tile(0, 0, 2));
    EXPECT_FALSE(map.set_tile(INT_MIN, 0, 1));
    EXPECT_FALSE(map.set_tiles({0, 0, 2, 1}, std::vector{Tile{1}}));
    EXPECT_FALSE(map.set_tiles({0, 0, 2, 1}, std::vector{Tile{1}, Tile{2}}));
    EXPECT_FALSE(map.set_tiles({TileMap::max_coordinate, 0, 2, 1}, std::vector{Tile{1}, Tile{1}}));
    EXPECT_FALSE(map.tile_mask(0));
    EXPECT_EQ(map.cell_count(), 0U);
    EXPECT_EQ(map.tile_at(INT_MAX, INT_MIN), Tile{});
    EXPECT_TRUE(map.bounds().empty());

    map.set_tile(0, 0, 1);
    const PosedTileMap invalid(map, Pose{.angle = NAN});
    EXPECT_FALSE(invalid.valid());
    EXPECT_FALSE(overlaps(make_pixel_sprite(0, 0), invalid));
}

}  // namespace
}  // namespace urto::test
