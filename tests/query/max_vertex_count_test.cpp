// Polygons with `Polygon::max_points` vertices fill the fixed-capacity containers of every query.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <urto/urto.hpp>

namespace urto::test {
namespace {

constexpr double polygon_radius = 20;
constexpr double vertex_angle = 2 * std::numbers::pi / Polygon::max_points;

double compute_length(Vec2 v) { return std::hypot(v.x, v.y); }

Polygon make_regular_polygon(Vec2 center, double angle) {
    std::vector<Vec2> points;
    points.reserve(Polygon::max_points);
    for (int i = 0; i < Polygon::max_points; ++i)
        points.push_back(center + direction(angle + i * vertex_angle) * polygon_radius);
    return Polygon::from_points(points).value();
}

/// The penetration depth by the separating-axis theorem; negative if the two are separated.
double compute_sat_depth(const Polygon& a, const Polygon& b) {
    double depth = HUGE_VAL;
    for (const Polygon* polygon : {&a, &b}) {
        const auto points = polygon->points();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 edge = points[(i + 1) % points.size()] - points[i];
            double edge_depth = -HUGE_VAL;
            for (const Vec2 point : (polygon == &a ? b : a).points()) {
                const Vec2 offset = point - points[i];
                edge_depth = std::max(edge_depth, edge.x * offset.y - edge.y * offset.x);
            }
            depth = std::min(depth, edge_depth / compute_length(edge));
        }
    }
    return depth;
}

/// The parameter is the second polygon's rotation in units of `vertex_angle`. Unless it is 0, no
/// edges are parallel, and the Minkowski difference has 128.
class MaxVertexCount : public testing::TestWithParam<double> {
  protected:
    static Polygon make_rotated(Vec2 center) {
        return make_regular_polygon(center, GetParam() * vertex_angle);
    }

    Polygon obstacle = make_regular_polygon({}, 0);
};

INSTANTIATE_TEST_SUITE_P(Rotations, MaxVertexCount, testing::Values(0.0, 0.31, 0.5));

TEST_P(MaxVertexCount, OverlapAndDistanceMatchSat) {
    for (int i = 0; i < 16; ++i) {
        EXPECT_TRUE(overlaps(make_rotated(direction(i) * 39.9), obstacle));
        const Polygon separated = make_rotated(direction(i) * 40.1);
        EXPECT_FALSE(overlaps(separated, obstacle));
        EXPECT_NEAR(distance(separated, obstacle).value().distance,
                    -compute_sat_depth(separated, obstacle), 1e-3);
    }
}

TEST_P(MaxVertexCount, ConcentricContactCoversTheIncircle) {
    const double inradius = polygon_radius * std::cos(vertex_angle / 2);
    const Contact result = contact(make_rotated({}), obstacle).value();
    EXPECT_GT(result.area, std::numbers::pi * inradius * inradius);
    EXPECT_LT(result.area, std::numbers::pi * polygon_radius * polygon_radius);
    EXPECT_NEAR(compute_length(result.centroid), 0, 1e-9);
    EXPECT_NEAR(contact(make_rotated({}), Circle{{}, 19.99}).value().area, result.area, 1);
}

TEST_P(MaxVertexCount, SweepsStopAtZeroDepth) {
    for (int i = 0; i < 16; ++i) {
        const Vec2 start = direction(i) * 60;
        const double fraction = sweep(make_rotated(start), -start, obstacle).value().fraction;
        EXPECT_NEAR(compute_sat_depth(make_rotated(start * (1 - fraction)), obstacle), 0, 1e-6);
    }
    const Shape shape = make_rotated({});
    EXPECT_NEAR(sweep(shape, {.position = {60, 0}}, {.angle = 0.1}, obstacle).value().fraction,
                1.0 / 3, 1e-3);
}

TEST_P(MaxVertexCount, PushOutMatchesSat) {
    for (const double offset : {0.0, 1e-3, 0.1, 5.0, 30.0, 39.0}) {
        for (int i = 0; i < 8; ++i) {
            const Vec2 center = direction(i) * offset;
            const Vec2 push = push_out(make_rotated(center), obstacle).value();
            EXPECT_NEAR(compute_length(push), compute_sat_depth(make_rotated(center), obstacle),
                        1e-6)
                << offset << " " << i;
            EXPECT_FALSE(overlaps(make_rotated(center + push), obstacle));
        }
    }
}

TEST_P(MaxVertexCount, RaycastAndSurfaceNormalAreRadial) {
    for (int i = 0; i < 16; ++i) {
        const RayHit hit = raycast(direction(i) * 40, {}, make_rotated({})).value();
        EXPECT_NEAR(hit.fraction, 0.5, 1e-3);
        const Vec2 normal = surface_normal(hit.point, make_rotated({})).value();
        EXPECT_LE(compute_length(normal - direction(i)), vertex_angle);
    }
}

TEST_P(MaxVertexCount, MoverDepenetratesAndLands) {
    const Move move = move_and_slide(make_rotated({0, -30}), {0, 5}, obstacle).value();
    EXPECT_TRUE(move.on_floor);
    EXPECT_NEAR(move.offset.y, -10, 0.1);
}

TEST_P(MaxVertexCount, QueriesAgainstMasksAndRoundedShapesSucceed) {
    const Sprite sprite(Mask::filled(8, 8).value(), Pose{.origin = {4, 4}, .angle = 0.2});
    const Capsule capsule{{-3, -1}, {3, 1}, 4};
    for (const Collider other : {Collider(sprite), Collider(capsule)}) {
        const Vec2 push = push_out(make_rotated({}), other).value();
        EXPECT_NEAR(compute_length(push), polygon_radius + 4, 0.1);
        EXPECT_FALSE(overlaps(make_rotated(push), other));
        const double gap = distance(make_rotated(push * 2), other).value().distance;
        EXPECT_NEAR(gap, compute_length(push), 0.1);
        EXPECT_NEAR(sweep(make_rotated(push * 2), push * -2, other).value().fraction, 0.5, 1e-3);
    }
}

}  // namespace
}  // namespace urto::test
