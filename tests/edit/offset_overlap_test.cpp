#include <gtest/gtest.h>

#include <climits>
#include <optional>

#include <urto/derive.hpp>

#include "edit/expect_pixels.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(OffsetOverlap, MatchesPerPixelReference) {
    run_on_every_target([] {
        Random random(3);
        for (int iteration = 0; iteration < 100; ++iteration) {
            const Mask a = generate_random_mask(random, 170);
            const Mask b = generate_random_mask(random, 170);
            const Pixel offset{random.integer(-b.width(), a.width()) * 2 / 3,
                               random.integer(-b.height(), a.height()) * 2 / 3};
            const auto is_shared = [&](int x, int y) {
                return a.at(x, y) && b.at(x - offset.x, y - offset.y);
            };
            const Mask shared = overlap_mask(a, b, offset);
            ASSERT_NO_FATAL_FAILURE(expect_pixels(shared, a.width(), a.height(), is_shared));
            ASSERT_EQ(overlap_count(a, b, offset), shared.count());
            std::optional<Pixel> first;
            for (int i = 0; !first && i < 3 * 64 * a.height(); ++i) {
                const Pixel p{i / 64 / a.height() * 64 + i % 64, i / 64 % a.height()};
                if (is_shared(p.x, p.y)) first = p;
            }
            ASSERT_EQ(overlap_pixel(a, b, offset), first);
        }
    });
}

TEST(OffsetOverlap, HandlesExtremeOffsets) {
    const Mask single_pixel = parse_mask("#");
    EXPECT_EQ(overlap_count(single_pixel, single_pixel, {INT_MAX, INT_MIN}), 0);
    EXPECT_FALSE(overlap_pixel(single_pixel, single_pixel, {INT_MIN, 0}));
}

}  // namespace
}  // namespace urto::test
