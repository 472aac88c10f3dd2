#pragma once

#include <optional>

#include <urto/body_id.hpp>
#include <urto/collider.hpp>

namespace urto {

struct Nearest {
    /// 0 if the two touch or overlap; the points are then one point that both cover.
    double distance = 0;
    Vec2 point_a{};
    Vec2 point_b{};
    /// What is nearest in `b`: the body of a world, the cell of a tile map, the pixel of its mask.
    BodyId body{};
    Pixel cell{};
    Pixel pixel{};
};

/// The distance and closest points; `std::nullopt` if the distance exceeds `limit`, or `limit` is
/// negative or NaN.
std::optional<Nearest> distance(Collider a, Collider b, double limit = no_limit);
std::optional<Nearest> distance(Vec2 a, Collider b, double limit = no_limit);

}  // namespace urto
