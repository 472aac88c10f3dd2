// The motion is cut into slices in which every point moves almost straight. A search of the
// boundary finds the element pairs that may meet in a slice, and `NonlinearPair` solves each of
// them.

#include "query/sweep/nonlinear_cast.hpp"

#include <type_traits>

#include "query/overlap/primitive_overlap.hpp"
#include "query/sweep/linear_cast.hpp"
#include "query/sweep/nonlinear_filter.hpp"
#include "query/sweep/nonlinear_pair.hpp"
#include "query/sweep/nonlinear_separation.hpp"
#include "query/sweep/pair_search.hpp"
#include "query/traversal/swept_traversal.hpp"

namespace urto::detail {
namespace {

/// The most by which a path in a slice may leave its chord: in pixels for a mask, and as a fraction
/// of its arm for a shape. More gives fewer slices, but more false candidates in each.
constexpr double mask_sagitta = 1.0 / 8;
constexpr double shape_sagitta = 1.0 / 256;
/// A bounding circle is cast ahead once in this many slices.
constexpr int slices_per_skip = 8;
/// The time of that cast against one primitive, in solver steps, if many pixels tie.
constexpr int skip_cost = 64;

/// The interval in which a path with this acceleration stays within `sagitta` of its chord.
double compute_interval(double sagitta, double acceleration) {
    return std::sqrt(8 * sagitta / std::max(acceleration, min_squared_length));
}

double compute_sagitta(double interval, double acceleration) {
    return acceleration * interval * interval / 8;
}

/// The time to set up a slice, or to search one primitive in it, in solver steps.
int estimate_search_cost(const NonlinearMotion& motion) {
    constexpr int fixed_cost = 8;
    return fixed_cost + (motion.storage != nullptr
                             ? static_cast<int>(motion.storage->radius / 8)
                             : static_cast<int>(motion.shape->vertices().size()));
}

class NonlinearCast {
  public:
    NonlinearCast(const NonlinearMotion& motion, const PrimitiveSet& obstacle)
        : motion_(motion), obstacle_(obstacle), search_cost_(estimate_search_cost(motion)) {}

    std::optional<SweepHit> run() {
        const double size = motion_.max_arm + motion_.max_radius;
        const double max_slice = compute_interval(
            motion_.storage != nullptr ? mask_sagitta * motion_.max_pixel_size
                                       : shape_sagitta * std::max(size, motion_.max_pixel_size),
            motion_.max_acceleration);
        const double period = motion_.compute_period();
        MotionSample start = motion_.compute_sample(0);
        for (int slice_count = 0; start.fraction < period; ++slice_count) {
            step_count_ += search_cost_;
            const double remaining = period - start.fraction;
            if (is_over_limit()) return make_unproven_hit(start);
            if (slice_count % slices_per_skip == 0 && remaining > slices_per_skip * max_slice) {
                const double skipped = compute_free_interval(start, remaining);
                if (skipped >= remaining) break;
                if (skipped > max_slice) {
                    start = compute_valid_sample(start, start.fraction + skipped);
                    slice_count = -1;
                    continue;
                }
            }
            const double slice =
                std::min(max_slice, motion_.compute_scale_interval(start.fraction));
            const MotionSample end = compute_valid_sample(
                start, slice < remaining ? start.fraction + remaining / std::ceil(remaining / slice)
                                         : period);
            if (const std::optional<SweepHit> hit = search_slice(start, end)) return hit;
            start = end;
        }
        return std::nullopt;
    }

  private:
    struct Candidate {
        NonlinearPair::Proximity penetration;
        Pixel moving_pixel;
        Pixel obstacle_pixel;
        double pixel;
    };

    struct Slice {
        const MotionSample& start;
        const MotionSample& end;
        /// The moving operand at `end`.
        const Primitive& last;
        double sagitta;
    };

    bool is_over_limit() const { return step_count_ > max_nonlinear_steps; }

    /// Past the limit on the work, nothing proves a miss after `sample`.
    static SweepHit make_unproven_hit(const MotionSample& sample) {
        return {sample.fraction, sample.pivot};
    }

    /// The sample at `fraction`, or an earlier one if a scale is zero there: a mask cannot be
    /// searched at such a sample.
    MotionSample compute_valid_sample(const MotionSample& start, double fraction) const {
        const MotionSample sample = motion_.compute_sample(fraction);
        if (motion_.storage == nullptr || !motion_.has_scaling() || is_valid(sample.transform))
            return sample;
        return motion_.compute_sample(start.fraction + (fraction - start.fraction) * 0.75);
    }

    /// An interval from `start` in which a circle around every rotation of the operand is free.
    double compute_free_interval(const MotionSample& start, double remaining) {
        const double size = motion_.max_arm + motion_.max_radius;
        // A curved path gets a larger circle the further it is from the obstacle.
        const Rect aabb = obstacle_.compute_aabb();
        const double clearance =
            length(max(max(aabb.min - start.pivot, start.pivot - aabb.max), {}));
        const double interval = std::min(
            compute_interval(std::max(size, clearance) / 4, motion_.max_pivot_acceleration),
            remaining);
        const double radius = size + compute_sagitta(interval, motion_.max_pivot_acceleration);
        const RoundedPolygon bounds({&start.pivot, 1}, radius);
        const Vec2 chord = motion_.compute_sample(start.fraction + interval).pivot - start.pivot;
        double limit = 1;
        visit_along_motion(
            obstacle_, bounds.compute_aabb(), chord, [&](const Primitive& primitive) {
                // The margin covers the circle's penetration threshold, which may be far above the
                // operand's.
                const double margin =
                    min_hit_depth * compute_pair_pixel({.shape = &bounds}, primitive);
                const RoundedPolygon circle({&start.pivot, 1}, radius + margin);
                if (primitives_overlap({.shape = &circle}, primitive)) return limit = -1;
                step_count_ += skip_cost;
                if (const auto toi = cast_linear(PrimitiveSet(Primitive{.shape = &circle}),
                                                 chord * limit, PrimitiveSet(primitive)))
                    limit *= toi->hit.fraction;
                return limit;
            });
        return interval * std::max(limit, 0.0);
    }

    std::optional<SweepHit> search_slice(const MotionSample& start, const MotionSample& end) {
        const SampledPrimitive first(motion_, start);
        const SampledPrimitive last(motion_, end);
        if (!first.is_valid() || !last.is_valid()) return std::nullopt;
        const double interval = end.fraction - start.fraction;
        // The radius follows the smaller of two scales, so it may peak inside the slice.
        const double sagitta =
            compute_sagitta(interval, motion_.max_acceleration) +
            std::max(start.radius + start.radius_speed * interval - end.radius, 0.0);
        const Slice slice{start, end, last.get_primitive(), sagitta};
        const Rect start_aabb = first.get_primitive().compute_aabb();
        const Rect end_aabb = last.get_primitive().compute_aabb();
        const Vec2 translation = get_center(end_aabb) - get_center(start_aabb);
        const Rect box =
            inflate_aabb(merge_aabbs(start_aabb, translate_aabb(end_aabb, -translation)), sagitta);
        const Rect swept_box = merge_aabbs(box, translate_aabb(box, translation));

        std::optional<TranslatedPrimitive> best_primitive;
        visit_along_motion(obstacle_, box, translation, [&](const Primitive& primitive) {
            if (!aabbs_overlap(swept_box, primitive.compute_aabb())) return get_limit(slice);
            step_count_ += search_cost_;
            if (motion_.storage != nullptr && primitive.mask != nullptr &&
                are_dops_separated(*first.get_primitive().mask, *slice.last.mask, *primitive.mask,
                                   sagitta))
                return get_limit(slice);
            const auto search = [&](const auto& pairs) {
                return search_pairs(slice, pairs, compute_pair_pixel(slice.last, primitive));
            };
            if (with_pair_context(first.get_primitive(), {}, primitive, search))
                best_primitive.emplace(primitive, Vec2{});
            return get_limit(slice);
        });
        if (is_over_limit()) return make_unproven_hit(start);
        if (!best_ || !best_primitive) return std::nullopt;
        return refine_hit(*best_, best_primitive->get_primitive());
    }

    /// The part of the slice before the best candidate; negative to stop the search.
    double get_limit(const Slice& slice) const {
        if (is_over_limit()) return -1;
        if (!best_) return 1;
        const double elapsed = best_->penetration.sample.fraction - slice.start.fraction;
        return elapsed > 0 ? elapsed / (slice.end.fraction - slice.start.fraction) : -1;
    }

    /// Searches one primitive of the obstacle, and returns whether that improved `best_`.
    template <class Context>
    bool search_pairs(const Slice& slice, const Context& pairs, double end_pixel) {
        const double pixel = std::min(pairs.pixel, end_pixel);
        const double tolerance = std::max(sweep_depth * pixel / 16, pairs.epsilon);
        const double depth = std::max(sweep_depth * pixel, 2 * tolerance);
        std::optional<PixelPairFilter> filter;
        bool is_improved = false;
        const auto solve_pair = [&](Pixel p, Pixel q) {
            ++step_count_;
            const MotionSample& end = best_ ? best_->penetration.sample : slice.end;
            Span span{slice.start.fraction, end.fraction};
            if constexpr (std::is_same_v<Context, PixelPairContext>) {
                // With this margin, a pair that starts at the threshold is solved from the start.
                if (!filter)
                    filter.emplace(slice.start, end, motion_.max_acceleration, pairs.b, depth,
                                   2 * tolerance);
                span = filter->compute_candidate_interval(p, q);
                if (span.left > span.right) return get_limit(slice);
            }
            const auto penetration =
                NonlinearPair(motion_, p, pairs.b, q)
                    .find_penetration(span.left > slice.start.fraction
                                          ? motion_.compute_sample(span.left)
                                          : slice.start,
                                      span.right, depth, tolerance, step_count_);
            if (penetration) {
                best_ = {*penetration, p, q, pixel};
                filter.reset();
                is_improved = true;
            }
            return get_limit(slice);
        };
        search_between_poses(pairs, ConvexElements(slice.last, {}),
                             depth - tolerance - slice.sagitta, get_limit(slice), solve_pair);
        return is_improved;
    }

    /// Backs up to where the depth was zero, and finds the surface there.
    SweepHit refine_hit(const Candidate& candidate, const Primitive& primitive) const {
        const ConvexElements elements(primitive, {});
        NonlinearPair pair(motion_, candidate.moving_pixel, elements, candidate.obstacle_pixel);
        const NonlinearPair::Proximity contact =
            pair.find_contact(candidate.penetration, contour_epsilon * candidate.pixel);
        SweepHit hit{
            contact.sample.fraction, pair.find_point(contact), candidate.penetration.normal,
            primitive.body,          primitive.cell,           candidate.obstacle_pixel};

        // One pair cannot tell a corner from a seam. A short linear cast applies those rules.
        if (!pair.may_meet_at_corners(4 * min_hit_depth * candidate.pixel)) return hit;
        const SampledPrimitive moving(motion_, contact.sample);
        const Vec2 heading = normalize(pair.compute_velocity(contact));
        const double closing = std::max(-dot(heading, hit.normal), 4 * min_hit_depth);
        if (!moving.is_valid()) return hit;
        const std::optional<ToiResult> toi =
            cast_linear(PrimitiveSet(moving.get_primitive()),
                        heading * (min_hit_depth * candidate.pixel / closing), obstacle_);
        // Other points move otherwise, so the cast counts only where it finds the same contact.
        if (toi && length(toi->hit.point - hit.point) <= 2 * toi->coarse_pixel) {
            hit = toi->hit;
            hit.fraction = contact.sample.fraction;
        }
        return hit;
    }

    const NonlinearMotion& motion_;
    const PrimitiveSet& obstacle_;
    int search_cost_;
    int step_count_ = 0;
    std::optional<Candidate> best_;
};

}  // namespace

std::optional<SweepHit> cast_nonlinear(const NonlinearMotion& motion,
                                       const PrimitiveSet& obstacle) {
    return NonlinearCast(motion, obstacle).run();
}

}  // namespace urto::detail
