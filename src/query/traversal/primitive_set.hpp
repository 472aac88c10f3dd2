#pragma once

#include <urto/collider.hpp>

#include "mask/primitive.hpp"

namespace urto::detail {

/// Any collider as a set of primitives. A sprite or a shape is one primitive, or none if it is
/// invalid or empty.
class PrimitiveSet final : public CompoundCollider {
  public:
    /// If the collider is a world or a view of one, `omitted_body` is left out.
    explicit PrimitiveSet(const Collider& collider, BodyId omitted_body = {});
    /// Refers to `primitive`, and does not own it.
    explicit PrimitiveSet(const Primitive& primitive) : primitive_(primitive) {}
    PrimitiveSet(const PrimitiveSet&) = delete;
    PrimitiveSet& operator=(const PrimitiveSet&) = delete;
    ~PrimitiveSet() = default;

    bool query_aabb(const Rect& area, PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;

    /// The primitive of a sprite or a shape; null for a compound collider, or if there is none.
    const Primitive* get_single() const {
        return primitive_.mask != nullptr || primitive_.shape != nullptr ? &primitive_ : nullptr;
    }

  private:
    RoundedPolygon shape_;
    Primitive primitive_;
    const CompoundCollider* compound_ = nullptr;
    BodyId omitted_body_;
};

/// The id of `other` if that is a single body of the world that `collider` views; otherwise null.
BodyId find_own_body(const Collider& collider, const Collider& other);

/// Calls `use` with the collider's primitives. A compound collider with only one, such as a body,
/// is passed as that primitive, which avoids repeated AABB queries.
void with_primitives(const Collider& collider, FunctionRef<void(const PrimitiveSet&)> use);

/// Calls `visit(primitive of a, primitive of b)` for the pairs whose AABBs may come within
/// `margin` of each other, until it returns true.
bool visit_primitive_pairs(const PrimitiveSet& a, const PrimitiveSet& b, double margin,
                           FunctionRef<bool(const Primitive&, const Primitive&)> visit);

}  // namespace urto::detail
