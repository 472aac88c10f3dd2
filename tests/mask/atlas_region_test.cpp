#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>

#include <urto/atlas_region.hpp>

namespace urto {
namespace {

/// Packs `frame` as a packer does, inside a solid border of 3 pixels.
Mask pack_frame(Mask frame, int quarter_turns, bool mirrored) {
    if (mirrored) {
        frame = *Mask::from_predicate(frame.width(), frame.height(), [&](int x, int y) {
            return frame.at(x, frame.height() - 1 - y);
        });
    }
    for (int i = 0; i < quarter_turns; ++i) {
        frame = *Mask::from_predicate(frame.height(), frame.width(), [&](int x, int y) {
            return frame.at(y, frame.height() - 1 - x);
        });
    }
    return *Mask::from_predicate(frame.width() + 6, frame.height() + 6, [&](int x, int y) {
        return x < 3 || y < 3 || x >= frame.width() + 3 || y >= frame.height() + 3 ||
               frame.at(x - 3, y - 3);
    });
}

TEST(AtlasRegion, UndoesEveryRotationAndMirroring) {
    const auto is_solid = [](int x, int y) { return (x * x + 3 * y * y + x * y) % 7 < 3; };
    const Mask frame = *Mask::from_predicate(70, 19, is_solid);
    const Mask expected =
        *Mask::from_predicate(80, 30, [&](int x, int y) { return frame.at(x - 5, y - 2); });
    for (int i = 0; i < 8; ++i) {
        const Mask page = pack_frame(frame, i % 4, i >= 4);
        const AtlasRegion region{
            {3, 3, page.width() - 6, page.height() - 6}, i % 4, i >= 4, {5, 2}, {80, 30}};
        EXPECT_TRUE(*extract_region(page, region) == expected) << i;
    }
}

TEST(AtlasRegion, ClipsToTrianglesInPageCoordinates) {
    const Mask page = *Mask::filled(40, 40);
    const std::array<Vec2, 3> vertices{Vec2{3, 3}, Vec2{20.3, 5.1}, Vec2{4.2, 13.9}};
    const Mask clipped_page = *Mask::from_polygon(40, 40, vertices);
    for (int i = 0; i < 8; ++i) {
        AtlasRegion region{{3, 3, 20, 12}, i % 4, i >= 4, {1, 2}, {25, 25}};
        const Mask expected = *extract_region(clipped_page, region);
        region.triangle_vertices = vertices;
        EXPECT_TRUE(*extract_region(page, region) == expected) << i;
    }
}

TEST(AtlasRegion, KeepsPixelsOutsideTheUntrimmedFrame) {
    const Mask mask = *extract_region(*Mask::filled(4, 4), {.area = {0, 0, 4, 4},
                                                            .trim_offset = {-1.5, 7},
                                                            .untrimmed_size = {8, 8},
                                                            .resolution = 2});
    EXPECT_EQ(mask.solid_bounds(), (PixelRect{0, 7, 4, 4}));
    EXPECT_EQ(mask.frame(), (Frame{{{0, 0}, {4, 4}}, {-0.75, 0}, 0.5}));
}

TEST(AtlasRegion, RejectsInvalidFields) {
    const auto expect_error = [](const AtlasRegion& region, const std::string& expected) {
        const Result<Mask> mask = extract_region(*Mask::filled(4, 4), region);
        ASSERT_FALSE(mask) << expected;
        EXPECT_TRUE(mask.error().message.contains(expected)) << mask.error().message;
    };
    const std::array<Vec2, 3> vertices{Vec2{}, Vec2{}, Vec2{NAN, 0}};
    expect_error({.area = {1, 0, 4, 4}}, "outside its 4 x 4 image");
    expect_error({.quarter_turns = 4}, "quarter_turns");
    expect_error({.trim_offset = {NAN, 0}}, "trim_offset");
    expect_error({.trim_offset = {-20000, 0}}, "limit of 16384");
    expect_error({.untrimmed_size = {-1, 0}}, "untrimmed_size");
    expect_error({.resolution = 0}, "resolution");
    expect_error({.resolution = NAN}, "resolution");
    expect_error({.triangle_vertices = std::span(vertices).first(2)}, "multiple of 3");
    expect_error({.triangle_vertices = vertices}, "must be finite");
}

}  // namespace
}  // namespace urto
