#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include <urto/pose.hpp>
#include <urto/shapes.hpp>

#include "support/printing.hpp"

namespace urto::test {
namespace {

Result<Polygon> make_polygon(const std::vector<Vec2>& points) {
    return Polygon::from_points(points);
}

TEST(Polygon, AcceptsEitherWindingAndRemovesRedundantPoints) {
    const Polygon square =
        make_polygon({{0, 0}, {0, 2}, {0, 4}, {4, 4}, {4, 4}, {4, 0}, {0, 0}}).value();
    EXPECT_EQ(square.points().size(), 4U);
    EXPECT_EQ(bounds(square), (Rect{{0, 0}, {4, 4}}));
}

TEST(Polygon, RejectsInvalidPoints) {
    EXPECT_FALSE(make_polygon({}));
    EXPECT_FALSE(make_polygon({{0, 0}, {1, 1}, {2, 2}}));
    EXPECT_FALSE(make_polygon({{0, 0}, {4, 0}, {1, 1}, {0, 4}}));
    EXPECT_FALSE(make_polygon({{0, 0}, {4, 4}, {4, 0}, {0, 4}}));
    EXPECT_FALSE(make_polygon({{0, 0}, {4, 0}, {0, NAN}}));
    std::vector<Vec2> star;
    std::vector<Vec2> circle;
    for (int i = 0; i < 65; ++i) {
        if (i < 5) star.push_back(direction(i * 0.8 * std::numbers::pi));
        circle.push_back(direction(i * 2 * std::numbers::pi / 65));
    }
    EXPECT_FALSE(make_polygon(star));
    EXPECT_EQ(make_polygon(circle).error().code, ErrorCode::too_large);
}

TEST(Shape, IsValidRejectsInvalidValues) {
    EXPECT_TRUE(is_valid(Circle{{1, 2}, 0}));
    EXPECT_FALSE(is_valid(Circle{{1, 2}, -1}));
    EXPECT_FALSE(is_valid(Box{{0, 0}, {1, 1}, NAN}));
    EXPECT_FALSE(is_valid(Capsule{{0, 0}, {HUGE_VAL, 0}, 1}));
}

TEST(Polygon, ErrorNamesTheInvalidPoint) {
    EXPECT_EQ(make_polygon({{0, 0}, {4, 0}, {0, HUGE_VAL}}).error().message,
              "points[2] must be finite and within 1e15, got (0, infinity)");
}

}  // namespace
}  // namespace urto::test
