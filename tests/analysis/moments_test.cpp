#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <numbers>

#include <urto/describe.hpp>

#include "analysis/island_reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Moments, MatchPerPixelReference) {
    Random random(1);
    for (int iteration = 0; iteration < 100; ++iteration) {
        const Mask mask = make_random_terrain(random, 200);
        Moments sums;
        for (std::int64_t y = 0; y < mask.height(); ++y) {
            for (std::int64_t x = 0; x < mask.width(); ++x) {
                if (!mask.at(x, y)) continue;
                sums = {sums.count + 1,  sums.x + x,      sums.y + y,
                        sums.xx + x * x, sums.xy + x * y, sums.yy + y * y};
            }
        }
        ASSERT_EQ(moments(mask), sums);
        if (sums.count == 0) continue;
        const double n = sums.count;
        const double xx = sums.xx - sums.x / n * sums.x;
        const double xy = sums.xy - sums.x / n * sums.y;
        const double yy = sums.yy - sums.y / n * sums.y;
        const MassProperties mass = mass_properties(mask).value();
        EXPECT_EQ(centroid(mask), (Vec2{sums.x / n + 0.5, sums.y / n + 0.5}));
        EXPECT_NEAR(mass.inertia, xx + yy + n / 6, 1e-5);
        if (std::abs(xy) > 1) {
            EXPECT_NEAR(mass.angle, std::atan2(2 * xy, xx - yy) / 2, 1e-9);
        }
    }
}

TEST(MassProperties, UseFrameCoordinates) {
    const Mask bar = Mask::filled(4, 12)->with_frame({{{0, 0}, {9, 9}}, {1, 2}, 0.5}).value();
    const MassProperties mass = mass_properties(bar).value();
    EXPECT_EQ(mass.area, 12);
    EXPECT_EQ(mass.centroid, (Vec2{2, 5}));
    EXPECT_EQ(mass.angle, std::numbers::pi / 2);
    EXPECT_DOUBLE_EQ(mass.inertia, 12.0 * (2 * 2 + 6 * 6) / 12);
    EXPECT_NEAR(mass_properties(parse_mask("#./.#"))->angle, std::numbers::pi / 4, 1e-15);
}

}  // namespace
}  // namespace urto::test
