#pragma once

#include <algorithm>
#include <utility>

namespace urto::detail {

/// The columns [first, past) of the band of `x`, in the scan order of `find_first_overlap`.
inline std::pair<int, int> get_scan_band(int x, int offset_x) {
    const int first_in_a = x & -64;
    const int first_in_b = ((x - offset_x) & -64) + offset_x;
    return {std::max(first_in_a, first_in_b), std::min(first_in_a, first_in_b) + 64};
}

}  // namespace urto::detail
