#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <vector>

#include <urto/describe.hpp>
#include <urto/overlap.hpp>

#include "analysis/island_reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(LooseIslands, AreThoseDisconnectedByEdit) {
    Mask terrain = parse_mask("####/.#../.#../####");
    EXPECT_TRUE(loose_islands(terrain, terrain.set(0, 0, false).dirty)->empty());
    const Edit edit = terrain.set(1, 2, false);
    const std::vector<Island> loose = loose_islands(terrain, edit.dirty).value();
    ASSERT_EQ(loose.size(), 1U);
    EXPECT_EQ(format_mask(loose[0].mask), "###/#..");
    EXPECT_TRUE(loose_islands(terrain, edit.dirty, {.top = true})->empty());
    EXPECT_TRUE(loose_islands(terrain, {})->empty());
    EXPECT_EQ(loose_islands(terrain, {-9, -9, INT_MAX, INT_MAX}, {.bottom = false})->size(), 2U);

    const Pose pose{.position = {7, 3}, .angle = 1, .flip_x = true};
    EXPECT_TRUE(overlaps(Sprite(loose[0].mask, pose), Sprite(terrain, pose)));
    EXPECT_EQ(terrain.erase(Sprite(loose[0].mask, pose), pose).changed, 4);
}

TEST(LooseIslands, MatchFloodFillReference) {
    Random random(3);
    const auto inside = [](Pixel p, const PixelRect& r, int margin) {
        return p.x >= r.x - margin && p.y >= r.y - margin && p.x < r.x + r.width + margin &&
               p.y < r.y + r.height + margin;
    };
    for (int iteration = 0; iteration < 400; ++iteration) {
        const Mask mask = make_random_terrain(random, iteration % 4 == 0 ? 140 : 40);
        const auto make_random_area = [&] {
            return PixelRect{random.integer(-9, mask.width()), random.integer(-9, mask.height()),
                             random.integer(1, 30), random.integer(1, 30)};
        };
        const PixelRect area = make_random_area();
        Anchors anchors{random.chance(0.2), random.chance(0.2), random.chance(0.2),
                        random.chance(0.6)};
        while (random.chance(0.3)) anchors.areas.push_back(make_random_area());
        const auto is_anchored = [&](Pixel p) {
            return (anchors.left && p.x == 0) || (anchors.right && p.x == mask.width() - 1) ||
                   (anchors.top && p.y == 0) || (anchors.bottom && p.y == mask.height() - 1) ||
                   std::ranges::any_of(anchors.areas, [&](auto r) { return inside(p, r, 0); });
        };
        const IslandOptions options = make_random_island_options(random);
        auto expected = flood_fill_islands(mask, options.connectivity);
        std::erase_if(expected, [&](const auto& pixels) {
            return std::ssize(pixels) < options.min_count ||
                   std::ranges::any_of(pixels, is_anchored) ||
                   std::ranges::none_of(pixels, [&](Pixel p) { return inside(p, area, 1); });
        });
        const std::vector<Island> actual = loose_islands(mask, area, anchors, options).value();
        ASSERT_EQ(actual.size(), expected.size()) << iteration;
        for (std::size_t i = 0; i < actual.size(); ++i) {
            ASSERT_NO_FATAL_FAILURE(expect_island(actual[i], expected[i], mask, options.masks));
        }
    }
}

}  // namespace
}  // namespace urto::test
