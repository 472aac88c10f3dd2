// Every body on every form of a level, at fractional speeds, mirrored and in other units.

#include <gtest/gtest.h>

#include "mover/test_levels.hpp"

namespace urto::test {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

LevelPiece make_ground() { return make_block(0, 140, 256, 160); }

/// Rises from (64, 140), by at most 96 pixels.
LevelPiece make_slope(double degrees, bool one_way = false) {
    const double gradient = std::tan(degrees * radians_per_degree);
    const double width = std::min(96 / gradient, 180.0);
    return {{{64, 140},
             {64 + width, 140 - width * gradient},
             {256, 140 - width * gradient},
             {256, 140}},
            one_way};
}

TEST(Play, WalksSlopesAtFullSpeedWithoutLosingTheFloor) {
    for (const bool one_way : {false, true}) {
        for (const double degrees : {8, 27, 45}) {
            for (const double speed : {0.7, 3.5}) {
                SCOPED_TRACE(testing::Message()
                             << degrees << " degrees at " << speed << ", one-way " << one_way);
                play_everywhere({make_ground(), make_slope(degrees, one_way)}, {50, 140}, 2,
                                [&](Player& player) {
                                    for (const auto& [velocity, distance] :
                                         {std::pair{speed, 70}, std::pair{-speed, 35}}) {
                                        for (int i = 0; i < std::lround(distance / speed); ++i) {
                                            const Move move = player.advance_frame(velocity);
                                            ASSERT_TRUE(move.on_floor && !move.on_wall)
                                                << player.get_position();
                                            ASSERT_NEAR(move.offset.x, velocity, 1e-6)
                                                << player.get_position();
                                        }
                                    }
                                    ASSERT_LT(player.get_position().y,
                                              141 - 20 * std::tan(degrees * radians_per_degree));
                                });
            }
        }
    }
}

TEST(Play, ClimbsStepsUpToStepHeightOntoPlatformsOfAnyThickness) {
    for (const int height : {3, 5, 6}) {
        for (const int thickness : {1, 2, height}) {
            for (const double speed : {0.6, 3.75}) {
                SCOPED_TRACE(testing::Message()
                             << height << " high, " << thickness << " thick, at " << speed);
                play_everywhere(
                    {make_ground(), make_block(70, 140 - height, 250, 140 - height + thickness)},
                    {55, 140}, 2, [&](Player& player) {
                        *player.controller->mover_options.step_height *= 2.5;
                        const Move move =
                            player.advance_frames(static_cast<int>(std::lround(30 / speed)), speed);
                        ASSERT_TRUE(move.on_floor);
                        ASSERT_EQ(move.on_wall, height > 5) << player.get_position();
                        ASSERT_TRUE(height > 5 ||
                                    is_near(player.get_position(), {85, 140.0 - height}, 1e-6))
                            << player.get_position();
                    });
            }
        }
    }
}

TEST(Play, RestsAgainstTheSlopeLimit) {
    for (const double radius : {24, 64, 110}) {
        std::vector pieces{make_ground()};
        const auto get_arc_point = [&](int i) {
            return Vec2{64, 140 - radius} + direction((90 - 6 * i) * radians_per_degree) * radius;
        };
        for (int i = 0; i < 15; ++i)
            pieces.push_back({{get_arc_point(i),
                               get_arc_point(i + 1),
                               {250, get_arc_point(i + 1).y},
                               {250, get_arc_point(i).y}}});
        const PieceLevel level(pieces);
        for (const PlayerBody& body : make_player_bodies()) {
            for (const LevelForm form : level_forms) {
                for (const double speed : {0.7, 1.3, 4.1}) {
                    SCOPED_TRACE(testing::Message()
                                 << body.name << ", form " << int{std::to_underlying(form)}
                                 << ", radius " << radius << " at " << speed);
                    Player player(level, form, body, {56, 140});
                    player.advance_frames(static_cast<int>(110 / speed) + 3, speed);
                    for (const double velocity : {speed, speed, speed, 0.0, 0.0}) {
                        const Move move = player.advance_frame(velocity);
                        ASSERT_TRUE(move.on_floor && move.offset == Vec2{})
                            << player.get_position() << move.offset;
                        ASSERT_LT(move.floor.normal.y, -0.64);
                    }
                }
            }
        }
    }
}

TEST(Play, OneWayPlatformNeverBlocksFromTheSide) {
    for (int height = 1; height < 22; height += 2) {
        SCOPED_TRACE(height);
        play_everywhere({make_ground(), make_block(70, 140 - height, 100, 143 - height, true)},
                        {55, 140}, 1, [&](Player& player) {
                            double min_y = 140;
                            for (int i = 0; i < 50; ++i) {
                                ASSERT_FALSE(player.advance_frame(1.3).on_wall);
                                min_y = std::min(min_y, player.get_position().y);
                            }
                            ASSERT_TRUE(is_near(player.get_position(), {120, 140}, 1e-6));
                            ASSERT_NEAR(min_y, height <= 4 ? 140 - height : 140, 1e-6);
                        });
    }
}

TEST(Play, OneWayLedgesHoldOnlyTheFeet) {
    // The jump peaks 44.2 pixels up, with the body across the upper ledge.
    for (const double lower_height : {30.0, 39.0}) {
        play_everywhere(
            {make_ground(), make_block(20, 140 - lower_height, 200, 143 - lower_height, true),
             make_block(20, 90, 200, 94, true)},
            {61.5, 140}, 0.1, [&](Player& player) {
                player.is_animated = true;
                player.velocity_y = -5.3;
                ASSERT_TRUE(player.advance_frames(50, 0.4).on_floor);
                ASSERT_NEAR(player.get_position().y, 140 - lower_height, 1e-6);
            });
    }
}

TEST(Play, OneWaySurfaceHoldsSunkenFeetUpToSnapDistance) {
    for (const double depth : {0.5, 4.0, 4.5}) {
        play_everywhere({make_ground(), make_block(20, 100, 200, 102, true)}, {64, 100 + depth},
                        0.1, [&](Player& player) {
                            ASSERT_EQ(player.advance_frame(1).on_floor, depth <= 4)
                                << player.get_position();
                            player.advance_frames(30, 1);
                            ASSERT_NEAR(player.get_position().y, depth <= 4 ? 100 : 140, 1e-6);
                        });
    }
}

TEST(Play, WalkCycleStaysOnAOneWaySlope) {
    play_everywhere({{{{20, 130}, {220, 80}, {220, 86}, {20, 136}}, true}}, {40, 115}, 2,
                    [](Player& player) {
                        player.advance_frames(20, 0);
                        player.is_animated = true;
                        for (int i = 0; i < 100; ++i)
                            ASSERT_TRUE(player.advance_frame(1.3).on_floor) << i;
                    });
}

TEST(Play, FallsOntoOneWaySlopeAtAnySpeed) {
    for (const Vec2 velocity : {Vec2{0, 90}, Vec2{7.3, 2}, Vec2{31, 9}, Vec2{9, -1}}) {
        SCOPED_TRACE(velocity);
        play_everywhere({make_ground(), {{{64, 140}, {244, 50}, {244, 54}, {72, 140}}, true}},
                        {100, 100}, 2, [&](Player& player) {
                            for (int i = 0; i < 90 / std::max(velocity.x, 10.0); ++i)
                                player.move_by(velocity);
                            const Vec2 end = player.get_position();
                            ASSERT_NEAR(end.y, 140 - (end.x - 64) / 2 - 2, 2.5) << end;
                        });
    }
}

TEST(Play, FallingBodyEntersAnOpeningThatItFits) {
    for (const int clearance : {0, 2}) {
        for (const Vec2 velocity : {Vec2{1.5, 2.3}, Vec2{0.4, 7.7}, Vec2{3, 45}}) {
            SCOPED_TRACE(testing::Message() << clearance << " to spare, at " << velocity);
            const PieceLevel level(
                {make_block(70, 0, 256, 80 - clearance), make_block(70, 100, 256, 160)});
            for (const PlayerBody& body : make_player_bodies()) {
                // A round body meets the lower lip with its side, and is pushed off it.
                if (!body.name.starts_with("box")) continue;
                for (const LevelForm form : level_forms) {
                    SCOPED_TRACE(testing::Message()
                                 << body.name << ", form " << int{std::to_underlying(form)});
                    Player player(level, form, body, {64, 60.3});
                    for (int i = 0; i < 30; ++i) player.move_by(velocity);
                    ASSERT_NEAR(player.get_position().y, 100, 1e-6) << player.get_position();
                }
            }
        }
    }
}

TEST(Play, SlidesAlongDrawnWallsAndCeilingsAsAlongTheirPlanes) {
    for (const bool is_top_down : {true, false}) {
        for (const double degrees : {5, 20, 38}) {
            const double gradient = std::tan(degrees * radians_per_degree);
            const Vec2 tangent = direction(degrees * radians_per_degree);
            for (const Vec2 velocity : {Vec2{2.3, -0.4}, Vec2{0.9, -0.3}, Vec2{-1, -3}}) {
                SCOPED_TRACE(testing::Message() << degrees << " degrees at " << velocity
                                                << ", top-down " << is_top_down);
                const Vec2 expected = tangent * compute_dot_product(velocity, tangent);
                play_everywhere(
                    {{{{40, 0}, {200, 0}, {200, 10 + 160 * gradient}, {40, 10}}}},
                    {120, 35 + 90 * gradient}, 4, [&](Player& player) {
                        if (is_top_down) player.controller->mover_options.up = {};
                        while (player.move_by({0, -0.5}).touches().empty()) {
                        }
                        const Vec2 start = player.get_position();
                        for (int i = 0; i < 20; ++i) player.move_by(velocity);
                        ASSERT_TRUE(is_near(player.get_position(), start + expected * 20, 2));
                    });
            }
        }
    }
}

TEST(Play, SlidesAlongAWallThatItMeetsAlmostHeadOn) {
    for (const double degrees : {10, 14, 17}) {
        SCOPED_TRACE(degrees);
        const double angle = degrees * radians_per_degree;
        play_everywhere({{{{20, 0}, {250, 0}, {250, 10 + 230 * std::tan(angle)}, {20, 10}}}},
                        {180, 100}, 6, [&](Player& player) {
                            player.controller->mover_options.up = {};
                            while (player.move_by({0, -2}).touches().empty()) {
                            }
                            const Vec2 start = player.get_position();
                            for (int i = 0; i < 60; ++i) player.move_by({0, -2});
                            ASSERT_NEAR(compute_norm(player.get_position() - start),
                                        120 * std::sin(angle), 4);
                        });
    }
}

TEST(Play, ShapesStepOverSeamsByDefault) {
    World world;
    world.add(Box{{0, 16}, {1000, 32}}).value();
    world.add(Box{{250, 15.5}, {400, 32}}).value();
    EXPECT_TRUE(
        is_near(move_and_slide(Box{{0, -12}, {12, 24}}, {100, 1}, world)->offset, {100, -0.5}));
}

TEST(Play, TopDownBodyComesToRestInACorner) {
    const PieceLevel level(
        {{{{0, 0}, {250, 0}, {250, 90}, {0, 10}}}, {{{0, 159}, {250, 60}, {250, 160}, {0, 160}}}});
    for (const PlayerBody& body : make_player_bodies()) {
        for (const LevelForm form : level_forms) {
            for (const Vec2 velocity : {Vec2{1.7, 0.2}, Vec2{6, -1}}) {
                SCOPED_TRACE(testing::Message()
                             << body.name << ", form " << int{std::to_underlying(form)} << " at "
                             << velocity);
                Player player(level, form, body, {140, 88});
                player.controller->mover_options.up = {};
                for (int i = 0; i < 50; ++i) player.move_by(velocity);
                for (int i = 0; i < 3; ++i)
                    ASSERT_TRUE(is_near(player.move_by(velocity).offset, {}, 1e-6))
                        << player.get_position();
            }
        }
    }
}

TEST(Play, EndDoesNotDependOnHowAMotionIsSplit) {
    const PieceLevel level({make_ground(), make_slope(27), make_block(150, 20, 170, 75),
                            make_block(20, 100, 60, 103, true), make_block(0, 0, 256, 20)});
    Random random(1);
    for (const PlayerBody& body : make_player_bodies()) {
        for (int i = 0; i < 30; ++i) {
            const LevelForm form = level_forms[i % 3];
            const Vec2 start{random.uniform(20, 140), random.uniform(45, 90)};
            const Vec2 motion = random.point(60);
            SCOPED_TRACE(testing::Message() << body.name << ", form " << i % 3 << ", from " << start
                                            << " by " << motion);
            Player whole(level, form, body, start);
            Player split(level, form, body, start);
            whole.move_by(motion);
            for (int k = 0; k < 16; ++k) split.move_by(motion / 16);
            ASSERT_TRUE(is_near(whole.get_position(), split.get_position(), 2));
        }
    }
}

}  // namespace
}  // namespace urto::test
