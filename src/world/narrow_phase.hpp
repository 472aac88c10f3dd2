#pragma once

#include <cstdint>
#include <span>

#include <urto/detail/memory.hpp>

#include "world/bodies.hpp"

namespace urto::detail {

/// Two body indices in one word, ordered by the lower index and then by the higher.
using PairKey = std::uint64_t;

inline PairKey make_pair_key(std::uint32_t a, std::uint32_t b) {
    return std::min(PairKey{a} << 32U | b, PairKey{b} << 32U | a);
}
inline IndexPair split_pair_key(PairKey key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

/// The unordered output of one job of a step.
struct JobResults {
    Vector<PairKey> overlapping;
    /// Filled only if `GeometryPool::whole_frames()`.
    Vector<PairKey> aabbs_only;
};

/// Applies the filters and the overlap predicate to pairs from the broad phase.
struct NarrowPhase {
    const Bodies& bodies;
    /// The pairs of the previous step.
    std::span<const BodyPair> old_pairs;

    void test(std::span<const IndexPair> pairs, JobResults& job_results) const;
};

}  // namespace urto::detail
