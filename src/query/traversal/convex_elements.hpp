#pragma once

#include <optional>
#include <span>

#include "geometry/minkowski_difference.hpp"
#include "geometry/pixel_difference.hpp"
#include "geometry/tolerance.hpp"
#include "mask/primitive.hpp"

namespace urto::detail {

/// The pixel size that the overlap predicate uses for two primitives.
inline double compute_pair_pixel(const Primitive& a, const Primitive& b) {
    if (a.mask != nullptr && b.mask != nullptr) {
        return std::min(a.mask->min_pixel_size, b.mask->min_pixel_size);
    }
    if (a.mask != nullptr) return a.mask->min_pixel_size;
    if (b.mask != nullptr) return b.mask->min_pixel_size;
    return compute_shape_pixel(*a.shape, *b.shape);
}

/// The longer side of a mask's pixel in the world.
inline double compute_max_pixel_size(const MaskInstance& mask) {
    const Transform& m = mask.to_world;
    return std::sqrt(std::max(m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d));
}

/// A primitive as copies of one convex element: a mask's pixels, or a single shape. Coordinates are
/// relative to `origin`, which preserves precision far from zero.
class ConvexElements {
  public:
    ConvexElements(const Primitive& primitive, const Vec2& shift) : mask(primitive.mask) {
        if (mask != nullptr) {
            origin = get_translation(mask->to_world) + shift;
            axes = get_linear_part(mask->to_world);
        } else {
            assign_shape(*primitive.shape, shift);
        }
    }
    ConvexElements(const ConvexElements&) = delete;
    ConvexElements& operator=(const ConvexElements&) = delete;
    ~ConvexElements() = default;

    std::span<const Vec2> vertices() const {
        if (vertices_.empty()) list_pixel_corners();
        return {vertices_.begin(), vertices_.size()};
    }
    Vec2 get_element_offset(Pixel pixel) const { return axes * to_point(pixel); }

    /// The support distance of an element along a unit direction.
    double compute_support(Vec2 direction) const;

    /// The pixels that may come within `margin` of `other` as it translates by up to `motion`.
    PixelBox find_candidate_pixels(const ConvexElements& other, Vec2 motion, double margin) const;

    const MaskInstance* mask;
    Vec2 origin;
    Mat2 axes{0, 0, 0, 0};
    double radius = 0;

  private:
    void assign_shape(const RoundedPolygon& shape, Vec2 shift);
    void list_pixel_corners() const;

    /// The vertices of a `RoundedPolygon`, or a pixel's 4. Those are listed on first use, as a
    /// search over two masks needs none.
    mutable InplaceVector<Vec2, Polygon::max_points> vertices_;
};

/// The midpoint of the part of an element of `b` that faces the convex polygon `vertices`, along
/// `normal`, which points out of `b`. `offset` and the result are relative to that element.
Vec2 find_facing_point(std::span<const Vec2> vertices, Vec2 offset, const ConvexElements& b,
                       Vec2 normal, double tolerance);

/// Two primitives, the first translated by `shift`, for a search over their pairs of elements. GCC
/// would spill a `Vec2` argument by halves and stall on loading it whole, so `shift` is a
/// reference.
struct ElementPairFrame {
    ElementPairFrame(const Primitive& first, const Vec2& shift, const Primitive& second)
        : a(first, shift),
          b(second, {}),
          gap(b.origin - a.origin),
          pixel(compute_pair_pixel(first, second)),
          epsilon(compute_rounding_error(b.origin, pixel) + position_epsilon * max_abs(gap)) {}

    /// The point of the Minkowski difference that represents zero translation for elements `p` and
    /// `q`.
    Vec2 get_relative_position(Pixel p, Pixel q) const {
        return a.get_element_offset(p) - b.get_element_offset(q) - gap;
    }

    /// How far the operands that are shapes extend toward each other along `normal`, a unit vector
    /// out of `b`.
    double compute_shape_support(Vec2 normal) const {
        return (a.mask != nullptr ? 0 : a.compute_support(-normal)) +
               (b.mask != nullptr ? 0 : b.compute_support(normal));
    }

    /// The midpoint of the part of element `q` that faces element `p`, after `a` moves by
    /// `translation`.
    Vec2 find_point_on_b(Pixel p, Pixel q, Vec2 translation, Vec2 normal) const;

    ConvexElements a;
    ConvexElements b;
    Vec2 gap;
    double pixel;
    double epsilon;
};

/// The same, with the Minkowski difference of their elements.
struct ElementPairContext : ElementPairFrame {
    ElementPairContext(const Primitive& first, const Vec2& shift, const Primitive& second)
        : ElementPairFrame(first, shift, second),
          difference(a.vertices(), b.vertices(), a.radius + b.radius) {}

    /// A point in the intersection of two overlapping elements.
    Vec2 find_shared_point(Pixel p, Pixel q) const;

    MinkowskiDifference difference;
};

/// The same for two masks, which is much faster.
struct PixelPairContext : ElementPairFrame {
    PixelPairContext(const Primitive& first, const Vec2& shift, const Primitive& second)
        : ElementPairFrame(first, shift, second), difference(a.axes, b.axes) {}

    PixelDifference difference;
};

/// Calls `use` with whichever of the two contexts suits the primitives.
template <class Use>
auto with_pair_context(const Primitive& first, const Vec2& shift, const Primitive& second,
                       Use use) {
    if (first.mask != nullptr && second.mask != nullptr)
        return use(PixelPairContext(first, shift, second));
    return use(ElementPairContext(first, shift, second));
}

/// A translated copy of a primitive, which can outlive the original.
class TranslatedPrimitive {
  public:
    TranslatedPrimitive(const Primitive& primitive, Vec2 shift);
    TranslatedPrimitive(const TranslatedPrimitive&) = delete;
    TranslatedPrimitive& operator=(const TranslatedPrimitive&) = delete;
    ~TranslatedPrimitive() = default;

    const Primitive& get_primitive() const { return primitive_; }

  private:
    MaskInstance mask_;
    RoundedPolygon shape_;
    Primitive primitive_;
};

}  // namespace urto::detail
