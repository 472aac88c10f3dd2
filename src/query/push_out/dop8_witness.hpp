#pragma once

#include "query/overlap/penetrating_pair.hpp"

namespace urto::detail {

/// What two 8-DOPs prove about their masks. At most one member is set.
struct Dop8Witness {
    bool is_separated = false;
    /// An extreme pixel of one mask, and the solid pixel of the other under its center.
    std::optional<ElementPair> pair;
};

/// Neither mask may be empty.
Dop8Witness find_dop8_witness(const MaskInstance& a, const MaskInstance& b);

}  // namespace urto::detail
