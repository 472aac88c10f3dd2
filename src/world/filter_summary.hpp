#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <urto/world_view.hpp>

namespace urto::detail {

/// A conservative union of the filters of a set of bodies.
struct FilterSummary {
    std::uint64_t categories = 0;
    std::uint64_t masks = 0;
    std::int32_t lowest_group = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest_group = std::numeric_limits<std::int32_t>::min();

    friend bool operator==(const FilterSummary&, const FilterSummary&) = default;
};

inline FilterSummary summarize_filter(const Filter& filter) {
    return {filter.category, filter.mask, filter.group, filter.group};
}

inline FilterSummary merge_summaries(const FilterSummary& a, const FilterSummary& b) {
    return {a.categories | b.categories, a.masks | b.masks,
            std::min(a.lowest_group, b.lowest_group), std::max(a.highest_group, b.highest_group)};
}

/// Whether a body of one set may pair with a body of the other. It is exact for sets of one.
inline bool may_pair(const FilterSummary& a, const FilterSummary& b) {
    if (std::max({a.lowest_group, b.lowest_group, 1}) <=
        std::min(a.highest_group, b.highest_group)) {
        return true;
    }
    if (a.lowest_group < 0 && a.lowest_group == b.highest_group &&
        b.lowest_group == a.highest_group) {
        return false;
    }
    return (a.categories & b.masks) != 0 && (b.categories & a.masks) != 0;
}

/// Whether a query may match a body of the set. It is exact for a set of one.
inline bool may_match_query(const QueryFilter& query, const FilterSummary& set) {
    return (query.categories == all_categories || (query.categories & set.categories) != 0) &&
           (!query.pairs_with || may_pair(summarize_filter(*query.pairs_with), set));
}

}  // namespace urto::detail
