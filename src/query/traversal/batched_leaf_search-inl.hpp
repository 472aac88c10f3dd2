// A leaf pair search that tests its pairs in batches. The tests of a batch are independent and have
// no branch, so the processor overlaps them. Compiled once per SIMD target.

#if defined(URTO_BATCHED_LEAF_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_BATCHED_LEAF_SEARCH_INL
#undef URTO_BATCHED_LEAF_SEARCH_INL
#else
#define URTO_BATCHED_LEAF_SEARCH_INL
#endif

#include <hwy/highway.h>

#include "query/traversal/leaf_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// A column is one pixel of a leaf of `b` against a whole leaf of `a`. In place of
/// `compute_pixel_costs`, the kernel has:
///  - `compute_column_costs(a, b)`: cheap lower bounds for the 8 columns of a leaf pair;
///  - `compute_column_limit(min_cost)`: the limit on those, given the lowest of a batch;
///  - `is_column_limit_estimate`: whether the other columns need a test against `pixel_limit_`;
///  - `compute_column(a, x, y)`: tight lower bounds for the 8 pixel pairs of a column.
template <class Kernel>
class BatchedLeafSearch : public LeafPairSearch<Kernel> {
  protected:
    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): kernels derive at two levels.
    HWY_INLINE BatchedLeafSearch(const ChunkPair& chunks, const LaneTransform& to_frame_a,
                                 const LaneTransform& to_frame_b, PairVisitor visit)
        : LeafPairSearch<Kernel>(chunks, visit), to_frame_a_(to_frame_a), to_frame_b_(to_frame_b) {}

    /// Appends a pair to the batch, which must not be full.
    HWY_INLINE void add_leaves(int leaf_a, int leaf_b) {
        const Points a = to_frame_a_.map_leaf(this->a_, leaf_a);
        const Points b = to_frame_b_.map_leaf(this->b_, leaf_b);
        LeafPair& pair = batch_[batch_size_];
        pair.a = a;
        pair.b = b;
        pair.leaf_a = leaf_a;
        pair.leaf_b = leaf_b;
        column_costs_[batch_size_++] = get_kernel().compute_column_costs(pair.a, b);
    }

    HWY_INLINE float find_min_column_cost() const {
        return find_min_cost(column_costs_, batch_size_);
    }

    /// Visits the pixel pairs of the batch that are within the limit, and empties it.
    HWY_NOINLINE void flush_batch() {
        const std::uint64_t first_columns = find_costs_at_most(
            column_costs_, batch_size_, get_kernel().compute_column_limit(find_min_column_cost()));
        test_columns(first_columns);
        if constexpr (Kernel::is_column_limit_estimate) {
            test_columns(find_costs_at_most(column_costs_, batch_size_, this->pixel_limit_) &
                         ~first_columns);
        }
        batch_size_ = 0;
    }

    /// `costs_a` are lower bounds for each leaf of `a` against all of `b`, and conversely.
    HWY_INLINE void search_leaves(const LeafValues& costs_a, const LeafValues& costs_b) {
        this->visit_leaf_costs(
            costs_a, costs_b,
            [&](const Floats* costs, int count, const LeafIndices* leaves) HWY_ATTR {
                visit_costs_in_order(costs, count, this->leaf_limit_, [&](int index) HWY_ATTR {
                    const int leaf_a = leaves[index >> 3].a;
                    const int leaf_b = leaves[index >> 3].b + (index & 7);
                    if (!this->needs_test(leaf_a, leaf_b)) return;
                    add_leaves(leaf_a, leaf_b);
                    if (batch_size_ == batch_capacity) flush_batch();
                });
            });
        if (batch_size_ > 0) flush_batch();
    }

    LaneTransform to_frame_a_;
    LaneTransform to_frame_b_;

  private:
    struct LeafPair {
        Points a;
        Points b;
        int leaf_a;
        int leaf_b;
    };

    /// One bit per column fits a word.
    static constexpr int batch_capacity = 8;

    HWY_INLINE Kernel& get_kernel() { return static_cast<Kernel&>(*this); }

    /// Visits the pixel pairs that are within the limit in the columns whose `bits` are set.
    HWY_INLINE void test_columns(std::uint64_t bits) {
        if (bits == 0) return;
        Floats costs[8 * batch_capacity];
        std::array<std::uint8_t, 8 * batch_capacity> columns;
        int count = 0;
        for (; bits != 0; bits &= bits - 1, ++count) {
            const int column = std::countr_zero(bits);
            const LeafPair& pair = batch_[column >> 3];
            columns[count] = static_cast<std::uint8_t>(column);
            costs[count] =
                get_kernel().compute_column(pair.a, pair.b.x[column & 7], pair.b.y[column & 7]);
        }
        visit_lowest_cost_first(costs, count, this->pixel_limit_, [&](int index) HWY_ATTR {
            const int column = columns[index >> 3];
            const LeafPair& pair = batch_[column >> 3];
            this->visit_pair(this->a_.get_pixel(pair.leaf_a, index & 7),
                             this->b_.get_pixel(pair.leaf_b, column & 7));
        });
    }

    LeafPair batch_[batch_capacity];
    Floats column_costs_[batch_capacity];
    int batch_size_ = 0;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
