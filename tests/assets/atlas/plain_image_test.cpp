#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

TEST(PlainImage, LoadsAsOneFrameOrAGrid) {
    const TemporaryDirectory directory;
    const auto path = directory.write_png("sheet.png", "######/##.#.#/######/#..###");
    EXPECT_EQ(format_frame(assets::load(path).value(), "sheet.png"), "######/##.#.#/######/#..###");
    const auto sheet = assets::load(path, {.grid = assets::Grid{2, 1, 1, 1}}).value();
    ASSERT_EQ(sheet.atlas.frames.size(), 4);
    EXPECT_EQ(format_frame(sheet, "0") + format_frame(sheet, "1") + format_frame(sheet, "2"),
              "#..#..");
    EXPECT_FALSE(assets::load(path, {.grid = assets::Grid{0, 1}}));
    EXPECT_FALSE(assets::load(path, {.grid = assets::Grid{7, 1}}));
}

}  // namespace
}  // namespace urto::test
