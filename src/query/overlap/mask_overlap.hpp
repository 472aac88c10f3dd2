#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <urto/detail/mask_instance.hpp>

namespace urto::detail {

/// The overlap predicate for two mask instances.
bool masks_overlap(const MaskInstance& a, const MaskInstance& b);

/// The same where pixel (x, y) of `a` lies exactly on (x + dx, y + dy) of `b`, for offsets within
/// 2^30.
bool masks_overlap(const BitGrid& a, const BitGrid& b, int dx, int dy);

/// The same, but with no result for masks of similar pixel sizes that no side of an 8-DOP
/// separates.
std::optional<bool> test_overlap_unless_close(const MaskInstance& a, const MaskInstance& b);

struct InstancePair {
    const MaskInstance* a;
    const MaskInstance* b;
};

/// The same for many pairs: `hits[i]` becomes 1 or 0.
void masks_overlap(std::span<const InstancePair> pairs, std::uint8_t* hits);

}  // namespace urto::detail
