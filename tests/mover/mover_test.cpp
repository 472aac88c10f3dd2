#include <gtest/gtest.h>

#include <urto/distance.hpp>
#include <urto/mover.hpp>
#include <urto/sweep.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// A collider and its accumulated translation.
struct Character {
    TestCollider body;
    MoverOptions options{};
    Vec2 position{};

    TestCollider get_collider() const { return body.moved(position); }

    Move move_by(Vec2 motion, Collider obstacles) {
        const Move move = move_and_slide(get_collider(), motion, obstacles, options).value();
        position += move.offset;
        return move;
    }
};

/// Each body has its bottom center at the origin.
TestCollider make_box_body(int width, int height) {
    return {{}, make_box_sprite(width, height, {-width / 2.0, -1.0 * height}), {}};
}
TestCollider make_shape_body(const Shape& shape) { return {{}, {}, shape}; }

std::vector<TestCollider> make_bodies() {
    const Mask ball = Mask::from_shape(12, 12, Circle{{6, 6}, 6}).value();
    const Mask legs = parse_mask(".####./.####./######/#.##.#/..##../.#..#./.#..#./##..##");
    return {make_box_body(8, 16),
            {{}, {ball, Pose{.origin = {6, 12}}}, {}},
            {{}, {legs, Pose{.origin = {3, 8}, .flip_x = true}}, {}},
            {{},
             {ball, Pose{.position = {0, -6}, .origin = {6, 6}, .scale = {0.9, 0.9}, .angle = 0.5}},
             {}},
            make_shape_body(Box{{0, -6}, {7.5, 12}}),
            make_shape_body(Capsule{{0, -4}, {0, -12}, 4})};
}

/// Solid from `height(x)` down.
Sprite make_heightfield(const std::function<double(double)>& height, int width = 400) {
    return Sprite{Mask::from_predicate(width, 400, [&](int x, int y) {
                      return y + 0.5 >= height(x + 0.5);
                  }).value()};
}

/// Flat at y = 300 up to x = 100, and then rising.
Sprite make_ramp(double degrees) {
    return make_heightfield(
        [&](double x) { return 300 - std::max(x - 100, 0.0) * std::tan(degrees * degree); });
}

Character drop_to_floor(const TestCollider& body, double x, Collider obstacles,
                        const MoverOptions& options = {}) {
    Character character{body, options, {x, 0}};
    EXPECT_TRUE(character.move_by({0, 400}, obstacles).on_floor);
    return character;
}

TEST(Mover, SinglePixelClimbsStairsEquallyAtAnySpeed) {
    for (const int rows : {11, 30}) {
        const Sprite stairs{
            Mask::from_predicate(11, rows, [](int x, int y) { return y >= 10 - x; }).value()};
        const Character start{{{}, make_pixel_sprite(0, 0), {}}, {.step_height = 1}, {0, 9}};
        Character slow = start;
        Character fast = start;
        for (int i = 0; i < 5; ++i) EXPECT_TRUE(slow.move_by({1, 0}, stairs).on_floor);
        EXPECT_TRUE(fast.move_by({5, 0}, stairs).on_floor);
        EXPECT_TRUE(is_near(slow.position, {5, 4}));
        EXPECT_TRUE(is_near(fast.position, {5, 4}));
    }
}

TEST(Mover, KeepsHorizontalSpeedOnWalkableSlopes) {
    for (const double degrees : {0.0, 3.0, 20.0, 33.0, 45.0}) {
        const Sprite rasterized = make_ramp(degrees);
        const Polygon smooth =
            Polygon::from_points(std::vector<Vec2>{{0, 300 + 100 * std::tan(degrees * degree)},
                                                   {400, 300 - 300 * std::tan(degrees * degree)},
                                                   {400, 500},
                                                   {0, 500}})
                .value();
        const Sprite rotated{Mask::filled(500, 20).value(),
                             Pose{{100, 300}, {100, 0}, {1, 1}, -degrees * degree}};
        for (const Collider slope : {Collider(rasterized), Collider(smooth), Collider(rotated)}) {
            int body_index = 0;
            for (const TestCollider& body : make_bodies()) {
                SCOPED_TRACE(testing::Message() << degrees << " degrees, body " << body_index++);
                const Character start = drop_to_floor(body, 80, slope);
                std::optional<Vec2> top;
                for (const double speed : {0.4, 3.0, 20.0, 120.0}) {
                    Character character = start;
                    for (const double sign : {1, -1}) {
                        for (int i = 0; i < std::lround(120 / speed); ++i) {
                            const Move move = character.move_by({sign * speed, 0.3}, slope);
                            ASSERT_TRUE(move.on_floor && !move.on_wall)
                                << character.position << speed * sign;
                            ASSERT_NEAR(move.offset.x, sign * speed, 1e-9) << character.position;
                        }
                        if (!top) top = character.position;
                        ASSERT_TRUE(
                            is_near(character.position, sign > 0 ? *top : start.position, 0.01));
                    }
                }
            }
        }
    }
}

TEST(Mover, TreatsSteepSlopeAsWallAndSlidesDown) {
    for (const double degrees : {58.0, 70.0, 85.0}) {
        const Sprite slope = make_ramp(degrees);
        int body_index = 0;
        for (const TestCollider& body : make_bodies()) {
            SCOPED_TRACE(testing::Message() << degrees << " degrees, body " << body_index++);
            for (const double speed : {0.5, 2.0, 30.0}) {
                Character character = drop_to_floor(body, 80, slope);
                Move move;
                for (int i = 0; i < 100; ++i) move = character.move_by({speed, 0.3}, slope);
                EXPECT_TRUE(move.on_wall && move.on_floor) << speed;
                EXPECT_EQ(move.offset, Vec2{});
                EXPECT_GT(character.position.y, 298);
            }
            Character falling{body, {}, {105, 180}};
            double fall = 0;
            int frames = 0;
            while (frames < 200 && !falling.move_by({0, fall += 0.3}, slope).on_floor) ++frames;
            EXPECT_GT(falling.position.y, 295) << frames;
        }
    }
    Character climber =
        drop_to_floor(make_box_body(8, 16), 80, make_ramp(58), {.max_slope = 65 * degree});
    EXPECT_NEAR(climber.move_by({60, 1}, make_ramp(58)).offset.x, 60, 1e-9);
}

TEST(Mover, StepsUpAtMostStepHeight) {
    for (const int height : {1, 6, 7}) {
        const Sprite curb =
            make_heightfield([&](double x) { return x < 100 ? 300 : 300 - height; });
        for (const double speed : {0.25, 5.0, 40.0}) {
            Character character = drop_to_floor(make_box_body(8, 16), 80, curb, {.step_height = 6});
            Move move;
            for (int i = 0; i < 40 / speed; ++i) move = character.move_by({speed, 1}, curb);
            EXPECT_TRUE(is_near(character.position,
                                height <= 6 ? Vec2{120, 300.0 - height} : Vec2{96, 300}));
            EXPECT_EQ(move.on_wall, height > 6);
            EXPECT_TRUE(is_near(move.floor.normal, {0, -1}));
        }
    }
}

TEST(Mover, SnapsDownSmallDropsAndFallsOffLargeOnes) {
    for (const int drop : {4, 5}) {
        const Sprite ledge = make_heightfield([&](double x) { return x < 100 ? 300 : 300 + drop; });
        for (const double speed : {0.5, 30.0}) {
            Character character = drop_to_floor(make_box_body(8, 16), 80, ledge);
            bool stayed_on_floor = true;
            for (int i = 0; i < 30 / speed; ++i)
                stayed_on_floor = character.move_by({speed, 0}, ledge).on_floor && stayed_on_floor;
            EXPECT_EQ(stayed_on_floor, drop == 4);
            EXPECT_TRUE(is_near(character.position, {110, drop == 4 ? 304.0 : 300.0}));
        }
    }
}

TEST(Mover, JumpsSlidesAlongWallsAndReportsCeilings) {
    const Sprite room{Mask::from_predicate(60, 60, [](int x, int y) {
                          return std::min(x, y) < 10 || std::max(x, y) >= 50;
                      }).value()};
    Character character{make_box_body(8, 16), {}, {30, 50}};
    Move move = character.move_by({2, -3}, room);
    EXPECT_EQ(move.offset, (Vec2{2, -3}));
    EXPECT_TRUE(!move.on_floor && move.touches().empty());
    move = character.move_by({40, -10}, room);
    EXPECT_TRUE(is_near(character.position, {46, 37}));
    EXPECT_TRUE(move.on_wall && !move.on_ceiling);
    EXPECT_TRUE(is_near(move.wall.normal, {-1, 0}));
    move = character.move_by({-5, -40}, room);
    EXPECT_TRUE(is_near(character.position, {41, 26}));
    EXPECT_TRUE(move.on_ceiling && !move.on_wall);
    move = character.move_by({-90, 90}, room);
    EXPECT_TRUE(is_near(character.position, {14, 50}));
    EXPECT_TRUE(move.on_floor && move.on_wall);
    EXPECT_EQ(move.touches().size(), 2);

    character.options.up = {-3, 0};
    move = character.move_by({90, -7}, room);
    EXPECT_TRUE(is_near(character.position, {46, 43}));
    EXPECT_TRUE(move.on_floor && is_near(move.floor.normal, {-1, 0}));

    character.options.up = {};
    move = character.move_by({-10, 30}, room);
    EXPECT_TRUE(is_near(character.position, {36, 50}));
    EXPECT_TRUE(move.on_wall && !move.on_floor);
}

TEST(Mover, TopDownSlidesAlongRasterizedDiagonal) {
    const Sprite wall = make_heightfield([](double x) { return 400 - x; });
    for (const TestCollider& body : make_bodies()) {
        Character character{body, {.up = {}}, {100, 280}};
        for (int i = 0; i < 100; ++i) character.move_by({2, 0}, wall);
        EXPECT_NEAR(character.position.x, 208, 15);
        EXPECT_FALSE(overlaps(character.get_collider(), wall));
    }
}

TEST(Mover, OneWayPlatformsCollideOnlyFromAbove) {
    TileMap map = TileMap::create({8, 8}).value();
    const TileId rock = map.add_tile(Mask::filled(8, 8).value()).value();
    const TileId plank = map.add_tile(Mask::filled(8, 8).value(), {.one_way = true}).value();
    const TileId stair =
        map.add_tile(Mask::from_predicate(8, 8, [](int x, int y) { return x + y >= 7; }).value(),
                     {.one_way = true})
            .value();
    for (int x = 0; x < 30; ++x) map.set_tile(x, 10, rock);
    for (int x = 4; x < 10; ++x) map.set_tile(x, 8, plank);
    for (int x = 20; x < 24; ++x) map.set_tile(x, 29 - x, stair);

    Character character{make_box_body(6, 14), {}, {10, 80}};
    EXPECT_EQ(character.move_by({40, 1}, map).offset, (Vec2{40, 0}));
    // The feet stay further than `snap_distance` below the top.
    EXPECT_EQ(character.move_by({0, -11}, map).offset, (Vec2{0, -11}));
    EXPECT_EQ(character.move_by({0, 30}, map).offset, (Vec2{0, 11}));
    EXPECT_FALSE(character.move_by({0, -30}, map).on_ceiling);
    const Move landing = character.move_by({0, 90}, map);
    EXPECT_TRUE(is_near(character.position, {50, 64}));
    EXPECT_EQ(landing.floor.cell.y, 8);
    EXPECT_EQ(character.move_by({20, 1}, map).offset, (Vec2{20, 0}));
    character.options.drop_through = true;
    character.move_by({0, 1}, map);
    character.options.drop_through = false;
    character.move_by({0, 40}, map);
    EXPECT_TRUE(is_near(character.position, {70, 80}));
    for (int i = 0; i < 55; ++i) EXPECT_TRUE(character.move_by({2, 1}, map).on_floor);
    EXPECT_TRUE(is_near(character.position, {180, 57}));
}

TEST(Mover, DepenetratesInitialOverlap) {
    const Sprite wall = make_box_sprite(20, 40, {10, -20});
    const Mask flag = parse_mask("#...../######");
    Character character{{{}, {flag, Pose{.position = {8, 0}, .origin = {2, 0}}}, {}}};
    EXPECT_EQ(character.move_by({}, wall).offset, (Vec2{-2, 0}));
    character = {make_box_body(2, 2), {.max_push = 3}, {20, 0}};
    const Move move = character.move_by({1, 1}, wall);
    EXPECT_TRUE(move.stuck);
    EXPECT_EQ(move.offset, Vec2{});
}

TEST(Mover, RestsWithoutJitterInSteepPit) {
    const Sprite pit = make_heightfield([](double x) { return 380 - 2.3 * std::abs(x - 200.3); });
    const Sprite slope = make_ramp(40);
    for (const Sprite* terrain : {&pit, &slope}) {
        for (const TestCollider& body : make_bodies()) {
            Character character{body, {}, {190, 100}};
            for (int i = 0; i < 300; ++i) character.move_by({0, 4}, *terrain);
            for (const double gravity : {0.0, 1e-4, 0.3, 50.0}) {
                const Move move = character.move_by({0, gravity}, *terrain);
                EXPECT_EQ(move.offset, Vec2{});
                EXPECT_TRUE(move.on_floor);
            }
        }
    }
}

TEST(Mover, IsInvariantToScaleAndDistanceFromOrigin) {
    const Mask hills = Mask::from_predicate(400, 100, [](int x, int y) {
                           return y > 60 + 15 * std::sin(x / 20.0);
                       }).value();
    const Mask body = Mask::filled(6, 12).value();
    std::vector<Vec2> end_positions;
    for (const Pose& pose : {Pose{}, Pose{.position = {4e5, -7e5}, .scale = {0.01, 0.01}}}) {
        Character character{{{}, {body, pose}, {}}};
        for (int i = 0; i < 150; ++i)
            character.move_by(Vec2{2.3, i % 40 == 0 ? -9.0 : 3.0} * pose.scale.x,
                              Sprite{hills, pose});
        end_positions.push_back(character.position / pose.scale.x);
    }
    EXPECT_TRUE(is_near(end_positions[0], end_positions[1], 1e-3));
    EXPECT_NEAR(end_positions[0].x, 345, 1e-6);
}

TEST(Mover, RejectsInvalidArguments) {
    const Sprite floor = make_box_sprite(9, 1, {0, 1});
    EXPECT_FALSE(move_and_slide(make_pixel_sprite(0, 0), {NAN, 0}, floor));
    for (const MoverOptions& options :
         {MoverOptions{.up = {0, INFINITY}}, MoverOptions{.max_slope = 45},
          MoverOptions{.step_height = -1}, MoverOptions{.snap_distance = NAN},
          MoverOptions{.max_push = NAN}}) {
        EXPECT_EQ(move_and_slide(make_pixel_sprite(0, 0), {1, 0}, floor, options).error().code,
                  ErrorCode::invalid_argument);
    }
    EXPECT_EQ(move_and_slide(Sprite(), {1, 2}, floor).value().offset, (Vec2{1, 2}));
    EXPECT_NEAR(
        move_and_slide(make_pixel_sprite(0, 0), {1e12, 1}, Box{{0, 2}, {1e13, 2}}).value().offset.x,
        1e12, 1);
}

/// Renders the body and the level around it as text, for failure messages.
std::string render_surroundings(const TestCollider& body, Collider level) {
    const Rect box = body.shape ? bounds(*body.shape) : body.sprite.bounds();
    std::string rows;
    for (int y = -6; y < box.height() + 6; ++y) {
        rows += '\n';
        for (int x = -8; x < box.width() + 8; ++x) {
            const Vec2 point = box.min + Vec2{x + 0.5, y + 0.5};
            rows += overlaps(point, level) ? '#' : overlaps(point, body) ? 'o' : '.';
        }
    }
    return rows;
}

/// Hills with noise, pits, overhangs and isolated pixels, enclosed by walls.
Mask generate_rough_terrain(Random& random) {
    std::vector<double> heights;
    std::vector<Circle> craters;
    for (int x = 0; x < 512; ++x) {
        heights.push_back(150 + 30 * std::sin(x / 37.0) + 9 * std::sin(x / 7.0) +
                          (x / 64 % 2 == 0 ? random.uniform(-2, 2) : 0));
        if (x % 24 == 0)
            craters.push_back(
                {{1.0 * x, heights.back() + random.uniform(-35, 15)}, random.uniform(1, 14)});
    }
    return Mask::from_predicate(
               512, 256,
               [&](int x, int y) {
                   bool solid = y > heights[static_cast<std::size_t>(x)];
                   for (const Circle& crater : craters)
                       solid = solid != (std::abs(x - crater.center.x) < 15 &&
                                         compute_norm(Vec2{1.0 * x, 1.0 * y} - crater.center) <
                                             crater.radius);
                   return solid || x < 4 || x >= 508 || y < 4 || random.chance(0.0002);
               })
        .value();
}

TEST(Mover, RandomWalkNeverOverlapsOrSticks) {
    Random random(1);
    const Mask terrain = generate_rough_terrain(random);
    TileMap tiles = TileMap::create({16, 16}).value();
    for (int cell = 0; cell < 32 * 16; ++cell) {
        const Pixel position{cell % 32, cell / 32};
        const Mask tile = Mask::from_predicate(16, 16, [&](int x, int y) {
                              return terrain.at(position.x * 16 + x, position.y * 16 + y);
                          }).value();
        tiles.set_tile(position.x, position.y, tiles.add_tile(tile).value());
    }
    const Sprite flat{terrain};
    const Sprite tilted{terrain, Pose{{256, 128}, {256, 128}, {1.1, 1.1}, 0.08}};
    const std::array levels{Collider(flat), Collider(tiles), Collider(tilted)};
    const std::vector<TestCollider> bodies = make_bodies();
    int on_floor = 0;
    int penetrating_count = 0;
    int stuck_count = 0;
    for (std::size_t run = 0; run < 200; ++run) {
        const Collider level = levels[run % 3];
        Character character{bodies[run / 3 % bodies.size()], {}, {random.uniform(30, 480), 90}};
        Vec2 velocity;
        int stalled_step_count = 0;
        for (int step = 0; step < 500; ++step) {
            if (random.chance(0.04))
                velocity.x =
                    random.chance(0.2) ? 0 : random.uniform(-1, 1) * (random.chance(0.1) ? 30 : 4);
            // A frame change may cause penetration.
            if (random.chance(0.005))
                character.body = bodies[static_cast<std::size_t>(random.integer(0, 5))];
            velocity.y += 0.3;
            const TestCollider before = character.get_collider();
            const bool was_penetrating = overlaps(before, level);
            Move move = character.move_by(velocity, level);
            if (was_penetrating && move.stuck) {
                // The new frame does not fit the gap, and every separating translation crosses
                // solid.
                ASSERT_FALSE(move.touches().empty());
                ++stuck_count;
                move = move_and_slide(before, velocity, level, {.max_push = no_limit}).value();
                character.position += move.offset;
            }
            penetrating_count += was_penetrating ? 1 : 0;
            const auto describe_state = [&] {
                return testing::Message() << "run " << run << " step " << step << " at "
                                          << character.position << " by " << velocity
                                          << render_surroundings(character.get_collider(), level);
            };
            ASSERT_FALSE(overlaps(character.get_collider(), level)) << describe_state();
            ASSERT_FALSE(move.stuck);
            if (!was_penetrating) {
                ASSERT_LE(compute_norm(move.offset),
                          2 * compute_norm(velocity) + 4.1 + 2 * std::abs(velocity.x))
                    << describe_state();
                // An unobstructed move completes, and an incomplete move reports a contact.
                const bool completed_motion = std::abs(move.offset.x - velocity.x) < 1e-6;
                ASSERT_TRUE(completed_motion || move.on_wall || move.on_ceiling)
                    << describe_state();
                ASSERT_TRUE(completed_motion || move.offset.x * velocity.x > 0 ||
                            sweep(before, velocity, level))
                    << describe_state();
            }
            stalled_step_count =
                move.on_floor || std::abs(move.offset.y) > 0.01 ? 0 : stalled_step_count + 1;
            ASSERT_LT(stalled_step_count, 10) << describe_state();
            ASSERT_TRUE(!move.on_floor || distance(character.get_collider(), level, 1.0 / 32))
                << describe_state();
            on_floor += move.on_floor ? 1 : 0;
            if (move.on_floor || (move.on_ceiling && velocity.y < 0)) velocity.y = 0;
            if (move.on_floor && random.chance(0.03)) velocity.y = -random.uniform(2, 7);
        }
    }
    EXPECT_GT(on_floor, 30000);
    EXPECT_LT(stuck_count * 30, penetrating_count);
}

}  // namespace
}  // namespace urto::test
