#pragma once

#include "query/contact/mask_contact.hpp"
#include "query/contact/overlap_region.hpp"

namespace urto::detail {

struct BoundaryIntegral {
    /// Exact, with the instantaneous gradient.
    OverlapRegion region;
    /// Valid if `can_sample(source, target)`.
    AreaSlopes slopes;
    /// Whether `target` covers the center of a solid pixel in a block on the boundary of `source`.
    bool has_covered_center = false;
};

inline double compute_max_entry(const Mat2& m) {
    return std::max(max_abs({m.a, m.b}), max_abs({m.c, m.d}));
}

/// Whether the pixels of two grids, which `to_target` relates, are close enough in size for
/// `integrate_boundary`. Its cost per edge of the coarser grid grows with their ratio.
inline bool can_integrate_boundary(const Mat2& to_target) {
    constexpr double max_ratio = 16;
    const double max_entry = compute_max_entry(to_target);
    return max_entry <= max_ratio * std::min(1.0, std::abs(determinant(to_target))) &&
           max_entry > 0;
}

/// The intersection of two masks by Green's theorem: its boundary is the edges of each mask that
/// are inside the other. With `may_overlap`, the slopes are valid only if the masks overlap.
BoundaryIntegral integrate_boundary(const MaskInstance& source, const MaskInstance& target,
                                    bool may_overlap);

}  // namespace urto::detail
