// Every query must return the same result for a tile map as for the level flattened to one mask.

#include <gtest/gtest.h>

#include <cmath>

#include <urto/contact.hpp>
#include <urto/distance.hpp>
#include <urto/mover.hpp>
#include <urto/overlap.hpp>
#include <urto/push_out.hpp>
#include <urto/raycast.hpp>
#include <urto/surface_normal.hpp>
#include <urto/sweep.hpp>
#include <urto/world.hpp>

#include "support/reference.hpp"
#include "tile_map/test_level.hpp"

namespace urto::test {
namespace {

double compute_distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Compares two equivalent obstacles, from random positions around a posed level.
void expect_same_results(Random& random, Collider a, Collider b,
                         const reference::MaskInstance& reference_level, const Transform& transform,
                         bool is_axis_aligned) {
    const Mask mask = generate_random_mask(random, 10);
    for (int i = 0; i < 40; ++i) {
        SCOPED_TRACE(i);
        const Vec2 position = transform_point(transform, random.point(90));
        const Vec2 motion = random.point(50);
        Pose pose = is_axis_aligned ? Pose{} : generate_random_pose(random, mask);
        const Sprite sprite = Sprite(mask, pose).moved(position);
        pose.position += position;
        const Circle circle{position, 2.5};
        const Collider probe = i % 3 == 0 ? Collider(circle) : sprite;
        const auto expect_near_results = [](const char* query, const auto& first,
                                            const auto& second, auto difference,
                                            double tolerance = 1e-6) {
            ASSERT_EQ(first.has_value(), second.has_value()) << query;
            if (first) {
                EXPECT_LT(difference(*first, *second), tolerance) << query;
            }
        };
        const auto compute_hit_difference = [](const auto& p, const auto& q) {
            return std::abs(p.fraction - q.fraction) +
                   (p.started_inside ? 0 : compute_distance(p.normal, q.normal));
        };
        const double depth =
            i % 3 == 0
                ? reference::compute_depth(reference::make_rounded_polygon(circle), reference_level)
                : reference::compute_depth(reference::MaskInstance(mask, pose), reference_level);
        ASSERT_TRUE(reference::allows_result(depth, overlaps(probe, a)));
        ASSERT_TRUE(reference::allows_result(depth, overlaps(probe, b)));
        expect_near_results("raycast", raycast(position, position + motion, a),
                            raycast(position, position + motion, b), compute_hit_difference);
        expect_near_results("sweep", sweep(probe, motion, a), sweep(probe, motion, b),
                            compute_hit_difference);
        expect_near_results(
            "distance", distance(probe, a), distance(probe, b),
            [](const Nearest& p, const Nearest& q) { return std::abs(p.distance - q.distance); });
        expect_near_results(
            "push_out", push_out(probe, a), push_out(probe, b),
            [](Vec2 p, Vec2 q) {
                return std::abs(compute_distance(p, {}) - compute_distance(q, {}));
            },
            1.0 / 128);
        expect_near_results("surface_normal", surface_normal(position, a),
                            surface_normal(position, b), compute_distance);
        expect_near_results(
            "contact", contact(probe, a), contact(probe, b),
            [&](const Contact& p, const Contact& q) {
                const double difference =
                    compute_distance(p.centroid, q.centroid) + std::abs(p.area - q.area);
                // The normal between rotated pixel grids depends on which of them is sampled.
                if (!is_axis_aligned) return difference;
                // Where the area gradient is zero, the normal is derived from conservative AABBs.
                const Vec2 perturbation{1e-3, 1e-4};
                const auto perturbed =
                    i % 3 == 0 ? contact(Circle{position + perturbation, circle.radius}, b)
                               : contact(sprite.moved(perturbation), b);
                const bool is_contained = perturbed && std::abs(perturbed->area - q.area) < 1e-9;
                return difference + (is_contained ? 0 : compute_distance(p.normal, q.normal));
            },
            // A tile that a shape penetrates by less than the threshold adds no area.
            i % 3 == 0 && !is_axis_aligned ? 1e-3 : 1e-6);
        const Sprite start = sprite.moved(push_out(sprite, a).value());
        const Move first = move_and_slide(start, motion * 0.3, a).value();
        const Move second = move_and_slide(start, motion * 0.3, b).value();
        EXPECT_LT(compute_distance(first.offset, second.offset), 1.0 / 128);
        EXPECT_EQ(first.on_floor, second.on_floor);
    }
}

TEST(TileQueries, MatchFlattenedLevel) {
    Random random(1);
    for (int trial = 0; trial < 16; ++trial) {
        SCOPED_TRACE(trial);
        const TestLevel level(random, false);
        const Pose pose = trial % 2 == 0 ? Pose{} : level.random_pose(random);
        World world;
        world.add(level.map, pose).value();
        const PosedTileMap posed(level.map, pose);
        expect_same_results(random, trial % 4 < 2 ? Collider(posed) : world,
                            level.make_flat_sprite(pose), level.make_reference(pose),
                            posed.transform(), trial % 4 == 0);
    }
}

TEST(TileQueries, MatchFlattenedLevelWithOverlappingTiles) {
    Random random(2);
    for (int trial = 0; trial < 8; ++trial) {
        SCOPED_TRACE(trial);
        const TestLevel level(random, true);
        expect_same_results(random, level.map, level.make_flat_sprite({}), level.make_reference({}),
                            {}, trial % 2 == 0);
    }
}

TEST(TileQueries, ContactCountsOverlappingTilesOnce) {
    TileMap map = TileMap::create({4, 4}).value();
    const TileId wide = map.add_tile(Mask::filled(12, 4).value()).value();
    map.set_tile(0, 0, wide);
    map.set_tile(1, 0, wide);
    map.set_tile(2, 0, map.add_tile(Mask::filled(4, 4).value()).value());
    const Sprite cover(Mask::filled(16, 2).value());
    for (const Contact& result :
         {*contact(cover, map), *contact(map, cover), *contact(Box{{8, 1}, {16, 2}}, map)}) {
        EXPECT_NEAR(result.area, 32, 1e-9);
        EXPECT_LT(compute_distance(result.centroid, {8, 1}), 1e-9);
    }
}

TEST(TileQueries, InteriorEdgeDoesNotAffectContactNormal) {
    TileMap map = TileMap::create({4, 4}).value();
    const TileId wide = map.add_tile(Mask::filled(12, 4).value()).value();
    map.set_tile(0, 0, wide);
    map.set_tile(1, 0, wide);
    const Sprite foot(Mask::filled(4, 4).value(), Pose{.position = {2, -3}});
    EXPECT_LT(compute_distance(contact(foot, map)->normal, {0, -1}), 1e-9);
    EXPECT_LT(compute_distance(contact(map, foot)->normal, {0, 1}), 1e-9);
    EXPECT_LT(compute_distance(contact(Circle{{4.5, -1}, 2}, map)->normal, {0, -1}), 1e-9);
}

TEST(TileQueries, ContactOfTwoMapsMatchesFlattenedLevels) {
    Random random(3);
    int hit_count = 0;
    for (int trial = 0; trial < 12; ++trial) {
        SCOPED_TRACE(trial);
        const TestLevel a(random, true);
        const TestLevel b(random, true);
        const Pose pose{.position = random.point(20)};
        const auto tiled = contact(a.map, PosedTileMap(b.map, pose));
        const auto flat = contact(a.make_flat_sprite({}), b.make_flat_sprite(pose));
        ASSERT_EQ(tiled.has_value(), flat.has_value());
        if (!flat) continue;
        ++hit_count;
        EXPECT_NEAR(tiled->area, flat->area, 1e-6);
        EXPECT_LT(compute_distance(tiled->centroid, flat->centroid), 1e-6);
        EXPECT_LT(compute_distance(tiled->normal, flat->normal), 1e-6);
    }
    EXPECT_GT(hit_count, 6);
}

TEST(EditedMask, MatchesRebuiltMask) {
    Random random(3);
    for (int trial = 0; trial < 8; ++trial) {
        SCOPED_TRACE(trial);
        TestLevel level(random, true);
        const Pose pose = trial % 2 == 0 ? Pose{} : level.random_pose(random);
        World world;
        world.add(level.flat, pose).value();
        world.step();
        for (int i = 0; i < 30; ++i) {
            level.flat.erase(Circle{random.point(100), random.uniform(1, 25)});
            level.flat.stamp(Box{random.point(100), {9, 3}, random.uniform(0, 3)});
        }
        const Mask rebuilt = Mask::from_predicate(level.flat.width(), level.flat.height(),
                                                  [&](int x, int y) { return level.flat.at(x, y); })
                                 ->with_frame(level.flat.frame())
                                 .value();
        const Sprite sprite(rebuilt, pose);
        expect_same_results(random, world, sprite, level.make_reference(pose), sprite.transform(),
                            trial % 4 == 0);
    }
}

TEST(TileQueries, ReportCellAndSlideOverSeams) {
    TileMap map = TileMap::create({16, 16}).value();
    const TileId id = map.add_tile(Mask::filled(16, 16).value()).value();
    map.set_tiles({-8, 1, 16, 1}, std::vector(16, Tile{id}));
    const Mask crate = Mask::filled(10, 10).value();
    const Sprite resting = Sprite(crate).moved({-100, 6});
    EXPECT_EQ(raycast({-1, 0}, {-1, 99}, map)->cell, (Pixel{-1, 1}));
    EXPECT_EQ(sweep(resting, {0, 5}, map)->cell, (Pixel{-7, 1}));
    EXPECT_FALSE(sweep(resting, {200, 0}, map));
    EXPECT_EQ(sweep(resting.moved({10, 0}), {200, 1}, map)->normal, (Vec2{0, -1}));
    const Move move = move_and_slide(resting, {200, 3}, map).value();
    EXPECT_NEAR(move.offset.x, 200, 1e-9);
    EXPECT_FALSE(move.on_wall);
}

}  // namespace
}  // namespace urto::test
