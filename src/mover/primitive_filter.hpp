#pragma once

#include <optional>

#include "query/traversal/primitive_set.hpp"

namespace urto::detail {

/// The solid primitives of a set, or the one-way primitives of one of its bodies.
class PrimitiveFilter final : public CompoundCollider {
  public:
    explicit PrimitiveFilter(const PrimitiveSet& source, std::optional<BodyId> one_way_body = {})
        : source_(source), one_way_body_(one_way_body) {}

    bool query_aabb(const Rect& area, PrimitiveVisitor visitor) const override {
        return source_.query_aabb(area, [&](const Primitive& primitive) {
            const bool matches =
                primitive.one_way ? one_way_body_ == primitive.body : !one_way_body_;
            return matches && visitor(primitive);
        });
    }
    Rect compute_aabb() const override { return source_.compute_aabb(); }

  private:
    const PrimitiveSet& source_;
    std::optional<BodyId> one_way_body_;
};

}  // namespace urto::detail
