#include "query/overlap/penetrating_pair.hpp"

#include <gtest/gtest.h>

#include <urto/push_out.hpp>

#include "query/push_out/dop8_witness.hpp"
#include "query/traversal/primitive_set.hpp"
#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

using detail::ElementPair;

/// The reference's penetration depth of one pair of elements, clamped to one `pixel`.
double compute_pair_depth(const TestCollider& a, const TestCollider& b, const ElementPair& pair,
                          double pixel) {
    const auto get_element = [](const TestCollider& collider, Pixel at) {
        if (collider.shape) return collider;
        EXPECT_TRUE(collider.mask->at(at.x, at.y));
        const auto mask = std::make_shared<Mask>(
            Mask::from_predicate(collider.mask->width(), collider.mask->height(),
                                 [&](int x, int y) { return x == at.x && y == at.y; })
                .value());
        return TestCollider{mask, Sprite(*mask, collider.sprite.transform()), std::nullopt};
    };
    return reference::find_max_penetration(get_element(a, pair.a).list_elements(), {},
                                           get_element(b, pair.b).list_elements(), 0, pixel);
}

TEST(PenetratingPair, MatchesBruteForce) {
    Random random(4);
    int found_count = 0;
    for (int i = 0; i < 600; ++i) {
        SCOPED_TRACE(i);
        auto [a, b, unit, center] = generate_collider_pair(random, 12);
        if (!a.shape && i % 3 == 0) {
            const double scale = unit * (i % 2 == 0 ? 0.03 : 20);
            a.sprite = Sprite(*a.mask, Pose{center, {2, 2}, {scale, scale}, 0.1 * i});
        }
        const detail::PrimitiveSet set_a(a);
        const detail::PrimitiveSet set_b(b);
        if (set_a.get_single() == nullptr || set_b.get_single() == nullptr) continue;
        const detail::ElementPairContext pairs(*set_a.get_single(), {}, *set_b.get_single());
        const double depth = pairs.pixel / 256;
        const auto found = find_penetrating_pair(pairs, {}, depth);
        if (found) {
            ++found_count;
            EXPECT_TRUE(find_penetrating_pair(pairs, {}, 0));
            for (const ElementPair& pair : {*found, deepen_pair(pairs, {}, *found)})
                EXPECT_GT(compute_pair_depth(a, b, pair, pairs.pixel), 0.99 * depth);
        } else {
            EXPECT_LT(reference::find_max_penetration(a.list_elements(), {}, b.list_elements(), 0,
                                                      pairs.pixel),
                      1.01 * depth);
        }
        if (a.shape || b.shape) continue;
        const detail::Dop8Witness witness = find_dop8_witness(*pairs.a.mask, *pairs.b.mask);
        EXPECT_FALSE(witness.is_separated && found);
        if (witness.pair) {
            EXPECT_GT(compute_pair_depth(a, b, *witness.pair, pairs.pixel), depth);
        }
    }
    EXPECT_GT(found_count, 150);
}

TEST(PushOut, IsZeroExactlyWhenMasksDoNotOverlap) {
    const Sprite floor = make_box_sprite(20, 5, {-10, 0});
    for (int i = 0; i < 200; ++i) {
        const Sprite crate = make_box_sprite(4, 4, {0.3, -4 + i / 16384.0});
        EXPECT_EQ(push_out(crate, floor) != Vec2{}, overlaps(crate, floor)) << i;
    }
}

}  // namespace
}  // namespace urto::test
