#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include <urto/mask.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST(FromImage, AppliesAlphaThreshold) {
    const Bytes alphas{0, 1, 127, 128, 255};
    EXPECT_EQ(format_mask(*Mask::from_alpha(alphas, 5, 1)), ".####");
    EXPECT_EQ(format_mask(*Mask::from_alpha(alphas, 5, 1, {.threshold = 127})), "...##");
    EXPECT_EQ(format_mask(*Mask::from_alpha(alphas, 5, 1, {.threshold = 255})), ".....");
}

TEST(FromImage, AppliesColorKey) {
    const Bytes pixels{255, 0, 0, 255, 0, 0, 0, 255, 254, 1, 0, 255};
    EXPECT_EQ(format_mask(*Mask::from_rgba(pixels, 3, 1, {.key = Color{255, 0, 0}})), ".##");
    EXPECT_EQ(
        format_mask(*Mask::from_rgba(pixels, 3, 1, {.key = Color{255, 0, 0}, .tolerance = 1})),
        ".#.");
}

TEST(FromImage, EveryFormatMatchesPerPixelReference) {
    // One letter per byte; `y` is gray.
    const std::pair<PixelFormat, std::string> layouts[] = {
        {PixelFormat::rgba, "rgba"}, {PixelFormat::bgra, "bgra"}, {PixelFormat::argb, "argb"},
        {PixelFormat::abgr, "abgr"}, {PixelFormat::rgbx, "rgbx"}, {PixelFormat::bgrx, "bgrx"},
        {PixelFormat::rgb, "rgb"},   {PixelFormat::bgr, "bgr"},   {PixelFormat::gray_alpha, "ya"},
        {PixelFormat::gray, "y"},    {PixelFormat::alpha, "a"}};
    Random random(1);
    const auto make_random_level = [&] {
        return static_cast<std::uint8_t>(std::array{0, 1, 128, 254, 255}[random.next() % 5]);
    };
    for (int i = 0; i < 660; ++i) {
        const std::string& channels = layouts[i % 11].second;
        ImageView image{{}, random.integer(1, 200), random.integer(1, 6), layouts[i % 11].first};
        image.stride = image.width * channels.size() + random.integer(0, 1) * random.integer(0, 9);
        // The last row has no padding, so that the sanitizers see any read past it.
        Bytes bytes(image.stride * (image.height - 1) + image.width * channels.size());
        std::ranges::generate(bytes, make_random_level);
        image.bytes = bytes;
        const int left = random.integer(0, image.width - 1);
        const int top = random.integer(0, image.height - 1);
        MaskOptions options{.threshold = make_random_level(),
                            .tolerance = make_random_level() / 2,
                            .area = PixelRect{left, top, random.integer(1, image.width - left),
                                              image.height - top}};
        if (channels != "a" && random.chance(0.6))
            options.key = Color{make_random_level(), make_random_level(), make_random_level()};

        const auto solid = [&](int x, int y) {
            const auto get_channel = [&](const char* names) -> int {
                const std::size_t index = channels.find_first_of(names);
                return index == std::string::npos
                           ? 255
                           : bytes[(top + y) * image.stride + (left + x) * channels.size() + index];
            };
            const bool matches_key =
                options.key &&
                std::max({std::abs(get_channel("ry") - options.key->r),
                          std::abs(get_channel("gy") - options.key->g),
                          std::abs(get_channel("by") - options.key->b)}) <= options.tolerance;
            return get_channel("a") > options.threshold && !matches_key;
        };
        const Mask expected =
            Mask::from_predicate(options.area->width, options.area->height, solid).value();
        run_on_every_target([&] {
            ASSERT_TRUE(Mask::from_image(image, options).value() == expected)
                << channels << " " << i;
        });
    }
}

void expect_rejected(const Result<Mask>& result, const std::string& fragment) {
    ASSERT_FALSE(result) << fragment;
    EXPECT_NE(result.error().message.find(fragment), std::string::npos) << result.error().message;
}

TEST(FromImage, InvalidInputErrorNamesCause) {
    const Bytes bytes(64);
    constexpr int max_int = std::numeric_limits<int>::max();
    expect_rejected(Mask::from_rgba(bytes, 4, 5), "too short");
    expect_rejected(Mask::from_rgba({}, 1, 1), "too short");
    expect_rejected(Mask::from_rgba(bytes, -1, 4), "negative");
    expect_rejected(Mask::from_rgba(bytes, 16385, 0), "limit");
    expect_rejected(Mask::from_rgba(bytes, max_int, max_int), "limit");
    expect_rejected(Mask::from_rgba(bytes, max_int, max_int, {.area = PixelRect{0, 0, 1, 1}}),
                    "too short");
    expect_rejected(Mask::from_image({bytes, 4, 4, PixelFormat::rgba, 15}), "stride");
    expect_rejected(Mask::from_image({bytes, 4, 4, PixelFormat::rgba, ~std::size_t{0}}),
                    "too short");
    expect_rejected(Mask::from_rgba(bytes, 4, 4, {.area = PixelRect{2, 2, 3, 1}}), "outside");
    expect_rejected(Mask::from_rgba(bytes, 4, 4, {.area = PixelRect{max_int, 0, 3, 1}}), "outside");
    expect_rejected(Mask::from_rgba(bytes, 4, 4, {.threshold = 256}), "threshold");
    expect_rejected(Mask::from_rgba(bytes, 4, 4, {.tolerance = -1}), "tolerance");
    expect_rejected(Mask::from_alpha(bytes, 4, 4, {.key = Color{}}), "key");
    EXPECT_EQ(Mask::from_rgba({}, 0, 10)->height(), 10);
}

}  // namespace
}  // namespace urto::test
