#include <gtest/gtest.h>

#include <cstddef>

#include "geometry/polygon_clipping.hpp"

namespace urto::test {
namespace {

using TestPolygon = detail::LabeledPolygon<bool, 32>;

double compute_area(const TestPolygon& polygon) {
    double area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i)
        area += detail::cross(polygon[i].position, polygon.get_cyclic_next(i).position) / 2;
    return area;
}

/// The rectangle from (0, -10) to (20, 0), whose edge on y = 0 zigzags by rounding error.
TestPolygon make_noisy_rectangle() {
    TestPolygon polygon;
    polygon.push_back({{0, -10}, true});
    polygon.push_back({{20, -10}, true});
    for (int x = 20; x >= 0; --x) polygon.push_back({{1.0 * x, x % 2 == 0 ? 1e-15 : -1e-15}, true});
    return polygon;
}

TEST(ClipPolygon, AddsAtMostOneVertexWhenRoundingCrossesTheLineRepeatedly) {
    const TestPolygon polygon = make_noisy_rectangle();
    TestPolygon clipped;
    detail::clip_polygon(polygon, {0, 1}, 0, false, clipped);
    EXPECT_LE(clipped.size(), polygon.size() + 1);
    EXPECT_NEAR(compute_area(clipped), 200, 1e-9);

    detail::clip_polygon(polygon, {0, -1}, 0, false, clipped);
    EXPECT_LE(clipped.size(), polygon.size() + 1);
    EXPECT_NEAR(compute_area(clipped), 0, 1e-9);
}

TEST(SlicePolygon, SlicesPartitionThePolygon) {
    const TestPolygon polygon = make_noisy_rectangle();
    const TestPolygon first = detail::slice_polygon(polygon, 0, 7);
    const TestPolygon second = detail::slice_polygon(polygon, 7, polygon.size());
    EXPECT_NEAR(compute_area(first) + compute_area(second), 200, 1e-9);
    EXPECT_FALSE(first.back().label);
    EXPECT_FALSE(second.back().label);
}

}  // namespace
}  // namespace urto::test
