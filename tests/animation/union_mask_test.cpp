#include <gtest/gtest.h>

#include <urto/animation.hpp>
#include <urto/overlap.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(UnionMask, OverlapsExactlyWhereAnyFrameDoes) {
    Random random(1);
    std::vector<AnimationFrame> frames(4);
    for (int i = 0; i < 4; ++i) {
        frames[i] = {generate_random_mask(random, 70), {i * 3.0, random.integer(-9, 9) * 1.0}};
    }
    Animation animation = Animation::from_frames(frames, {{"a", {0, 2, 3}}}).value();
    const Pose pose{.position = {5, 6}, .scale = {2, 1}, .angle = 0.3};
    const Sprite all(animation.union_mask("a").value(), pose);
    int hit_count = 0;
    for (int i = 0; i < 5000; ++i) {
        const Vec2 point = Vec2{30, 30} + random.point(70);
        bool any = false;
        for (const int frame : {0, 2, 3}) {
            animation.set_frame(frame);
            any = any || overlaps(point, animation.sprite(pose));
        }
        ASSERT_EQ(overlaps(point, all), any);
        hit_count += any;
    }
    EXPECT_GT(hit_count, 20);
    EXPECT_FALSE(animation.union_mask("b"));
    EXPECT_EQ(Animation().union_mask()->count(), 0);
    const Animation fractional_origin =
        Animation::from_frames({{parse_mask("#")}, {parse_mask("#"), {-1.5, 0}}}).value();
    EXPECT_EQ(format_mask(fractional_origin.union_mask().value()), "###");
}

}  // namespace
}  // namespace urto::test
