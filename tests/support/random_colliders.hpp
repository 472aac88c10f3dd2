#pragma once

// Random sprites and shapes that the library and the reference can both read.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <numbers>
#include <optional>
#include <vector>

#include <urto/overlap.hpp>
#include <urto/tile_map.hpp>

#include "support/random_shape.hpp"
#include "support/reference.hpp"

namespace urto::test {

inline double compute_norm(Vec2 v) { return std::hypot(v.x, v.y); }
inline double compute_dot_product(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, double tolerance = 1e-9) {
    if (compute_norm(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << actual << " is not within " << tolerance << " of " << expected;
}

inline Sprite make_box_sprite(int width, int height, Vec2 position) {
    return {Mask::filled(width, height).value(), Pose{.position = position}};
}

inline Shape moved(const Shape& shape, Vec2 offset) {
    if (const auto* circle = std::get_if<Circle>(&shape))
        return Circle{circle->center + offset, circle->radius};
    if (const auto* box = std::get_if<Box>(&shape))
        return Box{box->center + offset, box->size, box->angle};
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return Capsule{capsule->a + offset, capsule->b + offset, capsule->radius};
    std::vector<Vec2> points;
    for (const Vec2 point : std::get<Polygon>(shape).points()) points.push_back(point + offset);
    return Polygon::from_points(points).value();
}

/// A sprite, or else a shape.
struct TestCollider {
    std::shared_ptr<const Mask> mask;
    Sprite sprite;
    std::optional<Shape> shape;

    operator Collider() const { return shape ? Collider(*shape) : Collider(sprite); }

    TestCollider moved(Vec2 offset) const {
        return {mask, sprite.moved(offset),
                shape ? std::optional(test::moved(*shape, offset)) : std::nullopt};
    }

    reference::MaskInstance make_instance() const { return {*mask, sprite.transform()}; }

    /// Its solid pixels, or the shape.
    std::vector<reference::RoundedPolygon> list_elements() const {
        if (shape) return {reference::make_rounded_polygon(*shape)};
        return reference::list_solid_pixels(make_instance());
    }

    /// The reference's point containment test. It must not outlive `mask`.
    std::function<bool(Vec2)> make_point_test() const {
        if (!shape)
            return
                [instance = make_instance()](Vec2 point) { return instance.contains_point(point); };
        return [polygon = reference::make_rounded_polygon(*shape)](Vec2 point) {
            return reference::contains_point(polygon, point);
        };
    }
};

/// The length that the overlap predicate uses as one pixel.
inline double compute_predicate_pixel(const TestCollider& a, const TestCollider& b) {
    const auto get_pixel_size = [&](const TestCollider& collider) {
        if (!collider.shape) return collider.make_instance().compute_min_pixel_size();
        const reference::RoundedPolygon shape = reference::make_rounded_polygon(*collider.shape);
        return a.shape && b.shape ? reference::compute_penetration(shape, shape) / 64 : HUGE_VAL;
    };
    return std::min(get_pixel_size(a), get_pixel_size(b));
}

/// The greatest penetration depth, in the overlap predicate's pixels, while `a` translates by
/// `motion`. It is clamped to a range that contains the band of `reference::allows_result`.
inline double compute_max_depth(const TestCollider& a, Vec2 motion, const TestCollider& b) {
    const double pixel = compute_predicate_pixel(a, b);
    return reference::find_max_penetration(a.list_elements(), motion, b.list_elements(),
                                           pixel / 2048, pixel / 64) /
           pixel;
}

/// Whether the reference finds two sets of elements at most `max_distance` apart.
inline bool are_within_distance(const std::vector<reference::RoundedPolygon>& a,
                                const std::vector<reference::RoundedPolygon>& b,
                                double max_distance) {
    return reference::find_max_penetration(a, {}, b, -2 * max_distance, 0) >= -max_distance;
}

inline bool is_within_distance(Vec2 point, const TestCollider& collider, double max_distance) {
    return are_within_distance({reference::RoundedPolygon{{point}}}, collider.list_elements(),
                               max_distance);
}

/// The minimum signed distance over all element pairs; negative if a pair overlaps.
inline double compute_min_gap(const TestCollider& a, const TestCollider& b) {
    const std::vector<reference::RoundedPolygon> elements_b = b.list_elements();
    const auto compute_extent = [](const reference::RoundedPolygon& element) {
        double max_distance = 0;
        for (const Vec2 point : element.points)
            max_distance = std::max(max_distance, compute_norm(point - element.points[0]));
        return max_distance + element.radius;
    };
    std::vector<double> extents;
    extents.reserve(elements_b.size());
    for (const reference::RoundedPolygon& q : elements_b) extents.push_back(compute_extent(q));
    double min_gap = HUGE_VAL;
    for (const reference::RoundedPolygon& p : a.list_elements()) {
        const double extent_a = compute_extent(p);
        for (std::size_t i = 0; i < elements_b.size(); ++i) {
            if (compute_norm(p.points[0] - elements_b[i].points[0]) - extent_a - extents[i] >
                min_gap)
                continue;
            min_gap = std::min(min_gap, -reference::compute_penetration(p, elements_b[i]));
        }
    }
    return min_gap;
}

/// Two nearby colliders, drawn from several difficult configurations.
struct ColliderPair {
    TestCollider a;
    TestCollider b;
    /// A length of about a pixel, and the point that both are near.
    double unit = 1;
    Vec2 center;
};

inline ColliderPair generate_collider_pair(Random& random, int max_side) {
    ColliderPair pair;
    const int style = random.integer(0, 9);
    const bool grid_aligned = style <= 1;
    if (style == 2) pair.unit = random.chance(0.5) ? 0.01 : 300;
    if (style == 3) pair.center = random.point(1e7);
    for (TestCollider* collider : {&pair.a, &pair.b}) {
        const Vec2 position = random.point(max_side / 4.0);
        if (!grid_aligned && random.chance(0.2)) {
            collider->shape = generate_random_shape(random, pair.center + position * pair.unit,
                                                    max_side * pair.unit / 2);
            continue;
        }
        const bool coarse = style == 4 && collider == &pair.a;
        collider->mask =
            std::make_shared<Mask>(generate_random_mask(random, coarse ? 3 : max_side));
        Pose pose = generate_random_pose(random, *collider->mask);
        pose.position = pair.center + position * pair.unit;
        pose.scale = pose.scale * (coarse ? 12 : pair.unit);
        if (grid_aligned) {
            const Vec2 rounded_position{std::round(position.x), std::round(position.y)};
            pose = {.position = style == 0 ? rounded_position : position,
                    .origin = {std::floor(collider->mask->width() / 2.0),
                               std::floor(collider->mask->height() / 2.0)},
                    .angle = random.chance(0.2) ? std::numbers::pi / 2 : 0,
                    .flip_x = pose.flip_x};
        }
        Transform matrix = to_transform(pose, collider->mask->frame().bounds);
        if (style == 5) {
            const double shear = random.uniform(-1.5, 1.5);
            matrix.c += shear * matrix.a;
            matrix.d += shear * matrix.b;
        }
        collider->sprite = {*collider->mask, matrix};
    }
    if (random.chance(0.5)) std::swap(pair.a, pair.b);
    return pair;
}

/// Any direction, or often one along an axis or a diagonal.
inline Vec2 generate_random_direction(Random& random) {
    if (random.chance(0.6)) return direction(random.uniform(0, 7));
    const Vec2 result{static_cast<double>(random.integer(-1, 1)),
                      static_cast<double>(random.integer(-1, 1))};
    return result == Vec2{} ? Vec2{0, 1} : result;
}

/// One level as a tile map and as a single sprite.
struct TileMapFixture {
    static constexpr int tile_side = 4;
    static constexpr int cells_per_side = 10;

    TileMapFixture(Random& random, const Pose& pose) {
        TileMap map = TileMap::create({tile_side, tile_side}).value();
        const std::array masks{parse_mask("####/####/####/####"), parse_mask("...#/..##/.###/####"),
                               parse_mask("..../..../####/####"),
                               parse_mask("#.../.#../..#./...#")};
        for (const Mask& mask : masks) map.add_tile(mask).value();
        std::array<std::array<Tile, cells_per_side>, cells_per_side> grid{};
        for (int y = 0; y < cells_per_side; ++y) {
            for (int x = 0; x < cells_per_side; ++x) {
                if (!random.chance(y < cells_per_side - 2 ? 0.2 : 0.9)) continue;
                const auto id = static_cast<TileId>(std::max(random.integer(-1, 4), 1));
                grid[y][x] = {id, random.chance(0.5), random.chance(0.5), random.chance(0.5)};
                map.set_tile(x, y, grid[y][x]);
            }
        }
        // A tile is transposed first and flipped second, so a lookup undoes the flips first.
        const auto is_solid = [&](int x, int y) {
            const Tile tile = grid[y / tile_side][x / tile_side];
            int u = tile.flip_x ? tile_side - 1 - x % tile_side : x % tile_side;
            int v = tile.flip_y ? tile_side - 1 - y % tile_side : y % tile_side;
            if (tile.flip_diagonal) std::swap(u, v);
            return tile.id != 0 && masks[tile.id - 1].at(u, v);
        };
        flat = {
            Mask::from_predicate(cells_per_side * tile_side, cells_per_side * tile_side, is_solid)
                .value(),
            pose};
        tiles.emplace(map, pose);
    }

    std::optional<PosedTileMap> tiles;
    Sprite flat;
};

}  // namespace urto::test
