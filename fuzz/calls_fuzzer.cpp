// Drives the C API with random calls, and checks its results against the brute-force reference.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>

#include "calls_input.hpp"
#include "support/reference.hpp"

#define REQUIRE(condition) ((condition) ? void() : fail(#condition, __LINE__))

namespace {

namespace reference = urto::reference;

[[noreturn]] void fail(const char* condition, int line) {
    std::fprintf(stderr, "calls_fuzzer.cpp:%d: %s (last error: %s)\n", line, condition,
                 urto_last_error());
    std::abort();
}

template <class T>
std::shared_ptr<T> adopt_handle(T* handle) {
    return {handle, urto_destroy};
}

/// A mask, and a copy of its pixels that is rebuilt after each edit.
struct MaskFixture {
    void read_back() {
        urto_mask_info info{};
        REQUIRE(urto_mask_get_info(handle.get(), &info) == URTO_OK);
        pixels = *urto::Mask::from_predicate(info.width, info.height, [&](int x, int y) {
            urto_bool solid = 0;
            return urto_mask_at(handle.get(), x, y, &solid) == URTO_OK && solid != 0;
        });
        REQUIRE(info.count == pixels.count());
    }

    std::shared_ptr<urto_mask> handle;
    urto::Mask pixels;
};

/// The reference's model of a collider or a body: a mask at a pose, a shape, or neither.
struct Model {
    std::shared_ptr<MaskFixture> fixture{};
    urto_pose pose{};
    std::optional<reference::RoundedPolygon> shape{};

    bool has_reference() const { return fixture || shape; }

    reference::MaskInstance make_instance(urto_vec2 move) const {
        return {fixture->pixels, urto::Pose{{pose.x + move.x, pose.y + move.y},
                                            {pose.origin_x, pose.origin_y},
                                            {pose.scale_x, pose.scale_y},
                                            pose.angle,
                                            pose.flip_x != 0,
                                            pose.flip_y != 0}};
    }

    reference::RoundedPolygon translate_shape(urto_vec2 move) const {
        reference::RoundedPolygon moved = *shape;
        for (urto::Vec2& point : moved.points) point += {move.x, move.y};
        return moved;
    }
};

/// Whether the overlap predicate allows the result `hit` after `a` translates by `move`.
bool is_result_allowed(const Model& a, urto_vec2 move, const Model& b, bool hit) {
    if (!a.has_reference() || !b.has_reference()) return true;
    if (a.shape && b.shape)
        return reference::allows_result(reference::compute_depth(a.translate_shape(move), *b.shape),
                                        hit);
    if (a.shape)
        return reference::allows_result(
            reference::compute_depth(a.translate_shape(move), b.make_instance({})), hit);
    if (b.shape)
        return reference::allows_result(reference::compute_depth(*b.shape, a.make_instance(move)),
                                        hit);
    return reference::allows_result(
        reference::compute_depth(a.make_instance(move), b.make_instance({})), hit);
}

struct ColliderFixture {
    std::shared_ptr<urto_collider> handle;
    Model model;
};

struct Body {
    urto_body id;
    bool alive;
    Model model;
};

class CallDriver {
  public:
    CallDriver(const std::uint8_t* data, std::size_t size) : input_(data, size) {
        urto_world* world = nullptr;
        urto_tile_map* map = nullptr;
        REQUIRE(urto_world_create(&world) == URTO_OK &&
                urto_tile_map_create({4, 4}, &map) == URTO_OK);
        world_ = adopt_handle(world);
        map_ = adopt_handle(map);
        for (auto& fixture : masks_) fixture = create_mask();
        for (ColliderFixture& collider : colliders_) collider = create_sprite();
    }

    void run() {
        for (int calls = 0; calls < 40 && !input_.is_exhausted(); ++calls) {
            input_.consume_in_range_flag();
            const int selector = input_.read_index(256);
            // No seed has a selector in this range, so each still decodes to its regression case.
            if (selector >= 160 && selector < 184) {
                run_controller();
                continue;
            }
            switch (selector % 12) {
                case 0: choose_mask() = create_mask(); break;
                case 1: choose_collider() = create_sprite(); break;
                case 2: choose_collider() = create_shape(); break;
                case 3: edit_mask(); break;
                case 4: change_map(); break;
                case 5:
                case 6: change_world(); break;
                case 7: step_world(); break;
                case 8: analyze_mask(); break;
                default: run_query();
            }
        }
    }

  private:
    std::shared_ptr<MaskFixture>& choose_mask() { return masks_[input_.read_index(3)]; }
    ColliderFixture& choose_collider() { return colliders_[input_.read_index(4)]; }

    std::shared_ptr<MaskFixture> create_mask() {
        const int width =
            input_.read_index(8) == 7 ? 60 + input_.read_index(10) : input_.read_index(13);
        const int height = input_.read_index(11);
        unsigned pattern = input_.read_index(65536);
        const urto_predicate solid = [](void* context, int x, int y) -> urto_bool {
            const unsigned bits = *static_cast<unsigned*>(context);
            const unsigned grain = bits >> 15;
            return ((bits >> (((x >> grain) + 4 * (y >> grain)) % 15)) & 1) ^ 1;
        };
        urto_mask* mask = nullptr;
        REQUIRE(urto_mask_from_predicate(width, height, solid, &pattern, &mask) == URTO_OK);
        auto created = std::make_shared<MaskFixture>(MaskFixture{adopt_handle(mask), {}});
        created->read_back();
        return created;
    }

    Model create_posed_model(const std::shared_ptr<MaskFixture>& source) {
        Model model{source, input_.read_pose()};
        if (!input_.consume_in_range_flag()) model.fixture = nullptr;
        return model;
    }

    ColliderFixture create_sprite() {
        const std::shared_ptr<MaskFixture> source = choose_mask();
        Model model = create_posed_model(source);
        urto_sprite* sprite = nullptr;
        if (urto_sprite_create(source->handle.get(), &model.pose, &sprite) != URTO_OK) {
            REQUIRE(!model.has_reference());
            return {map_, {}};
        }
        if (input_.read_index(8) == 7) {
            const urto_transform matrix{input_.read_number(2), input_.read_number(2),
                                        input_.read_number(2), input_.read_number(2),
                                        input_.read_number(9), input_.read_number(9)};
            urto_sprite_set_transform(sprite, &matrix);
            model = {};
        }
        return {adopt_handle(sprite), model};
    }

    ColliderFixture create_shape() {
        urto_shape_def def{input_.read_index(3),
                           input_.read_point(),
                           input_.read_size(),
                           {input_.read_size(), input_.read_size()},
                           input_.read_number(2),
                           input_.read_point(),
                           input_.read_point(),
                           nullptr,
                           0};
        urto_shape* shape = nullptr;
        const bool created = urto_shape_create(&def, &shape) == URTO_OK;
        if (!input_.consume_in_range_flag())
            return created ? ColliderFixture{adopt_handle(shape), {}} : ColliderFixture{world_, {}};
        REQUIRE(created);
        const auto v = [](urto_vec2 p) { return urto::Vec2{p.x, p.y}; };
        const std::array<urto::Shape, 3> kinds{urto::Circle{v(def.center), def.radius},
                                               urto::Box{v(def.center), v(def.size), def.angle},
                                               urto::Capsule{v(def.a), v(def.b), def.radius}};
        return {adopt_handle(shape), {.shape = reference::make_rounded_polygon(kinds[def.kind])}};
    }

    void edit_mask() {
        const std::shared_ptr<MaskFixture> target = choose_mask();
        urto_mask* mask = target->handle.get();
        const urto_pixel position{input_.read_index(20) - 4, input_.read_index(20) - 4};
        const int kind = input_.read_index(4);
        const urto_operation operation = input_.read_index(3);
        const urto_pose pose = input_.read_pose();
        urto_edit edit_result{};
        if (kind == 0)
            urto_mask_set(mask, position.x, position.y, input_.read_bool(), &edit_result);
        if (kind == 1) urto_mask_invert(mask, &edit_result);
        if (kind == 2)
            urto_mask_combine(mask, operation, choose_mask()->handle.get(), position, &edit_result);
        if (kind == 3)
            urto_mask_edit(mask, operation, choose_collider().handle.get(), &pose, &edit_result);
        const urto::Mask before = target->pixels;
        target->read_back();
        int changed = 0;
        for (int i = 0; i < before.width() * before.height(); ++i) {
            const urto::Pixel p{i % before.width(), i / before.width()};
            changed += before.at(p.x, p.y) != target->pixels.at(p.x, p.y) ? 1 : 0;
        }
        REQUIRE(edit_result.changed == changed);
    }

    void change_map() {
        urto_tile tile{static_cast<std::uint32_t>(input_.read_index(4)), input_.read_bool(),
                       input_.read_bool(), input_.read_bool()};
        if (input_.read_bool() != 0)
            urto_tile_map_add_tile(map_.get(), choose_mask()->handle.get(), nullptr, &tile.id);
        urto_tile_map_set_tile(map_.get(), input_.read_index(8) - 4, input_.read_index(8) - 4,
                               tile);
        if (input_.read_bool() != 0) choose_collider() = {map_, {}};
    }

    void change_world() {
        urto_world* world = world_.get();
        const int kind = bodies_.empty() ? 0 : input_.read_index(7);
        if (kind <= 1) {
            const std::shared_ptr<MaskFixture> source = choose_mask();
            Body body{{}, true, create_posed_model(source)};
            urto_body_options options = urto_default_body_options();
            options.fast = static_cast<urto_bool>(input_.read_index(4) == 3);
            options.one_way = static_cast<urto_bool>(controller_ && bodies_.size() % 2 == 0);
            const bool other_kind = kind == 1 && input_.read_bool() != 0;
            const urto_status status = urto_world_add(
                world, other_kind ? choose_collider().handle.get() : source->handle.get(),
                &body.model.pose, &options, &body.id);
            if (other_kind || options.fast != 0) body.model = {};
            REQUIRE(status == URTO_OK || !body.model.has_reference());
            if (status == URTO_OK) bodies_.push_back(body);
            if (status == URTO_OK) sources_.push_back(source);
        } else if (kind <= 3) {
            Body& body = bodies_[input_.read_index(static_cast<int>(bodies_.size()))];
            const Model model = create_posed_model(body.model.fixture);
            const urto_status status = kind == 2 ? urto_world_set_pose(world, body.id, &model.pose)
                                                 : urto_world_remove(world, body.id);
            REQUIRE((status == URTO_STALE_ID) == !body.alive);
            if (status == URTO_OK) body = {body.id, kind == 2, model};
        } else if (kind == 4) {
            urto_snapshot* snapshot = nullptr;
            REQUIRE(urto_world_save(world, &snapshot) == URTO_OK &&
                    urto_world_hash(world, &saved_hash_) == URTO_OK);
            snapshot_ = adopt_handle(snapshot);
            saved_bodies_ = bodies_;
        } else if (kind == 5 && snapshot_) {
            std::uint64_t hash = 0;
            REQUIRE(urto_world_restore(world, snapshot_.get()) == URTO_OK &&
                    urto_world_hash(world, &hash) == URTO_OK);
            REQUIRE(hash == saved_hash_);
            bodies_ = saved_bodies_;
            for (const auto& any : masks_) any->read_back();
            for (const auto& any : sources_) any->read_back();
            for (const ColliderFixture& any : colliders_) {
                if (any.model.fixture) any.model.fixture->read_back();
            }
        } else {
            choose_collider() = {world_, {}};
        }
    }

    void configure_controller() {
        urto_mover_options mover_options = urto_default_mover_options();
        if (input_.read_bool() != 0) {
            mover_options = {input_.read_point(1), input_.read_size() / 6, input_.read_bool(),
                             input_.read_size(),   input_.read_bool(),     input_.read_size(),
                             input_.read_bool(),   input_.read_size(),     input_.read_bool()};
        }
        const urto_controller_options options{input_.read_bool(), input_.read_size(),
                                              input_.read_bool(), input_.read_size(),
                                              input_.read_bool()};
        REQUIRE(urto_controller_set_options(controller_.get(), &mover_options, &options) ==
                URTO_OK);
    }

    /// A game may assign any state, such as one that was read from a file.
    void change_controller_state() {
        urto_controller_state state{};
        REQUIRE(urto_controller_get_state(controller_.get(), &state) == URTO_OK);
        state.floor_body = bodies_[input_.read_index(static_cast<int>(bodies_.size()))].id;
        state.floor_transform.a = input_.read_number(2);
        state.floor_transform.e = input_.read_number(16);
        state.floor_point = input_.read_point();
        state.up = input_.read_point(1);
        REQUIRE(urto_controller_set_state(controller_.get(), &state) == URTO_OK);
    }

    void run_controller() {
        if (bodies_.size() < 2) {
            change_world();
            return;
        }
        const int kind = controller_ ? input_.read_index(8) : 0;
        if (kind == 0) {
            urto_controller* controller = nullptr;
            const Body& body = bodies_[input_.read_index(static_cast<int>(bodies_.size()))];
            REQUIRE(urto_controller_create(world_.get(), body.id, nullptr, nullptr, &controller) ==
                    URTO_OK);
            controller_ = adopt_handle(controller);
        }
        if (kind == 1) configure_controller();
        if (kind == 2) change_controller_state();
        if (kind == 3) REQUIRE(urto_controller_drop_through_platform(controller_.get()) == URTO_OK);
        for (int count = 1 + input_.read_index(3); count > 0; --count) move_controlled_body();
    }

    void move_controlled_body() {
        urto_controller_info info{};
        std::array<std::uint64_t, 2> hashes{};
        REQUIRE(urto_controller_get_info(controller_.get(), &info) == URTO_OK &&
                urto_world_hash(world_.get(), &hashes[0]) == URTO_OK);
        const auto body = std::ranges::find_if(bodies_, [&](const Body& any) {
            return any.alive && any.id.index == info.body.index &&
                   any.id.generation == info.body.generation;
        });
        urto_move move{};
        const urto_status status =
            urto_controller_move_body(controller_.get(), input_.read_point(), &move);
        REQUIRE((status == URTO_STALE_ID) == (body == bodies_.end()));
        if (status != URTO_OK) {
            REQUIRE(urto_world_hash(world_.get(), &hashes[1]) == URTO_OK && hashes[0] == hashes[1]);
            return;
        }
        REQUIRE(urto_world_pose(world_.get(), body->id, &body->model.pose) == URTO_OK);
        // An earlier call may have set an extreme option or state, so check the position too.
        const urto_pose& pose = body->model.pose;
        if (!input_.consume_in_range_flag() || std::hypot(pose.x, pose.y) > 1e4) body->model = {};
        for (const Body& other : bodies_) {
            if (move.stuck != 0 || !other.alive || &other == &*body) continue;
            urto_body_options options{};
            REQUIRE(urto_world_options(world_.get(), other.id, &options) == URTO_OK);
            REQUIRE(options.one_way != 0 || is_result_allowed(body->model, {}, other.model, false));
        }
    }

    void step_world() {
        REQUIRE(urto_world_step(world_.get(), input_.read_bool()) == URTO_OK);
        std::vector<urto_body_pair> pairs(1000);
        std::size_t count = 0;
        REQUIRE(urto_world_pairs(world_.get(), URTO_PAIR_LIST_TOUCHING, pairs.data(), pairs.size(),
                                 &count) == URTO_OK);
        pairs.resize(count);
        for (const Body& a : bodies_) {
            for (const Body& b : bodies_) {
                if (!a.alive || !b.alive || a.id.index >= b.id.index) continue;
                const bool listed = std::ranges::any_of(pairs, [&](const urto_body_pair& pair) {
                    return pair.a.index == a.id.index && pair.b.index == b.id.index;
                });
                REQUIRE(is_result_allowed(a.model, {}, b.model, listed));
            }
        }
    }

    void analyze_mask() {
        const urto_mask* mask = choose_mask()->handle.get();
        urto_outline_options options = urto_default_outline_options();
        options.tolerance = input_.read_number(3);
        std::size_t count = 0;
        urto_mask_outlines(mask, &options, nullptr, 0, &count);
        urto_mask_loose_islands(mask,
                                {input_.read_index(9) - 2, input_.read_index(9) - 2,
                                 input_.read_index(9), input_.read_index(9)},
                                nullptr, nullptr, nullptr, 0, &count);
        urto_mask* dilated = nullptr;
        urto_mask_grow(mask, input_.read_index(6) - 1, &dilated);
        urto_destroy(dilated);
    }

    void run_query() {
        const ColliderFixture a = choose_collider();
        const ColliderFixture b = choose_collider();
        urto_collider* first = a.handle.get();
        urto_collider* second = b.handle.get();
        urto_bool hit = 0;
        urto_bool swapped = 0;
        REQUIRE(urto_overlaps(first, second, &hit) == URTO_OK &&
                urto_overlaps(second, first, &swapped) == URTO_OK);
        REQUIRE(hit == swapped && is_result_allowed(a.model, {}, b.model, hit != 0));

        const urto_vec2 motion = input_.read_point();
        const urto_vec2 from = input_.read_point();
        const double limit = input_.read_size() * 4;
        const bool in_range =
            input_.consume_in_range_flag() && a.model.has_reference() && b.model.has_reference();
        const auto is_free_after = [&](urto_vec2 move) {
            return !in_range || is_result_allowed(a.model, move, b.model, false);
        };
        urto_hit cast_hit{};
        urto_found_vec2 vector{};
        switch (input_.read_index(8)) {
            case 0: {
                urto_contact contact{};
                REQUIRE(urto_find_contact(first, second, &contact) == URTO_OK &&
                        contact.found == hit);
                REQUIRE(!in_range || hit == 0 || contact.area > 0);
                break;
            }
            case 1:
                if (urto_sweep(first, motion, second, nullptr, &cast_hit) != URTO_OK || !in_range)
                    break;
                REQUIRE(cast_hit.started_inside == hit);
                for (const double scale : {0.3, 0.7, 1.0}) {
                    const double fraction = scale * (cast_hit.found != 0 ? cast_hit.fraction : 1);
                    REQUIRE(hit != 0 || is_free_after({motion.x * fraction, motion.y * fraction}));
                }
                break;
            case 2:
                urto_push_out(first, second, limit, &vector);
                REQUIRE(vector.found == 0 || is_free_after({vector.x, vector.y}));
                break;
            case 3: {
                urto_move move{};
                if (urto_move_and_slide(first, motion, second, nullptr, &move) == URTO_OK)
                    REQUIRE(move.stuck != 0 ? hit != 0 : is_free_after(move.offset));
                break;
            }
            case 4: {
                urto_nearest nearest{};
                urto_distance(first, second, limit, &nearest);
                REQUIRE(!in_range || hit == 0 || (nearest.found != 0 && nearest.distance == 0));
                break;
            }
            case 5: {
                urto_bool any = 0;
                urto_raycast(from, motion, second, &cast_hit);
                urto_raycast_any(from, motion, second, &any);
                REQUIRE(any == cast_hit.found &&
                        (any == 0 || (cast_hit.fraction >= 0 && cast_hit.fraction <= 1)));
                urto_surface_normal(from, second, limit, &vector);
                break;
            }
            case 6: {
                const std::array poses{input_.read_pose(), input_.read_pose()};
                const urto_handle* mask = choose_mask()->handle.get();
                const urto_rigid_motion obstacle_motion{motion, limit, from};
                urto_sweep_poses(mask, &poses[0], &poses[1], second, &cast_hit);
                urto_sweep_poses_with_motion(mask, &poses[0], &poses[1], second, &obstacle_motion,
                                             &cast_hit);
                break;
            }
            default: {
                const urto_screen_grid grid{from, limit / 8, 1, {-40, -40, 80, 80}};
                std::int32_t count = 0;
                urto_shared_pixel_count(static_cast<urto_sprite*>(first),
                                        static_cast<urto_sprite*>(second), &grid, &count);
            }
        }
    }

    CallsInput input_;
    std::shared_ptr<urto_world> world_;
    std::shared_ptr<urto_tile_map> map_;
    std::shared_ptr<urto_controller> controller_;
    std::array<std::shared_ptr<MaskFixture>, 3> masks_;
    std::array<ColliderFixture, 4> colliders_;
    std::vector<Body> bodies_;
    /// Every mask that the world has held, as a restore may change any of them.
    std::vector<std::shared_ptr<MaskFixture>> sources_;
    std::shared_ptr<urto_snapshot> snapshot_;
    std::vector<Body> saved_bodies_;
    std::uint64_t saved_hash_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    CallDriver(data, size).run();
    return 0;
}
