#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <urto/detail/bitmap_view.hpp>
#include <urto/geometry.hpp>

#include "geometry/aabb.hpp"

namespace urto::detail {

inline PixelBox intersect_boxes(const PixelBox& a, const PixelBox& b) {
    return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

inline PixelBox merge_boxes(const PixelBox& a, const PixelBox& b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

/// The pixels of `within` that share area with `area`.
inline PixelBox find_covered_pixels(const Rect& area, const PixelBox& within) {
    return {clamp_to_int(std::floor(area.min.x), within.x0, within.x1),
            clamp_to_int(std::floor(area.min.y), within.y0, within.y1),
            clamp_to_int(std::ceil(area.max.x), within.x0, within.x1),
            clamp_to_int(std::ceil(area.max.y), within.y0, within.y1)};
}

inline Rect to_rect(const PixelBox& box) {
    return {{static_cast<double>(box.x0), static_cast<double>(box.y0)},
            {static_cast<double>(box.x1), static_cast<double>(box.y1)}};
}

inline PixelRect to_pixel_rect(const PixelBox& box) {
    return box.empty() ? PixelRect{} : PixelRect{box.x0, box.y0, box.width(), box.height()};
}

}  // namespace urto::detail
