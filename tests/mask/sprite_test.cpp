#include <gtest/gtest.h>

#include <cmath>

#include <urto/overlap.hpp>
#include <urto/sprite.hpp>

#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Sprite, BoundsContainEveryPixel) {
    Random random(2);
    for (int i = 0; i < 300; ++i) {
        const Mask mask = generate_random_mask(random, 30);
        Transform transform = to_transform(generate_random_pose(random, mask), mask.frame().bounds);
        transform.c += transform.a * (i % 3);
        transform.d += transform.b * (i % 3);
        const Sprite sprite{mask, transform};
        const reference::MaskInstance placed(mask, transform);
        const Circle circle = sprite.bounding_circle();
        const auto contains_point = [](const Rect& r, Vec2 p) {
            return p.x > r.min.x - 1e-9 && p.y > r.min.y - 1e-9 && p.x < r.max.x + 1e-9 &&
                   p.y < r.max.y + 1e-9;
        };
        for (int k = 0; k < mask.width() * mask.height(); ++k) {
            for (const Vec2 corner :
                 reference::make_pixel_polygon(placed, k % mask.width(), k / mask.width()).points) {
                ASSERT_TRUE(contains_point(sprite.bounds(), corner));
                if (!mask.at(k % mask.width(), k / mask.width())) continue;
                ASSERT_TRUE(contains_point(sprite.tight_bounds(), corner));
                ASSERT_LE(std::hypot(corner.x - circle.center.x, corner.y - circle.center.y),
                          circle.radius);
            }
        }
    }
}

TEST(Sprite, SharedBoundsDoNotImplyOverlap) {
    const Sprite corner(parse_mask("#./.."));
    EXPECT_FALSE(shared_bounds(corner, make_pixel_sprite(2, 0)));
    EXPECT_EQ(shared_bounds(corner, make_pixel_sprite(1.5, 1)), (Rect{{1.5, 1}, {2, 2}}));
    EXPECT_FALSE(overlaps(corner, make_pixel_sprite(1.5, 1)));
}

}  // namespace
}  // namespace urto::test
