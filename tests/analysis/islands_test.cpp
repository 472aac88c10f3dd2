#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include <urto/describe.hpp>

#include "analysis/island_reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Islands, MatchFloodFillReference) {
    Random random(2);
    for (int iteration = 0; iteration < 150; ++iteration) {
        const Mask mask = make_random_terrain(random, iteration % 4 == 0 ? 140 : 30);
        const IslandOptions options = make_random_island_options(random);
        auto expected = flood_fill_islands(mask, options.connectivity);
        std::erase_if(expected,
                      [&](const auto& pixels) { return std::ssize(pixels) < options.min_count; });
        const std::vector<Island> actual = islands(mask, options).value();
        ASSERT_EQ(actual.size(), expected.size());
        for (std::size_t i = 0; i < actual.size(); ++i) {
            ASSERT_NO_FATAL_FAILURE(expect_island(actual[i], expected[i], mask, options.masks));
        }
        if (actual.empty()) continue;
        const auto& sample = expected[random.next() % expected.size()];
        expect_island(island_at(mask, sample.back(), options).value(), sample, mask, options.masks);
        expect_island(largest_island(mask, options).value(),
                      *std::ranges::max_element(expected, {}, &std::vector<Pixel>::size), mask,
                      options.masks);
    }
}

TEST(Islands, AreRejectedAboveMemoryLimit) {
    const Mask dots = Mask::from_predicate(1024, 1024, [](int x, int y) {
                          return x % 4 == 0 && y % 4 == 0;
                      }).value();
    EXPECT_EQ(islands(dots, {.masks = IslandMasks::full_size}).error().code, ErrorCode::too_large);
    EXPECT_EQ(islands(dots, {.masks = IslandMasks::none})->size(), 65536U);
}

}  // namespace
}  // namespace urto::test
