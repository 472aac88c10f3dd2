#include <gtest/gtest.h>

#include <urto/describe.hpp>

namespace urto::test {
namespace {

TEST(Analysis, BlankMasksReturnEmptyResults) {
    for (const Mask& mask : {Mask(), Mask::blank(0, 10).value(), Mask::blank(10, 0).value(),
                             Mask::blank(8, 8).value()}) {
        EXPECT_FALSE(centroid(mask));
        EXPECT_FALSE(mass_properties(mask));
        EXPECT_FALSE(largest_island(mask));
        EXPECT_FALSE(island_at(mask, {0, 0}));
        EXPECT_TRUE(islands(mask)->empty());
        EXPECT_TRUE(loose_islands(mask, {0, 0, 9, 9})->empty());
        EXPECT_TRUE(outlines(mask, {.tolerance = 1})->empty());
        EXPECT_TRUE(boundary_pixels(mask).empty());
    }
}

}  // namespace
}  // namespace urto::test
