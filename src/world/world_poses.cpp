// Setting and reading the poses of a world's bodies.

#include <urto/world.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "world/world_core.hpp"
#include "world/world_errors.hpp"

namespace urto {
namespace {

using namespace detail;

HWY_FLATTEN bool can_set_pose(const Bodies& bodies, BodyId id, const Pose& pose) {
    return bodies.contains(id) && is_finite(pose) &&
           (std::abs(pose.scale.x) == std::abs(pose.scale.y) || !bodies.posed[id.index].rounded ||
            !is_valid_pose(pose));
}

/// The error for arguments that `can_set_pose` rejects.
Error make_pose_error(const Bodies& bodies, BodyId id, const Pose& pose) {
    if (!bodies.contains(id)) return stale_id_error(id);
    return is_finite(pose) ? non_uniform_scale_error(pose.scale) : invalid_pose_error(pose);
}

/// Games set every pose in each frame, so an unchanged pose must not mark the body dirty.
void apply_pose(WorldCore& core, std::uint32_t index, const Pose& pose) {
    Body& body = core.bodies.posed[index];
    if (body.position == pose.position && body.pose() == pose && !body.by_matrix) return;
    const bool was_by_matrix = body.by_matrix;
    body.set(pose);
    if (was_by_matrix) core.reset_previous_pose(index);
    core.mark_dirty(index);
}

}  // namespace

Status World::set_pose(BodyId id, const Pose& pose) {
    if (!can_set_pose(core_->bodies, id, pose)) return make_pose_error(core_->bodies, id, pose);
    apply_pose(*core_, id.index, pose);
    return {};
}

Status World::set_poses(std::span<const BodyId> ids, std::span<const Pose> poses) {
    if (ids.size() != poses.size()) {
        return invalid_argument_error("poses.size() must equal ids.size() ({}), got {}",
                                      {ids.size(), poses.size()});
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (can_set_pose(core_->bodies, ids[i], poses[i])) continue;
        const Error error = make_pose_error(core_->bodies, ids[i], poses[i]);
        return make_error(error.code, "entry {}: {}", {i, error.message});
    }
    for (std::size_t i = 0; i < ids.size(); ++i) apply_pose(*core_, ids[i].index, poses[i]);
    return {};
}

Status World::set_position(BodyId id, Vec2 position) {
    if (!contains(id)) return stale_id_error(id);
    if (!is_finite_and_bounded(position)) {
        return invalid_argument_error("position must be finite and within {} of 0, got {}",
                                      {max_magnitude, position});
    }
    Vec2& current = core_->bodies.posed[id.index].position;
    if (std::exchange(current, position) != position) core_->mark_dirty(id.index);
    return {};
}

Status World::set_transform(BodyId id, const Transform& transform) {
    if (!contains(id)) return stale_id_error(id);
    if (!is_finite(transform)) {
        return invalid_argument_error(
            "transform must be finite and within {} of 0, got columns {}, {} and {}",
            {max_magnitude, Vec2{transform.a, transform.b}, Vec2{transform.c, transform.d},
             get_translation(transform)});
    }
    Body& body = core_->bodies.posed[id.index];
    if (body.by_matrix && body.matrix() == transform) return {};
    Body transformed = body;
    transformed.set(transform);
    if (body.rounded && !transformed.preserves_circles()) return non_uniform_scale_error(transform);
    if (!std::exchange(body, transformed).by_matrix) core_->reset_previous_pose(id.index);
    core_->mark_dirty(id.index);
    return {};
}

Status World::teleport(BodyId id, const Pose& pose) {
    Status status = set_pose(id, pose);
    if (status) core_->reset_previous_pose(id.index);
    return status;
}

Result<Vec2> World::get_position(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    return core_->bodies.posed[id.index].position;
}

Result<Pose> World::pose(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    const Body& body = core_->bodies.posed[id.index];
    if (!body.by_matrix) return body.pose();
    return invalid_argument_error(
        "the body with id.index {} has no pose, because set_transform gave it a matrix",
        {id.index});
}

Result<Transform> World::transform(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    return core_->bodies.compute_transform(core_->bodies.posed[id.index]);
}

Result<Rect> World::bounds(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    return core_->bodies.compute_frame_bounds(core_->bodies.posed[id.index]);
}

Result<Sprite> World::sprite(BodyId id) const {
    if (!contains(id)) return stale_id_error(id);
    const Bodies& bodies = core_->bodies;
    const Body& body = bodies.posed[id.index];
    if (!bodies.get_mask(id.index)) {
        return invalid_argument_error("id must refer to a mask or an animation body, got index {}",
                                      {id.index});
    }
    const Mask mask = Access::make_mask(bodies.get_mask(id.index));
    return body.by_matrix ? Sprite(mask, bodies.compute_transform(body))
                          : Sprite(mask, get_frame_pose(body, bodies.get_local_bounds(body)));
}

}  // namespace urto
