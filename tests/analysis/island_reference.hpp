#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include <urto/describe.hpp>
#include <urto/sprite.hpp>

#include "support/test_masks.hpp"

namespace urto::test {

/// The reference implementation: each island as a list of pixels that starts with its first pixel.
inline std::vector<std::vector<Pixel>> flood_fill_islands(Mask mask, Connectivity connectivity) {
    std::vector<std::vector<Pixel>> components;
    for (int i = 0; i < mask.width() * mask.height(); ++i) {
        std::vector<Pixel> island;
        const auto visit_pixel = [&](int x, int y) {
            if (mask.set(x, y, false).changed != 0) island.push_back({x, y});
        };
        visit_pixel(i % mask.width(), i / mask.width());
        for (std::size_t next = 0; next != island.size();) {
            const Pixel pixel = island[next++];
            for (int n = 0; n < 9; ++n) {
                if (connectivity == Connectivity::eight || n % 2 == 1) {
                    visit_pixel(pixel.x + n % 3 - 1, pixel.y + n / 3 - 1);
                }
            }
        }
        if (!island.empty()) components.push_back(island);
    }
    return components;
}

inline void expect_island(const Island& island, const std::vector<Pixel>& pixels,
                          const Mask& source, IslandMasks masks) {
    Mask expected = Mask::blank(source.width(), source.height()).value();
    for (const Pixel pixel : pixels) expected.set(pixel.x, pixel.y);
    ASSERT_EQ(island.count, expected.count());
    ASSERT_EQ(island.bounds, expected.solid_bounds());
    ASSERT_EQ(island.first, pixels[0]);
    const int width = masks == IslandMasks::full_size ? source.width() : island.bounds.width;
    ASSERT_EQ(island.mask.width(), masks == IslandMasks::none ? 0 : width);
    if (masks == IslandMasks::none) return;
    Mask restored = Mask::blank(source.width(), source.height()).value();
    restored.stamp(Sprite(island.mask));
    ASSERT_EQ(restored, expected);
}

inline Mask make_random_terrain(Random& random, int max_side) {
    if (random.chance(0.5)) return generate_random_mask(random, max_side);
    const double density = random.uniform(0.3, 0.75);
    const int block_size = random.integer(1, 5);
    const Mask coarse = Mask::from_predicate(max_side, max_side, [&](int, int) {
                            return random.chance(density);
                        }).value();
    return Mask::from_predicate(
               random.integer(1, max_side), random.integer(1, max_side),
               [&](int x, int y) { return coarse.at(x / block_size, y / block_size); })
        .value();
}

inline IslandOptions make_random_island_options(Random& random) {
    return {static_cast<Connectivity>(random.integer(0, 1)), random.integer(-1, 4),
            static_cast<IslandMasks>(random.integer(0, 2))};
}

}  // namespace urto::test
