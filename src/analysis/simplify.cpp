// Douglas-Peucker, with one more condition on a chord: no other point may lie on it, or between it
// and the chain that it replaces. An edge that crossed the chord but not the chain would have an
// endpoint there, so no intersection can arise.

#include "analysis/simplify.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include <urto/detail/memory.hpp>

#include "geometry/pixel_box.hpp"
#include "geometry/rounded_polygon.hpp"

namespace urto::detail {
namespace {

/// The coordinates are small enough for doubles to multiply them exactly.
Vec2 to_vector(Pixel point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }

/// A uniform grid of point indices, with buckets in row-major order.
class PointGrid {
  public:
    static constexpr int bucket_size = 64;

    explicit PointGrid(const Vector<Pixel>& points) : indices_(points.size()) {
        for (const Pixel point : points) {
            const Pixel bucket{point.x / bucket_size, point.y / bucket_size};
            buckets_ = merge_boxes(buckets_, {bucket.x, bucket.y, bucket.x + 1, bucket.y + 1});
        }
        starts_.resize(static_cast<std::size_t>(buckets_.width()) * buckets_.height() + 2);
        for (const Pixel point : points) ++starts_[get_bucket_index(point) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            indices_[starts_[get_bucket_index(points[i]) + 1]++] = i;
        }
    }

    /// Calls `test` with at least the points within `search_radius` of segment ab. Stops and
    /// returns true once `test` does.
    template <class Test>
    bool visit_near_segment(Vec2 a, Vec2 b, double search_radius, Test test) const {
        if (a.y > b.y) std::swap(a, b);
        const auto interpolate_x = [&](double y, Vec2 endpoint) {
            if (y <= a.y || y >= b.y) return endpoint.x;
            return a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
        };
        const auto get_row = [&](double y) {
            return clamp_to_int(y / bucket_size, buckets_.y0, buckets_.y1 - 1);
        };
        const auto get_column = [&](double x) {
            return clamp_to_int(x / bucket_size, buckets_.x0, buckets_.x1 - 1);
        };
        for (int row = get_row(a.y - search_radius); row <= get_row(b.y + search_radius); ++row) {
            const double top = interpolate_x(row * bucket_size - search_radius, a);
            const double bottom = interpolate_x((row + 1) * bucket_size + search_radius, b);
            const std::size_t first =
                get_bucket_index(get_column(std::min(top, bottom) - search_radius), row);
            const std::size_t last =
                get_bucket_index(get_column(std::max(top, bottom) + search_radius), row);
            if (std::any_of(indices_.begin() + starts_[first], indices_.begin() + starts_[last + 1],
                            test)) {
                return true;
            }
        }
        return false;
    }

  private:
    std::size_t get_bucket_index(int column, int row) const {
        return static_cast<std::size_t>(row - buckets_.y0) * buckets_.width() +
               (column - buckets_.x0);
    }
    std::size_t get_bucket_index(Pixel p) const {
        return get_bucket_index(p.x / bucket_size, p.y / bucket_size);
    }

    PixelBox buckets_;
    Vector<std::uint32_t> starts_;
    Vector<std::uint32_t> indices_;
};

class Simplifier {
  public:
    Simplifier(const Rings& rings, double tolerance)
        : points_(rings.points), grid_(points_), tolerance_(tolerance), removed_(points_.size()) {
        for (std::size_t i = 0; i + 1 < rings.starts.size(); ++i) {
            start_ = rings.starts[i];
            end_ = rings.starts[i + 1];
            kept_count_ = end_ - start_;
            simplify(start_, end_, 0);
        }
    }

    Vector<bool> take_removed() && { return std::move(removed_); }

  private:
    /// Past this depth chains are split in half, so that no outline takes quadratic time.
    static constexpr int max_unbalanced_depth = 40;
    /// A chord with more points than this in its chain's bounding box is rejected without a test.
    static constexpr int max_close_points = 32;

    /// `end_` maps to the ring's first point.
    std::uint32_t wrap_index(std::uint32_t index) const { return index == end_ ? start_ : index; }
    Vec2 get_point(std::uint32_t index) const { return to_vector(points_[wrap_index(index)]); }

    void simplify(std::uint32_t first, std::uint32_t last, int depth) {
        const std::uint32_t interior_count = last - first - 1;
        if (interior_count == 0) return;
        const Vec2 a = get_point(first);
        const Vec2 b = get_point(last);
        std::uint32_t farthest = first + 1;
        double max_distance_squared = 0;
        for (std::uint32_t i = first + 1; i < last; ++i) {
            const Vec2 deviation = get_point(i) - find_closest_on_segment(get_point(i), a, b);
            if (dot(deviation, deviation) > max_distance_squared) {
                max_distance_squared = dot(deviation, deviation);
                farthest = i;
            }
        }
        if (max_distance_squared <= tolerance_ * tolerance_ && kept_count_ - interior_count >= 3 &&
            !is_blocked(first, last, std::sqrt(max_distance_squared))) {
            std::fill_n(removed_.begin() + first + 1, interior_count, true);
            kept_count_ -= interior_count;
            return;
        }
        const std::uint32_t split = depth < max_unbalanced_depth ? farthest : (first + last) / 2;
        simplify(first, split, depth + 1);
        simplify(split, last, depth + 1);
    }

    bool is_blocked(std::uint32_t first, std::uint32_t last, double search_radius) const {
        const Vec2 a = get_point(first);
        const Vec2 chord = get_point(last) - a;
        // The chain's AABB in coordinates parallel and perpendicular to the chord.
        const auto to_chord_space = [&](Vec2 p) {
            return Vec2{dot(chord, p - a), cross(chord, p - a)};
        };
        Rect band;
        for (std::uint32_t i = first + 1; i <= last; ++i) {
            band = merge_aabbs(band, {to_chord_space(get_point(i)), to_chord_space(get_point(i))});
        }
        int close_points = 0;
        return grid_.visit_near_segment(
            a, get_point(last), search_radius + 1, [&](std::uint32_t i) {
                if ((i >= first && i < last) || i == wrap_index(last) || removed_[i]) return false;
                const Vec2 point = to_vector(points_[i]);
                const Vec2 local = to_chord_space(point);
                if (!aabbs_overlap(band, {local, local})) return false;
                const bool is_on_chord =
                    local.y == 0 && local.x >= 0 && local.x <= dot(chord, chord);
                return is_on_chord || ++close_points > max_close_points ||
                       is_enclosed(first, last, point);
            });
    }

    /// Whether the chain and its chord have a non-zero winding number around `point`, which lies on
    /// neither.
    bool is_enclosed(std::uint32_t first, std::uint32_t last, Vec2 point) const {
        int winding = 0;
        Vec2 from = get_point(last) - point;
        for (std::uint32_t i = first; i <= last; ++i) {
            const Vec2 to = get_point(i) - point;
            if (from.y <= 0 && to.y > 0 && cross(from, to) > 0) ++winding;
            if (from.y > 0 && to.y <= 0 && cross(from, to) < 0) --winding;
            from = to;
        }
        return winding != 0;
    }

    const Vector<Pixel>& points_;
    PointGrid grid_;
    double tolerance_;
    Vector<bool> removed_;
    /// The current ring, and the number of its points that remain.
    std::uint32_t start_ = 0;
    std::uint32_t end_ = 0;
    std::uint32_t kept_count_ = 0;
};

}  // namespace

Vector<bool> find_removable_points(const Rings& rings, double tolerance) {
    if (tolerance == 0) return Vector<bool>(rings.points.size());
    return Simplifier(rings, tolerance).take_removed();
}

}  // namespace urto::detail
