#include <gtest/gtest.h>

#include <urto/animation.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

TEST(Sheet, ExtractsFramesFromSheetsAndStrips) {
    const Mask pixels = parse_mask("#######/##.#.##/#######/##.####/#######");
    std::vector<std::uint8_t> alpha(35);
    for (int i = 0; i < 35; ++i) alpha[i] = pixels.at(i % 7, i / 7) ? 255 : 0;
    const ImageView image{alpha, 7, 5, PixelFormat::alpha};
    SheetOptions options{.frame_width = 2, .frame_height = 1, .margin = 1, .spacing = 1};
    const Animation sheet = Animation::from_sheet(image, options).value();
    ASSERT_EQ(sheet.frame_count(), 4);
    EXPECT_EQ(format_mask(sheet.mask(0)), "#.");
    EXPECT_EQ(format_mask(sheet.mask(1)), ".#");
    EXPECT_EQ(&sheet.mask(2), &sheet.mask(0));
    EXPECT_EQ(format_mask(sheet.mask(3)), "##");
    EXPECT_EQ(format_mask(Animation::from_strip(image, 2, options)->mask(1)), ".#/##/##");
    EXPECT_FALSE(Animation::from_strip(image, 2));
    EXPECT_FALSE(Animation::from_strip(image, 0));
    options.count = 5;
    EXPECT_FALSE(Animation::from_sheet(image, options));
    EXPECT_FALSE(Animation::from_sheet(image, {}));
}

}  // namespace
}  // namespace urto::test
