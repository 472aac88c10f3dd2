#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <new>

#include "world/reference_world.hpp"

namespace {
std::atomic<std::size_t> bytes_allocated = 0;
}  // namespace

// Counts all allocations except over-aligned ones, which the tests check through `memory_bytes`.
[[gnu::noinline]] void* operator new(std::size_t size) {
    bytes_allocated += size;
    void* block = std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) throw std::bad_alloc();
    return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

namespace urto::test {
namespace {

TEST(WorldMemory, SteadyFrameDoesNotAllocate) {
    Random random(2);
    const Mask mask = generate_random_mask(random, 24);
    const Animation animation =
        Animation::from_frames({{mask}, {generate_random_mask(random, 24)}}).value();
    World world;
    std::vector<BodyId> ids(5000);
    const auto add_body = [&](bool fast) {
        return world.add(animation, {.position = random.point(900)}, {.fast = fast}).value();
    };
    for (BodyId& id : ids) id = add_body(random.chance(0.02));
    std::vector<BodyHit> hits;
    hits.reserve(1000);
    const auto run_frame = [&] {
        for (BodyId& id : ids) {
            if (random.chance(0.01)) {
                world.remove(id);
                id = add_body(false);
            }
            world.set_position(id, world.pose(id)->position + random.point(3));
        }
        world.advance(1.0 / 60);
        world.query(Circle{random.point(900), 200}, {}, hits);
        world.step();
    };
    // Warm up until both animation frames have been used.
    for (int i = 0; i < 15; ++i) run_frame();
    const std::size_t memory_bytes = world.memory_bytes();
    const std::size_t before = bytes_allocated;
    for (int i = 0; i < 100; ++i) run_frame();
    EXPECT_EQ(bytes_allocated, before);
    EXPECT_EQ(world.memory_bytes(), memory_bytes);
    EXPECT_GT(world.pairs().size(), 100U);
}

TEST(WorldMemory, BodyUsesAtMost256Bytes) {
    const Animation animation = Animation::from_frames({{Mask::filled(10, 10).value()}}).value();
    for (const int count : {1000, 1100, 10000, 11000, 30000}) {
        Random random(3);
        World world;
        for (int i = 0; i < count; ++i) {
            world.add(animation, {.position = random.point(14 * std::sqrt(count))}).value();
        }
        world.step();
        EXPECT_LE(world.memory_bytes() / count, 256U) << count;
    }
}

TEST(WorldMemory, SaveCopiesMaskOnlyAfterEdit) {
    Mask terrain = Mask::filled(2048, 2048).value();
    World world;
    world.add(terrain).value();
    const auto measure_save_bytes = [&] {
        const std::size_t before = bytes_allocated;
        world.save();
        return bytes_allocated - before;
    };
    const WorldSnapshot first = world.save();
    EXPECT_LT(measure_save_bytes(), 2000U);
    terrain.erase(Circle{{9, 9}, 4});
    EXPECT_GT(measure_save_bytes(), 2048U * 2048 / 8);
    world.restore(first);
    EXPECT_LT(measure_save_bytes(), 2000U);
}

}  // namespace
}  // namespace urto::test
