#include <array>
#include <cstdint>
#include <new>
#include <optional>

#include "c_api/handles.hpp"

namespace urto::test {
namespace {

/// Installs an allocator that counts its bytes and can be made to fail.
class CApiAllocator : public testing::Test {
  protected:
    void SetUp() override {
        ASSERT_EQ(urto_set_allocator(allocate, deallocate, this), URTO_OK) << urto_last_error();
    }
    void TearDown() override {
        EXPECT_EQ(live_bytes_, 0U);
        EXPECT_OK(urto_set_allocator(nullptr, nullptr, nullptr));
    }

    std::size_t get_live_bytes() const { return live_bytes_; }

    /// Runs `call` with its first allocation failing, then its second, and so on until it succeeds.
    /// Runs `verify` after each failure, and returns the number of failures.
    int fail_each_allocation(const auto& call, const auto& verify) {
        for (int failure_count = 0;; ++failure_count) {
            allocation_budget_ = failure_count;
            const urto_status status = call();
            allocation_budget_.reset();
            if (status != URTO_OUT_OF_MEMORY) {
                EXPECT_OK(status);
                return failure_count;
            }
            verify();
        }
    }

  private:
    static void* allocate(void* context, std::size_t size, std::size_t alignment) {
        auto& self = *static_cast<CApiAllocator*>(context);
        if (self.allocation_budget_ && (*self.allocation_budget_)-- <= 0) return nullptr;
        self.live_bytes_ += size;
        return ::operator new(size, std::align_val_t{alignment});
    }
    static void deallocate(void* context, void* block, std::size_t size, std::size_t alignment) {
        static_cast<CApiAllocator*>(context)->live_bytes_ -= size;
        ::operator delete(block, std::align_val_t{alignment});
    }

    std::size_t live_bytes_ = 0;
    std::optional<int> allocation_budget_;
};

std::uint64_t get_world_hash(const urto_world* world) {
    std::uint64_t hash = 0;
    EXPECT_OK(urto_world_hash(world, &hash));
    return hash;
}

TEST_F(CApiAllocator, HandlesAndTheirDataUseTheHook) {
    const urto_shape_def def = urto_default_shape_def();
    UniqueHandle<urto_shape> circle;
    EXPECT_OK(urto_shape_create(&def, circle.get_address()));
    EXPECT_GT(get_live_bytes(), 0U);
    UniqueHandle<urto_mask> mask;
    EXPECT_OK(urto_mask_create(256, 256, 1, mask.get_address()));
    EXPECT_GT(get_live_bytes(), 256U * 256 / 8);
    EXPECT_EQ(urto_get_allocated_bytes(), get_live_bytes());
    EXPECT_EQ(urto_set_allocator(nullptr, nullptr, nullptr), URTO_INVALID_ARGUMENT);
}

TEST_F(CApiAllocator, RejectsASingleCallback) {
    const urto_allocate_callback allocate_nothing = [](void*, std::size_t, std::size_t) -> void* {
        return nullptr;
    };
    EXPECT_EQ(urto_set_allocator(allocate_nothing, nullptr, nullptr), URTO_INVALID_ARGUMENT);
}

TEST_F(CApiAllocator, FailedBuildLeaksNothingAndWritesNoOutput) {
    const auto mask = create_c_mask(parse_mask("#.#/.../#.#"));
    const std::size_t bytes_before = get_live_bytes();
    std::array<urto_island, 4> islands{};
    std::size_t count = 0;
    const int failure_count = fail_each_allocation(
        [&] { return urto_mask_islands(mask, nullptr, islands.data(), islands.size(), &count); },
        [&] {
            EXPECT_STREQ(urto_last_error(), "out of memory");
            EXPECT_EQ(get_live_bytes(), bytes_before);
            EXPECT_EQ(islands[0].mask, nullptr);
            EXPECT_EQ(count, 0U);
        });
    EXPECT_GE(failure_count, 8);
    for (const urto_island& island : islands) urto_destroy(island.mask);
}

TEST_F(CApiAllocator, WorldIsUsableAfterEveryFailedAllocation) {
    const auto mask = create_c_mask(parse_mask("#"));
    UniqueHandle<urto_world> world;
    EXPECT_OK(urto_world_create(world.get_address()));
    std::uint64_t hash = 0;
    const auto fail_mutation = [&](const auto& call) {
        hash = get_world_hash(world);
        return fail_each_allocation(call, [&] { EXPECT_EQ(get_world_hash(world), hash); });
    };
    constexpr int body_count = 100;
    urto_body body{};
    int failure_count = 0;
    for (int i = 0; i < body_count; ++i) {
        const urto_pose pose = to_c_pose({.position = {i * 0.75, 0}});
        failure_count +=
            fail_mutation([&] { return urto_world_add(world, mask, &pose, nullptr, &body); });
    }
    EXPECT_GT(failure_count, 0);
    UniqueHandle<urto_snapshot> snapshot;
    EXPECT_GT(fail_mutation([&] { return urto_world_save(world, snapshot.get_address()); }), 0);
    fail_mutation([&] { return urto_world_remove(world, body); });
    fail_mutation([&] { return urto_world_restore(world, snapshot); });

    EXPECT_GT(fail_each_allocation([&] { return urto_world_step(world, 0); }, [] {}), 0);
    std::size_t pair_count = 0;
    EXPECT_OK(urto_world_pairs(world, URTO_PAIR_LIST_TOUCHING, nullptr, 0, &pair_count));
    EXPECT_EQ(pair_count, std::size_t{body_count - 1});
}

TEST_F(CApiAllocator, FailedTileMapEditChangesNothing) {
    const auto mask = create_c_mask(parse_mask("#"));
    UniqueHandle<urto_tile_map> map;
    EXPECT_OK(urto_tile_map_create({1, 1}, map.get_address()));
    urto_tile tile{};
    EXPECT_OK(urto_tile_map_add_tile(map, mask, nullptr, &tile.id));
    const int failure_count = fail_each_allocation(
        [&] { return urto_tile_map_set_tile(map, 1'000'000, 1'000'000, tile); },
        [&] {
            urto_tile_map_info info{};
            EXPECT_OK(urto_tile_map_get_info(map, &info));
            EXPECT_EQ(info.cell_count, 0U);
        });
    EXPECT_GT(failure_count, 0);
}

}  // namespace
}  // namespace urto::test
