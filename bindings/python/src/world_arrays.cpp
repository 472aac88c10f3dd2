#include "src/arrays.hpp"
#include "src/world.hpp"

namespace urto::python {

/// The components of many poses, one array for each.
struct PoseArrays {
    nb::object position, origin, scale, angle, flip_x, flip_y;
};

URTO_RECORD(PoseArrays, position, origin, scale, angle, flip_x, flip_y);

namespace {

using std::optional;
using OptionalArray = const optional<ArrayLike>&;

std::vector<BodyId> load_ids(const ArrayLike& argument) {
    const InputArray<std::uint64_t> array(argument, "ids", SizeLimit{World::max_bodies},
                                          any_length);
    std::vector<BodyId> ids(array.length(0));
    std::ranges::transform(array.values(), ids.begin(), unpack_body_id);
    return ids;
}

IdArray make_id_array(const std::vector<BodyId>& ids) {
    return {create_array<std::uint64_t>(
        [&](std::span<std::uint64_t> output) {
            std::ranges::transform(ids, output.begin(), pack_body_id);
        },
        ids.size())};
}

auto make_pair_array_getter(std::span<const BodyPair> (World::*getter)() const) {
    return [getter](const World& self) {
        const std::span<const BodyPair> current = (self.*getter)();
        const std::vector pairs(current.begin(), current.end());
        const auto fill = [&](std::span<std::uint64_t> output) {
            for (std::size_t i = 0; i < pairs.size(); ++i) {
                output[2 * i] = pack_body_id(pairs[i].a);
                output[2 * i + 1] = pack_body_id(pairs[i].b);
            }
        };
        return IdArray{create_array<std::uint64_t>(fill, pairs.size(), 2)};
    };
}

/// The components of `count` poses that the caller passed.
class PoseArrayArguments {
  public:
    PoseArrayArguments(std::size_t count, OptionalArray position, OptionalArray origin,
                       OptionalArray scale, OptionalArray angle, OptionalArray flip_x,
                       OptionalArray flip_y) {
        if (position) position_.emplace(*position, "position", count, 2);
        if (origin) origin_.emplace(*origin, "origin", count, 2);
        if (scale) scale_.emplace(*scale, "scale", count, 2);
        if (angle) angle_.emplace(*angle, "angle", count);
        if (flip_x) flip_x_.emplace(*flip_x, "flip_x", count);
        if (flip_y) flip_y_.emplace(*flip_y, "flip_y", count);
    }

    Pose apply_to(Pose pose, std::size_t i) const {
        const auto row = [i](const InputArray<double>& t) { return Vec2{t[2 * i], t[2 * i + 1]}; };
        if (position_) pose.position = row(*position_);
        if (origin_) pose.origin = row(*origin_);
        if (scale_) pose.scale = row(*scale_);
        if (angle_) pose.angle = (*angle_)[i];
        if (flip_x_) pose.flip_x = (*flip_x_)[i] != 0;
        if (flip_y_) pose.flip_y = (*flip_y_)[i] != 0;
        return pose;
    }

  private:
    optional<InputArray<double>> position_, origin_, scale_, angle_;
    optional<InputArray<std::uint8_t>> flip_x_, flip_y_;
};

Status set_poses(World& self, const ArrayLike& argument, OptionalArray position,
                 OptionalArray origin, OptionalArray scale, OptionalArray angle,
                 OptionalArray flip_x, OptionalArray flip_y) {
    const std::vector<BodyId> ids = load_ids(argument);
    const PoseArrayArguments arrays(ids.size(), position, origin, scale, angle, flip_x, flip_y);
    std::vector<Pose> poses;
    poses.reserve(ids.size());
    for (const BodyId id : ids)
        poses.push_back(arrays.apply_to(unwrap(self.pose(id)), poses.size()));
    return self.set_poses(ids, poses);
}

IdArray add_many(World& self, const BodyGeometry& geometry, const ArrayLike& position,
                 OptionalArray origin, OptionalArray scale, OptionalArray angle,
                 OptionalArray flip_x, OptionalArray flip_y, optional<Filter> filter,
                 std::uint64_t user_data, Flag enabled, Flag fast, Flag one_way) {
    const SizeLimit limit{World::max_bodies - self.size()};
    const std::size_t count =
        InputArray<double>(position, "position", limit, any_length, 2).length(0);
    const PoseArrayArguments arrays(count, position, origin, scale, angle, flip_x, flip_y);
    const auto* sprite = find_instance<SpriteObject>(geometry.object);
    const Pose base = PoseArguments{}.apply_to_pose(sprite != nullptr ? sprite->pose : Pose{});
    const BodyOptions options{filter.value_or(Filter{}), user_data, enabled, fast, one_way};
    if (count == 0) return make_id_array({});

    // Removing bodies would not undo `add`: the free list and the generations would differ.
    World scratch;
    const BodyId probe = add_body(scratch, geometry, {}, options);
    for (std::size_t i = 0; i < count; ++i) {
        const Status status = scratch.set_pose(probe, arrays.apply_to(base, i));
        if (!status)
            fail({status.error().code, std::format("entry {}: {}", i, status.error().message)});
    }
    const auto add_all = [&](std::span<std::uint64_t> ids) {
        // Converting the arguments can run code that adds bodies.
        if (count > World::max_bodies - self.size()) {
            fail({ErrorCode::too_large, std::format("position has {} rows and the world has {} "
                                                    "bodies, but the limit is {} in total",
                                                    count, self.size(), World::max_bodies)});
        }
        self.reserve_additional(count);
        for (std::size_t i = 0; i < count; ++i)
            ids[i] = pack_body_id(add_body(self, geometry, arrays.apply_to(base, i), options));
    };
    return {create_array<std::uint64_t>(add_all, count)};
}

PoseArrays get_pose_arrays(const World& self, const ArrayLike& argument) {
    const std::vector<BodyId> ids = load_ids(argument);
    std::vector<Pose> poses;
    poses.reserve(ids.size());
    for (const BodyId id : ids) poses.push_back(unwrap(self.pose(id)));
    const auto points = [&](Vec2 Pose::* component) {
        const auto fill = [&](std::span<double> output) {
            for (std::size_t i = 0; i < poses.size(); ++i) {
                output[2 * i] = (poses[i].*component).x;
                output[2 * i + 1] = (poses[i].*component).y;
            }
        };
        return create_array<double>(fill, poses.size(), 2);
    };
    const auto values = [&]<class T>(T Pose::* component) {
        return create_array<T>(
            [&](std::span<T> output) { std::ranges::transform(poses, output.begin(), component); },
            poses.size());
    };
    return {points(&Pose::position), points(&Pose::origin), points(&Pose::scale),
            values(&Pose::angle),    values(&Pose::flip_x), values(&Pose::flip_y)};
}

}  // namespace

void bind_world_arrays(nb::class_<World>& world) {
    world
        .def(
            "add_many", &add_many, "geometry"_a, "position"_a, nb::kw_only(),
            "origin"_a = nb::none(), "scale"_a = nb::none(), "angle"_a = nb::none(),
            "flip_x"_a = nb::none(), "flip_y"_a = nb::none(), URTO_BODY_ARGUMENTS,
            "Adds a body for each row of `position`, or none if any would fail. Returns their ids.")
        .def("set_poses", &set_poses, "ids"_a, "position"_a = nb::none(), nb::kw_only(),
             "origin"_a = nb::none(), "scale"_a = nb::none(), "angle"_a = nb::none(),
             "flip_x"_a = nb::none(), "flip_y"_a = nb::none(),
             "Sets the named components of many poses, or of none if any would fail. Each has a "
             "row for each id, or one value for all.")
        .def("poses", &get_pose_arrays, "ids"_a, "The poses of many bodies, as arrays.")
        .def(
            "bodies_array", [](const World& self) { return make_id_array(self.bodies()); },
            "`bodies` as an array.")
        .def("pairs_array", make_pair_array_getter(&World::pairs),
             "`pairs` as an array of shape (n, 2).")
        .def("begin_events_array", make_pair_array_getter(&World::begin_events),
             "`begin_events` as an array.")
        .def("end_events_array", make_pair_array_getter(&World::end_events),
             "`end_events` as an array.");
}

}  // namespace urto::python
