#include <cmath>

#include "src/arrays.hpp"
#include "src/move_record.hpp"
#include "src/objects.hpp"

namespace urto::python {

URTO_RECORD(Contact, area, bounds, centroid, normal, body, cell);
URTO_RECORD(RayHit, fraction, point, normal, body, cell, pixel, started_inside);
URTO_RECORD(SweepHit, fraction, point, normal, body, cell, pixel, started_inside);
URTO_RECORD(Nearest, distance, point_a, point_b, body, cell, pixel);
URTO_RECORD(Raster, mask, area);
URTO_ENUM(ScanOrder, "'rows', 'spiral'");
URTO_PYTHON_TYPE(MaskOrShape, "Mask | urto._unions.Shape");

namespace {

using std::optional;

constexpr double no_limit = std::numeric_limits<double>::infinity();

bool test_overlap(const ColliderOrPoint& a, const ColliderOrPoint& b) {
    if (const auto* first = find_instance<SpriteObject>(a.object)) {
        if (const auto* second = find_instance<SpriteObject>(b.object))
            return overlaps(first->instance, second->instance);
    }
    const optional<Collider> first = find_collider(a.object);
    if (!first) return overlaps(load_point(a), load<Collider>(b.object));
    const optional<Collider> second = find_collider(b.object);
    return second ? overlaps(*first, *second) : overlaps(*first, load_point(b));
}

BoolArray test_overlaps(const std::vector<InstanceRef<SpriteObject>>& arguments,
                        const ArrayLike& argument) {
    const InputArray<std::uint32_t> indices(argument, "pairs", any_length, 2);
    std::vector<IndexPair> pairs(indices.length(0));
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {indices[2 * i], indices[2 * i + 1]};
    std::vector<Sprite> sprites;
    sprites.reserve(arguments.size());
    for (const InstanceRef<SpriteObject>& sprite : arguments)
        sprites.push_back(sprite.value->instance);
    const auto fill = [&](std::span<bool> hits) {
        check(
            overlaps(sprites, pairs, {reinterpret_cast<std::uint8_t*>(hits.data()), hits.size()}));
    };
    return {create_array<bool>(fill, pairs.size())};
}

Vec2 get_point(const InputArray<double>& points, std::size_t index) {
    return {points[2 * index], points[2 * index + 1]};
}

BoolArray test_points(Collider collider, const ArrayLike& argument) {
    const InputArray<double> points(argument, "points", any_length, 2);
    const auto fill = [&](std::span<bool> hits) {
        for (std::size_t i = 0; i < hits.size(); ++i)
            hits[i] = overlaps(get_point(points, i), collider);
    };
    return {create_array<bool>(fill, points.length(0))};
}

FloatArray cast_rays(const ArrayLike& start, const ArrayLike& end, Collider target) {
    const InputArray<double> ends(end, "end", any_length, 2);
    const InputArray<double> starts(start, "start", ends.length(0), 2);
    const auto fill = [&](std::span<double> fractions) {
        for (std::size_t i = 0; i < fractions.size(); ++i) {
            const optional<RayHit> hit = raycast(get_point(starts, i), get_point(ends, i), target);
            fractions[i] = hit ? hit->fraction : std::numeric_limits<double>::infinity();
        }
    };
    return {create_array<double>(fill, ends.length(0))};
}

void bind_overlaps(nb::module_& module) {
    module
        .def("overlaps", &test_overlap, "a"_a, "b"_a,
             "Whether the two share area, or a point is in the other. Sharing only an edge is a "
             "miss.")
        .def("overlaps_many", &test_overlaps, "sprites"_a, "pairs"_a,
             "Whether each pair overlaps. `pairs` has shape (n, 2) and holds indices into "
             "`sprites`.")
        .def("contains_many", &test_points, "collider"_a, "points"_a,
             "`overlaps(collider, point)` for each row of `points`, which has shape (n, 2).")
        .def(
            "shared_bounds",
            [](const SpriteObject& a, const SpriteObject& b) {
                return shared_bounds(a.instance, b.instance);
            },
            "a"_a, "b"_a, "The intersection of two sprites' AABBs; None if they are disjoint.")
        .def("contact", &contact, "a"_a, "b"_a, "The region where the two overlap; None on a miss.")
        .def("surface_normal", &surface_normal, "point"_a, "collider"_a, "radius"_a = 0.0,
             "The smoothed outward normal of the surface within `radius` of a point, where 0 means "
             "10 pixels; None if there is none.")
        .def(
            "distance",
            [](const ColliderOrPoint& a, Collider b, double limit) {
                const optional<Collider> first = find_collider(a.object);
                return first ? distance(*first, b, limit) : distance(load_point(a), b, limit);
            },
            "a"_a, "b"_a, "limit"_a = no_limit,
            "The distance and closest points of the two; None if the distance exceeds `limit`.")
        .def("push_out", &push_out, "a"_a, "b"_a, "limit"_a = no_limit,
             "The minimum translation vector (MTV) that separates `a` from `b`: zero if they do "
             "not overlap, and None if it is longer than `limit`.");
}

void bind_rigid_motion(nb::module_& module) {
    bind_class<RigidMotion>(
        module, "RigidMotion",
        "An obstacle's motion during `sweep_poses`: it rotates by `angle` radians about `pivot`, a "
        "point of the world, as that point moves by `translation`.")
        .def(nb::init<Vec2, double, Vec2>(), "translation"_a = make_default_pair(0, 0),
             "angle"_a = 0.0, "pivot"_a = make_default_pair(0, 0))
        .def_rw("translation", &RigidMotion::translation)
        .def_rw("angle", &RigidMotion::angle)
        .def_rw("pivot", &RigidMotion::pivot);
}

void bind_casts(nb::module_& module) {
    module
        .def("raycast", &raycast, "start"_a, "end"_a, "target"_a,
             "Where a ray first enters the target; None if it does not.")
        .def("raycast_any", &raycast_any, "start"_a, "end"_a, "target"_a,
             "Whether `raycast` would hit: a test for line of sight.")
        .def("raycast_many", &cast_rays, "start"_a, "end"_a, "target"_a,
             "The `fraction` of `raycast` for each ray, or infinity for a miss. `end` has shape "
             "(n, 2); `start` has the same shape, or is one point for all rays.")
        .def(
            "raycast_all",
            [](Vec2 from, Vec2 to, Collider target) {
                std::vector<RayHit> hits;
                raycast_all(from, to, target, hits);
                return hits;
            },
            "start"_a, "end"_a, "target"_a, "The first hit on each body and cell, nearest first.")
        .def(
            "sweep",
            [](Collider moving, Vec2 motion, Collider obstacle, optional<Vec2> obstacle_motion) {
                return obstacle_motion ? sweep(moving, motion, obstacle, *obstacle_motion)
                                       : sweep(moving, motion, obstacle);
            },
            "moving"_a, "motion"_a, "obstacle"_a, "obstacle_motion"_a = nb::none(),
            "A shape cast: the time of impact (TOI) and contact, if continuing would overlap; or "
            "else None.")
        .def(
            "sweep_poses",
            [](const MaskOrShape& moving, const Pose& from, const Pose& to, Collider obstacle,
               const optional<RigidMotion>& obstacle_motion) {
                const RigidMotion motion = obstacle_motion.value_or(RigidMotion{});
                const Mask* mask = find_instance<Mask>(moving.object);
                return mask != nullptr
                           ? sweep(*mask, from, to, obstacle, motion)
                           : sweep(load<Shape>(moving.object), from, to, obstacle, motion);
            },
            "moving"_a, "start"_a, "end"_a, "obstacle"_a, "obstacle_motion"_a = nb::none(),
            "The first contact as a mask or a shape translates, rotates and scales between two "
            "poses, while the obstacle follows `obstacle_motion`.")
        .def(
            "move_and_slide",
            [](Collider body, Vec2 motion, Collider obstacles, Vec2 up, double max_slope,
               optional<double> step_height, optional<double> snap_distance,
               optional<double> max_push, Flag drop_through) {
                return move_and_slide(
                    body, motion, obstacles,
                    {up, max_slope, step_height, snap_distance, max_push, drop_through});
            },
            "body"_a, "motion"_a, "obstacles"_a, nb::kw_only(), "up"_a = make_default_pair(0, -1),
            "max_slope"_a = MoverOptions{}.max_slope, "step_height"_a = nb::none(),
            "snap_distance"_a = nb::none(), "max_push"_a = nb::none(), "drop_through"_a = false,
            "The displacement of a body after walking, stepping and sliding. It changes nothing: "
            "add the result's `offset` to the body's position. An `up` of zero is for top-down "
            "movement."
            "\n\nA body that starts inside solid is pushed out by at most its own size, and never "
            "through other solid. Otherwise it is `stuck`, and `touches` lists the blocking "
            "contacts. A `max_push` allows any push up to that length instead.");
}

#define URTO_GRID_ARGUMENTS \
    nb::kw_only(), "origin"_a = make_default_pair(0, 0), "pixel_size"_a = 1.0, "clip"_a = nb::none()

template <class R>
auto with_screen_grid(R (*query)(const Sprite&, const Sprite&, const ScreenGrid&)) {
    return [query](const SpriteObject& a, const SpriteObject& b, Vec2 origin, double pixel_size,
                   optional<PixelRect> clip) {
        return query(a.instance, b.instance, {origin, pixel_size, clip});
    };
}

void bind_screen(nb::module_& module) {
    module
        .def(
            "rasterize",
            [](const SpriteObject& sprite, Vec2 origin, double pixel_size,
               optional<PixelRect> clip) {
                return rasterize(sprite.instance, {origin, pixel_size, clip});
            },
            "sprite"_a, URTO_GRID_ARGUMENTS, "The screen pixels whose centers a sprite covers.")
        .def("shared_pixels", with_screen_grid(&shared_pixels), "a"_a, "b"_a, URTO_GRID_ARGUMENTS,
             "The screen pixels that both sprites cover.")
        .def("shared_pixel_count", with_screen_grid(&shared_pixel_count), "a"_a, "b"_a,
             URTO_GRID_ARGUMENTS, "The number of screen pixels that both sprites cover.")
        .def(
            "first_shared_pixel",
            [](const SpriteObject& a, const SpriteObject& b, Vec2 origin, double pixel_size,
               optional<PixelRect> clip, ScanOrder order, int grain, int ring_grain) {
                return first_shared_pixel(a.instance, b.instance, {origin, pixel_size, clip},
                                          {order, grain, ring_grain});
            },
            "a"_a, "b"_a, URTO_GRID_ARGUMENTS, "order"_a = "rows", "grain"_a = 1,
            "ring_grain"_a = 1,
            "The first screen pixel of a scan that both cover. A grain above 1 may miss.");
}

}  // namespace

void bind_queries(nb::module_& module) {
    bind_overlaps(module);
    bind_rigid_motion(module);
    bind_casts(module);
    bind_screen(module);
}

}  // namespace urto::python
