#include <gtest/gtest.h>

#include <urto/derive.hpp>

#include "edit/expect_pixels.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Resize, MatchesPerPixelReference) {
    Random random(2);
    for (int iteration = 0; iteration < 150; ++iteration) {
        const Mask mask = generate_random_mask(random, 150);
        const int w = random.integer(0, iteration % 2 == 0 ? 200 : 30);
        const int h = random.integer(0, 60);
        expect_pixels(resize(mask, w, h).value(), w, h, [&](int x, int y) {
            return mask.at((x + 0.5) * mask.width() / w, (y + 0.5) * mask.height() / h);
        });
        expect_pixels(resize(mask, w, h, ResizeSample::top_left).value(), w, h, [&](int x, int y) {
            return mask.at(x * mask.width() / w, y * mask.height() / h);
        });
    }
}

TEST(Resize, ScalesFrameWithPixels) {
    EXPECT_EQ(resize(parse_mask("#."), 4, 1).value(), parse_mask("##.."));
}

TEST(Resize, HandlesEmptyMaskAndRejectsInvalidSize) {
    const Mask single_pixel = parse_mask("#");
    EXPECT_EQ(resize(Mask(), 3, 2).value(), Mask::blank(3, 2).value());
    EXPECT_EQ(resize(single_pixel, -1, 1).error().code, ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace urto::test
