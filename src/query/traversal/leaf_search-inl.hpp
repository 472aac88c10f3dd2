// What the kernels that search boundary leaves share. They cull in floats, with a margin, and pass
// the surviving pixels to an exact test in doubles. Compiled once per SIMD target.

#if defined(URTO_LEAF_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_LEAF_SEARCH_INL
#undef URTO_LEAF_SEARCH_INL
#else
#define URTO_LEAF_SEARCH_INL
#endif

#include <hwy/highway.h>

#include <bit>

#include "geometry/tolerance.hpp"
#include "query/traversal/boundary_search.hpp"
#include "simd/floats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// The rounding error of a kernel's coordinates, relative to the largest.
inline constexpr double leaf_epsilon = 4 * float_epsilon;
/// Limits are clamped to this, so that no product overflows.
inline constexpr float max_cost = 1e15F;
/// Turns a violated constraint into a cost above any limit, and a satisfied one into a low cost.
inline constexpr float penalty_factor = 1e22F;

/// One value per leaf of a chunk.
using LeafValues = Floats[BoundaryChunk::max_groups];

HWY_INLINE float to_cost(double value) {
    return static_cast<float>(std::clamp<double>(value, -max_cost, max_cost));
}

/// A kernel's frame for two chunks. Its x axis is `direction`, its unit the larger pixel, and its
/// origin the center of the first pixel of the chunk of `a`.
struct ChunkFrame {
    HWY_INLINE ChunkFrame(const PixelPairContext& pairs, const ChunkPair& chunks, Vec2 direction)
        : per_length(1.0 / std::max(pairs.a.mask->max_scale, pairs.b.mask->max_scale)),
          scale_a(static_cast<float>(pairs.a.mask->max_scale * per_length)),
          scale_b(static_cast<float>(pairs.b.mask->max_scale * per_length)) {
        const Mat2 to_frame =
            make_scale_rotation({per_length, per_length}, {direction.x, -direction.y});
        axes_a = to_frame * pairs.a.axes;
        axes_b = to_frame * pairs.b.axes;
        offset = to_frame * (pairs.difference.get_center() -
                             pairs.get_relative_position(chunks.a.origin, chunks.b.origin));
        const auto get_size = [](const BoundaryChunk& chunk) {
            return static_cast<double>(chunk.box.x1 - chunk.origin.x + chunk.box.y1 -
                                       chunk.origin.y);
        };
        extent = get_size(chunks.a) * scale_a + get_size(chunks.b) * scale_b;
    }

    double per_length;
    float scale_a;
    float scale_b;
    Mat2 axes_a;
    Mat2 axes_b;
    /// The center of the first pixel of the chunk of `b`.
    Vec2 offset;
    /// An upper bound on the coordinates of both, without `offset`.
    double extent;
};

struct Points {
    Floats x;
    Floats y;
};

/// An affine map from a chunk's pixel indices to a kernel's frame.
struct LaneTransform {
    HWY_INLINE LaneTransform(const Mat2& m, Vec2 translation)
        : a(static_cast<float>(m.a)),
          b(static_cast<float>(m.b)),
          c(static_cast<float>(m.c)),
          d(static_cast<float>(m.d)),
          tx(to_cost(translation.x)),
          ty(to_cost(translation.y)) {}

    HWY_INLINE Points map_vectors(const Floats& x, const Floats& y) const {
        return {x * a + y * c, x * b + y * d};
    }
    HWY_INLINE Points map_points(const Floats& x, const Floats& y) const {
        const Points linear = map_vectors(x, y);
        return {linear.x + tx, linear.y + ty};
    }
    HWY_INLINE Points map_leaf(const BoundaryChunk& chunk, int leaf) const {
        const LeafGroup& group = chunk.groups[leaf >> 3];
        return map_points(Floats(group.x[leaf & 7]), Floats(group.y[leaf & 7]));
    }

    float a, b, c, d, tx, ty;
};

/// The capsules of a group's leaves, in a kernel's frame.
struct Capsules {
    HWY_INLINE Capsules() {}
    /// `max_scale` bounds the largest singular value of `transform`.
    HWY_INLINE Capsules(const LeafGroup& group, const LaneTransform& transform, float max_scale)
        : radius(Floats(group.thickness) * (max_scale * LeafGroup::thickness_unit)) {
        const Floats x(group.first_x);
        const Floats y(group.first_y);
        const Floats half_x = (Floats(group.last_x) - x) * 0.5F;
        const Floats half_y = (Floats(group.last_y) - y) * 0.5F;
        center = transform.map_points(x + half_x, y + half_y);
        half_chord = transform.map_vectors(half_x, half_y);
    }

    Points center;
    Points half_chord;
    Floats radius;
};

/// One bit per lane of up to 8 vectors: whether it is at most `limit`.
HWY_INLINE std::uint64_t find_costs_at_most(const Floats* costs, int count, float limit) {
    std::uint64_t bits = 0;
    for (int i = 0; i < count; ++i)
        bits |= std::uint64_t{find_lanes_at_most(costs[i], limit)} << (8 * i);
    return bits;
}

HWY_INLINE float find_min_cost(const Floats* costs, int count) {
    Floats least = costs[0];
    for (int i = 1; i < count; ++i) least = min_lanes(least, costs[i]);
    return reduce_min(least);
}

/// The index of a lane of `costs` that is the lowest, or nearly.
HWY_INLINE int find_lowest_cost(const Floats* costs, int count) {
    LowestLane lowest;
    for (int i = 0; i < count; ++i) lowest.add(costs[i], i);
    return lowest.find_index();
}

/// Calls `visit(index)` for each lane of `costs` that is within `limit`, which `visit` may lower.
template <class Visit>
HWY_INLINE void visit_costs_in_order(const Floats* costs, int count, const float& limit,
                                     const Visit& visit, int excluded_index = -1) {
    for (int i = 0; i < count; i += 8) {
        std::uint64_t bits = find_costs_at_most(costs + i, std::min(count - i, 8), limit);
        bits &= ~(std::uint64_t{excluded_index >> 6 == i >> 3} << (excluded_index & 63));
        for (; bits != 0; bits &= bits - 1) {
            const int index = 8 * i + std::countr_zero(bits);
            if ((*costs)[index] <= limit) visit(index);
        }
    }
}

/// The same, but starting with the lowest cost, which usually leaves few others within the limit.
template <class Visit>
HWY_INLINE void visit_lowest_cost_first(const Floats* costs, int count, const float& limit,
                                        const Visit& visit) {
    const int first = find_lowest_cost(costs, count);
    if ((*costs)[first] <= limit) visit(first);
    visit_costs_in_order(costs, count, limit, visit, first);
}

/// The leaves of a vector of costs: one of `a`, and the first of a group of `b`.
struct LeafIndices {
    int a;
    int b;
};

/// Searches the pairs of leaves of two chunks. The kernel derives from this and has:
///  - `compute_leaf_costs(leaf, group)`: lower bounds for a leaf of `a` and a group of `b`;
///  - `compute_pixel_costs(leaf_a, leaf_b, costs)`: lower bounds for 8 x 8 pixel pairs;
///  - `update_limits()`, which sets `leaf_limit_` and `pixel_limit_` from `limit_`.
template <class Kernel>
class LeafPairSearch {
  protected:
    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): kernels derive at two levels.
    HWY_INLINE LeafPairSearch(const ChunkPair& chunks, PairVisitor visit)
        : a_(chunks.a), b_(chunks.b), limit_(chunks.limit), visit_(visit) {}

    HWY_INLINE void visit_pair(Pixel a, Pixel b) {
        limit_ = visit_(a, b);
        static_cast<Kernel&>(*this).update_limits();
    }

    /// Visits the pixel pairs of two leaves, given their costs.
    HWY_INLINE void visit_pixels(int leaf_a, int leaf_b, const Floats (&costs)[8]) {
        if (!(find_min_cost(costs, 8) <= pixel_limit_)) return;
        visit_lowest_cost_first(costs, 8, pixel_limit_, [&](int index) HWY_ATTR {
            visit_pair(a_.get_pixel(leaf_a, index >> 3), b_.get_pixel(leaf_b, index & 7));
        });
    }

    /// Leaves with no corner can tie with a pair that has one, but not beat it.
    HWY_INLINE bool needs_test(int leaf_a, int leaf_b) const {
        return leaf_b < b_.leaf_count && leaf_a * max_leaves + leaf_b != seed_ &&
               (a_.has_corner(leaf_a) || b_.has_corner(leaf_b));
    }

    /// Excludes a pair from `search_leaves`.
    HWY_INLINE void set_seed(int leaf_a, int leaf_b) { seed_ = leaf_a * max_leaves + leaf_b; }

    HWY_NOINLINE void test_leaves(int leaf_a, int leaf_b) {
        if (!needs_test(leaf_a, leaf_b)) return;
        Floats costs[8];
        static_cast<Kernel&>(*this).compute_pixel_costs(leaf_a, leaf_b, costs);
        visit_pixels(leaf_a, leaf_b, costs);
    }

    /// `costs_a` are lower bounds for each leaf of `a` against all of `b`, and conversely.
    HWY_INLINE void search_leaves(const LeafValues& costs_a, const LeafValues& costs_b) {
        visit_leaf_costs(
            costs_a, costs_b,
            [&](const Floats* costs, int count, const LeafIndices* leaves) HWY_ATTR {
                visit_lowest_cost_first(costs, count, leaf_limit_, [&](int index) HWY_ATTR {
                    test_leaves(leaves[index >> 3].a, leaves[index >> 3].b + (index & 7));
                });
            });
    }

    /// Calls `visit(costs, count, leaves)` with the costs of the leaf pairs that those bounds
    /// leave, `count` vectors at a time.
    template <class Visit>
    HWY_INLINE void visit_leaf_costs(const LeafValues& costs_a, const LeafValues& costs_b,
                                     const Visit& visit) {
        std::uint64_t groups = 0;
        for (int group = 0; group < b_.get_group_count(); ++group)
            groups |= std::uint64_t{find_lanes_at_most(costs_b[group], leaf_limit_) != 0} << group;
        if (groups == 0) return;

        constexpr int batch_size = 32;
        static_assert(batch_size + BoundaryChunk::max_groups <= LowestLane::max_vector_count);
        Floats costs[batch_size + BoundaryChunk::max_groups];
        std::array<LeafIndices, batch_size + BoundaryChunk::max_groups> leaves;
        int count = 0;
        const auto flush = [&]() HWY_ATTR {
            visit(costs, count, leaves.data());
            count = 0;
        };
        visit_costs_in_order(costs_a, a_.get_group_count(), leaf_limit_, [&](int leaf) HWY_ATTR {
            if (leaf >= a_.leaf_count) return;
            for (std::uint64_t bits = groups; bits != 0; bits &= bits - 1, ++count) {
                const int group = std::countr_zero(bits);
                costs[count] = static_cast<Kernel&>(*this).compute_leaf_costs(leaf, group);
                leaves[count] = {leaf, 8 * group};
            }
            if (count >= batch_size) flush();
        });
        if (count > 0) flush();
    }

    const BoundaryChunk& a_;
    const BoundaryChunk& b_;
    /// The search's limit, and the kernel's conversions of it.
    double& limit_;
    float leaf_limit_ = 0;
    float pixel_limit_ = 0;

  private:
    static constexpr int max_leaves = 8 * BoundaryChunk::max_groups;

    PairVisitor visit_;
    int seed_ = -1;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
