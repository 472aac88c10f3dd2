#pragma once

#include <urto/detail/mask_instance.hpp>

#include "geometry/rounded_polygon.hpp"

namespace urto::detail {

/// A range of x; empty if `left > right`.
struct Span {
    double left = infinity;
    double right = -infinity;
};

/// The horizontal spans of a convex shape in a pixel grid, where its circular arcs may be ellipses.
class RowSpans {
  public:
    RowSpans(const RoundedPolygon& shape, const Transform& to_grid);

    const Rect& bounds() const { return bounds_; }

    /// The range of x that the shape covers between two values of y.
    Span compute_span(double top, double bottom) const;

  private:
    /// A straight side, and the polygon vertex that it ends at.
    struct Side {
        Vec2 vertex;
        Vec2 top;
        Vec2 bottom;
    };

    void add_ellipse(Span& span, Vec2 center, double top, double bottom) const;

    std::size_t count_ = 0;
    union {
        std::array<Side, Polygon::max_points> sides_;
    };
    /// The ellipse of the rounded corners: its half height, the y of its rightmost point, its
    /// central chord divided by its height, and the x offset of a chord's midpoint per unit of y.
    double ellipse_half_height_ = 0;
    double ellipse_rightmost_y_ = 0;
    double ellipse_aspect_ = 0;
    double ellipse_shear_ = 0;
    Rect bounds_{};
};

}  // namespace urto::detail
