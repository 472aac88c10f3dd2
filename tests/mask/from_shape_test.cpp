#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <urto/mask.hpp>

#include "support/random_shape.hpp"
#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(FromShape, SetsPixelsWithCoveredCenters) {
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const Shape shape = generate_random_shape(random, Vec2{35, 15} + random.point(30), 25);
        const Mask mask = Mask::from_shape(70, 30, shape).value();
        for (int k = 0; k < 70 * 30; ++k) {
            const Pixel p{k % 70, k / 70};
            const double depth = reference::compute_penetration(
                reference::make_rounded_polygon(shape), {{{p.x + 0.5, p.y + 0.5}}});
            ASSERT_TRUE(std::abs(depth) < 1e-8 || mask.at(p.x, p.y) == (depth > 0))
                << i << " at " << p;
        }
    }
}

TEST(FromShape, BoxesTileAndCirclesAreSymmetric) {
    EXPECT_EQ(format_mask(*Mask::from_shape(4, 3, Box{{1.5, 1}, {2, 1}})), "##../..../....");
    EXPECT_EQ(format_mask(*Mask::from_shape(3, 3, Circle{{1.5, 1.5}, 1})), ".#./###/.#.");
    EXPECT_EQ(Mask::from_shape(11, 11, Circle{{5.5, 5.5}, 5})->count(), 81);
    EXPECT_EQ(Mask::from_shape(5, 5, Circle{{0, 0}, 1e15})->count(), 25);
    EXPECT_FALSE(Mask::from_shape(3, 3, Circle{{1, 1}, -1}));
}

TEST(FromShape, ErrorNamesInvalidValue) {
    EXPECT_EQ(
        Mask::from_shape(3, 3, Circle{{1, 2}, -1.5}).error().message,
        "shape must be finite with radius >= 0, got a circle with center (1, 2) and radius -1.5");
}

TEST(FromPolygon, UsesNonZeroWindingRule) {
    Random random(2);
    for (int i = 0; i < 100; ++i) {
        std::vector<Vec2> points(random.integer(0, 9));
        for (Vec2& point : points) point = Vec2{35, 15} + random.point(45);
        const auto has_nonzero_winding = [&](int x, int y) {
            double total_angle = 0;
            for (std::size_t k = 0; k < points.size(); ++k) {
                const Vec2 a = points[k] - Vec2{x + 0.5, y + 0.5};
                const Vec2 b = points[(k + 1) % points.size()] - Vec2{x + 0.5, y + 0.5};
                total_angle += std::atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
            }
            return std::abs(total_angle) > std::numbers::pi;
        };
        ASSERT_EQ(format_mask(*Mask::from_polygon(70, 30, points)),
                  format_mask(*Mask::from_predicate(70, 30, has_nonzero_winding)))
            << i;
    }
    EXPECT_FALSE(Mask::from_polygon(3, 3, std::vector<Vec2>{{0, 0}, {1, 1}, {std::nan(""), 0}}));
}

}  // namespace
}  // namespace urto::test
