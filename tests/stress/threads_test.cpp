// Meant for ThreadSanitizer, but the results are checked in any build.

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include <urto/urto.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

void run_on_four_threads(int count, const std::function<void(int)>& job) {
    std::atomic<int> next = 0;
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (int i = next++; i < count; i = next++) job(i);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

struct TestScene {
    explicit TestScene(int count) {
        for (int i = 0; i < 6; ++i) masks.push_back(generate_random_mask(random, 40));
        for (int i = 0; i < count; ++i)
            ids.push_back(world.add(masks[i % 6], {}, {.fast = i % 50 == 0}).value());
        for (const BodyId id : ids)
            EXPECT_TRUE(world.teleport(id, {.position = random.point(count / 3.0)}));
    }

    void randomize() {
        for (const BodyId id : ids) {
            EXPECT_TRUE(world.set_pose(id, {.position = world.pose(id)->position + random.point(9),
                                            .angle = random.uniform(0, 7)}));
        }
        masks[0].erase(Circle{random.point(30), 3});
    }

    Random random{1};
    std::vector<Mask> masks;
    std::vector<BodyId> ids;
    World world;
};

TEST(Threads, ConcurrentQueriesOnDirtyWorldMatchSerial) {
    TestScene scene(300);
    scene.world.step();
    scene.randomize();
    const auto run_queries = [&](int i) {
        Random random(i);
        const World& world = scene.world;
        const Mask& mask = scene.masks[i % 6];
        const Sprite probe{mask, Pose{.position = random.point(100), .angle = 1.0 * i}};
        const Vec2 motion = random.point(30);
        return std::vector<double>{
            static_cast<double>(world.query(probe).size()),
            raycast(random.point(150), motion, world).value_or(RayHit{}).fraction,
            sweep(probe, motion, world).value_or(SweepHit{}).fraction,
            contact(probe, world).value_or(Contact{}).area,
            distance(probe, world, 20).value_or(Nearest{}).distance,
            push_out(probe, world, 4).value_or(Vec2{}).x,
            probe.bounding_circle().radius,
            1.0 * Mask(mask).count(),
            static_cast<double>(i % 8 == 0 ? (world.save(), world.hash() >> 32) : 0)};
    };
    std::vector<std::vector<double>> results(48);
    run_on_four_threads(48, [&](int i) { results[i] = run_queries(i); });
    for (int i = 0; i < 48; ++i) EXPECT_EQ(results[i], run_queries(i));
}

TEST(Threads, ConcurrentFirstQueriesMatchSerial) {
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        // No query has traced these boundaries yet.
        const Sprite obstacle{generate_random_mask(random, 400), Pose{}};
        const Sprite probe{generate_random_mask(random, 60), Pose{.angle = 1}};
        const auto run_queries = [&](int i) {
            const Sprite moved = probe.moved({20.0 * i, -100});
            const Nearest nearest = distance(moved, obstacle).value();
            return std::array{nearest.distance, nearest.point_b.x,
                              sweep(moved, {9, 400}, obstacle).value_or(SweepHit{}).fraction};
        };
        std::array<std::array<double, 3>, 4> results{};
        std::latch start(4);
        run_on_four_threads(4, [&](int i) {
            start.arrive_and_wait();
            results[i] = run_queries(i);
        });
        for (int i = 0; i < 4; ++i) EXPECT_EQ(results[i], run_queries(i));
    }
}

TEST(Threads, ParallelStepMatchesSerial) {
    TestScene serial(4000);
    TestScene parallel(4000);
    int max_job_count = 0;
    for (int frame = 0; frame < 3; ++frame) {
        serial.randomize();
        parallel.randomize();
        serial.world.step();
        parallel.world.step({.jobs = [&](int count, const std::function<void(int)>& job) {
            max_job_count = std::max(max_job_count, count);
            run_on_four_threads(count, job);
        }});
        EXPECT_FALSE(serial.world.pairs().empty());
        EXPECT_EQ(serial.world.hash(), parallel.world.hash());
    }
    EXPECT_GT(max_job_count, 1);
}

}  // namespace
}  // namespace urto::test
