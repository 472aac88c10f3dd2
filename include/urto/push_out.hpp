#pragma once

#include <optional>

#include <urto/collider.hpp>

namespace urto {

/// The minimum translation vector (MTV) that separates `a` from all of `b`: zero if they do not
/// overlap, and `std::nullopt` if it is longer than `limit`, or `limit` is negative or NaN. Ties go
/// to the smallest y, then the smallest x. A long search returns a translation within 0.4 pixel of
/// the shortest length.
std::optional<Vec2> push_out(Collider a, Collider b, double limit = no_limit);

}  // namespace urto
