#include "query/push_out/solid_box.hpp"

#include <gtest/gtest.h>

#include <urto/urto.hpp>

#include "query/traversal/primitive_set.hpp"
#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

using detail::PixelBox;
using detail::Primitive;

template <class IsSolid>
bool is_box_solid(const PixelBox& box, const IsSolid& is_solid) {
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            if (!is_solid(x, y)) return false;
        }
    }
    return true;
}

/// Expects that `box` contains `seed` and is solid, and that no side can move outward.
template <class IsSolid>
void expect_maximal_box(const PixelBox& box, Pixel seed, const IsSolid& is_solid) {
    const auto [x0, y0, x1, y1] = box;
    EXPECT_TRUE(x0 <= seed.x && seed.x < x1 && y0 <= seed.y && seed.y < y1);
    EXPECT_TRUE(is_box_solid(box, is_solid));
    for (const PixelBox& strip : {PixelBox{x0 - 1, y0, x0, y1}, PixelBox{x1, y0, x1 + 1, y1},
                                  PixelBox{x0, y0 - 1, x1, y0}, PixelBox{x0, y1, x1, y1 + 1}})
        EXPECT_FALSE(is_box_solid(strip, is_solid));
}

/// Mostly solid tiles of two resolutions in every orientation, with holes, partial tiles and
/// one-way tiles.
TileMap generate_tile_map(Random& random, int cells_per_side) {
    TileMap map = TileMap::create({4, 4}).value();
    const std::array ids{map.add_tile(Mask::filled(4, 4).value()).value(),
                         map.add_tile(Mask::filled(2, 1).value(), {.scale = {2, 4}}).value(),
                         map.add_tile(parse_mask("####/#..#/#..#/####")).value(),
                         map.add_tile(Mask::filled(4, 2).value()).value(),
                         map.add_tile(Mask::filled(4, 4).value(), {.one_way = true}).value(),
                         TileId{0}};
    for (int y = -cells_per_side / 2; y < cells_per_side / 2; ++y) {
        for (int x = -cells_per_side / 2; x < cells_per_side / 2; ++x) {
            const TileId id = ids[random.next() % (random.chance(0.05) ? ids.size() : 2)];
            EXPECT_TRUE(map.set_tile(
                x, y, Tile{id, random.chance(0.5), random.chance(0.5), random.chance(0.5)}));
        }
    }
    return map;
}

TEST(SolidBox, IsMaximalInAMask) {
    Random random(1);
    for (int i = 0; i < 40; ++i) {
        const Mask mask = Mask::from_predicate(3 + i, 43 - i, [&](int, int) {
                              return random.chance(i % 2 == 0 ? 0.99 : 0.8);
                          }).value();
        const Sprite sprite(mask);
        const detail::PrimitiveSet primitives(sprite);
        const auto is_solid = [&](int x, int y) { return mask.at(x, y); };
        for (int index = 0; index < mask.width() * mask.height(); index += 3) {
            const Pixel seed{index % mask.width(), index / mask.width()};
            if (!is_solid(seed.x, seed.y)) continue;
            EXPECT_TRUE(is_box_solid(grow_solid_box(*primitives.get_single(), seed, 0), is_solid));
            expect_maximal_box(grow_solid_box(*primitives.get_single(), seed, 100), seed, is_solid);
        }
    }
}

TEST(SolidBox, CoversOnlySolidTilesThatAreNotOneWay) {
    Random random(2);
    const TileMap map = generate_tile_map(random, 24);
    const PosedTileMap posed(map, Pose{.position = {3, 5}, .scale = {-1.5, 0.5}, .angle = 0.7});
    int merged_count = 0;
    detail::PrimitiveSet(posed).query_aabb(posed.bounds(), [&](const Primitive& tile) {
        if (tile.tile_grid == nullptr) return false;
        const PixelBox box = grow_solid_box(tile, {}, 1000);
        merged_count += box.width() > tile.mask->grid->width ? 1 : 0;
        EXPECT_TRUE(is_box_solid(box, [&](int x, int y) {
            const Vec2 point = transform_point(tile.mask->to_world, {x + 0.4, y + 0.4});
            const Pixel cell = posed.cell_at(point);
            return overlaps(point, posed) &&
                   (tile.one_way || !map.tile_options(map.tile_at(cell.x, cell.y).id)->one_way);
        }));
        return false;
    });
    EXPECT_GT(merged_count, 300);
}

TEST(PushOut, DeepInATileMapMatchesOneMask) {
    Random random(3);
    for (int i = 0; i < 12; ++i) {
        const TileMap map = generate_tile_map(random, 30);
        const Mask flat = Mask::from_predicate(140, 140, [&](int x, int y) {
                              return overlaps(Vec2{x - 69.5, y - 69.5}, map);
                          }).value();
        Pose pose{.position = random.point(5), .angle = i % 2 * 0.6};
        const PosedTileMap posed(map, pose);
        World world;
        ASSERT_TRUE(world.add(map, pose));
        pose.origin = {70, 70};
        for (int j = 0; j < 6; ++j) {
            const Sprite sprite(generate_random_mask(random, 7),
                                Pose{.position = random.point(30), .angle = j % 2 * 0.6});
            const Vec2 expected = push_out(sprite, Sprite(flat, pose)).value();
            EXPECT_TRUE(is_near(push_out(sprite, posed).value(), expected, 0.02)) << i << " " << j;
            EXPECT_TRUE(is_near(push_out(sprite, world).value(), expected, 0.02)) << i << " " << j;
        }
    }
}

}  // namespace
}  // namespace urto::test
