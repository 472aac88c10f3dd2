#include "query/traversal/pixel_pair.hpp"

#include "geometry/row_spans.hpp"
#include "query/traversal/candidate_blocks.hpp"
#include "query/traversal/span_scan.hpp"

namespace urto::detail {

bool PixelPair::hits_any_in_large_box(int x, int y, Vec2 center, const PixelBox& candidates) const {
    const RowSpans footprint(RoundedPolygon(compute_pixel_corners(a_to_b_, x, y), 0), Transform{});
    return visit_solid_under_shape(b_grid_, footprint, candidates, 0, [&](int i, int j) {
        return overlaps_on_axes_of_a(center, i, j);
    });
}

void visit_overlapping_pixels(const MaskInstance& a, const MaskInstance& b,
                              const PixelPair& predicate, FunctionRef<bool(Pixel)> visit) {
    visit_candidate_blocks(a, b, [&](int x, int y, BitBlock8x8 candidates, BitBlock8x8) {
        return visit_block_bits(x, y, candidates, [&](int i, int j) {
            return predicate.hits_any(i, j) && visit({i, j});
        });
    });
}

}  // namespace urto::detail
