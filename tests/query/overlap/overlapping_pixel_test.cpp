#include <gtest/gtest.h>

#include <optional>

#include <urto/distance.hpp>
#include <urto/overlap.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(FindOverlappingPixel, ReturnsPenetratingSolidPixelExactlyWhenSpritesOverlap) {
    run_on_every_target([] {
        Random random(2);
        int hit_count = 0;
        for (int i = 0; i < 600; ++i) {
            const Mask mask_a = generate_random_mask(random, 50);
            const Mask mask_b = generate_random_mask(random, 50);
            const Pose pose = generate_random_pose(random, mask_a);
            const Sprite a(mask_a, pose);
            const Sprite b =
                Sprite(mask_b, generate_random_pose(random, mask_b)).moved(random.point(25));
            const std::optional<Pixel> pixel = find_overlapping_pixel(a, b);
            ASSERT_EQ(pixel.has_value(), overlaps(a, b)) << i;
            if (!pixel) continue;
            ++hit_count;
            Mask single_pixel = Mask::blank(mask_a.width(), mask_a.height()).value();
            single_pixel.set(pixel->x, pixel->y);
            ASSERT_TRUE(mask_a.at(pixel->x, pixel->y)) << i;
            ASSERT_EQ(distance(Sprite(single_pixel, pose), b)->distance, 0) << i;
        }
        EXPECT_GT(hit_count, 100);
    });
}

}  // namespace
}  // namespace urto::test
