#include <gtest/gtest.h>

#include <urto/urto.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

bool has_touch(const Move& move, Surface surface, BodyId body, Pixel cell = {}) {
    return std::ranges::any_of(move.touches(), [&](const Touch& touch) {
        return touch.surface == surface && touch.body == body && touch.cell == cell;
    });
}

TEST(Depenetration, CrushedBodyIsStuckAndReportsBothContacts) {
    World world;
    const BodyId floor = world.add(Mask::filled(400, 16).value(), {.position = {0, 300}}).value();
    const BodyId crusher =
        world.add(Mask::filled(200, 100).value(), {.position = {100, 184.5}}).value();
    const Sprite character = make_box_sprite(8, 16, {196, 284});
    const Move move = move_and_slide(character, {0, 0.3}, world).value();
    EXPECT_TRUE(move.stuck);
    EXPECT_EQ(move.offset, Vec2{});
    EXPECT_TRUE(has_touch(move, Surface::ceiling, crusher));
    EXPECT_TRUE(has_touch(move, Surface::floor, floor));
    EXPECT_EQ(move.touches().size(), 2U);

    EXPECT_EQ(move_and_slide(character, {}, world, {.max_push = 40})->offset, (Vec2{0, 32}));
    EXPECT_EQ(move_and_slide(make_box_sprite(8, 16, {297, 284}), {}, world)->offset, (Vec2{3, 0}));
}

TEST(Depenetration, CrusherInsideTheUpperHalfIsNotCrossed) {
    const Sprite hero{Mask::filled(16, 32).value(), Pose{.position = {190, 168}}};
    for (const int thickness : {2, 8, 16}) {
        for (int bottom = 169; bottom < 184 + thickness / 2; ++bottom) {
            World world;
            world.add(Mask::filled(400, 16).value(), {.position = {0, 200}}).value();
            const Pose crusher_pose{.position = {0, 1.0 * bottom - thickness}};
            world.add(Mask::filled(400, thickness).value(), crusher_pose).value();
            EXPECT_TRUE(move_and_slide(hero, {0, 0.3}, world)->stuck) << thickness << " " << bottom;
        }
    }
    const Sprite ground{Mask::filled(400, 100).value(), Pose{.position = {0, 172}}};
    EXPECT_EQ(move_and_slide(hero, {}, ground)->offset, (Vec2{0, -28}));
}

TEST(Depenetration, WideBodyNeverCrossesThinSlabs) {
    const Mask disc = Mask::from_shape(24, 24, Circle{{12, 12}, 12}).value();
    const std::vector<TestCollider> bodies{
        {{}, make_box_sprite(48, 6, {-24, -6}), {}},
        {{}, {disc, Pose{.origin = {12, 24}, .scale = {2, 0.25}}}, {}},
        {{}, {}, Box{{0, -3}, {48, 6}}},
        {{}, {}, Capsule{{-21, -3}, {21, -3}, 3}}};
    const Sprite slabs{
        Mask::from_predicate(400, 7, [](int, int y) { return y == 0 || y == 6; }).value(),
        Pose{.position = {-200, -6}}};
    World separate;
    separate.add(Box{{0, -5.5}, {400, 1}}).value();
    separate.add(Box{{0, 0.5}, {400, 1}}).value();
    for (const TestCollider& body : bodies) {
        for (const double y : {0.01, 0.25, 0.5, 0.99}) {
            EXPECT_TRUE(move_and_slide(body.moved({0, y}), {0, 1}, slabs)->stuck) << y;
            EXPECT_TRUE(move_and_slide(body.moved({0, y}), {0, 1}, separate)->stuck) << y;
        }
    }
}

TEST(Depenetration, UsesLongerTranslationWhenMtvCrossesSolid) {
    World world;
    world.add(Mask::filled(400, 1).value(), {.position = {-200, 0}}).value();
    world.add(Mask::filled(100, 100).value(), {.position = {-80, -103.5}}).value();
    EXPECT_EQ(move_and_slide(make_box_sprite(32, 4, {0, -4}), {}, world)->offset, (Vec2{20, 0}));
    EXPECT_TRUE(is_near(move_and_slide(Box{{16, -2}, {32, 4}}, {}, world)->offset, {20, 0}));
}

TEST(Depenetration, ExitsTileCornerDiagonally) {
    TileMap map = TileMap::create({4, 4}).value();
    const TileId tile = map.add_tile(Mask::filled(4, 4).value()).value();
    for (int i = 0; i < 20; ++i) {
        map.set_tile(i, 10, tile);
        map.set_tile(-1, 10 - i, tile);
    }
    EXPECT_EQ(move_and_slide(make_box_sprite(10, 16, {-2, 27}), {}, map)->offset, (Vec2{2, -3}));
    EXPECT_TRUE(is_near(move_and_slide(Box{{3, 35}, {10, 16}}, {}, map)->offset, {2, -3}, 1e-6));
    EXPECT_TRUE(is_near(move_and_slide(Circle{{4, 37}, 6}, {}, map)->offset, {2, -3}, 0.02));
}

TEST(Depenetration, BodyDeepInTileMapIsStuckAndReportsItsCells) {
    TileMap map = TileMap::create({16, 16}).value();
    const TileId tile = map.add_tile(Mask::filled(16, 16).value()).value();
    map.set_tiles({-200, -200, 400, 400}, std::vector<Tile>(160000, Tile{tile}));
    const Move move = move_and_slide(make_box_sprite(8, 16, {20, 40}), {1, 1}, map).value();
    EXPECT_TRUE(move.stuck);
    ASSERT_EQ(move.touches().size(), 2U);
    for (const Touch& touch : move.touches())
        EXPECT_TRUE(touch.cell == (Pixel{1, 2}) || touch.cell == (Pixel{1, 3}));
}

/// Counts the solid pixels of `ground` that the body fully sweeps over and that are not connected,
/// within one pixel of its path, to a pixel that it overlaps initially.
int count_crossed_pixels(const TestCollider& body, Vec2 push, const Mask& ground) {
    const reference::MaskInstance instance = body.make_instance();
    const auto is_swept = [&](Vec2 point, int last_step) {
        for (int step = 0; step <= last_step; ++step) {
            const Vec2 in_grid = instance.to_grid(point - push * (step / 32.0));
            if (body.mask->at(static_cast<int>(std::floor(in_grid.x)),
                              static_cast<int>(std::floor(in_grid.y))))
                return true;
        }
        return false;
    };
    const auto count_swept_probes = [&](Pixel pixel, double spacing, int last_step) {
        int count = 0;
        for (const double dy : {-spacing, 0.0, spacing}) {
            for (const double dx : {-spacing, 0.0, spacing})
                count += is_swept({pixel.x + 0.5 + dx, pixel.y + 0.5 + dy}, last_step) ? 1 : 0;
        }
        return count;
    };
    Mask remaining = ground;
    const std::function<void(Pixel)> remove_component = [&](Pixel pixel) {
        if (!remaining.at(pixel.x, pixel.y) || count_swept_probes(pixel, 1, 32) == 0) return;
        remaining.set(pixel.x, pixel.y, false);
        for (int i = 0; i < 9; ++i) remove_component({pixel.x + i % 3 - 1, pixel.y + i / 3 - 1});
    };
    const auto get_pixel = [&](int i) { return Pixel{i % ground.width(), i / ground.width()}; };
    const int pixel_count = ground.width() * ground.height();
    for (int i = 0; i < pixel_count; ++i) {
        const Pixel pixel = get_pixel(i);
        if (remaining.at(pixel.x, pixel.y) && count_swept_probes(pixel, 0.5, 0) > 0)
            remove_component(pixel);
    }
    int crossed_count = 0;
    for (int i = 0; i < pixel_count; ++i) {
        const Pixel pixel = get_pixel(i);
        if (remaining.at(pixel.x, pixel.y) && is_swept({pixel.x + 0.5, pixel.y + 0.5}, 32) &&
            count_swept_probes(pixel, 0.45, 32) == 9) {
            ++crossed_count;
        }
    }
    return crossed_count;
}

TEST(Depenetration, NeverCrossesSolidOrExceedsBodySize) {
    Random random(14);
    int freed_count = 0;
    int stuck_count = 0;
    for (int i = 0; i < 1000; ++i) {
        Mask ground = Mask::blank(64, 64).value();
        for (int k = 0; k < 5; ++k) {
            ground.stamp(Box{Vec2{32, 32} + random.point(16),
                             {random.uniform(4, 60), random.uniform(1, 5)},
                             random.chance(0.5) ? 0 : random.uniform(0, 7)});
        }
        const auto level_mask = std::make_shared<Mask>(ground);
        const TestCollider level{level_mask, Sprite(*level_mask), {}};
        const auto mask = std::make_shared<Mask>(
            random.chance(0.5)
                ? generate_random_mask(random, 16)
                : Mask::filled(random.integer(2, 16), random.integer(2, 16)).value());
        const TestCollider body{
            mask,
            {*mask, Pose{.position = Vec2{28, 28} + random.point(20),
                         .angle = random.chance(0.7) ? 0 : random.uniform(0, 7)}},
            {}};
        if (!overlaps(body, level)) continue;
        SCOPED_TRACE(i);
        const Move move = move_and_slide(body, {}, level, {.up = {}}).value();
        ++(move.stuck ? stuck_count : freed_count);
        ASSERT_EQ(move.touches().empty(), !move.stuck);
        if (move.stuck) continue;
        const Rect aabb = body.sprite.bounds();
        ASSERT_LE(compute_norm(move.offset), std::max(aabb.width(), aabb.height()) + 1e-6);
        ASSERT_FALSE(overlaps(body.moved(move.offset), level));
        ASSERT_TRUE(
            reference::allows_result(compute_max_depth(body.moved(move.offset), {}, level), false));
        ASSERT_EQ(count_crossed_pixels(body, move.offset, ground), 0) << move.offset;
    }
    EXPECT_GT(freed_count, 300);
    EXPECT_GT(stuck_count, 20);
}

}  // namespace
}  // namespace urto::test
