#pragma once

#include <optional>

#include "mover/mover_context.hpp"

namespace urto::detail {

/// Casts the body against the solid obstacles.
std::optional<MoverHit> cast_body(const MoverContext& context, Vec2 from, Vec2 motion);

/// The position that the body reaches, with or without a hit.
Vec2 cast_to_position(const MoverContext& context, Vec2 from, Vec2 motion);

/// The search for what holds a body that is at `position`, and has just come from `previous`.
struct SupportQuery {
    Vec2 position;
    /// How far below to search.
    double drop = 0;
    Vec2 previous = position;
    bool with_solid = true;
    bool with_one_way = true;
};

/// Casts the body down. It also finds a one-way surface that the feet have sunk into or crossed
/// since `previous`, and the hit is then above `position`.
std::optional<MoverHit> cast_to_support(const MoverContext& context, const SupportQuery& query);

}  // namespace urto::detail
