// Sums the area, centroid and bounds of a region over the segments of its boundary, in any order.
// Compiled once per SIMD target.

#if defined(URTO_SEGMENT_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_SEGMENT_SUMS_INL
#undef URTO_SEGMENT_SUMS_INL
#else
#define URTO_SEGMENT_SUMS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>

#include "geometry/tolerance.hpp"
#include "query/contact/overlap_region.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Segment i adds to partial sum `i % partial_sum_count` at every vector width, so that every
/// target rounds identically.
inline constexpr std::size_t partial_sum_count = 4;
using SegmentTag = hn::CappedTag<double, partial_sum_count>;
using Doubles = hn::Vec<SegmentTag>;
using SegmentMask = hn::Mask<SegmentTag>;
inline constexpr std::size_t segment_lanes = hn::MaxLanes(SegmentTag{});

HWY_INLINE Doubles splat_double(double value) { return hn::Set(SegmentTag{}, value); }

/// In each lane, the segment `(x, y) + t * (step_x, step_y)` for t from -1/2 to 1/2. A column line
/// and a row line split it into up to three parts.
struct Segments {
    Doubles x;
    Doubles y;
    Doubles step_x;
    Doubles step_y;
    /// 1 if the step runs along a boundary that winds from +x toward +y, and -1 if against it.
    Doubles winding;
    /// 1 if the segment moves with the translation that the gradient is for, and otherwise 0.
    Doubles gradient_weight;
    /// The t of each line, which may be outside the segment.
    Doubles column_line;
    Doubles row_line;
    /// Which parts are on the boundary.
    SegmentMask before_both;
    SegmentMask after_column_line;
    SegmentMask after_row_line;
    SegmentMask after_both;
};

class SegmentSums {
  public:
    HWY_INLINE SegmentSums() {
        for (Sums& sums : sums_) {
            sums.area = sums.moment_x = sums.moment_y = sums.chord_x = sums.chord_y =
                hn::Zero(SegmentTag{});
            sums.min_x = sums.min_y = hn::Set(SegmentTag{}, infinity);
            sums.max_x = sums.max_y = hn::Set(SegmentTag{}, -infinity);
        }
    }

    /// Adds the segments from `begin` to `end`, of which `load_segments(i)` returns the vector from
    /// index i.
    template <class LoadSegments>
    HWY_INLINE void add_segments(std::size_t begin, std::size_t end,
                                 const LoadSegments& load_segments) {
        for (std::size_t i = begin; i < end; i += segment_lanes)
            add_vector(load_segments(i), sums_[i % partial_sum_count / segment_lanes]);
    }

    /// The region, for segments whose coordinates are relative to `origin`.
    HWY_INLINE OverlapRegion compute_region(Vec2 origin) const {
        const auto reduce = [&](Doubles Sums::* field, auto combine) HWY_ATTR {
            std::array<double, partial_sum_count> values;
            for (std::size_t i = 0; i < sums_.size(); ++i)
                hn::StoreU(sums_[i].*field, SegmentTag{}, &values[i * segment_lanes]);
            return combine(combine(values[0], values[2]), combine(values[1], values[3]));
        };
        const auto add = [](double a, double b) { return a + b; };
        const auto select_min = [](double a, double b) { return a < b ? a : b; };
        const auto select_max = [](double a, double b) { return a > b ? a : b; };
        const double twice_area = reduce(&Sums::area, add);
        const Rect bounds{{reduce(&Sums::min_x, select_min), reduce(&Sums::min_y, select_min)},
                          {reduce(&Sums::max_x, select_max), reduce(&Sums::max_y, select_max)}};
        if (!(twice_area > 0) || bounds.empty()) return {};
        const Vec2 centroid =
            Vec2{reduce(&Sums::moment_x, add), reduce(&Sums::moment_y, add)} / (1.5 * twice_area);
        return {twice_area / 2, origin + min(max(centroid, bounds.min), bounds.max),
                translate_aabb(bounds, origin),
                left_perp({reduce(&Sums::chord_x, add), reduce(&Sums::chord_y, add)})};
    }

  private:
    struct Sums {
        Doubles area;
        Doubles moment_x;
        Doubles moment_y;
        Doubles chord_x;
        Doubles chord_y;
        Doubles min_x;
        Doubles min_y;
        Doubles max_x;
        Doubles max_y;
    };

    static HWY_INLINE void add_vector(const Segments& segments, Sums& sums) {
        const Doubles start = splat_double(-0.5);
        const Doubles end = splat_double(0.5);
        const Doubles column_line = hn::Min(hn::Max(segments.column_line, start), end);
        const Doubles row_line = hn::Min(hn::Max(segments.row_line, start), end);
        const Doubles first = hn::Min(column_line, row_line);
        const Doubles second = hn::Max(column_line, row_line);
        const Doubles head = hn::IfThenElseZero(segments.before_both, first - start);
        const Doubles body = hn::IfThenElseZero(segments.after_column_line, second - column_line) +
                             hn::IfThenElseZero(segments.after_row_line, second - row_line);
        const Doubles tail = hn::IfThenElseZero(segments.after_both, end - second);
        const Doubles fraction = head + body + tail;
        const Doubles moment =
            (head * (start + first) + body * (first + second) + tail * (second + end)) * end;

        // Each part forms a triangle with the origin.
        const Doubles twice_triangle =
            (segments.x * segments.step_y - segments.y * segments.step_x) * segments.winding;
        sums.area = sums.area + twice_triangle * fraction;
        sums.moment_x =
            sums.moment_x + twice_triangle * (segments.x * fraction + segments.step_x * moment);
        sums.moment_y =
            sums.moment_y + twice_triangle * (segments.y * fraction + segments.step_y * moment);
        const Doubles chord = fraction * (segments.winding * segments.gradient_weight);
        sums.chord_x = sums.chord_x + segments.step_x * chord;
        sums.chord_y = sums.chord_y + segments.step_y * chord;

        // A shorter part is a corner that only touches, and must not extend the bounds.
        const Doubles min_part = splat_double(touching_epsilon);
        const SegmentMask has_body = body > min_part;
        const Doubles low =
            hn::IfThenElse(head > min_part, start, hn::IfThenElse(has_body, first, second));
        const Doubles high =
            hn::IfThenElse(tail > min_part, end, hn::IfThenElse(has_body, second, first));
        const Doubles exclusion = hn::IfThenZeroElse(low < high, splat_double(infinity));
        const auto extend = [&](Doubles middle, Doubles step, Doubles& minimum, Doubles& maximum)
                                HWY_ATTR {
                                    const Doubles from = middle + step * low;
                                    const Doubles to = middle + step * high;
                                    minimum = hn::Min(minimum, hn::Min(from, to) + exclusion);
                                    maximum = hn::Max(maximum, hn::Max(from, to) - exclusion);
                                };
        extend(segments.x, segments.step_x, sums.min_x, sums.max_x);
        extend(segments.y, segments.step_y, sums.min_y, sums.max_y);
    }

    std::array<Sums, partial_sum_count / segment_lanes> sums_;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
