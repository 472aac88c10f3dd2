// Traverses one mask's mip chain down to the pixel blocks that may overlap another mask. Compiled
// once per SIMD target.

#if defined(URTO_BLOCK_TRAVERSAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_BLOCK_TRAVERSAL_INL
#undef URTO_BLOCK_TRAVERSAL_INL
#else
#define URTO_BLOCK_TRAVERSAL_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "geometry/xy-inl.hpp"
#include "query/traversal/block_test-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// The pixels of `source` that the solid AABB of `target` may overlap.
HWY_INLINE PixelBox compute_candidate_region(const MaskInstance& source,
                                             const MaskInstance& target) {
    const Columns from_world = load_columns(source.to_grid);
    const Columns from_target = from_world.multiply(target.to_world);
    const Xy center = from_target * target.grid->center +
                      from_world * (load_xy(target.to_world.tx) - load_xy(source.to_world.tx));
    const Xy half = hn::Min(
        from_target.abs() * target.grid->half_extents,
        splat_xy(target.grid->radius * target.max_scale) * load_xy(source.columns_per_unit));
    const Xy source_center = load_xy(source.grid->center.x);
    const Xy source_half = load_xy(source.grid->half_extents.x);
    const Xy low = hn::Max(center - half, source_center - source_half);
    const Xy high = hn::Min(center + half, source_center + source_half);
    if (!all_true(low < high)) return {};
    const Pixel first = to_pixel(low);
    const Pixel last =
        to_pixel(hn::Min(center + half, source_center + source_half - splat_xy(0.5)));
    return {first.x, first.y, last.x + 1, last.y + 1};
}

/// The target mip level at which a source pixel fits `max_texel_span`.
HWY_INLINE int compute_level_gap(const Transform& to_target) {
    const Vec2 span = transform_half_extents(get_linear_part(to_target), {1, 1});
    const double excess = std::max(span.x, span.y) * (1 / max_texel_span);
    return std::max(static_cast<int>(std::bit_cast<std::uint64_t>(excess) >> 52) - 1022, 0);
}

HWY_INLINE Transform scale_to_level(const Transform& t, int level) {
    const auto k = std::bit_cast<double>(static_cast<std::uint64_t>(1023 - level) << 52);
    return {t.a * k, t.b * k, t.c * k, t.d * k, t.tx * k, t.ty * k};
}

/// How the texels of a block are grouped into blocks of a lower mip level.
struct Descent {
    /// The group at the block's corner.
    BitBlock8x8 group;
    /// Masks a texel's bit index to that of its group's corner.
    int align;
    int levels_down;
};

inline constexpr auto descents = make_table<Descent, BitGrid::level_count>([](int level) {
    // Levels 4 and 5 descend by 2, as descending directly to level 3 would cull little.
    const int down = level == 4 || level == 5 ? 2 : std::min(level, 3);
    const int side = 8 >> down;
    return Descent{make_column_mask(side) & make_row_mask(side), (8 - side) * 9, down};
});

/// A texel whose four neighbors are set, if there is one, as it is the most likely to overlap.
HWY_INLINE int find_likeliest_texel(BitBlock8x8 texels) {
    const BitBlock8x8 inner =
        texels & (texels << 1) & (texels >> 1) & (texels << 8) & (texels >> 8);
    return std::countr_zero(inner != 0 ? inner : texels);
}

/// The lowest mip level at which one block covers `region`.
HWY_INLINE int find_covering_level(const PixelBox& region) {
    const int right = region.x1 - 1;
    const int bottom = region.y1 - 1;
    const int level = 29 - std::countl_zero(static_cast<unsigned>((right - region.x0) |
                                                                  (bottom - region.y0) | 7));
    return level + ((((right >> level) - (region.x0 >> level)) |
                     ((bottom >> level) - (region.y0 >> level))) >>
                    3);
}

/// Calls `on_pixels(x, y, candidates, window)` for pixel blocks of `source` until it returns true.
/// Bit `i + 8 j` of `candidates` is pixel (x + i, y + j). Every solid pixel in `region` that
/// overlaps the target is passed exactly once, along with some false positives.
template <class OnPixels>
HWY_INLINE bool traverse_blocks(const BitGrid& source, const PixelBox& region,
                                const BlockTest& test, const OnPixels& on_pixels) {
    struct Pending {
        BitBlock8x8 texels;
        int x;
        int y;
        int level;
    };
    std::array<Pending, BitGrid::level_count> stack;
    Pending* parent = stack.data();
    parent->texels = 0;

    int level = find_covering_level(region);
    int x = region.x0 >> level;
    int y = region.y0 >> level;

    for (;;) {
        const Window window = test.load_window(x, y, level);
        const BitBlock8x8 candidates = test.find_candidates(window) &
                                       source.levels[static_cast<unsigned>(level)].load_block(x, y);
        int bit = 0;
        if (level > 0 && candidates != 0) {
            *++parent = {candidates, x, y, level};
            bit = find_likeliest_texel(candidates);
        } else {
            if (candidates != 0 && on_pixels(x, y, candidates, window)) return true;
            while (parent->texels == 0) {
                if (parent == stack.data()) return false;
                --parent;
            }
            bit = std::countr_zero(parent->texels);
        }
        const Descent& descent = descents[static_cast<unsigned>(parent->level)];
        bit &= descent.align;
        parent->texels &= ~(descent.group << bit);
        x = (parent->x + (bit & 7)) << descent.levels_down;
        y = (parent->y + (bit >> 3)) << descent.levels_down;
        level = parent->level - descent.levels_down;
    }
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
