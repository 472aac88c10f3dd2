#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <urto/describe.hpp>

#include "analysis/island_reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using Ring = std::vector<Vec2>;

double compute_orientation(Vec2 a, Vec2 b, Vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double compute_distance(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 d = b - a;
    const double t = ((point.x - a.x) * d.x + (point.y - a.y) * d.y) / (d.x * d.x + d.y * d.y);
    const Vec2 offset = a + d * std::clamp(t, 0.0, 1.0) - point;
    return std::sqrt(offset.x * offset.x + offset.y * offset.y);
}

double compute_distance(Vec2 point, const Ring& ring) {
    double min_distance = compute_distance(point, ring.back(), ring[0]);
    for (std::size_t i = 1; i < ring.size(); ++i) {
        min_distance = std::min(min_distance, compute_distance(point, ring[i - 1], ring[i]));
    }
    return min_distance;
}

double compute_signed_area(const Ring& ring) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += compute_orientation(ring[0], ring[i - 1], ring[i]);
    return sum / 2;
}

bool is_point_in_ring(const Ring& ring, Vec2 point) {
    bool inside = false;
    Vec2 a = ring.back();
    for (const Vec2 b : ring) {
        if ((a.y > point.y) != (b.y > point.y) &&
            (compute_orientation(a, b, point) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
        a = b;
    }
    return inside;
}

std::vector<Ring> collect_rings(const std::vector<Outline>& actual) {
    std::vector<Ring> rings;
    for (const Outline& outline : actual) {
        rings.push_back(outline.outer);
        rings.insert(rings.end(), outline.holes.begin(), outline.holes.end());
    }
    return rings;
}

void expect_valid_outlines(const std::vector<Outline>& actual) {
    for (const Outline& outline : actual) {
        ASSERT_GT(compute_signed_area(outline.outer), 0);
        for (const Ring& hole : outline.holes) {
            ASSERT_LT(compute_signed_area(hole), 0);
            ASSERT_TRUE(is_point_in_ring(outline.outer, hole[0]));
        }
    }
    std::vector<std::pair<Vec2, Vec2>> edges;
    for (const Ring& ring : collect_rings(actual)) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
        }
    }
    for (const auto& [a, b] : edges) {
        int points_on_edge = 0;
        for (const auto& [c, d] : edges) {
            if (compute_orientation(a, b, c) == 0 && compute_distance(c, a, b) < 1e-9)
                ++points_on_edge;
            ASSERT_FALSE(compute_orientation(a, b, c) * compute_orientation(a, b, d) < 0 &&
                         compute_orientation(c, d, a) * compute_orientation(c, d, b) < 0);
        }
        ASSERT_EQ(points_on_edge, 2);
    }
}

TEST(Outlines, FollowPixelEdgesInFrameCoordinates) {
    const Mask ring = parse_mask("###/#.#/###").with_frame({{{0, 0}, {9, 9}}, {1, 0}, 2}).value();
    const std::vector<Outline> actual = outlines(ring).value();
    ASSERT_EQ(actual.size(), 1U);
    EXPECT_EQ(actual[0].outer, (Ring{{1, 0}, {7, 0}, {7, 6}, {1, 6}}));
    EXPECT_EQ(actual[0].holes, (std::vector<Ring>{{{5, 2}, {3, 2}, {3, 4}, {5, 4}}}));
    EXPECT_EQ(outlines(parse_mask("##.#"), {.min_count = 2})->size(), 1U);
    EXPECT_FALSE(outlines(ring, {.tolerance = -1}));
    EXPECT_FALSE(outlines(ring, {.tolerance = NAN}));
}

TEST(Outlines, SimplifyAStaircaseToOneEdge) {
    const Mask slope =
        Mask::from_predicate(90, 30, [](int x, int y) { return x + 3 * y >= 87; }).value();
    EXPECT_LE(outlines(slope, {.tolerance = 1.5}).value()[0].outer.size(), 4U);
}

TEST(Outlines, AreValidPolygonsWithinTheTolerance) {
    Random random(4);
    for (int iteration = 0; iteration < 200; ++iteration) {
        SCOPED_TRACE(iteration);
        const Mask mask = make_random_terrain(random, iteration % 10 == 0 ? 48 : 22);
        const auto connectivity = static_cast<Connectivity>(iteration % 2);
        const std::vector<Outline> exact = outlines(mask, {.connectivity = connectivity}).value();
        const auto pixels = flood_fill_islands(mask, connectivity);
        ASSERT_EQ(exact.size(), pixels.size());
        ASSERT_NO_FATAL_FAILURE(expect_valid_outlines(exact));
        const std::vector<Ring> rings = collect_rings(exact);
        for (int i = 0; i < mask.width() * mask.height(); ++i) {
            const Pixel p{i % mask.width(), i / mask.width()};
            const auto enclosing_count = std::ranges::count_if(rings, [&](const Ring& ring) {
                return is_point_in_ring(ring, {p.x + 0.5, p.y + 0.5});
            });
            ASSERT_EQ(enclosing_count % 2 == 1, mask.at(p.x, p.y));
        }

        const double tolerance = std::pow(2, random.uniform(-1, 4));
        const std::vector<Outline> simplified = outlines(mask, {tolerance, connectivity}).value();
        ASSERT_NO_FATAL_FAILURE(expect_valid_outlines(simplified));
        const std::vector<Ring> simplified_rings = collect_rings(simplified);
        ASSERT_EQ(simplified_rings.size(), rings.size());
        for (std::size_t i = 0; i < rings.size(); ++i) {
            for (const Vec2 point : rings[i]) {
                ASSERT_LE(compute_distance(point, simplified_rings[i]), tolerance + 1e-9);
            }
            for (std::size_t k = 0; k < rings.size(); ++k) {
                if (k == i) continue;
                ASSERT_EQ(is_point_in_ring(simplified_rings[i], simplified_rings[k][0]),
                          is_point_in_ring(rings[i], rings[k][0]));
            }
        }
    }
}

}  // namespace
}  // namespace urto::test
