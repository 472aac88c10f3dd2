#pragma once

#include <vector>

#include <urto/shapes.hpp>

#include "support/test_masks.hpp"

namespace urto::test {

/// A circle, box, capsule or convex polygon that extends up to about `size` from `center`.
inline Shape generate_random_shape(Random& random, Vec2 center, double size) {
    const auto generate_extent = [&] { return size * random.uniform(0.02, 1); };
    switch (random.integer(0, 3)) {
        case 0: return Circle{center, generate_extent()};
        case 1:
            return Box{center,
                       {generate_extent(), generate_extent()},
                       random.chance(0.3) ? 0 : random.uniform(0, 7)};
        case 2: return Capsule{center, center + random.point(size), generate_extent() / 2};
        default: {
            const Vec2 radii{generate_extent(), generate_extent()};
            std::vector<Vec2> points;
            for (double angle = random.uniform(0, 1); angle < 6.2;
                 angle += random.uniform(0.3, 1.7)) {
                points.push_back(center +
                                 Vec2{direction(angle).x * radii.x, direction(angle).y * radii.y});
            }
            return Polygon::from_points(points).value();
        }
    }
}

}  // namespace urto::test
