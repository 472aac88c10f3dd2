#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include <urto/debug_draw.hpp>
#include <urto/overlap.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using enum DebugMark;

/// Sums the line lengths and the filled areas for each `DebugMark`.
struct MeasuringCanvas final : DebugCanvas {
    void line(Vec2 from, Vec2 to, DebugMark mark) override {
        totals[mark] += std::hypot(to.x - from.x, to.y - from.y);
    }
    void fill(const std::array<Vec2, 4>& corners, DebugMark mark) override {
        const Vec2 u = corners[1] - corners[0];
        const Vec2 v = corners[3] - corners[0];
        totals[mark] += std::abs(u.x * v.y - u.y * v.x);
    }

    std::map<DebugMark, double> totals;
};

using Totals = std::map<DebugMark, double>;

TEST(DebugDraw, DrawsHitInRedWithOverlappingPixels) {
    const Mask square = Mask::filled(4, 4).value();
    MeasuringCanvas canvas;
    debug_draw(canvas, Sprite(square), Sprite(square, Pose{.position = {2, 1}}));
    EXPECT_EQ(canvas.totals, (Totals{{bounds, 32}, {outline, 32}, {hit, 10}, {touching, 6}}));
    EXPECT_GT(debug_color(hit).r, debug_color(hit).g);
}

TEST(DebugDraw, DrawsAabbOnlyOverlapInGreen) {
    MeasuringCanvas canvas;
    debug_draw(canvas, Sprite(parse_mask("###/#.#/###")), make_pixel_sprite(1, 1),
               {.bounds = false});
    EXPECT_EQ(canvas.totals, (Totals{{outline, 12 + 4 + 4}, {boxes_meet, 4}}));
    EXPECT_GT(debug_color(boxes_meet).g, debug_color(boxes_meet).r);
}

TEST(DebugDraw, FillsPixelsIfAndOnlyIfOverlapping) {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Mask first = generate_random_mask(random, 12);
        const Mask second = generate_random_mask(random, 12);
        const Sprite a(first, generate_random_pose(random, first));
        const Sprite b =
            Sprite(second, generate_random_pose(random, second)).moved(random.point(8));
        MeasuringCanvas canvas;
        debug_draw(canvas, a, b);
        ASSERT_EQ(canvas.totals.contains(touching), overlaps(a, b));
    }
}

TEST(DebugDraw, OutlinesShapes) {
    const auto measure_outline = [](const Shape& shape) {
        MeasuringCanvas canvas;
        draw_outline(canvas, shape);
        return canvas.totals[outline];
    };
    EXPECT_NEAR(measure_outline(Circle{{3, 4}, 5}), 10 * std::numbers::pi, 0.05);
    EXPECT_NEAR(measure_outline(Capsule{{0, 0}, {3, 4}, 1}), 10 + 2 * std::numbers::pi, 0.01);
    EXPECT_NEAR(measure_outline(Box{{}, {2, 3}, 1}), 10, 1e-9);
}

TEST(DebugDraw, CullsWorldToArea) {
    World world;
    world.add(parse_mask("###/#.#/###")).value();
    world.add(parse_mask("#"), {.position = {1, 1}}).value();
    const BodyId box = world.add(Box{{3, 0.5}, {2, 1}}).value();
    world.add(parse_mask("#"), {.position = {500, 0}}).value();
    world.step({.box_pairs = true});
    MeasuringCanvas canvas;
    debug_draw(canvas, world, {.area = Rect{{-9, -9}, {9, 9}}});
    EXPECT_EQ(canvas.totals,
              (Totals{{bounds, 22}, {outline, 26}, {boxes_meet, 4}, {hit, 4}, {touching, 1}}));
    world.remove(box);
    canvas.totals.clear();
    debug_draw(canvas, world, {.bounds = false, .shared_rectangles = false});
    EXPECT_EQ(canvas.totals, (Totals{{outline, 24}}));
}

}  // namespace
}  // namespace urto::test
