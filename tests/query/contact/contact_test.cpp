#include <gtest/gtest.h>

#include <urto/contact.hpp>

#include "support/random_colliders.hpp"
#include "support/targets.hpp"

namespace urto::test {
namespace {

TEST(Contact, ReportsAreaBoundsCentroidAndNormal) {
    const Sprite first = make_box_sprite(4, 4, {});
    const Sprite second = make_box_sprite(4, 4, {2, 1});
    const Box box{{4, 3}, {4, 4}};
    for (const auto& result :
         {contact(first, second), contact(first, box), contact(Box{{2, 2}, {4, 4}}, box)}) {
        ASSERT_TRUE(result);
        EXPECT_EQ(result->area, 6);
        EXPECT_EQ(result->bounds, (Rect{{2, 1}, {4, 4}}));
        EXPECT_TRUE(is_near(result->centroid, {3, 2.5}));
        EXPECT_TRUE(is_near(result->normal, Vec2{-3, -2} / std::sqrt(13)));
    }
    EXPECT_FALSE(contact(first, make_box_sprite(4, 4, {4, 0})));
    EXPECT_FALSE(contact(first, Sprite()));
}

TEST(Contact, ThinOverlapHasAreaAndNormal) {
    const Sprite floor = make_box_sprite(40, 4, {-20, 0});
    const Sprite diamond{parse_mask("##/##"), Pose{.position = {0.3, 0.1 - std::sqrt(2)},
                                                   .origin = {1, 1},
                                                   .angle = std::numbers::pi / 4}};
    const Contact tip = contact(diamond, floor).value();
    EXPECT_NEAR(tip.area, 0.01, 1e-9);
    EXPECT_TRUE(is_near(tip.normal, {0, -1}, 0.05));
    const Contact shallow = contact(Circle{{0, -499.99}, 500}, floor).value();
    EXPECT_GT(shallow.area, 0);
    EXPECT_TRUE(is_near(shallow.normal, {0, -1}, 1e-6));
    EXPECT_TRUE(
        is_near(contact(Circle{{3, 4}, 3}, Circle{{}, 2.5}).value().normal, {0.6, 0.8}, 1e-6));
}

struct SampledRegion {
    double area = 0;
    Vec2 centroid;
    Rect bounds{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
};

/// Measures the intersection of `a` and `b` by point sampling at a spacing of `step`.
SampledRegion sample_intersection(const TestCollider& a, const TestCollider& b,
                                  const Rect& sample_area, double step) {
    const auto is_in_a = a.make_point_test();
    const auto is_in_b = b.make_point_test();
    SampledRegion total;
    for (int j = 0; (j + 0.5) * step < sample_area.height(); ++j) {
        for (int i = 0; (i + 0.5) * step < sample_area.width(); ++i) {
            const Vec2 point = sample_area.min + Vec2{i + 0.5, j + 0.5} * step;
            if (!is_in_a(point) || !is_in_b(point)) continue;
            total.area += step * step;
            total.centroid += (point - total.centroid) * (step * step / total.area);
            total.bounds = {
                {std::min(total.bounds.min.x, point.x), std::min(total.bounds.min.y, point.y)},
                {std::max(total.bounds.max.x, point.x), std::max(total.bounds.max.y, point.y)}};
        }
    }
    return total;
}

TEST(Contact, IsExactForGridAlignedMasks) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        SCOPED_TRACE(i);
        const int side = i % 5 == 0 ? 150 : 20;
        const double step = i % 5 < 2 ? 1 : 0.5;
        TestCollider a;
        TestCollider b;
        for (TestCollider* collider : {&a, &b}) {
            const Vec2 position = Vec2{static_cast<double>(random.integer(0, side / 3)),
                                       static_cast<double>(random.integer(0, side / 3))} *
                                  step;
            collider->mask = std::make_shared<Mask>(generate_random_mask(random, side));
            collider->sprite = {*collider->mask, Pose{.position = position,
                                                      .flip_x = random.chance(0.2),
                                                      .flip_y = random.chance(0.1)}};
        }
        const Rect sample_area{{-1, -1}, {side * 1.4, side * 1.4}};
        const SampledRegion expected = sample_intersection(a, b, sample_area, step);
        const auto compute_area_after = [&](Vec2 offset) {
            return sample_intersection(a.moved(offset), b, sample_area, step).area;
        };
        const Vec2 negative_gradient{compute_area_after({-1, 0}) - compute_area_after({1, 0}),
                                     compute_area_after({0, -1}) - compute_area_after({0, 1})};
        run_on_every_target([&] {
            const auto result = contact(a, b);
            ASSERT_EQ(result.has_value(), expected.area > 0);
            if (!result) return;
            ASSERT_EQ(result->area, expected.area);
            ASSERT_TRUE(is_near(result->centroid, expected.centroid));
            ASSERT_EQ(result->bounds.min, (expected.bounds.min - Vec2{step, step} / 2));
            ASSERT_EQ(result->bounds.max, (expected.bounds.max + Vec2{step, step} / 2));
            ASSERT_TRUE(
                negative_gradient == Vec2{} ||
                is_near(result->normal, negative_gradient / compute_norm(negative_gradient)));
        });
    }
}

TEST(Contact, IsSymmetricAndMatchesReferenceAtAnyPose) {
    Random random(2);
    int hit_count = 0;
    for (int i = 0; i < 700; ++i) {
        SCOPED_TRACE(i);
        const ColliderPair pair = generate_collider_pair(random, i % 10 == 0 ? 90 : 20);
        const auto& [a, b, unit, center] = pair;
        const auto result = contact(a, b);
        ASSERT_TRUE(reference::allows_result(compute_max_depth(a, {}, b), result.has_value()));
        ASSERT_EQ(result.has_value(), overlaps(a, b));
        if (!result) continue;
        ++hit_count;
        ASSERT_GT(result->area, 0);
        run_on_every_target([&] {
            const Contact swapped = contact(pair.b, pair.a).value();
            EXPECT_EQ(swapped.area, result->area);
            EXPECT_EQ(swapped.bounds, result->bounds);
            EXPECT_EQ(swapped.centroid, result->centroid);
            EXPECT_EQ(swapped.normal, -result->normal);
        });
        ASSERT_NEAR(compute_norm(result->normal), 1, 1e-9);
        // ExactContact.MatchesReferenceAtAnyPose has an exact reference for two masks.
        if (!a.shape && !b.shape) continue;

        const auto compute_aabb = [](const TestCollider& collider) {
            return collider.shape ? bounds(*collider.shape) : collider.sprite.bounds();
        };
        const Rect sample_area = intersection(compute_aabb(a), compute_aabb(b)).value();
        const double step = std::sqrt(sample_area.width() * sample_area.height()) / 97.3;
        const SampledRegion expected = sample_intersection(a, b, sample_area, step);
        // The reference's sampling error grows as the square root of the sample count.
        const double sample_size = step * step;
        const double error =
            3 * std::sqrt(sample_size * (expected.area + sample_size)) + 0.002 * expected.area;
        ASSERT_NEAR(result->area, expected.area, error);
        if (expected.area < 4 * error) continue;
        ASSERT_TRUE(is_near(
            result->centroid, expected.centroid,
            compute_norm(expected.bounds.max - expected.bounds.min) * error / expected.area));
    }
    EXPECT_GT(hit_count, 300);
}

TEST(Contact, NormalOfTwoDiscsIsAlongLineOfCenters) {
    const Mask disc = Mask::from_shape(60, 60, Circle{{30, 30}, 30}).value();
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const Vec2 expected_normal = direction(random.uniform(0, 7));
        const Sprite a{disc, Pose{expected_normal * random.uniform(20, 54),
                                  {30, 30},
                                  {1, 1},
                                  random.uniform(0, 7),
                                  i % 2 == 0}};
        const Sprite b{disc, Pose{{}, {30, 30}, {1.1, 1.1}, random.uniform(0, 7)}};
        EXPECT_TRUE(is_near(contact(a, b).value().normal, expected_normal, 0.08));
        EXPECT_TRUE(is_near(contact(a, Circle{{}, 33}).value().normal, expected_normal, 0.08));
    }
}

TEST(Contact, TileMapMatchesFlattenedMask) {
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        const TileMapFixture level(random, {});
        for (int i = 0; i < 50; ++i) {
            const Vec2 position = Vec2{20, 25} + random.point(15);
            const Sprite sprite{generate_random_mask(random, 9), Pose{.position = position}};
            const Box box{position, {6, 3}, 0.4};
            const Collider body = i % 2 == 0 ? Collider(sprite) : Collider(box);
            const auto flat = contact(body, level.flat);
            const auto tiled = contact(body, *level.tiles);
            ASSERT_EQ(flat.has_value(), tiled.has_value());
            if (!flat) continue;
            // A tile that a shape penetrates by less than the threshold adds no area.
            ASSERT_NEAR(tiled->area, flat->area, i % 2 == 0 ? 1e-9 : 0.02);
            if (std::abs(tiled->area - flat->area) > 1e-9) continue;
            ASSERT_TRUE(is_near(tiled->centroid, flat->centroid));
            ASSERT_TRUE(is_near(tiled->bounds.min, flat->bounds.min));
            ASSERT_TRUE(is_near(tiled->normal, flat->normal));
        }
    }
}

}  // namespace
}  // namespace urto::test
