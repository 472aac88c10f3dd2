#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include <urto/pose.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

/// The angle modulo 2 pi. MinGW's argument reduction has too few bits of pi for a reference.
long double reduce_angle(long double angle) {
    if (std::numeric_limits<long double>::digits < 64) return angle;
    const long double turn_count = std::round(angle / (2 * std::numbers::pi_v<long double>));
    return (angle - turn_count * 0x6.487ed5p0L) - turn_count * 0x1.10b4611a62633145c06e0e68948p-28L;
}

TEST(Direction, IsAccurate) {
    Random random(1);
    for (const double range : {1e-8, 1.0, 7.0, 1e3, 1e6, 1e9}) {
        // Above 1e6, the error may reach one ulp of the angle.
        const double tolerance = range > 1e6 ? range * 3e-16 : 3e-16;
        for (int i = 0; i < 20000; ++i) {
            const double angle = random.uniform(-range, range);
            const Vec2 cos_sin = direction(angle);
            ASSERT_NEAR(cos_sin.x, static_cast<double>(std::cos(reduce_angle(angle))), tolerance)
                << angle;
            ASSERT_NEAR(cos_sin.y, static_cast<double>(std::sin(reduce_angle(angle))), tolerance)
                << angle;
        }
    }
}

TEST(Direction, IsExactAtMultiplesOf90Degrees) {
    const Vec2 expected[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int turn_count = -40; turn_count <= 40; ++turn_count) {
        EXPECT_EQ(direction(turn_count * std::numbers::pi / 2), expected[turn_count & 3])
            << turn_count;
        EXPECT_EQ(direction(turn_count * 90 * (std::numbers::pi / 180)), expected[turn_count & 3])
            << turn_count;
    }
}

TEST(Direction, IsUnitLengthForHugeAnglesAndNanForNonFinite) {
    const Vec2 cos_sin = direction(1e300);
    EXPECT_NEAR(cos_sin.x * cos_sin.x + cos_sin.y * cos_sin.y, 1, 1e-15);
    EXPECT_TRUE(std::isnan(direction(HUGE_VAL).x));
    EXPECT_TRUE(std::isnan(direction(NAN).y));
}

}  // namespace
}  // namespace urto::test
