#pragma once

#include <urto/detail/function_ref.hpp>
#include <urto/detail/mask_instance.hpp>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Whether the ratio of pixel sizes lets a block's window sample `target` at the pixel centers of
/// `source`.
bool can_sample(const MaskInstance& source, const MaskInstance& target);

/// Takes the 8x8 pixels from (x, y), where bit `i + 8 j` is pixel (x + i, y + j): the candidates
/// for overlap and, if `can_sample` holds, those among them whose centers are in the target to
/// within the sampling error. Returns true to stop.
using CandidateVisitor =
    FunctionRef<bool(int x, int y, BitBlock8x8 candidates, BitBlock8x8 center_covered)>;

/// Visits every solid pixel of `source` that overlaps `target`, and some false positives. It
/// reads the mip chain of `source`, not its rows.
void visit_candidate_blocks(const MaskInstance& source, const MaskInstance& target,
                            CandidateVisitor visit);

}  // namespace urto::detail
