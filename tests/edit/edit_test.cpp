#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <functional>
#include <numbers>

#include <urto/mask.hpp>
#include <urto/overlap.hpp>

#include "mask/access.hpp"
#include "support/reference.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using PixelPredicate = std::function<bool(int, int)>;

Mask rebuild_mask(const Mask& mask, const PixelPredicate& solid) {
    return Mask::from_predicate(mask.width(), mask.height(), solid)
        ->with_frame(mask.frame())
        .value();
}

Edit compute_difference(const Mask& before, const Mask& after) {
    int changed = 0;
    Pixel low{INT_MAX, INT_MAX};
    Pixel high{-1, -1};
    for (int y = 0; y < before.height(); ++y) {
        for (int x = 0; x < before.width(); ++x) {
            if (before.at(x, y) == after.at(x, y)) continue;
            ++changed;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x), std::max(high.y, y)};
        }
    }
    if (changed == 0) return {};
    return {changed, {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1}};
}

/// Checks all derived data against the pixels.
void expect_consistent(const Mask& mask) {
    const detail::MaskStorage& storage = *detail::Access::get_storage(mask);
    const Edit solid = compute_difference(Mask::blank(mask.width(), mask.height()).value(), mask);
    ASSERT_EQ(mask.count(), solid.changed);
    ASSERT_EQ(mask.solid_bounds(), solid.dirty);
    for (int k = 0; k < 8; ++k) {
        const float x = storage.dop.extreme_x[k];
        ASSERT_TRUE(x == detail::Dop8::unset_coordinate || mask.at(x, storage.dop.extreme_y[k]));
    }
    for (int k = 0; k < detail::BitGrid::level_count; ++k) {
        const detail::MipLevel& level = storage.levels[k];
        const int padding = 8 * (detail::MipLevel::padding_strips - 1);
        const int columns = 8 * level.strips + 2 * padding;
        std::vector<char> expected(static_cast<std::size_t>(columns * level.height));
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) {
                if (!mask.at(x, y)) continue;
                expected[(y >> k) * columns + (x >> k) + padding] = 1;
                if (k > 0) continue;
                ASSERT_LE(std::hypot(std::abs(x + 0.5 - storage.center.x) + 0.5,
                                     std::abs(y + 0.5 - storage.center.y) + 0.5),
                          storage.radius + 1e-9);
                for (int side = 0; side < 8; ++side) {
                    const float nx = detail::Dop8::normal_x[side];
                    const float ny = detail::Dop8::normal_y[side];
                    ASSERT_LE(nx * (nx > 0 ? x + 1 : x) + ny * (ny > 0 ? y + 1 : y),
                              storage.dop.support[side]);
                }
            }
        }
        for (int i = 0; i < columns * level.height; ++i) {
            ASSERT_EQ(level.get_texel(i % columns - padding, i / columns), expected[i] != 0)
                << "level " << k << " texel " << Pixel{i % columns - padding, i / columns};
        }
        if (1 << k >= std::max(mask.width(), mask.height())) break;
    }
}

Shape make_random_brush_shape(Random& random, Vec2 center, double size) {
    switch (random.integer(0, 3)) {
        case 0: return Circle{center, random.uniform(0.1, size)};
        case 1:
            return Box{center,
                       {random.uniform(0.1, 2 * size), random.uniform(0.1, 2 * size)},
                       random.uniform(-3, 3)};
        case 2: return Capsule{center, center + random.point(size), random.uniform(0.1, size / 2)};
        default:
            return Polygon::from_points(std::array{center,
                                                   center + Vec2{size, random.uniform(0, 1)},
                                                   center + Vec2{random.uniform(-9, 9), size}})
                .value();
    }
}

Pixel make_random_pixel(Random& random, const Mask& mask, int margin) {
    return {random.integer(-margin, mask.width() + margin),
            random.integer(-margin, mask.height() + margin)};
}

Edit apply_random_edit(Random& random, Mask& mask) {
    const Pixel position = make_random_pixel(random, mask, 2);
    const Vec2 center{position.x + 0.3, position.y + 0.6};
    const Mask brush = generate_random_mask(random, 90);
    Pose pose = generate_random_pose(random, brush);
    pose.position = center;
    switch (random.integer(0, 13)) {
        case 0: return mask.invert();
        case 1: return mask.stamp(make_random_brush_shape(random, center, 30));
        case 2: return mask.erase(make_random_brush_shape(random, center, 60));
        case 3: return mask.intersect(make_random_brush_shape(random, center, 120));
        case 4: return mask.stamp(Sprite(brush, pose));
        case 5: return mask.erase(Sprite(brush, pose));
        case 6: return mask.intersect(Sprite(brush, pose));
        case 7: return mask.stamp(brush, {position.x - 20, position.y - 20});
        case 8: return mask.erase(brush, {position.x - 20, position.y - 20});
        case 9: return random.chance(0.3) ? mask.clear() : mask.intersect(mask, {1, 0});
        case 10: return mask.set(position.x, position.y);
        default: {
            // The first pixel of the top row is on the boundary of the solid AABB.
            const PixelRect box = mask.solid_bounds();
            int x = box.x;
            while (x < box.x + box.width && !mask.at(x, box.y)) ++x;
            return mask.set(x, box.y, false);
        }
    }
}

TEST(Edit, IsImmediatelyVisibleToSprites) {
    Mask mask = Mask::filled(8, 8).value();
    const Sprite sprite(mask);
    const Mask copy = mask;
    EXPECT_TRUE(overlaps(sprite, make_pixel_sprite(3, 3)));
    EXPECT_EQ(mask.erase(Box{{4, 4}, {2, 8}}), (Edit{16, {3, 0, 2, 8}}));
    EXPECT_FALSE(overlaps(sprite, make_pixel_sprite(3, 3)));
    EXPECT_EQ(copy.count(), 64);

    mask.clear();
    EXPECT_FALSE(overlaps(sprite, make_pixel_sprite(0, 0)));
    EXPECT_EQ(mask.fill(), (Edit{64, {0, 0, 8, 8}}));
    EXPECT_TRUE(overlaps(sprite, make_pixel_sprite(3, 3)));
    EXPECT_EQ(mask.fill(), Edit{});
}

TEST(Edit, ReportsChangesAndMatchesRebuiltMask) {
    run_on_every_target([] {
        Random random(1);
        for (int iteration = 0; iteration < 30; ++iteration) {
            Mask mask = generate_random_mask(random, iteration % 3 == 0 ? 150 : 40);
            const Sprite live(mask);
            for (int step = 0; step < 14; ++step) {
                SCOPED_TRACE(testing::Message() << "iteration " << iteration << " step " << step);
                if (random.chance(0.05)) mask.fill();
                const Mask before = mask;
                const Edit edit = apply_random_edit(random, mask);
                ASSERT_EQ(edit, compute_difference(before, mask));
                ASSERT_NO_FATAL_FAILURE(expect_consistent(mask));

                const Sprite rebuilt(
                    rebuild_mask(mask, [&](int x, int y) { return mask.at(x, y); }));
                ASSERT_EQ(live.tight_bounds(), rebuilt.tight_bounds());
                ASSERT_EQ(live.bounding_circle().radius, rebuilt.bounding_circle().radius);
                const Mask probe = generate_random_mask(random, 12);
                for (int i = 0; i < 10; ++i) {
                    const Pixel position = make_random_pixel(random, mask, 4);
                    const Sprite other = Sprite(probe, generate_random_pose(random, probe))
                                             .moved({position.x * 1.0, position.y * 1.0});
                    ASSERT_EQ(overlaps(live, other), overlaps(rebuilt, other));
                }
            }
        }
    });
}

TEST(Edit, IntegerOffsetBrushesMatchPerPixelReference) {
    run_on_every_target([] {
        Random random(2);
        for (int iteration = 0; iteration < 60; ++iteration) {
            const auto make_noise_mask = [&](int max_width) {
                return Mask::from_predicate(random.integer(1, max_width), random.integer(1, 12),
                                            [&](int, int) { return random.chance(0.5); })
                    .value();
            };
            const int max_width = iteration % 2 == 0 ? 1100 : 140;
            const Mask mask = make_noise_mask(max_width);
            const Mask brush = iteration % 7 == 0 ? mask : make_noise_mask(max_width);
            const Pixel position{random.integer(-brush.width(), mask.width()) / 2,
                                 random.integer(-5, 5)};
            const auto check_edits = [&](Edit (Mask::*edit)(const Mask&, Pixel), auto combine) {
                Mask edited = mask;
                (edited.*edit)(iteration % 7 == 0 ? edited : brush, position);
                EXPECT_EQ(edited, rebuild_mask(mask, [&](int x, int y) {
                              return combine(mask.at(x, y),
                                             brush.at(x - position.x, y - position.y));
                          }));
            };
            check_edits(&Mask::stamp,
                        [](bool target_bit, bool brush_bit) { return target_bit || brush_bit; });
            check_edits(&Mask::erase,
                        [](bool target_bit, bool brush_bit) { return target_bit && !brush_bit; });
            check_edits(&Mask::intersect,
                        [](bool target_bit, bool brush_bit) { return target_bit && brush_bit; });
        }
    });
}

/// A mask with a non-default frame at a random pose, and a world point inside its grid.
struct Terrain {
    explicit Terrain(Random& random)
        : mask(generate_random_mask(random, 30)
                   .with_frame({{{-3, 1}, {40, 40}}, {2, 5}, random.chance(0.5) ? 1 : 0.5})
                   .value()),
          pose(generate_random_pose(random, mask)),
          placed(mask, pose),
          point(placed.to_world(
              {random.uniform(0, mask.width()), random.uniform(0, mask.height())})) {}

    /// Checks `stamp`, `erase` and `intersect` against the brush's coverage and its penetration
    /// depth in each pixel.
    template <class Brush>
    void check_edits(
        const Brush& brush, const std::function<bool(Vec2)>& covers,
        const std::function<double(const reference::MaskInstance&)>& compute_depth) const {
        Mask stamped = mask;
        Mask erased = mask;
        Mask intersected = mask;
        stamped.stamp(brush, pose);
        erased.erase(brush, pose);
        intersected.intersect(brush, pose);
        ASSERT_FALSE(overlaps(brush, Sprite(erased, pose)));
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) {
                const bool covered = covers(placed.to_world({x + 0.5, y + 0.5}));
                ASSERT_EQ(stamped.at(x, y), mask.at(x, y) || covered);
                ASSERT_EQ(intersected.at(x, y), mask.at(x, y) && covered);
                if (erased.at(x, y) == mask.at(x, y)) continue;
                ASSERT_TRUE(mask.at(x, y));
                if (covered) continue;
                const Mask single_pixel = parse_mask("#");
                reference::MaskInstance pixel = placed;
                pixel.mask = &single_pixel;
                pixel.corner = placed.to_world({x * 1.0, y * 1.0});
                ASSERT_GT(compute_depth(pixel), 0) << Pixel{x, y};
            }
        }
    }

    Mask mask;
    Pose pose;
    reference::MaskInstance placed;
    Vec2 point;
};

TEST(Edit, ShapesStampByCenterAndEraseByOverlap) {
    Random random(3);
    for (int iteration = 0; iteration < 300; ++iteration) {
        const Terrain terrain(random);
        const Shape shape = make_random_brush_shape(random, terrain.point, 10);
        const reference::RoundedPolygon brush = reference::make_rounded_polygon(shape);
        ASSERT_NO_FATAL_FAILURE(terrain.check_edits(
            shape,
            [&](Vec2 point) { return reference::compute_penetration(brush, {{point}, 1e-12}) > 0; },
            [&](const reference::MaskInstance& pixel) {
                return reference::compute_depth(brush, pixel);
            }))
            << iteration;
    }
}

TEST(Edit, SpritesStampByCenterAndEraseByOverlap) {
    run_on_every_target([] {
        Random random(4);
        for (int iteration = 0; iteration < 80; ++iteration) {
            const Terrain terrain(random);
            const Mask mask = generate_random_mask(random, 16);
            Pose pose = generate_random_pose(random, mask);
            if (iteration % 4 == 0)
                pose = {.scale = terrain.pose.scale, .angle = terrain.pose.angle};
            if (iteration % 5 == 0) pose.scale = pose.scale * std::pow(10, random.uniform(-2, 2));
            pose.position = terrain.point;
            const reference::MaskInstance brush(mask, pose);
            ASSERT_NO_FATAL_FAILURE(terrain.check_edits(
                Sprite(mask, pose),
                [&](Vec2 point) {
                    const Vec2 position = brush.to_grid(point);
                    return mask.at(static_cast<int>(std::floor(position.x)),
                                   static_cast<int>(std::floor(position.y)));
                },
                [&](const reference::MaskInstance& pixel) {
                    return reference::compute_depth(brush, pixel);
                }))
                << iteration;
        }
    });
}

TEST(Edit, EraseKeepsPixelsThatOnlyTouchBrush) {
    const Mask square = Mask::filled(2, 2).value();
    const float right_angle = std::numbers::pi_v<float> / 2;
    Mask mask = Mask::filled(8, 8).value();
    EXPECT_EQ(mask.erase(Sprite(square, Pose{.position = {4, 2}, .angle = right_angle})),
              (Edit{4, {2, 2, 2, 2}}));
    EXPECT_EQ(mask.erase(Box{{6, 6}, {2, 2}, right_angle}), (Edit{4, {5, 5, 2, 2}}));
    EXPECT_EQ(mask.erase(Sprite(square).moved({5.5, 0})), (Edit{6, {5, 0, 3, 2}}));
}

TEST(Edit, BrushMayAliasTarget) {
    Mask mask = parse_mask("##../#.../..../....");
    mask.stamp(Sprite(mask, Pose{.flip_x = true, .flip_y = true}));
    EXPECT_EQ(format_mask(mask), "##../#.../...#/..##");
    EXPECT_EQ(mask.erase(Sprite(mask)).changed, 6);
}

TEST(Edit, IsClippedAndIgnoresInvalidBrushes) {
    Mask mask = parse_mask("##/#.");
    const Mask brush = parse_mask("#");
    EXPECT_EQ(mask.set(-1, 0), Edit{});
    EXPECT_EQ(mask.set(INT_MAX, INT_MIN), Edit{});
    EXPECT_EQ(mask.stamp(brush, {INT_MAX, INT_MIN}), Edit{});
    EXPECT_EQ(mask.erase(Circle{{1e15, 0}, 5}), Edit{});
    EXPECT_EQ(mask.intersect(Circle{{NAN, 0}, 5}), Edit{});
    EXPECT_EQ(mask.intersect(Sprite(brush, Pose{.scale = {0, 1}})), Edit{});
    EXPECT_EQ(mask.erase(Circle{{0, 0}, 5}, Pose{.angle = NAN}), Edit{});
    EXPECT_EQ(mask.stamp(Circle{{0, 0}, 1e15}).changed, 1);
    EXPECT_EQ(
        mask.erase(Sprite(brush, Pose{.position = {0.5, 0.5}, .scale = {1e-12, 1e-12}})).changed,
        1);
    EXPECT_EQ(mask.intersect(brush, {INT_MIN, 0}).changed, 3);

    for (Mask empty : {Mask(), Mask::blank(0, 9).value(), Mask::blank(9, 0).value()}) {
        EXPECT_EQ(empty.fill(), Edit{});
        EXPECT_EQ(empty.invert(), Edit{});
        EXPECT_EQ(empty.stamp(Circle{{0, 0}, 5}), Edit{});
        EXPECT_EQ(empty.stamp(Sprite(brush, Pose{.angle = 1})), Edit{});
        EXPECT_EQ(empty.intersect(brush, {}), Edit{});
    }
}

TEST(Edit, RestoreMatchesSnapshot) {
    Random random(5);
    Mask mask = generate_random_mask(random, 150);
    const Mask saved = mask;
    for (int i = 0; i < 10; ++i) apply_random_edit(random, mask);
    detail::Access::get_storage(mask)->restore(*detail::Access::get_storage(saved));
    EXPECT_EQ(mask, saved);
    expect_consistent(mask);
}

TEST(Edit, HandlesExtremeAspectRatiosWithinMemoryLimit) {
    run_on_every_target([] {
        for (const Pixel size : {Pixel{16384, 1}, {1, 16384}, {1, 1}, {513, 3}, {65, 513}}) {
            Mask mask = Mask::blank(size.x, size.y).value();
            mask.set(size.x - 1, size.y - 1);
            mask.invert();
            mask.erase(Circle{{0, 0}, 300});
            expect_consistent(mask);
            EXPECT_LE(mask.memory_bytes(), (size.x + 63) / 64 * 64 * size.y + 2048);
        }
    });
}

}  // namespace
}  // namespace urto::test
