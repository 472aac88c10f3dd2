// Unlike a sweep, these casts keep the outermost of the contacts that tie. A decision that reads
// both does not depend on which side either is on.

#include "mover/mover_cast.hpp"

#include <array>
#include <utility>

#include "mover/primitive_filter.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/surface_normal/contour_tracer.hpp"
#include "query/sweep/pair_search.hpp"
#include "query/traversal/swept_traversal.hpp"

namespace urto::detail {
namespace {

/// The range along `tangent` of the element's vertices that are farthest along `direction`.
Span compute_face_span(const ConvexElements& elements, Vec2 direction, Vec2 tangent,
                       double tolerance) {
    const double support = elements.compute_support(direction) - elements.radius;
    Span span;
    for (const Vec2 vertex : elements.vertices()) {
        if (dot(vertex, direction) < support - tolerance) continue;
        span = {std::min(span.left, dot(vertex, tangent)),
                std::max(span.right, dot(vertex, tangent))};
    }
    return span;
}

/// The normal of a polygon's most upward edge at a point of its boundary; zero for a round shape.
Vec2 find_top_normal(const RoundedPolygon& shape, Vec2 point, Vec2 up, double tolerance) {
    std::optional<Vec2> top;
    Vec2 from = shape.vertices().back();
    for (const Vec2 to : shape.vertices()) {
        const Vec2 normal = normalize(right_perp(to - from));
        if (length(point - find_closest_on_segment(point, from, to)) <= tolerance &&
            (!top || dot(normal, up) > dot(*top, up)))
            top = normal;
        from = to;
    }
    return top.value_or(Vec2{});
}

/// Collects the first contacts of the body as it moves from `from` along a unit vector. Distances
/// are measured from there, and are negative for a one-way surface above the feet.
class ContactCollector {
  public:
    ContactCollector(const MoverContext& context, Vec2 from, Vec2 direction, double max_distance)
        : context_(context), from_(from), direction_(direction), limit_(max_distance) {}

    /// `query` is null to ignore one-way primitives.
    std::optional<MoverHit> run(const SupportQuery* query) {
        const double max_distance = limit_;
        finds_slide_range_ = query == nullptr;
        const Vec2 motion = direction_ * max_distance;
        const auto cast_part = [&](const Primitive& part) {
            Rect aabb = translate_aabb(part.compute_aabb(), from_);
            if (query != nullptr) {
                const double fall = std::max(dot(query->previous - from_, context_.up), 0.0);
                aabb = merge_aabbs(aabb, translate_aabb(aabb, context_.up * fall));
            }
            visit_along_motion(context_.obstacles, aabb, motion, [&](const Primitive& obstacle) {
                if (obstacle.one_way ? query != nullptr && query->with_one_way
                                     : query == nullptr || query->with_solid)
                    cast_primitive(part, obstacle, obstacle.one_way ? query : nullptr);
                return max_distance > 0 ? std::max(limit_, 0.0) / max_distance : 1;
            });
            return false;
        };
        context_.body.query_aabb(context_.body_aabb, cast_part);
        std::optional<MoverHit> hit;
        if (first_distance_ == infinity) return hit;

        hit.emplace();
        const SurfaceContact& first = contacts_[0];
        const SurfaceContact& last = contacts_[1];
        // A gap that is only rounding stays, so that a body at rest has no offset at all.
        hit->position = std::abs(touch_distance_) > first.epsilon
                            ? from_ + direction_ * touch_distance_
                            : from_;
        hit->contacts.push_back(first);
        if (are_one_patch(first, last)) {
            hit->contacts[0].point = (first.point + last.point) / 2;
        } else {
            hit->contacts.push_back(last);
        }
        return hit;
    }

  private:
    /// A pair of elements that is among the first to reach the penetration threshold.
    struct Extreme {
        Pixel body_pixel{};
        Pixel obstacle_pixel{};
        Vec2 face{};
        /// Its coordinate across the motion: negated for the second extreme, so the least wins.
        double key = infinity;
        bool is_described = true;
    };

    /// Whether one contact between the two can stand for both, which saves tracing a contour.
    bool are_one_patch(const SurfaceContact& a, const SurfaceContact& b) const {
        if (!are_same_direction(a.face, b.face) ||
            std::abs(dot(a.face, b.point - a.point)) > a.get_tolerance())
            return false;
        const double distance = length(b.point - a.point) / a.pixel;
        return distance < stair_height + contact_tolerance ||
               (a.mask.grid != nullptr && a.body == b.body &&
                distance < smoothing_pixels - contact_tolerance &&
                contains_point(context_.obstacles,
                               (a.point + b.point) / 2 - a.face * (a.fine_pixel / 2)));
    }

    void cast_primitive(const Primitive& part, const Primitive& obstacle,
                        const SupportQuery* query) {
        std::optional<AlignedBody::Candidates> candidates;
        if (obstacle.mask != nullptr && query == nullptr) {
            if (!(limit_ > 0)) return;
            candidates =
                context_.aligned_body.find_candidates(*obstacle.mask, from_, direction_ * limit_);
            if (candidates && candidates->empty()) return;
        }
        SurfaceContact contact{
            .body = obstacle.body, .cell = obstacle.cell, .one_way = obstacle.one_way};
        contact.fine_pixel = contact.pixel = compute_pair_pixel(part, obstacle);
        for (const MaskInstance* mask : {part.mask, obstacle.mask}) {
            if (mask != nullptr)
                contact.pixel = std::max<double>(contact.pixel, mask->min_pixel_size);
        }
        if (obstacle.mask != nullptr) {
            contact.mask = *obstacle.mask;
        } else {
            contact.pixel = context_.get_shape_pixel(part, obstacle);
        }
        double start = 0;
        if (query != nullptr) {
            const Vec2 back = query->previous - from_;
            start = -(context_.get_sink_distance(contact.pixel) +
                      std::max(dot(back, context_.up), 0.0) +
                      std::abs(dot(back, context_.right)) * context_.slope.y / context_.slope.x);
        }
        if (!(limit_ > start)) return;
        with_pair_context(part, from_ + direction_ * start, obstacle, [&](const auto& pairs) {
            contact.epsilon = pairs.epsilon;
            cast_elements(pairs, part, obstacle, contact, start, query, candidates);
        });
    }

    template <class Context>
    void cast_elements(const Context& pairs, const Primitive& part, const Primitive& obstacle,
                       SurfaceContact& contact, double start, const SupportQuery* query,
                       const std::optional<AlignedBody::Candidates>& candidates) {
        const double inset = sweep_depth * pairs.pixel;
        const double tie_distance = contact.get_tolerance();
        const double size = limit_ - start;
        const auto describe = [&](Pixel p, Pixel q, Vec2 face, double distance) {
            contact.face = contact.normal = face;
            contact.obstacle_pixel = q;
            contact.point = pairs.find_point_on_b(p, q, direction_ * (distance - start), face);
            if (obstacle.shape != nullptr) choose_shape_normal(contact, *obstacle.shape);
        };
        const auto consider_pair = [&](Pixel p, Pixel q) {
            const auto get_limit = [&] { return std::min((limit_ - start) / size, 1.0); };
            const Vec2 position = pairs.get_relative_position(p, q);
            auto interval = pairs.difference.cast_ray(position, direction_, inset);
            const double distance = start + std::max(interval.enter, 0.0);
            if (!(distance < start + interval.exit && distance < limit_)) return get_limit();
            bool is_on_corner = true;
            if (interval.enter < 0) {
                // It starts at the very threshold, so only going deeper is a hit.
                interval.normal = pairs.difference.compute_signed_distance(position).normal;
                if (query != nullptr || dot(interval.normal, direction_) >= 0) return get_limit();
            } else {
                is_on_corner =
                    pairs.difference
                        .find_adjacent_face(interval, position + direction_ * interval.enter, inset)
                        .depth < 3 * inset;
            }
            const double touch_distance =
                query != nullptr || distance < first_distance_
                    ? start +
                          std::max(pairs.difference.cast_ray(position, direction_, 0).enter, 0.0)
                    : distance;
            if (query != nullptr) {
                describe(p, q, interval.normal, touch_distance);
                if (!holds_feet(part, contact, from_ + direction_ * touch_distance,
                                query->previous))
                    return get_limit();
            }

            // A face comes before a corner, as a corner may be only a seam.
            if (distance < first_distance_ - tie_distance || (are_on_corners_ && !is_on_corner)) {
                extremes_ = {};
                are_on_corners_ = is_on_corner;
            }
            if (distance < first_distance_) {
                first_distance_ = distance;
                touch_distance_ = std::min(touch_distance, distance);
                limit_ = std::min(limit_, distance + tie_distance);
            }
            if (is_on_corner != are_on_corners_) return get_limit();
            const auto get_center = [](const ConvexElements& elements, Pixel pixel) {
                return elements.origin + elements.axes * (to_point(pixel) + Vec2{0.5, 0.5});
            };
            const double key = cross(direction_, get_center(pairs.a, p) + get_center(pairs.b, q));
            if (key < extremes_[0].key) extremes_[0] = {p, q, interval.normal, key, false};
            if (-key < extremes_[1].key) extremes_[1] = {p, q, interval.normal, -key, false};
            return get_limit();
        };
        if (candidates) {
            for (const ElementPair& pair : *candidates) consider_pair(pair.a, pair.b);
        } else {
            search_along_motion(pairs, direction_ * size, inset, 1, consider_pair);
        }
        for (std::size_t i = 0; i < extremes_.size(); ++i) {
            Extreme& extreme = extremes_[i];
            if (std::exchange(extreme.is_described, true)) continue;
            describe(extreme.body_pixel, extreme.obstacle_pixel, extreme.face, touch_distance_);
            contacts_[i] = contact;
            if (!finds_slide_range_) continue;
            const Vec2 tangent = left_perp(extreme.face);
            const double offset = dot(
                tangent, pairs.get_relative_position(extreme.body_pixel, extreme.obstacle_pixel) +
                             direction_ * (touch_distance_ - start));
            const Span own = compute_face_span(pairs.a, -extreme.face, tangent, inset);
            const Span other = compute_face_span(pairs.b, extreme.face, tangent, inset);
            contacts_[i].slide_range = {other.left - own.right - offset,
                                        other.right - own.left - offset};
        }
    }

    /// A round body meets the corner of a step at any angle. The surface is then the step's top.
    void choose_shape_normal(SurfaceContact& contact, const RoundedPolygon& shape) const {
        if (context_.body_radius == 0 && context_.is_walkable(contact.face)) return;
        const Vec2 top =
            find_top_normal(shape, contact.point, context_.up, contact.get_tolerance());
        if (dot(contact.face, context_.up) > unit_epsilon && context_.is_walkable(top) &&
            !contains_point(PrimitiveFilter(context_.obstacles),
                            contact.point + (top * 4 - contact.face) * contact.get_tolerance()))
            contact.normal = top;
    }

    /// Whether a one-way contact is between the top of a walkable surface and the body's feet.
    bool holds_feet(const Primitive& part, SurfaceContact& contact, Vec2 position, Vec2 previous) {
        // Probes just above and below the contact, each on the far side of its face.
        const Vec2 probe = (context_.up - contact.face / 4) * (contact.fine_pixel / 4);
        if (dot(contact.face, context_.up) <= unit_epsilon ||
            primitive_contains(part, contact.point - position - probe) ||
            contains_point(PrimitiveFilter(context_.obstacles, contact.body),
                           contact.point + probe))
            return false;
        if (contact.mask.grid != nullptr) {
            // Adjacent contacts share one trace of the contour.
            if (!(max_abs(contact.point - traced_point_) <= 2 * stair_height * contact.pixel)) {
                context_.smooth_normal(contact, context_.up);
                traced_point_ = contact.point;
                traced_normal_ = contact.normal;
            }
            contact.normal = traced_normal_;
        }
        if (!context_.is_walkable(contact.normal) ||
            (context_.drop_point &&
             contact.is_coplanar(*context_.drop_point, stair_height * contact.pixel)))
            return false;
        const double depth = context_.compute_depth_below(contact, position);
        const double previous_depth =
            depth + dot(position - previous, contact.normal) / dot(contact.normal, context_.up);
        // The stairs of a drawn slope stand out from its plane; a level surface has none.
        const double stair_fraction =
            contact.mask.grid != nullptr
                ? std::min(4 * std::abs(dot(contact.normal, context_.right)), 1.0)
                : 0;
        return std::max(depth, previous_depth) <= context_.get_sink_distance(contact.pixel) +
                                                      stair_fraction * stair_height * contact.pixel;
    }

    const MoverContext& context_;
    Vec2 from_;
    Vec2 direction_;
    double limit_;
    /// Where the first pair reaches the threshold, and where its depth was zero.
    double first_distance_ = infinity;
    double touch_distance_ = 0;
    bool are_on_corners_ = true;
    bool finds_slide_range_ = false;
    std::array<Extreme, 2> extremes_{};
    std::array<SurfaceContact, 2> contacts_{};
    Vec2 traced_point_{infinity, infinity};
    Vec2 traced_normal_{};
};

}  // namespace

std::optional<MoverHit> cast_body(const MoverContext& context, Vec2 from, Vec2 motion) {
    const double distance = length(motion);
    if (!(distance > min_length)) return std::nullopt;
    return ContactCollector(context, from, motion / distance, distance).run(nullptr);
}

Vec2 cast_to_position(const MoverContext& context, Vec2 from, Vec2 motion) {
    const std::optional<MoverHit> hit = cast_body(context, from, motion);
    return hit ? hit->position : from + motion;
}

std::optional<MoverHit> cast_to_support(const MoverContext& context, const SupportQuery& query) {
    std::optional<MoverHit> hit =
        ContactCollector(context, query.position, -context.up, query.drop).run(&query);
    // A one-way surface does not lift a body into a ceiling.
    if (hit && dot(hit->position - query.position, context.up) > 0 &&
        cast_body(context, query.position, hit->position - query.position))
        hit = query.with_solid ? cast_body(context, query.position, context.up * -query.drop)
                               : std::nullopt;
    return hit;
}

}  // namespace urto::detail
