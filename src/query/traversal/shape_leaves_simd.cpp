#include "query/traversal/shape_leaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/traversal/shape_leaves_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/traversal/leaf_search-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

/// A linear function of a chunk's pixel indices that is at most `dot(gradient, g) + offset` for
/// every point g of that pixel.
struct PixelFunction {
    PixelFunction() = default;
    HWY_INLINE PixelFunction(Vec2 gradient, double offset, Pixel origin)
        : per_column(to_cost(gradient.x)),
          per_row(to_cost(gradient.y)),
          per_thickness(to_cost(length(gradient) * LeafGroup::thickness_unit)) {
        constexpr int side = 1 << BoundaryChunk::side_bits;
        offset +=
            dot(gradient, to_point(origin)) + std::min(gradient.x, 0.0) + std::min(gradient.y, 0.0);
        constant =
            to_cost(offset - leaf_epsilon * (std::abs(offset) + 2 * side * max_abs(gradient)));
    }

    HWY_INLINE Floats evaluate(const Points& pixels) const {
        return pixels.x * per_column + pixels.y * per_row + constant;
    }
    /// The minimum over each leaf.
    HWY_INLINE Floats evaluate(const Points& first, const Points& last,
                               const Floats& thickness) const {
        return min_lanes(evaluate(first), evaluate(last)) - thickness * per_thickness;
    }

    float per_column;
    float per_row;
    float per_thickness;
    float constant;
};

/// A `LowerBound` on one chunk, in units of the mask's pixel size.
struct ChunkBound {
    ChunkBound() = default;
    HWY_INLINE ChunkBound(const BoundarySearch& search, const LowerBound& bound, Pixel origin,
                          double per_length)
        : is_speed_uniform(bound.speed_gradient == Vec2{}) {
        const ElementPairFrame& pairs = search.pairs;
        const Mat2& axes = pairs.a.mask != nullptr ? pairs.a.axes : pairs.b.axes;
        gap = {transpose(axes) * bound.direction *
                   (pairs.a.mask != nullptr ? -per_length : per_length),
               (dot(bound.direction, pairs.gap) + bound.offset - pairs.epsilon) * per_length,
               origin};
        min_speed =
            std::max(to_cost(std::max(is_speed_uniform ? bound.speed : 0, search.min_speed) *
                             per_length * round_up),
                     1 / max_cost);
        if (!is_speed_uniform)
            negative_speed = {bound.speed_gradient * -per_length, bound.speed * -per_length,
                              origin};
    }

    template <class... Lanes>
    HWY_INLINE Floats compute_costs(const Lanes&... lanes) const {
        return gap.evaluate(lanes...) /
               (is_speed_uniform ? Floats(min_speed)
                                 : max_lanes(0.0F - negative_speed.evaluate(lanes...), min_speed));
    }

    PixelFunction gap;
    PixelFunction negative_speed;
    float min_speed;
    bool is_speed_uniform;
};

}  // namespace

void search_leaves_near_shape(const BoundarySearch& search, const ChunkPair& chunks,
                              PairVisitor visit) {
    const ElementPairFrame& pairs = search.pairs;
    const bool is_mask_first = pairs.a.mask != nullptr;
    const BoundaryChunk& chunk = is_mask_first ? chunks.a : chunks.b;
    const double per_length = 1.0 / (is_mask_first ? pairs.a : pairs.b).mask->max_scale;
    const auto convert_limit = [&]() HWY_ATTR {
        return chunks.limit < 0 ? -std::numeric_limits<float>::infinity()
                                : static_cast<float>(std::min(chunks.limit * round_up, 1e38));
    };
    std::array<ChunkBound, BoundarySearch::max_bounds> storage;
    const std::span bounds = std::span(storage).first(search.bounds.size());
    for (std::size_t i = 0; i < bounds.size(); ++i)
        bounds[i] = {search, search.bounds[i], chunk.origin, per_length};

    LeafValues leaf_costs;
    for (int i = 0; i < chunk.get_group_count(); ++i) {
        const LeafGroup& group = chunk.groups[i];
        const Points first{Floats(group.first_x), Floats(group.first_y)};
        const Points last{Floats(group.last_x), Floats(group.last_y)};
        const Floats thickness(group.thickness);
        Floats costs = -max_cost;
        for (const ChunkBound& bound : bounds)
            costs = max_lanes(costs, bound.compute_costs(first, last, thickness));
        leaf_costs[i] = costs;
    }

    float limit = convert_limit();
    visit_lowest_cost_first(leaf_costs, chunk.get_group_count(), limit, [&](int leaf) HWY_ATTR {
        if (leaf >= chunk.leaf_count) return;
        const LeafGroup& group = chunk.groups[leaf >> 3];
        const Points pixels{Floats(group.x[leaf & 7]), Floats(group.y[leaf & 7])};
        Floats costs = -max_cost;
        for (const ChunkBound& bound : bounds)
            costs = max_lanes(costs, bound.compute_costs(pixels));
        if (search.tangent != nullptr && find_lanes_at_most(costs, limit) != 0) {
            const Pixel middle = chunk.get_pixel(leaf, 4);
            const LowerBound tangent =
                (*search.tangent)(is_mask_first ? pairs.get_relative_position(middle, {})
                                                : pairs.get_relative_position({}, middle));
            costs = max_lanes(
                costs, ChunkBound(search, tangent, chunk.origin, per_length).compute_costs(pixels));
        }
        visit_lowest_cost_first(&costs, 1, limit, [&](int lane) HWY_ATTR {
            const Pixel pixel = chunk.get_pixel(leaf, lane);
            chunks.limit = is_mask_first ? visit(pixel, {}) : visit({}, pixel);
            limit = convert_limit();
        });
    });
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(search_leaves_near_shape);

void search_shape_leaves(const BoundarySearch& search, const ChunkPair& chunks, PairVisitor visit) {
    URTO_DISPATCH(search_leaves_near_shape)(search, chunks, visit);
}

}  // namespace urto::detail
#endif
