#include "query/sweep/linear_cast.hpp"

#include <tuple>

#include "geometry/tolerance.hpp"
#include "query/sweep/pair_search.hpp"
#include "query/traversal/swept_traversal.hpp"

namespace urto::detail {
namespace {

/// A pair of elements, and where it reaches the penetration threshold.
struct Impact {
    Pixel moving_pixel{};
    Pixel obstacle_pixel{};
    MinkowskiDifference::RayInterval interval;
};

/// A hit, with the data needed to rank it and to compute the surface normal.
struct RankedHit : ToiResult {
    /// The fraction at which the depth reaches the penetration threshold. The earliest wins.
    double threshold_toi = 0;
    /// The fraction at which the plane of the hit face is crossed.
    double plane_toi = 0;
    /// The normal of the adjacent face, if the hit is near the corner between the two; otherwise
    /// zero.
    Vec2 other_normal{};
    bool on_corner = false;
    /// The centers of the two elements.
    Vec2 center_a{};
    Vec2 center_b{};
    /// The overlap predicate's pixel size, and the rounding error.
    double pixel = 0;
    double epsilon = 0;
};

/// The fixed order of impacts: by time, then a face before a corner, then the most head-on, then by
/// position. Nothing in it depends on how an obstacle is split into primitives.
bool is_earlier_hit(const RankedHit& a, const RankedHit& b, const Vec2& motion) {
    const double speed = max_abs(motion);
    int rank = compare_with_tolerance(a.threshold_toi * speed, b.threshold_toi * speed, a.epsilon);
    if (rank == 0) rank = compare_with_tolerance(a.on_corner, b.on_corner, 0);
    if (rank == 0) rank = compare_face_normals(a.hit.normal, b.hit.normal, motion);
    if (rank == 0) rank = compare_with_tolerance(a.center_b, b.center_b, a.epsilon);
    if (rank == 0) rank = compare_with_tolerance(a.center_a, b.center_a, a.epsilon);
    if (rank != 0) return rank < 0;
    return std::tie(a.hit.body, a.hit.cell.y, a.hit.cell.x) <
           std::tie(b.hit.body, b.hit.cell.y, b.hit.cell.x);
}

double compute_limit_after(double threshold_toi, double epsilon, const Vec2& motion) {
    return threshold_toi + 2 * epsilon / max_abs(motion);
}

/// Sets what `is_earlier_hit` compares.
template <class Context>
void describe_impact(RankedHit& toi, const Context& pairs, const Impact& impact,
                     const Vec2& motion) {
    const auto& [p, q, interval] = impact;
    const double inset = sweep_depth * pairs.pixel;
    const Vec2 start = pairs.get_relative_position(p, q);
    toi.epsilon = pairs.epsilon;
    toi.threshold_toi = std::max(interval.enter, 0.0);
    toi.hit.normal = interval.normal;
    toi.hit.pixel = q;
    toi.center_a = pairs.a.origin + pairs.a.axes * (to_point(p) + Vec2{0.5, 0.5});
    toi.center_b = pairs.b.origin + pairs.b.axes * (to_point(q) + Vec2{0.5, 0.5});
    const MinkowskiDifference::AdjacentFace adjacent =
        interval.enter < 0
            ? MinkowskiDifference::AdjacentFace{}
            : pairs.difference.find_adjacent_face(interval, start + motion * interval.enter, inset);
    toi.on_corner = adjacent.depth < 3 * inset;
    toi.other_normal = toi.on_corner ? adjacent.normal : Vec2{};
    const bool enters_both = adjacent.depth < inset + pairs.epsilon && adjacent.normal != Vec2{};
    if (enters_both && compare_face_normals(adjacent.normal, toi.hit.normal, motion) < 0)
        std::swap(toi.hit.normal, toi.other_normal);
}

/// Fills in where the depth of the winning pair of elements was zero.
template <class Context>
void refine_to_contact(RankedHit& toi, const Context& pairs, Pixel p, const Vec2& motion) {
    SweepHit& hit = toi.hit;
    const Vec2 start = pairs.get_relative_position(p, hit.pixel);
    const MinkowskiDifference::RayInterval touch = pairs.difference.cast_ray(start, motion, 0);
    hit.fraction = touch.enter > 0 ? std::min(touch.enter, toi.threshold_toi) : 0;
    toi.plane_toi = hit.fraction;
    if (toi.on_corner && toi.other_normal == Vec2{}) {
        const Vec2 normal = hit.fraction > 0
                                ? touch.normal
                                : pairs.difference.compute_signed_distance(start).normal;
        if (dot(normal, motion) < 0) hit.normal = normal;
    } else {
        const double gap = dot(hit.normal, start) - pairs.a.compute_support(-hit.normal) -
                           pairs.b.compute_support(hit.normal);
        toi.plane_toi = std::clamp(gap / -dot(hit.normal, motion), 0.0, hit.fraction);
    }
    hit.point = pairs.find_point_on_b(p, hit.pixel, motion * hit.fraction, hit.normal);
}

template <class Context>
std::optional<RankedHit> cast_elements(const Context& pairs, const Vec2& motion, const Primitive& b,
                                       double limit) {
    const double inset = sweep_depth * pairs.pixel;
    const auto wins_tie = [&](const Impact& next, const Impact& other) {
        std::array<RankedHit, 2> results;
        describe_impact(results[0], pairs, next, motion);
        describe_impact(results[1], pairs, other, motion);
        return is_earlier_hit(results[0], results[1], motion);
    };
    Impact winner{.interval = {.enter = infinity}};
    search_along_motion(pairs, motion, inset, limit, [&](Pixel p, Pixel q) {
        // A short leaf repeats its last pixel.
        if (p == winner.moving_pixel && q == winner.obstacle_pixel &&
            winner.interval.enter < infinity)
            return limit;
        const Vec2 start = pairs.get_relative_position(p, q);
        Impact next{p, q, pairs.difference.cast_ray(start, motion, inset)};
        const double toi = std::max(next.interval.enter, 0.0);
        if (!(toi < std::min(next.interval.exit, 1.0)) || toi > limit) return limit;
        if (next.interval.enter < 0) {
            // It starts at the very threshold, so only going deeper is a hit.
            next.interval.normal = pairs.difference.compute_signed_distance(start).normal;
            if (dot(next.interval.normal, motion) >= 0) return limit;
        }
        const double next_limit = compute_limit_after(toi, pairs.epsilon, motion);
        if (next_limit < winner.interval.enter || wins_tie(next, winner)) {
            winner = next;
            limit = next_limit;
        }
        return limit;
    });
    std::optional<RankedHit> result;
    if (winner.interval.enter == infinity) return result;

    RankedHit& best = result.emplace();
    describe_impact(best, pairs, winner, motion);
    refine_to_contact(best, pairs, winner.moving_pixel, motion);
    best.hit.body = b.body;
    best.hit.cell = b.cell;
    best.pixel = best.coarse_pixel = pairs.pixel;
    for (const MaskInstance* mask : {pairs.a.mask, b.mask}) {
        if (mask != nullptr)
            best.coarse_pixel = std::max<double>(best.coarse_pixel, mask->min_pixel_size);
    }
    return result;
}

std::optional<RankedHit> cast_primitive(const Primitive& a, const Vec2& shift, const Vec2& motion,
                                        const Primitive& b, double limit) {
    return with_pair_context(
        a, shift, b, [&](const auto& pairs) { return cast_elements(pairs, motion, b, limit); });
}

std::optional<RankedHit> cast_compounds(const PrimitiveSet& a, const Vec2& shift,
                                        const Vec2& motion, const PrimitiveSet& b) {
    std::optional<RankedHit> best;
    double limit = 1;
    const auto sweep_primitive = [&](const Primitive& moving) {
        visit_along_motion(b, translate_aabb(moving.compute_aabb(), shift), motion,
                           [&](const Primitive& obstacle) {
                               const std::optional<RankedHit> toi =
                                   cast_primitive(moving, shift, motion, obstacle, limit);
                               if (toi && (!best || is_earlier_hit(*toi, *best, motion))) {
                                   best = toi;
                                   limit = compute_limit_after(toi->threshold_toi, toi->epsilon,
                                                               motion);
                               }
                               return limit;
                           });
        return limit;
    };
    if (const Primitive* only = a.get_single()) {
        sweep_primitive(*only);
    } else {
        visit_along_motion(a, translate_aabb(b.compute_aabb(), -shift), -motion, sweep_primitive);
    }
    return best;
}

std::optional<RankedHit> find_earliest_hit(const PrimitiveSet& a, const Vec2& shift,
                                           const Vec2& motion, const PrimitiveSet& b) {
    if (dot(motion, motion) == 0) return std::nullopt;
    if (a.get_single() != nullptr && b.get_single() != nullptr)
        return cast_primitive(*a.get_single(), shift, motion, *b.get_single(), 1);
    return cast_compounds(a, shift, motion, b);
}

}  // namespace

std::optional<ToiResult> cast_linear(const PrimitiveSet& a, const Vec2& motion,
                                     const PrimitiveSet& b) {
    std::optional<RankedHit> toi = find_earliest_hit(a, {}, motion, b);
    if (!toi) return std::nullopt;
    SweepHit& hit = toi->hit;
    const auto probe = [&](double fraction, const Vec2& move) {
        return find_earliest_hit(a, motion * fraction, move, b);
    };

    // A corner that lands on the seam of two pixels meets the corner of each. The surface is then
    // the face along which it could slide.
    if (dot(toi->other_normal, motion) < 0) {
        const auto count_free_directions = [&](Vec2 normal) {
            const Vec2 slide = left_perp(normal) * (toi->pixel / 4);
            return (probe(hit.fraction, slide) ? 0 : 1) + (probe(hit.fraction, -slide) ? 0 : 1);
        };
        if (count_free_directions(toi->other_normal) > count_free_directions(hit.normal)) {
            hit.normal = toi->other_normal;
            toi->plane_toi = hit.fraction;
        }
    }

    // At a shallow angle, the surface was first touched by elements that have since been passed.
    if ((hit.fraction - toi->plane_toi) * max_abs(motion) > toi->epsilon) {
        const double fraction = toi->plane_toi;
        std::optional<RankedHit> earlier =
            probe(fraction, hit.normal * (-2 * penetration_threshold * toi->pixel));
        if (earlier && dot(earlier->hit.normal, hit.normal) > 1 - unit_epsilon) {
            toi = earlier;
            toi->hit.fraction = fraction;
        }
    }
    return ToiResult{toi->hit, toi->coarse_pixel};
}

}  // namespace urto::detail
