// A tile platformer: slopes, one-way ledges, moving platforms, a piston, bricks and coins.

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>
#include <vector>

#include <urto/character_controller.hpp>
#include <urto/world.hpp>

#include "hero.hpp"
#include "scene.hpp"

namespace urto::demo {
namespace {

// # block   B brick   = one-way ledge   o coin   / \ steep slopes   a b, d c gentle slopes
constexpr std::string_view level = R"(
#                                      #
#                                      #
#                                      #
#                   o o o              #
#                  =======      o o    #
#                              #####   #
#             o                        #
#            ===                       #
#                                      #
#   o o                                #
#  =====  ===                          #
#                                      #
#                                      #
#  =====                               #
#                                      #
#       BBB     o o                    #
#  ===         /###dc     o  o         #
#             /########\           o   #
#           ab##########         ###   #
#     o   ab############        ########
########################        ########
########################        ########
########################        ########)";

// Speeds are in pixels per tick.
constexpr double gravity = 0.25;
constexpr double run_speed = 1.8;
constexpr double jump_speed = 6;
constexpr Vec2 start_point{45, 320};
constexpr std::uint64_t coin_category = 2;

/// Oscillates between two points.
struct Platform {
    Vec2 from;
    Vec2 to;
    BodyId body{};

    Vec2 position(int tick) const { return from + (to - from) * (0.5 - std::cos(tick / 60.0) / 2); }
};

class Platformer final : public Scene {
  public:
    explicit Platformer(Canvas& canvas) : hero_(create_hero(canvas)) {
        canvas.zoom = 2;
        build_level(canvas);
        level_body_ = world_.add(tiles_).value();
        world_.add(coins_, {}, {.filter = {.category = coin_category}}).value();

        const Mask plank = Mask::from_shape(44, 6, Capsule{{3, 3}, {41, 3}, 3}).value();
        plank_texture_ = canvas.create_texture(plank);
        for (Platform& platform : platforms_) {
            platform.body =
                world_.add(plank, {.position = platform.from}, {.one_way = true}).value();
        }

        const Mask block = Mask::filled(28, 24).value();
        piston_texture_ = canvas.create_texture(block);
        piston_.body = world_.add(block, {.position = piston_.from}).value();
    }

    void update(const Input& input) override {
        const auto read_either_key = [&](SDL_Scancode a, SDL_Scancode b) {
            return input.is_key_held(a) || input.is_key_held(b) ? 1 : 0;
        };
        double run = read_either_key(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                     read_either_key(SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
        bool jump = input.was_key_pressed(SDL_SCANCODE_SPACE);
        const BodyId floor = controller_.state.floor_body;
        if (input.headless) {
            run = floor == platforms_[0].body || floor == platforms_[1].body ? 0 : 1;
            jump = ticks_ == 48;
        }
        ++ticks_;

        for (const Platform& platform : {platforms_[0], platforms_[1], piston_}) {
            world_.set_position(platform.body, platform.position(ticks_));
        }
        if (input.was_key_pressed(SDL_SCANCODE_S) || input.was_key_pressed(SDL_SCANCODE_DOWN)) {
            controller_.drop_through_platform();
        }
        animate_player(run);
        if (floor) {
            velocity_ = jump ? controller_.state.platform_velocity + Vec2{0, -jump_speed} : Vec2{};
        }
        velocity_.y = std::min(velocity_.y + gravity, 7.0);
        const Move move = controller_.move_body(velocity_ + Vec2{run * run_speed, 0}).value();
        if (move.on_ceiling && velocity_.y < 0) handle_ceiling_hit(move.ceiling);

        for (const BodyHit& hit :
             world_.query(world_.body(player_), {.categories = coin_category})) {
            coins_.set_tile(hit.cell.x, hit.cell.y, 0);
        }
        if (controller_.state.crushed_by || world_.get_position(player_)->y > 420) {
            world_.set_position(player_, start_point);
            controller_.state = {};
            velocity_ = {};
        }
    }

    void draw(Canvas& canvas) override {
        for (const Pixel cell : tiles_.cells_in(canvas.view())) {
            const auto& [texture, color] = tile_styles_[tiles_.tile_at(cell.x, cell.y).id];
            canvas.draw(texture, tiles_.sprite_at(cell.x, cell.y).transform(), color);
        }
        for (const Pixel cell : coins_.cells_in(canvas.view())) {
            canvas.draw(coin_texture_, coins_.sprite_at(cell.x, cell.y).transform(),
                        {255, 215, 90});
        }
        for (const Platform& platform : platforms_) {
            canvas.draw(plank_texture_, *world_.pose(platform.body), {110, 210, 220});
        }
        canvas.draw(piston_texture_, *world_.pose(piston_.body), {220, 90, 100});
        canvas.draw(hero_.textures[world_.animation(player_)->frame()], *world_.transform(player_));
    }

    void draw_controls() override { ImGui::Text("%zu coins left", coins_.cell_count()); }

  private:
    void build_level(Canvas& canvas) {
        const auto add = [&](bool (*solid)(int, int), Color color,
                             const TileOptions& options = {}) {
            const Mask mask = Mask::from_predicate(16, 16, solid).value();
            const TileId id = tiles_.add_tile(mask, options).value();
            tile_styles_[id] = {canvas.create_texture(mask), color};
            return id;
        };
        constexpr Color rock{104, 122, 170};
        const TileId block = add([](int, int) { return true; }, rock);
        const TileId steep = add([](int x, int y) { return x + y >= 15; }, rock);
        const TileId low = add([](int x, int y) { return x / 2 + y >= 15; }, rock);
        const TileId high = add([](int x, int y) { return x / 2 + y >= 7; }, rock);
        const TileId ledge =
            add([](int, int y) { return y < 4; }, {130, 200, 120}, {.one_way = true});
        brick_ = add([](int x, int y) { return y % 8 != 4 || x % 8 < 2; }, {205, 120, 85});
        std::map<char, Tile> legend{{'#', {block}}, {'B', {brick_}},       {'=', {ledge}},
                                    {'/', {steep}}, {'\\', {steep, true}}, {'a', {low}},
                                    {'b', {high}},  {'c', {low, true}},    {'d', {high, true}}};

        const Mask disc = Mask::from_shape(16, 16, Circle{{8, 8}, 4}).value();
        const TileId coin = coins_.add_tile(disc).value();
        coin_texture_ = canvas.create_texture(disc);
        Pixel cell{0, -1};
        for (const char symbol : level) {
            tiles_.set_tile(cell.x, cell.y, legend[symbol]);
            if (symbol == 'o') coins_.set_tile(cell.x, cell.y, coin);
            cell = symbol == '\n' ? Pixel{0, cell.y + 1} : Pixel{cell.x + 1, cell.y};
        }
    }

    /// Call it before the move, which resolves any overlap of the new frame.
    void animate_player(double run) {
        const char* const ground_clip = run != 0 ? "run" : "idle";
        world_.play(player_, controller_.state.floor_body ? ground_clip : "jump");
        world_.advance(player_, tick_seconds);
        if (run == 0) return;
        world_.set_pose(player_, {.position = *world_.get_position(player_), .flip_x = run < 0});
    }

    void handle_ceiling_hit(const Touch& ceiling) {
        velocity_.y = 0;
        const Pixel cell = ceiling.cell;
        if (ceiling.body == level_body_ && tiles_.tile_at(cell.x, cell.y).id == brick_) {
            tiles_.set_tile(cell.x, cell.y, 0);
        }
    }

    World world_;
    TileMap tiles_ = TileMap::create({16, 16}).value();
    TileMap coins_ = tiles_;
    TileId brick_ = 0;
    std::array<Platform, 2> platforms_{{{{466, 304}, {386, 304}}, {{578, 296}, {578, 84}}}};
    Platform piston_{{338, 170}, {338, 248}};
    BodyId level_body_;
    Hero hero_;
    BodyId player_ =
        world_.add(hero_.animation, {.position = start_point}, {.filter = {.mask = ~coin_category}})
            .value();
    CharacterController controller_{world_, player_};
    /// From gravity and the last jump. It excludes running.
    Vec2 velocity_{};
    int ticks_ = 0;

    std::map<TileId, std::pair<Texture, Color>> tile_styles_;
    Texture coin_texture_;
    Texture plank_texture_;
    Texture piston_texture_;
};

const SceneRegistration<Platformer> registration(
    "platformer",
    "A and D or the arrows run, Space jumps, and S or Down drops "
    "through a ledge. Jump into a brick to break it, and avoid the red piston.");

}  // namespace
}  // namespace urto::demo
