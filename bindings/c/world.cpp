#include <functional>

#include "c/call.hpp"

namespace urto::capi {
namespace {

World& get_world(const urto_world* handle) { return handle->value->world; }

CheckResult check_source(const urto_handle* source) {
    return check_kind(source, {Kind::mask, Kind::animation, Kind::shape, Kind::tile_map});
}

/// Calls `visitor` with the value of a handle that has passed `check_source`.
template <class Visitor>
urto_status visit_source(const urto_handle* source, Visitor visitor) {
    const Kind kind = get_kind(source);
    return catch_bad_alloc([&] {
        if (kind == Kind::mask) return visitor(get_value<urto_mask>(source));
        if (kind == Kind::shape) return visitor(get_value<urto_shape>(source));
        if (kind == Kind::animation) return visitor(get_value<urto_animation>(source));
        return visitor(get_value<urto_tile_map>(source));
    });
}

Status set_source(World& world, BodyId id, const Mask& mask) { return world.set_mask(id, mask); }
Status set_source(World& world, BodyId id, const Shape& shape) {
    return world.set_shape(id, shape);
}
Status set_source(World& world, BodyId id, const Animation& animation) {
    return world.set_animation(id, animation);
}
Status set_source(World& world, BodyId id, const TileMap& map) {
    return world.set_tile_map(id, map);
}

View make_filtered_view(const urto_world* world, const urto_query_filter* filter) {
    View view{world->value};
    if (filter != nullptr) {
        view.filter = {filter->categories, from_c_if(filter->has_pairs_with, filter->pairs_with)};
        view.ignore = from_c_array(filter->ignore, filter->ignore_count);
    }
    return view;
}

template <class Probe>
urto_status query_world(const urto_world* world, Probe probe, const urto_query_filter* filter,
                        OutputList<urto_body_hit> hits) {
    return catch_bad_alloc([&] {
        View view = make_filtered_view(world, filter);
        view.filter.ignore = view.ignore;
        return hits.write_all(get_world(world).query(probe, view.filter));
    });
}

}  // namespace

BodyOptions from_c(const urto_body_options& options) {
    return {from_c(options.filter), options.user_data, options.enabled != 0, options.fast != 0,
            options.one_way != 0};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_filter urto_default_filter() { return to_c(Filter{}); }
urto_body_options urto_default_body_options() { return to_c(BodyOptions{}); }
urto_query_filter urto_default_query_filter() {
    return {all_categories, 0, to_c(Filter{}), nullptr, 0};
}

urto_status urto_world_create(urto_world** world) {
    URTO_CHECK(world);
    return build_output(world, [] { return detail::create_shared<SharedWorld>(); });
}

urto_status urto_world_add(urto_world* world, const urto_handle* source, const urto_pose* pose,
                           const urto_body_options* options, urto_body* body) {
    URTO_CHECK(world, check_source(source), body);
    const Pose body_pose = from_c_or_default(pose);
    const BodyOptions body_options = from_c_or_default(options);
    return visit_source(source, [&](const auto& geometry) {
        return write_output(get_world(world).add(geometry, body_pose, body_options), body);
    });
}

urto_status urto_world_remove(urto_world* world, urto_body body) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] { return get_world(world).remove(from_c(body)); });
}

urto_status urto_world_contains(const urto_world* world, urto_body body, urto_bool* contained) {
    URTO_CHECK(world, contained);
    return write_output(get_world(world).contains(from_c(body)), contained);
}

urto_status urto_world_get_info(const urto_world* world, urto_world_info* info) {
    URTO_CHECK(world, info);
    *info = {get_world(world).size(), get_world(world).memory_bytes()};
    return URTO_OK;
}

urto_status urto_world_bodies(const urto_world* world, urto_body* bodies, size_t capacity,
                              size_t* count) {
    URTO_CHECK(world, check_array(bodies, capacity), count);
    return run_with_rollback([&] {
        return make_output_list(bodies, capacity, count).write_all(get_world(world).bodies());
    });
}

urto_status urto_world_set_pose(urto_world* world, urto_body body, const urto_pose* pose) {
    URTO_CHECK(world);
    return catch_bad_alloc(
        [&] { return get_world(world).set_pose(from_c(body), from_c_or_default(pose)); });
}

urto_status urto_world_set_poses(urto_world* world, const urto_body* bodies, size_t body_count,
                                 const urto_pose* poses, size_t pose_count) {
    URTO_CHECK(world, check_array(bodies, body_count), check_array(poses, pose_count));
    SharedWorld& shared = *world->value;
    return catch_bad_alloc([&] {
        shared.ids.resize(body_count);
        shared.poses.resize(pose_count);
        for (std::size_t i = 0; i < body_count; ++i) shared.ids[i] = from_c(bodies[i]);
        for (std::size_t i = 0; i < pose_count; ++i) shared.poses[i] = from_c(poses[i]);
        return shared.world.set_poses(shared.ids, shared.poses);
    });
}

urto_status urto_world_set_position(urto_world* world, urto_body body, double x, double y) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] { return get_world(world).set_position(from_c(body), {x, y}); });
}

urto_status urto_world_set_transform(urto_world* world, urto_body body,
                                     const urto_transform* transform) {
    URTO_CHECK(world, transform);
    return catch_bad_alloc(
        [&] { return get_world(world).set_transform(from_c(body), from_c(*transform)); });
}

urto_status urto_world_teleport(urto_world* world, urto_body body, const urto_pose* pose) {
    URTO_CHECK(world);
    return catch_bad_alloc(
        [&] { return get_world(world).teleport(from_c(body), from_c_or_default(pose)); });
}

urto_status urto_world_pose(const urto_world* world, urto_body body, urto_pose* pose) {
    URTO_CHECK(world, pose);
    return catch_bad_alloc([&] { return write_output(get_world(world).pose(from_c(body)), pose); });
}

urto_status urto_world_transform(const urto_world* world, urto_body body,
                                 urto_transform* transform) {
    URTO_CHECK(world, transform);
    return catch_bad_alloc(
        [&] { return write_output(get_world(world).transform(from_c(body)), transform); });
}

urto_status urto_world_bounds(const urto_world* world, urto_body body, urto_rect* bounds) {
    URTO_CHECK(world, bounds);
    return catch_bad_alloc(
        [&] { return write_output(get_world(world).bounds(from_c(body)), bounds); });
}

urto_status urto_world_sprite(const urto_world* world, urto_body body, urto_sprite** sprite) {
    URTO_CHECK(world, sprite);
    return build_output(sprite, [&] { return get_world(world).sprite(from_c(body)); });
}

urto_status urto_world_options(const urto_world* world, urto_body body, urto_body_options* result) {
    URTO_CHECK(world, result);
    return catch_bad_alloc(
        [&] { return write_output(get_world(world).options(from_c(body)), result); });
}

urto_status urto_world_set_options(urto_world* world, urto_body body,
                                   const urto_body_options* options) {
    URTO_CHECK(world);
    return catch_bad_alloc(
        [&] { return get_world(world).set_options(from_c(body), from_c_or_default(options)); });
}

urto_status urto_world_set_source(urto_world* world, urto_body body, const urto_handle* source) {
    URTO_CHECK(world, check_source(source));
    return visit_source(source, [&](const auto& geometry) {
        return to_status(set_source(get_world(world), from_c(body), geometry));
    });
}

urto_status urto_world_animation(const urto_world* world, urto_body body,
                                 urto_animation** animation) {
    URTO_CHECK(world, animation);
    return build_output(animation, [&] { return get_world(world).animation(from_c(body)); });
}

urto_status urto_world_set_frame(urto_world* world, urto_body body, int32_t frame) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] { return get_world(world).set_frame(from_c(body), frame); });
}

urto_status urto_world_play(urto_world* world, urto_body body, const char* clip) {
    URTO_CHECK(world, clip);
    return catch_bad_alloc([&] { return get_world(world).play(from_c(body), clip); });
}

urto_status urto_world_advance_body(urto_world* world, urto_body body, double seconds) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] { return get_world(world).advance(from_c(body), seconds); });
}

urto_status urto_world_advance(urto_world* world, double seconds) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] { return get_world(world).advance(seconds); });
}

urto_status urto_world_step(urto_world* world, urto_bool box_pairs) {
    URTO_CHECK(world);
    return catch_bad_alloc([&] {
        get_world(world).step({.box_pairs = box_pairs != 0});
        return Status();
    });
}

urto_status urto_world_step_with_jobs(urto_world* world, urto_bool box_pairs, urto_job_system jobs,
                                      void* context) {
    URTO_CHECK(world, jobs);
    using Job = std::function<void(int)>;
    const auto run_jobs = [&](int count, const Job& job) {
        const urto_job run = [](void* function, std::int32_t index) {
            (*static_cast<Job*>(function))(index);
        };
        jobs(context, count, run, const_cast<Job*>(&job));
    };
    // The job system may destroy the handle.
    const std::shared_ptr<SharedWorld> shared = world->value;
    shared->is_locked = true;
    const urto_status status = catch_bad_alloc([&] {
        shared->world.step({box_pairs != 0, run_jobs});
        return Status();
    });
    shared->is_locked = false;
    return status;
}

urto_status urto_world_pairs(const urto_world* world, urto_pair_list list, urto_body_pair* pairs,
                             size_t capacity, size_t* count) {
    URTO_CHECK(world, check_range(list, URTO_PAIR_LIST_ENDED), check_array(pairs, capacity), count);
    const World& w = get_world(world);
    const auto out = capi::make_output_list(pairs, capacity, count);
    if (list == URTO_PAIR_LIST_TOUCHING) return out.write_all(w.pairs());
    return out.write_all(list == URTO_PAIR_LIST_BEGAN ? w.begin_events() : w.end_events());
}

urto_status urto_world_box_pairs(const urto_world* world, urto_box_pair* pairs, size_t capacity,
                                 size_t* count) {
    URTO_CHECK(world, check_array(pairs, capacity), count);
    return make_output_list(pairs, capacity, count).write_all(get_world(world).box_pairs());
}

urto_status urto_world_query(const urto_world* world, const urto_collider* probe,
                             const urto_query_filter* filter, urto_body_hit* hits, size_t capacity,
                             size_t* count) {
    URTO_CHECK(world, check_collider(probe), check_nullable(filter), check_array(hits, capacity),
               count);
    return query_world<Collider>(world, ResolvedCollider(probe), filter,
                                 make_output_list(hits, capacity, count));
}

urto_status urto_world_query_point(const urto_world* world, urto_vec2 point,
                                   const urto_query_filter* filter, urto_body_hit* hits,
                                   size_t capacity, size_t* count) {
    URTO_CHECK(world, check_nullable(filter), check_array(hits, capacity), count);
    return query_world(world, from_c(point), filter, make_output_list(hits, capacity, count));
}

urto_status urto_world_view(const urto_world* world, const urto_query_filter* filter,
                            urto_view** view) {
    URTO_CHECK(world, check_nullable(filter), view);
    return build_output(view, [&] { return make_filtered_view(world, filter); });
}

urto_status urto_world_others(const urto_world* world, urto_body body, const urto_body* ignore,
                              size_t ignore_count, urto_view** view) {
    URTO_CHECK(world, check_array(ignore, ignore_count), view);
    return build_output(view, [&] {
        return View{world->value,
                    View::Selection::others,
                    from_c(body),
                    {},
                    from_c_array(ignore, ignore_count)};
    });
}

urto_status urto_world_body(const urto_world* world, urto_body body, urto_view** view) {
    URTO_CHECK(world, view);
    return build_output(view,
                        [&] { return View{world->value, View::Selection::body, from_c(body)}; });
}

urto_status urto_world_save(const urto_world* world, urto_snapshot** snapshot) {
    URTO_CHECK(world, snapshot);
    // No rollback: the world keeps the geometry copies, to share them with later snapshots.
    return catch_bad_alloc([&] { return write_output(get_world(world).save(), snapshot); });
}

urto_status urto_world_restore(urto_world* world, const urto_snapshot* snapshot) {
    URTO_CHECK(world, snapshot);
    return catch_bad_alloc([&] {
        get_world(world).restore(snapshot->value);
        return Status();
    });
}

urto_status urto_world_hash(const urto_world* world, uint64_t* hash) {
    URTO_CHECK(world, hash);
    return write_output(get_world(world).hash(), hash);
}
