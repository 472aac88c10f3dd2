#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <map>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include <urto/allocator.hpp>
#include <urto/animation.hpp>
#include <urto/derive.hpp>
#include <urto/describe.hpp>
#include <urto/lazy_mask.hpp>
#include <urto/mask.hpp>
#include <urto/tile_map.hpp>
#include <urto/world.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

/// Installs a hook that records every block, and checks that all are freed when the test ends.
class AllocatorHook : public testing::Test {
  public:
    /// The size and alignment of each live block.
    std::map<void*, std::pair<std::size_t, std::size_t>> blocks;
    std::size_t live_bytes = 0;
    /// How many more allocations succeed; unlimited by default.
    std::optional<int> allocation_limit;

    Allocator get_allocator() { return {allocate_block, deallocate_block, this}; }

    /// Whether the hook holds more memory after `create` than before, while its result is alive.
    template <class Create>
    bool is_allocated_by_hook(const Create& create) {
        const std::size_t bytes_before = live_bytes;
        [[maybe_unused]] const auto object = create();
        EXPECT_EQ(get_allocated_bytes(), live_bytes);
        return live_bytes > bytes_before;
    }

  protected:
    void SetUp() override { ASSERT_TRUE(set_allocator(get_allocator())); }

    void TearDown() override {
        EXPECT_TRUE(blocks.empty());
        EXPECT_EQ(get_allocated_bytes(), 0U);
        EXPECT_TRUE(set_allocator({}));
    }

  private:
    static void* allocate_block(void* context, std::size_t size, std::size_t alignment) {
        auto& hook = *static_cast<AllocatorHook*>(context);
        if (hook.allocation_limit && (*hook.allocation_limit)-- <= 0) return nullptr;
        EXPECT_TRUE(alignment <= 64 && (alignment & (alignment - 1)) == 0) << alignment;
        void* block = ::operator new(size, std::align_val_t{alignment});
        hook.blocks[block] = {size, alignment};
        hook.live_bytes += size;
        return block;
    }

    static void deallocate_block(void* context, void* block, std::size_t size,
                                 std::size_t alignment) {
        auto& hook = *static_cast<AllocatorHook*>(context);
        EXPECT_EQ(hook.blocks[block], std::pair(size, alignment));
        hook.blocks.erase(block);
        hook.live_bytes -= size;
        ::operator delete(block, std::align_val_t{alignment});
    }
};

TEST_F(AllocatorHook, AllocatesMasks) {
    const Mask mask = *Mask::filled(100, 100);
    EXPECT_GE(live_bytes, mask.memory_bytes());
    EXPECT_TRUE(is_allocated_by_hook([&] { return Mask(mask); }));
    EXPECT_TRUE(is_allocated_by_hook([&] { return grow(mask, 2); }));
    EXPECT_TRUE(is_allocated_by_hook([&] { return islands(mask); }));
    EXPECT_TRUE(is_allocated_by_hook([] { return LazyMask::blank(100, 100); }));
}

TEST_F(AllocatorHook, AllocatesAnimations) {
    const std::size_t mask_bytes = parse_mask("#").memory_bytes();
    const Animation animation = *Animation::from_frames({{parse_mask("#")}});
    EXPECT_GT(live_bytes, mask_bytes + sizeof(AnimationFrame));
}

TEST_F(AllocatorHook, AllocatesTileMaps) {
    TileMap map = *TileMap::create({1, 1});
    EXPECT_GT(live_bytes, 0U);
    const TileId tile = *map.add_tile(parse_mask("#"));
    EXPECT_TRUE(is_allocated_by_hook([&] { return map.set_tile(1000, 1000, tile); }));
    EXPECT_TRUE(is_allocated_by_hook([&] { return TileMap(map); }));
}

TEST_F(AllocatorHook, AllocatesWorldsAndSnapshots) {
    World world;
    EXPECT_GT(live_bytes, 0U);
    const Mask mask = parse_mask("#");
    EXPECT_TRUE(is_allocated_by_hook([&] { return world.add(mask); }));
    ASSERT_TRUE(world.add(mask));
    world.step();
    EXPECT_EQ(world.pairs().size(), 1U);
    EXPECT_TRUE(is_allocated_by_hook([&] { return world.save(); }));
    world.restore(world.save());
}

// A static that held hook memory would make every later `set_allocator` fail.
TEST_F(AllocatorHook, DefaultObjectsLeaveNoMemoryAllocated) {
    {
        const Mask mask;
        const Sprite sprite;
        const LazyMask lazy_mask;
        EXPECT_EQ(live_bytes, 0U);
        const Animation animation;
        EXPECT_EQ(animation.mask(1).width(), 0);
        const TileMap map;
        World world;
        world.restore(WorldSnapshot());
    }
    EXPECT_EQ(live_bytes, 0U);
}

TEST_F(AllocatorHook, SetAllocatorRejectsOneNullFunction) {
    const Allocator complete = get_allocator();
    for (const Allocator& partial :
         {Allocator{.allocate = complete.allocate}, Allocator{.deallocate = complete.deallocate}}) {
        const Status status = set_allocator(partial);
        ASSERT_FALSE(status);
        EXPECT_EQ(status.error().code, ErrorCode::invalid_argument);
        EXPECT_TRUE(status.error().message.contains("must both be set"));
    }
}

TEST_F(AllocatorHook, SetAllocatorFailsWhileMemoryIsAllocated) {
    const Mask mask = parse_mask("#");
    const Status status = set_allocator({});
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().code, ErrorCode::invalid_argument);
    EXPECT_TRUE(status.error().message.contains(std::to_string(live_bytes) + " bytes"));
}

#if defined(__cpp_exceptions) && URTO_THROWS_BAD_ALLOC

/// Runs `edit` with its first allocation failing, then its second, and so on until it succeeds.
/// Calls `check_unchanged` after each failure.
void fail_each_allocation(AllocatorHook& hook, const std::function<void()>& edit,
                          const std::function<void()>& check_unchanged) {
    for (int limit = 0;; ++limit) {
        const std::size_t bytes_before = hook.live_bytes;
        hook.allocation_limit = limit;
        try {
            edit();
            hook.allocation_limit.reset();
            EXPECT_GT(limit, 0);
            return;
        } catch (const std::bad_alloc&) {
            hook.allocation_limit.reset();
            EXPECT_EQ(hook.live_bytes, bytes_before);
            check_unchanged();
        }
    }
}

TEST_F(AllocatorHook, NullBlockThrowsBadAlloc) {
    allocation_limit = 0;
    EXPECT_THROW(static_cast<void>(Mask::blank(8, 8)), std::bad_alloc);
}

TEST_F(AllocatorHook, FailedMaskEditChangesNothing) {
    const Mask original = parse_mask("##../#...");
    Mask mask;
    const auto check_edit = [&](const std::function<void()>& edit) {
        mask = original;
        fail_each_allocation(*this, edit, [&] { EXPECT_EQ(mask, original); });
        EXPECT_NE(mask, original);
    };
    check_edit([&] { mask.stamp(mask, {1, 0}); });
    check_edit([&] { mask.erase(Sprite(mask).moved({0.5, 0})); });
    check_edit([&] { mask.intersect(Sprite(mask).moved({1, 0})); });
    const Mask other = parse_mask("#");
    check_edit([&] { mask = other; });
}

TEST_F(AllocatorHook, FailedLazyMaskCallChangesNothing) {
    LazyMask mask = *LazyMask::blank(3, 1);
    mask.set(0, 0, true);
    fail_each_allocation(
        *this, [&] { mask.stamp(mask, {1, 0}); },
        [&] { EXPECT_EQ(format_mask(mask.copy().mask()), "#.."); });
    fail_each_allocation(
        *this, [&] { mask.share(); }, [&] { EXPECT_EQ(format_mask(mask.copy().mask()), "##."); });
    EXPECT_EQ(format_mask(mask.mask()), "##.");
}

#else

TEST_F(AllocatorHook, NullBlockThrowsBadAlloc) {
    GTEST_SKIP() << "urto was built without exceptions, so a failed allocation aborts";
}

#endif

}  // namespace
}  // namespace urto::test
