#include "support/sprites.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>

#include <urto/assets.hpp>
#include <urto/overlap.hpp>

#include "support/bench.hpp"
#include "support/test_masks.hpp"

namespace urto::bench {
namespace {

using ImagesBySize = std::array<std::vector<SpriteImage>, 4>;

void add_image(ImagesBySize& images, SpriteImage sprite_image) {
    const int side = std::max(sprite_image.width, sprite_image.height);
    images[side <= 32     ? 0
           : side <= 128  ? 1
           : side <= 1024 ? 2
                          : 3]
        .push_back(std::move(sprite_image));
}

ImagesBySize load_images() {
    std::vector<std::filesystem::path> paths(
        std::filesystem::recursive_directory_iterator(get_sprite_directory()), {});
    std::ranges::sort(paths);
    ImagesBySize images;
    for (const auto& path : paths) {
        if (path.extension() != ".png" && path.extension() != ".PNG") continue;
        auto image = assets::load_image(path);
        if (!image) {
            std::fprintf(stderr, "skipped: %s\n", image.error().message.c_str());
            continue;
        }
        Mask mask = Mask::from_image(image->view()).value();
        if (mask.count() == 0) continue;
        add_image(images, {path.stem().string(),
                           image->width,
                           image->height,
                           {image->pixels.begin(), image->pixels.end()},
                           std::move(mask)});
    }
    return images;
}

/// Lobed rocks and stars, or rolling ground with caves.
Mask generate_mask(test::Random& random, int side) {
    const int height = side * random.integer(60, 100) / 100;
    const int lobes = random.integer(2, 7);
    const double amplitude = random.uniform(0.05, 0.3);
    return Mask::from_predicate(
               side, height,
               [&](int x, int y) {
                   const Vec2 p{(2 * x + 1.0) / side - 1, (2 * y + 1.0) / height - 1};
                   if (side > 1024)
                       return p.y > amplitude * std::sin(p.x * 9) &&
                              std::sin(p.x * 14) * std::sin(p.y * 8) < 0.7;
                   return std::hypot(p.x, p.y) <
                          1 - amplitude + amplitude * std::sin(lobes * std::atan2(p.y, p.x));
               })
        .value();
}

ImagesBySize create_images() {
    ImagesBySize images = get_sprite_directory().empty() ? ImagesBySize{} : load_images();
    constexpr std::array<std::array<int, 3>, 4> size_ranges{
        {{14, 32, 15}, {40, 128, 25}, {130, 300, 19}, {1200, 1300, 2}}};
    test::Random random(1);
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (!images[i].empty()) continue;
        std::fprintf(stderr, "using generated images for the %s sprites\n",
                     get_name(static_cast<Size>(i)));
        const auto [low, high, count] = size_ranges[i];
        for (int k = 0; k < count; ++k)
            add_image(images, make_sprite_image("generated",
                                                generate_mask(random, random.integer(low, high))));
    }
    return images;
}

}  // namespace

SpriteImage make_sprite_image(const std::string& name, Mask mask) {
    std::vector<std::uint8_t> rgba;
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) rgba.insert(rgba.end(), 4, mask.at(x, y) ? 255 : 0);
    }
    return {name, mask.width(), mask.height(), std::move(rgba), std::move(mask)};
}

const char* get_name(Size size) {
    return std::array{"small", "medium", "large", "terrain"}[static_cast<std::size_t>(size)];
}

const char* get_name(PairDistribution distribution) {
    return distribution == PairDistribution::aabb_overlap ? "box" : "graze";
}

const std::vector<SpriteImage>& get_sprite_images(Size size) {
    static const ImagesBySize images = create_images();
    return images[static_cast<std::size_t>(size)];
}

std::vector<const SpriteImage*> list_sprite_images(std::initializer_list<Size> sizes) {
    std::vector<const SpriteImage*> images;
    for (const Size size : sizes) {
        for (const SpriteImage& image : get_sprite_images(size)) images.push_back(&image);
    }
    return images;
}

void position_pair(PosedPair& pair, PairDistribution distribution, bool integer_offset,
                   std::uint64_t seed) {
    test::Random random(seed);
    const Sprite a = pair.a.make_sprite();
    const Sprite b = pair.b.make_sprite();
    const Vec2 low = a.bounds().min - b.bounds().max;
    const Vec2 high = a.bounds().max - b.bounds().min;
    Vec2 offset{random.uniform(low.x, high.x), random.uniform(low.y, high.y)};
    if (distribution == PairDistribution::grazing) {
        // Approach from a random direction, along a line through a random overlapping offset.
        for (int attempt = 0; attempt < 1000 && !overlaps(a, b.moved(offset)); ++attempt) {
            offset = {random.uniform(low.x, high.x), random.uniform(low.y, high.y)};
        }
        const Vec2 heading = direction(random.uniform(0, 2 * std::numbers::pi));
        double distance = std::ceil(std::hypot(high.x - low.x, high.y - low.y));
        while (distance > 0 && !overlaps(a, b.moved(offset + heading * distance))) distance -= 1;
        for (double step = 0.5; step > 0.01; step /= 2) {
            if (overlaps(a, b.moved(offset + heading * (distance + step)))) distance += step;
        }
        offset += heading * (distance + random.uniform(-2, 2));
    }
    pair.b.pose.position +=
        integer_offset ? Vec2{std::round(offset.x), std::round(offset.y)} : offset;
}

std::vector<PosedPair> generate_pairs(const std::vector<SpriteImage>& from,
                                      PairDistribution distribution, bool rotated, int count) {
    test::Random random(2);
    const auto posed = [&] {
        const SpriteImage& sprite_image = from[random.next() % from.size()];
        if (!rotated) return PosedImage{&sprite_image, {}};
        const double scale = random.uniform(0.75, 1.5);
        return PosedImage{&sprite_image,
                          {.position = random.point(1),
                           .origin = sprite_image.get_center(),
                           .scale = {scale, scale},
                           .angle = random.uniform(0, 2 * std::numbers::pi)}};
    };
    std::vector<PosedPair> pairs;
    for (int i = 0; i < count; ++i) {
        pairs.push_back({posed(), posed()});
        position_pair(pairs.back(), distribution, !rotated, random.next());
    }
    return pairs;
}

}  // namespace urto::bench
