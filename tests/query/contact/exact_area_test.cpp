// Compares the contact of two masks with the sum of every pair of their pixels, clipped.

#include <gtest/gtest.h>

#include <urto/contact.hpp>
#include <urto/world.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

using std::numbers::pi;
constexpr Rect empty_bounds{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

double compute_cross_product(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

Rect extend_bounds(Rect bounds, const std::vector<Vec2>& points) {
    for (const Vec2 point : points) {
        bounds = {{std::min(bounds.min.x, point.x), std::min(bounds.min.y, point.y)},
                  {std::max(bounds.max.x, point.x), std::max(bounds.max.y, point.y)}};
    }
    return bounds;
}

/// The part of the convex polygon `subject` inside the convex polygon `clipper`, whose edges move
/// outward by `margin`.
std::vector<Vec2> clip_to_polygon(std::vector<Vec2> subject, const std::vector<Vec2>& clipper,
                                  double margin) {
    const double winding = compute_cross_product(clipper[1] - clipper[0], clipper[2] - clipper[1]);
    for (std::size_t i = 0; i < clipper.size(); ++i) {
        const Vec2 side = clipper[(i + 1) % clipper.size()] - clipper[i];
        const Vec2 edge = side / std::copysign(compute_norm(side), winding);
        std::vector<Vec2> clipped;
        for (std::size_t j = 0; j < subject.size(); ++j) {
            const Vec2 from = subject[j];
            const Vec2 to = subject[(j + 1) % subject.size()];
            const double from_depth = compute_cross_product(edge, from - clipper[i]) + margin;
            const double to_depth = compute_cross_product(edge, to - clipper[i]) + margin;
            if (from_depth >= 0) clipped.push_back(from);
            if ((from_depth >= 0) != (to_depth >= 0))
                clipped.push_back(from + (to - from) * (from_depth / (from_depth - to_depth)));
        }
        subject = std::move(clipped);
    }
    return subject;
}

struct ClippedRegion {
    double area = 0;
    Vec2 centroid;
    /// Of the pixel pairs that share over 1e-6 of a pixel, and of those that intersect once one is
    /// inflated by `margin`. They differ only where edges nearly touch.
    Rect inner_bounds = empty_bounds;
    Rect outer_bounds = empty_bounds;
};

ClippedRegion clip_pixel_pairs(const TestCollider& a, const TestCollider& b, double pixel_size,
                               double margin) {
    const std::vector<reference::RoundedPolygon> pixels_b = b.list_elements();
    std::vector<Rect> bounds_b;
    bounds_b.reserve(pixels_b.size());
    for (const auto& pixel : pixels_b)
        bounds_b.push_back(extend_bounds(empty_bounds, pixel.points));
    ClippedRegion total;
    for (const auto& pixel : a.list_elements()) {
        const Rect bounds = extend_bounds(empty_bounds, pixel.points);
        for (std::size_t i = 0; i < pixels_b.size(); ++i) {
            if (std::max({bounds.min.x - bounds_b[i].max.x, bounds_b[i].min.x - bounds.max.x,
                          bounds.min.y - bounds_b[i].max.y, bounds_b[i].min.y - bounds.max.y}) >
                std::abs(margin))
                continue;
            total.outer_bounds = extend_bounds(
                total.outer_bounds, clip_to_polygon(pixel.points, pixels_b[i].points, margin));
            const std::vector<Vec2> part = clip_to_polygon(pixel.points, pixels_b[i].points, 0);
            double part_area = 0;
            for (std::size_t j = 2; j < part.size(); ++j) {
                const double area =
                    std::abs(compute_cross_product(part[j - 1] - part[0], part[j] - part[0])) / 2;
                if (area == 0) continue;
                part_area += area;
                total.area += area;
                total.centroid +=
                    ((part[0] + part[j - 1] + part[j]) / 3 - total.centroid) * (area / total.area);
            }
            if (part_area > 1e-6 * pixel_size * pixel_size)
                total.inner_bounds = extend_bounds(total.inner_bounds, part);
        }
    }
    return total;
}

bool contains_bounds(const Rect& outer, const Rect& inner, double tolerance) {
    return outer.min.x <= inner.min.x + tolerance && outer.min.y <= inner.min.y + tolerance &&
           outer.max.x >= inner.max.x - tolerance && outer.max.y >= inner.max.y - tolerance;
}

/// Checks `contact(a, b)` on every target. Edges within `touch_margin` pixels may extend the
/// bounds; if it is negative, edges that only touch must not. Returns whether `a` and `b` overlap.
bool check_contact(const TestCollider& a, const TestCollider& b, double touch_margin = -1e-11) {
    const std::optional<Contact> result = contact(a, b);
    EXPECT_EQ(result.has_value(), overlaps(a, b));
    if (!result) return false;
    const double pixel_size = compute_predicate_pixel(a, b);
    const double max_error = 1e-6 * pixel_size;
    const ClippedRegion expected = clip_pixel_pairs(a, b, pixel_size, touch_margin * pixel_size);
    EXPECT_NEAR(result->area, expected.area, max_error * (pixel_size + std::sqrt(expected.area)));
    EXPECT_TRUE(is_near(result->centroid, expected.centroid,
                        max_error * (1 + pixel_size * pixel_size / expected.area)));
    EXPECT_PRED3(contains_bounds, result->bounds, expected.inner_bounds, max_error);
    EXPECT_PRED3(contains_bounds, expected.outer_bounds, result->bounds, max_error);
    run_on_every_target([&] {
        const Contact swapped = contact(b, a).value();
        EXPECT_EQ(swapped.area, result->area);
        EXPECT_EQ(swapped.bounds, result->bounds);
        EXPECT_EQ(swapped.centroid, result->centroid);
        EXPECT_EQ(swapped.normal, -result->normal);
    });
    return true;
}

TestCollider make_collider(Mask mask, const Transform& transform) {
    const auto shared = std::make_shared<Mask>(std::move(mask));
    return {shared, Sprite(*shared, transform), {}};
}

/// Checks `count` random pairs of masks, posed by `generate_transform(random, is_first)`.
template <class Generate>
void check_random_pairs(int count, int max_side, Generate generate_transform,
                        double touch_margin = -1e-11) {
    Random random(5);
    int hit_count = 0;
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
        SCOPED_TRACE(i);
        const auto generate_collider = [&](bool is_first) {
            Mask mask = generate_random_mask(random, max_side);
            Transform m = generate_transform(random, is_first);
            const int column = mask.width() / 2;
            const int row = mask.height() / 2;
            m.tx -= m.a * column + m.c * row;
            m.ty -= m.b * column + m.d * row;
            return make_collider(std::move(mask), m);
        };
        const TestCollider a = generate_collider(true);
        const TestCollider b = generate_collider(false);
        hit_count += check_contact(a, b, touch_margin) ? 1 : 0;
    }
    EXPECT_GT(hit_count, count / 4);
}

Transform make_matrix(Vec2 position, Vec2 scale, double angle, double shear = 0) {
    const Vec2 x{std::cos(angle), std::sin(angle)};
    const Vec2 y = Vec2{-x.y, x.x} + x * shear;
    return {x.x * scale.x, x.y * scale.x, y.x * scale.y, y.y * scale.y, position.x, position.y};
}

/// A scale at which many grid lines coincide with those of another, with any flip.
Vec2 generate_round_scale(Random& random) {
    constexpr std::array scales{1.0, 2.0, -1.0, 0.5, 1.5, -3.0, 1.0 / 3, 1.1};
    return {scales[random.integer(0, 7)], scales[random.integer(0, 7)]};
}

Vec2 generate_round_position(Random& random) {
    return {random.integer(-6, 6) / 2.0, random.integer(-6, 6) / 2.0};
}

TEST(ExactContact, MeasuresThinOverlapOfNearlyEqualScales) {
    const Sprite first = make_box_sprite(200, 50, {});
    const Sprite second{Mask::filled(200, 50).value(),
                        Pose{.position = {0, 49.51}, .scale = {1.0001, 1.0001}}};
    run_on_every_target([&] {
        const Contact result = contact(first, second).value();
        EXPECT_NEAR(result.area, 98, 1e-9);
        EXPECT_TRUE(is_near(result.centroid, {100, 49.755}));
        EXPECT_TRUE(is_near(result.bounds.min, {0, 49.51}));
        EXPECT_TRUE(is_near(result.bounds.max, {200, 50}));
        EXPECT_TRUE(is_near(result.normal, {0, -1}, 0.02));
    });
}

TEST(ExactContact, MeasuresMasksOfMaximumSide) {
    constexpr int side = Mask::max_side;
    for (const bool is_wide : {false, true}) {
        const auto orient = [&](double along, double across) {
            return is_wide ? Vec2{along, across} : Vec2{across, along};
        };
        const Mask mask = Mask::filled(is_wide ? side : 3, is_wide ? 3 : side).value();
        const Sprite stretched{mask, Pose{.position = orient(0.25, 2.5), .scale = {1.5, 1.5}}};
        run_on_every_target([&] {
            const Contact result = contact(Sprite{mask}, stretched).value();
            EXPECT_NEAR(result.area, (side - 0.25) / 2, 1e-6);
            EXPECT_TRUE(is_near(result.centroid, orient((side + 0.25) / 2, 2.75), 1e-6));
            EXPECT_TRUE(is_near(result.bounds.max, orient(side, 3)));
        });
    }
}

TEST(ExactContact, TouchingEdgesDoNotExtendBounds) {
    const Sprite step{parse_mask("#.../####"), Pose{.scale = {2, 2}}};
    const Contact result = contact(step, make_box_sprite(7, 2, {1, 0})).value();
    EXPECT_EQ(result.area, 2);
    EXPECT_EQ(result.bounds, (Rect{{1, 0}, {2, 2}}));
}

TEST(ExactContact, CountsShallowTilesOnlyOfOverlappingBodies) {
    TileMap map = TileMap::create({4, 4}).value();
    const TileId tile = map.add_tile(Mask::filled(4, 4).value()).value();
    map.set_tile(0, 0, tile);
    map.set_tile(1, 0, tile);
    // It penetrates the second tile, and the sprite in the world, by 1/2048 pixel.
    constexpr double depth = 1.0 / 2048;
    const Sprite probe{Mask::filled(1, 1).value(),
                       Pose{.position = {2 + depth, depth - 1}, .scale = {2, 5}}};
    World world;
    world.add(map, Pose{}).value();
    world.add(Mask::filled(4, 4).value(), Pose{.position = {0, 4}}).value();
    EXPECT_NEAR(contact(probe, map).value().area, 8, 1e-9);
    EXPECT_NEAR(contact(probe, world).value().area, 8, 1e-9);
}

TEST(ExactContact, MatchesReferenceAtAnyPose) {
    Random random(2);
    int hit_count = 0;
    for (int i = 0; i < 700 && !HasFailure(); ++i) {
        SCOPED_TRACE(i);
        const ColliderPair pair = generate_collider_pair(random, i % 10 == 0 ? 90 : 20);
        if (!pair.a.shape && !pair.b.shape && check_contact(pair.a, pair.b)) ++hit_count;
    }
    EXPECT_GT(hit_count, 200);
}

TEST(ExactContact, MatchesReferenceUnderRotation) {
    for (const auto& [count, max_side] : {std::pair{300, 14}, {12, 90}}) {
        check_random_pairs(count, max_side, [&](Random& random, bool) {
            return make_matrix(random.point(max_side / 4.0), {1, 1}, random.uniform(0, 7));
        });
    }
}

TEST(ExactContact, SubtractsIsolatedHolesOfDeepOverlap) {
    Random random(6);
    const Sprite cover{
        Mask::filled(400, 400).value(),
        Pose{.position = {90, 90}, .origin = {200, 200}, .scale = {1.1, 1.1}, .angle = 0.4}};
    for (int i = 0; i < 20; ++i) {
        int solid_count = 0;
        Mask mask = Mask::filled(random.integer(60, 180), random.integer(60, 180)).value();
        for (int hole = 0; hole < 30; ++hole)
            mask.set(random.integer(0, mask.width() - 1), random.integer(0, mask.height() - 1),
                     false);
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) solid_count += mask.at(x, y) ? 1 : 0;
        }
        // The scale decides which operand is the reference frame.
        const double scale = i % 2 == 0 ? 1 : 1.25;
        const Sprite sprite{mask, Pose{.scale = {scale, scale}}};
        run_on_every_target([&] {
            EXPECT_NEAR(contact(sprite, cover).value().area, solid_count * scale * scale, 1e-6);
        });
    }
}

TEST(ExactContact, MatchesReferenceUnderShearAndFlips) {
    check_random_pairs(300, 14, [](Random& random, bool) {
        return make_matrix(random.point(4), generate_round_scale(random) * random.uniform(0.7, 1.4),
                           random.uniform(0, 7), random.uniform(-2, 2));
    });
}

TEST(ExactContact, MatchesReferenceAtLargeScaleRatios) {
    check_random_pairs(200, 20, [](Random& random, bool is_first) {
        const Vec2 scale{random.uniform(3, 24), random.uniform(3, 24)};
        return make_matrix(random.point(4), is_first ? scale : Vec2{1, 1},
                           random.chance(0.5) ? 0 : random.uniform(0, 7));
    });
}

TEST(ExactContact, MatchesReferenceWithCollinearEdges) {
    check_random_pairs(600, 12, [](Random& random, bool) {
        const Vec2 position = generate_round_position(random);
        const Vec2 scale = generate_round_scale(random);
        const double angle = random.integer(0, 7) * (random.chance(0.8) ? pi / 2 : pi / 4);
        return make_matrix(position, scale, angle, random.chance(0.2) ? 1 : 0);
    });
}

TEST(ExactContact, MatchesReferenceWithCollinearEdgesAtLargeScaleRatios) {
    check_random_pairs(600, 12, [](Random& random, bool is_first) {
        const Vec2 position = generate_round_position(random);
        const Vec2 scale = generate_round_scale(random) * (is_first ? 12 : 1);
        // Tenths are inexact, so collinear edges differ by rounding.
        return make_matrix(position * 0.1 + Vec2{0.7, 0.3}, scale * 0.1,
                           random.integer(0, 3) * pi / 2);
    });
}

TEST(ExactContact, MatchesReferenceWithNearlyCollinearEdges) {
    check_random_pairs(
        600, 12,
        [](Random& random, bool is_first) {
            const Vec2 position = generate_round_position(random);
            const Vec2 scale = generate_round_scale(random);
            const double angle = random.integer(0, 3) * pi / 2;
            const double perturbation = std::pow(10.0, random.integer(-15, -4));
            if (is_first) return make_matrix(position, scale * 1.25, angle);
            return make_matrix(
                position, scale,
                random.chance(0.5) ? static_cast<float>(angle) : angle + perturbation);
        },
        1e-6);
}

}  // namespace
}  // namespace urto::test
