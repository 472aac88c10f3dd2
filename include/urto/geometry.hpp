#pragma once

#include <optional>

namespace urto {

/// A point or a displacement. x points right and y points down.
struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

/// An axis-aligned rectangle (AABB).
struct Rect {
    Vec2 min{};
    Vec2 max{};

    constexpr double width() const { return max.x - min.x; }
    constexpr double height() const { return max.y - min.y; }
    constexpr bool empty() const { return !(min.x < max.x && min.y < max.y); }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The intersection of two rectangles; `std::nullopt` if it has no area.
std::optional<Rect> intersection(const Rect& a, const Rect& b);

/// A column and a row: of a mask, a screen or a tile map.
struct Pixel {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// A rectangle of pixels; (x, y) is its top-left pixel.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// Positions and sizes above this count as not finite, and scales below its inverse as zero.
inline constexpr double max_magnitude = 1e15;

/// Whether both coordinates are finite and within `max_magnitude`.
bool is_valid(Vec2 point);

}  // namespace urto
