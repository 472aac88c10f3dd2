// In the frame of the motion, `a` moves along +x. Two leaves can meet only if their AABBs overlap
// in y, and no sooner than their gap in x closes.

#include "query/sweep/swept_leaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/sweep/swept_leaves_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/traversal/batched_leaf_search-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

struct Boxes {
    Floats min_x;
    Floats max_x;
    Floats min_y;
    Floats max_y;
};

/// Costs are distances along the motion, in units of the larger pixel, less the offset of the
/// chunks. Their precision therefore does not depend on the length of the motion.
class SweptLeafSearch : BatchedLeafSearch<SweptLeafSearch> {
  public:
    HWY_INLINE SweptLeafSearch(const PixelPairContext& pairs, const ChunkPair& chunks,
                               const ChunkFrame& frame, Vec2 direction, double speed, double inset,
                               PairVisitor visit)
        : BatchedLeafSearch(chunks, {frame.axes_a, {}}, {frame.axes_b, {0, frame.offset.y}}, visit),
          speed_(speed * frame.per_length),
          offset_(frame.offset.x) {
        const double margin = leaf_epsilon * (frame.extent + std::abs(frame.offset.y)) +
                              (pairs.epsilon - inset) * frame.per_length;
        const Vec2 half = transform_half_extents(frame.axes_a, {0.5, 0.5}) +
                          transform_half_extents(frame.axes_b, {0.5, 0.5}) + Vec2{margin, margin};
        half_x_ = to_cost(half.x);
        half_y_ = to_cost(half.y);
        behind_ = to_cost(offset_ + half.x);

        // The faces of the pixels' Minkowski difference are in opposite pairs. Of each pair, one
        // opposes the motion; if it is nearly parallel to it, the test in y stands in for it.
        constexpr double min_closing = 1.0 / 64;
        for (std::size_t k = 0; k < faces_.size(); ++k) {
            const Vec2 normal = pairs.difference.get_normal(k);
            const double closing = dot(normal, direction);
            const double per_closing = 1 / std::max(std::abs(closing), min_closing);
            const double support = pairs.difference.get_support(k) * frame.per_length + margin;
            faces_[k] = std::abs(closing) < min_closing
                            ? Face{0, half_x_}
                            : Face{static_cast<float>(cross(direction, normal) *
                                                      std::copysign(per_closing, closing)),
                                   static_cast<float>(support * per_closing)};
        }
        whole_a_ = compute_boxes(a_, to_frame_a_, frame.scale_a, half_x_, half_y_, boxes_a_);
        whole_b_ = compute_boxes(b_, to_frame_b_, frame.scale_b, 0, 0, boxes_b_);
    }

    HWY_INLINE void run() {
        update_limits();
        if (whole_b_.min_x[0] - whole_a_.max_x[0] > leaf_limit_) return;
        const int count_a = a_.get_group_count();
        const int count_b = b_.get_group_count();
        LeafValues costs_a;
        LeafValues costs_b;
        // The seed is the leaf of `a` that would first hit a parabola fitted to the AABB of `b`,
        // and the first leaf in its path.
        const Floats twice_center = whole_b_.min_y + whole_b_.max_y;
        const Floats curvature = 0.25F / (whole_b_.max_y - whole_b_.min_y + 1.0F);
        LowestLane leading;
        for (int i = 0; i < count_a; ++i) {
            costs_a[i] = compute_box_costs(boxes_a_[i], whole_b_);
            const Floats twice_offset = boxes_a_[i].min_y + boxes_a_[i].max_y - twice_center;
            leading.add(costs_a[i] + twice_offset * twice_offset * curvature, i);
        }
        const int leaf_a = a_.clamp_leaf(leading.find_index());
        LowestLane first;
        for (int i = 0; i < count_b; ++i) {
            costs_b[i] = compute_leaf_costs(leaf_a, i);
            first.add(costs_b[i], i);
        }
        const int leaf_b = b_.clamp_leaf(first.find_index());
        if ((*costs_b)[leaf_b] <= leaf_limit_) {
            set_seed(leaf_a, leaf_b);
            add_leaves(leaf_a, leaf_b);
            flush_batch();
        }

        for (int i = 0; i < count_b; ++i) costs_b[i] = compute_box_costs(whole_a_, boxes_b_[i]);
        search_leaves(costs_a, costs_b);
    }

  private:
    friend BatchedLeafSearch;
    friend LeafPairSearch;

    static constexpr bool is_column_limit_estimate = true;

    /// Pixels whose centers differ by (dx, dy) meet no sooner than `dx + slope * dy - offset`.
    struct Face {
        float slope;
        float offset;
    };

    /// Returns the AABB of all leaves, in every lane.
    HWY_INLINE static Boxes compute_boxes(const BoundaryChunk& chunk, const LaneTransform& to_frame,
                                          float scale, float margin_x, float margin_y,
                                          Boxes* boxes) {
        Boxes whole{max_cost, -max_cost, max_cost, -max_cost};
        for (int i = 0; i < chunk.get_group_count(); ++i) {
            const LeafGroup& group = chunk.groups[i];
            const Points first = to_frame.map_vectors(Floats(group.first_x), Floats(group.first_y));
            const Points last = to_frame.map_vectors(Floats(group.last_x), Floats(group.last_y));
            const Floats radius = Floats(group.thickness) * (scale * LeafGroup::thickness_unit);
            const Boxes box{min_lanes(first.x, last.x) - (radius + (margin_x - to_frame.tx)),
                            max_lanes(first.x, last.x) + (radius + (margin_x + to_frame.tx)),
                            min_lanes(first.y, last.y) - (radius + (margin_y - to_frame.ty)),
                            max_lanes(first.y, last.y) + (radius + (margin_y + to_frame.ty))};
            boxes[i] = box;
            whole = {min_lanes(whole.min_x, box.min_x), max_lanes(whole.max_x, box.max_x),
                     min_lanes(whole.min_y, box.min_y), max_lanes(whole.max_y, box.max_y)};
        }
        return {reduce_min(whole.min_x), reduce_max(whole.max_x), reduce_min(whole.min_y),
                reduce_max(whole.max_y)};
    }

    HWY_INLINE void update_limits() {
        leaf_limit_ = pixel_limit_ = limit_ < 0 ? -max_cost : to_cost(limit_ * speed_ - offset_);
    }

    HWY_INLINE Floats compute_box_costs(const Boxes& a, const Boxes& b) const {
        const Floats violation = max_lanes(max_lanes(b.min_y - a.max_y, a.min_y - b.max_y),
                                           a.min_x - (behind_ - half_x_) - b.max_x);
        return max_lanes(b.min_x - a.max_x, violation * penalty_factor);
    }

    HWY_INLINE Floats compute_leaf_costs(int leaf, int group) const {
        const Boxes& a = boxes_a_[leaf >> 3];
        const int lane = leaf & 7;
        return compute_box_costs({a.min_x[lane], a.max_x[lane], a.min_y[lane], a.max_y[lane]},
                                 boxes_b_[group]);
    }

    /// Turns `cost` into a penalty for a pixel of `b` at (dx, dy) that is off the path or behind.
    HWY_INLINE Floats exclude_misses(const Floats& cost, const Floats& dx, const Floats& dy) const {
        return max_lanes(cost, max_lanes(abs_lanes(dy) - half_y_, -behind_ - dx) * penalty_factor);
    }

    /// When the AABBs of the pixels meet.
    HWY_INLINE Floats compute_column_costs(const Points& a, const Points& b) const {
        const auto compute_row = [&](int i) HWY_ATTR {
            return max_lanes(b.x - a.x[i], (abs_lanes(b.y - a.y[i]) - half_y_) * penalty_factor);
        };
        const auto compute_pair = [&](int i) HWY_ATTR {
            return min_lanes(compute_row(i), compute_row(i + 1));
        };
        return min_lanes(min_lanes(compute_pair(0), compute_pair(2)),
                         min_lanes(compute_pair(4), compute_pair(6))) -
               half_x_;
    }

    /// The first hit is usually within a pixel of the lowest cost, and culls the other columns.
    HWY_INLINE float compute_column_limit(float min_cost) const {
        return std::min(pixel_limit_, min_cost + 1);
    }

    HWY_INLINE Floats compute_column(const Points& a, float x, float y) const {
        const Floats dx = x - a.x;
        const Floats dy = y - a.y;
        const auto compute_term = [&](std::size_t k)
                                      HWY_ATTR { return dy * faces_[k].slope - faces_[k].offset; };
        return exclude_misses(dx + max_lanes(max_lanes(compute_term(0), compute_term(1)),
                                             max_lanes(compute_term(2), compute_term(3))),
                              dx, dy);
    }

    double speed_;
    double offset_;
    /// The half extents of the pixels' Minkowski difference, less the inset.
    float half_x_;
    float half_y_;
    /// A pixel of `b` whose x is lower than that of a pixel of `a` by this much is behind it.
    float behind_;
    std::array<Face, PixelDifference::axis_count> faces_;
    Boxes whole_a_;
    Boxes whole_b_;
    Boxes boxes_a_[BoundaryChunk::max_groups];
    Boxes boxes_b_[BoundaryChunk::max_groups];
};

}  // namespace

void search_swept(const PixelPairContext& pairs, const ChunkPair& chunks, Vec2 motion, double inset,
                  PairVisitor visit) {
    const double speed = length(motion);
    const Vec2 direction = motion / speed;
    SweptLeafSearch(pairs, chunks, ChunkFrame(pairs, chunks, direction), direction, speed, inset,
                    visit)
        .run();
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(search_swept);

void search_swept_leaves(const PixelPairContext& pairs, const ChunkPair& chunks, Vec2 motion,
                         double inset, PairVisitor visit) {
    URTO_DISPATCH(search_swept)(pairs, chunks, motion, inset, visit);
}

}  // namespace urto::detail
#endif
