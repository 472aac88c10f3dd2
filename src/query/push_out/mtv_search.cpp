// The minimum translation vector (MTV) is the translation nearest to zero that no pair of elements
// blocks. Translations not yet ruled out are kept as convex regions. The search tests the nearest
// translation of the nearest region; if it is blocked, the configuration-space obstacle that blocks
// it is cut out of the region.

#include "query/push_out/mtv_search.hpp"

#include <utility>

#include <urto/overlap.hpp>
#include <urto/push_out.hpp>

#include "geometry/tolerance.hpp"
#include "query/overlap/penetrating_pair.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/push_out/dop8_witness.hpp"
#include "query/push_out/obstacle_cache.hpp"
#include "query/push_out/region_queue.hpp"
#include "query/push_out/solid_box.hpp"

namespace urto {
namespace detail {
namespace {

/// The search starts with this half extent in pixels, and doubles it.
constexpr double initial_search_radius = 4;

/// A subtraction is postponed at a side whose squared distance exceeds that of an earlier part by
/// this factor. Most searches end before it resumes.
constexpr double postponement_ratio = 1.1;

/// After this many regions, every cached obstacle is tried before a new one is found. In a shorter
/// search a new one excludes more.
constexpr std::size_t min_regions_for_reuse = 64;

/// After this many regions, a translation within this many pixels of the shortest is accepted.
constexpr std::size_t max_exact_regions = 2000;
constexpr double approximation_tolerance = 0.4;

/// The shortest translation of `box` out of `other`.
Vec2 find_aabb_mtv(const Rect& box, const Rect& other) {
    return std::ranges::min({Vec2{0, other.min.y - box.max.y}, Vec2{other.min.x - box.max.x, 0},
                             Vec2{other.max.x - box.min.x, 0}, Vec2{0, other.max.y - box.min.y}},
                            {}, [](Vec2 translation) { return max_abs(translation); });
}

class MtvSearch {
  public:
    MtvSearch(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b, double limit,
              bool with_one_way, std::size_t queue_capacity)
        : a_(a),
          b_(b),
          shift_(shift),
          limit_(limit),
          with_one_way_(with_one_way),
          is_single_pair_(a.get_single() != nullptr && b.get_single() != nullptr),
          aabb_b_(b.compute_aabb()),
          queue_(queue_capacity) {}

    /// Returns false if nothing blocks zero translation.
    bool find_first_obstacle() { return find_obstacle({}, 0); }

    /// Directly after `find_first_obstacle`, whether its pair is so deep that `overlaps` must
    /// agree.
    bool is_overlap_certain() const {
        return pairs_->difference.is_inside(
            pairs_->get_relative_position(first_seeds_.a, first_seeds_.b),
            min_hit_depth * pixel_ + 4 * epsilon_);
    }

    /// Continues from the first obstacle.
    std::optional<Vec2> find_shortest() {
        const double limit = limit_;
        const std::optional<Vec2> mtv = search_rings();
        return mtv && length(*mtv) <= limit * (1 + unit_epsilon) ? mtv : std::nullopt;
    }

    std::optional<Vec2> find_along(Vec2 direction) {
        for (double distance = 0; distance <= limit_ + epsilon_;) {
            if (!find_obstacle(direction * distance, 2 * distance))
                return direction * distance + Vec2{};
            const CSpaceObstacle& obstacle =
                obstacles_.get_obstacle(obstacles_.get_latest_number());
            double exit_distance = infinity;
            for (const HalfPlane& side : obstacle.sides) {
                const double rate = dot(side.normal, direction);
                if (rate > 0) exit_distance = std::min(exit_distance, side.offset / rate);
            }
            // The chords of a rounded corner may not contain a position that its arc does.
            distance =
                std::max(exit_distance, distance + std::max({length(obstacle.to_boundary), inset_,
                                                             min_search_fraction * limit_}));
        }
        return std::nullopt;
    }

  private:
    /// Searches a square around zero, and then rings of doubling size.
    std::optional<Vec2> search_rings() {
        const Rect aabb_a = translate_aabb(a_.compute_aabb(), shift_);
        const Vec2 aabb_depth = min(aabb_a.max - aabb_b_.min, aabb_b_.max - aabb_a.min);
        rounding_error_ = epsilon_ + position_epsilon * std::max(max_abs(aabb_a.max - aabb_a.min),
                                                                 max_abs(aabb_depth));
        const double max_distance = std::min(limit_, std::min(aabb_depth.x, aabb_depth.y) + pixel_);
        double inner = 0;
        for (double outer = initial_search_radius * pixel_;; inner = outer, outer *= 2) {
            outer = std::min(outer, max_distance + pixel_);
            if (inner == 0) {
                TranslationPolygon square;
                assign_box(square, {-outer, -outer}, {outer, outer});
                subtract_obstacle(obstacles_.get_latest_number(), square,
                                  make_aabb({}, {outer, outer}), {});
            } else {
                queue_box({-outer, inner}, {outer, outer});
                queue_box({inner, -inner}, {outer, inner});
                queue_box({-outer, -inner}, {-inner, inner});
                queue_box({-outer, -outer}, {outer, -inner});
            }
            if (!explore_queue() || !explore_overflow())
                return best_.value_or(
                    find_aabb_mtv(aabb_a, inflate_aabb(aabb_b_, 64 * rounding_error_)));
            if (outer > std::min(max_distance, limit_)) return apply_inset_correction();
        }
    }

    /// Explores regions until none is queued. Returns false if the search must stop early.
    bool explore_queue() {
        while (!queue_.is_empty()) {
            // If rounding is coarser than the inset, cuts may never exhaust the regions.
            if (explored_count_ > max_exact_regions && is_inset_unresolved()) return false;
            explore_region(queue_.pop_region());
        }
        return true;
    }

    /// Searches the AABB of the regions that overflowed the queue again, one quadrant at a time.
    /// Returns false if the search must stop early. The recursion ends: it halves the AABB, and a
    /// single cut removes all of a region that is much smaller than `inset_`.
    bool explore_overflow() {
        const auto [aabb, distance] = queue_.take_overflow();
        if (distance == infinity) return true;
        // No queued region may have zero in its interior.
        const Vec2 center = get_center(aabb);
        const Vec2 pivot{aabb.min.x < 0 && aabb.max.x > 0 ? 0 : center.x,
                         aabb.min.y < 0 && aabb.max.y > 0 ? 0 : center.y};
        for (const Vec2 corner :
             {aabb.min, Vec2{aabb.max.x, aabb.min.y}, Vec2{aabb.min.x, aabb.max.y}, aabb.max}) {
            if (distance > limit_ + epsilon_ || is_gain_negligible(distance)) break;
            queue_box(min(corner, pivot), max(corner, pivot));
            if (!explore_queue() || !explore_overflow()) return false;
        }
        return true;
    }

    bool is_inset_unresolved() const { return is_rounding_coarse(rounding_error_, inset_ / 16); }

    /// Whether a long search may skip translations at least `distance` long, as the best one so far
    /// is within `approximation_tolerance` of them.
    bool is_gain_negligible(double distance) const {
        return explored_count_ > max_exact_regions && best_ &&
               distance > limit_ - approximation_tolerance *
                                       std::max(pixel_, min_search_fraction * limit_);
    }

    /// Sets `pairs_` for two primitives. It is built once if they are the only ones.
    const ElementPairContext& prepare_context(const Primitive& a, const Primitive& b) {
        if (!pairs_ || !is_single_pair_) pairs_.emplace(a, shift_, b);
        return *pairs_;
    }

    /// A pair of elements that blocks `translation`. If there is one, `pairs_` is its context.
    std::optional<ElementPair> find_blocking_pair(const Primitive& a, const Primitive& b,
                                                  Vec2 translation) {
        if (a.mask == nullptr || b.mask == nullptr) {
            const ElementPairContext& pairs = prepare_context(a, b);
            const auto found = find_penetrating_pair(pairs, translation, get_blocking_depth(pairs));
            // A deep pair excludes far more translations than a shallow one.
            return found ? std::optional(deepen_pair(pairs, translation, *found)) : found;
        }
        const MaskInstance mask_a = translate_instance(*a.mask, shift_ + translation);
        // After the first obstacle most overlaps are shallow, and the 8-DOPs prove nothing.
        Dop8Witness witness = pixel_ == 0 ? find_dop8_witness(mask_a, *b.mask) : Dop8Witness{};
        if (!witness.pair && !witness.is_separated) {
            witness.pair = find_penetrating_pair(mask_a, *b.mask,
                                                 polygon_blocking_depth * compute_pair_pixel(a, b));
        }
        if (witness.pair) prepare_context(a, b);
        return witness.pair;
    }

    /// Adds an obstacle from a pair of elements that overlap after `translation`, if there is one,
    /// and grows them by up to about `growth_radius`.
    bool find_obstacle(Vec2 translation, double growth_radius) {
        const auto test_pair = [&](const Primitive& a, const Primitive& b) {
            const std::optional<ElementPair> seeds = find_blocking_pair(a, b, translation);
            if (!seeds) return false;
            if (pixel_ == 0) {
                pixel_ = pairs_->pixel;
                epsilon_ = pairs_->epsilon;
                first_seeds_ = *seeds;
            }
            inset_ = obstacle_inset * pairs_->pixel;
            const double radius = growth_radius + growth_window_radius * pixel_;
            obstacles_.add_obstacle().assign(*pairs_, grow_solid_box(a, seeds->a, radius),
                                             grow_solid_box(b, seeds->b, radius), translation);
            return true;
        };
        if (is_single_pair_) return test_pair(*a_.get_single(), *b_.get_single());
        const Vec2 shift = shift_ + translation;
        return a_.query_aabb(translate_aabb(aabb_b_, -shift), [&](const Primitive& a) {
            return b_.query_aabb(translate_aabb(a.compute_aabb(), shift), [&](const Primitive& b) {
                return (with_one_way_ || !b.one_way) && test_pair(a, b);
            });
        });
    }

    static void assign_box(TranslationPolygon& polygon, Vec2 low, Vec2 high) {
        for (const Vec2 corner : {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}})
            polygon.push_back({corner, {}});
    }

    void queue_box(Vec2 low, Vec2 high) {
        TranslationRegion& region = queue_.create_pending();
        assign_box(region.outline, low, high);
        queue_region(region, region.outline.size());
    }

    /// Queues the pending `region`, whose nearest point is on one of its first `edge_count` edges.
    void queue_region(TranslationRegion& region, std::size_t edge_count) {
        region.find_nearest(edge_count);
        queue_.push_pending(dot(region.nearest, region.nearest), limit_ + epsilon_);
    }

    void explore_region(TranslationRegion& region) {
        const Vec2 nearest = region.nearest;
        const double distance = length(nearest);
        ++explored_count_;
        if (is_gain_negligible(distance)) return;
        const Rect aabb = compute_aabb(region.outline);
        std::size_t number = region.obstacle_number;
        if (!obstacles_.is_cached(number)) {
            number = obstacles_.find_blocking(
                nearest, explored_count_ < min_regions_for_reuse ? 1 : ObstacleCache::capacity);
        }
        if (number == 0) {
            if (!find_obstacle(nearest, 2 * std::min(max_abs(aabb.max - aabb.min), distance)))
                return consider_candidate(nearest, region.compute_inset_correction(inset_));
            number = obstacles_.get_latest_number();
        }
        subtract_obstacle(number, region.outline, aabb, nearest);
    }

    /// Splits `polygon` along a diagonal, keeps the half that contains `point` and queues the
    /// other.
    void queue_far_half(TranslationPolygon& polygon, Vec2 point) {
        const std::size_t middle = polygon.size() / 2;
        const Vec2 start = polygon[0].position;
        const std::array halves{slice_polygon(polygon, 0, middle),
                                slice_polygon(polygon, middle, polygon.size())};
        const std::size_t kept = cross(polygon[middle].position - start, point - start) > 0 ? 1 : 0;
        TranslationRegion& region = queue_.create_pending();
        region.outline = halves[1 - kept];
        queue_region(region, region.outline.size());
        polygon = halves[kept];
    }

    /// Queues the parts of `polygon` that are outside an obstacle, and overwrites `polygon`.
    /// `nearest` is its translation that is nearest to zero.
    void subtract_obstacle(std::size_t number, TranslationPolygon& polygon, Rect aabb,
                           Vec2 nearest) {
        CSpaceObstacle& obstacle = obstacles_.get_obstacle(number);
        inset_ = obstacle.inset;
        TranslationPolygon buffer;
        TranslationPolygon* remainder = &polygon;
        TranslationPolygon* spare = &buffer;
        bool has_nearest = true;
        double min_squared_distance = infinity;
        const auto split_remainder = [&](Vec2 normal, double offset, SideNormal label) {
            if (remainder->is_full()) queue_far_half(*remainder, nearest);
            TranslationRegion& part = queue_.create_pending();
            if (!split_polygon(*remainder, normal, offset, inset_ / 1024, label, *spare,
                               part.outline))
                return;
            std::swap(remainder, spare);
            // By convexity, a part that excludes `nearest` is nearest to zero on the new edge.
            has_nearest = has_nearest && dot(normal, nearest) <= offset && !remainder->empty();
            queue_region(part, has_nearest ? 1 : part.outline.size());
            min_squared_distance = std::min(min_squared_distance, dot(part.nearest, part.nearest));
        };

        // Cuts across a region far larger than the obstacle would leave long slivers.
        for (double size = infinity; max_abs(aabb.max - aabb.min) > 16 * obstacle.extent + inset_ &&
                                     aabb.width() + aabb.height() < size;
             aabb = compute_aabb(*remainder)) {
            size = aabb.width() + aabb.height();
            const Vec2 axis = aabb.width() > aabb.height() ? Vec2{1, 0} : Vec2{0, 1};
            const Vec2 normal = dot(get_center(aabb) - nearest, axis) >= 0 ? axis : -axis;
            split_remainder(normal, dot(normal, get_center(aabb)), {});
        }

        // A side that misses the AABB leaves no part, and gets an infinite offset.
        std::array<double, CSpaceObstacle::max_sides> offsets;
        const std::size_t side_count = obstacle.sides.size();
        const Vec2 center = get_center(aabb);
        const Vec2 half_extents = aabb.max - center;
        for (std::size_t i = 0; i < side_count; ++i) {
            const auto& [normal, offset] = obstacle.sides[i];
            const double support =
                dot(normal, center) + dot({std::abs(normal.x), std::abs(normal.y)}, half_extents);
            offsets[i] =
                std::max(offset - inset_, std::copysign(infinity, offset - inset_ - support));
        }
        // The side that is nearest to zero goes first, and so keeps all that is beyond it.
        while (!remainder->empty()) {
            std::size_t index = 0;
            double offset = infinity;
            for (std::size_t i = 0; i < side_count; ++i) {
                index = offsets[i] < offset ? i : index;
                offset = std::min(offset, offsets[i]);
            }
            if (offset > limit_ + epsilon_ || offset == infinity) break;
            if (has_nearest &&
                offset * std::abs(offset) > postponement_ratio * min_squared_distance) {
                // Every free translation in the remainder is beyond one of the remaining sides.
                TranslationRegion& region = queue_.create_pending();
                region.outline = *remainder;
                region.nearest = nearest;
                region.obstacle_number = number;
                queue_.push_pending(offset * offset, limit_ + epsilon_);
                break;
            }
            offsets[index] = infinity;
            const Vec2 normal = obstacle.sides[index].normal;
            split_remainder(normal, offset,
                            {static_cast<float>(normal.x), static_cast<float>(normal.y)});
        }
        test_arc_exit(nearest, std::exchange(obstacle.to_boundary, {}));
    }

    /// Chords only approximate an arc, so the exact exit from a rounded obstacle is a candidate
    /// too.
    void test_arc_exit(Vec2 translation, Vec2 to_boundary) {
        const Vec2 candidate = translation + to_boundary;
        if (to_boundary == Vec2{} || length(candidate) > limit_ ||
            overlaps_at(a_, shift_ + candidate, b_, with_one_way_))
            return;
        consider_candidate(candidate, {});
        // The chords admit translations that are shorter only by the tolerance of the predicate.
        reduce_limit(length(candidate) - 4 * inset_);
    }

    void reduce_limit(double limit) {
        limit_ = std::min(limit_, limit);
        queue_.remove_farther_than(limit_ + epsilon_);
    }

    void consider_candidate(Vec2 translation, Vec2 correction) {
        // Shrunk obstacles have notches where they join, so candidates rank without the inset.
        const Vec2 corrected = translation + correction;
        if (best_) {
            const double tolerance = epsilon_ + float_storage_epsilon * inset_;
            const Vec2 best = *best_ + correction_;
            int rank = compare_with_tolerance(length(corrected), length(best), tolerance);
            if (rank == 0) rank = compare_with_tolerance(corrected, best, tolerance);
            if (rank >= 0) return;
        }
        best_ = translation;
        correction_ = correction;
        reduce_limit(std::max(length(translation), length(corrected)));
    }

    std::optional<Vec2> apply_inset_correction() const {
        if (!best_) return std::nullopt;
        const Vec2 corrected = *best_ + correction_ + Vec2{};
        // No pair reaches the blocking depth at `best_`, which bounds the depth near it.
        const bool is_free_by_bound =
            is_single_pair_ &&
            get_blocking_depth(*pairs_) + length(correction_) + 4 * rounding_error_ <
                sweep_depth * pixel_;
        return correction_ == Vec2{} || is_free_by_bound ||
                       !overlaps_at(a_, shift_ + corrected, b_, with_one_way_)
                   ? corrected
                   : *best_;
    }

    const PrimitiveSet& a_;
    const PrimitiveSet& b_;
    Vec2 shift_;
    double limit_;
    bool with_one_way_;
    bool is_single_pair_;
    Rect aabb_b_;
    std::optional<ElementPairContext> pairs_;

    /// From the pair of primitives of the first obstacle.
    double pixel_ = 0;
    double epsilon_ = 0;
    ElementPair first_seeds_;
    /// Includes the rounding of translations as long as the primitives.
    double rounding_error_ = 0;

    /// The inset of the obstacle that was used last.
    double inset_ = 0;
    ObstacleCache obstacles_;

    std::size_t explored_count_ = 0;
    std::optional<Vec2> best_;
    Vec2 correction_;
    RegionQueue queue_;
};

}  // namespace

std::optional<Vec2> find_mtv(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b, double limit,
                             bool with_one_way, std::size_t queue_capacity) {
    MtvSearch search(a, shift, b, limit, with_one_way, queue_capacity);
    return search.find_first_obstacle() ? search.find_shortest() : Vec2{};
}

std::optional<Vec2> find_translation_along(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b,
                                           Vec2 direction, double limit) {
    return MtvSearch(a, shift, b, limit, false, max_queued_regions).find_along(direction);
}

}  // namespace detail

std::optional<Vec2> push_out(Collider a, Collider b, double limit) {
    if (!(limit >= 0)) return std::nullopt;
    if (const BodyId self = detail::find_own_body(b, a))
        return push_out(a, detail::PrimitiveSet(b, self), limit);
    const detail::PrimitiveSet primitives_a(a);
    const detail::PrimitiveSet primitives_b(b);
    // For two masks the first obstacle is as quick to find as an overlap, and usually proves one.
    const auto is_mask = [](const detail::PrimitiveSet& primitives) {
        return primitives.get_single() != nullptr && primitives.get_single()->mask != nullptr;
    };
    const bool are_masks = is_mask(primitives_a) && is_mask(primitives_b);
    if (!are_masks && !overlaps(a, b)) return Vec2{};
    detail::MtvSearch search(primitives_a, {}, primitives_b, limit, true,
                             detail::max_queued_regions);
    if (!search.find_first_obstacle() ||
        (are_masks && !search.is_overlap_certain() && !overlaps(a, b)))
        return Vec2{};
    return search.find_shortest();
}

}  // namespace urto
