// Every query on edges that are parallel, collinear or of zero length to within rounding.

#include <gtest/gtest.h>

#include <format>

#include <urto/contact.hpp>
#include <urto/distance.hpp>
#include <urto/push_out.hpp>
#include <urto/raycast.hpp>
#include <urto/surface_normal.hpp>
#include <urto/sweep.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

using std::numbers::pi;
constexpr int pair_count = 1500;

Vec2 compute_cos_sin(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// A multiple of pi/2 or pi/4, often perturbed by a few ULPs.
double generate_angle(Random& random) {
    const double exact = random.integer(-8, 8) * (random.chance(0.8) ? pi / 2 : pi / 4);
    if (random.chance(0.6)) return exact;
    return exact + random.uniform(-1, 1) * std::pow(10.0, random.integer(-17, -9));
}

/// Integer coordinates make edges collinear and contacts exact.
Vec2 generate_point(Random& random, int extent) {
    if (random.chance(0.2)) return random.point(extent);
    return {4.0 * random.integer(-extent / 4, extent / 4),
            4.0 * random.integer(-extent / 4, extent / 4)};
}

TestCollider generate_collider(Random& random, Vec2 origin) {
    const Vec2 center = origin + generate_point(random, 16);
    const double angle = generate_angle(random);
    const auto generate_length = [&] {
        if (random.chance(0.1)) return random.chance(0.5) ? 0 : 1e-15;
        return 4.0 * random.integer(1, 6);
    };
    switch (random.integer(0, 6)) {
        case 0: return {{}, {}, Circle{center, generate_length() / 2}};
        case 1:
        case 2: return {{}, {}, Box{center, {generate_length(), generate_length()}, angle}};
        case 3:
        case 4:
            return {{},
                    {},
                    Capsule{center, center + compute_cos_sin(angle) * generate_length(),
                            generate_length() / 4}};
        case 5: {
            // The loop may repeat the first vertex, to within rounding.
            const int side_count = random.integer(3, 8);
            const double radius = 4.0 * random.integer(1, 4);
            std::vector<Vec2> points;
            for (int i = random.integer(0, 1); i <= side_count; ++i)
                points.push_back(center +
                                 compute_cos_sin(angle + 2 * pi * i / side_count) * radius);
            return {{}, {}, Polygon::from_points(points).value()};
        }
        default: {
            const auto mask = std::make_shared<Mask>(
                Mask::filled(random.integer(1, 2), random.integer(1, 3)).value());
            return {mask, {*mask, Pose{.position = center, .scale = {4, 4}, .angle = angle}}, {}};
        }
    }
}

/// A collider as one convex shape, for the reference. The masks here are rectangles.
reference::RoundedPolygon get_hull(const TestCollider& collider) {
    if (collider.shape) return reference::make_rounded_polygon(*collider.shape);
    const reference::MaskInstance grid = collider.make_instance();
    const double width = collider.mask->width();
    const double height = collider.mask->height();
    return {{grid.to_world({0, 0}), grid.to_world({width, 0}), grid.to_world({width, height}),
             grid.to_world({0, height})}};
}

double compute_depth(reference::RoundedPolygon a, Vec2 offset, const reference::RoundedPolygon& b) {
    for (Vec2& point : a.points) point += offset;
    return reference::compute_penetration(a, b);
}

/// The greatest depth along a motion, by ternary search: the depth is concave in time.
double find_max_depth(const reference::RoundedPolygon& a, Vec2 motion,
                      const reference::RoundedPolygon& b) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 50; ++i) {
        const double third = (high - low) / 3;
        if (compute_depth(a, motion * (low + third), b) <
            compute_depth(a, motion * (high - third), b)) {
            low += third;
        } else {
            high -= third;
        }
    }
    return compute_depth(a, motion * low, b);
}

std::string describe_hull(const reference::RoundedPolygon& hull) {
    std::string text = std::format("radius {}:", hull.radius);
    for (const Vec2 point : hull.points) text += std::format(" ({}, {})", point.x, point.y);
    return text;
}

struct DegeneratePair {
    TestCollider a;
    TestCollider b;
    reference::RoundedPolygon hull_a = get_hull(a);
    reference::RoundedPolygon hull_b = get_hull(b);
    double depth = reference::compute_penetration(hull_a, hull_b);
    /// The greatest depth that the overlap predicate may call a miss, and a margin for rounding.
    double threshold = std::max(compute_predicate_pixel(a, b), 0.0) / 128 + 1e-6;
};

void for_each_pair(std::uint64_t seed,
                   const std::function<void(const DegeneratePair&, Random&)>& check) {
    Random random(seed);
    for (int i = 0; i < pair_count && !testing::Test::HasFailure(); ++i) {
        const Vec2 origin = random.chance(0.5) ? Vec2{} : Vec2{640, 360};
        const DegeneratePair pair{generate_collider(random, origin),
                                  generate_collider(random, origin)};
        // The overlap predicate measures each pixel alone, so a shape with no width fits between
        // adjacent pixels.
        const auto fits_seam = [](const reference::RoundedPolygon& hull,
                                  const TestCollider& other) {
            return !other.shape && other.mask->count() > 1 &&
                   reference::compute_penetration(hull, hull) < 1e-6;
        };
        if (fits_seam(pair.hull_a, pair.b) || fits_seam(pair.hull_b, pair.a)) continue;
        SCOPED_TRACE(std::format("pair {}\na {}\nb {}", i, describe_hull(pair.hull_a),
                                 describe_hull(pair.hull_b)));
        check(pair, random);
    }
}

TEST(DegenerateInput, RegularHexagonAndHorizontalCapsuleGiveExactResults) {
    std::vector<Vec2> points(6);
    for (int k = 0; k < 6; ++k) points[k] = Vec2{22, 47} + compute_cos_sin(k * pi / 3) * 20;
    EXPECT_NEAR(distance(Polygon::from_points(points).value(), Box{{30, 20}, {40, 16}})->distance,
                19 - 10 * std::numbers::sqrt3, 1e-12);
    const Capsule capsule{{30, 20}, Vec2{30, 20} + compute_cos_sin(2 * pi) * 100, 4};
    EXPECT_TRUE(is_near(*push_out(Box{{32, 31}, {16, 16}, pi}, capsule), {0, 1}, 1e-6));
}

TEST(DegenerateInput, OverlapIsSymmetricAndMatchesReference) {
    for_each_pair(1, [](const DegeneratePair& pair, Random&) {
        const bool hit = overlaps(pair.a, pair.b);
        ASSERT_EQ(hit, overlaps(pair.b, pair.a));
        ASSERT_TRUE(hit ? pair.depth > -1e-9 : pair.depth < pair.threshold) << pair.depth;
    });
}

TEST(DegenerateInput, DistanceIsSymmetricAndMatchesReference) {
    for_each_pair(2, [](const DegeneratePair& pair, Random&) {
        for (const bool swapped : {false, true}) {
            Nearest nearest =
                (swapped ? distance(pair.b, pair.a) : distance(pair.a, pair.b)).value();
            if (swapped) std::swap(nearest.point_a, nearest.point_b);
            ASSERT_NEAR(nearest.distance, std::max(-pair.depth, 0.0), 1e-7);
            ASSERT_NEAR(compute_norm(nearest.point_a - nearest.point_b), nearest.distance, 1e-7);
            ASSERT_GT(reference::compute_penetration({{nearest.point_a}}, pair.hull_a), -1e-6);
            ASSERT_GT(reference::compute_penetration({{nearest.point_b}}, pair.hull_b), -1e-6);
        }
    });
}

TEST(DegenerateInput, PushOutIsSymmetricAndMatchesReference) {
    for_each_pair(3, [](const DegeneratePair& pair, Random&) {
        if (!overlaps(pair.a, pair.b)) return;
        for (const Vec2 push :
             {push_out(pair.a, pair.b).value(), -push_out(pair.b, pair.a).value()}) {
            ASSERT_LT(compute_depth(pair.hull_a, push, pair.hull_b), pair.threshold) << push;
            ASSERT_FALSE(overlaps(pair.a.moved(push), pair.b)) << push;
            ASSERT_LT(compute_norm(push), pair.depth + pair.threshold + 1e-4) << push;
        }
    });
}

TEST(DegenerateInput, SweepIsSymmetricAndMatchesReference) {
    for_each_pair(4, [](const DegeneratePair& pair, Random& random) {
        const Vec2 motion = compute_cos_sin(generate_angle(random)) * (4.0 * random.integer(1, 12));
        SCOPED_TRACE(std::format("motion ({}, {})", motion.x, motion.y));
        if (overlaps(pair.a, pair.b)) return;
        const double max_depth = find_max_depth(pair.hull_a, motion, pair.hull_b);
        for (const bool swapped : {false, true}) {
            const auto hit =
                swapped ? sweep(pair.b, -motion, pair.a) : sweep(pair.a, motion, pair.b);
            ASSERT_TRUE(hit ? max_depth > -1e-6 : max_depth < pair.threshold) << max_depth;
            if (!hit) continue;
            const double depth = compute_depth(pair.hull_a, motion * hit->fraction, pair.hull_b);
            ASSERT_GT(depth, -1e-6);
            ASSERT_LT(find_max_depth(pair.hull_a, motion * hit->fraction, pair.hull_b),
                      pair.threshold);
            ASSERT_NEAR(compute_norm(hit->normal), 1, 1e-9);
            ASSERT_LE(compute_dot_product(hit->normal, swapped ? -motion : motion), 1e-9);
        }
    });
}

TEST(DegenerateInput, RaycastMatchesReference) {
    for_each_pair(5, [](const DegeneratePair& pair, Random& random) {
        const reference::RoundedPolygon start{{pair.hull_a.points[0]}};
        const Vec2 motion = compute_cos_sin(generate_angle(random)) * (4.0 * random.integer(1, 12));
        SCOPED_TRACE(std::format("motion ({}, {})", motion.x, motion.y));
        const auto hit = raycast(start.points[0], start.points[0] + motion, pair.b);
        if (hit && hit->started_inside) {
            ASSERT_GT(reference::compute_penetration(start, pair.hull_b), -1e-6);
            return;
        }
        ASSERT_LT(find_max_depth(start, motion * (hit ? hit->fraction : 1), pair.hull_b), 1e-6);
        if (hit) {
            ASSERT_NEAR(reference::compute_penetration({{hit->point}}, pair.hull_b), 0, 1e-6);
        }
    });
}

TEST(DegenerateInput, SurfaceNormalMatchesReference) {
    for_each_pair(6, [](const DegeneratePair& pair, Random&) {
        const reference::RoundedPolygon point{{pair.hull_a.points[0]}};
        const double gap = -reference::compute_penetration(point, pair.hull_b);
        if (!pair.b.shape || gap < 1e-3) return;
        const Vec2 normal = surface_normal(point.points[0], pair.b, 100).value();
        ASSERT_NEAR(compute_depth(point, normal * -gap, pair.hull_b), 0, 1e-6) << normal;
    });
}

/// The area that two convex shapes share, from the lengths of horizontal lines through both.
double integrate_shared_area(const reference::RoundedPolygon& a,
                             const reference::RoundedPolygon& b) {
    const auto find_interval = [](const reference::RoundedPolygon& shape, double y) {
        std::pair interval{HUGE_VAL, -HUGE_VAL};
        const auto include = [&](double x) {
            interval = {std::min(interval.first, x), std::max(interval.second, x)};
        };
        for (std::size_t i = 0; i < shape.points.size(); ++i) {
            const Vec2 vertex = shape.points[i];
            const Vec2 edge = shape.points[(i + 1) % shape.points.size()] - vertex;
            const double squared = shape.radius * shape.radius - (y - vertex.y) * (y - vertex.y);
            for (const double side : {-1.0, 1.0}) {
                if (squared > 0) include(vertex.x + side * std::sqrt(squared));
                if (edge.y == 0) continue;
                const Vec2 from =
                    vertex + Vec2{edge.y, -edge.x} * (side * shape.radius / compute_norm(edge));
                const double fraction = (y - from.y) / edge.y;
                if (fraction >= 0 && fraction <= 1) include(from.x + edge.x * fraction);
            }
        }
        return interval;
    };
    constexpr double step = 1.0 / 32;
    double area = 0;
    for (int row = -1280; row < 1280; ++row) {
        const double y = a.points[0].y + (row + 0.5) * step;
        const auto [a_left, a_right] = find_interval(a, y);
        const auto [b_left, b_right] = find_interval(b, y);
        area += std::max(std::min(a_right, b_right) - std::max(a_left, b_left), 0.0) * step;
    }
    return area;
}

TEST(DegenerateInput, ContactIsSymmetricAndMatchesReference) {
    for_each_pair(7, [](const DegeneratePair& pair, Random&) {
        const auto forward = contact(pair.a, pair.b);
        const auto backward = contact(pair.b, pair.a);
        ASSERT_EQ(forward.has_value(), overlaps(pair.a, pair.b));
        ASSERT_EQ(forward.has_value(), backward.has_value());
        if (!forward) return;
        ASSERT_NEAR(forward->area, backward->area, 1e-9);
        ASSERT_TRUE(is_near(forward->normal, -backward->normal));
        ASSERT_NEAR(forward->area, integrate_shared_area(pair.hull_a, pair.hull_b), 1);
        ASSERT_GT(reference::compute_penetration({{forward->centroid}}, pair.hull_a), -1e-3);
        ASSERT_GT(reference::compute_penetration({{forward->centroid}}, pair.hull_b), -1e-3);
    });
}

}  // namespace
}  // namespace urto::test
