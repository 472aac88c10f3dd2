#pragma once

// One level as a mask, as tiles and as polygons, and a character that plays it as a game would.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <urto/character_controller.hpp>
#include <urto/world.hpp>

#include "support/random_colliders.hpp"

namespace urto::test {

/// A convex part of a level, in pixels.
struct LevelPiece {
    std::vector<Vec2> points;
    bool one_way = false;
};

inline LevelPiece make_block(double left, double top, double right, double bottom,
                             bool one_way = false) {
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, one_way};
}

enum class LevelForm : std::uint8_t { mask, tiles, polygons };
inline constexpr std::array level_forms{LevelForm::mask, LevelForm::tiles, LevelForm::polygons};

/// Covers x in [0, 256) and y in [0, 160).
class PieceLevel {
  public:
    explicit PieceLevel(std::vector<LevelPiece> pieces) : pieces_(std::move(pieces)) {
        constexpr int tile_side = 16;
        for (const bool one_way : {false, true}) {
            Mask& mask = masks_[one_way ? 1 : 0] = Mask::blank(256, 160).value();
            for (const LevelPiece& piece : pieces_) {
                if (piece.one_way == one_way)
                    mask.stamp(Polygon::from_points(piece.points).value());
            }
            TileMap& map = maps_[one_way ? 1 : 0] = TileMap::create({tile_side, tile_side}).value();
            for (int cell = 0; cell < 16 * 10; ++cell) {
                const Mask tile =
                    Mask::from_predicate(tile_side, tile_side, [&](int x, int y) {
                        return mask.at(cell % 16 * tile_side + x, cell / 16 * tile_side + y);
                    }).value();
                if (tile.count() > 0)
                    map.set_tile(cell % 16, cell / 16,
                                 map.add_tile(tile, {.one_way = one_way}).value());
            }
        }
    }

    /// One-way pieces are in category 2. A negative `scale.x` mirrors the level.
    void add_to(World& world, LevelForm form, Vec2 scale) const {
        const Pose pose{.scale = scale};
        const auto make_options = [](bool one_way) {
            return BodyOptions{.filter = {.category = one_way ? 2U : 1U}, .one_way = one_way};
        };
        if (form == LevelForm::polygons) {
            for (const LevelPiece& piece : pieces_)
                world
                    .add(Polygon::from_points(piece.points).value(), pose,
                         make_options(piece.one_way))
                    .value();
            return;
        }
        for (const std::size_t i : {0, 1}) {
            if (masks_[i].count() == 0) continue;
            if (form == LevelForm::mask) world.add(masks_[i], pose, make_options(i == 1)).value();
            if (form == LevelForm::tiles)
                world.add(maps_[i], pose, {.filter = make_options(i == 1).filter}).value();
        }
    }

  private:
    std::vector<LevelPiece> pieces_;
    std::array<Mask, 2> masks_;
    std::array<TileMap, 2> maps_;
};

/// A shape or the frames of a walk cycle, 12 pixels wide and with its feet at y = 20.
struct PlayerBody {
    std::string name;
    std::optional<Shape> shape{};
    std::vector<Mask> frames{};
};

inline std::vector<PlayerBody> make_player_bodies() {
    const auto make_figure = [](double leg_offset, int lifted_rows) {
        return Mask::from_predicate(12, 20,
                                    [&](int x, int y) {
                                        if (y < 13) return (x >= 3 && x < 9) || (y >= 6 && y < 9);
                                        return std::abs(std::abs(x - 5.5) - leg_offset) < 1.1 &&
                                               (x < 6 || y < 20 - lifted_rows);
                                    })
            .value();
    };
    const Capsule capsule{{6, 6}, {6, 14}, 6};
    return {{"box mask", {}, {Mask::filled(12, 20).value()}},
            {"capsule mask", {}, {Mask::from_shape(12, 20, capsule).value()}},
            {"figure", {}, {make_figure(1.5, 0), make_figure(2.5, 1), make_figure(3.5, 0)}},
            {"box", Box{{6, 10}, {12, 20}}},
            {"circle", Circle{{6, 14}, 6}},
            {"capsule", capsule}};
}

/// Lengths are in pixels of the unmirrored level, whatever `scale` the world has.
class Player {
  public:
    Player(const PieceLevel& level, LevelForm form, const PlayerBody& body, Vec2 position,
           Vec2 scale = {1, 1})
        : body_(body), scale_(scale) {
        level.add_to(world, form, scale);
        const Pose pose{to_world(position), {6, 20}, scale};
        id = (body.shape ? world.add(*body.shape, pose) : world.add(body.frames[0], pose)).value();
        controller.emplace(world, id,
                           MoverOptions{.step_height = 2 * scale.y, .snap_distance = 4 * scale.y},
                           ControllerOptions{0, 0});
    }

    Vec2 get_position() const { return to_level(world.pose(id)->position); }

    /// One move, which must not end inside solid.
    Move move_by(Vec2 motion) {
        Move move;
        if (uses_controller) {
            move = controller->move_body(to_world(motion)).value();
        } else {
            move =
                move_and_slide(world.body(id), to_world(motion), world, controller->mover_options)
                    .value();
            world.set_position(id, world.pose(id)->position + move.offset);
        }
        const std::array self{id};
        EXPECT_FALSE(move.stuck ||
                     overlaps(world.body(id), world.view({.categories = 1, .ignore = self})))
            << get_position();
        move.offset = to_level(move.offset);
        return move;
    }

    /// A frame of the walk recipe, with gravity and animation.
    Move advance_frame(double velocity_x) {
        if (is_animated && body_.frames.size() > 1)
            world.set_mask(id, body_.frames[frame_count_++ / 4 % body_.frames.size()]);
        velocity_y += 0.3;
        const Move move = move_by({velocity_x, velocity_y});
        if (move.on_floor || (move.on_ceiling && velocity_y < 0)) velocity_y = 0;
        return move;
    }

    Move advance_frames(int frame_count, double velocity_x) {
        Move move;
        for (int i = 0; i < frame_count; ++i) move = advance_frame(velocity_x);
        return move;
    }

    World world;
    BodyId id;
    /// Its options also serve `move_and_slide`.
    std::optional<CharacterController> controller;
    bool uses_controller = false;
    bool is_animated = false;
    double velocity_y = 0;

  private:
    Vec2 to_world(Vec2 v) const { return {v.x * scale_.x, v.y * scale_.y}; }
    Vec2 to_level(Vec2 v) const { return {v.x / scale_.x, v.y / scale_.y}; }

    PlayerBody body_;
    Vec2 scale_;
    std::size_t frame_count_ = 0;
};

/// Plays `play` with each body on each form of the level: as it is, and mirrored in other units.
/// The mirror image must end at the same position, and the other forms within `form_tolerance`.
inline void play_everywhere(const std::vector<LevelPiece>& pieces, Vec2 start,
                            double form_tolerance, const std::function<void(Player&)>& play) {
    const PieceLevel level(pieces);
    for (const PlayerBody& body : make_player_bodies()) {
        std::optional<Vec2> mask_end;
        for (const LevelForm form : level_forms) {
            std::optional<Vec2> unmirrored_end;
            for (const Vec2 scale : {Vec2{1, 1}, Vec2{-1.0 / 32, 1.0 / 32}}) {
                SCOPED_TRACE(testing::Message()
                             << body.name << ", form " << int{std::to_underlying(form)}
                             << ", scale " << scale);
                Player player(level, form, body, start, scale);
                play(player);
                if (testing::Test::HasFailure()) return;
                const Vec2 end = player.get_position();
                ASSERT_TRUE(is_near(end, unmirrored_end.value_or(end), 0.05));
                ASSERT_TRUE(is_near(end, mask_end.value_or(end),
                                    form == LevelForm::polygons ? form_tolerance : 0.05));
                unmirrored_end = end;
                mask_end = mask_end.value_or(end);
            }
        }
    }
}

}  // namespace urto::test
