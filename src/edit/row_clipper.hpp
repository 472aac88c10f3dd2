#pragma once

// Clips rows of pixels against convex bounds, four lanes at a time.

#include <algorithm>
#include <array>
#include <cstddef>

#include "edit/float4.hpp"
#include "geometry/pixel_box.hpp"

namespace urto::detail {

/// A divisor under 1e-6 in magnitude counts as 1e-6. A slab's margin must cover that error.
inline Float4 invert_lanes(Float4 a) {
    const Float4 min_divisor = broadcast_lanes(1e-6F);
    return 1 / select_less(min_divisor, abs_lanes(a), a, min_divisor);
}

/// Four slabs. In row y, each allows the x within `half_width` of `center + slope * y`.
struct Slabs {
    Float4 center;
    Float4 slope;
    Float4 half_width;
};

/// Narrows `box` to the rows in which all eight slabs intersect.
inline void clip_rows(const Slabs& a, const Slabs& b, PixelBox& box) {
    Float4 first = broadcast_lanes(static_cast<float>(box.y0));
    Float4 past = broadcast_lanes(static_cast<float>(box.y1));
    const auto clip_pairs = [&]<int Count>(const Slabs& left, const Slabs& right) {
        const Float4 inverse = invert_lanes(left.slope - rotate_lanes<Count>(right.slope));
        // Adding 1 makes truncation round both limits up.
        const Float4 center = (rotate_lanes<Count>(right.center) - left.center) * inverse + 1;
        const Float4 half_height =
            (left.half_width + rotate_lanes<Count>(right.half_width)) * abs_lanes(inverse);
        first = max_lanes(first, center - half_height);
        past = min_lanes(past, center + half_height);
    };
    clip_pairs.operator()<0>(a, b);
    clip_pairs.operator()<1>(a, b);
    clip_pairs.operator()<2>(a, b);
    clip_pairs.operator()<3>(a, b);
    // A polygon's top and bottom vertices are where adjacent slabs meet.
    clip_pairs.operator()<1>(a, a);
    clip_pairs.operator()<1>(b, b);
    const float y0 = reduce_max(first);
    const float y1 = reduce_min(past);
    box.y0 = static_cast<int>(std::min(y0, static_cast<float>(box.y1)));
    box.y1 = static_cast<int>(std::max(y1, 0.0F));
}

/// The columns [first, past) that slabs allow in each row of a strip.
class StripColumns {
  public:
    static constexpr int row_count = 8;

    /// For the rows from `top`, within columns [x0, x1).
    template <std::size_t Count>
    StripColumns(const std::array<Slabs, Count>& all_slabs, int top, int x0, int x1) {
        const Float4 left = broadcast_lanes(static_cast<float>(x0));
        const Float4 right = broadcast_lanes(static_cast<float>(x1));
        Float4 lowest = right;
        Float4 highest = left;
        for (std::size_t half = 0; half < 2; ++half) {
            const Float4 y =
                Float4{0, 1, 2, 3} + static_cast<float>(top + 4 * static_cast<int>(half));
            Float4 first = left;
            Float4 past = right;
            for (const Slabs& slabs : all_slabs) {
#pragma GCC unroll 4
                for (int k = 0; k < 4; ++k) {
                    const Float4 center = (slabs.center[k] + 1) + slabs.slope[k] * y;
                    first = max_lanes(first, center - slabs.half_width[k]);
                    past = min_lanes(past, center + slabs.half_width[k]);
                }
            }
            // An empty row becomes [x1, x0), which leaves `lowest` and `highest` unchanged.
            const Float4 clipped_first = first;
            first = select_less(clipped_first, past, first, right);
            past = select_less(clipped_first, past, past, left);
            lowest = min_lanes(lowest, first);
            highest = max_lanes(highest, past);
            first_[half] = truncate_lanes(first);
            past_[half] = truncate_lanes(past);
        }
        min_first_ = static_cast<int>(reduce_min(lowest));
        max_past_ = static_cast<int>(reduce_max(highest));
    }

    int get_first(int row) const { return first_[static_cast<std::size_t>(row) / 4][row & 3]; }
    int get_past(int row) const { return past_[static_cast<std::size_t>(row) / 4][row & 3]; }
    int get_min_first() const { return min_first_; }
    int get_max_past() const { return max_past_; }

  private:
    Int4 first_[2];
    Int4 past_[2];
    int min_first_;
    int max_past_;
};

}  // namespace urto::detail
