// Fault injection: each allocation of a scenario fails in turn, and the failed call is retried.

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <new>
#include <thread>

#include <urto/allocator.hpp>

#include "world/reference_world.hpp"

namespace urto::test {
namespace {

class WorldOutOfMemory : public testing::Test {
  protected:
    void SetUp() override {
#ifdef URTO_CORE_WITHOUT_EXCEPTIONS
        GTEST_SKIP() << "urto is built with -fno-exceptions, so a failed allocation aborts";
#endif
        const Status status = set_allocator({allocate_block, free_block, this});
        ASSERT_TRUE(status) << status.error().message;
    }
    void TearDown() override { set_allocator({}); }

    /// Runs `scenario` without a failure, then once for each allocation that its calls make.
    /// Returns the number of those allocations.
    int inject_each_failure(const std::function<void()>& scenario) {
        for (int failure_index = -1; !HasFailure(); ++failure_index) {
            SCOPED_TRACE(failure_index);
            failure_index_ = failure_index;
            allocation_count_ = 0;
            call_index_ = 0;
            has_thrown_ = false;
            scenario();
            EXPECT_EQ(get_allocated_bytes(), 0U);
            if (failure_index < 0) continue;
            if (allocation_count_ <= failure_index) return failure_index;
            EXPECT_TRUE(has_thrown_);
        }
        return 0;
    }

    /// Calls `call`, and again if it runs out of memory. The failed call must leave `world`
    /// unchanged, and the retry must have the effect that the call has without a failure.
    void run_call(const World& world, const std::function<void()>& call) {
        if (failure_index_ < 0) expected_.push_back({get_state(world), 0});
        const ExpectedCall& expected = expected_[call_index_++];
        const std::size_t box_pair_count = world.box_pairs().size();
        try {
            is_counting_ = true;
            call();
            is_counting_ = false;
        } catch (const std::bad_alloc&) {
            is_counting_ = false;
            has_thrown_ = true;
            EXPECT_EQ(get_state(world), expected.state_before) << "call " << call_index_;
            EXPECT_EQ(world.box_pairs().size(), box_pair_count);
            call();
        }
        if (failure_index_ < 0) expected_.back().hash_after = world.hash();
        EXPECT_EQ(world.hash(), expected.hash_after) << "call " << call_index_;
    }

  private:
    /// The hash, and the bodies that a query finds through the broad phase.
    using State = std::pair<std::uint64_t, std::vector<BodyHit>>;

    struct ExpectedCall {
        State state_before;
        std::uint64_t hash_after = 0;
    };

    static State get_state(const World& world) {
        return {world.hash(), world.query(Circle{{}, 1000})};
    }

    static void* allocate_block(void* context, std::size_t size, std::size_t alignment) {
        auto& test = *static_cast<WorldOutOfMemory*>(context);
        if (test.is_counting_ && test.allocation_count_++ == test.failure_index_) return nullptr;
        return ::operator new(size, std::align_val_t{alignment});
    }
    static void free_block(void* /*context*/, void* block, std::size_t /*size*/,
                           std::size_t alignment) {
        ::operator delete(block, std::align_val_t{alignment});
    }

    int failure_index_ = -1;
    std::atomic<int> allocation_count_ = 0;
    bool is_counting_ = false;
    bool has_thrown_ = false;
    std::size_t call_index_ = 0;
    std::vector<ExpectedCall> expected_;
};

TEST_F(WorldOutOfMemory, FailedCallChangesNothingAndRetrySucceeds) {
    const int allocation_count = inject_each_failure([&] {
        Random random(1);
        Mask terrain = Mask::filled(30, 6).value();
        const Mask ring = parse_mask("###/#.#/###");
        const Animation animation =
            Animation::from_frames({{ring}, {parse_mask("##"), {1, 0}}}).value();
        TileMap map = TileMap::create({4, 4}).value();
        World world;
        std::vector<ReferenceBody> bodies;
        const auto run = [&](const std::function<void()>& call) { run_call(world, call); };
        const auto add = [&](const auto& source, const auto& geometry) {
            ReferenceBody body{{}, geometry, {.position = random.point(14)}, {}};
            run([&] { body.id = world.add(source, body.pose).value(); });
            bodies.insert(std::ranges::lower_bound(bodies, body.id, {}, &ReferenceBody::id), body);
        };
        const auto remove = [&](int index) {
            run([&] { EXPECT_TRUE(world.remove(bodies[index].id)); });
            bodies.erase(bodies.begin() + index);
        };

        add(map, &map);
        add(terrain, &terrain);
        run([&] { map.add_tile(ring).value(); });
        run([&] { EXPECT_TRUE(map.set_tile(0, 0, 1)); });
        for (int i = 0; i < 14; ++i) {
            const Circle circle{{}, 1 + i / 4.0};
            add(ring, &ring);
            add(circle, circle);
            if (i >= 6) add(animation, animation);
            if (i % 4 == 0) run([&] { world.step({.box_pairs = i == 8}); });
        }
        WorldSnapshot snapshot;
        run([&] { snapshot = world.save(); });
        const std::vector<ReferenceBody> saved_bodies = bodies;

        const std::vector tiles(40 * 2, Tile{1});
        run([&] { EXPECT_TRUE(map.set_tiles({-20, 3, 40, 2}, tiles)); });
        run([&] { map.add_tile(terrain).value(); });
        run([&] { EXPECT_TRUE(map.set_tile(-100'000, 100'000, 2)); });
        terrain.erase(Circle{{9, 3}, 4});
        run([&] { EXPECT_TRUE(world.set_options(bodies[2].id, {{.group = 1}, 7, true, true})); });
        run([&] { EXPECT_TRUE(world.set_position(bodies[2].id, {90, 0})); });
        run([&] { EXPECT_TRUE(world.set_mask(bodies[3].id, terrain)); });
        run([&] { EXPECT_TRUE(world.set_shape(bodies[5].id, Box{{}, {9, 2}})); });
        run([&] { EXPECT_TRUE(world.set_tile_map(bodies[7].id, map)); });
        run([&] { EXPECT_TRUE(world.set_animation(bodies[9].id, animation)); });
        run([&] { world.step(); });
        for (int i = 0; i < 20; ++i) remove(11);
        for (int i = 0; i < 36; ++i) add(ring, &ring);
        run([&] { world.step(); });
        WorldSnapshot later_snapshot;
        run([&] { later_snapshot = world.save(); });

        // A new world must allocate to restore a snapshot.
        World other;
        run([&] { world.restore(snapshot); });
        run_call(other, [&] { other.restore(later_snapshot); });
        run_call(other, [&] { other.step(); });
        run([&] { world.restore(snapshot); });
        run([&] { world.step(); });
        EXPECT_EQ(to_vector(world.pairs()),
                  find_reference_pairs(saved_bodies, world.pairs()).overlapping);
        EXPECT_GT(world.pairs().size(), 20U);
        run_call(world, [&] { other = std::move(world); });
    });
    EXPECT_GT(allocation_count, 100);
}

TEST_F(WorldOutOfMemory, FailureOnWorkerThreadIsRethrownByStep) {
    const JobSystem jobs = [](int count, const std::function<void(int)>& job) {
        std::thread([&] {
            for (int i = 0; i < count; ++i) job(i);
        }).join();
    };
    const int allocation_count = inject_each_failure([&] {
        const Mask mask = parse_mask("##");
        World world;
        for (int i = 0; i < 1000; ++i) world.add(mask, {.position = {1.0 * i, 0}}).value();
        run_call(world, [&] { world.step({.jobs = jobs}); });
        EXPECT_EQ(world.pairs().size(), 999U);
        EXPECT_EQ(world.begin_events().size(), 999U);
    });
    EXPECT_GT(allocation_count, 10);
}

TEST_F(WorldOutOfMemory, OnlyTheFirstAddAllocatesAfterReserveAdditional) {
    const Mask mask = Mask::filled(2, 2).value();
    const BodyOptions options{.fast = true};
    World world;
    ASSERT_TRUE(world.remove(world.add(mask).value()));
    world.reserve_additional(1000);
    ASSERT_TRUE(world.add(mask, {}, options));
    const std::size_t allocated_bytes = get_allocated_bytes();
    for (int i = 1; i < 1000; ++i) ASSERT_TRUE(world.add(mask, {}, options));
    EXPECT_EQ(get_allocated_bytes(), allocated_bytes);
}

}  // namespace
}  // namespace urto::test
