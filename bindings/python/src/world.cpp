#include <atomic>
#include <future>

#include "src/world.hpp"

namespace urto::python {

URTO_RECORD(BodyOptions, filter, user_data, enabled, fast, one_way);
URTO_RECORD(BodyPair, a, b);
URTO_RECORD(BoxPair, a, b, shared);
URTO_RECORD(BodyHit, body, cell);

namespace {

using std::optional;

template <class Pair>
auto make_pair_getter(std::span<const Pair> (World::*getter)() const) {
    return [getter](const World& self) {
        const std::span<const Pair> pairs = (self.*getter)();
        return std::vector(pairs.begin(), pairs.end());
    };
}

/// The jobs touch no Python object, and the caller keeps the GIL, so no thread mutates the world.
JobSystem create_job_system(int thread_count) {
    if (thread_count < 1 || thread_count > 256)
        fail({ErrorCode::invalid_argument,
              std::format("threads must be from 1 to 256, got {}", thread_count)});
    if (thread_count == 1) return {};
    return [thread_count](int count, const std::function<void(int)>& job) {
        std::atomic<int> next = 0;
        const auto work = [&] {
            for (int i = next++; i < count; i = next++) job(i);
        };
        std::vector<std::future<void>> workers;
        for (int i = 1; i < std::min(thread_count, count); ++i)
            workers.push_back(std::async(std::launch::async | std::launch::deferred, work));
        work();
        for (std::future<void>& worker : workers) worker.get();
    };
}

/// A body's `Pose`, or its `Transform` if it was set by a matrix.
MaskPose get_body_pose(const World& world, BodyId id) {
    const Result<Pose> pose = world.pose(id);
    return pose ? MaskPose(*pose) : unwrap(world.transform(id));
}

void bind_bodies(nb::class_<World>& world) {
    world
        .def("add",
             with_pose<World&, const BodyGeometry&>(
                 [](World& self, const BodyGeometry& geometry, const PoseArguments& argument,
                    optional<Filter> filter, std::uint64_t user_data, bool enabled, bool fast,
                    bool one_way) {
                     const auto* sprite = find_instance<SpriteObject>(geometry.object);
                     const Pose pose =
                         argument.apply_to_pose(sprite != nullptr ? sprite->pose : Pose{});
                     return add_body(
                         self, geometry, pose,
                         {filter.value_or(Filter{}), user_data, enabled, fast, one_way});
                 },
                 Parameters<optional<Filter>, std::uint64_t, Flag, Flag, Flag>{}),
             "geometry"_a, URTO_POSE_ARGUMENTS, URTO_BODY_ARGUMENTS,
             "Adds a body and returns its id. A sprite supplies its mask and its current pose.")
        .def("remove", &World::remove, "id"_a, "Its pairs end at the next step.")
        .def("__len__", &World::size)
        .def("__contains__", &World::contains, "id"_a)
        .def("bodies", &World::bodies, "Every body's id, in order of index.")
        .def("options", &World::options, "id"_a, "A body's filter, user data and flags.")
        .def("user_data", &World::user_data, "id"_a, "The integer stored with a body.")
        .def(
            "set_options",
            [](World& self, BodyId id, optional<Filter> filter, optional<std::uint64_t> user_data,
               optional<bool> enabled, optional<bool> fast, optional<bool> one_way) {
                const BodyOptions current = unwrap(self.options(id));
                return self.set_options(
                    id, {filter.value_or(current.filter), user_data.value_or(current.user_data),
                         enabled.value_or(current.enabled), fast.value_or(current.fast),
                         one_way.value_or(current.one_way)});
            },
            "id"_a, nb::kw_only(), "filter"_a = nb::none(), "user_data"_a = nb::none(),
            "enabled"_a = nb::none(), "fast"_a = nb::none(), "one_way"_a = nb::none(),
            "Changes the options that are named.")
        .def("set_mask", &World::set_mask, "id"_a, "mask"_a,
             "Replaces a body's geometry, and keeps its id, pose and options.")
        .def("set_animation", &World::set_animation, "id"_a, "animation"_a, "As `set_mask`.")
        .def("set_shape", &World::set_shape, "id"_a, "shape"_a, "As `set_mask`.")
        .def("set_tile_map", &World::set_tile_map, "id"_a, "tile_map"_a, "As `set_mask`.")
        .def(
            "animation",
            [](const World& self, BodyId id) { return ReadOnly{unwrap(self.animation(id))}; },
            "id"_a, "A read-only copy of a body's animation.")
        .def("set_frame", &World::set_frame, "id"_a, "frame"_a,
             "Sets the current frame of an animated body.")
        .def(
            "play",
            [](World& self, BodyId id, const std::string& clip) { return self.play(id, clip); },
            "id"_a, "clip"_a, "Starts a clip on an animated body.")
        .def(
            "advance",
            [](World& self, double seconds, optional<BodyId> id) {
                return id ? self.advance(*id, seconds) : self.advance(seconds);
            },
            "seconds"_a, "id"_a = nb::none(),
            "Advances the animation of every body, or only that of `id`.");
}

void bind_body_poses(nb::class_<World>& world) {
    world
        .def("set_pose",
             with_pose<World&, BodyId>([](World& self, BodyId id, const PoseArguments& argument) {
                 const MaskPose pose =
                     argument.apply_to(argument.full_pose ? Pose{} : get_body_pose(self, id));
                 const auto* matrix = std::get_if<Transform>(&pose);
                 if (matrix == nullptr) return self.set_pose(id, std::get<Pose>(pose));
                 return argument.full_pose ? self.set_transform(id, *matrix)
                                           : self.set_position(id, {matrix->tx, matrix->ty});
             }),
             "id"_a, URTO_POSE_ARGUMENTS,
             "Sets a body's full pose or matrix, or only the named components. With a zero scale "
             "or a singular matrix, the body overlaps nothing.")
        .def("teleport",
             with_pose<World&, BodyId>([](World& self, BodyId id, const PoseArguments& argument) {
                 return self.teleport(id, argument.apply_to_pose(get_body_pose(self, id)));
             }),
             "id"_a, URTO_POSE_ARGUMENTS,
             "As `set_pose`, but skips continuous collision detection (CCD) for this move.")
        .def("set_position", &World::set_position, "id"_a, "position"_a,
             "Changes only a body's position.")
        .def(
            "pose", [](const World& self, BodyId id) { return ReadOnly{unwrap(self.pose(id))}; },
            "id"_a, "A read-only copy of a body's pose. Raises if it was set by a matrix.")
        .def("transform", &World::transform, "id"_a, "The matrix from a body's frame to the world.")
        .def("bounds", &World::bounds, "id"_a, "A body's axis-aligned bounding box (AABB).")
        .def(
            "sprite",
            [](const World& self, BodyId id) {
                const Sprite sprite = unwrap(self.sprite(id));
                MaskPose pose = get_body_pose(self, id);
                const Result<Animation> animation = self.animation(id);
                if (!animation) return ReadOnly{make_sprite_object(sprite, pose)};
                if (auto* components = std::get_if<Pose>(&pose))
                    components->origin += animation->origin(animation->frame());
                // An edit of the frame's mask could not reach the body.
                return ReadOnly{SpriteObject{sprite, pose,
                                             dump(ReadOnly{animation->mask(animation->frame())})}};
            },
            "id"_a,
            "A body's current sprite, with a read-only pose. Raises if it is a shape or a tile "
            "map.");
}

void bind_steps(nb::class_<World>& world) {
    world
        .def(
            "step",
            [](World& self, Flag box_pairs, int thread_count) {
                self.step({box_pairs, create_job_system(thread_count)});
            },
            nb::kw_only(), "box_pairs"_a = false, "threads"_a = 1,
            "Finds the pairs and events. The number of threads does not change them.")
        .def("pairs", make_pair_getter(&World::pairs),
             "The bodies that overlapped at the last step.")
        .def("begin_events", make_pair_getter(&World::begin_events),
             "The pairs that began in the last step.")
        .def("end_events", make_pair_getter(&World::end_events),
             "The pairs that ended in the last step. Either body may have been removed.")
        .def("box_pairs", make_pair_getter(&World::box_pairs),
             "Pairs whose AABBs overlap but whose geometry does not, if the last step set "
             "`box_pairs`.")
        .def("save", &World::save,
             "A snapshot of the bodies, pairs and events, and of the masks and tile maps in use.")
        .def("restore", &World::restore, "snapshot"_a,
             "Restores a snapshot, including the contents of its masks and tile maps.")
        .def("hash", &World::hash,
             "A hash of the state that `save` stores, identical on every platform.")
        .def("memory_bytes", &World::memory_bytes,
             "Bytes allocated, excluding masks, animations and tile maps.");
}

#define URTO_FILTER_ARGUMENTS                                                    \
    nb::kw_only(), "categories"_a = all_categories, "pairs_with"_a = nb::none(), \
                   "ignore"_a = nb::tuple()

void bind_views(nb::class_<World>& world) {
    using Ids = std::vector<BodyId>;
    world
        .def(
            "view",
            [](World& self, std::uint64_t categories, optional<Filter> pairs_with, Ids ignore) {
                auto ignored_ids = std::make_unique<Ids>(std::move(ignore));
                const WorldView view = self.view({categories, pairs_with, *ignored_ids});
                return ViewObject{nb::find(self), std::move(ignored_ids), view};
            },
            URTO_FILTER_ARGUMENTS,
            "The enabled bodies that have one of the `categories` and would pair with a filter.")
        .def(
            "others",
            [](World& self, BodyId id, Ids ignore) {
                auto ignored_ids = std::make_unique<Ids>(std::move(ignore));
                const WorldView view = self.others(id, *ignored_ids);
                return ViewObject{nb::find(self), std::move(ignored_ids), view};
            },
            "id"_a, "ignore"_a = nb::tuple(), "The bodies that this one can pair with.")
        .def(
            "body",
            [](World& self, BodyId id) {
                return ViewObject{nb::find(self), nullptr, self.body(id)};
            },
            "id"_a,
            "One body, to pass to a query. It overlaps nothing once the body is removed, and is "
            "never its own obstacle in `move_and_slide`, `sweep` or `push_out`.")
        .def(
            "query",
            [](const World& self, const ColliderOrPoint& probe, std::uint64_t categories,
               optional<Filter> pairs_with, const Ids& ignore) {
                const QueryFilter filter{categories, pairs_with, ignore};
                if (const auto collider = find_collider(probe.object))
                    return self.query(*collider, filter);
                const Vec2 point = load_point(probe);
                return self.query(point, filter);
            },
            "probe"_a, URTO_FILTER_ARGUMENTS,
            "The bodies that overlap a point or a collider. A tile map has one result for each "
            "cell.");
}

}  // namespace

BodyId add_body(World& self, const BodyGeometry& geometry, const Pose& pose,
                const BodyOptions& options) {
    const auto add = [&](const auto& value) { return unwrap(self.add(value, pose, options)); };
    if (const auto* mask = find_instance<Mask>(geometry.object)) return add(*mask);
    if (auto* sprite = find_instance<SpriteObject>(geometry.object))
        return add(get_instance<Mask>(get_owner(*sprite)));
    if (const auto* animation = find_instance<Animation>(geometry.object)) return add(*animation);
    if (const auto* map = find_instance<TileMap>(geometry.object)) return add(*map);
    if (const auto shape = find_shape(geometry.object)) return add(*shape);
    fail_type("a Mask, a Sprite, an Animation, a shape or a TileMap", geometry.object);
}

void bind_world(nb::module_& module) {
    bind_class<WorldSnapshot>(module, "WorldSnapshot", "The state of a world, from `World.save`.");
    bind_class<ViewObject>(module, "WorldView",
                           "Some of a world's bodies, to pass to any query. It sees later changes.",
                           get_owner_slots<ViewObject>());
    auto world =
        bind_class<World>(module, "World",
                          "Bodies, and which of them overlap. It can be passed to any query. A "
                          "call that is given the id of a removed body raises `StaleIdError`.");
    world.def(nb::init<>());
    bind_bodies(world);
    bind_body_poses(world);
    bind_steps(world);
    bind_views(world);
    bind_world_arrays(world);
}

}  // namespace urto::python
