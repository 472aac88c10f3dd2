#include <urto/contact.hpp>
#include <urto/sweep.hpp>

#include "mask/access.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/sweep/linear_cast.hpp"
#include "query/sweep/nonlinear_cast.hpp"
#include "query/traversal/bounding_circles.hpp"

namespace urto {
namespace {

using namespace detail;

bool are_overlapping(const PrimitiveSet& a, const PrimitiveSet& b) {
    if (a.get_single() != nullptr && b.get_single() != nullptr &&
        are_mask_circles_disjoint(*a.get_single(), *b.get_single()))
        return false;
    return visit_primitive_pairs(a, b, 0, [](const Primitive& first, const Primitive& second) {
        return primitives_overlap(first, second);
    });
}

std::optional<SweepHit> make_initial_hit(const Collider& moving, const Collider& obstacle) {
    const std::optional<Contact> shared = contact(moving, obstacle);
    if (!shared) return std::nullopt;
    return SweepHit{0, shared->centroid, shared->normal, shared->body, shared->cell, {}, true};
}

/// `start` is the mask or the shape at `from`.
std::optional<SweepHit> sweep_poses(const MaskStorage* storage, const RoundedPolygon* shape,
                                    const Primitive& start, const Pose& from, const Pose& to,
                                    const Collider& obstacle, const RigidMotion& obstacle_motion) {
    if (!is_valid_pose(to) || !is_finite_and_bounded(obstacle_motion.translation) ||
        !is_finite_and_bounded(obstacle_motion.pivot) ||
        !is_finite_and_bounded(obstacle_motion.angle) ||
        !is_finite_and_bounded(to.angle - from.angle))
        return std::nullopt;
    const PrimitiveSet moving(start);
    const NonlinearMotion motion(storage, shape, from, to, obstacle_motion);
    if (motion.is_translation())
        return sweep(moving, to.position - from.position, obstacle, obstacle_motion.translation);
    const PrimitiveSet primitives(obstacle);
    if (are_overlapping(moving, primitives)) return make_initial_hit(moving, obstacle);
    std::optional<SweepHit> hit = cast_nonlinear(motion, primitives);
    if (hit) {
        const Transform to_world = motion.compute_obstacle_transform(hit->fraction);
        hit->point = to_world * hit->point;
        hit->normal = get_linear_part(to_world) * hit->normal + Vec2{};
    }
    return hit;
}

}  // namespace

std::optional<SweepHit> sweep(Collider moving, Vec2 motion, Collider obstacle) {
    if (!is_finite_and_bounded(motion)) return std::nullopt;
    if (const BodyId self = find_own_body(obstacle, moving))
        return sweep(moving, motion, PrimitiveSet(obstacle, self));
    const PrimitiveSet a(moving);
    const PrimitiveSet b(obstacle);
    if (are_overlapping(a, b)) return make_initial_hit(moving, obstacle);
    const auto toi = cast_linear(a, motion, b);
    return toi ? std::optional(toi->hit) : std::nullopt;
}

std::optional<SweepHit> sweep(Collider moving, Vec2 motion, Collider obstacle,
                              Vec2 obstacle_motion) {
    if (!is_finite_and_bounded(motion) || !is_finite_and_bounded(obstacle_motion))
        return std::nullopt;
    std::optional<SweepHit> hit = sweep(moving, motion - obstacle_motion, obstacle);
    if (hit) hit->point += obstacle_motion * hit->fraction;
    return hit;
}

std::optional<SweepHit> sweep(const Mask& mask, const Pose& from, const Pose& to, Collider obstacle,
                              const RigidMotion& obstacle_motion) {
    const MaskStorage& storage = *Access::get_storage(mask);
    const MaskInstance start = make_instance(storage, from);
    if (start.grid->solid_aabb.empty()) return std::nullopt;
    return sweep_poses(&storage, nullptr, {.mask = &start}, from, to, obstacle, obstacle_motion);
}

std::optional<SweepHit> sweep(const Shape& shape, const Pose& from, const Pose& to,
                              Collider obstacle, const RigidMotion& obstacle_motion) {
    const RoundedPolygon local(shape);
    if (!local.is_valid() || !is_valid_pose(from)) return std::nullopt;
    const RoundedPolygon start = local.transform_by(
        to_transform(from),
        local.radius() * std::min(std::abs(from.scale.x), std::abs(from.scale.y)));
    return sweep_poses(nullptr, &local, {.shape = &start}, from, to, obstacle, obstacle_motion);
}

Pose interpolate(const Pose& from, const Pose& to, double fraction) {
    const auto blend = [&](auto first, auto last) {
        return fraction == 1 ? last : first + (last - first) * fraction;
    };
    return {blend(from.position, to.position),
            blend(from.origin, to.origin),
            blend(from.scale, to.scale),
            blend(from.angle, to.angle),
            from.flip_x,
            from.flip_y};
}

}  // namespace urto
