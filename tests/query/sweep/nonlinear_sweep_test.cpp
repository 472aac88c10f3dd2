#include <gtest/gtest.h>

#include <urto/sweep.hpp>
#include <urto/world.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

using Elements = std::vector<reference::RoundedPolygon>;

Vec2 rotate_vector(Vec2 v, double angle) {
    return {v.x * std::cos(angle) - v.y * std::sin(angle),
            v.x * std::sin(angle) + v.y * std::cos(angle)};
}

/// The arguments of a sweep, other than the obstacle.
struct PoseSweep {
    /// Ignored if there is a `shape`.
    Mask mask;
    std::optional<Shape> shape{};
    Pose from{};
    Pose to{};
    RigidMotion obstacle_motion{};

    std::optional<SweepHit> run(Collider obstacle) const {
        return shape ? sweep(*shape, from, to, obstacle, obstacle_motion)
                     : sweep(mask, from, to, obstacle, obstacle_motion);
    }

    /// Maps a world point at `fraction` to where that point of the obstacle was at the start.
    Vec2 to_obstacle_frame(Vec2 point, double fraction) const {
        const auto& [translation, angle, pivot] = obstacle_motion;
        return pivot + rotate_vector(point - pivot - translation * fraction, -angle * fraction);
    }

    /// The moving elements at `fraction`, in the obstacle's frame.
    Elements list_elements(double fraction) const {
        const Pose pose = interpolate(from, to, fraction);
        Elements elements;
        if (shape) {
            elements = {reference::make_rounded_polygon(*shape)};
            elements[0].radius *= std::min(std::abs(pose.scale.x), std::abs(pose.scale.y));
            for (Vec2& point : elements[0].points)
                point = transform_point(to_transform(pose), point);
        } else {
            elements = reference::list_solid_pixels({mask, pose});
        }
        for (reference::RoundedPolygon& element : elements) {
            for (Vec2& point : element.points) point = to_obstacle_frame(point, fraction);
        }
        return elements;
    }

    /// The length that the overlap predicate uses as one pixel at `fraction`.
    double compute_pixel(double fraction, const TestCollider& obstacle) const {
        const double obstacle_pixel = compute_predicate_pixel(obstacle, obstacle);
        if (!shape) {
            const reference::MaskInstance instance(mask, interpolate(from, to, fraction));
            return std::min(instance.compute_min_pixel_size(),
                            obstacle.shape ? HUGE_VAL : obstacle_pixel);
        }
        if (!obstacle.shape) return obstacle_pixel;
        const reference::RoundedPolygon polygon = list_elements(fraction)[0];
        return std::min(reference::compute_penetration(polygon, polygon) / 64, obstacle_pixel);
    }
};

/// A mask or a shape that passes near `target`, with every part of its pose changing in some cases.
PoseSweep generate_sweep(Random& random, Vec2 target) {
    PoseSweep result{generate_random_mask(random, 8)};
    if (random.chance(0.3))
        result.mask = result.mask.with_frame({{{-2, -1}, {12, 9}}, {1, 2}, 0.75}).value();
    result.from = generate_random_pose(random, result.mask);
    if (random.chance(0.4)) result.shape = generate_random_shape(random, random.point(3), 5);
    Pose& to = result.to = result.from;
    result.from.position = target + direction(random.uniform(0, 7)) * 25;
    to.position = target + random.point(12);
    if (random.chance(0.8)) to.angle += random.uniform(-1, 1) * (random.chance(0.5) ? 7 : 0.3);
    if (random.chance(0.4)) to.scale = {random.uniform(0.3, 3), random.uniform(0.3, 3)};
    if (random.chance(0.1)) to.scale.x = -result.from.scale.x;
    if (random.chance(0.3)) to.origin += random.point(4);
    if (random.chance(0.4)) result.obstacle_motion.translation = random.point(10);
    if (random.chance(0.4)) {
        result.obstacle_motion.angle = random.uniform(-3, 3);
        result.obstacle_motion.pivot = target + random.point(10);
    }
    return result;
}

TestCollider generate_obstacle(Random& random) {
    TestCollider obstacle;
    obstacle.mask = std::make_shared<Mask>(generate_random_mask(random, 10));
    obstacle.sprite = {*obstacle.mask, generate_random_pose(random, *obstacle.mask)};
    if (random.chance(0.4)) obstacle.shape = generate_random_shape(random, {}, 8);
    return obstacle;
}

std::vector<double> list_hit_fields(const std::optional<SweepHit>& hit) {
    if (!hit) return {};
    return {hit->fraction, hit->point.x, hit->point.y, hit->normal.x, hit->normal.y};
}

/// Checks a sweep against dense stepping, and on every target. `model` has the geometry of
/// `obstacle`. Counts a hit in `hit_count`.
void check_sweep(const PoseSweep& query, Collider obstacle, const TestCollider& model,
                 int& hit_count) {
    const std::optional<SweepHit> hit = query.run(obstacle);
    run_on_every_target(
        [&] { EXPECT_EQ(list_hit_fields(query.run(obstacle)), list_hit_fields(hit)); });
    const Elements elements = model.list_elements();
    const auto compute_depth = [&](double fraction) {
        const double pixel = std::max(query.compute_pixel(fraction, model), 1e-6);
        return reference::find_max_penetration(query.list_elements(fraction), {}, elements, 0,
                                               pixel / 64) /
               pixel;
    };
    if (hit && hit->started_inside) {
        ASSERT_GE(compute_depth(0), 1.0 / 1024);
        return;
    }
    constexpr int step_count = 100;
    const double toi = hit ? hit->fraction : 1;
    for (int step = 0; step <= step_count; ++step)
        ASSERT_LE(compute_depth(toi * step / step_count), 1.0 / 128) << step << " of " << toi;
    if (!hit) return;
    ++hit_count;

    const Elements at_impact = query.list_elements(toi);
    const Elements point{{{query.to_obstacle_frame(hit->point, toi)}}};
    ASSERT_TRUE(are_within_distance(at_impact, elements, 1e-3)) << toi;
    ASSERT_TRUE(are_within_distance(point, at_impact, 1.0 / 16)) << toi;
    ASSERT_TRUE(are_within_distance(point, elements, 1.0 / 16)) << toi;
    ASSERT_NEAR(compute_norm(hit->normal), 1, 1e-9);
    bool overlaps_later = false;
    for (double step = 1 - toi; step > 1e-9 && !overlaps_later; step *= 0.9)
        overlaps_later = compute_depth(toi + step) >= 1.0 / 1024;
    ASSERT_TRUE(overlaps_later) << toi;
}

TEST(NonlinearSweep, DetectsHitBetweenNonOverlappingEndPoses) {
    const Mask bar = Mask::filled(40, 2).value();
    const Pose start_pose{.origin = {0, 2}, .angle = -1.5};
    const Pose end_pose{.origin = {0, 2}, .angle = 1.5};
    const Sprite target = make_pixel_sprite(30, 0);
    for (const auto& hit : {sweep(bar, start_pose, end_pose, target),
                            sweep(Box{{20, 1}, {40, 2}}, start_pose, end_pose, target)}) {
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->fraction, 0.5, 1e-4);
        EXPECT_TRUE(is_near(hit->normal, {0, -1}, 1e-4));
        EXPECT_TRUE(is_near(hit->point, {30.5, 0}, 0.51));
    }
    EXPECT_FALSE(sweep(bar, start_pose, end_pose, make_pixel_sprite(41, 0)));
    EXPECT_FALSE(sweep(bar, Pose{.origin = {0, 2}}, start_pose, target));
    EXPECT_TRUE(sweep(bar, Pose{}, end_pose, target).value().started_inside);
    EXPECT_FALSE(sweep(Circle{{}, 5}, Pose{{0, -5}}, Pose{{20, -5}, {}, {1, 1}, 4},
                       make_box_sprite(40, 2, {-5, 0})));
}

TEST(NonlinearSweep, HitsThinWallAtAnyDistance) {
    const Sprite wall{Mask::filled(1, 100).value(), Pose{.position = {3e7, -50}}};
    const auto hit = sweep(parse_mask("#"), {}, {.position = {1e8, 0}, .angle = 0.1}, wall);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.x, 3e7, 0.01);
}

TEST(NonlinearSweep, MatchesStepping) {
    Random random(5);
    int hit_count = 0;
    for (int i = 0; i < 300; ++i) {
        SCOPED_TRACE(i);
        const Mask mask = generate_random_mask(random, 16);
        const Mask other = generate_random_mask(random, 16);
        const Sprite b{other, generate_random_pose(random, other)};
        Pose from = generate_random_pose(random, mask);
        Pose to = from;
        from.position = direction(random.uniform(0, 7)) * 25;
        to.position = random.point(20);
        to.angle += random.uniform(-7, 7);
        if (i % 3 == 0) to.scale = to.scale * random.uniform(0.5, 2);
        if (i % 5 == 0) to.origin += random.point(4);
        const auto hit = sweep(mask, from, to, b);
        if (hit && hit->started_inside) continue;
        const double toi = hit ? hit->fraction : 1;
        const reference::MaskInstance obstacle(other, b.transform());
        for (int step = 1; step <= 1000; ++step) {
            const Pose pose = interpolate(from, to, toi * step / 1000);
            ASSERT_LE(reference::compute_depth(reference::MaskInstance(mask, pose), obstacle),
                      1.0 / 128);
        }
        if (!hit) continue;
        ++hit_count;
        const Sprite at_impact{mask, interpolate(from, to, toi)};
        ASSERT_FALSE(overlaps(at_impact, b));
        const auto pixels = reference::list_solid_pixels({mask, at_impact.transform()});
        ASSERT_TRUE(are_within_distance(pixels, reference::list_solid_pixels(obstacle), 0.15 / 32));
        ASSERT_TRUE(
            are_within_distance({reference::RoundedPolygon{{hit->point}}}, pixels, 1.0 / 32));
        ASSERT_NEAR(compute_norm(hit->normal), 1, 1e-9);
    }
    EXPECT_GT(hit_count, 80);
}

TEST(NonlinearSweep, MatchesSteppingForEveryOperandAndMotion) {
    Random random(6);
    int hit_count = 0;
    for (int i = 0; i < 300; ++i) {
        SCOPED_TRACE(i);
        const TestCollider obstacle = generate_obstacle(random);
        check_sweep(generate_sweep(random, {}), obstacle, obstacle, hit_count);
    }
    EXPECT_GT(hit_count, 80);
}

TEST(NonlinearSweep, MatchesSteppingOnWideTerrain) {
    Random random(7);
    const auto is_solid = [](int x, int y) { return y == (x / 7) % 5 || x % 61 == 0; };
    TestCollider terrain;
    terrain.mask = std::make_shared<Mask>(Mask::from_predicate(600, 6, is_solid).value());
    int hit_count = 0;
    for (int i = 0; i < 20; ++i) {
        SCOPED_TRACE(i);
        terrain.sprite = {*terrain.mask,
                          Pose{.origin = {256, 3}, .angle = i % 2 == 0 ? 0 : 0.3 * i}};
        check_sweep(generate_sweep(random, {}), terrain, terrain, hit_count);
    }
    EXPECT_GT(hit_count, 5);
}

TEST(NonlinearSweep, MatchesSteppingOnTileMapsAndWorlds) {
    Random random(8);
    int hit_count = 0;
    for (int i = 0; i < 20; ++i) {
        SCOPED_TRACE(i);
        const Pose pose{.origin = {20, 0}, .angle = i % 3 == 0 ? 0 : random.uniform(0, 7)};
        const TileMapFixture level(random, pose);
        const TestCollider model{std::make_shared<Mask>(level.flat.share_mask()), level.flat, {}};
        const PoseSweep query = generate_sweep(random, {});
        if (i % 2 == 0) {
            check_sweep(query, level.tiles.value(), model, hit_count);
            continue;
        }
        World world;
        for (const int half : {0, 1}) {
            const auto is_solid = [&](int x, int y) {
                return x / 20 == half && model.mask->at(x, y);
            };
            world.add(Mask::from_predicate(40, 40, is_solid).value(), pose).value();
        }
        check_sweep(query, world, model, hit_count);
    }
    EXPECT_GT(hit_count, 4);
}

TEST(NonlinearSweep, HitsBumpAfterLongGraze) {
    constexpr int floor_width = 16000;
    Mask floor = Mask::from_predicate(floor_width, 4, [](int, int y) { return y > 0; }).value();
    const Mask disc = Mask::from_shape(8, 8, Circle{{4, 4}, 4}).value();
    // The corners of the disc's pixels reach this far.
    const double disc_radius = std::hypot(4, 2);
    const std::array<std::pair<std::optional<Shape>, double>, 3> operands{
        {{Circle{{4, 4}, 4}, 4}, {Box{{4, 4}, {6, 8}}, 5}, {std::nullopt, disc_radius}}};
    for (const auto& [shape, radius] : operands) {
        for (const double angle : {0.5, floor_width / radius, -floor_width / 3.0}) {
            SCOPED_TRACE(testing::Message() << "radius " << radius << ", angle " << angle);
            const PoseSweep query{disc,
                                  shape,
                                  {{10, 1 - radius}, {4, 4}},
                                  {{floor_width - 10, 1 - radius}, {4, 4}, {1, 1}, angle}};
            EXPECT_FALSE(query.run(Sprite(floor)));
            floor.set(15000, 0);
            const std::optional<SweepHit> hit = query.run(Sprite(floor));
            floor.set(15000, 0, false);
            // A box may step over the bump, so only the round operands must hit it.
            if (!hit && radius == 5) continue;
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->pixel, (Pixel{15000, 0}));
        }
    }
}

TEST(NonlinearSweep, MatchesSteppingForWideMovingMask) {
    Random random(10);
    const auto is_solid = [](int x, int y) { return y == (x / 5) % 3 && x % 40 < 20; };
    int hit_count = 0;
    for (int i = 0; i < 40; ++i) {
        SCOPED_TRACE(i);
        const TestCollider obstacle = generate_obstacle(random);
        PoseSweep query = generate_sweep(random, {});
        query.shape.reset();
        query.mask = Mask::from_predicate(400, 3, is_solid).value();
        const Vec2 offset{random.uniform(0, 400), 0};
        query.from.origin += offset;
        query.to.origin += offset;
        check_sweep(query, obstacle, obstacle, hit_count);
    }
    EXPECT_GT(hit_count, 10);
}

TEST(NonlinearSweep, HitsWallWhereScalePassesThroughZero) {
    const Pose from{.position = {-1e6, 0}};
    for (const Vec2 scale : {Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-3, 1}}) {
        const double zero_x = scale.x == -3 ? -5e5 : 0;
        for (const double offset : {-3, 3}) {
            const Sprite wall = make_box_sprite(1, 20, {zero_x + offset, -10.3});
            const Pose to{.position = {1e6, 0}, .scale = scale};
            EXPECT_TRUE(sweep(parse_mask("##/##"), from, to, wall)) << scale << ", " << offset;
            EXPECT_TRUE(sweep(Circle{{1, 1}, 1}, from, to, wall)) << scale << ", " << offset;
        }
    }
}

TEST(NonlinearSweep, ThinShapeHitsAfterEnteringAlongSeam) {
    // The segment crosses the wall's face within the penetration threshold of a seam.
    const Mask wall = Mask::filled(4000, 20).value();
    const Capsule segment{{}, {1, 0}, 0};
    const Pose wall_start{.position = {5, -10}};
    const Pose wall_end{.position = {-2995, -10.5}, .angle = 1e-6};
    for (const auto& hit :
         {sweep(segment, {}, {.position = {3000, 0.5}, .angle = 1e-4}, Sprite(wall, wall_start)),
          sweep(wall, wall_start, wall_end, segment)}) {
        ASSERT_TRUE(hit);
        EXPECT_LT(hit->fraction * 0.5, 1.0 / 128);
    }
}

TEST(NonlinearSweep, UsesFinerPixelAgainstCoarseObstacle) {
    // The corners sink by 0.2 of their own pixel, far under the threshold of the floor's pixel.
    const Sprite floor{Mask::filled(4, 1).value(), Pose{.scale = {1000, 1000}}};
    const Pose from{{100, -10}, {3, 4}};
    const Pose to{{3000, -4.8}, {3, 4}, {1, 1}, 1000};
    EXPECT_TRUE(sweep(Mask::filled(6, 8).value(), from, to, floor));
}

TEST(NonlinearSweep, RestingContactLeavesOrSlides) {
    const Sprite floor = make_box_sprite(600, 4, {-300, 0});
    const Box floor_box{{0, 2}, {600, 4}};
    const Pose resting{.origin = {0, 6}};
    for (const std::optional<Shape>& shape : {std::optional<Shape>(), {Box{{3, 3}, {6, 6}}}}) {
        for (const Collider obstacle : {Collider(floor), Collider(floor_box)}) {
            const auto run_to = [&](Vec2 position, Vec2 scale, double angle,
                                    const RigidMotion& obstacle_motion = {}) {
                return PoseSweep{Mask::filled(6, 6).value(),
                                 shape,
                                 resting,
                                 {position, resting.origin, scale, angle},
                                 obstacle_motion}
                    .run(obstacle);
            };
            EXPECT_FALSE(run_to({0, -20}, {1, 1}, 1)) << "leaves";
            EXPECT_FALSE(run_to({200, 0}, {1, 1}, -1)) << "slides on a corner";
            EXPECT_FALSE(run_to({200, 0}, {3, 2}, 0)) << "slides and grows";
            EXPECT_FALSE(run_to({200, 0}, {-1, 1}, 0)) << "slides through a zero scale";
            EXPECT_FALSE(run_to({5, 7}, {1, 1}, 2, {{5, 7}, 2, {}})) << "moves with the floor";
            const std::optional<SweepHit> hit = run_to({}, {1, 1}, 1);
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->fraction, 0, 1e-6);
            EXPECT_TRUE(is_near(hit->normal, {0, -1}, 1e-2));
        }
    }
}

TEST(NonlinearSweep, ReportsWorldContactOnMovingObstacle) {
    // The bar's lower face reaches the circle after a quarter turn, at fraction 0.5.
    const Sprite bar = make_box_sprite(40, 2, {100, -2});
    const RigidMotion motion{{20, 6}, std::numbers::pi, {100, 0}};
    const Pose pose{.position = {108, 33}};
    const std::optional<SweepHit> hit = sweep(Circle{{}, 2}, pose, pose, bar, motion);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction, 0.5, 1e-6);
    EXPECT_TRUE(is_near(hit->point, {110, 33}, 1e-2));
    EXPECT_TRUE(is_near(hit->normal, {-1, 0}, 1e-3));
    EXPECT_FALSE(sweep(Circle{{}, 2}, pose, pose, bar, {.angle = NAN}));
}

TEST(NonlinearSweep, ReportsHitPastStepLimit) {
    const Mask box = Mask::filled(6, 8).value();
    const std::optional<SweepHit> hit = sweep(
        box, {{10, -5}, {3, 4}}, {{90, -5}, {3, 4}, {1, 1}, 1e9}, make_box_sprite(100, 4, {}));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->normal, Vec2{});
    EXPECT_LT(hit->fraction, 1);
}

TEST(NonlinearSweep, TerminatesOnExtremeInputs) {
    Random random(9);
    const auto generate_magnitude = [&] {
        constexpr std::array magnitudes{1e-14, 1e-6, 1e4, 1e9, 1e15};
        return magnitudes[random.integer(0, 4)] * random.uniform(-1, 1);
    };
    for (int i = 0; i < 24; ++i) {
        const TileMapFixture level(random, {});
        PoseSweep query = generate_sweep(random, {20, -10});
        const std::array values{&query.to.angle,
                                &query.to.position.x,
                                &query.from.position.y,
                                &query.from.scale.x,
                                &query.to.scale.x,
                                &query.to.scale.y,
                                &query.to.origin.x,
                                &query.obstacle_motion.angle,
                                &query.obstacle_motion.pivot.x};
        for (int j = 0; j <= i % 3; ++j) *values[random.integer(0, 8)] = generate_magnitude();
        const std::optional<SweepHit> hit =
            i % 2 == 0 ? query.run(level.flat) : query.run(level.tiles.value());
        if (!hit) continue;
        EXPECT_TRUE(hit->fraction >= 0 && hit->fraction <= 1) << i;
        EXPECT_TRUE(std::isfinite(compute_norm(hit->point) + compute_norm(hit->normal))) << i;
    }
}

}  // namespace
}  // namespace urto::test
