#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <urto/body_id.hpp>
#include <urto/detail/compound_collider.hpp>

namespace urto {

inline constexpr std::uint64_t all_categories = ~std::uint64_t{0};

/// Which bodies pair. Two do if each one's `category` shares a bit with the other's `mask`. Being
/// in the same group overrides that: always for a positive group, never for a negative one.
struct Filter {
    std::uint64_t category = 1;
    std::uint64_t mask = all_categories;
    std::int32_t group = 0;

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

/// Which bodies a query matches. By default, every body that is enabled.
struct QueryFilter {
    /// Unless it is `all_categories`, only bodies whose category shares a bit with this.
    std::uint64_t categories = all_categories;
    /// Only bodies that would pair with a body that had this filter.
    std::optional<Filter> pairs_with{};
    /// Bodies to exclude. The array is not copied.
    std::span<const BodyId> ignore{};
};

/// Some of a world's bodies, to pass to any query as a `Collider`. It reflects later changes to the
/// world, and must not outlive the world or its array of bodies to ignore.
class WorldView final : public detail::CompoundCollider {
  private:
    friend class World;
    WorldView(const detail::WorldCore& world, const QueryFilter& filter, BodyId self)
        : world_(&world), filter_(filter), self_(self) {}

    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;
    detail::WorldScope get_scope() const override { return {world_}; }

    const detail::WorldCore* world_;
    QueryFilter filter_;
    BodyId self_;
};

/// One body, enabled or not, to pass to any query as a `Collider`. It tracks the body, overlaps
/// nothing once the body is removed, and must not outlive the world. It is never its own obstacle
/// in `move_and_slide`, `sweep` or `push_out`.
class BodyView final : public detail::CompoundCollider {
  private:
    friend class World;
    BodyView(const detail::WorldCore& world, BodyId id) : world_(&world), id_(id) {}

    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;
    detail::WorldScope get_scope() const override { return {world_, id_}; }

    const detail::WorldCore* world_;
    BodyId id_;
};

}  // namespace urto
