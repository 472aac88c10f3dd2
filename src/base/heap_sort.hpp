#pragma once

#include <algorithm>
#include <functional>

namespace urto::detail {

/// For short or usually sorted ranges. Each instantiation of `std::sort` is ten times the code.
template <class Range, class Key = std::identity>
void heap_sort(Range& items, Key key = {}) {
    if (std::ranges::is_sorted(items, {}, key)) return;
    std::ranges::make_heap(items, {}, key);
    std::ranges::sort_heap(items, {}, key);
}

}  // namespace urto::detail
