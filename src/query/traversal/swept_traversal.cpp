#include "query/traversal/swept_traversal.hpp"

#include "geometry/aabb.hpp"
#include "geometry/row_spans.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {
namespace {

/// The fractions of `motion` during which `box` overlaps `other`.
Span compute_overlap_interval(const Rect& box, Vec2 motion, const Rect& other) {
    Span span{0, 1};
    const auto clip_axis = [&](double low, double high, double speed) {
        if (speed == 0) {
            if (low > 0 || high < 0) span = {};
            return;
        }
        span = {std::max(span.left, std::min(low / speed, high / speed)),
                std::min(span.right, std::max(low / speed, high / speed))};
    };
    clip_axis(other.min.x - box.max.x, other.max.x - box.min.x, motion.x);
    clip_axis(other.min.y - box.max.y, other.max.y - box.min.y, motion.y);
    return span;
}

}  // namespace

void visit_along_motion(const PrimitiveSet& primitives, const Rect& box, Vec2 motion,
                        PathVisitor visit) {
    if (const Primitive* only = primitives.get_single()) {
        visit(*only);
        return;
    }
    const double margin =
        swept_aabb_epsilon * (max_abs(box.min) + max_abs(box.max) + max_abs(motion));
    const Rect inflated = inflate_aabb(box, margin);
    const double size = max_abs(box.max - box.min);
    const bool is_short = max_abs(motion) <= 2 * size;
    const Span interval =
        is_short ? Span{0, 1}
                 : compute_overlap_interval(inflated, motion, primitives.compute_aabb());
    const double min_stride =
        is_short ? 1
                 : std::max(size / max_abs(motion),
                            (interval.right - interval.left) * min_search_fraction);

    // A primitive belongs to the first segment whose AABB overlaps it.
    constexpr int max_segment_primitives = 12;
    Rect previous = empty_aabb;
    double limit = 1;
    double stride = interval.right - interval.left;
    for (double from = interval.left; from <= std::min(limit, interval.right);) {
        const double to = std::min(from + stride, interval.right);
        const Rect area = merge_aabbs(translate_aabb(inflated, motion * from),
                                      translate_aabb(inflated, motion * to));
        const auto is_new = [&](const Rect& aabb) {
            return aabbs_overlap(aabb, area) && !aabbs_overlap(aabb, previous);
        };
        int count = 0;
        if (stride > min_stride && primitives.query_aabb(area, [&](const Primitive& primitive) {
                return is_new(primitive.compute_aabb()) && ++count > max_segment_primitives;
            })) {
            stride /= 4;
            continue;
        }
        primitives.query_aabb(inflate_aabb(area, margin), [&](const Primitive& primitive) {
            const Rect aabb = primitive.compute_aabb();
            if (!is_new(aabb)) return false;
            const Span span = compute_overlap_interval(inflated, motion, aabb);
            if (span.left <= std::min(span.right, limit)) limit = visit(primitive);
            return limit < 0;
        });
        if (to >= interval.right) return;
        from = to;
        previous = area;
        if (2 * count <= max_segment_primitives) stride *= 2;
    }
}

}  // namespace urto::detail
