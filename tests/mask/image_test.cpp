#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include <urto/image.hpp>
#include <urto/lazy_mask.hpp>

namespace urto::test {
namespace {

std::string get_validation_message(const ImageView& image) {
    const Status status = validate_image(image);
    return status ? "" : status.error().message;
}

TEST(ValidateImage, AcceptsEmptyImagesAndUnpaddedLastRow) {
    const std::vector<std::uint8_t> bytes(20000);
    EXPECT_TRUE(validate_image({}));
    EXPECT_TRUE(validate_image({{}, 0, 7}));
    EXPECT_TRUE(validate_image({bytes, 2, 2, PixelFormat::rgba, 19992}));
    EXPECT_TRUE(validate_image({bytes, 20000, 1, PixelFormat::gray}));
}

TEST(ValidateImage, ErrorsNameFieldAndValue) {
    const std::vector<std::uint8_t> bytes(16);
    EXPECT_EQ(get_validation_message({bytes, -1, 0}),
              "image width and height must not be negative, got -1x0");
    EXPECT_EQ(get_validation_message({bytes, 1, 1, static_cast<PixelFormat>(15)}),
              "image format must be a PixelFormat enumerator, got 15");
    EXPECT_EQ(get_validation_message({bytes, 2, 2, PixelFormat::rgba, 7}),
              "image stride must be 0 or >= the row size (8 bytes), got 7");
    EXPECT_EQ(get_validation_message({bytes, 2, 2, PixelFormat::rgba, 9}),
              "image buffer of 16 bytes is too short for 2x2 pixels with a stride of 9 bytes");
}

TEST(ValidateImage, AppliesToLazyMask) {
    const std::vector<std::uint8_t> bytes(15);
    EXPECT_FALSE(LazyMask::from_image({bytes, 2, 2}, 0));
}

}  // namespace
}  // namespace urto::test
