#include <gtest/gtest.h>

#include <urto/raycast.hpp>
#include <urto/sweep.hpp>

#include "mask/primitive.hpp"
#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

TEST(Raycast, ReturnsFractionPointNormalAndPixel) {
    const auto hit = raycast({0, 0.5}, {10, 0.5}, make_pixel_sprite(5, 0));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->fraction, 0.5);
    EXPECT_EQ(hit->point, (Vec2{5, 0.5}));
    EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
    EXPECT_EQ(raycast({2.5, 9}, {2.5, -9}, Sprite(parse_mask("..#/..#/##."))).value().pixel,
              (Pixel{2, 1}));
    EXPECT_NEAR(raycast({-1e12, 0.5}, {1e12, 0.5}, make_pixel_sprite(5, 0)).value().point.x, 5,
                1e-3);
}

TEST(Raycast, EdgeOwnershipMatchesPointContainment) {
    const Sprite pixel = make_pixel_sprite(5, 0);
    const Sprite flipped{parse_mask("#"), Pose{.position = {5, 0}, .flip_x = true, .flip_y = true}};
    const Box box{{5.5, 0.5}, {1, 1}};
    for (const Collider target : {Collider(pixel), Collider(flipped), Collider(box)}) {
        EXPECT_TRUE(raycast({0, 0}, {10, 0}, target));
        EXPECT_FALSE(raycast({0, 1}, {10, 1}, target));
        EXPECT_TRUE(raycast({5, 9}, {5, -9}, target));
        EXPECT_FALSE(raycast({6, 9}, {6, -9}, target));
        EXPECT_EQ(raycast({0, 0.5}, {5, 0.5}, target).value().fraction, 1);
        EXPECT_FALSE(raycast({9, 0.5}, {6, 0.5}, target));
        EXPECT_FALSE(raycast({6, 0.5}, {9, 0.5}, target));
        EXPECT_EQ(raycast({6, 0.5}, {0, 0.5}, target).value().normal, (Vec2{1, 0}));
        EXPECT_FALSE(raycast({5, -1}, {7, 1}, target));
        EXPECT_TRUE(raycast({5.5, 0.5}, {9, 9}, target).value().started_inside);
        EXPECT_EQ(raycast({5.5, 0.5}, {5.5, 0.5}, target).value().fraction, 0);
        EXPECT_FALSE(raycast({1, 1}, {1, 1}, target));
        EXPECT_FALSE(raycast({5.5, 0.5}, {NAN, 0}, target));
        EXPECT_FALSE(raycast_any({-INFINITY, 0.5}, {9, 0.5}, target));
    }
}

TEST(Raycast, HitsDiagonallyAdjacentPixelsAtSharedCorner) {
    TileMap map = TileMap::create({1, 1}).value();
    const TileId id = map.add_tile(parse_mask("#")).value();
    for (int i = 0; i < 8; ++i) map.set_tile(i, i, id);
    const Mask line = Mask::from_predicate(8, 8, [](int x, int y) { return x == y; }).value();
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const Pose pose =
            i % 2 == 0 ? Pose{} : Pose{random.point(1e4), {}, {0.3, 0.7}, random.uniform(0, 7)};
        const Vec2 corner = Vec2{1, 1} * random.integer(1, 7);
        const Vec2 half = Vec2{static_cast<double>(random.integer(1, 3)),
                               -static_cast<double>(random.integer(1, 3))} *
                          (i % 4 < 2 ? 1 : -1);
        const Vec2 from = transform_point(to_transform(pose), corner + half);
        const Vec2 to = transform_point(to_transform(pose), corner - half);
        for (const auto& hit :
             {raycast(from, to, Sprite(line, pose)), raycast(from, to, PosedTileMap(map, pose))}) {
            ASSERT_TRUE(hit) << i;
            EXPECT_NEAR(hit->fraction, 0.5, 1e-9);
            EXPECT_LT(compute_dot_product(hit->normal, to - from), 0);
        }
    }
}

TEST(Raycast, InteriorEdgesProduceNoNormal) {
    const Sprite floor = make_box_sprite(40, 4, {-20, 10});
    for (const Vec2 from : {Vec2{-20, 0}, Vec2{0, 0}, Vec2{10, 0}, Vec2{30, 9}}) {
        EXPECT_EQ(raycast(from, Vec2{0, 20} - from, floor).value().normal, (Vec2{0, -1}));
    }
}

TEST(Raycast, HitsCircleAndZeroRadiusCapsule) {
    const auto hit = raycast({-10, 3}, {10, 3}, Circle{{}, 5});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(is_near(hit->point, {-4, 3}));
    EXPECT_TRUE(is_near(hit->normal, {-0.8, 0.6}));
    EXPECT_EQ(raycast({0, 0}, {10, 0}, Capsule{{4, -1}, {4, 1}, 0}).value().fraction, 0.4);
    EXPECT_FALSE(raycast({0, 2}, {10, 2}, Capsule{{4, -1}, {4, 1}, 0}));
}

/// The first fraction at which the ray comes within `margin` of an element, by bisection.
std::optional<double> cast_ray_by_bisection(Vec2 from, Vec2 to, const TestCollider& collider,
                                            double margin) {
    std::optional<double> first;
    for (const reference::RoundedPolygon& element : collider.list_elements()) {
        const auto intersects_by = [&](double t) {
            return reference::compute_penetration({{from, from + (to - from) * t}}, element) >
                   -margin;
        };
        double high = first.value_or(1);
        if (!intersects_by(high)) continue;
        double low = 0;
        for (int i = 0; i < 32; ++i)
            (intersects_by((low + high) / 2) ? high : low) = (low + high) / 2;
        first = high;
    }
    return first;
}

TEST(Raycast, MatchesBruteForce) {
    Random random(2);
    int hit_count = 0;
    for (int i = 0; i < 1000; ++i) {
        const int side = i % 20 == 0 ? 70 : 14;
        const ColliderPair pair = generate_collider_pair(random, side);
        const Vec2 from = pair.center + random.point(side) * pair.unit;
        const Vec2 to = pair.center * 2 - from + random.point(side / 2.0) * pair.unit;
        const std::optional<double> expected = cast_ray_by_bisection(from, to, pair.b, 0);
        hit_count += expected ? 1 : 0;
        const auto is_in_target = pair.b.make_point_test();
        run_on_every_target([&] {
            const auto hit = raycast(from, to, pair.b);
            ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
            ASSERT_EQ(raycast_any(from, to, pair.b), expected.has_value());
            if (!hit) return;
            ASSERT_NEAR(hit->fraction, *expected, 1e-6) << i;
            if (hit->started_inside) return;
            ASSERT_TRUE(is_in_target(hit->point - hit->normal * (1e-6 * pair.unit))) << i;
            ASSERT_FALSE(is_in_target(hit->point + hit->normal * (1e-6 * pair.unit))) << i;
        });
    }
    EXPECT_GT(hit_count, 300);
}

TEST(Raycast, TileMapMatchesFlattenedMask) {
    Random random(3);
    std::vector<RayHit> all_hits;
    for (int round = 0; round < 40; ++round) {
        const double unit = round % 2 == 0 ? 1 : 0.16;
        const TileMapFixture level(random, {.scale = {unit, unit}});
        const auto point = [&] {
            return Vec2{static_cast<double>(random.integer(-5, 45)),
                        static_cast<double>(random.integer(-5, 45))} *
                   unit;
        };
        for (int i = 0; i < 300; ++i) {
            const Vec2 from = point();
            const Vec2 to =
                i % 2 == 0 ? point() : from + generate_random_direction(random) * (50 * unit);
            // Rounding decides which pixel contains an endpoint on an edge.
            if (overlaps(from, level.flat) != overlaps(from, *level.tiles) ||
                overlaps(to, level.flat) != overlaps(to, *level.tiles))
                continue;
            const auto flat = raycast(from, to, level.flat);
            const auto tiled = raycast(from, to, *level.tiles);
            raycast_all(from, to, *level.tiles, all_hits);
            ASSERT_EQ(flat.has_value(), tiled.has_value()) << from << to;
            ASSERT_EQ(all_hits.empty(), !tiled);
            if (!flat) continue;
            ASSERT_NEAR(flat->fraction, tiled->fraction, 1e-9) << from << to;
            ASSERT_TRUE(is_near(tiled->normal, flat->normal)) << from << to;
            ASSERT_NEAR(all_hits[0].fraction, tiled->fraction, 1e-9);
        }
    }
}

/// Counts the primitives that queries visit.
class CountingCollider final : public detail::CompoundCollider {
  public:
    explicit CountingCollider(const detail::CompoundCollider& source) : source_(source) {}

    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override {
        return source_.query_aabb(area, [&](const detail::Primitive& primitive) {
            ++count;
            return visitor(primitive);
        });
    }
    Rect compute_aabb() const override { return source_.compute_aabb(); }

    mutable int count = 0;

  private:
    const detail::CompoundCollider& source_;
};

TEST(Raycast, LongCastsVisitOnlyNearbyPrimitives) {
    constexpr int side = 300;
    TileMap map = TileMap::create({8, 8}).value();
    const TileId id = map.add_tile(Mask::filled(8, 8).value()).value();
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (std::abs(x - y) > 2 || x > side - 4) map.set_tile(x, y, id);
        }
    }
    const CountingCollider counting_map(map);
    EXPECT_EQ(raycast({1, 0}, {1e9 + 1, 1e9}, counting_map).value().cell.x, side - 3);
    EXPECT_EQ(sweep(make_pixel_sprite(1, 0), {1e9, 1e9}, counting_map).value().cell.x, side - 3);
    EXPECT_LT(counting_map.count, 20 * side);

    std::vector<RayHit> all_hits;
    raycast_all({-9, 4}, {9000, 4}, counting_map, all_hits);
    ASSERT_EQ(all_hits.size(), side - 3);
    for (int i = 0; i < side - 3; ++i)
        EXPECT_EQ(all_hits[static_cast<std::size_t>(i)].cell, (Pixel{i + 3, 0}));
}

}  // namespace
}  // namespace urto::test
