#pragma once

#include <urto/body_id.hpp>
#include <urto/detail/function_ref.hpp>
#include <urto/geometry.hpp>

namespace urto::detail {

struct Primitive;
class WorldCore;

/// The world whose bodies a collider holds, and the body if it holds only one.
struct WorldScope {
    const WorldCore* world = nullptr;
    BodyId body{};
};

/// Returns true to stop. The primitive is valid only during the call.
using PrimitiveVisitor = FunctionRef<bool(const Primitive&)>;

/// A collider made of mask instances and convex shapes. Every query is written once against this
/// interface, so a sprite, a tile map and a world give the same results.
class CompoundCollider {
  public:
    /// Visits at least the primitives that intersect `area`, boundary included, each once and in a
    /// deterministic order. Returns whether the visitor stopped the query.
    virtual bool query_aabb(const Rect& area, PrimitiveVisitor visitor) const = 0;
    /// An AABB that contains every primitive.
    virtual Rect compute_aabb() const = 0;
    virtual WorldScope get_scope() const { return {}; }

  protected:
    CompoundCollider() = default;
    CompoundCollider(const CompoundCollider&) = default;
    CompoundCollider& operator=(const CompoundCollider&) = default;
    ~CompoundCollider() = default;
};

}  // namespace urto::detail
