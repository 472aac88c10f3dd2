#include "query/contact/boundary_integral.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/contact/boundary_integral_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/contact/block_neighborhood-inl.hpp"
#include "query/contact/edge_clipper-inl.hpp"
#include "query/traversal/block_traversal-inl.hpp"
#include "query/traversal/pixel_pair.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

/// The identity of `extend_box`.
constexpr PixelBox inverted_box{Mask::max_side, Mask::max_side, 0, 0};

/// Extends `box` to the pixels that are bits of `columns` and `rows`, counted from (x, y).
HWY_INLINE void extend_box(PixelBox& box, int x, int y, std::uint64_t columns, std::uint64_t rows) {
    if (columns == 0) return;
    box = {std::min(box.x0, x + std::countr_zero(columns)),
           std::min(box.y0, y + std::countr_zero(rows)),
           std::max(box.x1, x + 64 - std::countl_zero(columns)),
           std::max(box.y1, y + 64 - std::countl_zero(rows))};
}

/// The pixels of `within` that touch the AABB of the transformed `box`.
HWY_INLINE PixelBox find_pixels_in_aabb(const Transform& transform, const PixelBox& box,
                                        const PixelBox& within) {
    const Rect rect = to_rect(box);
    const Columns axes = load_columns(transform);
    const Xy center = axes * get_center(rect) + load_xy(transform.tx);
    const Xy half = axes.abs() * ((rect.max - rect.min) * 0.5) + splat_xy(max_miss_depth);
    const Pixel first = to_pixel(hn::Floor(center - half));
    const Pixel end = to_pixel(hn::Ceil(center + half));
    return intersect_boxes({first.x, first.y, end.x, end.y}, within);
}

/// The transform from the pixel coordinates of `source` to those of `target`.
HWY_INLINE Transform compute_absolute_transform(const Operand& source, const Operand& target) {
    return make_transform(get_linear_part(source.to_other),
                          source.to_other * -to_point(source.origin) + to_point(target.origin));
}

/// Calls `visit(x, y, block, test, window)` for the blocks near `target` in `region` that have a
/// boundary within one pixel. Returns the bounding box of the pixels that `visit` returns, and of
/// the other blocks that are solid.
template <class Visit>
HWY_INLINE PixelBox visit_boundary_blocks(const Operand& source, const PixelBox& region,
                                          const Operand& target, const Visit& visit) {
    const Transform to_target = compute_absolute_transform(source, target);
    const int gap = compute_level_gap(to_target);
    const BlockTest test(target.grid, scale_to_level(to_target, gap), gap);
    const MipLevel pixels = source.grid.levels[0];
    PixelBox bounds = inverted_box;
    visit_nearby_blocks(
        source.grid, region, test, [&](int left, int top, BitBlock8x8 blocks) HWY_ATTR {
            BitBlock8x8 solid_blocks = 0;
            if (std::popcount(blocks) > 16) {
                solid_blocks = blocks & find_interior_blocks(pixels, left, top);
                blocks &= ~solid_blocks;
            }
            // Two loops, so that no branch depends on the pixels.
            std::array<BlockNeighborhood, 64> neighborhoods;
            BitBlock8x8 boundary_blocks = 0;
            for (; blocks != 0; blocks &= blocks - 1) {
                const int bit = std::countr_zero(blocks);
                const BlockNeighborhood block(pixels, left + 8 * (bit & 7), top + (bit & 56));
                neighborhoods[bit] = block;
                boundary_blocks |= static_cast<BitBlock8x8>(block.erode() != block.dilate()) << bit;
                solid_blocks |= (block.center & 1) << bit;
            }
            solid_blocks &= ~boundary_blocks;
            std::uint64_t columns = expand_bits(find_block_columns(solid_blocks));
            std::uint64_t rows = expand_bits(find_block_rows(solid_blocks));
            for (; boundary_blocks != 0; boundary_blocks &= boundary_blocks - 1) {
                const int bit = std::countr_zero(boundary_blocks);
                const int x = left + 8 * (bit & 7);
                const int y = top + (bit & 56);
                const BitBlock8x8 found =
                    visit(x, y, neighborhoods[bit], test, test.load_window(x, y, 0));
                columns |= find_block_columns(found) << (x - left);
                rows |= find_block_rows(found) << (y - top);
            }
            extend_box(bounds, left, top, columns, rows);
        });
    return bounds;
}

/// Adds the edges of `first` near `second` to `clipper`, and its samples to `result`.
/// Returns a bounding box of the intersection, in pixels of `first`.
HWY_INLINE PixelBox add_first_boundary(const Operand& first, const PixelBox& region,
                                       const Operand& second, EdgeClipper& clipper,
                                       BoundaryIntegral& result) {
    AreaSlopes slopes;
    BitBlock8x8 covered_centers = 0;
    const PixelBox shared =
        visit_boundary_blocks(first, add_border(region), second,
                              [&](int x, int y, const BlockNeighborhood& block,
                                  const BlockTest& test, const Window& window) HWY_ATTR {
                                  const BitBlock8x8 candidates = test.find_candidates(window);
                                  const BitBlock8x8 covered = test.find_center_covered(window);
                                  block.add_slopes(covered, slopes);
                                  covered_centers |= covered & block.center;
                                  clipper.add_block(x, y, block, candidates);
                                  return candidates & block.center;
                              });
    result.slopes = slopes;
    result.has_covered_center = covered_centers != 0;
    return shared;
}

/// Adds the edges of `second` that are inside the box `shared` of `first` to `clipper`.
HWY_INLINE void add_second_boundary(const Operand& first, const PixelBox& shared,
                                    const Operand& second, EdgeClipper& clipper) {
    // A pixel holds its top and left edges, so one more column and row hold the last ones.
    const PixelBox& solid = second.grid.solid_aabb;
    const PixelBox region = find_pixels_in_aabb(compute_absolute_transform(first, second), shared,
                                                {solid.x0, solid.y0, solid.x1 + 1, solid.y1 + 1});
    clipper.begin_second_operand();
    // Up to this size, clipping every edge costs less than culling.
    constexpr int max_unculled_side = 16;
    if (std::max(region.width(), region.height()) <= max_unculled_side) {
        for (int y = region.y0; y < region.y1; y += 8) {
            for (int x = region.x0; x < region.x1; x += 8) {
                clipper.add_block(x, y, BlockNeighborhood(second.grid.levels[0], x, y),
                                  make_column_mask(region.x1 - x) & make_row_mask(region.y1 - y));
            }
        }
    } else {
        visit_boundary_blocks(second, region, first,
                              [&](int x, int y, const BlockNeighborhood& block,
                                  const BlockTest& test, const Window& window) HWY_ATTR {
                                  clipper.add_block(x, y, block, test.find_candidates(window));
                                  return BitBlock8x8{};
                              });
    }
}

}  // namespace

BoundaryIntegral integrate_boundary_kernel(const MaskInstance& source, const MaskInstance& target,
                                           bool may_overlap) {
    // Masks whose AABBs are disjoint may still have slopes, so they need the larger region.
    const PixelBox region =
        may_overlap ? compute_candidate_region(source, target) : find_nearby_pixels(source, target);
    if (region.empty()) return {};
    const Transform to_target = compute_grid_to_grid(source, target);
    const Pixel source_origin{(region.x0 + region.x1) / 2, (region.y0 + region.y1) / 2};
    const Vec2 in_target = to_target * to_point(source_origin);
    // Only a pose whose rounding exceeds its masks puts `region` this far from `target`.
    if (!(max_abs(in_target) < 64.0 * Mask::max_side)) return {};
    const Pixel target_origin{static_cast<int>(in_target.x), static_cast<int>(in_target.y)};
    const Vec2 offset = in_target - to_point(target_origin);

    Mat2 forward = get_linear_part(to_target);
    const double min_entry = grid_parallel_epsilon * compute_max_entry(forward);
    const auto snap = [&](double entry) { return std::abs(entry) < min_entry ? 0 : entry; };
    forward = {snap(forward.a), snap(forward.b), snap(forward.c), snap(forward.d)};
    // Both operands derive from `forward`, so that their edges meet at the same points.
    const Mat2 backward = inverse(forward);
    const Transform to_source = make_transform(backward, -(backward * offset));
    const Transform to_world = make_transform(get_linear_part(source.to_world), {});
    const Operand first{*source.grid, source_origin, make_transform(forward, offset), to_world};
    const Operand second{*target.grid, target_origin, to_source, to_world * to_source};

    SegmentSums sums;
    EdgeClipper clipper(first, second, sums);
    BoundaryIntegral result;
    const PixelBox shared = add_first_boundary(first, region, second, clipper, result);
    if (shared.empty()) return result;
    add_second_boundary(first, shared, second, clipper);
    clipper.flush_edges();
    result.region = sums.compute_region(source.to_world * to_point(source_origin));
    return result;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(integrate_boundary_kernel);

BoundaryIntegral integrate_boundary(const MaskInstance& source, const MaskInstance& target,
                                    bool may_overlap) {
    return URTO_DISPATCH(integrate_boundary_kernel)(source, target, may_overlap);
}

}  // namespace urto::detail
#endif
