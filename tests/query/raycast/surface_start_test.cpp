// Rays that start on a surface.

#include <gtest/gtest.h>

#include <urto/raycast.hpp>
#include <urto/world.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

testing::AssertionResult is_unobstructed(Vec2 from, Vec2 to, Collider target) {
    std::vector<RayHit> hits;
    raycast_all(from, to, target, hits);
    if (hits.empty() && !raycast(from, to, target) && !raycast_any(from, to, target))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the ray from " << from << " to " << to << " hits";
}

/// Casts a ray, and then casts back from its hit point. Returns the hit, if it is on a surface.
std::optional<RayHit> check_reversed_ray(Vec2 from, Vec2 to, Collider target, double unit) {
    const std::optional<RayHit> hit = raycast(from, to, target);
    if (!hit || hit->fraction == 0) return std::nullopt;
    // An irrational factor keeps the endpoint off any corner that the first ray grazed.
    const Vec2 back = (from - hit->point) * std::numbers::inv_sqrt3;
    EXPECT_TRUE(is_unobstructed(hit->point, hit->point + back, target)) << from << to;
    const Vec2 short_back = back * std::min(unit * std::numbers::inv_pi / compute_norm(back), 1.0);
    EXPECT_TRUE(is_unobstructed(hit->point, hit->point + short_back, target)) << from << to;
    return hit;
}

TEST(RaySurfaceStart, MissesOutwardAndHitsInwardOnEveryFaceAndCorner) {
    const Sprite block = make_box_sprite(10, 10, {});
    const Box box{{5, 5}, {10, 10}};
    for (const Collider target : {Collider(block), Collider(box)}) {
        for (const double x : {0, 5, 10}) {
            for (const double y : {0, 5, 10}) {
                const Vec2 from{x, y};
                EXPECT_EQ(raycast_any(from, from, target), overlaps(from, target));
                for (const double dx : {-2, 0, 2}) {
                    for (const double dy : {-3, 0, 3}) {
                        const Vec2 to = from + Vec2{dx, dy};
                        if (overlaps(to, target)) {
                            EXPECT_EQ(raycast(from, to, target).value().fraction, 0);
                        } else {
                            EXPECT_TRUE(is_unobstructed(from, to, target));
                        }
                    }
                }
            }
        }
    }
}

TEST(RaySurfaceStart, HitsLaterSurface) {
    const Sprite walls(parse_mask("#...#"));
    for (const auto& [from, to] : {std::pair(4.0, -2.0), std::pair(1.0, 7.0)}) {
        const RayHit hit = raycast({from, 0.5}, {to, 0.5}, walls).value();
        EXPECT_EQ(hit.fraction, 0.5);
        EXPECT_FALSE(hit.started_inside);
    }
}

TEST(RaySurfaceStart, SeamIsInside) {
    TileMap map = TileMap::create({1, 1}).value();
    const TileId id = map.add_tile(parse_mask("#")).value();
    for (int i = 0; i < 4; ++i) map.set_tile(i % 2, i / 2, id);
    const Mask mask = parse_mask("##/##");
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Pose pose =
            i % 2 == 0 ? Pose{} : Pose{random.point(1e4), {}, {0.3, 0.7}, random.uniform(0, 7)};
        const double offset = random.chance(0.3) ? 1 : random.uniform(0.1, 1.9);
        const Vec2 from = transform_point(to_transform(pose),
                                          random.chance(0.5) ? Vec2{1, offset} : Vec2{offset, 1});
        const Vec2 to = from + generate_random_direction(random) * 5;
        EXPECT_TRUE(raycast(from, to, Sprite(mask, pose)).value().started_inside) << i;
        EXPECT_TRUE(raycast(from, to, PosedTileMap(map, pose)).value().started_inside) << i;
    }
}

TEST(RaySurfaceStart, LeavesHitPointOfMasksAndShapes) {
    Random random(2);
    int hit_count = 0;
    for (int i = 0; i < 20000 && !HasFailure(); ++i) {
        const ColliderPair pair = generate_collider_pair(random, 14);
        const Vec2 to = pair.center + random.point(4) * pair.unit;
        const Vec2 heading = direction(random.uniform(0, 7)) * pair.unit;
        const double length = i % 2 == 0 ? 30 : std::pow(10, random.uniform(1, 9));
        const auto hit = check_reversed_ray(to - heading * length, to, pair.b, pair.unit);
        if (!hit) continue;
        ++hit_count;
        EXPECT_EQ(
            raycast(hit->point, hit->point - hit->normal * pair.unit, pair.b).value().fraction, 0)
            << i;
    }
    EXPECT_GT(hit_count, 5000);
}

TEST(RaySurfaceStart, LeavesHitPointAtPolygonVertex) {
    Random random(3);
    for (int i = 0; i < 5000 && !HasFailure(); ++i) {
        const Shape shape = generate_random_shape(random, random.point(1e3), 10);
        for (const Vec2 vertex : reference::make_rounded_polygon(shape).points) {
            const Vec2 half = generate_random_direction(random) * 40;
            check_reversed_ray(vertex - half, vertex + half, shape, 1);
        }
    }
}

TEST(RaySurfaceStart, LeavesHitPointAtCornersOfTileMapsAndWorlds) {
    Random random(4);
    int hit_count = 0;
    for (int round = 0; round < 40 && !HasFailure(); ++round) {
        const Pose pose =
            round % 4 == 0
                ? Pose{}
                : Pose{
                      random.point(1e4), {}, {0.3, 0.7}, round % 4 == 1 ? 0 : random.uniform(0, 7)};
        const TileMapFixture level(random, pose);
        const Mask mask = level.flat.share_mask();
        World world;
        world.add(mask, pose).value();
        world.add(Shape(Circle{{}, 2}), {.position = level.flat.bounding_circle().center}).value();
        // Rays between lattice points often hit a corner, or run along an edge.
        const auto generate_lattice_point = [&](int low, int high) {
            return Vec2{1.0 * random.integer(low, high), 1.0 * random.integer(low, high)};
        };
        for (int i = 0; i < 1000; ++i) {
            const Vec2 start = generate_lattice_point(-2, 42);
            const int max_offset = pose.angle == 0 ? 30 : 4;
            const Vec2 from = transform_point(to_transform(pose), start);
            const Vec2 to = transform_point(
                to_transform(pose), start + generate_lattice_point(-max_offset, max_offset));
            for (const Collider target :
                 {Collider(level.flat), Collider(*level.tiles), Collider(world)})
                hit_count += check_reversed_ray(from, to, target, 1) ? 1 : 0;
        }
    }
    EXPECT_GT(hit_count, 10000);
}

}  // namespace
}  // namespace urto::test
