#pragma once

// A ray in the pixel coordinates of a mask, with its start snapped to any edge within rounding.

#include "geometry/edge_ownership.hpp"
#include "geometry/row_spans.hpp"
#include "mask/mask_instance.hpp"

namespace urto::detail {

class RayAxis {
  public:
    /// `gradient` is the world direction in which the grid coordinate increases.
    RayAxis(double from, double delta, Vec2 gradient, double epsilon)
        : gradient_(gradient), from_(from), delta_(delta), owned_start_(from) {
        // Adding and subtracting this rounds to an integer with no branch and no library call.
        constexpr double rounding_bias = 0x1.8p52;
        if (std::abs(from - ((from + rounding_bias) - rounding_bias)) > epsilon) return;
        const int line = clamp_index(from + 0.5);
        starts_on_edge_ = std::abs(from - line) <= epsilon;
        if (!starts_on_edge_) return;
        // Snapping keeps a ray out of the crack that rounding leaves between two tiles.
        from_ = line;
        delta_ = std::abs(delta) <= epsilon ? 0 : delta;
        owned_start_ = owns_lower_edge(gradient) ? line + 0.5 : line - 0.5;
    }

    /// The fractions over which the ray is in this column or row.
    Span compute_interval(int index) const {
        if (delta_ == 0) return index == get_start_index() ? Span{-infinity, infinity} : Span{};
        const int backward = static_cast<int>(delta_ < 0);
        return {(index + backward - from_) / delta_, (index + 1 - backward - from_) / delta_};
    }

    /// The column or row that owns the start.
    int get_start_index() const { return clamp_index(owned_start_); }
    /// The distance of the start from the middle of a column or row: under 0.5 if that owns it.
    double compute_start_distance(int index) const { return std::abs(owned_start_ - index - 0.5); }
    bool starts_on_edge() const { return starts_on_edge_; }
    /// The column or row that the ray is in immediately after its start.
    int get_first_index() const {
        return starts_on_edge_ && delta_ != 0 ? static_cast<int>(from_) - (delta_ < 0 ? 1 : 0)
                                              : get_start_index();
    }
    Vec2 compute_entry_normal() const {
        // Arithmetic selects the sign, as a branch on it is unpredictable.
        return normalize(gradient_ * (1 - 2 * static_cast<int>(delta_ > 0)));
    }

  private:
    /// Rounds down, and clamps to just outside the largest mask.
    static int clamp_index(double coordinate) {
        return clamp_to_int(coordinate + 2, 0, Mask::max_side + 4) - 2;
    }

    Vec2 gradient_;
    double from_;
    double delta_;
    /// The start, moved off an edge into the column or row that owns it.
    double owned_start_;
    bool starts_on_edge_ = false;
};

/// The rounding error, as a length, of a ray that starts at `from` against a primitive at `origin`.
inline double compute_ray_epsilon(Vec2 from, Vec2 origin, double pixel_size) {
    return compute_rounding_error(origin, pixel_size) + compute_rounding_error(origin - from, 0);
}

struct GridRay {
    GridRay(const MaskInstance& mask, Vec2 from, Vec2 motion)
        : epsilon(compute_ray_epsilon(from, get_translation(mask.to_world), mask.min_pixel_size)),
          margin{epsilon * mask.columns_per_unit, epsilon * mask.rows_per_unit},
          start(mask.to_grid * (from - get_translation(mask.to_world))),
          delta(mask.to_grid * motion),
          x(start.x, delta.x, {mask.to_grid.a, mask.to_grid.c}, margin.x),
          y(start.y, delta.y, {mask.to_grid.b, mask.to_grid.d}, margin.y) {}

    bool has_length() const { return max_abs(delta) > min_length; }
    bool starts_on_edge() const { return x.starts_on_edge() || y.starts_on_edge(); }
    Pixel get_start_pixel() const { return {x.get_start_index(), y.get_start_index()}; }
    bool is_start_pixel(Pixel pixel) const {
        return std::max(x.compute_start_distance(pixel.x), y.compute_start_distance(pixel.y)) < 0.5;
    }

    /// The rounding error as a length in the world, and in pixels.
    double epsilon;
    Vec2 margin;
    Vec2 start;
    Vec2 delta;
    RayAxis x;
    RayAxis y;
};

}  // namespace urto::detail
