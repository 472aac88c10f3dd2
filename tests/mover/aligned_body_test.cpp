#include "mover/aligned_body.hpp"

#include <gtest/gtest.h>

#include "mask/access.hpp"
#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

/// A pair of pixels, by where it starts to overlap along the motion and where it is across it.
struct PairEntry {
    double distance = HUGE_VAL;
    double lateral = 0;
};

TEST(AlignedBody, FindsTheOutermostOfTheFirstPairs) {
    Random random(1);
    int hit_count = 0;
    for (int i = 0; i < 4000; ++i) {
        SCOPED_TRACE(i);
        const Mask body = generate_random_mask(random, i % 20 == 0 ? 47 : 10);
        const Mask level = generate_random_mask(random, i % 20 == 0 ? 80 : 16);
        const Vec2 position{random.integer(-48, 4 * level.width()) / 4.0,
                            random.integer(-48, 4 * level.height()) / 4.0};
        const Sprite a{
            body,
            Pose{.position = position, .flip_x = random.chance(0.5), .flip_y = random.chance(0.5)}};
        const Sprite b{level};
        if (body.count() == 0 || level.count() == 0 || overlaps(a, b)) continue;
        const Vec2 axis = std::array<Vec2, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}[i % 4];
        const double max_distance = random.integer(0, 30) / 4.0 + 0.1;

        const reference::MaskInstance grid(body, a.transform());
        const auto compute_entry = [&](Pixel p, Pixel q) {
            const Vec2 from = grid.to_world({p.x + 0.5, p.y + 0.5});
            const Vec2 to{q.x + 0.5, q.y + 0.5};
            const Vec2 across{axis.y, axis.x};
            const double distance = compute_dot_product(to - from, axis) - 1;
            const bool meets = std::abs(compute_dot_product(to - from, across)) < 1 &&
                               distance >= 0 && distance < max_distance;
            return meets ? PairEntry{distance, compute_dot_product(to + from, across)}
                         : PairEntry{};
        };
        double first_distance = HUGE_VAL;
        std::vector<double> expected;
        for (int p = 0; p < body.width() * body.height(); ++p) {
            const Pixel body_pixel{p % body.width(), p / body.width()};
            const Vec2 center = grid.to_world({body_pixel.x + 0.5, body_pixel.y + 0.5});
            for (int q = 0; q < 21 * 21 && body.at(body_pixel.x, body_pixel.y); ++q) {
                const Pixel pixel{static_cast<int>(center.x) + q % 21 - 10,
                                  static_cast<int>(center.y) + q / 21 - 10};
                const PairEntry entry =
                    level.at(pixel.x, pixel.y) ? compute_entry(body_pixel, pixel) : PairEntry{};
                if (entry.distance < first_distance) expected.clear();
                first_distance = std::min(first_distance, entry.distance);
                if (entry.distance == first_distance && entry.distance < HUGE_VAL)
                    expected.push_back(entry.lateral);
            }
        }

        const auto candidates =
            detail::AlignedBody(&detail::Access::get_instance(a))
                .find_candidates(detail::Access::get_instance(b), {}, axis * max_distance)
                .value();
        ASSERT_EQ(candidates.empty(), expected.empty());
        if (expected.empty()) continue;
        ++hit_count;
        const PairEntry first = compute_entry(candidates[0].a, candidates[0].b);
        const PairEntry last = compute_entry(candidates.back().a, candidates.back().b);
        ASSERT_TRUE(first.distance == first_distance && last.distance == first_distance);
        ASSERT_EQ(std::min(first.lateral, last.lateral), std::ranges::min(expected));
        ASSERT_EQ(std::max(first.lateral, last.lateral), std::ranges::max(expected));
    }
    EXPECT_GT(hit_count, 200);
}

}  // namespace
}  // namespace urto::test
