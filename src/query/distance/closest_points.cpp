#include "query/distance/closest_points.hpp"

#include <tuple>
#include <type_traits>

#include "geometry/tolerance.hpp"
#include "query/distance/nearest_leaves.hpp"
#include "query/overlap/mask_overlap.hpp"
#include "query/overlap/penetrating_pair.hpp"
#include "query/traversal/bounding_circles.hpp"

namespace urto {
namespace detail {
namespace {

/// Visits the pairs of boundary elements that may be the closest, and within `limit`.
template <class Context>
void search_nearest_elements(const Context& pairs, double limit, PairVisitor visit) {
    constexpr bool are_masks = std::is_same_v<Context, PixelPairContext>;
    const auto visit_chunks = [&](const ChunkPair& chunks) {
        if constexpr (are_masks) search_nearest_leaves(pairs, chunks, visit);
    };
    if (are_masks && visit_single_chunks(pairs, limit, visit_chunks)) return;
    if (pairs.a.mask == nullptr && pairs.b.mask == nullptr) {
        visit({}, {});
        return;
    }

    const auto make_bound = [&](Vec2 normal) {
        return LowerBound{-normal, -pairs.compute_shape_support(normal)};
    };
    InplaceVector<LowerBound, BoundarySearch::max_bounds> bounds;
    pairs.difference.for_each_normal([&](Vec2 normal) { bounds.push_back(make_bound(normal)); });
    const auto make_tangent = [&](Vec2 position) {
        return make_bound(pairs.difference.compute_signed_distance(position).normal);
    };
    const FunctionRef<LowerBound(Vec2)> tangent(make_tangent);
    const double margin = std::min(limit, max_magnitude * max_magnitude) + pairs.pixel;
    const BoundarySearch search{.pairs = pairs,
                                .region_a = pairs.a.find_candidate_pixels(pairs.b, {}, margin),
                                .region_b = pairs.b.find_candidate_pixels(pairs.a, {}, margin),
                                .bounds = {bounds.begin(), bounds.size()},
                                .tangent = &tangent};
    if (are_masks) {
        search_chunk_pairs(search, limit, visit_chunks);
    } else {
        search_shape_boundary(search, limit, visit);
    }
}

/// A pair of elements that overlap, if one primitive may be wholly inside the other's boundary.
std::optional<ElementPair> find_interior_pair(const Primitive& a, const Primitive& b) {
    if (a.mask != nullptr && b.mask != nullptr) {
        if (are_mask_circles_disjoint(a, b) || !masks_overlap(*a.mask, *b.mask))
            return std::nullopt;
        return find_penetrating_pair(ElementPairContext(a, {}, b), {}, 0);
    }
    if (a.mask == nullptr && b.mask == nullptr) return std::nullopt;
    const MaskInstance& mask = a.mask != nullptr ? *a.mask : *b.mask;
    const Pixel pixel = find_pixel_at(mask, (a.mask != nullptr ? b : a).shape->vertices()[0]);
    if (!mask.grid->at(pixel.x, pixel.y)) return std::nullopt;
    return a.mask != nullptr ? ElementPair{pixel, {}} : ElementPair{{}, pixel};
}

double compute_aabb_distance(const Rect& a, const Rect& b) {
    return length(max(max(a.min - b.max, b.min - a.max), {}));
}

class NearestSearch {
  public:
    NearestSearch(double limit, const PrimitiveCallback* on_improvement)
        : limit_(limit), on_improvement_(on_improvement) {}

    const std::optional<ClosestPoints>& best() const { return best_; }
    bool is_overlapping() const { return is_overlapping_; }

    void add(const Primitive& a, const Primitive& b) {
        with_pair_context(a, {}, b, [&](const auto& pairs) { search(pairs, a, b); });
    }

    /// Whether primitives with these AABBs may be within the limit.
    bool may_improve(const Rect& a, const Rect& b) const {
        const double margin = coordinate_epsilon * max_abs(max(a.max, -a.min));
        return compute_aabb_distance(a, b) <= limit_ * round_up + margin;
    }

  private:
    struct Candidate {
        ElementPair elements;
        MinkowskiDifference::SignedDistance separation;
    };

    template <class Context>
    void search(const Context& pairs, const Primitive& a, const Primitive& b) {
        const auto describe = [&](const Candidate& candidate) {
            const auto& [p, q] = candidate.elements;
            const auto& [gap, normal] = candidate.separation;
            const double distance = gap > pairs.epsilon ? gap : 0;
            const Vec2 on_b = gap < -pairs.epsilon
                                  ? ElementPairContext(a, {}, b).find_shared_point(p, q)
                                  : pairs.find_point_on_b(p, q, {}, normal);
            return ClosestPoints{
                {distance, on_b + normal * distance, on_b, b.body, b.cell, q}, normal, gap};
        };
        Candidate winner{};
        double winning_distance = infinity;
        const auto consider_pair = [&](Pixel p, Pixel q) {
            // A short leaf repeats its last pixel.
            if (p == winner.elements.a && q == winner.elements.b && winning_distance < infinity)
                return limit_ + pairs.epsilon;
            const Candidate next{
                {p, q},
                pairs.difference.compute_signed_distance(pairs.get_relative_position(p, q))};
            const double gap = next.separation.distance;
            if (gap > limit_ + pairs.epsilon) return limit_ + pairs.epsilon;
            const double distance = std::max(gap, 0.0);
            is_overlapping_ = gap < -pairs.pixel * min_hit_depth - pairs.epsilon;
            // Only a tie needs the closest points.
            if (distance < winning_distance - 2 * pairs.epsilon || is_overlapping_ ||
                is_closer(describe(next).nearest, describe(winner).nearest, pairs.epsilon)) {
                winner = next;
                winning_distance = distance;
            }
            limit_ = std::min(limit_, distance);
            return is_overlapping_ ? -1 : limit_ + pairs.epsilon;
        };
        if (const std::optional<ElementPair> interior = find_interior_pair(a, b)) {
            consider_pair(interior->a, interior->b);
        } else {
            search_nearest_elements(pairs, limit_ + pairs.epsilon, consider_pair);
        }
        if (winning_distance == infinity) return;
        const ClosestPoints found = describe(winner);
        if (best_ && !is_closer(found.nearest, best_->nearest, pairs.epsilon)) return;
        best_ = found;
        if (on_improvement_ != nullptr) (*on_improvement_)(b);
    }

    static bool is_closer(const Nearest& a, const Nearest& b, double rounding) {
        int rank = compare_with_tolerance(a.distance, b.distance, rounding);
        if (rank == 0) rank = compare_with_tolerance(a.point_b, b.point_b, rounding);
        if (rank == 0) rank = compare_with_tolerance(a.point_a, b.point_a, rounding);
        if (rank != 0) return rank < 0;
        return std::tie(a.body, a.cell.y, a.cell.x, a.pixel.y, a.pixel.x) <
               std::tie(b.body, b.cell.y, b.cell.x, b.pixel.y, b.pixel.x);
    }

    double limit_;
    const PrimitiveCallback* on_improvement_;
    /// Any shared point will do, so a clear overlap ends the search.
    bool is_overlapping_ = false;
    std::optional<ClosestPoints> best_;
};

}  // namespace

std::optional<ClosestPoints> find_closest_points(const PrimitiveSet& a, const PrimitiveSet& b,
                                                 double limit,
                                                 const PrimitiveCallback* on_improvement) {
    if (!(limit >= 0)) return std::nullopt;
    NearestSearch search(limit, on_improvement);
    if (a.get_single() != nullptr && b.get_single() != nullptr) {
        if (limit >= no_limit || search.may_improve(a.compute_aabb(), b.compute_aabb()))
            search.add(*a.get_single(), *b.get_single());
        return search.best();
    }
    // The search radius grows, so that a large world is not searched whole.
    const Rect aabb_a = a.compute_aabb();
    const Rect aabb_b = b.compute_aabb();
    const Rect both = merge_aabbs(aabb_a, aabb_b);
    const double max_radius = std::min(limit, length(both.max - both.min));
    const double min_radius = compute_aabb_distance(aabb_a, aabb_b);
    const double size =
        std::min(max_abs(aabb_a.max - aabb_a.min), max_abs(aabb_b.max - aabb_b.min));
    for (double excess = std::max(max_radius * min_search_fraction, size / 16);; excess *= 2) {
        double radius = std::min(min_radius + excess, max_radius);
        if (search.best()) radius = std::min(radius, search.best()->nearest.distance);
        // The margin keeps primitives that tie with the best, whatever the rounding.
        const double outer_radius =
            radius * round_up + coordinate_epsilon * max_abs(max(both.max, -both.min));
        visit_primitive_pairs(
            a, b, outer_radius, [&](const Primitive& first, const Primitive& second) {
                if (search.may_improve(first.compute_aabb(), second.compute_aabb()))
                    search.add(first, second);
                return search.is_overlapping();
            });
        if (radius >= max_radius || (search.best() && search.best()->nearest.distance <= radius))
            return search.best();
    }
}

}  // namespace detail

std::optional<Nearest> distance(Collider a, Collider b, double limit) {
    const auto found =
        detail::find_closest_points(detail::PrimitiveSet(a), detail::PrimitiveSet(b), limit);
    return found ? std::optional(found->nearest) : std::nullopt;
}

std::optional<Nearest> distance(Vec2 a, Collider b, double limit) {
    return distance(Circle{a, 0}, b, limit);
}

}  // namespace urto
