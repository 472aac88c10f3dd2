#include <gtest/gtest.h>

#include <climits>

#include <urto/derive.hpp>
#include <urto/overlap.hpp>

#include "edit/expect_pixels.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

bool has_pixel_within(const Mask& mask, Pixel center, int radius, bool solid) {
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            if (x * x + y * y <= radius * radius && mask.at(center.x + x, center.y + y) == solid) {
                return true;
            }
        }
    }
    return false;
}

TEST(Morphology, GrowAndShrinkMatchPerPixelReference) {
    run_on_every_target([] {
        Random random(1);
        for (int iteration = 0; iteration < 25; ++iteration) {
            Mask mask = generate_random_mask(random, iteration == 0 ? 6 : 100);
            if (iteration % 2 == 1) mask.invert();
            const int r = iteration == 0 ? 34 : random.integer(0, 4);
            expect_pixels(
                grow(mask, r).value(), mask.width() + 2 * r, mask.height() + 2 * r,
                [&](int x, int y) { return has_pixel_within(mask, {x - r, y - r}, r, true); });
            expect_pixels(shrink(mask, r).value(), mask.width(), mask.height(),
                          [&](int x, int y) { return !has_pixel_within(mask, {x, y}, r, false); });
        }
    });
}

TEST(Morphology, GrowKeepsWorldPosition) {
    const Mask mask = parse_mask("..../.#../....");
    const Pose pose{.position = {9, 4}, .origin = {1, 1}, .flip_x = true};
    const Rect before = Sprite(mask, pose).tight_bounds();
    EXPECT_EQ(Sprite(grow(mask, 3).value(), pose).tight_bounds(),
              (Rect{before.min - Vec2{3, 3}, before.max + Vec2{3, 3}}));
}

TEST(Morphology, OverlapOffsetsMatchSpriteOverlap) {
    run_on_every_target([] {
        Random random(4);
        for (int iteration = 0; iteration < 20; ++iteration) {
            const Mask a = generate_random_mask(random, 100);
            const Mask b = generate_random_mask(random, 100);
            const Mask offsets = overlap_offsets(a, b).value();
            const Sprite stationary(a);
            const Sprite moving(b);
            EXPECT_EQ(offsets.frame().offset, (Vec2{1.0 - b.width(), 1.0 - b.height()}));
            expect_pixels(
                offsets, a.width() + b.width() - 1, a.height() + b.height() - 1, [&](int x, int y) {
                    return overlaps(stationary,
                                    moving.moved({x + 1.0 - b.width(), y + 1.0 - b.height()}));
                });
        }
    });
}

TEST(Morphology, HandlesEmptyMasksAndRejectsInvalidSizes) {
    const Mask single_pixel = parse_mask("#");
    EXPECT_EQ(overlap_offsets(Mask(), Mask())->width(), 0);
    EXPECT_EQ(overlap_offsets(Mask(), parse_mask("###/###"))->width(), 2);
    EXPECT_EQ(overlap_offsets(parse_mask("###/###"), Mask())->count(), 0);
    EXPECT_EQ(grow(Mask(), 2)->count(), 0);
    EXPECT_EQ(shrink(single_pixel, INT_MAX)->count(), 0);
    EXPECT_EQ(shrink(Mask::filled(Mask::max_side, 5).value(), 2)->count(), Mask::max_side - 4);
    EXPECT_EQ(grow(single_pixel, -1).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(shrink(single_pixel, -1).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(grow(single_pixel, INT_MAX).error().code, ErrorCode::too_large);
    const Mask wide = Mask::filled(9000, 1).value();
    EXPECT_EQ(overlap_offsets(wide, wide).error().code, ErrorCode::too_large);
}

}  // namespace
}  // namespace urto::test
