// Distance and sweeps on masks that have several boundary chunks, or overflow the boundary cache.

#include <gtest/gtest.h>

#include <urto/distance.hpp>
#include <urto/sweep.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

constexpr int chunk_side = 256;

TestCollider make_collider(const Mask& mask, const Pose& pose = {}) {
    auto shared = std::make_shared<Mask>(mask);
    return {shared, Sprite(*shared, pose), {}};
}

void check_distance(const TestCollider& a, const TestCollider& b) {
    const Nearest first = distance(a, b).value();
    const auto elements_a = a.list_elements();
    const auto elements_b = b.list_elements();
    constexpr double tolerance = 1e-6;
    ASSERT_TRUE(are_within_distance(elements_a, elements_b, first.distance + tolerance));
    ASSERT_TRUE(first.distance <= tolerance ||
                !are_within_distance(elements_a, elements_b, first.distance - tolerance));
    run_on_every_target([&] {
        const Nearest limited = distance(a, b, first.distance + tolerance).value();
        EXPECT_EQ(limited.distance, first.distance);
        // Overlapping colliders may report any shared point.
        EXPECT_TRUE(first.distance == 0 || limited.point_b == first.point_b);
        EXPECT_NEAR(distance(b, a).value().distance, first.distance, tolerance);
    });
}

void check_sweep(const TestCollider& a, Vec2 motion, const TestCollider& b) {
    const auto hit = sweep(a, motion, b);
    ASSERT_TRUE(reference::allows_result(compute_max_depth(a, motion, b), hit.has_value()));
    if (!hit || hit->started_inside) return;
    const Vec2 travel = motion * hit->fraction;
    ASSERT_TRUE(reference::allows_result(compute_max_depth(a, travel, b), false));
    ASSERT_TRUE(are_within_distance(a.moved(travel).list_elements(), b.list_elements(), 1e-5));
    run_on_every_target([&] {
        const SweepHit repeated = sweep(a, motion, b).value();
        EXPECT_EQ(repeated.fraction, hit->fraction);
        EXPECT_EQ(repeated.point, hit->point);
        const SweepHit mirrored = sweep(b, -motion, a).value();
        EXPECT_NEAR((mirrored.fraction - hit->fraction) * compute_dot_product(hit->normal, motion),
                    0, 1.0 / 128);
    });
}

/// Checks both queries for a small sprite or shape that approaches `target` on `obstacle`.
void check_random_approach(Random& random, const TestCollider& obstacle, Vec2 target) {
    const Vec2 heading = generate_random_direction(random);
    const Vec2 start = target - heading * random.integer(8, 24);
    const Mask mask = generate_random_mask(random, 8);
    Pose pose = random.chance(0.3) ? Pose{} : generate_random_pose(random, mask);
    pose.position = start;
    const TestCollider probe = random.chance(0.3)
                                   ? TestCollider{{}, {}, generate_random_shape(random, start, 5)}
                                   : make_collider(mask, pose);
    check_distance(probe, obstacle);
    check_sweep(probe, heading * 40, obstacle);
}

TEST(BoundarySearch, MatchesBruteForceOnChunkSeams) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        SCOPED_TRACE(i);
        Mask mask = Mask::blank(2 * chunk_side + 20, chunk_side + 20).value();
        const Pixel seam{random.integer(1, 2) * chunk_side, chunk_side};
        const Mask patch = generate_random_mask(random, 16);
        for (int y = 0; y < patch.height(); ++y) {
            for (int x = 0; x < patch.width(); ++x)
                mask.set(seam.x + x - patch.width() / 2, seam.y + y - patch.height() / 2,
                         patch.at(x, y));
        }
        mask.set(0, 0);
        const TestCollider obstacle = make_collider(mask, {.angle = i % 2 * random.uniform(0, 7)});
        for (int k = 0; k < 4; ++k)
            check_random_approach(random, obstacle,
                                  obstacle.make_instance().to_world({1.0 * seam.x, 1.0 * seam.y}));
    }
}

TEST(BoundarySearch, MatchesBruteForceOnNoiseAndCheckerboards) {
    Random random(2);
    for (int i = 0; i < 6; ++i) {
        SCOPED_TRACE(i);
        const Pixel size = i < 3 ? Pixel{70, 70} : Pixel{chunk_side + 30, 20};
        const auto is_solid = [&](int x, int y) {
            return i % 3 == 0 ? (x + y) % 2 == 0 : random.chance(i % 3 == 1 ? 0.5 : 0.1);
        };
        const Mask mask = Mask::from_predicate(size.x, size.y, is_solid).value();
        const TestCollider obstacle = make_collider(mask);
        for (int k = 0; k < 8; ++k)
            check_random_approach(random, obstacle, {size.x - random.uniform(0, 40), 0});
        const TestCollider collider =
            make_collider(mask, {.position = {3, size.y + 4.0}, .angle = 0.3});
        check_sweep(collider, {2, -9}, obstacle);
        check_distance(collider, obstacle);
    }
}

TEST(BoundarySearch, MatchesBruteForceOnMasksTooThinToCache) {
    Random random(3);
    for (const int height : {1, 2, 3}) {
        const TestCollider wire = make_collider(Mask::filled(1500, height).value());
        for (int k = 0; k < 8; ++k) check_random_approach(random, wire, {k * 200.0, 0});
    }
}

TEST(BoundarySearch, SeesEditsAfterAQuery) {
    Mask mask = Mask::filled(2 * chunk_side, 9).value();
    const Sprite wall(mask, Pose{});
    const Sprite dot{parse_mask("#"), Pose{.scale = {0.5, 0.5}}};
    // Each hole exposes an interior pixel of the adjacent chunk.
    for (const Pixel hole : {Pixel{chunk_side - 1, 2}, Pixel{chunk_side, 6}}) {
        EXPECT_EQ(distance(dot.moved({chunk_side - 0.25, -3}), wall).value().distance, 2.5);
        mask.set(hole.x, hole.y, false);
        const Vec2 center{hole.x + 0.5, hole.y + 0.5};
        for (const double sign : {-1.0, 1.0}) {
            const Circle ball{center + Vec2{sign / 8, 0}, 0.25};
            EXPECT_NEAR(distance(ball, wall).value().distance, 0.125, 1e-9);
            EXPECT_EQ(sweep(dot.moved(center - Vec2{0.25, 0.25}), {sign, 0}, wall).value().fraction,
                      0.25);
        }
    }
}

TEST(BoundarySearch, CopiesAreIndependent) {
    Mask original = Mask::filled(40, 40).value();
    const Sprite probe = make_pixel_sprite(50, 20);
    const auto measure = [&](const Mask& mask) {
        return distance(probe, Sprite(mask, Pose{})).value().distance;
    };
    EXPECT_EQ(measure(original), 10);
    Mask copy = original;
    EXPECT_EQ(measure(copy), 10);
    copy.erase(Box{{40, 20}, {10, 80}});
    EXPECT_EQ(measure(copy), 15);
    EXPECT_EQ(measure(original), 10);
    original.clear();
    original.set(0, 20);
    EXPECT_EQ(measure(original), 49);
    EXPECT_EQ(measure(copy), 15);
}

TEST(BoundarySearch, ParallelFlatsTieAtTheirFirstSharedColumn) {
    const TestCollider floor = make_collider(Mask::filled(3 * chunk_side, 3).value());
    for (const int width : {1, 30, 250, 400}) {
        for (const double x : {0.0, 100.25, 255.0, 300.5}) {
            SCOPED_TRACE(testing::Message() << width << " at " << x);
            const TestCollider plank =
                make_collider(Mask::filled(width, 2).value(), {.position = {x, -7}});
            check_sweep(plank, {0, 10}, floor);
            run_on_every_target([&] {
                const Nearest nearest = distance(plank, floor).value();
                EXPECT_EQ(nearest.distance, 5);
                EXPECT_NEAR(nearest.point_b.x, x, 0.5);
                const SweepHit hit = sweep(plank, {0, 10}, floor).value();
                EXPECT_EQ(hit.fraction, 0.5);
                EXPECT_EQ(hit.normal, (Vec2{0, -1}));
                EXPECT_NEAR(hit.point.x, x, 0.5);
            });
        }
    }
}

TEST(BoundarySearch, ThinShapeThatEntersAlongASeamHits) {
    const Sprite wall = make_box_sprite(chunk_side + 20, 60, {});
    run_on_every_target([&] {
        for (const double x : {7.0, 1.0 * chunk_side}) {
            const Vec2 start{x, -2};
            // The drift reaches the penetration threshold only below the top row.
            const Vec2 motion{0.02, 50};
            for (const Shape& shape :
                 {Shape(Circle{start, 0}), Shape(Capsule{start - Vec2{0, 3}, start, 1e-5})}) {
                SCOPED_TRACE(testing::Message() << "shape " << shape.index() << " at " << x);
                const SweepHit miss{.fraction = 1};
                EXPECT_LT(sweep(shape, motion, wall).value_or(miss).fraction, 0.5);
                EXPECT_LT(sweep(wall, -motion, shape).value_or(miss).fraction, 0.5);
            }
        }
    });
}

}  // namespace
}  // namespace urto::test
