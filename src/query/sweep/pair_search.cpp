#include "query/sweep/pair_search.hpp"

#include "base/assert.hpp"
#include "geometry/tolerance.hpp"
#include "query/raycast/ray_scan.hpp"
#include "query/sweep/moving_leaves.hpp"
#include "query/sweep/swept_leaves.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

/// How `a` moves: by `translation` on average, and by up to `deviation` more at any point.
struct MotionBounds {
    Vec2 translation;
    double deviation = 0;
    /// The motion of the origin of `a`; and `a` at the end, unless it only translates.
    Vec2 origin_translation = translation;
    const ConvexElements* end = nullptr;
    Mat2 axes_delta{0, 0, 0, 0};
};

MotionBounds compute_motion_bounds(const ConvexElements& start, const ConvexElements& end) {
    MotionBounds motion{.translation = end.origin - start.origin,
                        .end = &end,
                        .axes_delta{end.axes.a - start.axes.a, end.axes.b - start.axes.b,
                                    end.axes.c - start.axes.c, end.axes.d - start.axes.d}};
    if (start.mask != nullptr) {
        motion.translation += motion.axes_delta * start.mask->grid->center;
        motion.deviation = compute_max_scale(motion.axes_delta) * start.mask->grid->radius;
        return motion;
    }
    // A mirrored shape lists its vertices in reverse, so each is paired with the nearest.
    for (const Vec2 vertex : end.vertices()) {
        double squared_distance = infinity;
        for (const Vec2 other : start.vertices())
            squared_distance = std::min(squared_distance, dot(vertex - other, vertex - other));
        motion.deviation = std::max(motion.deviation, std::sqrt(squared_distance));
    }
    motion.deviation += std::max(end.radius - start.radius, 0.0);
    return motion;
}

/// Bounds the time of impact along each face normal and around the motion, and calls `run` with a
/// search that has those bounds.
template <class Context>
void search_with_bounds(const Context& pairs, const MotionBounds& motion, double inset,
                        double limit, FunctionRef<void(const BoundarySearch&)> run) {
    const Vec2 path = motion.translation * std::min(limit, 1.0);
    const double margin = motion.deviation - std::min(inset, inset / 2);
    const PixelBox region_b = pairs.b.find_candidate_pixels(pairs.a, path, margin);
    if (region_b.empty()) return;

    const auto make_bound = [&](Vec2 normal) {
        LowerBound bound{-normal, inset - pairs.compute_shape_support(normal),
                         -dot(normal, motion.origin_translation),
                         transpose(motion.axes_delta) * -normal};
        if (motion.end != nullptr && pairs.a.mask == nullptr)
            bound.speed += motion.end->compute_support(-normal) - pairs.a.compute_support(-normal);
        return bound;
    };
    const Vec2 heading = motion.translation != Vec2{} ? normalize(motion.translation) : Vec2{1, 0};
    InplaceVector<LowerBound, BoundarySearch::max_bounds> bounds;
    for (const Vec2 normal : {heading, right_perp(heading), left_perp(heading), -heading})
        bounds.push_back(make_bound(normal));
    pairs.difference.for_each_normal([&](Vec2 normal) {
        if (dot(normal, motion.translation) < motion.deviation)
            bounds.push_back(make_bound(normal));
    });
    const auto make_tangent = [&](Vec2 position) {
        if (motion.translation != Vec2{}) {
            const auto interval = pairs.difference.cast_ray(position, motion.translation, 0);
            if (interval.enter < interval.exit && interval.enter > 0)
                return make_bound(interval.normal);
        }
        return make_bound(pairs.difference.compute_signed_distance(position).normal);
    };
    const FunctionRef<LowerBound(Vec2)> tangent(make_tangent);
    run({pairs,
         pairs.a.find_candidate_pixels(pairs.b, -path, margin),
         region_b,
         {bounds.begin(), bounds.size()},
         pairs.pixel * penetration_threshold / 8,
         pairs.difference.radius() > pairs.pixel ? &tangent : nullptr});
}

/// A shape that is thinner than the penetration threshold can pass the boundary along a seam, and
/// first hit an interior pixel. If this one is, scans its path as a ray and returns true.
bool search_thin_shape(const ElementPairContext& pairs, Vec2 motion, double inset, double limit,
                       PairVisitor visit) {
    const bool is_shape_first = pairs.a.mask == nullptr;
    const ConvexElements& shape = is_shape_first ? pairs.a : pairs.b;
    const ConvexElements& pixels = is_shape_first ? pairs.b : pairs.a;
    const double speed = length(motion);
    const Vec2 heading = motion / (is_shape_first ? speed : -speed);
    if (shape.compute_support(left_perp(heading)) + shape.compute_support(right_perp(heading)) >=
        4 * inset)
        return false;
    const double tail = shape.compute_support(-heading);
    const double size = tail + shape.compute_support(heading);
    const Mat2& to_grid = pixels.mask->to_grid;
    const Vec2 start = to_grid * (shape.origin - pixels.origin - heading * tail);
    const Vec2 path = to_grid * (heading * (size + speed));
    const double margin = max_abs(length_to_pixels(4 * inset + pairs.epsilon, *pixels.mask));
    const auto get_ray_limit = [&] { return (size + limit * speed) / (size + speed); };
    const auto may_exit = [&](double end, double step, int index) {
        return (step >= 0 && end + margin >= index + 1) || (step <= 0 && end - margin <= index);
    };
    scan_ray(*pixels.mask->grid, start, path, get_ray_limit(), margin, [&](Pixel pixel) {
        limit = is_shape_first ? visit({}, pixel) : visit(pixel, {});
        // No later pixel is within `limit` unless the ray exits this row or this column by then.
        const Vec2 end = start + path * get_ray_limit();
        return limit < 0 || !(may_exit(end.x, path.x, pixel.x) || may_exit(end.y, path.y, pixel.y));
    });
    return true;
}

/// Between two poses too, a shape that fits in a seam can first hit an interior pixel. For such a
/// shape, visits the pixels near the path of each of its vertices, one of which is the first to
/// leave the seam.
void search_vertex_paths(const ElementPairContext& pairs, const ConvexElements& end, double inset,
                         double limit, PairVisitor visit) {
    const bool is_shape_first = pairs.a.mask == nullptr;
    const std::array shapes{is_shape_first ? &pairs.a : &pairs.b, is_shape_first ? &end : &pairs.b};
    const std::array grids{is_shape_first ? &pairs.b : &pairs.a, is_shape_first ? &pairs.b : &end};
    const double max_width = 4 * penetration_threshold * pairs.pixel;
    const auto fits_seam = [&](const ConvexElements& shape, const Mat2& axes) {
        return 2 * shape.radius < max_width &&
               std::ranges::any_of(
                   std::array<Vec2, 2>{{{axes.a, axes.b}, {axes.c, axes.d}}},
                   [&](Vec2 side) {
                       const Vec2 normal = left_perp(normalize(side));
                       return shape.compute_support(normal) + shape.compute_support(-normal) <
                              max_width;
                   });
    };
    if (!fits_seam(*shapes[0], grids[0]->axes) && !fits_seam(*shapes[1], grids[1]->axes)) return;

    const auto to_grid = [&](std::size_t pose, std::size_t vertex) {
        const std::span<const Vec2> vertices = shapes[pose]->vertices();
        return grids[pose]->mask->to_grid * (shapes[pose]->origin - grids[pose]->origin +
                                             vertices[std::min(vertex, vertices.size() - 1)]);
    };
    // A mask that rotates or scales bends the path in its grid, and varies the speed along it.
    const double bend = is_shape_first
                            ? 0
                            : compute_max_scale(pairs.a.mask->to_grid *
                                                compute_motion_bounds(pairs.a, end).axes_delta);
    const double margin =
        max_abs(length_to_pixels(max_width - inset + pairs.epsilon, *grids[0]->mask));
    for (std::size_t i = 0; i < shapes[0]->vertices().size() && limit >= 0; ++i) {
        const Vec2 path = to_grid(1, i) - to_grid(0, i);
        scan_ray(*grids[0]->mask->grid, to_grid(0, i), path, std::min(limit * (1 + 2 * bend), 1.0),
                 margin + length(path) * bend / 2, [&](Pixel pixel) {
                     limit = is_shape_first ? visit({}, pixel) : visit(pixel, {});
                     return limit < 0;
                 });
    }
}

}  // namespace

void search_along_motion(const PixelPairContext& pairs, Vec2 motion, double inset, double limit,
                         PairVisitor visit) {
    URTO_ASSERT(motion != Vec2{});
    const auto visit_chunks = [&](const ChunkPair& chunks) {
        search_swept_leaves(pairs, chunks, motion, inset, visit);
    };
    if (visit_single_chunks(pairs, limit, visit_chunks)) return;
    search_with_bounds(pairs, {motion}, inset, limit, [&](const BoundarySearch& search) {
        search_chunk_pairs(search, limit, visit_chunks);
    });
}

void search_along_motion(const ElementPairContext& pairs, Vec2 motion, double inset, double limit,
                         PairVisitor visit) {
    URTO_ASSERT(motion != Vec2{} && (pairs.a.mask == nullptr || pairs.b.mask == nullptr));
    if (pairs.a.mask == nullptr && pairs.b.mask == nullptr) {
        visit({}, {});
    } else if (!search_thin_shape(pairs, motion, inset, limit, visit)) {
        search_with_bounds(pairs, {motion}, inset, limit, [&](const BoundarySearch& search) {
            search_shape_boundary(search, limit, visit);
        });
    }
}

void search_between_poses(const PixelPairContext& pairs, const ConvexElements& end, double inset,
                          double limit, PairVisitor visit) {
    const auto visit_chunks = [&](const ChunkPair& chunks) {
        search_moving_leaves(pairs, end, chunks, inset, visit);
    };
    if (visit_single_chunks(pairs, limit, visit_chunks)) return;
    search_with_bounds(
        pairs, compute_motion_bounds(pairs.a, end), inset, limit,
        [&](const BoundarySearch& search) { search_chunk_pairs(search, limit, visit_chunks); });
}

void search_between_poses(const ElementPairContext& pairs, const ConvexElements& end, double inset,
                          double limit, PairVisitor visit) {
    if (pairs.a.mask == nullptr && pairs.b.mask == nullptr) {
        visit({}, {});
        return;
    }
    double last_limit = limit;
    const auto visit_and_track = [&](Pixel p, Pixel q) { return last_limit = visit(p, q); };
    search_with_bounds(pairs, compute_motion_bounds(pairs.a, end), inset, limit,
                       [&](const BoundarySearch& search) {
                           search_shape_boundary(search, limit, visit_and_track);
                       });
    search_vertex_paths(pairs, end, inset, last_limit, visit);
}

}  // namespace urto::detail
