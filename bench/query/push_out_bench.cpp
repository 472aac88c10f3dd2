// Push-out from deep inside a level: a tile map beside the same pixels as one mask, and a small
// limit at a great depth beside the same limit near the surface.

#include <cmath>
#include <format>
#include <vector>

#include <urto/urto.hpp>

#include "support/bench.hpp"

namespace urto::bench {
namespace {

constexpr int level_side = 2560;
constexpr int position_count = 8;

/// Rolling ground, about 256 pixels from the top of the level.
Mask make_level_mask() {
    std::vector<double> surface(level_side);
    for (int x = 0; x < level_side; ++x) surface[x] = 256 + 60 * std::sin(x / 150.0);
    return Mask::from_predicate(level_side, level_side,
                                [&](int x, int y) { return y >= surface[x]; })
        .value();
}

/// The cells of the interior share one tile.
TileMap make_tile_map(const Mask& level, int tile_side) {
    TileMap map = TileMap::create({1.0 * tile_side, 1.0 * tile_side}).value();
    const TileId solid = map.add_tile(Mask::filled(tile_side, tile_side).value()).value();
    for (int row = 0; row < level_side / tile_side; ++row) {
        for (int column = 0; column < level_side / tile_side; ++column) {
            const Mask tile = Mask::from_predicate(tile_side, tile_side, [&](int x, int y) {
                                  return level.at(column * tile_side + x, row * tile_side + y);
                              }).value();
            if (tile.count() == 0) continue;
            const bool is_solid = tile.count() == tile_side * tile_side;
            map.set_tile(column, row, is_solid ? solid : map.add_tile(tile).value()).value();
        }
    }
    return map;
}

/// Pushes a disk out of `level`, which is at `pose`, from about `depth` pixels under the surface.
Workload make_workload(Collider level, const Pose& pose, double depth, double limit = no_limit) {
    const Mask disk = Mask::from_shape(24, 24, Circle{{12, 12}, 12}).value();
    std::vector<Sprite> sprites;
    for (int i = 0; i < position_count; ++i) {
        const Vec2 position{1100.3 + 47 * i, 256.6 + depth};
        sprites.emplace_back(disk, Pose{.position = transform_point(to_transform(pose), position)});
    }
    return [=] {
        double total = 0;
        for (const Sprite& sprite : sprites)
            total += push_out(sprite, level, limit).value_or(Vec2{}).y;
        return static_cast<std::int64_t>(total);
    };
}

void compare_tile_map_with_mask(const Mask& level, int tile_side) {
    const TileMap map = make_tile_map(level, tile_side);
    const Pose pose{.position = {30, -20}, .angle = 0.4};
    const PosedTileMap posed_map(map, pose);
    World world;
    world.add(map, pose).value();
    for (const int depth : {100, 1000}) {
        const auto compare_collider = [&](const char* label, Collider tiles, const Pose& at) {
            const Sprite flat(level, at);
            run_comparison(
                {std::format("push-out, {} px deep, {} px tiles{}", depth, tile_side, label),
                 position_count, make_workload(tiles, at, depth), "one mask",
                 make_workload(flat, at, depth), 1.0 / 3});
        };
        compare_collider("", map, {});
        compare_collider(", posed", posed_map, pose);
        compare_collider(", in a world", world, pose);
    }
}

void compare_depths_at_limit(const char* label, Collider level) {
    constexpr double limit = 8;
    run_comparison({std::format("push-out, limit 8, 1000 px deep, {}", label), position_count,
                    make_workload(level, {}, 1000, limit), "the same, 100 px deep",
                    make_workload(level, {}, 100, limit), 0.5});
}

void run_push_out_suite() {
    const Mask level = make_level_mask();
    for (const int tile_side : {8, 16}) compare_tile_map_with_mask(level, tile_side);
    compare_depths_at_limit("one mask", Sprite(level));
    compare_depths_at_limit("8 px tiles", make_tile_map(level, 8));
}

const Suite push_out_suite("push_out", run_push_out_suite);

}  // namespace
}  // namespace urto::bench
