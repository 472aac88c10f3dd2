#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <tuple>

#include <urto/raycast.hpp>

#include "base/heap_sort.hpp"
#include "geometry/edge_ownership.hpp"
#include "geometry/row_spans.hpp"
#include "geometry/tolerance.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/raycast/grid_ray.hpp"
#include "query/raycast/ray_scan.hpp"
#include "query/traversal/swept_traversal.hpp"

namespace urto {
namespace {

using namespace detail;

/// A ray's interval inside one pixel or shape, boundary included.
struct Chord {
    double enter = 0;
    double exit = 0;
    Vec2 normal{};
    /// The other face, if it enters at a corner; otherwise zero.
    Vec2 other_normal{};
};

/// Whether a ray that starts at most `epsilon` inside a convex shape moves out of it or away from
/// it. `surface` is the signed distance of `start`.
bool is_leaving_shape(const MinkowskiDifference& shape,
                      const MinkowskiDifference::SignedDistance& surface, Vec2 start, Vec2 motion,
                      double epsilon) {
    if (surface.distance < -epsilon) return false;
    if (shape.radius() > 0) return dot(surface.normal, motion) > epsilon;
    // At a vertex, the ray may leave through either edge.
    return std::ranges::any_of(shape.edges(), [&](const MinkowskiDifference::Edge& edge) {
        return dot(edge.normal, start) - edge.offset >= -epsilon &&
               dot(edge.normal, motion) > epsilon;
    });
}

/// `hit.point`, projected onto the face of `hit.pixel` that has `hit.normal`.
Vec2 project_onto_face(const MaskInstance& mask, const RayHit& hit) {
    const Vec2 corner = to_point(hit.pixel);
    const Vec2 point = mask.to_grid * (hit.point - get_translation(mask.to_world));
    Vec2 offset = min(max(point - corner, {}), {1, 1});
    const Vec2 normal = transpose(get_linear_part(mask.to_world)) * hit.normal;
    if (std::abs(normal.x) > std::abs(normal.y)) {
        offset.x = normal.x > 0 ? 1 : 0;
    } else {
        offset.y = normal.y > 0 ? 1 : 0;
    }
    return mask.to_world * (corner + offset);
}

class Ray {
  public:
    Ray(Vec2 from, Vec2 to, const PrimitiveSet& target)
        : from_(from), to_(to), motion_(to - from), speed_(max_abs(motion_)), target_(target) {}

    /// Calls `on_hit(hit, tolerance)` with the first hit on each primitive. It returns the new
    /// limit on the fraction.
    template <class OnHit>
    void cast(const OnHit& on_hit) const {
        if (!is_finite_and_bounded(from_) || !is_finite_and_bounded(to_)) return;
        double limit = 1;
        const auto cast_primitive = [&](const Primitive& primitive) {
            Search search{primitive, limit};
            if (primitive.mask != nullptr) {
                cast_mask(search, *primitive.mask);
            } else {
                cast_shape(search, *primitive.shape);
            }
            if (search.best) {
                search.best->body = primitive.body;
                search.best->cell = primitive.cell;
                limit = on_hit(*search.best, search.tolerance);
            }
            return limit;
        };
        if (const Primitive* only = target_.get_single()) {
            cast_primitive(*only);
        } else {
            visit_along_motion(target_, {from_, from_}, motion_, cast_primitive);
        }
    }

    /// The deterministic order of hits: by fraction, then the most opposed normal, then by id.
    bool is_earlier_hit(const RayHit& a, const RayHit& b, double tolerance) const {
        int rank = compare_with_tolerance(b.started_inside, a.started_inside, 0);
        if (rank == 0) rank = compare_with_tolerance(a.fraction, b.fraction, tolerance);
        if (rank == 0) rank = compare_face_normals(a.normal, b.normal, motion_);
        if (rank != 0) return rank < 0;
        return std::tie(a.body, a.cell.y, a.cell.x, a.pixel.y, a.pixel.x) <
               std::tie(b.body, b.cell.y, b.cell.x, b.pixel.y, b.pixel.x);
    }

  private:
    struct Search {
        const Primitive& primitive;
        double limit;
        /// The rounding error as a fraction of the ray, and the distance from a corner at which its
        /// neighbors are probed.
        double tolerance = 0;
        double probe_distance = 0;
        std::optional<RayHit> best{};
    };

    void record_start_inside(Search& search, Pixel pixel) const {
        search.best = {
            .point = from_, .normal = normalize(-motion_), .pixel = pixel, .started_inside = true};
    }

    void set_tolerances(Search& search, double epsilon, double pixel_size) const {
        search.tolerance = epsilon / speed_;
        search.probe_distance = std::max(pixel_size * max_miss_depth, 16 * epsilon);
    }

    /// Whether the hit point is so far from the start that its rounding error may exceed the
    /// `epsilon` of a ray cast from it. It must then be projected onto the surface.
    bool is_hit_point_imprecise(const Search& search, Vec2 origin, double pixel_size) const {
        return search.best && 2 * compute_rounding_error(search.best->point - from_, 0) >
                                  compute_rounding_error(origin, pixel_size);
    }

    /// Whether the ray is in a solid pixel of `body`, in any tile, immediately after its start.
    bool is_first_pixel_solid(BodyId body, double epsilon) const {
        return target_.query_aabb(
            inflate_aabb({from_, from_}, 2 * epsilon), [&](const Primitive& primitive) {
                if (primitive.body != body || primitive.mask == nullptr) return false;
                const GridRay ray(*primitive.mask, from_, motion_);
                return primitive.mask->grid->at(ray.x.get_first_index(), ray.y.get_first_index());
            });
    }

    /// The solid pixel that the ray starts in, unless it starts on the surface and leaves it.
    std::optional<Pixel> find_solid_start_pixel(const Primitive& primitive,
                                                const GridRay& ray) const {
        Pixel pixel = ray.get_start_pixel();
        if (ray.starts_on_edge() && primitive_contains(primitive, from_))
            pixel = find_pixel_at(*primitive.mask, from_);
        if (!primitive.mask->grid->at(pixel.x, pixel.y)) return std::nullopt;
        if (ray.has_length() && !is_first_pixel_solid(primitive.body, ray.epsilon))
            return std::nullopt;
        return pixel;
    }

    /// Returns whether no later pixel of the scan can be an earlier hit.
    bool consider_pixel(Search& search, const GridRay& ray, Pixel pixel) const {
        const std::array intervals{ray.y.compute_interval(pixel.y),
                                   ray.x.compute_interval(pixel.x)};
        const auto& [row, column] = intervals;
        // Indexing selects the axis, as a branch on it is unpredictable.
        const auto entry_axis = static_cast<std::size_t>(column.left > row.left);
        Chord chord{intervals[entry_axis].left, std::min(column.right, row.right)};
        if (is_in_range(search, chord)) {
            const std::array axes{&ray.y, &ray.x};
            chord.normal = axes[entry_axis]->compute_entry_normal();
            const RayAxis& other = *axes[entry_axis ^ 1];
            const Span& other_interval = intervals[entry_axis ^ 1];
            if (chord.enter - other_interval.left <= search.tolerance) {
                chord.other_normal = other.compute_entry_normal();
            } else if (other_interval.right - chord.enter <= search.tolerance) {
                chord.other_normal = -other.compute_entry_normal();
            }
            consider_chord(search, chord, pixel);
        }
        return chord.exit > search.limit + search.tolerance;
    }

    void cast_mask(Search& search, const MaskInstance& mask) const {
        const GridRay ray(mask, from_, motion_);
        set_tolerances(search, ray.epsilon, mask.min_pixel_size);
        if (ray.starts_on_edge() || !ray.has_length()) {
            if (const std::optional<Pixel> pixel = find_solid_start_pixel(search.primitive, ray))
                return record_start_inside(search, *pixel);
            if (!ray.has_length()) return;
        }
        const auto visit = [&](Pixel pixel) {
            // Finding a solid start here saves an unpredictable branch on the mask's bounds.
            if (ray.starts_on_edge() || !ray.is_start_pixel(pixel))
                return consider_pixel(search, ray, pixel);
            record_start_inside(search, pixel);
            return true;
        };
        scan_ray(*mask.grid, ray.start, ray.delta, search.limit, 4 * max_abs(ray.margin), visit);
        if (is_hit_point_imprecise(search, get_translation(mask.to_world), mask.min_pixel_size))
            search.best->point = project_onto_face(mask, *search.best);
    }

    void cast_shape(Search& search, const RoundedPolygon& shape) const {
        if (speed_ == 0) {
            if (shape.contains(from_)) record_start_inside(search, {});
            return;
        }
        const RoundedPolygon point({&from_, 1}, 0);
        const ElementPairContext pairs({.shape = &point}, {}, search.primitive);
        const Vec2 origin = pairs.b.origin;
        const Vec2 start = pairs.get_relative_position({}, {});
        // `pairs.pixel` is too small to cover the rounding error of an earlier hit point.
        const double pixel_size = pairs.pixel * (shape_pixel_fraction / degenerate_pixel_fraction);
        const double surface_epsilon = compute_ray_epsilon(from_, origin, pixel_size);
        const MinkowskiDifference::SignedDistance surface =
            pairs.difference.compute_signed_distance(start);
        if (is_leaving_shape(pairs.difference, surface, start, motion_, surface_epsilon)) return;
        if (shape.contains(from_)) return record_start_inside(search, {});

        const double epsilon = compute_ray_epsilon(from_, origin, pairs.pixel);
        set_tolerances(search, epsilon, pairs.pixel);
        const MinkowskiDifference::RayInterval interval =
            pairs.difference.cast_ray(start, motion_, 0);
        Chord chord{std::max(interval.enter, 0.0), interval.exit, interval.normal};
        if (!is_in_range(search, chord) || chord.exit <= search.tolerance) return;
        // A chord along an edge counts only if the shape owns that edge.
        const Vec2 midpoint = from_ + motion_ * ((chord.enter + chord.exit) / 2);
        if (chord.exit - chord.enter > search.tolerance && !shape.contains(midpoint)) return;
        if (shape.radius() == 0 && shape.vertices().size() > 2 && interval.edge != nullptr) {
            const Vec2 at = start + motion_ * chord.enter;
            const MinkowskiDifference::Edge& other =
                pairs.difference.find_nearest_other_edge(*interval.edge, at);
            if (other.offset - dot(other.normal, at) <= epsilon) chord.other_normal = other.normal;
        }
        // A start on the surface hits at fraction 0, unless the ray is almost parallel to it.
        if (surface.distance <= surface_epsilon &&
            chord.enter * speed_ <= pixel_size * max_miss_depth)
            chord.enter = 0;
        consider_chord(search, chord, {});
        if (is_hit_point_imprecise(search, origin, pixel_size)) {
            const auto error =
                pairs.difference.compute_signed_distance(search.best->point - origin);
            search.best->point -= error.normal * error.distance;
        }
    }

    static bool is_in_range(const Search& search, const Chord& chord) {
        return chord.enter - chord.exit <= search.tolerance && chord.enter >= -search.tolerance &&
               chord.enter <= search.limit + search.tolerance;
    }

    /// The hit normal if the corner stops the ray. That depends on its neighbors, which may be in
    /// other primitives.
    HWY_NOINLINE std::optional<Vec2> resolve_corner_hit(const Search& search,
                                                        const Chord& chord) const {
        const Vec2 corner = from_ + motion_ * chord.enter;
        Vec2 first = chord.normal;
        Vec2 second = chord.other_normal;
        const double probe_step =
            cross(first, second) < 0 ? search.probe_distance : -search.probe_distance;
        const Vec2 along_first = left_perp(first) * probe_step;
        const Vec2 along_second = left_perp(second) * -probe_step;
        const bool ends_here = chord.enter >= 1 - search.tolerance;
        if (dot(second, motion_) > 0) {
            // The ray only grazes, unless it ends in this corner or passes between it and a
            // diagonal neighbor.
            const bool starts_here = chord.enter <= search.tolerance;
            if (ends_here && owns_edge(second)) return first;
            if (starts_here && owns_edge(first) && !owns_edge(second)) return std::nullopt;
            // From the corner itself, it passes between nothing unless it continues into solid.
            if (starts_here && !contains_point(target_, corner - along_first + along_second))
                return std::nullopt;
            return contains_point(target_, corner - along_first - along_second)
                       ? std::optional(first)
                       : std::nullopt;
        }
        if (ends_here && !owns_edge(second)) return std::nullopt;
        const bool first_open =
            !contains_point(target_, corner + along_first - along_second * 0.25);
        const bool second_open =
            !contains_point(target_, corner + along_second - along_first * 0.25);
        int rank = compare_with_tolerance(second_open, first_open, 0);
        if (rank == 0) rank = compare_face_normals(first, second, motion_);
        // With both faces covered, the two neighbors report the hit.
        if (!first_open && !second_open) return std::nullopt;
        return rank <= 0 ? first : second;
    }

    HWY_INLINE void consider_chord(Search& search, const Chord& chord, Pixel pixel) const {
        const double tolerance = search.tolerance;

        if (HWY_UNLIKELY(chord.enter >= 1 - tolerance) && !owns_edge(chord.normal)) return;
        Vec2 normal = chord.normal;
        if (chord.other_normal != Vec2{}) {
            const std::optional<Vec2> stop = resolve_corner_hit(search, chord);
            if (!stop) return;
            normal = *stop;
        }
        const double fraction = chord.enter > 0 ? std::min(chord.enter, 1.0) : 0;
        const RayHit hit{fraction, from_ + motion_ * fraction, normal, {}, {}, pixel};
        if (search.best && !is_earlier_hit(hit, *search.best, tolerance)) return;
        search.best = hit;
        search.limit = std::min(search.limit, fraction + tolerance);
    }

    Vec2 from_;
    Vec2 to_;
    Vec2 motion_;
    double speed_;
    const PrimitiveSet& target_;
};

}  // namespace

std::optional<RayHit> raycast(Vec2 from, Vec2 to, Collider target) {
    const PrimitiveSet primitives(target);
    const Ray ray(from, to, primitives);
    std::optional<RayHit> best;
    ray.cast([&](const RayHit& hit, double tolerance) {
        if (!best || ray.is_earlier_hit(hit, *best, tolerance)) best = hit;
        return std::min(best->fraction + tolerance, 1.0);
    });
    return best;
}

bool raycast_any(Vec2 from, Vec2 to, Collider target) {
    const PrimitiveSet primitives(target);
    bool found = false;
    Ray(from, to, primitives).cast([&](const RayHit&, double) {
        found = true;
        return -1.0;
    });
    return found;
}

void raycast_all(Vec2 from, Vec2 to, Collider target, std::vector<RayHit>& hits) {
    const PrimitiveSet primitives(target);
    hits.clear();
    Ray(from, to, primitives).cast([&](const RayHit& hit, double) {
        hits.push_back(hit);
        return 1.0;
    });
    heap_sort(hits, [](const RayHit& hit) {
        return std::tuple(hit.fraction, hit.body, hit.cell.y, hit.cell.x);
    });
}

}  // namespace urto
