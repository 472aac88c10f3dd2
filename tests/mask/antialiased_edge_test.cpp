#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <urto/animation.hpp>
#include <urto/mask.hpp>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

struct AlphaImage {
    int width;
    int height;
    std::vector<std::uint8_t> alphas;

    int get_alpha(int x, int y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : alphas[y * width + x];
    }

    /// `index` counts clockwise from the right neighbor, modulo 8.
    int get_neighbor_alpha(Pixel pixel, int index) const {
        constexpr std::array dx{1, 1, 0, -1, -1, -1, 0, 1};
        constexpr std::array dy{0, 1, 1, 1, 0, -1, -1, -1};
        return get_alpha(pixel.x + dx[index % 8], pixel.y + dy[index % 8]);
    }
};

/// The reference implementation: one pixel at a time, over the whole image.
AlphaImage trim_by_reference(AlphaImage image) {
    std::vector<Pixel> candidates;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int alpha = image.get_alpha(x, y);
            const auto is_fading = [&](int i) {
                return image.get_neighbor_alpha({x, y}, i) == 0 &&
                       image.get_neighbor_alpha({x, y}, i + 4) > 2 * alpha;
            };
            if (alpha != 0 && std::ranges::any_of(std::views::iota(0, 8), is_fading))
                candidates.push_back({x, y});
        }
    }
    for (int pass = 0; pass < 2; ++pass) {
        for (const Pixel pixel : candidates) {
            const auto is_empty = [&](int i) { return image.get_neighbor_alpha(pixel, i) == 0; };
            int connectivity = 0;
            for (int i = 0; i < 8; i += 2) {
                if (is_empty(i) && !(is_empty(i + 1) && is_empty(i + 2))) ++connectivity;
            }
            if (connectivity == 1) image.alphas[pixel.y * image.width + pixel.x] = 0;
        }
        std::ranges::reverse(candidates);
    }
    return image;
}

/// Noise with long chains of adjacent edge pixels.
AlphaImage make_random_alpha_image(Random& random, int width, int height) {
    AlphaImage image{width, height,
                     std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
    const double density = random.uniform(0.3, 0.95);
    constexpr std::array<std::uint8_t, 9> levels{1, 2, 3, 30, 60, 127, 128, 254, 255};
    for (std::uint8_t& alpha : image.alphas) {
        if (random.chance(density)) alpha = levels[random.next() % levels.size()];
    }
    return image;
}

std::string trim_to_art(const std::vector<std::uint8_t>& alphas, int width) {
    const int height = static_cast<int>(alphas.size()) / width;
    return format_mask(*Mask::from_alpha(alphas, width, height, {.trim_antialiasing = true}));
}

TEST(TrimAntialiasing, RemovesOuterHalfOfEdge) {
    EXPECT_EQ(trim_to_art({0, 127, 255, 255, 128, 0}, 6), "..###.");
}

TEST(TrimAntialiasing, KeepsHairlinesAndTranslucentFills) {
    EXPECT_EQ(trim_to_art({0, 0, 0, 20, 20, 20, 0, 0, 0}, 3), ".../###/...");
    EXPECT_EQ(trim_to_art({9, 9, 9, 9}, 2), "##/##");
}

TEST(TrimAntialiasing, KeepsPixelThatConnectsItsNeighbors) {
    EXPECT_EQ(trim_to_art({255, 0, 255, 0, 10, 0}, 3), "#.#/.#.");
}

TEST(TrimAntialiasing, IgnoresFormatsWithoutAlpha) {
    const std::vector<std::uint8_t> bytes{0, 10, 255};
    EXPECT_EQ(format_mask(
                  *Mask::from_image({bytes, 3, 1, PixelFormat::gray}, {.trim_antialiasing = true})),
              "###");
}

TEST(TrimAntialiasing, MatchesReferenceForEveryFormatAreaAndThreshold) {
    const std::array<std::pair<PixelFormat, int>, 6> alpha_indices{{{PixelFormat::rgba, 3},
                                                                    {PixelFormat::bgra, 3},
                                                                    {PixelFormat::argb, 0},
                                                                    {PixelFormat::abgr, 0},
                                                                    {PixelFormat::gray_alpha, 1},
                                                                    {PixelFormat::alpha, 0}}};
    Random random(1);
    for (int i = 0; i < 360; ++i) {
        const auto [format, alpha_index] = alpha_indices[i % alpha_indices.size()];
        const int width = random.integer(1, 140);
        const int height = random.integer(1, 20);
        const AlphaImage source = make_random_alpha_image(random, width, height);
        const std::size_t pixel_bytes = bytes_per_pixel(format);
        const std::size_t stride = width * pixel_bytes + random.integer(0, 3);
        std::vector<std::uint8_t> bytes(stride * (height - 1) + width * pixel_bytes);
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x)
                bytes[y * stride + x * pixel_bytes + alpha_index] = source.alphas[y * width + x];
        }
        MaskOptions options{.threshold = random.chance(0.7) ? 0 : 30, .trim_antialiasing = true};
        if (random.chance(0.7)) {
            const int x = random.integer(0, width - 1);
            const int y = random.integer(0, height - 1);
            options.area = {x, y, random.integer(1, width - x), random.integer(1, height - y)};
        }

        const Mask expected =
            *Mask::from_alpha(trim_by_reference(source).alphas, width, height,
                              {.threshold = options.threshold, .area = options.area});
        const ImageView image{bytes, width, height, format, stride};
        run_on_every_target(
            [&] { ASSERT_TRUE(*Mask::from_image(image, options) == expected) << i; });
    }
}

TEST(TrimAntialiasing, AppliesToSheetFrames) {
    const std::vector<std::uint8_t> alphas{0, 10, 255, 255, 10, 0};
    const Animation sheet = *Animation::from_strip({alphas, 6, 1, PixelFormat::alpha}, 2,
                                                   {.mask = {.trim_antialiasing = true}});
    EXPECT_EQ(format_mask(sheet.mask(0)), "..#");
    EXPECT_EQ(format_mask(sheet.mask(1)), "#..");
}

}  // namespace
}  // namespace urto::test
