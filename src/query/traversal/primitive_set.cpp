#include "query/traversal/primitive_set.hpp"

#include "mask/access.hpp"

namespace urto::detail {

PrimitiveSet::PrimitiveSet(const Collider& collider, BodyId omitted_body)
    : omitted_body_(omitted_body) {
    std::visit(
        [this]<class T>(const T* target) {
            if constexpr (std::is_same_v<T, CompoundCollider>) {
                compound_ = target;
            } else if constexpr (std::is_same_v<T, Sprite>) {
                const MaskInstance& instance = Access::get_instance(*target);
                if (!instance.grid->solid_aabb.empty()) primitive_.mask = &instance;
            } else {
                shape_ = RoundedPolygon(*target);
                if (shape_.is_valid()) primitive_.shape = &shape_;
            }
        },
        Access::get_target(collider));
}

BodyId find_own_body(const Collider& collider, const Collider& other) {
    const auto get_scope = [](const Collider& from) {
        const auto* compound = std::get_if<const CompoundCollider*>(&Access::get_target(from));
        return compound != nullptr ? (*compound)->get_scope() : WorldScope{};
    };
    const WorldScope inner = get_scope(other);
    if (!inner.body) return {};
    const WorldScope outer = get_scope(collider);
    return outer.world == inner.world && !outer.body ? inner.body : BodyId{};
}

bool PrimitiveSet::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    if (omitted_body_) {
        return compound_->query_aabb(area, [&](const Primitive& primitive) {
            return primitive.body != omitted_body_ && visitor(primitive);
        });
    }
    if (compound_ != nullptr) return compound_->query_aabb(area, visitor);
    return get_single() != nullptr && visitor(primitive_);
}

Rect PrimitiveSet::compute_aabb() const {
    if (compound_ != nullptr) return compound_->compute_aabb();
    return get_single() != nullptr ? primitive_.compute_aabb() : Rect{};
}

void with_primitives(const Collider& collider, FunctionRef<void(const PrimitiveSet&)> use) {
    const PrimitiveSet primitives(collider);
    if (primitives.get_single() != nullptr) return use(primitives);
    const Rect aabb = primitives.compute_aabb();
    int count = 0;
    primitives.query_aabb(aabb, [&](const Primitive&) { return ++count > 1; });
    if (count != 1) return use(primitives);
    primitives.query_aabb(aabb, [&](const Primitive& only) {
        use(PrimitiveSet(only));
        return true;
    });
}

bool visit_primitive_pairs(const PrimitiveSet& a, const PrimitiveSet& b, double margin,
                           FunctionRef<bool(const Primitive&, const Primitive&)> visit) {
    if (const Primitive* only = a.get_single()) {
        if (b.get_single() != nullptr) return visit(*only, *b.get_single());
        return b.query_aabb(inflate_aabb(only->compute_aabb(), margin),
                            [&](const Primitive& primitive) { return visit(*only, primitive); });
    }
    return a.query_aabb(inflate_aabb(b.compute_aabb(), margin), [&](const Primitive& first) {
        return b.query_aabb(inflate_aabb(first.compute_aabb(), margin),
                            [&](const Primitive& second) { return visit(first, second); });
    });
}

}  // namespace urto::detail
