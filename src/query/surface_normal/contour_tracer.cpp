#include "query/surface_normal/contour_tracer.hpp"

#include <utility>

#include "base/inplace_vector.hpp"
#include "geometry/comparison.hpp"
#include "geometry/tolerance.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }

/// The edge between a solid pixel and the empty pixel at `pixel + normal`.
struct BoundaryEdge {
    Pixel pixel;
    Pixel normal;

    Vec2 get_midpoint() const { return to_point(pixel) + (to_point(normal) + Vec2{1, 1}) * 0.5; }
};

/// Collinear boundary edges, and the sum of their weights, which fall off with distance.
struct Run {
    Pixel normal;
    int length = 0;
    double weight = 0;
};

/// A trace visits at most this many edges per pixel of its radius.
constexpr int edges_per_pixel = 4;

/// Each visited edge starts at most one run, and the first run belongs to the start edge.
using Runs =
    InplaceVector<Run, edges_per_pixel* static_cast<std::size_t>(max_smoothing_pixels) + 1>;

/// The number of runs on the same surface as the first, whose total length is `first_length`. On a
/// rasterized slope, runs alternate with single steps and change length slowly.
std::size_t count_runs_before_corner(const Runs& runs, int first_length, int longest) {
    int previous = first_length;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        const int length = runs[i].length;
        if (std::min(previous, length) >= 3 || length > 2 * longest + 2) return i;
        previous = length;
        longest = std::max(longest, length);
    }
    return runs.size();
}

/// Traces the boundary of the solid around a point, sampled on one mask's pixel grid, which extends
/// beyond that mask.
class ContourTracer {
  public:
    ContourTracer(const PrimitiveSet& primitives, const MaskInstance& mask, Vec2 point,
                  double radius)
        : primitives_(primitives),
          mask_(mask),
          axes_(get_linear_part(mask.to_world)),
          radius_(radius) {
        if (primitives.get_single() != nullptr) return;
        const double search_radius = 2 * (radius + mask.max_scale);
        is_cache_complete_ = !primitives.query_aabb(
            make_aabb(point, {search_radius, search_radius}), [&](const Primitive& primitive) {
                if (primitive.mask == nullptr || nearby_masks_.is_full()) return true;
                if (primitive.mask->grid != mask.grid ||
                    primitive.mask->to_world != mask.to_world) {
                    nearby_masks_.push_back(
                        {primitive.mask->grid, compute_grid_to_grid(mask, *primitive.mask)});
                }
                return false;
            });
        is_alone_ = is_cache_complete_ && nearby_masks_.empty();
    }

    bool is_solid(Pixel pixel) const {
        const bool is_own = mask_.grid->at(pixel.x, pixel.y);
        return is_alone_ ? is_own : is_own || is_covered_by_other(pixel);
    }

    bool is_covered_by_other(Pixel pixel) const {
        const Vec2 center = to_point(pixel) + Vec2{0.5, 0.5};
        if (!is_cache_complete_) return contains_point(primitives_, mask_.to_world * center);
        for (const NearbyMask& other : nearby_masks_) {
            const Vec2 at = other.to_grid * center;
            if (at.x >= 0 && at.y >= 0 && at.x < other.grid->width && at.y < other.grid->height &&
                other.grid->at(static_cast<int>(at.x), static_cast<int>(at.y))) {
                return true;
            }
        }
        return false;
    }

    /// Searches outward in square rings from `point`, which is in grid coordinates.
    std::optional<BoundaryEdge> find_nearest_edge(Vec2 point, Vec2 facing) const {
        constexpr int max_coordinate = 2 * Mask::max_side;
        const Pixel start_pixel{
            clamp_to_int(point.x + max_coordinate, 0, 2 * max_coordinate) - max_coordinate,
            clamp_to_int(point.y + max_coordinate, 0, 2 * max_coordinate) - max_coordinate};
        const double tolerance = contour_epsilon * mask_.min_pixel_size;
        const Vec2 facing_in_grid = mask_.to_grid * facing;
        std::optional<BoundaryEdge> best;
        double min_distance = radius_;
        const double per_unit = std::max(mask_.columns_per_unit, mask_.rows_per_unit);
        const auto consider_pixel = [&](Pixel pixel) {
            const Vec2 offset = to_point(pixel) + Vec2{0.5, 0.5} - point;
            if (max_abs(offset) - 0.5 > (min_distance + tolerance) * per_unit || !is_solid(pixel))
                return;
            for (const Pixel normal : {Pixel{0, -1}, Pixel{-1, 0}, Pixel{1, 0}, Pixel{0, 1}}) {
                if (is_solid(pixel + normal)) continue;
                const BoundaryEdge edge{pixel, normal};
                const double distance = length(axes_ * (find_closest_on_edge(edge, point) - point));
                int rank = compare_with_tolerance(distance, min_distance, tolerance);
                if (rank == 0 && best) {
                    rank = compare_with_tolerance(dot(to_point(best->normal), facing_in_grid),
                                                  dot(to_point(normal), facing_in_grid), 0);
                    if (rank == 0)
                        rank = compare_with_tolerance(axes_ * edge.get_midpoint(),
                                                      axes_ * best->get_midpoint(), tolerance);
                }
                if (rank > 0) continue;
                best = edge;
                min_distance = distance;
            }
        };
        consider_pixel(start_pixel);
        // No other edge is as near as one that the point is well inside, as a contact usually is.
        const auto is_inside_best = [&] {
            if (!best || min_distance > tolerance) return false;
            return max_abs(point - best->get_midpoint()) < 0.5 - 4 * tolerance * per_unit;
        };
        for (int ring = 1;
             !is_inside_best() &&
             ring - 1 <= std::min((min_distance + tolerance) * per_unit, max_smoothing_pixels);
             ++ring) {
            for (int i = -ring; i < ring; ++i) {
                for (const Pixel step :
                     {Pixel{i, -ring}, Pixel{ring, i}, Pixel{-i, ring}, Pixel{-ring, -i}})
                    consider_pixel(start_pixel + step);
            }
        }
        return best;
    }

    static Vec2 find_closest_on_edge(const BoundaryEdge& edge, Vec2 point) {
        const Vec2 half{edge.normal.x == 0 ? 0.5 : 0, edge.normal.y == 0 ? 0.5 : 0};
        return min(max(point, edge.get_midpoint() - half), edge.get_midpoint() + half);
    }

    /// The edges that follow `start` in one `winding` direction, as runs. The first run continues
    /// that of `start`.
    Runs trace(const BoundaryEdge& start, Vec2 anchor, int winding, Corners corners) const {
        const double per_unit = std::max(mask_.columns_per_unit, mask_.rows_per_unit);
        const int pixel_radius =
            clamp_to_int(radius_ * per_unit + 1, 1, static_cast<int>(max_smoothing_pixels));
        const int max_edge_count = edges_per_pixel * pixel_radius;
        const BitGrid& grid = *mask_.grid;
        const int margin = pixel_radius + 3;
        const PixelBox window{start.pixel.x - margin, start.pixel.y - margin,
                              start.pixel.x + margin + 1, start.pixel.y + margin + 1};
        if (is_alone_ && pixel_radius < max_smoothing_pixels &&
            intersect_boxes(window, grid.box()) == window) {
            return trace_pixels(start, anchor, winding, corners, max_edge_count,
                                [&grid](int x, int y) {
                                    return static_cast<int>(grid.row(y)[x >> 6] >> (x & 63) & 1);
                                });
        }
        return trace_pixels(start, anchor, winding, corners, max_edge_count,
                            [this](int x, int y) { return int{is_solid({x, y})}; });
    }

  private:
    /// `get_pixel(x, y)` gives 1 if that is solid. Pixels are 8-connected, as in a thin line.
    template <class GetPixel>
    Runs trace_pixels(const BoundaryEdge& start, Vec2 anchor, int winding, Corners corners,
                      int max_edge_count, GetPixel get_pixel) const {
        const double falloff = 1 / (0.75 * radius_);
        // A contour that turns back has passed around the end of a thin wall, onto another surface.
        const double max_retreat = 0.7 * mask_.max_scale;
        Runs runs;
        Run run{start.normal};
        std::size_t farthest_run_count = 0;
        Run farthest_run = run;
        double max_distance = 0;
        auto [x, y] = start.pixel;
        auto [normal_x, normal_y] = start.normal;
        for (int count = 0; count < max_edge_count; ++count) {
            // Arithmetic replaces branches, which a staircase makes unpredictable.
            const int step_x = -normal_y * winding;
            const int step_y = normal_x * winding;
            const int is_concave = get_pixel(x + step_x + normal_x, y + step_y + normal_y);
            const int advances = is_concave | get_pixel(x + step_x, y + step_y);
            x += (step_x & -advances) + (normal_x & -is_concave);
            y += (step_y & -advances) + (normal_y & -is_concave);
            const int turn = 1 - advances - is_concave;
            const int is_straight = advances - is_concave;
            normal_x = (normal_x & -is_straight) + step_x * turn;
            normal_y = (normal_y & -is_straight) + step_y * turn;

            const BoundaryEdge edge{{x, y}, {normal_x, normal_y}};
            const double distance = length(axes_ * (edge.get_midpoint() - anchor));
            if (distance >= radius_) break;
            // The end and the far side of a thin platform are other surfaces.
            const int alignment = normal_x * start.normal.x + normal_y * start.normal.y;
            if (alignment < 0 && corners == Corners::keep) return runs;
            if (distance < max_distance - max_retreat ||
                ((x ^ start.pixel.x) | (y ^ start.pixel.y) | (alignment - 1)) == 0) {
                runs.shrink_to(farthest_run_count);
                run = farthest_run;
                break;
            }
            if (distance > max_distance + max_retreat * contour_epsilon) {
                farthest_run_count = runs.size();
                farthest_run = run;
            }
            max_distance = std::max(max_distance, distance);
            if (is_straight == 0) {
                runs.push_back(run);
                run = {edge.normal};
            }
            ++run.length;
            run.weight += std::min((radius_ - distance) * falloff, 1.0);
        }
        runs.push_back(run);
        return runs;
    }

    struct NearbyMask {
        const BitGrid* grid;
        Transform to_grid;
    };
    /// A cache size: with more primitives nearby, `is_solid` queries the set instead.
    static constexpr std::size_t max_nearby_masks = 16;

    const PrimitiveSet& primitives_;
    const MaskInstance& mask_;
    Mat2 axes_;
    double radius_;
    /// Whether `nearby_masks_` holds every other nearby primitive.
    bool is_cache_complete_ = true;
    bool is_alone_ = true;
    InplaceVector<NearbyMask, max_nearby_masks> nearby_masks_;
};

}  // namespace

std::optional<Vec2> compute_contour_normal(const PrimitiveSet& primitives, const MaskInstance& mask,
                                           Vec2 point, Vec2 facing, double radius,
                                           Corners corners) {
    const ContourTracer tracer(primitives, mask, point, radius);
    const Vec2 in_grid = mask.to_grid * (point - get_translation(mask.to_world));
    const std::optional<BoundaryEdge> edge = tracer.find_nearest_edge(in_grid, facing);
    if (!edge) return std::nullopt;
    const Vec2 anchor = ContourTracer::find_closest_on_edge(*edge, in_grid);
    std::array sides{tracer.trace(*edge, anchor, 1, corners),
                     tracer.trace(*edge, anchor, -1, corners)};
    if (corners == Corners::keep) {
        const int first_length = 1 + sides[0][0].length + sides[1][0].length;
        int longest = first_length;
        // A short run between two long ones is one step of a gentle slope.
        if (first_length < 3 && sides[0].size() > 1 && sides[1].size() > 1) {
            longest = std::max(first_length, std::min(sides[0][1].length, sides[1][1].length));
        }
        for (Runs& runs : sides)
            runs.shrink_to(count_runs_before_corner(runs, first_length, longest));
    }
    Vec2 sum = to_point(edge->normal);
    for (const Runs& runs : sides) {
        for (const Run& run : runs) sum += to_point(run.normal) * run.weight;
    }
    return normalize(transpose(mask.to_grid) *
                     (dot(sum, sum) > min_squared_normal_sum ? sum : to_point(edge->normal)));
}

}  // namespace urto::detail
