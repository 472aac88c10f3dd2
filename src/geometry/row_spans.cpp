#include "geometry/row_spans.hpp"

#include <memory>

namespace urto::detail {

RowSpans::RowSpans(const RoundedPolygon& shape, const Transform& to_grid)
    : count_(shape.vertices().size()) {
    if (count_ == 0) return;
    // `ellipse` maps the unit circle to the shape's rounded corner in the grid.
    const Mat2 ellipse = get_linear_part(to_grid) * Mat2{shape.radius(), 0, 0, shape.radius()};
    const Vec2 half_extents =
        shape.radius() > 0 ? Vec2{length({ellipse.a, ellipse.c}), length({ellipse.b, ellipse.d})}
                           : Vec2{};
    if (half_extents.x > 0 && half_extents.y > 0) {
        const double skew = ellipse.a * ellipse.b + ellipse.c * ellipse.d;
        ellipse_half_height_ = half_extents.y;
        ellipse_rightmost_y_ = skew / half_extents.x;
        ellipse_aspect_ = std::abs(determinant(ellipse)) / (half_extents.y * half_extents.y);
        ellipse_shear_ = skew / (half_extents.y * half_extents.y);
    }

    Vec2 from = to_grid * shape.vertices().back();
    Rect box{from, from};
    for (std::size_t i = 0; i < count_; ++i) {
        const Vec2 to = to_grid * shape.vertices()[i];
        // A straight side is the edge offset by the radius.
        Vec2 shift{};
        if (ellipse_half_height_ > 0 && from != to) {
            const Vec2 edge = shape.vertices()[i] - shape.vertices()[(i == 0 ? count_ : i) - 1];
            shift = ellipse * (Vec2{edge.y, -edge.x} / length(edge));
        }
        const bool is_downward = from.y < to.y;
        std::construct_at(&sides_[i], Side{to, (is_downward ? from : to) + shift,
                                           (is_downward ? to : from) + shift});
        box = merge_aabbs(box, {to, to});
        from = to;
    }
    bounds_ = {box.min - half_extents, box.max + half_extents};
}

Span RowSpans::compute_span(double top, double bottom) const {
    Span span;
    for (const Side& side : std::span(sides_.data(), count_)) {
        if (ellipse_half_height_ > 0) add_ellipse(span, side.vertex, top, bottom);
        if (side.bottom.y < top || side.top.y > bottom) continue;
        const Vec2 edge = side.bottom - side.top;
        const auto interpolate_x = [&](double y) {
            return side.top.x + (y - side.top.y) * edge.x / edge.y;
        };
        const double first = side.top.y < top ? interpolate_x(top) : side.top.x;
        const double last = side.bottom.y > bottom ? interpolate_x(bottom) : side.bottom.x;
        span = {std::min({span.left, first, last}), std::max({span.right, first, last})};
    }
    return span;
}

void RowSpans::add_ellipse(Span& span, Vec2 center, double top, double bottom) const {
    const double low = std::max(top - center.y, -ellipse_half_height_);
    const double high = std::min(bottom - center.y, ellipse_half_height_);
    if (low > high) return;
    // The ellipse is symmetric about its center, so its left side mirrors its right.
    const auto compute_max_x = [&](double min_y, double max_y) {
        const double y = std::min(std::max(ellipse_rightmost_y_, min_y), max_y);
        return y * ellipse_shear_ +
               ellipse_aspect_ * std::sqrt((ellipse_half_height_ - y) * (ellipse_half_height_ + y));
    };
    span.right = std::max(span.right, center.x + compute_max_x(low, high));
    span.left = std::min(span.left, center.x - compute_max_x(-high, -low));
}

}  // namespace urto::detail
