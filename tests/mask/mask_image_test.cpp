#include <gtest/gtest.h>

#include <array>
#include <climits>

#include <urto/mask_image.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

/// For each format with color, the byte indices of red, green and blue.
constexpr std::array<std::array<int, 3>, 10> color_bytes{{{0, 1, 2},
                                                          {2, 1, 0},
                                                          {1, 2, 3},
                                                          {3, 2, 1},
                                                          {0, 1, 2},
                                                          {2, 1, 0},
                                                          {0, 1, 2},
                                                          {2, 1, 0},
                                                          {},
                                                          {}}};

/// Random pixels in a narrow range, with padding after every row but the last.
struct RandomImage {
    RandomImage(Random& random, PixelFormat format)
        : view{{}, random.integer(1, 150), random.integer(1, 9), format},
          pixel_bytes(bytes_per_pixel(format)) {
        view.stride = view.width * pixel_bytes + random.integer(0, 5);
        bytes.resize(get_offset(view.width, view.height - 1));
        for (std::uint8_t& byte : bytes) byte = random.integer(0, 7);
        view.bytes = bytes;
    }

    std::size_t get_offset(int x, int y) const { return y * view.stride + x * pixel_bytes; }
    bool contains(int x, int y) const {
        return x >= 0 && y >= 0 && x < view.width && y < view.height;
    }
    int get_channel(int x, int y, int c) const {
        return bytes[get_offset(x, y) + color_bytes[static_cast<int>(view.format)][c]];
    }

    ImageView view;
    int pixel_bytes;
    std::vector<std::uint8_t> bytes;
};

PixelFormat pick_color_format(Random& random) {
    return static_cast<PixelFormat>(random.integer(0, 9));
}

TEST(MatchColor, MatchesPerPixelReference) {
    run_on_every_target([] {
        Random random(1);
        for (int iteration = 0; iteration < 80; ++iteration) {
            const RandomImage a(random, pick_color_format(random));
            const RandomImage b(random,
                                iteration % 2 == 0 ? a.view.format : pick_color_format(random));
            const Mask by_color = match_color(a.view, {1, 4, 3}, {2, 3, 1}).value();
            const Mask by_image = match_image(a.view, b.view, {2, 3, 1}).value();
            for (int i = 0; i < a.view.width * a.view.height; ++i) {
                const int x = i % a.view.width;
                const int y = i / a.view.width;
                const auto is_within_tolerance = [&](int red, int green, int blue) {
                    return std::abs(a.get_channel(x, y, 0) - red) <= 2 &&
                           std::abs(a.get_channel(x, y, 1) - green) <= 3 &&
                           std::abs(a.get_channel(x, y, 2) - blue) <= 1;
                };
                ASSERT_EQ(by_color.at(x, y), is_within_tolerance(1, 4, 3));
                ASSERT_EQ(by_image.at(x, y),
                          b.contains(x, y) &&
                              is_within_tolerance(b.get_channel(x, y, 0), b.get_channel(x, y, 1),
                                                  b.get_channel(x, y, 2)));
            }
        }
    });
}

TEST(Paint, MatchesPerPixelReference) {
    run_on_every_target([] {
        Random random(2);
        for (int iteration = 0; iteration < 150; ++iteration) {
            const Mask mask = generate_random_mask(random, 150);
            const PixelFormat format = pick_color_format(random);
            const RandomImage before(random, format);
            const RandomImage texture(random, format);
            const auto make_random_paint = [&](std::uint8_t shade) {
                Paint paint{.alpha = shade};
                if (random.chance(0.7)) paint.color = Color{shade, shade, shade};
                if (random.chance(0.4)) paint.image = texture.view;
                return paint;
            };
            const PixelRect area{random.integer(-5, 20), random.integer(-5, 3), 120, 7};
            const Pixel position{random.integer(-20, 20), random.integer(-3, 3)};
            const PaintOptions options{make_random_paint(100), make_random_paint(200), area,
                                       position};

            std::vector<std::uint8_t> expected = before.bytes;
            for (int y = std::max(area.y, 0); y < std::min(area.y + 7, mask.height()); ++y) {
                for (int x = std::max(area.x, 0); x < std::min(area.x + 120, mask.width()); ++x) {
                    const Paint& paint = mask.at(x, y) ? options.solid : options.empty;
                    for (int i = 0;
                         before.contains(x + position.x, y + position.y) && i < before.pixel_bytes;
                         ++i) {
                        std::uint8_t& byte =
                            expected[before.get_offset(x + position.x, y + position.y) + i];
                        if (paint.color) byte = paint.alpha;
                        if (paint.image && texture.contains(x, y))
                            byte = texture.bytes[texture.get_offset(x, y) + i];
                    }
                }
            }
            std::vector<std::uint8_t> bytes = before.bytes;
            const ImageView& view = before.view;
            ASSERT_TRUE(
                paint(mask, {bytes, view.width, view.height, format, view.stride}, options));
            ASSERT_EQ(bytes, expected);
        }
    });
}

TEST(Paint, UsesTargetChannelOrder) {
    using Bytes = std::vector<std::uint8_t>;
    const Mask mask = parse_mask("#.");
    EXPECT_EQ(to_rgba(mask), (Bytes{255, 255, 255, 255, 0, 0, 0, 0}));
    EXPECT_EQ(to_alpha(mask), (Bytes{255, 0}));
    EXPECT_TRUE(to_rgba(Mask()).empty());
    Bytes bytes(8, 9);
    paint(mask, {bytes, 2, 1, PixelFormat::abgr}, {.solid = {Color{1, 2, 3}, 4}, .empty = {}});
    EXPECT_EQ(bytes, (Bytes{4, 3, 2, 1, 9, 9, 9, 9}));
}

TEST(Paint, RejectsInvalidImagesAndChangesNothing) {
    const Mask mask = parse_mask("##");
    std::vector<std::uint8_t> bytes(8);
    EXPECT_FALSE(paint(mask, {bytes, 3, 1}));
    EXPECT_FALSE(paint(mask, {bytes, -1, 1}));
    EXPECT_FALSE(paint(mask, {bytes, 2, 1}, {.solid = {.image = ImageView{bytes, 9, 9}}}));
    EXPECT_FALSE(
        paint(mask, {bytes, 2, 1}, {.solid = {.image = ImageView{bytes, 2, 1, PixelFormat::rgb}}}));
    EXPECT_TRUE(paint(mask, {bytes, 2, 1}, {.position = {INT_MIN, INT_MAX}}));
    EXPECT_EQ(bytes, std::vector<std::uint8_t>(8));
    EXPECT_FALSE(match_color({bytes, 3, 1}, {}));
    EXPECT_FALSE(match_color({bytes, 2, 1, PixelFormat::alpha}, {}));
    EXPECT_FALSE(match_image({bytes, 2, 1}, {bytes, 2, 2}));
}

}  // namespace
}  // namespace urto::test
