// Clips the boundary edges of two masks to the solid pixels of each other. Compiled once per SIMD
// target.

#if defined(URTO_EDGE_CLIPPER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_EDGE_CLIPPER_INL
#undef URTO_EDGE_CLIPPER_INL
#else
#define URTO_EDGE_CLIPPER_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "geometry/xy-inl.hpp"
#include "query/contact/block_neighborhood-inl.hpp"
#include "query/contact/boundary_integral.hpp"
#include "query/contact/pixel_quads-inl.hpp"
#include "query/contact/segment_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// One operand's pixel coordinates, relative to its pixel `origin`, which keeps them small.
struct Operand {
    const BitGrid& grid;
    Pixel origin;
    /// To the other operand's relative coordinates.
    Transform to_other;
    /// To the world, relative to the first operand's origin.
    Transform to_world;
};

/// Adds the parts of each operand's edges between solid and empty pixels that are inside the other,
/// its target. Each edge is split into segments that span at most one pixel of the target on each
/// axis, so that a segment stays in the 2x2 pixels around the vertex nearest to its middle.
///
/// Where edges of both are collinear, the first operand counts as eroded by `touching_epsilon`. A
/// shared edge is then added once, and edges that only touch are not added.
class EdgeClipper {
  public:
    HWY_INLINE EdgeClipper(const Operand& first, const Operand& second, SegmentSums& sums)
        : frames_{Frame(first, second, 1), Frame(second, first, 0)}, sums_(sums) {}

    /// Queues the top and left edges of the `candidates` in the block from pixel (x, y).
    HWY_INLINE void add_block(int x, int y, const BlockNeighborhood& block,
                              BitBlock8x8 candidates) {
        const int corner = x + (y << y_shift);
        // An edge that touches the target has a candidate on both sides.
        add_group({(block.center ^ block.above) & candidates & (candidates << 8 | 0xFF),
                   block.center, corner});
        add_group({(block.center ^ block.left) & candidates & (candidates << 1 | broadcast_row(1)),
                   block.center, corner + (1 << vertical_shift)});
        if (HWY_UNLIKELY(count_ > flush_count)) flush_edges();
    }

    /// Later blocks belong to the second operand. The operands share one queue, as the branch
    /// predictor cannot learn the lengths of its loops.
    HWY_INLINE void begin_second_operand() {
        pad_queue();
        second_start_ = count_;
    }

    /// Clips the queued edges.
    HWY_NOINLINE void flush_edges() {
        pad_queue();
        Batch batch;
        expand_groups(batch);
        const std::size_t split = std::min(second_start_, count_);
        const Transform& m = frames_[0].to_target;
        const bool has_parallel_edges = m.a * m.b * m.c * m.d == 0;
        for (int segment = 0;
             segment < std::max(frames_[0].segment_count, frames_[1].segment_count); ++segment) {
            batch.begin = segment < frames_[0].segment_count ? 0 : split;
            batch.end = segment < frames_[1].segment_count ? count_ : split;
            if (has_parallel_edges) {
                find_crossings<true>(batch, segment);
            } else {
                find_crossings<false>(batch, segment);
            }
            look_up_quads(batch);
            add_parts(batch);
        }
        count_ = group_count_ = 0;
        if (second_start_ != capacity) second_start_ = 0;
    }

  private:
    using IntTag = hn::Rebind<std::int32_t, SegmentTag>;
    using Ints = hn::Vec<IntTag>;

    // A corner is packed as the x and y of a block's first pixel, and whether its edges are
    // vertical. An edge's flags also hold whether the pixel that follows it is solid.
    static constexpr int y_shift = 15;
    static constexpr int vertical_shift = 30;
    static constexpr int solid_shift = 31;
    static_assert(Mask::max_side < 1 << y_shift);

    static constexpr std::size_t unroll_count = 4;
    static constexpr std::size_t flush_count = 128;
    /// Room for one more block, and for padding.
    static constexpr std::size_t capacity = flush_count + 128 + 2 * unroll_count;
    template <class T>
    using Array = std::array<T, capacity>;

    /// The horizontal or the vertical edges of one block.
    struct EdgeGroup {
        BitBlock8x8 edges;
        BitBlock8x8 solid;
        int corner;
    };
    /// The corner of the entries that pad an operand's edges to whole vectors.
    static constexpr int padding_corner = std::numeric_limits<int>::min();

    /// The constants of one operand's edges.
    struct Frame {
        HWY_INLINE Frame(const Operand& source, const Operand& target, double weight)
            : to_target(source.to_other),
              to_world(source.to_world),
              origin(source.origin),
              target_origin(target.origin),
              target_pixels(target.grid.levels[0]),
              segment_count(1 + static_cast<int>(compute_max_entry(get_linear_part(to_target)) *
                                                 (1 - dot_epsilon))),
              length(1.0 / segment_count),
              world_steps{to_world.a * length, to_world.b * length, to_world.c * length,
                          to_world.d * length},
              handedness(std::copysign(1.0, determinant(get_linear_part(to_world)))),
              gradient_weight(weight),
              horizontal_table(get_orientation_table({to_target.a, to_target.b})),
              vertical_table(get_orientation_table({to_target.c, to_target.d})) {
            const auto invert_step = [&](Xy step, double& result) HWY_ATTR {
                hn::StoreU(hn::IfThenZeroElse(step == splat_xy(0), splat_xy(segment_count) / step),
                           XyTag{}, &result);
            };
            invert_step(load_xy(to_target.a), inverse_steps.a);
            invert_step(load_xy(to_target.c), inverse_steps.c);
        }

        Transform to_target;
        Transform to_world;
        Pixel origin;
        Pixel target_origin;
        MipLevel target_pixels;
        int segment_count;
        /// A segment's length, as a fraction of its edge.
        double length;
        /// The reciprocal of each entry of `to_target` times `length`, or 0 if the entry is 0.
        Mat2 inverse_steps;
        Mat2 world_steps;
        double handedness;
        double gradient_weight;
        const std::uint8_t* horizontal_table;
        const std::uint8_t* vertical_table;
    };

    /// One segment of each of the queued edges from `begin` to `end`. The stages run as separate
    /// loops, because one loop's dependency chain is too long for its iterations to overlap.
    struct Batch {
        /// For each edge, its block's corner and the two halves of its pixels, and its bit in them.
        alignas(64) Array<std::int32_t> corners;
        Array<std::int32_t> solid_top;
        Array<std::int32_t> solid_bottom;
        Array<std::uint8_t> bit_indices;
        Array<std::int32_t> flags;
        /// The segment's middle, in the relative coordinates of its operand.
        Array<double> x;
        Array<double> y;
        /// The nearest vertex of the target, and the t at which the segment crosses its grid lines.
        Array<std::int32_t> columns;
        Array<std::int32_t> rows;
        Array<double> column_lines;
        Array<double> row_lines;
        /// At first the pixels that count as solid because a parallel segment is not near them, and
        /// then the oriented quad.
        Array<std::int32_t> quads;
        std::size_t begin;
        std::size_t end;
    };

    HWY_INLINE void add_group(const EdgeGroup& group) {
        groups_[group_count_] = group;
        group_count_ += static_cast<std::size_t>(group.edges != 0);
        count_ += static_cast<std::size_t>(std::popcount(group.edges));
    }

    HWY_INLINE void pad_queue() {
        add_group({(BitBlock8x8{1} << (0 - count_) % partial_sum_count) - 1, 0, padding_corner});
    }

    /// Lists the edges of the groups, `unroll_count` at a time so that the inner loop rarely
    /// repeats.
    HWY_INLINE void expand_groups(Batch& batch) const {
        std::size_t count = 0;
        for (const EdgeGroup group : std::span(groups_).first(group_count_)) {
            BitBlock8x8 edges = group.edges;
            std::size_t start = count;
            count += static_cast<std::size_t>(std::popcount(edges));
            do {
                const auto fill = [&](Array<std::int32_t>& values, auto value) HWY_ATTR {
                    const hn::CappedTag<std::int32_t, unroll_count> d;
                    for (std::size_t i = 0; i < unroll_count; i += hn::Lanes(d))
                        hn::StoreU(hn::Set(d, static_cast<std::int32_t>(value)), d,
                                   &values[start + i]);
                };
                fill(batch.corners, group.corner);
                fill(batch.solid_top, group.solid);
                fill(batch.solid_bottom, group.solid >> 32);
                // Without the top bit, GCC branches on `edges == 0` at every step.
                for (std::size_t i = 0; i < unroll_count; ++i, edges &= edges - 1) {
                    batch.bit_indices[start + i] =
                        static_cast<std::uint8_t>(std::countr_zero(edges | BitBlock8x8{1} << 63));
                }
                start += unroll_count;
            } while (HWY_UNLIKELY(edges != 0));
        }
    }

    HWY_INLINE const Frame& get_frame(std::size_t index) const {
        return frames_[static_cast<std::size_t>(index >= second_start_)];
    }

    static HWY_INLINE Ints splat_int(int value) { return hn::Set(IntTag{}, value); }

    /// The lanes of `values` that have bit `Bit` set.
    template <int Bit>
    static HWY_INLINE SegmentMask test_bit(Ints values) {
        return hn::PromoteTo(SegmentTag{}, hn::ShiftLeft<31 - Bit>(values)) <
               hn::Zero(SegmentTag{});
    }

    static HWY_INLINE Doubles select_value(SegmentMask mask, double if_set, double otherwise) {
        return hn::IfThenElse(mask, splat_double(if_set), splat_double(otherwise));
    }

    static HWY_INLINE Doubles evaluate_row(Doubles x, Doubles y, double per_x, double per_y,
                                           double offset) {
        return x * splat_double(per_x) + y * splat_double(per_y) + splat_double(offset);
    }

    /// Locates the segment with index `segment` of each edge in its target.
    template <bool HasParallelEdges>
    HWY_INLINE void find_crossings(Batch& batch, int segment) const {
        const SegmentTag d;
        const IntTag ints;
        const Doubles zero = hn::Zero(d);
        for (std::size_t i = batch.begin, end = batch.end; i < end; i += segment_lanes) {
            const Frame& frame = get_frame(i);
            const Transform& m = frame.to_target;
            const Mat2& inverse_steps = frame.inverse_steps;
            const Ints bits = hn::PromoteTo(
                ints, hn::LoadU(hn::Rebind<std::uint8_t, IntTag>{}, &batch.bit_indices[i]));
            const Ints edges = hn::LoadU(ints, &batch.corners[i]) + hn::And(bits, splat_int(7)) +
                               hn::ShiftLeft<y_shift - 3>(hn::And(bits, splat_int(56)));
            const Ints solid =
                hn::IfThenElse(bits > splat_int(31), hn::LoadU(ints, &batch.solid_bottom[i]),
                               hn::LoadU(ints, &batch.solid_top[i]));
            const Ints flags =
                hn::Or(edges, hn::ShiftLeft<solid_shift>(solid >> hn::And(bits, splat_int(31))));
            hn::StoreU(flags, ints, &batch.flags[i]);

            const auto unpack = [&](Ints field, int offset) HWY_ATTR {
                return hn::PromoteTo(
                    d, hn::And(field, splat_int((1 << y_shift) - 1)) - splat_int(offset));
            };
            const SegmentMask is_vertical = test_bit<vertical_shift>(edges);
            const Doubles middle = splat_double(segment + 0.5) * splat_double(frame.length);
            const Doubles x =
                unpack(edges, frame.origin.x) + hn::IfThenZeroElse(is_vertical, middle);
            const Doubles y = unpack(hn::ShiftRight<y_shift>(edges), frame.origin.y) +
                              hn::IfThenElseZero(is_vertical, middle);
            hn::StoreU(x, d, &batch.x[i]);
            hn::StoreU(y, d, &batch.y[i]);

            Doubles ignored_pixels = zero;
            const auto find_line = [&](Doubles position, Doubles inverse_step, Doubles across,
                                       int low_side, std::int32_t& index,
                                       double& crossing) HWY_ATTR {
                Doubles line = hn::Floor(position + splat_double(0.5));
                if constexpr (HasParallelEdges) {
                    // A parallel segment takes the line before it. The first operand tests the
                    // solid side of its edge, and the second both sides.
                    const bool is_first = i < second_start_;
                    const Doubles epsilon = splat_double(touching_epsilon);
                    const Doubles offset =
                        is_first ? epsilon * hn::IfThenElse(test_bit<solid_shift>(flags), across,
                                                            zero - across)
                                 : epsilon;
                    const SegmentMask is_parallel = inverse_step == zero;
                    line = hn::IfThenElse(is_parallel, hn::Floor(position + offset), line);
                    const SegmentMask is_ignored =
                        is_first ? is_parallel : hn::And(is_parallel, position - line > epsilon);
                    ignored_pixels =
                        ignored_pixels + hn::IfThenElseZero(is_ignored, splat_double(low_side));
                }
                hn::StoreU(hn::DemoteTo(ints, line), ints, &index);
                hn::StoreU((line - position) * inverse_step, d, &crossing);
            };
            find_line(evaluate_row(x, y, m.a, m.c, m.tx),
                      select_value(is_vertical, inverse_steps.c, inverse_steps.a),
                      select_value(is_vertical, m.a, m.c), quad_left_column, batch.columns[i],
                      batch.column_lines[i]);
            find_line(evaluate_row(x, y, m.b, m.d, m.ty),
                      select_value(is_vertical, inverse_steps.d, inverse_steps.b),
                      select_value(is_vertical, m.b, m.d), quad_top_row, batch.rows[i],
                      batch.row_lines[i]);
            hn::StoreU(hn::DemoteTo(ints, ignored_pixels), ints, &batch.quads[i]);
        }
    }

    HWY_INLINE void look_up_quads(Batch& batch) const {
        const QuadTag d;
        static_assert(partial_sum_count % hn::MaxLanes(d) == 0);
        for (std::size_t i = batch.begin, end = batch.end; i < end; i += hn::Lanes(d)) {
            const Frame& frame = get_frame(i);
            const auto load = [&](const Array<std::int32_t>& values)
                                  HWY_ATTR { return hn::LoadU(d, &values[i]); };
            const Quads quads = hn::IfThenZeroElse(
                load(batch.corners) == hn::Set(d, padding_corner),
                hn::Or(load(batch.quads),
                       load_quads(frame.target_pixels,
                                  load(batch.columns) + hn::Set(d, frame.target_origin.x),
                                  load(batch.rows) + hn::Set(d, frame.target_origin.y))));
            hn::StoreU(
                hn::IfThenElse(hn::TestBit(load(batch.flags), hn::Set(d, 1 << vertical_shift)),
                               orient_quads(quads, frame.vertical_table),
                               orient_quads(quads, frame.horizontal_table)),
                d, &batch.quads[i]);
        }
    }

    /// Adds the parts of the segments that are in solid pixels.
    HWY_INLINE void add_parts(const Batch& batch) const {
        const SegmentTag d;
        sums_.add_segments(batch.begin, batch.end, [&](std::size_t i) HWY_ATTR {
            const Frame& frame = get_frame(i);
            const Transform& m = frame.to_world;
            const Ints flags = hn::LoadU(IntTag{}, &batch.flags[i]);
            const Ints quads = hn::LoadU(IntTag{}, &batch.quads[i]);
            const Doubles x = hn::LoadU(d, &batch.x[i]);
            const Doubles y = hn::LoadU(d, &batch.y[i]);
            const SegmentMask is_vertical = test_bit<vertical_shift>(flags);
            return Segments{
                .x = evaluate_row(x, y, m.a, m.c, m.tx),
                .y = evaluate_row(x, y, m.b, m.d, m.ty),
                .step_x = select_value(is_vertical, frame.world_steps.c, frame.world_steps.a),
                .step_y = select_value(is_vertical, frame.world_steps.d, frame.world_steps.b),
                .winding = select_value(hn::Xor(is_vertical, test_bit<solid_shift>(flags)),
                                        frame.handedness, -frame.handedness),
                .gradient_weight = splat_double(frame.gradient_weight),
                .column_line = hn::LoadU(d, &batch.column_lines[i]),
                .row_line = hn::LoadU(d, &batch.row_lines[i]),
                .before_both = test_bit<0>(quads),
                .after_column_line = test_bit<1>(quads),
                .after_row_line = test_bit<2>(quads),
                .after_both = test_bit<3>(quads)};
        });
    }

    std::array<Frame, 2> frames_;
    SegmentSums& sums_;
    std::size_t count_ = 0;
    /// The index of the second operand's first edge, or `capacity` before it begins.
    std::size_t second_start_ = capacity;
    std::size_t group_count_ = 0;
    /// A group has at least one edge, so this also has room for one more block and for padding.
    std::array<EdgeGroup, flush_count + 8> groups_;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
