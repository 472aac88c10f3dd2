// Alternating nearest leaves gives a seed pair, and with it an upper bound and a direction. Leaves
// are culled by their projection on that direction, and pairs by the gap between their capsules.

#include "query/distance/nearest_leaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/distance/nearest_leaves_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/traversal/batched_leaf_search-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

/// Costs are in units of the larger pixel. Those of leaves are distances between pixel centers,
/// those of columns are their squares, and those of pixels are distances between the pixels
/// themselves.
class NearestLeafSearch : BatchedLeafSearch<NearestLeafSearch> {
  public:
    HWY_INLINE NearestLeafSearch(const PixelPairContext& pairs, const ChunkPair& chunks,
                                 const ChunkFrame& frame, PairVisitor visit)
        : BatchedLeafSearch(chunks, {frame.axes_a, {}}, {frame.axes_b, frame.offset}, visit),
          per_length_(frame.per_length),
          error_(pairs.epsilon * per_length_ +
                 2 * leaf_epsilon * (frame.extent + 2 * max_abs(frame.offset))),
          outer_radius_(to_cost(pairs.difference.compute_circumradius() * per_length_ + error_)),
          inner_radius_(to_cost(pairs.difference.compute_inradius() * per_length_ - error_)) {
        for (int i = 0; i < a_.get_group_count(); ++i)
            capsules_a_[i] = {a_.groups[i], to_frame_a_, frame.scale_a};
        for (int i = 0; i < b_.get_group_count(); ++i)
            capsules_b_[i] = {b_.groups[i], to_frame_b_, frame.scale_b};
        start_ = frame.axes_a * (get_center(to_rect(a_.box)) - to_point(a_.origin));
    }

    HWY_INLINE void run() {
        leaf_limit_ = 4 * max_cost;
        update_limits();
        int leaf_b = find_nearest_leaf(capsules_b_, b_, static_cast<float>(start_.x),
                                       static_cast<float>(start_.y));
        const int leaf_a = find_nearest_leaf(capsules_a_, a_, get_x(capsules_b_, leaf_b),
                                             get_y(capsules_b_, leaf_b));
        // With few leaves, a third round costs more than a better seed saves.
        if (b_.get_group_count() > 2) {
            leaf_b = find_nearest_leaf(capsules_b_, b_, get_x(capsules_a_, leaf_a),
                                       get_y(capsules_a_, leaf_a));
        }
        set_seed(leaf_a, leaf_b);
        add_leaves(leaf_a, leaf_b);
        tighten_leaf_limit(std::sqrt(find_min_column_cost()));
        // The direction is that of the leaves' centers, so it does not wait for their pixels.
        const float dx = get_x(capsules_b_, leaf_b) - get_x(capsules_a_, leaf_a);
        const float dy = get_y(capsules_b_, leaf_b) - get_y(capsules_a_, leaf_a);
        const float per_distance = 1 / std::sqrt(dx * dx + dy * dy + min_squared_distance);

        // Each leaf's lowest coordinate along the direction away from the other mask.
        const auto project = [](const Capsules* capsules, int count, float nx, float ny,
                                LeafValues& fronts) HWY_ATTR {
            for (int i = 0; i < count; ++i) {
                const auto& [center, half_chord, radius] = capsules[i];
                fronts[i] = center.x * nx + center.y * ny -
                            (abs_lanes(half_chord.x * nx + half_chord.y * ny) + radius);
            }
            return find_min_cost(fronts, count);
        };
        LeafValues costs_a;
        LeafValues costs_b;
        const float front_a = project(capsules_a_, a_.get_group_count(), -dx * per_distance,
                                      -dy * per_distance, costs_a);
        const float front_b = project(capsules_b_, b_.get_group_count(), dx * per_distance,
                                      dy * per_distance, costs_b);
        if (front_a + front_b > leaf_limit_) return;
        for (int i = 0; i < a_.get_group_count(); ++i) costs_a[i] = costs_a[i] + front_b;
        for (int i = 0; i < b_.get_group_count(); ++i) costs_b[i] = costs_b[i] + front_a;
        search_leaves(costs_a, costs_b);
    }

  private:
    friend BatchedLeafSearch;
    friend LeafPairSearch;

    static constexpr bool is_column_limit_estimate = false;

    /// Keeps a divisor above zero, and only lowers a bound.
    static constexpr float min_squared_distance = 1e-12F;

    HWY_INLINE static float get_x(const Capsules* capsules, int leaf) {
        return capsules[leaf >> 3].center.x[leaf & 7];
    }
    HWY_INLINE static float get_y(const Capsules* capsules, int leaf) {
        return capsules[leaf >> 3].center.y[leaf & 7];
    }

    HWY_INLINE static int find_nearest_leaf(const Capsules* capsules, const BoundaryChunk& chunk,
                                            float x, float y) {
        LowestLane lowest;
        for (int i = 0; i < chunk.get_group_count(); ++i)
            lowest.add(compute_squares(capsules[i].center, x, y), i);
        return chunk.clamp_leaf(lowest.find_index());
    }

    HWY_INLINE static Floats compute_squares(const Points& points, float x, float y) {
        const Floats dx = points.x - x;
        const Floats dy = points.y - y;
        return dx * dx + dy * dy;
    }

    HWY_INLINE void update_limits() {
        pixel_limit_ =
            limit_ < 0 ? -2 * max_cost : 2 * to_cost((limit_ * per_length_ + error_) / 2);
        leaf_limit_ = std::min(leaf_limit_, pixel_limit_ + outer_radius_);
    }

    /// Some two pixels have centers `distance` apart, which bounds the result with no exact test.
    HWY_INLINE void tighten_leaf_limit(float distance) {
        leaf_limit_ =
            std::min(leaf_limit_, std::max(distance - inner_radius_, 0.0F) + outer_radius_);
    }

    /// The gap between two capsules along the line through their centers.
    HWY_INLINE Floats compute_leaf_costs(int leaf, int group) const {
        const Capsules& a = capsules_a_[leaf >> 3];
        const Capsules& b = capsules_b_[group];
        const int lane = leaf & 7;
        const Floats dx = b.center.x - a.center.x[lane];
        const Floats dy = b.center.y - a.center.y[lane];
        const Floats square = dx * dx + dy * dy;
        const Floats extents = abs_lanes(dx * a.half_chord.x[lane] + dy * a.half_chord.y[lane]) +
                               abs_lanes(dx * b.half_chord.x + dy * b.half_chord.y);
        return (square - extents) / sqrt_lanes(square + min_squared_distance) -
               (b.radius + a.radius[lane]);
    }

    HWY_INLINE static Floats compute_column_costs(const Points& a, const Points& b) {
        const auto compute_pair = [&](int i) HWY_ATTR {
            return min_lanes(compute_squares(b, a.x[i], a.y[i]),
                             compute_squares(b, a.x[i + 1], a.y[i + 1]));
        };
        return min_lanes(min_lanes(compute_pair(0), compute_pair(2)),
                         min_lanes(compute_pair(4), compute_pair(6)));
    }

    HWY_INLINE float compute_column_limit(float min_cost) {
        tighten_leaf_limit(std::sqrt(min_cost));
        return leaf_limit_ * std::abs(leaf_limit_);
    }

    /// The gap between two pixels along the line through their centers.
    HWY_INLINE Floats compute_column(const Points& a, float x, float y) const {
        const Floats dx = x - a.x;
        const Floats dy = y - a.y;
        const auto project_sides = [&](const LaneTransform& m) HWY_ATTR {
            return abs_lanes(dx * m.a + dy * m.b) + abs_lanes(dx * m.c + dy * m.d);
        };
        const Floats square = dx * dx + dy * dy;
        return (square - (project_sides(to_frame_a_) + project_sides(to_frame_b_)) * 0.5F) /
               sqrt_lanes(square + min_squared_distance);
    }

    double per_length_;
    /// Bounds the rounding error of a cost.
    double error_;
    /// The most and the least by which the distance of two centers exceeds that of their pixels.
    float outer_radius_;
    float inner_radius_;
    Vec2 start_;
    Capsules capsules_a_[BoundaryChunk::max_groups];
    Capsules capsules_b_[BoundaryChunk::max_groups];
};

}  // namespace

void search_nearest(const PixelPairContext& pairs, const ChunkPair& chunks, PairVisitor visit) {
    NearestLeafSearch(pairs, chunks, ChunkFrame(pairs, chunks, {1, 0}), visit).run();
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(search_nearest);

void search_nearest_leaves(const PixelPairContext& pairs, const ChunkPair& chunks,
                           PairVisitor visit) {
    URTO_DISPATCH(search_nearest)(pairs, chunks, visit);
}

}  // namespace urto::detail
#endif
