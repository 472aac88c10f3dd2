#pragma once

// Writes to the rows of a `MaskStorage`. The caller then calls `update_derived_data`.

#include <algorithm>

#include "mask/bit_ops.hpp"
#include "mask/mask_storage.hpp"

namespace urto::detail {

/// Clamps an offset so that no arithmetic overflows. Disjoint masks stay disjoint.
inline Pixel clamp_offset(Pixel offset) {
    constexpr int max_offset = 4 * Mask::max_side;
    return {std::clamp(offset.x, -max_offset, max_offset),
            std::clamp(offset.y, -max_offset, max_offset)};
}

inline PixelBox translate_box(const PixelBox& box, Pixel offset) {
    return {box.x0 + offset.x, box.y0 + offset.y, box.x1 + offset.x, box.y1 + offset.y};
}

/// The intersection of `rect` and `clip_box`, without overflow for any `rect`.
inline PixelBox clip_rect(const PixelRect& rect, const PixelBox& clip_box) {
    const Vec2 corner{static_cast<double>(rect.x), static_cast<double>(rect.y)};
    return find_covered_pixels({corner, {corner.x + rect.width, corner.y + rect.height}}, clip_box);
}

/// Sets or clears columns [x0, x1) of a row.
inline void write_run(std::uint64_t* row, int x0, int x1, bool solid) {
    if (x0 >= x1) return;
    const std::uint64_t value = solid ? ~std::uint64_t{0} : 0;
    const int first = x0 >> 6;
    const int last = (x1 - 1) >> 6;
    row[first] ^= (row[first] ^ value) & make_word_mask(first, x0, x1);
    for (int i = first + 1; i < last; ++i) row[i] = value;
    row[last] ^= (row[last] ^ value) & make_word_mask(last, x0, x1);
}

/// Blits `brush` in the intersection of `box` and its solid AABB. Returns that intersection, or an
/// empty box if no pixel changed.
inline PixelBox blit_within(MaskStorage& storage, const PixelBox& box, BitOp op,
                            const BitGrid& brush, Pixel offset) {
    const PixelBox shared = intersect_boxes(box, translate_box(brush.solid_aabb, offset));
    if (shared.empty()) return {};
    return blit(op, storage.get_bitmap(), {brush, offset, shared}) ? shared : PixelBox{};
}

}  // namespace urto::detail
