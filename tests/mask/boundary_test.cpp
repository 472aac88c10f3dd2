#include "mask/boundary.hpp"

#include <gtest/gtest.h>

#include <set>

#include "mask/access.hpp"
#include "mask/mask_storage.hpp"
#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

using detail::BoundaryChunk;
using detail::LeafGroup;
using PixelSet = std::set<std::pair<int, int>>;

PixelSet list_boundary_pixels(const Mask& mask, const detail::PixelBox& box) {
    PixelSet pixels;
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            if (mask.at(x, y) &&
                !(mask.at(x - 1, y) && mask.at(x + 1, y) && mask.at(x, y - 1) && mask.at(x, y + 1)))
                pixels.emplace(x, y);
        }
    }
    return pixels;
}

void check_leaf(const Mask& mask, const BoundaryChunk& chunk, int leaf) {
    const LeafGroup& group = chunk.groups[leaf >> 3];
    const int lane = leaf & 7;
    const reference::RoundedPolygon capsule = reference::make_rounded_polygon(
        Capsule{detail::to_point({group.first_x[lane], group.first_y[lane]}),
                detail::to_point({group.last_x[lane], group.last_y[lane]}),
                group.thickness[lane] * LeafGroup::thickness_unit + 1e-6});
    bool has_corner = false;
    for (int i = 0; i < 8; ++i) {
        const auto [x, y] = chunk.get_pixel(leaf, i);
        EXPECT_TRUE(reference::contains_point(
            capsule, detail::to_point({x - chunk.origin.x, y - chunk.origin.y})));
        EXPECT_TRUE(x >= chunk.box.x0 && x < chunk.box.x1 && y >= chunk.box.y0 && y < chunk.box.y1);
        has_corner = has_corner || ((!mask.at(x - 1, y) || !mask.at(x + 1, y)) &&
                                    (!mask.at(x, y - 1) || !mask.at(x, y + 1)));
    }
    EXPECT_EQ(chunk.has_corner(leaf), has_corner);
}

void check_trace(const Mask& mask, const detail::PixelBox& box) {
    std::vector<LeafGroup> groups(8192);
    const BoundaryChunk chunk =
        detail::trace_boundary(*detail::Access::get_storage(mask), box, groups).value();
    PixelSet traced;
    for (int leaf = 0; leaf < chunk.leaf_count; ++leaf) {
        check_leaf(mask, chunk, leaf);
        for (int i = 0; i < 8; ++i)
            traced.emplace(chunk.get_pixel(leaf, i).x, chunk.get_pixel(leaf, i).y);
    }
    EXPECT_EQ(traced, list_boundary_pixels(mask, box));
    if (std::max(box.width(), box.height()) <= 1 << BoundaryChunk::tile_side_bits) {
        EXPECT_LE(chunk.get_group_count(), BoundaryChunk::max_groups);
    }
}

TEST(Boundary, LeavesCoverExactlyTheBoundaryPixels) {
    Random random(1);
    for (int i = 0; i < 150; ++i) {
        SCOPED_TRACE(i);
        const Mask mask = generate_random_mask(random, i % 10 == 0 ? 140 : 32);
        check_trace(mask, {0, 0, mask.width(), mask.height()});
    }
}

TEST(Boundary, TilesReadNeighborsAcrossSeams) {
    Random random(2);
    for (const double density : {0.05, 0.5, 0.9, 1.0}) {
        const Mask mask = Mask::from_predicate(288, 288, [&](int, int) {
                              return random.chance(density);
                          }).value();
        for (const int y : {0, 224, 256}) {
            for (const int x : {0, 32, 64, 224, 256}) check_trace(mask, {x, y, x + 32, y + 32});
        }
    }
}

TEST(Boundary, OverflowReturnsNullopt) {
    const Mask mask = Mask::filled(40, 40).value();
    std::array<LeafGroup, 2> groups;
    EXPECT_FALSE(
        detail::trace_boundary(*detail::Access::get_storage(mask), {0, 0, 40, 40}, groups));
}

}  // namespace
}  // namespace urto::test
