#pragma once

#include <vector>

#include <urto/tile_map.hpp>

#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {

/// A random level around the origin as a tile map, and the same level rasterized into one mask.
struct TestLevel {
    static constexpr int half_extent = 128;

    explicit TestLevel(Random& random, bool oversized = true) {
        const Pixel size{random.integer(5, 9), random.integer(5, 9)};
        map = TileMap::create({size.x * 1.0, size.y * 1.0}).value();
        const std::vector<Mask> masks{
            Mask::filled(size.x, size.y).value(), generate_random_mask(random, 5),
            generate_random_mask(random, 9), generate_random_mask(random, 24)};
        std::vector<Pixel> offsets;
        for (const Mask& mask : masks) {
            offsets.push_back(offsets.size() < 2 ? Pixel{} : Pixel{random.integer(-9, 9), 3});
            map.add_tile(mask, {.offset = {offsets.back().x * 1.0, offsets.back().y * 1.0}})
                .value();
        }
        for (int i = 0; i < 400; ++i) {
            const Pixel cell{i % 20 - 10, i / 20 - 10};
            if (!random.chance(cell.y > 5 ? 0.9 : 0.15)) continue;
            const int definition = cell.y > 5 ? 0 : random.integer(0, oversized ? 3 : 1);
            const Tile tile{static_cast<TileId>(definition + 1), random.chance(0.5),
                            random.chance(0.5), definition > 0 && random.chance(0.5)};
            map.set_tile(cell.x, cell.y, tile);
            draw_tile(masks[definition], tile,
                      {cell.x * size.x + offsets[definition].x,
                       (cell.y + 1) * size.y + offsets[definition].y});
        }
    }

    /// A map's flips mirror about its origin, and so do those of the flat mask's frame.
    Sprite make_flat_sprite(const Pose& pose) const { return {flat, pose}; }

    reference::MaskInstance make_reference(const Pose& pose) const { return {flat, pose}; }

    Pose random_pose(Random& random) const {
        Pose pose = test::generate_random_pose(random, flat);
        pose.origin = random.point(9);
        pose.position = random.point(30);
        return pose;
    }

    TileMap map;
    Mask flat = Mask::blank(2 * half_extent, 2 * half_extent)
                    ->with_frame({{{-half_extent, -half_extent}, {half_extent, half_extent}},
                                  {-half_extent, -half_extent}})
                    .value();

  private:
    void draw_tile(const Mask& mask, Tile tile, Pixel bottom_left) {
        const int width = tile.flip_diagonal ? mask.height() : mask.width();
        const int height = tile.flip_diagonal ? mask.width() : mask.height();
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const int u = tile.flip_x ? width - 1 - x : x;
                const int v = tile.flip_y ? height - 1 - y : y;
                if (tile.flip_diagonal ? mask.at(v, u) : mask.at(u, v)) {
                    flat.set(half_extent + bottom_left.x + x,
                             half_extent + bottom_left.y - height + y);
                }
            }
        }
    }
};

}  // namespace urto::test
