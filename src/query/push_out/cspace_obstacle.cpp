#include "query/push_out/cspace_obstacle.hpp"

#include <utility>

namespace urto::detail {
namespace {

/// The support distance of `box` along `direction`, less that of its first element.
double compute_extra_support(const ConvexElements& elements, const PixelBox& box, Vec2 direction) {
    const Vec2 steps = transpose(elements.axes) * direction;
    // Twice the positive part, which compiles with no branch.
    return dot(steps + Vec2{std::abs(steps.x), std::abs(steps.y)},
               Vec2{box.width() - 1.0, box.height() - 1.0} * 0.5);
}

/// The polygon of `box` relative to its first element, with no radius.
RoundedPolygon make_box_polygon(const ConvexElements& elements, const PixelBox& box) {
    if (elements.mask == nullptr) return {elements.vertices(), 0};
    const Mat2 axes = elements.axes * Mat2{1.0 * box.width(), 0, 0, 1.0 * box.height()};
    return {compute_pixel_corners(make_transform(axes, {}), 0, 0), 0};
}

/// Approximates a rounded corner by chords, from the normal `from` to the normal `to`, with a
/// vertex at the normal `split` if that lies between them.
void add_chords(CSpaceObstacle& obstacle, Vec2 corner, double radius, Vec2 from, Vec2 to,
                Vec2 split) {
    const auto add_arc = [&](Vec2 first, Vec2 last) {
        // Halving keeps every chord under a half turn.
        const Vec2 middle = dot(first, last) > 0 ? normalize(first + last)
                            : first == last      ? -first
                                                 : normalize(right_perp(last - first));
        for (const Vec2 end : {first, last}) {
            const Vec2 normal = normalize(end + middle);
            obstacle.sides.push_back({normal, dot(normal, corner + end * radius)});
        }
    };
    if (cross(from, split) > 0 && cross(split, to) > 0) {
        add_arc(from, split);
        from = split;
    }
    add_arc(from, to);
}

/// Adds the sides of a rounded `difference` in which `origin` represents zero translation.
void add_rounded_sides(CSpaceObstacle& obstacle, const MinkowskiDifference& difference, Vec2 origin,
                       Vec2 translation) {
    const double radius = difference.radius();
    const auto [distance, normal] = difference.compute_signed_distance(origin + translation);
    obstacle.to_boundary = normal * -distance;
    const std::span<const MinkowskiDifference::Edge> edges = difference.edges();
    if (edges.size() == 1) {
        add_chords(obstacle, edges[0].start - origin, radius, normal, -normal, {});
        add_chords(obstacle, edges[0].start - origin, radius, -normal, normal, {});
        return;
    }
    Vec2 previous = edges.back().normal;
    for (const MinkowskiDifference::Edge& edge : edges) {
        add_chords(obstacle, edge.start - origin, radius, std::exchange(previous, edge.normal),
                   edge.normal, normal);
        obstacle.sides.push_back({edge.normal, edge.offset + radius - dot(edge.normal, origin)});
    }
}

}  // namespace

void CSpaceObstacle::assign(const ElementPairContext& pairs, const PixelBox& box_a,
                            const PixelBox& box_b, Vec2 translation) {
    const Vec2 origin = pairs.get_relative_position({box_a.x0, box_a.y0}, {box_b.x0, box_b.y0});
    sides.clear();
    to_boundary = {};
    inset = obstacle_inset * pairs.pixel;
    blocking_depth = get_blocking_depth(pairs);
    if (pairs.difference.radius() == 0) {
        for (const MinkowskiDifference::Edge& edge : pairs.difference.edges()) {
            const double offset = edge.offset +
                                  compute_extra_support(pairs.a, box_a, -edge.normal) +
                                  compute_extra_support(pairs.b, box_b, edge.normal);
            sides.push_back({edge.normal, offset - dot(edge.normal, origin)});
        }
    } else {
        add_rounded_sides(*this,
                          {make_box_polygon(pairs.a, box_a).vertices(),
                           make_box_polygon(pairs.b, box_b).vertices(), pairs.difference.radius()},
                          origin, translation);
    }
    double max_depth = 0;
    for (const HalfPlane& side : sides)
        max_depth = std::max(max_depth, side.offset - dot(side.normal, translation));
    extent = max_depth;
}

bool CSpaceObstacle::blocks(Vec2 translation) const {
    double min_depth = infinity;
    for (const HalfPlane& side : sides)
        min_depth = std::min(min_depth, side.offset - dot(side.normal, translation));
    return min_depth >= blocking_depth;
}

}  // namespace urto::detail
