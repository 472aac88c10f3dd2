#include <gtest/gtest.h>

#include <limits>
#include <numbers>

#include <urto/overlap.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

void expect_pixel_overlaps(const Sprite& sprite, const std::vector<Vec2>& hits,
                           const std::vector<Vec2>& misses) {
    run_on_every_target([&] {
        for (const Vec2 position : hits)
            EXPECT_TRUE(overlaps(sprite, make_pixel_sprite(position.x, position.y))) << position;
        for (const Vec2 position : misses)
            EXPECT_FALSE(overlaps(sprite, make_pixel_sprite(position.x, position.y))) << position;
    });
}

TEST(OverlapPredicate, RotatesAroundOffCenterOrigin) {
    for (const double right_angle : {std::numbers::pi / 2, double{std::numbers::pi_v<float> / 2}}) {
        expect_pixel_overlaps(
            {parse_mask("####"), Pose{.position = {10, 10}, .angle = right_angle}}, {{9, 13}},
            {{10, 13}, {12, 10}});
    }
}

TEST(OverlapPredicate, FlipDiffersFromNegativeScale) {
    expect_pixel_overlaps({parse_mask("#..."), Pose{.flip_x = true}}, {{3, 0}}, {{0, 0}, {-1, 0}});
    expect_pixel_overlaps({parse_mask("##."), Pose{.position = {10, 0}, .scale = {-2, 1}}},
                          {{6, 0}, {9, 0}}, {{5, 0}, {10, 0}});
}

TEST(OverlapPredicate, MagnifiedMaskKeepsItsGaps) {
    expect_pixel_overlaps({parse_mask("#.#"), Pose{.scale = {10, 10}}}, {{9, 5}, {20, 5}},
                          {{10, 5}, {19, 5}});
}

TEST(OverlapPredicate, MinifiedThinMaskStillOverlaps) {
    expect_pixel_overlaps({parse_mask("..#.."), Pose{.scale = {0.001, 0.001}}}, {{0, 0}},
                          {{0.003, 0}});
}

TEST(OverlapPredicate, DependsOnRelativeSubpixelOffset) {
    expect_pixel_overlaps(make_pixel_sprite(0, 0), {{0.7, 0}}, {{1, 0}, {1, 1}, {0, -1}});
    expect_pixel_overlaps(make_pixel_sprite(0.6, 0), {{1.3, 0}}, {{1.6, 0}});
}

TEST(OverlapPredicate, IsExactAtWordBoundaries) {
    for (const int width : {31, 32, 33, 63, 64, 65, 127, 128, 129}) {
        const Sprite sprite(parse_mask(std::string(width - 1, '.') + "#"));
        expect_pixel_overlaps(sprite, {{width - 1.0, 0}}, {{width - 2.0, 0}, {width - 0.0, 0}});
    }
}

TEST(OverlapPredicate, PointCoordinatesAreFloored) {
    EXPECT_FALSE(overlaps({-0.25, 0.5}, make_pixel_sprite(0, 0)));
    for (int quadrant = 0; quadrant < 8; ++quadrant) {
        const Sprite square{parse_mask("#"), Pose{{24.5, 24.5},
                                                  {0.5, 0.5},
                                                  {49, 49},
                                                  quadrant * std::numbers::pi / 2,
                                                  quadrant >= 4}};
        const Box box{{24.5, 24.5}, {49, 49}, quadrant * std::numbers::pi / 2};
        for (const Collider collider : {Collider(square), Collider(box)}) {
            EXPECT_TRUE(overlaps({0, 0}, collider)) << quadrant;
            EXPECT_FALSE(overlaps({49, 1}, collider)) << quadrant;
            EXPECT_FALSE(overlaps(collider, {1, 49})) << quadrant;
        }
    }
}

TEST(OverlapPredicate, EmptyAndInvalidSpritesNeverOverlap) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const Mask solid = Mask::filled(8, 8).value();
    const Sprite empty_sprites[] = {Sprite(),
                                    Sprite(*Mask::blank(0, 10)),
                                    Sprite(*Mask::blank(10, 0)),
                                    Sprite(*Mask::blank(8, 8)),
                                    {solid, Pose{.scale = {0, 0}}},
                                    {solid, Pose{.angle = nan}},
                                    {solid, Transform{1, 1, 1, 1}},
                                    Sprite(solid).moved({nan, 0})};
    for (const Sprite& empty_sprite : empty_sprites) {
        for (const double angle : {0.0, 1.0}) {
            const Sprite solid_sprite{solid, Pose{.origin = {4, 4}, .angle = angle}};
            EXPECT_FALSE(overlaps(empty_sprite, solid_sprite));
            EXPECT_FALSE(overlaps(solid_sprite, empty_sprite));
        }
        EXPECT_FALSE(overlaps(empty_sprite, empty_sprite));
        EXPECT_FALSE(overlaps(empty_sprite, Circle{{0, 0}, 100}));
        EXPECT_FALSE(overlaps({0.5, 0.5}, empty_sprite));
        EXPECT_TRUE(empty_sprite.tight_bounds().empty());
        EXPECT_EQ(empty_sprite.valid(), &empty_sprite < empty_sprites + 4);
    }
    EXPECT_FALSE(overlaps({nan, 0}, Sprite(solid)));
    EXPECT_FALSE(overlaps(Circle{{0, 0}, nan}, Sprite(solid)));
}

}  // namespace
}  // namespace urto::test
