// How edits and tile maps scale. Each baseline is urto itself, on a smaller or a flat level.

#include <algorithm>
#include <cstdlib>

#include <urto/describe.hpp>
#include <urto/overlap.hpp>
#include <urto/tile_map.hpp>

#include "support/bench.hpp"
#include "support/sprites.hpp"
#include "terrain/landscape.hpp"

namespace urto::bench {
namespace {

/// Edits at random positions, so that a large mask is not in cache.
class EditBenchmark {
  public:
    static constexpr int batch_size = 32;

    explicit EditBenchmark(int side) : ground_(generate_landscape(side)) {}

    /// Erases craters on one call and stamps them on the next, so that the mask is not depleted.
    std::int64_t edit_craters() {
        const bool is_erasing = crater_centers_.empty();
        while (crater_centers_.size() < batch_size) crater_centers_.push_back(generate_position());
        std::int64_t sum = 0;
        for (const Vec2 position : crater_centers_) {
            sum += (is_erasing ? ground_.erase(Circle{position, 32})
                               : ground_.stamp(Circle{position, 32}))
                       .changed;
            sum +=
                overlaps(sprite_, Sprite(probe_, Pose{.position = position, .angle = 1})) ? 1 : 0;
        }
        if (!is_erasing) crater_centers_.clear();
        return sum;
    }

    std::int64_t find_loose_islands() {
        const Vec2 position = generate_position();
        const PixelRect area{static_cast<int>(position.x) - 32, static_cast<int>(position.y) - 32,
                             64, 64};
        return std::ssize(loose_islands(ground_, area).value());
    }

    std::int64_t toggle_pixels() {
        const Vec2 position = generate_position();
        std::int64_t sum = 0;
        for (int i = 0; i < batch_size * batch_size; ++i) {
            const Pixel p{static_cast<int>(position.x) + i % batch_size,
                          static_cast<int>(position.y) + i / batch_size};
            sum += ground_.set(p.x, p.y, !ground_.at(p.x, p.y)).changed;
        }
        return sum;
    }

  private:
    Vec2 generate_position() {
        const int side = ground_.width();
        return {random_.uniform(32, side - 32), random_.uniform(side / 4.0 + 85, side - 32)};
    }

    Mask ground_;
    Sprite sprite_{ground_};
    Mask probe_ = Mask::from_shape(24, 24, Circle{{12, 12}, 12}).value();
    test::Random random_{1};
    std::vector<Vec2> crater_centers_;
};

void time_edits() {
    EditBenchmark large(8192);
    EditBenchmark small(1024);
    const auto time_case = [&](const std::string& name, std::size_t operations,
                               std::int64_t (EditBenchmark::*work)(), double target) {
        run_comparison({name + ", 8192x8192", operations, [&] { return (large.*work)(); },
                        "the same on 1024x1024", [&] { return (small.*work)(); }, target});
    };
    time_case("loose islands around a crater", 1, &EditBenchmark::find_loose_islands, 0);
    time_case("radius-32 crater and next query", EditBenchmark::batch_size,
              &EditBenchmark::edit_craters, 0.5);
    time_case("set one pixel", EditBenchmark::batch_size * EditBenchmark::batch_size,
              &EditBenchmark::toggle_pixels, 0);
}

/// 1000x1000 cells of 16x16 pixels: floors of blocks with slopes and mounds on them, or else tiles
/// scattered over a fifth of the cells.
TileMap generate_tile_map(bool scattered) {
    TileMap map = TileMap::create({16, 16}).value();
    const TileId block = map.add_tile(Mask::filled(16, 16).value()).value();
    const auto slope = [](int x, int y) { return x + y >= 15; };
    map.add_tile(Mask::from_predicate(16, 16, slope).value()).value();
    map.add_tile(Mask::from_shape(16, 16, Circle{{8, 14}, 8}).value()).value();
    test::Random random(2);
    for (int x = 0; x < 1000; ++x) {
        for (int y = 0; y < 1000; ++y) {
            const int depth = (y + x / 12 % 5) % 25 - 20;
            if (!scattered && depth > 0) map.set_tile(x, y, block);
            if (scattered ? random.chance(0.2) : depth == 0 && random.chance(0.5)) {
                map.set_tile(x, y, {static_cast<TileId>(random.integer(1, 3)), random.chance(0.5)});
            }
        }
    }
    return map;
}

/// Sprites anywhere in the level, or else dropped to within 2 pixels of first contact.
std::vector<Sprite> generate_sprites(const Sprite& level, Size size, bool rotated, bool graze) {
    test::Random random(3);
    std::vector<Sprite> sprites;
    while (sprites.size() < 2000) {
        const Mask& mask =
            get_sprite_images(size)[random.next() % get_sprite_images(size).size()].mask;
        Sprite sprite(mask, Pose{.position = Vec2{8000, 8000} + random.point(7000),
                                 .angle = rotated ? random.uniform(0, 6.28) : 0});
        if (graze && overlaps(sprite, level)) continue;
        while (graze && !overlaps(sprite, level)) sprite = sprite.moved({0, 1});
        sprites.push_back(sprite.moved({0, random.uniform(-2.5, 1.5)}));
    }
    return sprites;
}

void time_tile_map(bool scattered) {
    const TileMap map = generate_tile_map(scattered);
    Mask flat_mask = Mask::blank(16000, 16000).value();
    for (const Pixel cell : map.cells_in(map.bounds())) {
        flat_mask.stamp(map.sprite_at(cell.x, cell.y));
    }
    const Sprite flat(flat_mask);

    const auto time_case = [&](Size size, bool rotated, bool graze) {
        const std::vector<Sprite> sprites = generate_sprites(flat, size, rotated, graze);
        const auto count_hits = [&](const auto& level) {
            return std::ranges::count_if(
                sprites, [&](const Sprite& sprite) { return overlaps(sprite, level); });
        };
        if (count_hits(map) != count_hits(flat)) std::abort();
        run_comparison({std::string(scattered ? "scattered tiles, " : "tile floors, ") +
                            get_name(size) + (rotated ? ", rotated" : ", unrotated") +
                            (graze ? ", graze" : ", anywhere"),
                        sprites.size(), [&] { return count_hits(map); }, "the level as one mask",
                        [&] { return count_hits(flat); }, 1.0 / 3});
    };
    for (const Size size : {Size::small, Size::medium, Size::large}) {
        for (const bool rotated : {false, true}) {
            time_case(size, rotated, false);
            if (!scattered) time_case(size, rotated, true);
        }
    }
}

const Suite edit_suite("edits", time_edits);
const Suite tile_suite("tile-maps", [] {
    time_tile_map(false);
    time_tile_map(true);
});

}  // namespace
}  // namespace urto::bench
