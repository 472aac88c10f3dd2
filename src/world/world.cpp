// A world's bodies: creation, removal, options, geometry and animation.

#include <algorithm>

#include <urto/detail/memory.hpp>
#include <urto/world.hpp>

#include "animation/validation.hpp"
#include "base/errors.hpp"
#include "mask/access.hpp"
#include "world/world_core.hpp"
#include "world/world_errors.hpp"

namespace urto {
namespace {

using namespace detail;

Result<BodyGeometry> make_shape_geometry(const Shape& shape, const Body& body) {
    const RoundedPolygon polygon(shape);
    if (!polygon.is_valid()) return invalid_shape_error(shape);
    if (polygon.radius() > 0 && !body.preserves_circles()) {
        return body.by_matrix ? non_uniform_scale_error(body.matrix())
                              : non_uniform_scale_error(body.scale);
    }
    return BodyGeometry{.shape = create_shared<Shape>(shape)};
}

Result<BodyId> add_body(WorldCore& core, BodyGeometry geometry, const Playhead& playhead,
                        const Pose& pose, const BodyOptions& options) {
    if (!is_finite(pose)) return invalid_pose_error(pose);
    if (core.bodies.free_indices.empty() && core.bodies.posed.size() >= World::max_bodies) {
        return too_large_error("the world already has World::max_bodies ({}) bodies",
                               {World::max_bodies});
    }
    return core.bodies.id(core.add_body(std::move(geometry), playhead, pose, options));
}

Status replace_geometry(WorldCore& core, BodyId id, BodyGeometry geometry,
                        const Playhead& playhead = {}) {
    if (!core.bodies.contains(id)) return stale_id_error(id);
    core.set_geometry(id.index, std::move(geometry), playhead);
    return {};
}

template <class T>
Status set_option(World& world, BodyId id, T BodyOptions::* option, const T& value) {
    Result<BodyOptions> options = world.options(id);
    if (!options) return options.error();
    (*options).*option = value;
    return world.set_options(id, *options);
}

Status validate_animated(const Bodies& bodies, BodyId id) {
    if (!bodies.contains(id)) return stale_id_error(id);
    if (bodies.posed[id.index].animated) return {};
    return invalid_argument_error("id must refer to an animation body, got index {}", {id.index});
}

Status update_playhead(WorldCore& core, BodyId id,
                       FunctionRef<Status(const AnimationData&, Playhead&)> update) {
    if (Status status = validate_animated(core.bodies, id); !status) return status;
    Playhead playhead = core.bodies.playheads[id.index];
    Status status = update(*core.bodies.get_entry(id.index).animation, playhead);
    if (status) core.set_playhead(id.index, playhead);
    return status;
}

}  // namespace

World::World() : core_(std::make_unique<WorldCore>()) {}
World::World(World&& other) noexcept(false) : World() { core_.swap(other.core_); }
World::~World() = default;

World& World::operator=(World&& other) noexcept(false) {
    World previous(std::move(other));
    core_.swap(previous.core_);
    return *this;
}

Result<BodyId> World::add(const Mask& mask, const Pose& pose, const BodyOptions& options) {
    return add_body(*core_, {.mask = Access::get_storage(mask)}, {}, pose, options);
}

Result<BodyId> World::add(const Animation& animation, const Pose& pose,
                          const BodyOptions& options) {
    return add_body(*core_, {.animation = AnimationData::get_data(animation)},
                    AnimationData::get_playhead(animation), pose, options);
}

Result<BodyId> World::add(const Shape& shape, const Pose& pose, const BodyOptions& options) {
    if (!is_finite(pose)) return invalid_pose_error(pose);
    Body body;
    body.set(pose);
    Result<BodyGeometry> geometry = make_shape_geometry(shape, body);
    if (!geometry) return geometry.error();
    return add_body(*core_, *std::move(geometry), {}, pose, options);
}

Result<BodyId> World::add(const TileMap& map, const Pose& pose, const BodyOptions& options) {
    return add_body(*core_, {.map = TileAccess::get_storage(map)}, {}, pose, options);
}

Status World::remove(BodyId id) {
    if (!contains(id)) return stale_id_error(id);
    core_->remove_body(id.index);
    return {};
}

void World::reserve_additional(std::size_t body_count) {
    core_->reserve_for_adding(std::min(body_count, max_bodies - size()));
}

bool World::contains(BodyId id) const { return core_->bodies.contains(id); }
std::size_t World::size() const { return core_->bodies.count; }

std::vector<BodyId> World::bodies() const {
    std::vector<BodyId> ids;
    ids.reserve(size());
    for (std::uint32_t index = 0; index < core_->bodies.posed.size(); ++index) {
        if (const BodyId id = core_->bodies.id(index)) ids.push_back(id);
    }
    return ids;
}

Result<BodyOptions> World::options(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    const Body& body = core_->bodies.posed[id.index];
    const BodyExtras& extras = core_->bodies.extras[id.index];
    return BodyOptions{extras.get_filter(), extras.user_data, body.enabled, body.fast,
                       body.one_way};
}

Result<std::uint64_t> World::user_data(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    return core_->bodies.extras[id.index].user_data;
}

Status World::set_options(BodyId id, const BodyOptions& options) {
    if (!contains(id)) return stale_id_error(id);
    core_->set_options(id.index, options);
    return {};
}

Status World::set_enabled(BodyId id, bool enabled) {
    return set_option(*this, id, &BodyOptions::enabled, enabled);
}

Status World::set_filter(BodyId id, const Filter& filter) {
    return set_option(*this, id, &BodyOptions::filter, filter);
}

Status World::set_user_data(BodyId id, std::uint64_t user_data) {
    return set_option(*this, id, &BodyOptions::user_data, user_data);
}

Status World::set_mask(BodyId id, const Mask& mask) {
    return replace_geometry(*core_, id, {.mask = Access::get_storage(mask)});
}

Status World::set_animation(BodyId id, const Animation& animation) {
    return replace_geometry(*core_, id, {.animation = AnimationData::get_data(animation)},
                            AnimationData::get_playhead(animation));
}

Status World::set_shape(BodyId id, const Shape& shape) {
    if (!contains(id)) return stale_id_error(id);
    Result<BodyGeometry> geometry = make_shape_geometry(shape, core_->bodies.posed[id.index]);
    if (!geometry) return geometry.error();
    return replace_geometry(*core_, id, *std::move(geometry));
}

Status World::set_tile_map(BodyId id, const TileMap& map) {
    return replace_geometry(*core_, id, {.map = TileAccess::get_storage(map)});
}

Result<Animation> World::animation(BodyId id) const {
    const Bodies& bodies = core_->bodies;
    if (const Status status = validate_animated(bodies, id); !status) return status.error();
    return AnimationData::make_animation(bodies.get_entry(id.index).animation,
                                         bodies.playheads[id.index]);
}

Status World::set_frame(BodyId id, int frame) {
    return update_playhead(*core_, id,
                           [&](const AnimationData& animation_data, Playhead& playhead) {
                               return animation_data.set_frame(playhead, frame);
                           });
}

Status World::play(BodyId id, std::string_view clip) {
    return update_playhead(*core_, id,
                           [&](const AnimationData& animation_data, Playhead& playhead) {
                               return animation_data.play(playhead, clip);
                           });
}

Status World::advance(BodyId id, double seconds) {
    return update_playhead(*core_, id,
                           [&](const AnimationData& animation_data, Playhead& playhead) {
                               Status status = validate_seconds(seconds);
                               if (status) playhead = animation_data.advance(playhead, seconds);
                               return status;
                           });
}

Status World::advance(double seconds) {
    if (Status status = validate_seconds(seconds); !status) return status;
    const Bodies& bodies = core_->bodies;
    for (std::uint32_t index = 0; index < bodies.playheads.size(); ++index) {
        if (!bodies.posed[index].animated) continue;
        const AnimationData& animation_data = *bodies.get_entry(index).animation;
        core_->set_playhead(index, animation_data.advance(bodies.playheads[index], seconds));
    }
    return {};
}

void World::step(const StepOptions& options) { core_->step(options); }
std::span<const BodyPair> World::pairs() const { return core_->results.pairs; }
std::span<const BodyPair> World::begin_events() const { return core_->results.began; }
std::span<const BodyPair> World::end_events() const { return core_->results.ended; }
std::span<const BoxPair> World::box_pairs() const { return core_->results.boxes; }

std::size_t World::memory_bytes() const { return core_->memory_bytes(); }

}  // namespace urto
