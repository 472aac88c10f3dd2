#pragma once

// Vector and matrix arithmetic. It is private so that it compiles under our flags, not a caller's.

#include <algorithm>
#include <cmath>
#include <limits>

#include <urto/detail/mask_instance.hpp>
#include <urto/geometry.hpp>
#include <urto/pose.hpp>

namespace urto::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline Vec2 min(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Vec2 max(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

/// False for NaN too.
inline bool is_finite_and_bounded(double value) { return std::abs(value) <= max_magnitude; }
inline bool is_finite_and_bounded(Vec2 v) {
    return is_finite_and_bounded(v.x) && is_finite_and_bounded(v.y);
}

/// Truncates toward zero and clamps to [low, high]. NaN gives `low`.
inline int clamp_to_int(double value, int low, int high) {
    const double at_least_low = value > low ? value : low;
    return static_cast<int>(at_least_low < high ? at_least_low : high);
}

inline Mat2 get_linear_part(const Transform& t) { return {t.a, t.b, t.c, t.d}; }
inline Vec2 get_translation(const Transform& t) { return {t.tx, t.ty}; }
inline Transform make_transform(const Mat2& m, Vec2 t) { return {m.a, m.b, m.c, m.d, t.x, t.y}; }
inline double determinant(const Mat2& m) { return m.a * m.d - m.b * m.c; }

inline Vec2 operator*(const Mat2& m, Vec2 v) {
    return {m.a * v.x + m.c * v.y, m.b * v.x + m.d * v.y};
}

inline Mat2 operator*(const Mat2& m, const Mat2& n) {
    const Vec2 x = m * Vec2{n.a, n.b};
    const Vec2 y = m * Vec2{n.c, n.d};
    return {x.x, x.y, y.x, y.y};
}

inline Vec2 operator*(const Transform& t, Vec2 p) {
    return get_linear_part(t) * p + get_translation(t);
}

inline Transform operator*(const Transform& outer, const Transform& inner) {
    return make_transform(get_linear_part(outer) * get_linear_part(inner),
                          outer * get_translation(inner));
}

inline Mat2 inverse(const Mat2& m) {
    const double det = determinant(m);
    return {m.d / det, -m.b / det, -m.c / det, m.a / det};
}

/// The largest singular value: the largest factor by which `m` scales a length.
inline double compute_max_scale(const Mat2& m) {
    return (length({m.a + m.d, m.b - m.c}) + length({m.a - m.d, m.b + m.c})) / 2;
}

/// A zero vector stays zero. Adding 0 normalizes -0 to 0.
inline Vec2 normalize(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size + Vec2{} : Vec2{};
}

/// The outward normal of an edge of a polygon that winds from +x toward +y.
inline Vec2 right_perp(Vec2 edge) { return {edge.y + 0.0, 0.0 - edge.x}; }

/// The edge direction with this outward normal: the inverse of `right_perp`.
inline Vec2 left_perp(Vec2 normal) { return {0.0 - normal.y, normal.x + 0.0}; }

inline double max_abs(Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); }
inline Mat2 transpose(const Mat2& m) { return {m.a, m.c, m.b, m.d}; }
inline Vec2 to_point(Pixel p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }

}  // namespace urto::detail
