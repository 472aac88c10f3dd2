#include "mover/depenetration.hpp"

#include <numbers>

#include <urto/contact.hpp>

#include "geometry/tolerance.hpp"
#include "geometry/trig.hpp"
#include "mover/primitive_filter.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/push_out/mtv_search.hpp"
#include "query/sweep/pair_search.hpp"
#include "query/traversal/swept_traversal.hpp"

namespace urto::detail {
namespace {

/// If the shortest push is not safe, this many directions in each quadrant are tried.
constexpr int directions_per_quadrant = 8;

/// The depth in pixels at which a body has entered solid: clear of that of a resting contact.
constexpr double entry_depth = 4 * penetration_threshold;
/// On its way out of drawn ground, a body may clip that ground's stair steps by this many pixels.
/// Passing through a pixel goes at least half a pixel deep.
constexpr double graze_depth = 0.49;

/// A set of primitives after a translation.
class TranslatedSet final : public CompoundCollider {
  public:
    TranslatedSet(const PrimitiveSet& source, Vec2 shift) : source_(source), shift_(shift) {}

    bool query_aabb(const Rect& area, PrimitiveVisitor visitor) const override {
        return source_.query_aabb(translate_aabb(area, -shift_), [&](const Primitive& primitive) {
            return visitor(TranslatedPrimitive(primitive, shift_).get_primitive());
        });
    }
    Rect compute_aabb() const override { return translate_aabb(source_.compute_aabb(), shift_); }

  private:
    const PrimitiveSet& source_;
    Vec2 shift_;
};

/// Visits, for each pair of primitives, a contact where a point of the moving body that started
/// free meets solid that started uncovered, until `visit` returns true.
bool visit_entries(const PrimitiveSet& body, Vec2 shift, Vec2 motion,
                   const PrimitiveFilter& obstacles, FunctionRef<bool(const SweepHit&)> visit) {
    if (motion == Vec2{}) return false;
    const auto overlaps_body = [&](BodyId id) {
        return obstacles.query_aabb(
            translate_aabb(body.compute_aabb(), shift), [&](const Primitive& primitive) {
                return primitive.body == id && overlaps_at(body, shift, PrimitiveSet(primitive));
            });
    };
    const auto find_entry = [&](const auto& pairs, const Primitive& b) {
        const bool may_graze = b.mask != nullptr && overlaps_body(b.body);
        const double depth = (may_graze ? graze_depth : entry_depth) * pairs.pixel;
        std::optional<SweepHit> entry;
        search_along_motion(
            pairs, motion, penetration_threshold * pairs.pixel, 1, [&](Pixel p, Pixel q) {
                const auto crossing =
                    pairs.difference.cast_ray(pairs.get_relative_position(p, q), motion, depth);
                if (!(crossing.enter >= 0 && crossing.enter < std::min(crossing.exit, 1.0)))
                    return 1.0;
                const Vec2 travel = motion * crossing.enter;
                const Vec2 point = pairs.find_point_on_b(p, q, travel, crossing.normal);
                const Vec2 shared = point - crossing.normal * (depth / 2);
                if (contains_point(obstacles, shared - travel) ||
                    contains_point(body, shared - shift))
                    return 1.0;
                entry = {.point = point, .normal = crossing.normal, .body = b.body, .cell = b.cell};
                return -1.0;
            });
        return entry && visit(*entry);
    };
    const auto sweep_aabb = [&](const Rect& aabb) {
        return merge_aabbs(aabb, translate_aabb(aabb, motion));
    };
    return body.query_aabb(body.compute_aabb(), [&](const Primitive& a) {
        return obstacles.query_aabb(
            sweep_aabb(translate_aabb(a.compute_aabb(), shift)), [&](const Primitive& b) {
                return with_pair_context(a, shift, b,
                                         [&](const auto& pairs) { return find_entry(pairs, b); });
            });
    });
}

/// Whether the body, moved by `push`, would still reach where it was: the limit of its own size.
bool is_within_body_size(const PrimitiveSet& body, Vec2 push) {
    push = push * (1 - unit_epsilon);
    const Rect aabb = body.compute_aabb();
    if (std::abs(push.x) > aabb.width() || std::abs(push.y) > aabb.height() ||
        length(push) > max_abs(aabb.max - aabb.min)) {
        return false;
    }
    // The AABB of a rotated body is larger than the body.
    const Primitive* only = body.get_single();
    if (only == nullptr) return true;
    if (const RoundedPolygon* shape = only->shape)
        return MinkowskiDifference(shape->vertices(), shape->vertices(), 2 * shape->radius())
                   .compute_signed_distance(push)
                   .distance <= 0;
    const Vec2 in_pixels = only->mask->to_grid * push;
    const PixelBox& solid = only->mask->grid->solid_aabb;
    return std::abs(in_pixels.x) <= solid.width() && std::abs(in_pixels.y) <= solid.height();
}

/// The width of `aabb` along a unit vector.
double compute_width_along(const Rect& aabb, Vec2 direction) {
    return std::abs(direction.x) * aabb.width() + std::abs(direction.y) * aabb.height();
}

/// Whether `push` takes most of the body through the solid that it overlaps, as when a crusher has
/// sunk into its head and the floor leaves only the way up.
bool passes_through_overlap(const PrimitiveSet& body, Vec2 shift, Vec2 push,
                            const PrimitiveFilter& solid) {
    const Rect aabb = translate_aabb(body.compute_aabb(), shift);
    const Vec2 direction = normalize(push);
    const double width = compute_width_along(aabb, direction);
    if (length(push) <= width / 2) return false;
    const std::optional<Contact> overlap = contact(TranslatedSet(body, shift), solid);
    if (!overlap) return false;
    // An overlap that reaches the trailing side of the body is being left, not crossed.
    const double overlap_start = dot(get_center(overlap->bounds) - get_center(aabb), direction) -
                                 compute_width_along(overlap->bounds, direction) / 2;
    return overlap_start > -width / 4 && dot(overlap->centroid - get_center(aabb), direction) > 0;
}

bool is_push_safe(const PrimitiveSet& body, Vec2 shift, Vec2 push, const PrimitiveFilter& solid) {
    return is_within_body_size(body, push) && !passes_through_overlap(body, shift, push, solid) &&
           !visit_entries(body, shift, push, solid, [](const SweepHit&) { return true; });
}

}  // namespace

std::optional<Vec2> find_safe_depenetration(const PrimitiveSet& body, Vec2 shift,
                                            const PrimitiveSet& obstacles, Vec2 up) {
    const Rect aabb = body.compute_aabb();
    const double size = max_abs(aabb.max - aabb.min);
    const PrimitiveFilter solid(obstacles);
    const auto is_safe = [&](Vec2 push) { return is_push_safe(body, shift, push, solid); };
    const std::optional<Vec2> shortest = find_mtv(body, shift, obstacles, size, false);
    if (!shortest || is_safe(*shortest)) return shortest;

    if (up == Vec2{}) up = {0, -1};
    std::optional<Vec2> best;
    for (int index = 0; index < directions_per_quadrant; ++index) {
        const Vec2 turn = compute_cos_sin(index * std::numbers::pi / (2 * directions_per_quadrant));
        const Vec2 first = up * turn.x + left_perp(up) * turn.y;
        for (const Vec2 direction : {first, right_perp(first), left_perp(first), -first}) {
            const double limit = best ? length(*best) * (1 - unit_epsilon) : size;
            const auto push = find_translation_along(body, shift, obstacles, direction, limit);
            if (push && is_safe(*push)) best = push;
        }
    }
    return best;
}

std::optional<Vec2> find_safe_lift(const PrimitiveSet& body, Vec2 shift,
                                   const PrimitiveSet& obstacles, Vec2 up, double limit) {
    const std::optional<Vec2> lift = find_translation_along(body, shift, obstacles, up, limit);
    return lift && is_push_safe(body, shift, *lift, PrimitiveFilter(obstacles)) ? lift
                                                                                : std::nullopt;
}

void visit_holding_contacts(const PrimitiveSet& unshifted_body, Vec2 shift,
                            const PrimitiveSet& obstacles,
                            FunctionRef<void(const SweepHit&)> visit) {
    const TranslatedSet shifted(unshifted_body, shift);
    const PrimitiveSet body(shifted);
    const PrimitiveFilter solid(obstacles);
    const std::optional<Contact> overlap = contact(body, solid);
    if (!overlap) return;
    solid.query_aabb(body.compute_aabb(), [&](const Primitive& primitive) {
        const std::optional<Contact> part = contact(body, PrimitiveSet(primitive));
        if (part) {
            visit({.point = part->centroid,
                   .normal = part->normal,
                   .body = primitive.body,
                   .cell = primitive.cell});
        }
        return false;
    });
    bool is_blocked = false;
    const auto visit_blockers = [&](double distance) {
        visit_entries(body, {}, overlap->normal * distance, solid, [&](const SweepHit& entry) {
            visit(entry);
            is_blocked = true;
            return false;
        });
    };
    // The width of the overlap underestimates the push that an irregular body needs.
    visit_blockers(compute_width_along(overlap->bounds, overlap->normal));
    if (!is_blocked) visit_blockers(compute_width_along(body.compute_aabb(), overlap->normal));
}

}  // namespace urto::detail
