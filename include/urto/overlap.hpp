#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <urto/collider.hpp>
#include <urto/result.hpp>
#include <urto/sprite.hpp>

namespace urto {

/// Whether solid pixels of the two share area. Sharing only an edge or a corner is a miss.
bool overlaps(const Sprite& a, const Sprite& b);
bool overlaps(Collider a, Collider b);

/// Whether the point is in a solid pixel or a shape. A point on an edge belongs to whatever lies
/// to the right of it, or else below it.
bool overlaps(Vec2 point, Collider collider);
bool overlaps(Collider collider, Vec2 point);

/// Two indices into an array of sprites.
struct IndexPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

/// Tests many pairs at once: `hits[i]` becomes 1 if the sprites of `pairs[i]` overlap, else 0.
/// Fails, writing nothing, if an index is out of range or `hits` is shorter than `pairs`.
Status overlaps(std::span<const Sprite> sprites, std::span<const IndexPair> pairs,
                std::span<std::uint8_t> hits);

/// A solid pixel of the mask of `a` that overlaps `b`; `std::nullopt` unless `overlaps(a, b)`. If
/// there are several, which one is unspecified.
std::optional<Pixel> find_overlapping_pixel(const Sprite& a, const Sprite& b);

}  // namespace urto
