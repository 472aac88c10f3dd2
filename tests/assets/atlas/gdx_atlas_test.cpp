#include <sstream>

#include "assets/atlas/hook_atlas.hpp"
#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

using assets::Asset;

/// By 90 degrees, one pixel at a time.
Mask rotate_counterclockwise(const Mask& mask) {
    return Mask::from_predicate(mask.height(), mask.width(),
                                [&](int x, int y) { return mask.at(mask.width() - 1 - y, x); })
        .value();
}

TEST(GdxAtlas, EveryRotationAndTrimMatchesPerPixelReference) {
    const TemporaryDirectory directory;
    Random random(3);
    const Mask page =
        Mask::from_predicate(150, 140, [&](int, int) { return random.chance(0.5); }).value();
    directory.write_png("page.png", page);
    std::ostringstream text;
    text << "page.png\nsize:150,140\n";
    std::vector<Mask> expected;
    for (int i = 0; i < 120; ++i) {
        const PixelRect area{random.integer(0, 70), random.integer(0, 60), random.integer(1, 80),
                             random.integer(1, 80)};
        Mask unrotated = Mask::from_predicate(area.width, area.height, [&](int x, int y) {
                             return page.at(area.x + x, area.y + y);
                         }).value();
        for (int turn = i % 4; turn % 4 != 0; ++turn)
            unrotated = rotate_counterclockwise(unrotated);
        const Pixel at{random.integer(0, 70), random.integer(0, 9)};
        const int below = random.integer(0, 9);
        const Pixel size{at.x + unrotated.width() + i % 3, at.y + unrotated.height() + below};
        expected.push_back(Mask::from_predicate(size.x, size.y, [&](int x, int y) {
                               return unrotated.at(x - at.x, y - at.y);
                           }).value());
        text << "r\nbounds:" << area.x << ',' << area.y << ',' << unrotated.width() << ','
             << unrotated.height() << "\noffsets:" << at.x << ',' << below << ',' << size.x << ','
             << size.y << "\nrotate:" << i % 4 * 90 << '\n';
    }

    const Asset asset = directory.load_text("a.atlas", text.str());
    ASSERT_EQ(asset.atlas.frames.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Mask& mask = asset.atlas.frames[i].mask;
        ASSERT_TRUE(mask == expected[i]) << i;
        EXPECT_EQ(mask.solid_bounds(), expected[i].solid_bounds());
        const auto through_region =
            Mask::from_predicate(mask.width(), mask.height(), [&](int x, int y) {
                const auto source = asset.regions[i].source_of({x, y});
                return source && page.at(source->x, source->y);
            });
        EXPECT_TRUE(*through_region == mask) << i;
    }
}

TEST(GdxAtlas, OverlappingSpineRegionsAreNoted) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", "###/###/###");
    const auto count_notes = [&](const std::string& bounds) {
        return directory
            .load_text("a.atlas", "a.png\nsize:3,3\na\nbounds:0,0,2,2\nb\nbounds:" + bounds)
            .notes.size();
    };
    for (const char* bounds : {"0,0,2,2", "2,0,1,3", "0,2,3,1"}) EXPECT_EQ(count_notes(bounds), 0);
    for (const char* bounds : {"1,1,2,2", "0,0,3,2", "0,0,1,1"}) EXPECT_EQ(count_notes(bounds), 1);
}

TEST(GdxAtlas, OldLibgdxSyntaxHasPagesAndIndexedClips) {
    const TemporaryDirectory directory;
    directory.write_png("0.png", "#./#./##");
    directory.write_png("1.png", ".#");
    const Asset asset = directory.load_text(
        "a.pack",
        "\nC:\\art\\0.png\nformat: RGBA8888\nrun\n  rotate: true\n  xy: 0, 0\n  size: 3, 2\n"
        "  orig: 4, 3\n  offset: 1, 1\n  index: 7\nui:dot\n  xy: 0, 0\n  size: 1, 1\n"
        "\n1.png\nsize: 2, 1\nrun\n  xy: 0, 0\n  size: 2, 1\n  split: 1, 1, 1, 1\n  index: 2\n");
    EXPECT_EQ(format_frame(asset, "run_7"), hook);
    EXPECT_EQ(format_frame(asset, "ui:dot") + format_frame(asset, "run_2"), "#.#");
    EXPECT_TRUE((asset.atlas.clips == std::vector<Clip>{{"run", {2, 0}}}));
}

}  // namespace
}  // namespace urto::test
