// The Python package's tests compare `RotatedMask` with pygame itself, bit for bit.

#include <urto/rotated_mask.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <optional>

#include <urto/lazy_mask.hpp>
#include <urto/word_columns.hpp>

namespace urto::test {
namespace {

Mask create_dotted_mask(int width, int height) {
    const auto is_solid = [](int x, int y) { return (x * 7 + y * y * 3) % 23 == 0; };
    return Mask::from_predicate(width, height, is_solid).value();
}

TEST(RotatedMask, IdentityRasterizesToTheSource) {
    const Mask source = create_dotted_mask(70, 21);
    EXPECT_TRUE(RotatedMask(source).rasterize() == source);
    EXPECT_TRUE(RotatedMask::create(source, 360).value().rasterize() == source);
}

TEST(RotatedMask, QuarterTurnIsCounterClockwiseAndNegativeScaleFlips) {
    const Mask source = create_dotted_mask(70, 21);
    const auto rotated = [&](int x, int y) { return source.at(69 - y, x); };
    const auto flipped = [&](int x, int y) { return source.at(69 - x, y / 2); };
    EXPECT_TRUE(RotatedMask::create(source, 90).value().rasterize() ==
                Mask::from_predicate(21, 70, rotated).value());
    EXPECT_TRUE(RotatedMask::create(source, 0, {-1, 2}).value().rasterize() ==
                Mask::from_predicate(70, 42, flipped).value());
}

TEST(RotatedMask, OverlapMatchesTheRasterizedMasks) {
    const Mask source = create_dotted_mask(150, 40);
    int hit_count = 0;
    for (int i = 0; i < 200; ++i) {
        const auto a = RotatedMask::create(source, i * 7.3).value();
        const auto b = RotatedMask::create(source, i * -11.9, {i % 2 == 0 ? 1 : 0.7, 1}).value();
        const Pixel offset{i * 37 % 200 - 100, i * 13 % 160 - 80};
        LazyMask raster_a(a.rasterize());
        LazyMask raster_b(b.rasterize());
        const std::optional<Pixel> expected = find_first_overlap(raster_a, raster_b, offset);
        EXPECT_TRUE(a.find_overlap(b, offset) == expected) << i;
        EXPECT_EQ(a.find_overlap(b, offset, OverlapSearch::any_pixel).has_value(),
                  expected.has_value());
        hit_count += expected ? 1 : 0;
    }
    EXPECT_GT(hit_count, 30);
    EXPECT_LT(hit_count, 200);
}

TEST(RotatedMask, EmptyMasksAndExtremeOffsetsDoNotOverlap) {
    const Mask source = Mask::filled(9, 9).value();
    const RotatedMask mask(source);
    EXPECT_FALSE(mask.find_overlap(RotatedMask(), {}));
    EXPECT_EQ(RotatedMask().rasterize().width(), 0);
    for (const int x : {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()})
        EXPECT_FALSE(mask.find_overlap(mask, {x, x}));
}

TEST(RotatedMask, RejectsNonFiniteArgumentsAndOversizedResults) {
    const Mask source = Mask::filled(100, 100).value();
    EXPECT_EQ(RotatedMask::create(source, std::numeric_limits<double>::quiet_NaN()).error().code,
              ErrorCode::invalid_argument);
    EXPECT_EQ(RotatedMask::create(source, 45, {150, 150}).error().code, ErrorCode::too_large);
}

}  // namespace
}  // namespace urto::test
