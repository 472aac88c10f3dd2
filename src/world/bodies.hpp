#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include <hwy/cache_control.h>

#include <urto/detail/memory.hpp>
#include <urto/world.hpp>

#include "geometry/tolerance.hpp"
#include "mask/primitive.hpp"
#include "world/broad_phase/bvh.hpp"
#include "world/geometry_pool.hpp"

namespace urto::detail {

/// The per-body data that a step reads, in one cache line. Mask instances are computed on demand,
/// which is cheaper than storing them.
struct alignas(64) Body {
    /// If `by_matrix`, these hold its translation and its two columns, and `angle` is 0.
    Vec2 position{};
    Vec2 origin{};
    Vec2 scale{1, 1};
    double angle = 0;
    std::uint32_t bounds_index = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool by_matrix = false;

    bool enabled : 1 = false;
    bool fast : 1 = false;
    bool one_way : 1 = false;
    /// Its filter is not the default one.
    bool filtered : 1 = false;
    /// A circle or a capsule, which requires uniform scale.
    bool rounded : 1 = false;
    bool animated : 1 = false;

    Pose pose() const { return {position, origin, scale, angle, flip_x, flip_y}; }
    Transform matrix() const {
        return make_transform({origin.x, origin.y, scale.x, scale.y}, position);
    }

    /// Whether its scale is zero or its matrix singular, so that it overlaps nothing.
    bool is_degenerate() const {
        return by_matrix ? !is_valid(matrix())
                         : !is_valid_scale(scale.x) || !is_valid_scale(scale.y);
    }

    /// Whether the transform maps circles to circles. A matrix may have float rounding errors.
    bool preserves_circles() const {
        if (is_degenerate()) return true;
        if (!by_matrix) return std::abs(scale.x) == std::abs(scale.y);
        const double tolerance = float_matrix_epsilon * dot(origin, origin);
        return std::abs(dot(origin, scale)) <= tolerance &&
               std::abs(dot(origin, origin) - dot(scale, scale)) <= tolerance;
    }

    void set(const Pose& to) {
        position = to.position;
        origin = to.origin;
        scale = to.scale;
        angle = to.angle;
        flip_x = to.flip_x;
        flip_y = to.flip_y;
        by_matrix = false;
    }
    void set(const Transform& to) {
        set(Pose{get_translation(to), {to.a, to.b}, {to.c, to.d}});
        by_matrix = true;
    }
};

/// The per-body data that a step rarely reads.
struct BodyExtras {
    std::uint64_t user_data = 0;
    std::uint64_t category = 0;
    std::uint64_t mask = 0;
    std::int32_t group = 0;
    /// The generation of the latest body at this index, which may have been removed.
    std::uint32_t generation = 0;

    Filter get_filter() const { return {category, mask, group}; }
};

/// A body's pose at the last step, for CCD.
struct PreviousPose {
    /// Its position or, if `by_matrix`, the center of its frame.
    Vec2 anchor{};
    double angle = 0;

    friend bool operator==(const PreviousPose&, const PreviousPose&) = default;
};

/// Bounds a body: it is solid only inside `aabb`, and within `radius` of the center of `aabb`.
struct BoundingVolume {
    Rect aabb;
    float radius;
};

/// A float >= `value`, which must be >= 0.
inline float round_up_to_float(double value) {
    // Just inside the range of normal floats, outside which `round_up` is not enough.
    constexpr double min_float = 1e-37;
    constexpr double max_float = 1e38;
    return value < max_float ? static_cast<float>(value * round_up + min_float)
                             : std::numeric_limits<float>::infinity();
}

/// A world's bodies, as parallel arrays indexed by `BodyId::index`. A snapshot copies this.
struct Bodies {
    /// The maximum batch size of `make_instances` and `compute_bounding_volumes`.
    static constexpr std::size_t batch = 64;

    Vector<Body> posed;
    Vector<BodyExtras> extras;
    /// 0 where there is no body.
    Vector<std::uint32_t> generations;
    /// Sized to include the last animated body.
    Vector<Playhead> playheads;
    /// Empty until the world first has a fast body.
    Vector<PreviousPose> previous_poses;
    Vector<std::uint32_t> free_indices;
    std::size_t count = 0;
    GeometryPool geometry_pool;

    bool contains(BodyId id) const {
        return id.index < generations.size() && generations[id.index] == id.generation &&
               id.generation != 0;
    }
    bool has_ccd() const { return !previous_poses.empty(); }
    BodyId id(std::uint32_t index) const { return {index, generations[index]}; }
    const LocalBounds& get_local_bounds(const Body& body) const {
        return geometry_pool.get_local_bounds(body.bounds_index);
    }
    const GeometryEntry& get_entry(std::uint32_t index) const {
        return geometry_pool.get_entry_of_bounds(posed[index].bounds_index);
    }
    /// The mask, or the animation's current mask; null for a shape or a tile map.
    const std::shared_ptr<MaskStorage>& get_mask(std::uint32_t index) const;

    void prefetch(std::uint32_t index) const {
        hwy::Prefetch(&posed[index]);
        if (has_ccd()) hwy::Prefetch(&previous_poses[index]);
    }

    FilterSummary get_filter(std::uint32_t index) const {
        return summarize_filter(posed[index].filtered ? extras[index].get_filter() : Filter{});
    }

    /// From the body's frame to the world.
    Transform compute_transform(const Body& body) const;
    /// For a body that is a mask or an animation.
    MaskInstance make_body_instance(const Body& body) const;
    /// `make_body_instance` for up to `batch` bodies, with bit-identical results.
    void make_instances(std::span<const std::uint32_t> indices, MaskInstance* instances) const;
    /// The AABB of the frame, the shape or the tiles.
    Rect compute_frame_bounds(const Body& body) const;

    /// As `CompoundCollider`, for a body. Its primitives carry `id`.
    bool query_aabb(const Body& body, BodyId id, const Rect& area, PrimitiveVisitor visitor) const;
    Rect compute_aabb(const Body& body) const;

    void compute_bounding_volumes(std::span<const std::uint32_t> indices,
                                  BoundingVolume* volumes) const;

    /// Allocates enough that assigning `other` to this cannot fail.
    void reserve_for_copy(const Bodies& other);

    std::size_t memory_bytes() const;
};

/// The pose of a body's mask: the body's pose, plus the origin of the current animation frame.
inline Pose get_frame_pose(const Body& body, const LocalBounds& local_bounds) {
    Pose pose = body.pose();
    pose.origin += local_bounds.origin;
    return pose;
}

}  // namespace urto::detail
