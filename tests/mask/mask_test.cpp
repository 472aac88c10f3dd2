#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <vector>

#include <urto/overlap.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Mask, CountAndSolidBoundsMatchReference) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Mask mask = generate_random_mask(random, 150);
        int count = 0;
        Pixel low{1000, 1000};
        Pixel high{-1, -1};
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) {
                if (!mask.at(x, y)) continue;
                ++count;
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x), std::max(high.y, y)};
            }
        }
        run_on_every_target([&] { EXPECT_EQ(mask.count(), count); });
        EXPECT_EQ(mask.solid_bounds(),
                  (PixelRect{low.x, low.y, high.x - low.x + 1, high.y - low.y + 1}));
    }
}

TEST(Mask, StaysWithinItsMemoryLimit) {
    for (const int width : {0, 1, 8, 63, 64, 65, 129, 512, 513, 4097, 16384}) {
        for (const int height : {0, 1, 2, 3, 9, 17, 512, 513, 16384}) {
            const std::size_t pixels = static_cast<std::size_t>((width + 63) / 64 * 64) * height;
            EXPECT_LE(Mask::blank(width, height)->memory_bytes(), pixels + 2048)
                << width << "x" << height;
        }
    }
}

TEST(Mask, SupportsMaxSide) {
    const Mask wide = Mask::from_predicate(16384, 2, [](int x, int y) {
                          return x == 16383 || (x == 0 && y == 0);
                      }).value();
    const Sprite rotated{wide, Pose{.angle = std::numbers::pi / 2}};
    EXPECT_TRUE(overlaps(Sprite(wide), make_pixel_sprite(16383, 1)));
    EXPECT_TRUE(overlaps(rotated, make_pixel_sprite(-2, 16383)));
    EXPECT_FALSE(overlaps(rotated, make_pixel_sprite(-2, 16382)));
    EXPECT_FALSE(overlaps(rotated, Sprite(wide)));
}

TEST(Mask, SpritesOutliveTheirMasks) {
    std::vector<Mask> masks{parse_mask("#.")};
    const Sprite sprite(masks[0]);
    masks.resize(100);
    EXPECT_TRUE(overlaps(sprite, make_pixel_sprite(0, 0)));
    masks[0] = parse_mask(".#");
    masks.clear();
    EXPECT_TRUE(overlaps(sprite, make_pixel_sprite(0, 0)));
    EXPECT_FALSE(overlaps(sprite, make_pixel_sprite(1, 0)));
}

TEST(Mask, FrameOffsetsAndScalesPixels) {
    const Mask trimmed = parse_mask("##").with_frame({{{0, 0}, {10, 4}}, {1, 2}, 0.5}).value();
    EXPECT_EQ(Sprite(trimmed).bounds(), (Rect{{0, 0}, {10, 4}}));
    EXPECT_EQ(Sprite(trimmed).tight_bounds(), (Rect{{1, 2}, {2, 2.5}}));
    EXPECT_EQ(Sprite(trimmed, Pose{.flip_x = true}).tight_bounds(), (Rect{{8, 2}, {9, 2.5}}));
    EXPECT_EQ(Sprite(trimmed, Transform{2, 0, 0, 2, 1, 1}).tight_bounds(), (Rect{{3, 5}, {5, 6}}));
    EXPECT_FALSE(trimmed.with_frame({.pixel_size = 0}));
}

}  // namespace
}  // namespace urto::test
