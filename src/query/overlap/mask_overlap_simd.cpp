#include "query/overlap/mask_overlap.hpp"

#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/overlap/mask_overlap_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/overlap/axis_aligned-inl.hpp"
#include "query/overlap/dop8_test-inl.hpp"
#include "query/traversal/block_traversal-inl.hpp"
#include "query/traversal/pixel_pair.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// Whether to traverse the pixels of `a` rather than `b`. Independent of operand order.
HWY_INLINE bool is_traversal_source(const MaskInstance& a, const MaskInstance& b) {
    const auto rank = [](const MaskInstance& p) {
        return std::int64_t{std::bit_cast<std::int32_t>(p.max_scale)} << 32 |
               static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(p.to_world.a) >> 32);
    };
    const std::int64_t difference = rank(a) - rank(b);
    if (HWY_UNLIKELY(difference == 0)) {
        const Transform& m = a.to_world;
        const Transform& n = b.to_world;
        return std::tie(m.b, m.c, m.d, m.a, m.tx, m.ty) < std::tie(n.b, n.c, n.d, n.a, n.tx, n.ty);
    }
    // The finer mask fits the window; but at a ratio of 4, the coarser has far fewer pixels.
    constexpr std::int64_t fourfold = std::int64_t{2} << (23 + 32);
    return (difference < 0) == (std::abs(difference) < fourfold);
}

/// Whether a sample within `sample_error` of a pixel's center is always deep inside that pixel.
HWY_INLINE bool are_samples_conclusive(const MaskInstance& source, const MaskInstance& target) {
    const Columns extent = load_columns(source.to_grid).multiply(target.to_world).abs();
    const Xy threshold = splat_xy(2 * penetration_threshold * source.min_pixel_size) *
                         load_xy(source.columns_per_unit);
    return all_true((extent.x + extent.y) * splat_xy(sample_error) + threshold < splat_xy(0.5));
}

/// Whether any of a block's `pixels` overlaps `target`.
HWY_NOINLINE bool test_pixels_exact(const MaskInstance& source, const MaskInstance& target, int x,
                                    int y, BitBlock8x8 pixels) {
    const Transform to_target = compute_grid_to_grid(source, target);
    if (std::popcount(pixels) > 3 && compute_level_gap(to_target) == 0) {
        pixels &=
            refine_candidates(*target.grid, to_target, x, y,
                              length_to_pixels(compute_threshold_length(source, target), target));
        if (pixels == 0) return false;
    }
    const PixelPair predicate(source, target, to_target);
    for (; pixels != 0; pixels &= pixels - 1) {
        const int bit = std::countr_zero(pixels);
        if (predicate.hits_any(x + (bit & 7), y + (bit >> 3))) return true;
    }
    return false;
}

HWY_NOINLINE bool test_by_traversal(const MaskInstance& a, const MaskInstance& b) {
    const std::array operands{&b, &a};
    const auto first = static_cast<std::size_t>(is_traversal_source(a, b));
    const MaskInstance& source = *operands[first];
    const MaskInstance& target = *operands[first ^ 1];
    const PixelBox region = compute_candidate_region(source, target);
    if (region.empty()) return false;
    const Columns from_world = load_columns(target.to_grid);
    const Columns linear = from_world.multiply(source.to_world);
    const Xy shift = from_world * (load_xy(source.to_world.tx) - load_xy(target.to_world.tx));
    const Vec2 column_step = to_vec2(linear.x);
    const Vec2 row_step = to_vec2(linear.y);
    Transform to_target =
        make_transform({column_step.x, column_step.y, row_step.x, row_step.y}, to_vec2(shift));
    int gap = 0;
    if (HWY_UNLIKELY(!all_true(linear.abs().x + linear.abs().y < splat_xy(max_texel_span)))) {
        gap = compute_level_gap(to_target);
        to_target = scale_to_level(to_target, gap);
    }
    const bool trust_samples = gap == 0 && are_samples_conclusive(source, target);
    const BlockTest test(*target.grid, to_target, gap);
    return traverse_blocks(
        *source.grid, region, test,
        [&](int x, int y, BitBlock8x8 candidates, const Window& window) HWY_ATTR {
            if (trust_samples && (test.find_center_covered(window) & candidates) != 0) return true;
            return test_pixels_exact(source, target, x, y, candidates);
        });
}

/// Whether either mask is empty or their bounding circles are well separated. Near misses are left
/// to the 8-DOP test, as an unpredictable branch would cost more than it saves.
HWY_INLINE bool are_far_apart(const MaskInstance& a, const MaskInstance& b) {
    const Xy gap = load_columns(a.to_world) * a.grid->center -
                   load_columns(b.to_world) * b.grid->center +
                   (load_xy(a.to_world.tx) - load_xy(b.to_world.tx));
    const double extent = a.grid->radius * a.max_scale + b.grid->radius * b.max_scale;
    return hn::GetLane(hn::SumOfLanes(XyTag{}, gap * gap)) >= 2 * extent * extent ||
           a.grid->half_extents.x * b.grid->half_extents.x == 0;
}

/// The result for a pair, or the stage that must test it next.
enum class PairClass : std::uint8_t { miss, hit, needs_dop_test, needs_traversal };

HWY_INLINE PairClass classify_pair(const MaskInstance& a, const MaskInstance& b) {
    if (are_axis_aligned_with_equal_scale(a, b))
        return test_axis_aligned_overlap(a, b) ? PairClass::hit : PairClass::miss;
    if (are_far_apart(a, b)) return PairClass::miss;
    return HWY_LIKELY(can_test_dops(a, b)) ? PairClass::needs_dop_test : PairClass::needs_traversal;
}

bool test_one_pair(const MaskInstance& a, const MaskInstance& b) {
    const PairClass pair_class = classify_pair(a, b);
    if (pair_class == PairClass::needs_traversal) return test_by_traversal(a, b);
    if (pair_class != PairClass::needs_dop_test) return pair_class == PairClass::hit;
    ExtremePixels in_a;
    ExtremePixels in_b;
    const unsigned separated = test_dops(a, b, in_b) | test_dops(b, a, in_a);
    const unsigned hit = test_extreme_pixels(*b.grid, in_b) | test_extreme_pixels(*a.grid, in_a);
    return (hit | separated) == 0 ? test_by_traversal(a, b) : hit != 0;
}

std::optional<bool> test_unless_close(const MaskInstance& a, const MaskInstance& b) {
    const PairClass pair_class = classify_pair(a, b);
    if (pair_class == PairClass::needs_traversal) return test_by_traversal(a, b);
    if (pair_class != PairClass::needs_dop_test) return pair_class == PairClass::hit;
    ExtremePixels unused;
    if ((test_dops(a, b, unused) | test_dops(b, a, unused)) != 0) return false;
    return std::nullopt;
}

bool test_aligned_pair(const BitGrid& a, const BitGrid& b, int dx, int dy) {
    return test_shifted_overlap<false>(a, b, dx, dy);
}

// With thousands of distinct masks, cache misses dominate a test. Each of these prefetches the
// lines that one stage reads.

HWY_INLINE void prefetch_dop(const BitGrid& grid) {
    hwy::Prefetch(&grid.solid_aabb);
    hwy::Prefetch(grid.dop.support.data());
    hwy::Prefetch(grid.dop.extreme_y.data());
    hwy::Prefetch(&grid.words_per_row);
}

HWY_INLINE void prefetch_level_table(const BitGrid& grid) {
    hwy::Prefetch(&grid.levels[0]);
    hwy::Prefetch(&grid.levels[4]);
}

HWY_INLINE void prefetch_coarse_levels(const BitGrid& grid) {
    const MipLevel& level = grid.levels[2];
    hwy::Prefetch(level.bytes);
    hwy::Prefetch(level.at(level.strips, 0));
    hwy::Prefetch(grid.levels[3].bytes);
    hwy::Prefetch(grid.levels[4].bytes);
}

inline constexpr std::size_t chunk_size = 128;

/// The indices of the pairs of a chunk that a stage must test.
class PendingPairs {
  public:
    /// Does not branch on `is_pending`.
    HWY_INLINE void add_if(bool is_pending, std::size_t index) {
        indices_[count_] = static_cast<std::uint8_t>(index);
        count_ += static_cast<std::size_t>(is_pending);
    }
    HWY_INLINE std::span<const std::uint8_t> get_indices() const {
        return std::span(indices_).first(count_);
    }

  private:
    std::array<std::uint8_t, chunk_size + 1> indices_;
    std::size_t count_ = 0;
};

/// Tests the 8-DOP of operand `from` of each pending pair against operand `to`, and appends the
/// pairs that stay undecided to `undecided`.
HWY_INLINE void test_pending_dops(std::span<const InstancePair> pairs, const PendingPairs& pending,
                                  const MaskInstance* InstancePair::* from,
                                  const MaskInstance* InstancePair::* to, std::uint8_t* hits,
                                  PendingPairs& undecided) {
    std::array<ExtremePixels, chunk_size> pixels;
    PendingPairs unseparated;
    for (const std::size_t i : pending.get_indices())
        unseparated.add_if(test_dops(*(pairs[i].*from), *(pairs[i].*to), pixels[i]) == 0, i);
    for (const std::size_t i : unseparated.get_indices()) {
        const unsigned hit = test_extreme_pixels(*(pairs[i].*to)->grid, pixels[i]);
        hits[i] = static_cast<std::uint8_t>(hit);
        undecided.add_if(hit == 0, i);
    }
}

/// Runs each stage on all of the first `count` pairs that need it. With no branch on a result, the
/// CPU overlaps several pairs and their cache misses.
HWY_INLINE void test_chunk(std::span<const InstancePair> pairs, std::size_t count,
                           std::uint8_t* hits) {
    PendingPairs for_dop_of_a;
    PendingPairs for_dop_of_b;
    PendingPairs for_traversal;
    for (std::size_t i = 0; i < count; ++i) {
        const InstancePair& upcoming = pairs[std::min(i + 12, pairs.size() - 1)];
        prefetch_dop(*upcoming.a->grid);
        prefetch_dop(*upcoming.b->grid);
        const PairClass pair_class = classify_pair(*pairs[i].a, *pairs[i].b);
        hits[i] = pair_class == PairClass::hit ? 1 : 0;
        for_dop_of_a.add_if(pair_class == PairClass::needs_dop_test, i);
        for_traversal.add_if(pair_class == PairClass::needs_traversal, i);
    }
    test_pending_dops(pairs, for_dop_of_a, &InstancePair::a, &InstancePair::b, hits, for_dop_of_b);
    test_pending_dops(pairs, for_dop_of_b, &InstancePair::b, &InstancePair::a, hits, for_traversal);
    const std::span indices = for_traversal.get_indices();
    for (const std::size_t i : indices) {
        prefetch_level_table(*pairs[i].a->grid);
        prefetch_level_table(*pairs[i].b->grid);
    }
    for (std::size_t k = 0; k < indices.size(); ++k) {
        const InstancePair& upcoming = pairs[indices[std::min(k + 1, indices.size() - 1)]];
        prefetch_coarse_levels(*upcoming.a->grid);
        prefetch_coarse_levels(*upcoming.b->grid);
        const std::size_t i = indices[k];
        hits[i] = test_by_traversal(*pairs[i].a, *pairs[i].b) ? 1 : 0;
    }
}

void test_many_pairs(std::span<const InstancePair> pairs, std::uint8_t* hits) {
    for (std::size_t start = 0; start < pairs.size(); start += chunk_size)
        test_chunk(pairs.subspan(start), std::min(pairs.size() - start, chunk_size), hits + start);
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(test_one_pair);
HWY_EXPORT(test_unless_close);
HWY_EXPORT(test_aligned_pair);
HWY_EXPORT(test_many_pairs);

bool masks_overlap(const MaskInstance& a, const MaskInstance& b) {
    return URTO_DISPATCH(test_one_pair)(a, b);
}

bool masks_overlap(const BitGrid& a, const BitGrid& b, int dx, int dy) {
    return URTO_DISPATCH(test_aligned_pair)(a, b, dx, dy);
}

std::optional<bool> test_overlap_unless_close(const MaskInstance& a, const MaskInstance& b) {
    return URTO_DISPATCH(test_unless_close)(a, b);
}

void masks_overlap(std::span<const InstancePair> pairs, std::uint8_t* hits) {
    URTO_DISPATCH(test_many_pairs)(pairs, hits);
}

}  // namespace urto::detail
#endif
