#include <format>

#include <urto/overlap.hpp>

#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

class AtlasScale : public testing::Test {
  protected:
    AtlasScale() { directory.write_png("page.png", "##/##"); }

    static std::string format_page(const std::string& scale) {
        return std::format(R"("image": "page.png", "scale": {})", scale);
    }

    assets::Asset load_hash(const std::string& scale,
                            const assets::LoadOptions& options = {}) const {
        return directory.load_text(
            "a.json", std::format(R"({{{}, "meta": {{{}}}}})", frames, format_page(scale)),
            options);
    }

    const std::string frames = R"("frames": {"a": {"frame": {"x":0,"y":0,"w":2,"h":2},
      "spriteSourceSize": {"x":4,"y":2}, "sourceSize": {"w":8,"h":4}, "anchor": {"x":0.5,"y":1}}})";
    TemporaryDirectory directory;
};

TEST_F(AtlasScale, DividesSizeTrimAndOrigin) {
    for (const char* scale : {"2", "2.0", "\"2\""}) {
        const assets::Asset asset = load_hash(scale);
        const AtlasFrame& frame = asset.atlas.frames[0];
        EXPECT_TRUE((frame.mask.frame() == Frame{{{0, 0}, {4, 2}}, {}, 0.5}));
        EXPECT_EQ(frame.origin, (Vec2{2, 2}));
        EXPECT_EQ(Sprite(frame.mask).tight_bounds(), (Rect{{2, 1}, {3, 2}}));
        EXPECT_TRUE(overlaps(Sprite(frame.mask), Vec2{2.9, 1.9}));
        EXPECT_FALSE(overlaps(Sprite(frame.mask), Vec2{5, 3}));
        ASSERT_EQ(asset.notes.size(), 1);
        EXPECT_PRED2(contains, asset.notes[0], "scale of 2");
        EXPECT_TRUE(read_baked(write_baked(asset.atlas).value()).value() == asset.atlas);
    }
}

TEST_F(AtlasScale, IsIgnoredOnRequestOrIfInvalid) {
    const assets::Asset unscaled = load_hash("\"1\"");
    EXPECT_TRUE(unscaled.notes.empty());
    EXPECT_TRUE(load_hash("2", {.apply_scale = false}).atlas == unscaled.atlas);
    for (const char* scale : {"0", "-2", "1e300", "\"auto\""}) {
        const assets::Asset asset = load_hash(scale);
        EXPECT_TRUE(asset.atlas == unscaled.atlas) << scale;
        EXPECT_EQ(asset.notes.size(), 1) << scale;
    }
}

TEST_F(AtlasScale, IsOnlyNotedInPhasersLayout) {
    const assets::Asset phaser =
        directory.load_text("a.json", std::format(R"({{"textures": [{{{0}, {1}}}, {{{0}, {2}}}]}})",
                                                  frames, format_page("0.5"), format_page("1")));
    EXPECT_EQ(phaser.atlas.frames[0].mask.frame().pixel_size, 1);
    EXPECT_TRUE(std::ranges::any_of(phaser.notes, [](const std::string& note) {
        return note.contains("\"0.5\" was not applied");
    }));
}

TEST_F(AtlasScale, AppliesPerSpinePage) {
    const assets::Asset spine =
        directory.load_text("a.atlas",
                            "page.png\nsize:2,2\nscale:0.5\na\nbounds:0,0,2,"
                            "2\n\npage.png\nsize:2,2\nb\nbounds:0,0,2,2\n");
    EXPECT_EQ(spine.atlas.frames[0].mask.frame().bounds, (Rect{{0, 0}, {4, 4}}));
    EXPECT_EQ(spine.atlas.frames[1].mask.frame().bounds, (Rect{{0, 0}, {2, 2}}));
}

TEST_F(AtlasScale, AppliesToSlicePivots) {
    const assets::Asset asset = load_hash(R"("2", "app": "aseprite", "slices": [{"keys": [
      {"frame": 0, "bounds": {"x":1,"y":2,"w":1,"h":1}, "pivot": {"x":1,"y":4}}]}])");
    EXPECT_EQ(asset.atlas.frames[0].origin, (Vec2{1, 3}));
}

}  // namespace
}  // namespace urto::test
