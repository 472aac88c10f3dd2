#include <gtest/gtest.h>

#include <climits>

#include <urto/derive.hpp>
#include <urto/sprite.hpp>

#include "edit/expect_pixels.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Crop, MatchesPerPixelReference) {
    Random random(2);
    for (int iteration = 0; iteration < 150; ++iteration) {
        const Mask mask = generate_random_mask(random, 150);
        const int w = random.integer(0, iteration % 2 == 0 ? 200 : 30);
        const int h = random.integer(0, 60);
        const Pixel offset{random.integer(-70, 99), random.integer(-30, 99)};
        expect_pixels(crop(mask, {offset.x, offset.y, w, h}).value(), w, h,
                      [&](int x, int y) { return mask.at(offset.x + x, offset.y + y); });
    }
}

TEST(Crop, ResetsFrameAndTrimKeepsWorldPosition) {
    const Mask mask = parse_mask("..../.#../....");
    const Pose pose{.position = {9, 4}, .origin = {1, 1}, .flip_x = true};
    const Rect before = Sprite(mask, pose).tight_bounds();
    EXPECT_EQ(format_mask(trim(mask)), "#");
    EXPECT_EQ(Sprite(trim(mask), pose).tight_bounds(), before);
    EXPECT_EQ(crop(mask, {1, 1, 2, 1}).value(), parse_mask("#."));
}

TEST(Crop, HandlesEmptyResultsAndRejectsInvalidSizes) {
    const Mask single_pixel = parse_mask("#");
    EXPECT_EQ(trim(parse_mask("..")).width(), 0);
    EXPECT_EQ(crop(single_pixel, {INT_MIN, INT_MAX, 2, 2})->count(), 0);
    EXPECT_EQ(crop(single_pixel, {0, 0, INT_MAX, 1}).error().code, ErrorCode::too_large);
}

}  // namespace
}  // namespace urto::test
