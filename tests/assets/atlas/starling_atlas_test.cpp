#include <algorithm>
#include <format>
#include <map>

#include "assets/atlas/hook_atlas.hpp"
#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

using assets::Asset;

TEST(StarlingAtlas, ReadsClipsPivotsAndPixelsOutsideTheFrame) {
    const TemporaryDirectory directory;
    directory.write_png("page.png", hook_page);
    const Asset asset = directory.load_text("a.xml", R"(<TextureAtlas imagePath="page.png">
      <SubTexture name="run 10" x="0" y="0" width="2" height="3" rotated="true" frameX="-1"
                  frameY="0" frameWidth="4" frameHeight="3" pivotX="2" pivotY="1.5"/>
      <SubTexture name="run 9" x="0" y="0" width="2" height="1" frameX="0.5" frameY="1"
                  frameWidth="1" frameHeight="1"/></TextureAtlas>)");
    EXPECT_EQ(format_frame(asset, "run 10"), hook);
    EXPECT_TRUE((asset.atlas.clips == std::vector<Clip>{{"run", {1, 0}}}));
    EXPECT_EQ(asset.atlas.frames[1].origin, (Vec2{2, 1.5}));
    const Sprite outside(asset.atlas.frames[1].mask);
    EXPECT_EQ(asset.atlas.frames[1].mask.frame().bounds, (Rect{{0, 0}, {1, 1}}));
    EXPECT_EQ(outside.bounds(), (Rect{{-0.5, -1}, {1.5, 1}}));
    EXPECT_EQ(outside.tight_bounds(), (Rect{{-0.5, -1}, {1.5, 0}}));
}

TEST(StarlingAtlas, PivotsAreIndependentOfFileOrder) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", "#");
    const std::map<std::string, int> stated{{"run01", 4}, {"run03", 5}, {"run_up0", 6}};
    const std::map<std::string, int> expected{{"run00", 4},   {"run01", 4},    {"run02", 4},
                                              {"run03", 5},   {"run04", 5},    {"run_up0", 6},
                                              {"run_up1", 6}, {"run_zag0", 4}, {"walk0", 0}};
    std::vector<std::string> elements;
    elements.reserve(expected.size());
    for (const auto& [name, pivot] : expected) {
        elements.push_back(
            std::format("<SubTexture name='{}' x='0' y='0' width='1' height='1' {}/>", name,
                        stated.contains(name) ? std::format("pivotX='{}'", stated.at(name)) : ""));
    }
    for (std::size_t i = 0; i < 2 * elements.size(); ++i) {
        if (i == elements.size()) std::ranges::reverse(elements);
        std::ranges::rotate(elements, elements.begin() + 1);
        std::string text = "<TextureAtlas>";
        for (const std::string& element : elements) text += element;
        const Asset asset = directory.load_text("a.xml", text + "</TextureAtlas>");
        for (const AtlasFrame& frame : asset.atlas.frames) {
            EXPECT_EQ(frame.origin.x, expected.at(frame.name)) << text;
        }
    }
}

}  // namespace
}  // namespace urto::test
