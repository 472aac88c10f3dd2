// The MTV search loses no region, whether or not its queue overflows.

#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <random>

#include <urto/urto.hpp>

#include "query/push_out/mtv_search.hpp"

namespace urto::test {
namespace {

/// Each pixel is solid with a probability of `percent` / 100.
Mask make_noise_mask(std::mt19937& generator, int side, unsigned percent) {
    return Mask::from_predicate(side, side, [&](int, int) { return generator() % 100 < percent; })
        .value();
}

/// For two sprites on one integer grid, the free translations are unions of grid squares, edges
/// and points, so the shortest is an integer vector.
double find_shortest_by_enumeration(const Sprite& a, const Sprite& b, int radius) {
    double shortest = HUGE_VAL;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            const double length = std::hypot(x, y);
            if (length < shortest && !overlaps(a.moved({1.0 * x, 1.0 * y}), b)) shortest = length;
        }
    }
    return shortest;
}

TEST(PushOut, FindsTheShortestTranslationInNoiseAtAnyQueueCapacity) {
    std::mt19937 generator(1);
    for (unsigned i = 0; i < 12; ++i) {
        const Sprite a(make_noise_mask(generator, 10, 20), Pose{.position = {55, 55}});
        const Sprite b(make_noise_mask(generator, 120, 15 + 2 * i));
        const double expected = find_shortest_by_enumeration(a, b, 70);
        for (const std::size_t capacity : {std::size_t{4}, detail::max_queued_regions}) {
            const Vec2 push = detail::find_mtv(detail::PrimitiveSet(a), {}, detail::PrimitiveSet(b),
                                               no_limit, true, capacity)
                                  .value();
            EXPECT_FALSE(overlaps(a.moved(push), b)) << i << " " << capacity;
            EXPECT_NEAR(std::hypot(push.x, push.y), expected, 0.4) << i << " " << capacity;
        }
    }
}

}  // namespace
}  // namespace urto::test
