#pragma once

#include <cmath>
#include <vector>

#include <urto/mask.hpp>

#include "support/test_masks.hpp"

namespace urto::bench {

/// The y of the surface of `get_hills`.
inline double compute_hill_height(double x) {
    return 760 + 90 * std::sin(x / 230) + 14 * std::sin(x / 41) + 1.2 * std::sin(x / 7);
}

/// Hills with a rough surface, 2048 by 1024.
inline const Mask& get_hills() {
    static const Mask mask = Mask::from_predicate(2048, 1024, [](int x, int y) {
                                 return y > compute_hill_height(x);
                             }).value();
    return mask;
}

/// Hills over ground with caves and a few disconnected rocks. Their size and density do not depend
/// on `side`.
inline Mask generate_landscape(int side) {
    std::vector<Vec2> outline{{side * 1.0, side * 1.0}, {0, side * 1.0}};
    for (int x = 0; x <= side; x += 4) {
        outline.push_back(
            {x * 1.0, side / 4.0 + 60 * direction(x / 130.0).y + 25 * direction(x / 41.0).y});
    }
    Mask mask = Mask::from_polygon(side, side, outline).value();
    test::Random random(7);
    for (int cave = 0; cave < side / 128 * (side / 128); ++cave) {
        const Vec2 center{random.uniform(0, side), random.uniform(side / 3.0, side)};
        mask.erase(Capsule{center, center + random.point(70), random.uniform(8, 24)});
        if (cave % 8 == 0) mask.stamp(Circle{center, 5});
    }
    return mask;
}

}  // namespace urto::bench
