#include "query/traversal/convex_elements.hpp"

#include "geometry/row_spans.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

/// The range along `tangent` of the polygon's support feature in `direction`.
Span compute_support_span(std::span<const Vec2> vertices, Vec2 direction, Vec2 tangent,
                          double tolerance) {
    double support = -infinity;
    for (const Vec2 vertex : vertices) support = std::max(support, dot(vertex, direction));
    Span span;
    for (const Vec2 vertex : vertices) {
        // Arithmetic in place of a branch, which would be unpredictable.
        const double exclusion =
            std::copysign(infinity, support - tolerance - dot(vertex, direction) - min_divisor);
        span = {std::min(span.left, std::max(dot(vertex, tangent), exclusion)),
                std::max(span.right, std::min(dot(vertex, tangent), -exclusion))};
    }
    return span;
}

/// The same for the pixel whose sides are the columns of `axes`, in closed form.
Span compute_support_span(const Mat2& axes, Vec2 direction, Vec2 tangent, double tolerance) {
    Span span{0, 0};
    for (const Vec2 side : {Vec2{axes.a, axes.b}, Vec2{axes.c, axes.d}}) {
        // Each is 0 for the start of the side or 1 for its end. They differ if both are in the
        // feature.
        const double height = dot(side, direction);
        const double first = 0.5 - std::copysign(0.5, tolerance - height);
        const double last = 0.5 + std::copysign(0.5, tolerance + height);
        const double width = dot(side, tangent);
        span = {span.left + std::min(first * width, last * width),
                span.right + std::max(first * width, last * width)};
    }
    return span;
}

/// `Element` is the vertices or the axes of the element that faces `b`.
template <class Element>
Vec2 find_facing_midpoint(const Element& element, Vec2 offset, const ConvexElements& b, Vec2 normal,
                          double tolerance) {
    const Vec2 tangent = left_perp(normal);
    const double shift = dot(offset, tangent);
    const Span span_a = compute_support_span(element, -normal, tangent, tolerance);
    const Span span_b = b.mask != nullptr
                            ? compute_support_span(b.axes, normal, tangent, tolerance)
                            : compute_support_span(b.vertices(), normal, tangent, tolerance);
    const double midpoint = (std::max(span_a.left + shift, span_b.left) +
                             std::min(span_a.right + shift, span_b.right)) /
                            2;
    return tangent * std::min(std::max(midpoint, span_b.left), span_b.right) +
           normal * b.compute_support(normal);
}

}  // namespace

void ConvexElements::assign_shape(const RoundedPolygon& shape, Vec2 shift) {
    const Vec2 first = shape.vertices()[0];
    origin = first + shift;
    radius = shape.radius();
    for (const Vec2 vertex : shape.vertices()) vertices_.push_back(vertex - first);
}

void ConvexElements::list_pixel_corners() const {
    for (const Vec2 vertex : compute_pixel_corners(make_transform(axes, {}), 0, 0))
        vertices_.push_back(vertex);
}

double ConvexElements::compute_support(Vec2 direction) const {
    if (mask != nullptr) {
        const Vec2 heights = transpose(axes) * direction;
        return (heights.x + std::abs(heights.x) + (heights.y + std::abs(heights.y))) / 2;
    }
    double support = 0;
    for (const Vec2 vertex : vertices_) support = std::max(support, dot(vertex, direction));
    return support + radius;
}

PixelBox ConvexElements::find_candidate_pixels(const ConvexElements& other, Vec2 motion,
                                               double margin) const {
    if (mask == nullptr) return {0, 0, 1, 1};
    const Mat2& to_grid = mask->to_grid;
    Rect box;
    if (other.mask != nullptr) {
        const BitGrid& grid = *other.mask->grid;
        const Mat2 other_to_grid = to_grid * other.axes;
        box =
            make_aabb(other_to_grid * grid.center,
                      min(transform_half_extents(other_to_grid, grid.half_extents),
                          length_to_pixels(grid.radius * other.mask->max_scale * round_up, *mask)));
    } else {
        for (const Vec2 vertex : other.vertices())
            box = merge_aabbs(box, {to_grid * vertex, to_grid * vertex});
    }
    const Vec2 start = to_grid * (other.origin - origin);
    const Vec2 end = start + to_grid * motion;
    const Vec2 padding = length_to_pixels(other.radius * round_up + margin, *mask);
    return find_covered_pixels(
        {box.min + min(start, end) - padding, box.max + max(start, end) + padding},
        mask->grid->solid_aabb);
}

Vec2 find_facing_point(std::span<const Vec2> vertices, Vec2 offset, const ConvexElements& b,
                       Vec2 normal, double tolerance) {
    return find_facing_midpoint(vertices, offset, b, normal, tolerance);
}

Vec2 ElementPairFrame::find_point_on_b(Pixel p, Pixel q, Vec2 translation, Vec2 normal) const {
    const Vec2 offset = get_relative_position(p, q) + translation;
    return b.origin +
           (b.get_element_offset(q) +
            (a.mask != nullptr ? find_facing_midpoint(a.axes, offset, b, normal, epsilon)
                               : find_facing_point(a.vertices(), offset, b, normal, epsilon)));
}

Vec2 ElementPairContext::find_shared_point(Pixel p, Pixel q) const {
    const MinkowskiDifference::SignedDistance separation =
        difference.compute_signed_distance(get_relative_position(p, q));
    if (separation.distance <= -difference.radius())
        return b.origin + (b.get_element_offset(q) +
                           difference.find_shared_point(get_relative_position(p, q)));
    // Only the rounded margins overlap.
    const double into_b = b.radius > 0 ? separation.distance * b.radius / difference.radius() : 0;
    return find_point_on_b(p, q, {}, separation.normal) + separation.normal * into_b;
}

TranslatedPrimitive::TranslatedPrimitive(const Primitive& primitive, Vec2 shift)
    : primitive_(primitive) {
    if (primitive.mask != nullptr) {
        mask_ = translate_instance(*primitive.mask, shift);
        primitive_.mask = &mask_;
    } else {
        shape_ =
            primitive.shape->transform_by(make_transform({}, shift), primitive.shape->radius());
        primitive_.shape = &shape_;
    }
}

}  // namespace urto::detail
