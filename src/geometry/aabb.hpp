#pragma once

// Axis-aligned bounding boxes (AABBs).

#include "geometry/math.hpp"

namespace urto::detail {

/// Overlaps nothing, and is the identity of `merge_aabbs`.
inline constexpr Rect empty_aabb{{infinity, infinity}, {-infinity, -infinity}};

/// The half extents of the AABB of a box with `half_extents` transformed by `m`.
inline Vec2 transform_half_extents(const Mat2& m, Vec2 half_extents) {
    return Mat2{std::abs(m.a), std::abs(m.b), std::abs(m.c), std::abs(m.d)} * half_extents;
}

inline Vec2 get_center(const Rect& r) { return (r.min + r.max) * 0.5; }
inline Rect make_aabb(Vec2 center, Vec2 half_extents) {
    return {center - half_extents, center + half_extents};
}
inline Rect merge_aabbs(const Rect& a, const Rect& b) {
    return {min(a.min, b.min), max(a.max, b.max)};
}
inline Rect translate_aabb(const Rect& r, Vec2 offset) { return {r.min + offset, r.max + offset}; }
inline Rect inflate_aabb(const Rect& r, double margin) {
    return {r.min - Vec2{margin, margin}, r.max + Vec2{margin, margin}};
}

/// Whether two rectangles share any point, edges included.
inline bool aabbs_overlap(const Rect& a, const Rect& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The AABB of a transformed rectangle.
inline Rect transform_aabb(const Transform& t, const Rect& r) {
    return make_aabb(t * get_center(r),
                     transform_half_extents(get_linear_part(t), (r.max - r.min) * 0.5));
}

}  // namespace urto::detail
