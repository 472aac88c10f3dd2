#include <urto/lazy_mask.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

/// A `LazyMask` and its reference, which has one byte per pixel.
struct MaskWithReference {
    LazyMask lazy_mask;
    std::vector<std::uint8_t> pixels;

    bool is_solid(int x, int y) const {
        return x >= 0 && y >= 0 && x < lazy_mask.width() && y < lazy_mask.height() &&
               pixels[y * lazy_mask.width() + x] != 0;
    }

    template <class Predicate>
    void set_reference(const Predicate& solid) {
        std::vector<std::uint8_t> next;
        for (int y = 0; y < lazy_mask.height(); ++y) {
            for (int x = 0; x < lazy_mask.width(); ++x) next.push_back(solid(x, y) ? 1 : 0);
        }
        pixels = next;
    }

    Mask make_expected_mask() const {
        return Mask::from_alpha(pixels, lazy_mask.width(), lazy_mask.height()).value();
    }
};

MaskWithReference make_random_lazy_mask(Random& random) {
    constexpr std::array widths{1, 5, 23, 63, 64, 65, 128, 150, 200, 330, 600};
    const int width = widths[random.next() % widths.size()];
    const int height = random.integer(1, 40);
    const int alpha_index = 3 * random.integer(0, 1);
    const int threshold = random.chance(0.5) ? 250 : random.integer(0, 255);
    const int stride = 4 * width + random.integer(0, 5);
    std::vector<std::uint8_t> bytes(stride * (height - 1) + 4 * width);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
    const ImageView image{bytes, width, height,
                          alpha_index == 0 ? PixelFormat::argb : PixelFormat::bgra,
                          static_cast<std::size_t>(stride)};
    MaskWithReference result{LazyMask::from_image(image, threshold).value(), {}};
    result.set_reference(
        [&](int x, int y) { return bytes[y * stride + 4 * x + alpha_index] > threshold; });
    return result;
}

void check_queries(MaskWithReference& a, MaskWithReference& b, Pixel offset) {
    int count = 0;
    std::optional<Pixel> first;
    for (int y = 0; y < a.lazy_mask.height(); ++y) {
        for (int x = 0; x < a.lazy_mask.width(); ++x) {
            if (!a.is_solid(x, y) || !b.is_solid(x - offset.x, y - offset.y)) continue;
            ++count;
            if (!first || x / 64 < first->x / 64) first = Pixel{x, y};
        }
    }
    ASSERT_EQ(a.lazy_mask.overlap_count(b.lazy_mask, offset), count);
    ASSERT_EQ(a.lazy_mask.overlap_pixel(b.lazy_mask, offset), first);
    ASSERT_EQ(a.lazy_mask.count(), std::ranges::count(a.pixels, 1));
}

void apply_random_edit(Random& random, MaskWithReference& a, const MaskWithReference& b,
                       Pixel offset) {
    const auto brush = [&](int x, int y) { return b.is_solid(x - offset.x, y - offset.y); };
    const Pixel pixel{random.integer(0, a.lazy_mask.width() - 1),
                      random.integer(0, a.lazy_mask.height() - 1)};
    const int choice = random.integer(0, 11);
    if (choice == 0) {
        a.lazy_mask.fill();
        a.set_reference([](int, int) { return true; });
    } else if (choice == 1) {
        a.lazy_mask.clear();
        a.set_reference([](int, int) { return false; });
    } else if (choice == 2) {
        a.lazy_mask.invert();
        a.set_reference([&](int x, int y) { return !a.is_solid(x, y); });
    } else if (choice == 3) {
        a.lazy_mask = a.lazy_mask.overlap_mask(b.lazy_mask, offset);
        a.set_reference([&](int x, int y) { return a.is_solid(x, y) && brush(x, y); });
    } else if (choice == 4) {
        a.lazy_mask = a.lazy_mask.copy();
    } else if (choice == 5) {
        a = make_random_lazy_mask(random);
    } else if (choice <= 7) {
        a.lazy_mask.set(pixel.x, pixel.y, choice == 6);
        a.set_reference(
            [&](int x, int y) { return Pixel{x, y} == pixel ? choice == 6 : a.is_solid(x, y); });
    } else if (choice <= 9) {
        a.lazy_mask.stamp(b.lazy_mask, offset);
        a.set_reference([&](int x, int y) { return a.is_solid(x, y) || brush(x, y); });
    } else {
        a.lazy_mask.erase(b.lazy_mask, offset);
        a.set_reference([&](int x, int y) { return a.is_solid(x, y) && !brush(x, y); });
    }
}

TEST(LazyMask, RandomCallSequenceMatchesReference) {
    run_on_every_target([] {
        Random random(1);
        std::array masks{make_random_lazy_mask(random), make_random_lazy_mask(random),
                         make_random_lazy_mask(random)};
        for (int step = 0; step < 1000; ++step) {
            MaskWithReference& a = masks[random.next() % masks.size()];
            MaskWithReference& b = masks[random.next() % masks.size()];
            const Pixel offset{random.integer(-b.lazy_mask.width(), a.lazy_mask.width()),
                               random.integer(-b.lazy_mask.height(), a.lazy_mask.height())};
            const std::optional<Mask> shared =
                random.chance(0.02) ? std::optional(a.lazy_mask.share()) : std::nullopt;
            if (shared) {
                a.lazy_mask.invert();
                a.set_reference([&](int x, int y) { return !a.is_solid(x, y); });
                ASSERT_EQ(shared->count(), a.make_expected_mask().count());
            }
            apply_random_edit(random, a, b, offset);
            for (int i = random.chance(0.1) ? 5 : 1; i > 0; --i)
                ASSERT_NO_FATAL_FAILURE(check_queries(a, b, offset)) << step;
            if (!random.chance(0.2)) continue;
            ASSERT_EQ(a.lazy_mask.mask(), a.make_expected_mask()) << step;
            ASSERT_EQ(a.lazy_mask.mask().solid_bounds(), a.make_expected_mask().solid_bounds())
                << step;
        }
    });
}

TEST(LazyMask, KeepsDistantEdits) {
    LazyMask lazy_mask(Mask::blank(900, 900).value());
    lazy_mask.set(0, 0, true);
    lazy_mask.set(899, 899, true);
    EXPECT_EQ(lazy_mask.mask().count(), 2);
    EXPECT_EQ(lazy_mask.mask().solid_bounds(), (PixelRect{0, 0, 900, 900}));
}

}  // namespace
}  // namespace urto::test
