// A world, or a subset of its bodies, as a `CompoundCollider` for queries.

#include <urto/world_view.hpp>

#include <urto/world.hpp>

#include "query/overlap/primitive_overlap.hpp"
#include "query/traversal/primitive_set.hpp"
#include "world/world_core.hpp"

namespace urto {

using namespace detail;

bool World::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    return core_->query_aabb(area, {}, {}, visitor);
}

Rect World::compute_aabb() const { return core_->compute_aabb(); }

WorldView World::view(const QueryFilter& filter) const { return {*core_, filter, {}}; }

WorldView World::others(BodyId id, std::span<const BodyId> ignore) const {
    if (!contains(id)) return view({.categories = 0});
    return {*core_, {.ignore = ignore}, id};
}

BodyView World::body(BodyId id) const { return {*core_, id}; }

bool WorldView::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    if (!self_) return world_->query_aabb(area, filter_, {}, visitor);
    if (!world_->bodies.contains(self_)) return false;
    QueryFilter filter = filter_;
    filter.pairs_with = world_->bodies.extras[self_.index].get_filter();
    return world_->query_aabb(area, filter, self_, visitor);
}

Rect WorldView::compute_aabb() const { return world_->compute_aabb(); }

bool BodyView::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    const Bodies& bodies = world_->bodies;
    return bodies.contains(id_) && bodies.query_aabb(bodies.posed[id_.index], id_, area, visitor);
}

Rect BodyView::compute_aabb() const {
    const Bodies& bodies = world_->bodies;
    return bodies.contains(id_) ? bodies.compute_aabb(bodies.posed[id_.index]) : Rect{};
}

void World::query(Collider probe, const QueryFilter& filter, std::vector<BodyHit>& hits) const {
    hits.clear();
    const PrimitiveSet primitives(probe);
    core_->query_aabb(primitives.compute_aabb(), filter, {}, [&](const Primitive& primitive) {
        const auto overlaps_primitive = [&](const Primitive& part) {
            return primitives_overlap(part, primitive);
        };
        const Primitive* single = primitives.get_single();
        if (single != nullptr
                ? overlaps_primitive(*single)
                : primitives.query_aabb(primitive.compute_aabb(), overlaps_primitive)) {
            hits.push_back({primitive.body, primitive.cell});
        }
        return false;
    });
}

void World::query(Vec2 point, const QueryFilter& filter, std::vector<BodyHit>& hits) const {
    hits.clear();
    if (!is_finite_and_bounded(point)) return;
    core_->query_aabb({point, point}, filter, {}, [&](const Primitive& primitive) {
        if (primitive_contains(primitive, point)) hits.push_back({primitive.body, primitive.cell});
        return false;
    });
}

std::vector<BodyHit> World::query(Collider probe, const QueryFilter& filter) const {
    std::vector<BodyHit> hits;
    query(probe, filter, hits);
    return hits;
}

std::vector<BodyHit> World::query(Vec2 point, const QueryFilter& filter) const {
    std::vector<BodyHit> hits;
    query(point, filter, hits);
    return hits;
}

}  // namespace urto
