#pragma once

#include <limits>
#include <variant>

#include <urto/detail/compound_collider.hpp>
#include <urto/shapes.hpp>
#include <urto/sprite.hpp>

namespace urto {

/// For a query's `limit`. It is finite, as a caller built with `-ffast-math` cannot name infinity.
inline constexpr double no_limit = std::numeric_limits<double>::max();

/// The operand of a query: a sprite, a shape, a tile map or a world converts to it. Like
/// `std::string_view`, it is for parameters and does not own its target.
class Collider {
  public:
    Collider(const Sprite& sprite) : target_(&sprite) {}
    Collider(const Circle& circle) : target_(&circle) {}
    Collider(const Box& box) : target_(&box) {}
    Collider(const Capsule& capsule) : target_(&capsule) {}
    Collider(const Polygon& polygon) : target_(&polygon) {}
    Collider(const Shape& shape)
        : target_(std::visit([](const auto& kind) -> Target { return &kind; }, shape)) {}
    Collider(const detail::CompoundCollider& compound) : target_(&compound) {}

  private:
    friend struct detail::Access;
    using Target = std::variant<const Sprite*, const Circle*, const Box*, const Capsule*,
                                const Polygon*, const detail::CompoundCollider*>;

    Target target_;
};

}  // namespace urto
