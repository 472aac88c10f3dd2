#pragma once

#include <cstddef>
#include <optional>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The most regions that an MTV search queues. Any more overflow, and are searched later.
inline constexpr std::size_t max_queued_regions = 128;

/// The minimum translation vector (MTV) of `a`, from its position after `shift`, out of `b`.
/// `queue_capacity`, from 1 to `max_queued_regions`, is for tests of the overflow.
std::optional<Vec2> find_mtv(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b, double limit,
                             bool with_one_way, std::size_t queue_capacity = max_queued_regions);

/// The same along the unit vector `direction` only, ignoring one-way primitives.
std::optional<Vec2> find_translation_along(const PrimitiveSet& a, Vec2 shift, const PrimitiveSet& b,
                                           Vec2 direction, double limit);

}  // namespace urto::detail
