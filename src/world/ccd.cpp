#include "world/ccd.hpp"

#include <numbers>

#include <urto/sweep.hpp>

#include "mask/access.hpp"

namespace urto::detail {
namespace {

struct Motion {
    Vec2 displacement;
    double angle_delta = 0;
};

/// An upper bound on the body's diagonal, in world units.
double compute_scaled_diagonal(const Body& body, const LocalBounds& local_bounds) {
    return local_bounds.diagonal * (body.by_matrix
                                        ? std::max(length(body.origin), length(body.scale))
                                        : std::max(std::abs(body.scale.x), std::abs(body.scale.y)));
}

Motion compute_motion(const Bodies& bodies, std::uint32_t index) {
    const Body& body = bodies.posed[index];
    const PreviousPose& previous = bodies.previous_poses[index];
    const Vec2 displacement = make_previous_pose(bodies, body).anchor - previous.anchor;
    if (!body.fast) {
        // A non-fast body's displacement counts, or a fast body could tunnel through one that
        // approaches it. A displacement longer than the body is treated as a teleport.
        const double size = compute_scaled_diagonal(body, bodies.get_local_bounds(body));
        return {dot(displacement, displacement) <= size * size ? displacement : Vec2{}};
    }
    if (body.angle == previous.angle) return {displacement};
    // Take the shortest arc, because angles from atan2 wrap by 2 pi.
    constexpr double two_pi = 2 * std::numbers::pi;
    const double angle_delta = std::fmod(body.angle, two_pi) - std::fmod(previous.angle, two_pi);
    return {displacement, angle_delta - two_pi * std::round(angle_delta / two_pi)};
}

/// A body at any pose, as a collider.
class BodyCollider final : public CompoundCollider {
  public:
    BodyCollider(const Bodies& bodies, const Body& body) : bodies_(bodies), body_(body) {}

    bool query_aabb(const Rect& area, PrimitiveVisitor visitor) const override {
        return bodies_.query_aabb(body_, {}, area, visitor);
    }
    Rect compute_aabb() const override { return bodies_.compute_aabb(body_); }

  private:
    const Bodies& bodies_;
    const Body& body_;
};

Body make_start_body(Body body, const Motion& motion) {
    body.position -= motion.displacement;
    if (motion.angle_delta != 0) body.angle -= motion.angle_delta;
    return body;
}

/// Whether the body can be the moving operand of a pose-to-pose sweep.
bool can_sweep_poses(const Bodies& bodies, std::uint32_t index) {
    return !bodies.posed[index].by_matrix && !bodies.get_entry(index).map;
}

/// Sweeps two bodies from their previous poses to their current poses.
std::optional<SweepHit> sweep_bodies(const Bodies& bodies, std::uint32_t a, std::uint32_t b) {
    if (!can_sweep_poses(bodies, a) && can_sweep_poses(bodies, b)) std::swap(a, b);
    const Motion motion_a = compute_motion(bodies, a);
    const Motion motion_b = compute_motion(bodies, b);
    const Body& body = bodies.posed[a];
    if ((motion_a.angle_delta == 0 && motion_b.angle_delta == 0) || !can_sweep_poses(bodies, a)) {
        const Vec2 displacement = motion_a.displacement - motion_b.displacement;
        const Body start = make_start_body(body, {displacement});
        return sweep(BodyCollider(bodies, start), displacement,
                     BodyCollider(bodies, bodies.posed[b]));
    }
    const Pose from =
        get_frame_pose(make_start_body(body, motion_a), bodies.get_local_bounds(body));
    const Pose to = get_frame_pose(body, bodies.get_local_bounds(body));
    const Body start_b = make_start_body(bodies.posed[b], motion_b);
    const BodyCollider obstacle(bodies, start_b);
    const RigidMotion obstacle_motion{motion_b.displacement, motion_b.angle_delta,
                                      start_b.position};
    if (const auto& shape = bodies.get_entry(a).shape)
        return sweep(*shape, from, to, obstacle, obstacle_motion);
    return sweep(Access::make_mask(bodies.get_mask(a)), from, to, obstacle, obstacle_motion);
}

}  // namespace

PreviousPose make_previous_pose(const Bodies& bodies, const Body& body) {
    if (!body.by_matrix) return {body.position, body.angle};
    return {body.matrix() * get_center(bodies.get_local_bounds(body).frame), 0};
}

bool is_swept(const Bodies& bodies, std::uint32_t index) {
    const Body& body = bodies.posed[index];
    return body.fast && bodies.previous_poses[index] != make_previous_pose(bodies, body);
}

void expand_to_swept_aabb(const Bodies& bodies, std::uint32_t index, BoundingVolume& volume) {
    const Motion motion = compute_motion(bodies, index);
    double radius = volume.radius;
    if (motion.angle_delta != 0) {
        // A point's displacement is bounded by its arc length and by its circle's diameter.
        const Vec2 center = get_center(volume.aabb);
        const double arm = length(center - bodies.posed[index].position);
        const double angle = std::min(std::abs(motion.angle_delta), 2.0);
        volume.aabb = inflate_aabb(volume.aabb, angle * (arm + length(volume.aabb.max - center)));
        radius += angle * arm;
    }
    volume.aabb = merge_aabbs(volume.aabb, {volume.aabb.min - motion.displacement,
                                            volume.aabb.max - motion.displacement});
    volume.radius = round_up_to_float(radius + length(motion.displacement) / 2);
}

CcdResult run_ccd(const Bodies& bodies, std::uint32_t a, std::uint32_t b) {
    if (!is_swept(bodies, a) && !is_swept(bodies, b)) return CcdResult::miss;
    const std::optional<SweepHit> hit = sweep_bodies(bodies, std::min(a, b), std::max(a, b));
    if (!hit) return CcdResult::miss;
    return hit->started_inside ? CcdResult::started_inside : CcdResult::hit;
}

}  // namespace urto::detail
