#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <urto/describe.hpp>

#include "analysis/island_reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(BoundaryPixels, TraceFirstIsland) {
    using Path = std::vector<Pixel>;
    EXPECT_EQ(boundary_pixels(parse_mask(".#/../##")), (Path{{1, 0}}));
    EXPECT_EQ(boundary_pixels(parse_mask("##/##")), (Path{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}));
    EXPECT_EQ(boundary_pixels(parse_mask(".#./#.#")),
              (Path{{1, 0}, {2, 1}, {1, 0}, {0, 1}, {1, 0}}));
}

TEST(BoundaryPixels, AreAdjacentToExterior) {
    Random random(5);
    for (int iteration = 0; iteration < 100; ++iteration) {
        const Mask mask = generate_random_mask(random, 80);
        const std::vector<Pixel> island = flood_fill_islands(mask, Connectivity::eight)[0];
        Mask complement = Mask::filled(mask.width() + 2, mask.height() + 2).value();
        for (const Pixel p : island) complement.set(p.x + 1, p.y + 1, false);
        Mask expected = Mask::blank(mask.width(), mask.height()).value();
        const std::vector<Pixel> outside = flood_fill_islands(complement, Connectivity::four)[0];
        for (const Pixel p : outside) {
            for (const Pixel n :
                 {Pixel{p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}, {p.x, p.y + 1}}) {
                if (!complement.at(n.x, n.y)) expected.set(n.x - 1, n.y - 1);
            }
        }
        Mask traced = Mask::blank(mask.width(), mask.height()).value();
        Pixel last = island[0];
        for (const Pixel p : boundary_pixels(mask)) {
            ASSERT_LE(std::max(std::abs(p.x - last.x), std::abs(p.y - last.y)), 1);
            traced.set(p.x, p.y);
            last = p;
        }
        EXPECT_EQ(last, island[0]);
        ASSERT_EQ(format_mask(traced), format_mask(expected));
    }
}

}  // namespace
}  // namespace urto::test
