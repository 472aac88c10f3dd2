#pragma once

#include <ostream>

#include <urto/geometry.hpp>

namespace urto {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Pixel p) {
    return out << '(' << p.x << ", " << p.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, const Rect& r) {
    return out << r.min << " to " << r.max;
}
inline std::ostream& operator<<(std::ostream& out, const PixelRect& r) {
    return out << r.width << 'x' << r.height << " at " << Pixel{r.x, r.y};
}

}  // namespace urto
