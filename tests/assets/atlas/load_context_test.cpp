#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

using assets::Asset;

TEST(LoadContext, FindsTheImageOfARenamedAtlas) {
    const TemporaryDirectory directory;
    directory.write_png("planes.png", "#.");
    const std::string text = R"(<TextureAtlas imagePath="sheet.png">
      <SubTexture name="a" x="0" y="0" width="2" height="1"/></TextureAtlas>)";
    const Asset renamed = directory.load_text("planes.xml", text);
    EXPECT_EQ(format_frame(renamed, "a"), "#.");
    EXPECT_EQ(renamed.notes.size(), 1);
    directory.write_png("sheet.png", ".#");
    EXPECT_EQ(format_frame(directory.load_text("planes.xml", text), "a"), ".#");
    EXPECT_EQ(format_frame(directory.load_text("sheet.xml", text), "a"), ".#");
    EXPECT_EQ(format_frame(directory.load_text("planes.xml", text), "a"), "#.");
    EXPECT_EQ(format_frame(directory.load_text("planes.xml", text,
                                               {.image = directory.write_png("x", "##")}),
                           "a"),
              "##");
}

}  // namespace
}  // namespace urto::test
