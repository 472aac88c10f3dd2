// Each leaf and pixel of `a` has its own straight path. It is tested as an AABB in the frame of
// that path, so a pixel that grazes a surface is culled as well as one that approaches it.

#include "query/sweep/moving_leaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/sweep/moving_leaves_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/traversal/leaf_search-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

/// Keeps a divisor above zero. In units of the larger pixel.
constexpr float min_path_length = 1e-10F;

/// Boxes that move along straight paths, each aligned with its own.
struct Paths {
    HWY_INLINE Paths() {}
    HWY_INLINE Paths(const Points& from, const Points& to, float margin)
        : start(from), half_axial(margin), half_lateral(margin) {
        const Floats dx = to.x - from.x;
        const Floats dy = to.y - from.y;
        per_length = 1.0F / max_lanes(sqrt_lanes(dx * dx + dy * dy), min_path_length);
        heading = {dx * per_length, dy * per_length};
    }

    /// The components of a vector along and across each path, without their signs.
    HWY_INLINE Points project(const Points& vector) const {
        return {abs_lanes(vector.x * heading.x + vector.y * heading.y),
                abs_lanes(vector.y * heading.x - vector.x * heading.y)};
    }

    HWY_INLINE Paths broadcast(int lane) const {
        Paths path;
        path.start = {start.x[lane], start.y[lane]};
        path.heading = {heading.x[lane], heading.y[lane]};
        path.per_length = per_length[lane];
        path.half_axial = half_axial[lane];
        path.half_lateral = half_lateral[lane];
        return path;
    }

    /// The fraction at which each box first covers its target.
    HWY_INLINE Floats compute_entries(const Points& targets) const {
        const Floats dx = targets.x - start.x;
        const Floats dy = targets.y - start.y;
        const Floats axial = dx * heading.x + dy * heading.y;
        const Floats violation = max_lanes(
            abs_lanes(dy * heading.x - dx * heading.y) - half_lateral, 0.0F - axial - half_axial);
        return max_lanes((axial - half_axial) * per_length, violation * penalty_factor);
    }

    Points start;
    Points heading;
    Floats per_length;
    Floats half_axial;
    Floats half_lateral;
};

/// Costs are fractions of the motion.
class MovingLeafSearch : LeafPairSearch<MovingLeafSearch> {
  public:
    HWY_INLINE MovingLeafSearch(const PixelPairContext& pairs, const ConvexElements& end,
                                const ChunkPair& chunks, const ChunkFrame& frame, double inset,
                                PairVisitor visit)
        : LeafPairSearch(chunks, visit),
          start_a_(frame.axes_a, {}),
          end_a_(start_a_),
          to_frame_b_(frame.axes_b, frame.offset) {
        const Vec2 first_center = to_point(a_.origin) + Vec2{0.5, 0.5};
        const Vec2 translation =
            (end.origin - pairs.a.origin + end.axes * first_center - pairs.a.axes * first_center) *
            frame.per_length;
        const Mat2 end_axes = Mat2{frame.per_length, 0, 0, frame.per_length} * end.axes;
        end_a_ = {end_axes, translation};
        scale_a_ = std::max(frame.scale_a, to_cost(end.mask->max_scale * frame.per_length));
        scale_b_ = frame.scale_b;
        margin_ = to_cost(2 * leaf_epsilon *
                              (2 * frame.extent + max_abs(frame.offset) + max_abs(translation)) +
                          (pairs.epsilon - inset) * frame.per_length);
        axis_ = compute_axis(frame);
    }

    HWY_INLINE void run() {
        update_limits();
        // A pixel is within this of its center.
        const float margin = margin_ + (scale_a_ + scale_b_) * 0.7072F;
        const auto nx = static_cast<float>(axis_.x);
        const auto ny = static_cast<float>(axis_.y);
        const auto project = [&](const Capsules& capsules, float sign) HWY_ATTR {
            const auto& [center, half_chord, radius] = capsules;
            return center.x * nx + center.y * ny +
                   (abs_lanes(half_chord.x * nx + half_chord.y * ny) + radius) * sign;
        };
        LeafValues costs_a;
        LeafValues costs_b;
        for (int i = 0; i < b_.get_group_count(); ++i) {
            capsules_b_[i] = {b_.groups[i], to_frame_b_, scale_b_};
            costs_b[i] = project(capsules_b_[i], -1) - margin;
        }
        const float front_b = find_min_cost(costs_b, b_.get_group_count());

        Floats fronts_a = -max_cost;
        for (int i = 0; i < a_.get_group_count(); ++i) {
            const Capsules start(a_.groups[i], start_a_, scale_a_);
            const Capsules end(a_.groups[i], end_a_, scale_a_);
            const Floats start_front = project(start, 1);
            const Floats end_front = project(end, 1);
            fronts_a = max_lanes(fronts_a, max_lanes(start_front, end_front));
            costs_a[i] =
                (front_b - start_front) / max_lanes(end_front - start_front, min_path_length);
            if (find_lanes_at_most(costs_a[i], leaf_limit_) == 0) continue;
            Paths& paths = paths_a_[i] = {start.center, end.center, margin};
            const Points start_half = paths.project(start.half_chord);
            const Points end_half = paths.project(end.half_chord);
            paths.half_axial =
                paths.half_axial + start.radius + max_lanes(start_half.x, end_half.x);
            paths.half_lateral =
                paths.half_lateral + start.radius + max_lanes(start_half.y, end_half.y);
        }
        const float front_a = reduce_max(fronts_a);
        for (int i = 0; i < b_.get_group_count(); ++i)
            costs_b[i] = (costs_b[i] - front_a) * penalty_factor;
        search_leaves(costs_a, costs_b);
    }

  private:
    friend LeafPairSearch;

    /// From the center of `a` toward the nearest point on the medial segment of the AABB of `b`. On
    /// a long floor that is its normal, which the line between the centers is not.
    HWY_INLINE Vec2 compute_axis(const ChunkFrame& frame) const {
        const auto get_center_index = [](const BoundaryChunk& chunk) {
            return get_center(to_rect(chunk.box)) - to_point(chunk.origin);
        };
        const Vec2 gap = frame.offset + frame.axes_b * get_center_index(b_) -
                         frame.axes_a * get_center_index(a_);
        const int excess = (b_.box.x1 - b_.box.x0) - (b_.box.y1 - b_.box.y0);
        const Vec2 half_segment =
            frame.axes_b * (excess > 0 ? Vec2{excess / 2.0, 0} : Vec2{0, excess / 2.0});
        const double position =
            dot(gap, half_segment) / (dot(half_segment, half_segment) + min_squared_length);
        return normalize(gap - half_segment * std::clamp(position, -1.0, 1.0));
    }

    HWY_INLINE void update_limits() {
        leaf_limit_ = pixel_limit_ =
            limit_ < 0 ? -std::numeric_limits<float>::infinity() : to_cost(limit_ * round_up);
    }

    HWY_INLINE Floats compute_leaf_costs(int leaf, int group) const {
        const Capsules& targets = capsules_b_[group];
        Paths path = paths_a_[leaf >> 3].broadcast(leaf & 7);
        const Points half = path.project(targets.half_chord);
        path.half_axial = path.half_axial + half.x + targets.radius;
        path.half_lateral = path.half_lateral + half.y + targets.radius;
        return path.compute_entries(targets.center);
    }

    HWY_INLINE void compute_pixel_costs(int leaf_a, int leaf_b, Floats (&costs)[8]) {
        if (leaf_a != pixel_paths_leaf_) {
            pixel_paths_leaf_ = leaf_a;
            Paths paths(start_a_.map_leaf(a_, leaf_a), end_a_.map_leaf(a_, leaf_a), margin_);
            const auto compute_sides = [&](const LaneTransform& m) HWY_ATTR {
                const Points first = paths.project({m.a, m.b});
                const Points second = paths.project({m.c, m.d});
                return Points{first.x + second.x, first.y + second.y};
            };
            const Points start = compute_sides(start_a_);
            const Points end = compute_sides(end_a_);
            const Points other = compute_sides(to_frame_b_);
            paths.half_axial = paths.half_axial + (max_lanes(start.x, end.x) + other.x) * 0.5F;
            paths.half_lateral = paths.half_lateral + (max_lanes(start.y, end.y) + other.y) * 0.5F;
            pixel_paths_ = paths;
        }
        const Points targets = to_frame_b_.map_leaf(b_, leaf_b);
        for (int i = 0; i < 8; ++i) costs[i] = pixel_paths_.broadcast(i).compute_entries(targets);
    }

    LaneTransform start_a_;
    LaneTransform end_a_;
    LaneTransform to_frame_b_;
    float scale_a_;
    float scale_b_;
    /// The rounding error, less the inset.
    float margin_;
    /// The axis along which leaves are culled first.
    Vec2 axis_;
    /// The leaf of `a` that `pixel_paths_` is for.
    int pixel_paths_leaf_ = -1;
    Paths pixel_paths_;
    Paths paths_a_[BoundaryChunk::max_groups];
    Capsules capsules_b_[BoundaryChunk::max_groups];
};

}  // namespace

void search_moving(const PixelPairContext& pairs, const ConvexElements& end,
                   const ChunkPair& chunks, double inset, PairVisitor visit) {
    MovingLeafSearch(pairs, end, chunks, ChunkFrame(pairs, chunks, {1, 0}), inset, visit).run();
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(search_moving);

void search_moving_leaves(const PixelPairContext& pairs, const ConvexElements& end,
                          const ChunkPair& chunks, double inset, PairVisitor visit) {
    URTO_DISPATCH(search_moving)(pairs, end, chunks, inset, visit);
}

}  // namespace urto::detail
#endif
