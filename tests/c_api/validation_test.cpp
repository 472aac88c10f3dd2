#include <array>
#include <format>
#include <string>
#include <thread>

#include "c_api/handles.hpp"

namespace urto::test {
namespace {

void expect_invalid_argument(urto_status status, const std::string& message) {
    EXPECT_EQ(status, URTO_INVALID_ARGUMENT);
    EXPECT_EQ(urto_last_error(), message);
}

TEST(CApi, InvalidArgumentIsNamedAndOutputsAreUnchanged) {
    const auto mask = create_c_mask(parse_mask("#"));
    const auto sprite = create_c_sprite(parse_mask("#"));
    urto_bool hit = 7;
    expect_invalid_argument(urto_overlaps(sprite, nullptr, &hit), "b must not be null");
    expect_invalid_argument(
        urto_overlaps(mask, sprite, &hit),
        "a must be a handle of kind sprite, shape, tile_map, posed_map, world or view, got mask");
    expect_invalid_argument(urto_overlaps(sprite, sprite, nullptr), "hit must not be null");
    expect_invalid_argument(urto_mask_edit(mask, 3, sprite, nullptr, nullptr),
                            "operation must be 0 to 2, got 3");
    expect_invalid_argument(urto_mask_edit(mask, 0, mask, nullptr, nullptr),
                            "brush must be a handle of kind sprite or shape, got mask");
    expect_invalid_argument(urto_mask_edit(mask, -1, mask, nullptr, nullptr),
                            "operation must be 0 to 2, got -1");
    const std::array<urto_vec2, 2> points{};
    expect_invalid_argument(urto_contains_batch(sprite, points.data(), 2, &hit, 1),
                            "hits must have a length of at least 2, got 1");
    expect_invalid_argument(urto_contains_batch(sprite, points.data(), SIZE_MAX, &hit, 1),
                            std::format("points must have a length of at most {}, got {}",
                                        PTRDIFF_MAX / sizeof(urto_vec2), SIZE_MAX));
    expect_invalid_argument(urto_contains_batch(sprite, nullptr, 1, &hit, 1),
                            "points must not be null when its length is 1");
    EXPECT_OK(urto_contains_batch(sprite, nullptr, 0, nullptr, 0));
    EXPECT_EQ(hit, 7);

    UniqueHandle<urto_mask> handle;
    urto_image image{&hit, 1, {1, 1, 99, 0}};
    expect_invalid_argument(urto_mask_from_image(&image, nullptr, handle.get_address()),
                            "image.layout.format must be 0 to 10, got 99");
    image.layout.format = URTO_FORMAT_RGBA;
    EXPECT_EQ(urto_mask_from_image(&image, nullptr, handle.get_address()), URTO_INVALID_ARGUMENT);
    EXPECT_EQ(urto_mask_create(20000, 1, 0, handle.get_address()), URTO_TOO_LARGE);
    EXPECT_EQ(*handle.get_address(), nullptr);
}

TEST(CApi, BatchValidatesIndices) {
    const auto mask = create_c_mask(parse_mask("#"));
    std::array<const urto_mask*, 2> masks{mask, nullptr};
    UniqueHandle<urto_batch> batch;
    expect_invalid_argument(urto_batch_create(masks.data(), 2, batch.get_address()),
                            "masks[1] must not be null");
    masks[1] = mask;
    EXPECT_OK(urto_batch_create(masks.data(), 2, batch.get_address()));
    const urto_pose pose = to_c_pose({.position = {0.5, 0}});
    EXPECT_EQ(urto_batch_set_poses(batch, 2, &pose, 1), URTO_INVALID_ARGUMENT);
    EXPECT_EQ(urto_batch_set_poses(batch, SIZE_MAX, &pose, 1), URTO_INVALID_ARGUMENT);
    EXPECT_OK(urto_batch_set_poses(batch, 1, &pose, 1));
    urto_index_pair pair{0, 2};
    urto_bool hit = 0;
    EXPECT_EQ(urto_batch_overlaps(batch, &pair, 1, &hit, 1), URTO_INVALID_ARGUMENT);
    pair.b = 1;
    EXPECT_OK(urto_batch_overlaps(batch, &pair, 1, &hit, 1));
    EXPECT_EQ(hit, 1);
}

TEST(CApi, HandlesMayBeDestroyedInAnyOrder) {
    auto mask = create_c_mask(parse_mask("#"));
    UniqueHandle<urto_world> world;
    UniqueHandle<urto_view> view;
    urto_body body;
    EXPECT_OK(urto_world_create(world.get_address()));
    EXPECT_OK(urto_world_add(world, mask, nullptr, nullptr, &body));
    EXPECT_OK(urto_world_body(world, body, view.get_address()));
    EXPECT_EQ(urto_world_remove(world, {body.index, 9}), URTO_STALE_ID);
    mask.reset();
    world.reset();
    urto_destroy(nullptr);
    urto_bool hit = 0;
    EXPECT_OK(urto_contains(view, {0.5, 0.5}, &hit));
    EXPECT_EQ(hit, 1);
}

TEST(CApi, IslandsCreateNoMasksIfCapacityIsTooSmall) {
    const auto mask = create_c_mask(parse_mask("#.##"));
    std::array<urto_island, 2> islands{};
    std::size_t count = 0;
    EXPECT_OK(urto_mask_islands(mask, nullptr, islands.data(), 1, &count));
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(islands[0].mask, nullptr);
    EXPECT_OK(urto_mask_islands(mask, nullptr, islands.data(), 2, &count));
    EXPECT_EQ(islands[1].count, 2);
    for (const urto_island& island : islands) urto_destroy(island.mask);
}

TEST(CApi, LastErrorIsThreadLocal) {
    EXPECT_EQ(urto_world_create(nullptr), URTO_INVALID_ARGUMENT);
    std::thread([] {
        expect_invalid_argument(urto_mask_invert(nullptr, nullptr), "mask must not be null");
    }).join();
    EXPECT_STREQ(urto_last_error(), "world must not be null");
}

}  // namespace
}  // namespace urto::test
