#include "query/traversal/candidate_blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/traversal/candidate_blocks_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/traversal/block_traversal-inl.hpp"
#include "query/traversal/pixel_pair.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

void traverse_candidates(const MaskInstance& source, const MaskInstance& target,
                         CandidateVisitor visit) {
    const PixelBox region = compute_candidate_region(source, target);
    if (region.empty() || target.grid->solid_aabb.empty()) return;
    const Transform to_target = compute_grid_to_grid(source, target);
    const int gap = compute_level_gap(to_target);
    const BlockTest test(*target.grid, scale_to_level(to_target, gap), gap);
    traverse_blocks(*source.grid, region, test,
                    [&](int x, int y, BitBlock8x8 candidates, const Window& window) HWY_ATTR {
                        return visit(x, y, candidates,
                                     candidates & test.find_center_covered(window));
                    });
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(traverse_candidates);

bool can_sample(const MaskInstance& source, const MaskInstance& target) {
    // Small enough for the window, and large enough that `sample_error` stays under a source pixel.
    const Vec2 span =
        transform_half_extents(target.to_grid * get_linear_part(source.to_world), {1, 1});
    return std::max(span.x, span.y) < 1.7 && std::min(span.x, span.y) > 0.15;
}

void visit_candidate_blocks(const MaskInstance& source, const MaskInstance& target,
                            CandidateVisitor visit) {
    URTO_DISPATCH(traverse_candidates)(source, target, visit);
}

}  // namespace urto::detail
#endif
