#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <urto/pose.hpp>

#include "support/printing.hpp"

namespace urto::test {
namespace {

TEST(Pose, AppliesFlipOriginScaleRotationAndTranslationInOrder) {
    const Pose pose{{100, 200}, {1, 2}, {2, 3}, std::numbers::pi / 2, true, false};
    EXPECT_EQ(transform_point(to_transform(pose, {{0, 0}, {10, 8}}), {4, 5}), (Vec2{91, 210}));
}

TEST(Pose, IsValidRejectsInvalidValues) {
    EXPECT_TRUE(is_valid(Pose{.scale = {-1e-6, 1e6}}));
    EXPECT_FALSE(is_valid(Pose{.position = {NAN, 0}}));
    EXPECT_FALSE(is_valid(Pose{.origin = {0, HUGE_VAL}}));
    EXPECT_FALSE(is_valid(Pose{.scale = {1, 0}}));
    EXPECT_FALSE(is_valid(Pose{.angle = HUGE_VAL}));
    EXPECT_TRUE(is_valid(Transform{1, 2, 3, 4, 5, 6}));
    EXPECT_FALSE(is_valid(Transform{1, 2, 2, 4, 0, 0}));
    EXPECT_FALSE(is_valid(Transform{.tx = NAN}));
}

TEST(Rect, IntersectionRequiresPositiveArea) {
    EXPECT_EQ(intersection({{0, 0}, {4, 4}}, {{2, 1}, {6, 5}}), (Rect{{2, 1}, {4, 4}}));
    EXPECT_FALSE(intersection({{0, 0}, {4, 4}}, {{4, 0}, {6, 4}}));
    EXPECT_FALSE(intersection({{0, 0}, {4, 4}}, {{NAN, 0}, {6, 4}}));
}

}  // namespace
}  // namespace urto::test
