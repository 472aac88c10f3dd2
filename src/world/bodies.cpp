#include "world/bodies.hpp"

#include <array>

#include "base/vector_growth.hpp"
#include "geometry/cos_sin_batch.hpp"
#include "geometry/tolerance.hpp"
#include "mask/access.hpp"
#include "world/ccd.hpp"

namespace urto::detail {
namespace {

RoundedPolygon transform_shape(const Shape& shape, const Transform& transform) {
    const RoundedPolygon polygon(shape);
    return polygon.transform_by(transform, polygon.radius() * length({transform.a, transform.b}));
}

BoundingVolume compute_bounding_volume(const Body& body, const LocalBounds& local_bounds,
                                       Vec2 rotation) {
    Mat2 m = get_linear_part(body.matrix());
    Vec2 pivot = local_bounds.origin;
    double max_scale = 0;
    if (body.by_matrix) {
        max_scale = compute_max_scale(m);
    } else {
        const FoldedPose folded =
            fold_flips(get_frame_pose(body, local_bounds), local_bounds.frame);
        m = make_scale_rotation(folded.scale, rotation);
        pivot = folded.origin;
        max_scale = std::max(std::abs(folded.scale.x), std::abs(folded.scale.y));
    }
    const Vec2 center = body.position + m * (local_bounds.center - pivot);
    // The narrow phase rounds differently, by a few ULPs of the largest term.
    const double margin =
        aabb_epsilon * (std::abs(center.x) + std::abs(center.y) +
                        max_scale * (std::abs(pivot.x) + std::abs(pivot.y) +
                                     local_bounds.half_extents.x + local_bounds.half_extents.y));
    return {make_aabb(center,
                      transform_half_extents(m, local_bounds.half_extents) + Vec2{margin, margin}),
            round_up_to_float(local_bounds.radius * max_scale + margin)};
}

/// The (cos, sin) of each body's angle, computed with SIMD.
std::array<Vec2, Bodies::batch> compute_rotations(const Bodies& bodies,
                                                  std::span<const std::uint32_t> indices) {
    std::array<double, Bodies::batch> angles;
    std::array<Vec2, Bodies::batch> rotations;
    for (std::size_t i = 0; i < indices.size(); ++i) angles[i] = bodies.posed[indices[i]].angle;
    compute_cos_sin_batch(std::span(angles).first(indices.size()), rotations.data());
    return rotations;
}

}  // namespace

Transform Bodies::compute_transform(const Body& body) const {
    const LocalBounds& local_bounds = get_local_bounds(body);
    if (body.by_matrix) return body.matrix() * make_transform({}, -local_bounds.origin);
    return to_transform(get_frame_pose(body, local_bounds), local_bounds.frame);
}

const std::shared_ptr<MaskStorage>& Bodies::get_mask(std::uint32_t index) const {
    const GeometryEntry& entry = get_entry(index);
    if (!entry.animation) return entry.mask;
    return Access::get_storage(
        entry.animation->masks()[entry.animation->frames()[playheads[index].frame].mask]);
}

MaskInstance Bodies::make_body_instance(const Body& body) const {
    const LocalBounds& local_bounds = get_local_bounds(body);
    return body.by_matrix ? make_instance(*local_bounds.mask, compute_transform(body))
                          : make_instance(*local_bounds.mask, get_frame_pose(body, local_bounds));
}

HWY_FLATTEN void Bodies::make_instances(std::span<const std::uint32_t> indices,
                                        MaskInstance* instances) const {
    const auto rotations = compute_rotations(*this, indices);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Body& body = posed[indices[i]];
        const LocalBounds& local_bounds = get_local_bounds(body);
        instances[i] = body.by_matrix
                           ? make_instance(*local_bounds.mask, compute_transform(body))
                           : make_instance(*local_bounds.mask, get_frame_pose(body, local_bounds),
                                           rotations[i]);
    }
}

Rect Bodies::compute_frame_bounds(const Body& body) const {
    if (body.is_degenerate()) return {body.position, body.position};
    const LocalBounds& local_bounds = get_local_bounds(body);
    return local_bounds.mask != nullptr
               ? transform_aabb(compute_transform(body), local_bounds.mask->compute_outer_bounds())
               : compute_aabb(body);
}

bool Bodies::query_aabb(const Body& body, BodyId id, const Rect& area,
                        PrimitiveVisitor visitor) const {
    if (get_local_bounds(body).mask != nullptr) {
        const MaskInstance mask = make_body_instance(body);
        return !mask.grid->solid_aabb.empty() &&
               visitor({.mask = &mask, .body = id, .one_way = body.one_way});
    }
    if (body.is_degenerate()) return false;
    const GeometryEntry& entry = geometry_pool.get_entry_of_bounds(body.bounds_index);
    if (entry.shape) {
        const RoundedPolygon shape = transform_shape(*entry.shape, compute_transform(body));
        return visitor({.shape = &shape, .body = id, .one_way = body.one_way});
    }
    const auto visit_as_one_way = [&](Primitive tile) {
        tile.one_way = true;
        return visitor(tile);
    };
    return entry.map->query_aabb(make_map_instance(compute_transform(body)), area,
                                 body.one_way ? PrimitiveVisitor(visit_as_one_way) : visitor, id);
}

Rect Bodies::compute_aabb(const Body& body) const {
    if (body.is_degenerate()) return {body.position, body.position};
    if (get_local_bounds(body).mask != nullptr) return compute_solid_aabb(make_body_instance(body));
    const GeometryEntry& entry = geometry_pool.get_entry_of_bounds(body.bounds_index);
    return entry.shape ? transform_shape(*entry.shape, compute_transform(body)).compute_aabb()
                       : entry.map->compute_aabb(make_map_instance(compute_transform(body)));
}

void Bodies::compute_bounding_volumes(std::span<const std::uint32_t> indices,
                                      BoundingVolume* volumes) const {
    const auto rotations = compute_rotations(*this, indices);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Body& body = posed[indices[i]];
        volumes[i] = compute_bounding_volume(body, get_local_bounds(body), rotations[i]);
    }
    if (!has_ccd()) return;
    for (std::size_t i = 0; i < indices.size(); ++i)
        expand_to_swept_aabb(*this, indices[i], volumes[i]);
}

void Bodies::reserve_for_copy(const Bodies& other) {
    posed.reserve(other.posed.size());
    extras.reserve(other.extras.size());
    generations.reserve(other.generations.size());
    playheads.reserve(other.playheads.size());
    previous_poses.reserve(other.previous_poses.size());
    free_indices.reserve(other.free_indices.size());
    geometry_pool.reserve_for_copy(other.geometry_pool);
}

std::size_t Bodies::memory_bytes() const {
    return count_capacity_bytes(posed, extras, generations, playheads, previous_poses,
                                free_indices) +
           geometry_pool.memory_bytes();
}

}  // namespace urto::detail
