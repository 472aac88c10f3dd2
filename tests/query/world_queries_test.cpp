#include <gtest/gtest.h>

#include <urto/contact.hpp>
#include <urto/distance.hpp>
#include <urto/push_out.hpp>
#include <urto/raycast.hpp>
#include <urto/sweep.hpp>
#include <urto/world.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

TEST(WorldQueries, MatchPerBodyQueries) {
    Random random(1);
    World world;
    std::vector<BodyId> visible_ids;
    for (int i = 0; i < 300; ++i) {
        const Mask mask = generate_random_mask(random, 24);
        Pose pose = generate_random_pose(random, mask);
        pose.position = random.point(300);
        const BodyOptions options{.filter = {.category = i % 3 == 0 ? 2U : 1U}};
        const BodyId id =
            i % 5 == 0
                ? world.add(generate_random_shape(random, pose.position, 12), {}, options).value()
                : world.add(mask, pose, options).value();
        if (i % 3 != 0) visible_ids.push_back(id);
    }
    const WorldView view = world.view({.categories = 1});
    std::vector<RayHit> all_hits;
    for (int i = 0; i < 150; ++i) {
        const Mask mask = generate_random_mask(random, 12);
        const Vec2 from = random.point(330);
        const Vec2 to = random.point(330);
        const Sprite probe{mask, Pose{.position = from, .angle = random.uniform(0, 7)}};
        double first_ray = 2;
        double first_sweep = 2;
        double nearest = HUGE_VAL;
        double area = 0;
        std::size_t ray_hit_count = 0;
        for (const BodyId id : visible_ids) {
            const auto ray = raycast(from, to, world.body(id));
            ray_hit_count += ray ? 1 : 0;
            first_ray = std::min(first_ray, ray ? ray->fraction : 2);
            first_sweep =
                std::min(first_sweep,
                         sweep(probe, to - from, world.body(id)).value_or(SweepHit{2}).fraction);
            nearest = distance(probe, world.body(id), nearest).value_or(Nearest{nearest}).distance;
            area += contact(probe, world.body(id)).value_or(Contact{}).area;
        }
        raycast_all(from, to, view, all_hits);
        ASSERT_EQ(all_hits.size(), ray_hit_count);
        ASSERT_EQ(raycast_any(from, to, view), ray_hit_count > 0);
        const RayHit ray = raycast(from, to, view).value_or(RayHit{2});
        ASSERT_EQ(ray.fraction, first_ray);
        ASSERT_TRUE(ray_hit_count == 0 ||
                    raycast(from, to, world.body(ray.body))->fraction == first_ray);
        const SweepHit sweep_hit = sweep(probe, to - from, view).value_or(SweepHit{2});
        ASSERT_NEAR(sweep_hit.fraction, first_sweep, 1e-9);
        ASSERT_TRUE(first_sweep == 2 ||
                    sweep(probe, to - from, world.body(sweep_hit.body))->fraction ==
                        sweep_hit.fraction);
        ASSERT_NEAR(distance(probe, view).value().distance, nearest, 1e-9);
        ASSERT_NEAR(contact(probe, view).value_or(Contact{}).area, area, 1e-9);
        ASSERT_FALSE(overlaps(probe.moved(push_out(probe, view).value()), view));
    }
}

TEST(WorldQueries, SharedEdgesOfAdjacentBodiesProduceNoNormal) {
    World world;
    for (int i = 0; i < 4; ++i) {
        world.add(Box{{8.0 * i + 2, 12}, {4, 4}}).value();
        world.add(Mask::filled(4, 4).value(), {.position = {8.0 * i + 4, 10}}).value();
    }
    EXPECT_FALSE(sweep(make_pixel_sprite(0, 9), {30, 0}, world));
    for (int x = 4; x < 28; ++x) {
        for (const double slope : {-1, 0, 1}) {
            EXPECT_EQ(raycast({x - slope * 2, 8}, {x + slope * 2, 12}, world).value().normal,
                      (Vec2{0, -1}))
                << x << slope;
            EXPECT_EQ(
                sweep(make_pixel_sprite(x - slope * 2, 7), {slope * 4, 4}, world).value().normal,
                (Vec2{0, -1}))
                << x << slope;
        }
        EXPECT_TRUE(
            is_near(push_out(make_pixel_sprite(x - 0.5, 10.25), world).value(), {0, -1.25}));
    }
}

}  // namespace
}  // namespace urto::test
