#include <limits>

#include "c/call.hpp"

namespace urto::capi {
namespace {

static_assert(static_cast<int>(Surface::ceiling) == URTO_SURFACE_CEILING &&
              static_cast<int>(ScanOrder::spiral) == URTO_ORDER_SPIRAL &&
              Move::max_touches == std::extent_v<decltype(urto_move::touches)>);

template <class Hit>
urto_hit hit_to_c(const Hit& hit) {
    return {1,
            hit.started_inside,
            hit.fraction,
            to_c(hit.point),
            to_c(hit.normal),
            to_c(hit.body),
            to_c(hit.cell),
            to_c(hit.pixel)};
}

urto_touch touch_to_c(bool found, const Touch& touch) {
    if (!found) return {};
    return {1,
            static_cast<urto_surface>(touch.surface),
            to_c(touch.point),
            to_c(touch.normal),
            to_c(touch.body),
            to_c(touch.cell)};
}

}  // namespace

urto_hit to_c(const RayHit& hit) { return hit_to_c(hit); }
urto_hit to_c(const SweepHit& hit) { return hit_to_c(hit); }

urto_contact to_c(const std::optional<Contact>& contact) {
    if (!contact) return {};
    return {1,
            contact->area,
            to_c(contact->bounds),
            to_c(contact->centroid),
            to_c(contact->normal),
            to_c(contact->body),
            to_c(contact->cell)};
}

urto_nearest to_c(const std::optional<Nearest>& nearest) {
    if (!nearest) return {};
    return {1,
            nearest->distance,
            to_c(nearest->point_a),
            to_c(nearest->point_b),
            to_c(nearest->body),
            to_c(nearest->cell),
            to_c(nearest->pixel)};
}

urto_move to_c(const Move& move) {
    urto_move out{to_c(move.offset),
                  move.stuck,
                  touch_to_c(move.on_floor, move.floor),
                  touch_to_c(move.on_wall, move.wall),
                  touch_to_c(move.on_ceiling, move.ceiling),
                  {},
                  0};
    for (const Touch& touch : move.touches())
        out.touches[out.touch_count++] = touch_to_c(true, touch);
    return out;
}

urto_raster to_c(Raster raster) {
    return {new urto_mask(std::move(raster.mask)), to_c(raster.area)};
}

MoverOptions from_c(const urto_mover_options& options) {
    return {from_c(options.up),
            options.max_slope,
            from_c_if(options.has_step_height, options.step_height),
            from_c_if(options.has_snap_distance, options.snap_distance),
            from_c_if(options.has_max_push, options.max_push),
            options.drop_through != 0};
}

ScreenGrid from_c(const urto_screen_grid& grid) {
    return {from_c(grid.origin), grid.pixel_size, from_c_if(grid.has_clip, grid.clip)};
}

Scan from_c(const urto_scan& scan) {
    return {static_cast<ScanOrder>(scan.order), scan.grain, scan.ring_grain};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_mover_options urto_default_mover_options() {
    urto_mover_options options{};
    options.up = to_c(MoverOptions{}.up);
    options.max_slope = MoverOptions{}.max_slope;
    return options;
}

urto_rigid_motion urto_default_rigid_motion() { return {}; }
urto_screen_grid urto_default_screen_grid() { return {{}, ScreenGrid{}.pixel_size, 0, {}}; }
urto_scan urto_default_scan() { return {URTO_ORDER_ROWS, Scan{}.grain, Scan{}.ring_grain}; }

urto_status urto_overlaps(const urto_collider* a, const urto_collider* b, urto_bool* hit) {
    const auto is_sprite = [](const void* handle) {
        return handle != nullptr && get_kind(handle) == Kind::sprite;
    };
    if (is_sprite(a) && is_sprite(b) && hit != nullptr) {
        *hit = overlaps(get_value<urto_sprite>(a), get_value<urto_sprite>(b));
        return URTO_OK;
    }
    URTO_CHECK(check_collider(a), check_collider(b), hit);
    return write_output(overlaps(ResolvedCollider(a), ResolvedCollider(b)), hit);
}

urto_status urto_contains(const urto_collider* collider, urto_vec2 point, urto_bool* hit) {
    URTO_CHECK(check_collider(collider), hit);
    return write_output(overlaps(from_c(point), ResolvedCollider(collider)), hit);
}

urto_status urto_contains_batch(const urto_collider* collider, const urto_vec2* points,
                                size_t point_count, urto_bool* hits, size_t hit_count) {
    URTO_CHECK(check_collider(collider), check_array(points, point_count),
               check_output_array(hits, hit_count, point_count));
    const ResolvedCollider target(collider);
    for (std::size_t i = 0; i < point_count; ++i) hits[i] = overlaps(from_c(points[i]), target);
    return URTO_OK;
}

urto_status urto_find_contact(const urto_collider* a, const urto_collider* b,
                              urto_contact* contact) {
    URTO_CHECK(check_collider(a), check_collider(b), contact);
    return write_output(urto::contact(ResolvedCollider(a), ResolvedCollider(b)), contact);
}

urto_status urto_raycast(urto_vec2 from, urto_vec2 to, const urto_collider* target, urto_hit* hit) {
    URTO_CHECK(check_collider(target), hit);
    return write_output(raycast(from_c(from), from_c(to), ResolvedCollider(target)), hit);
}

urto_status urto_raycast_any(urto_vec2 from, urto_vec2 to, const urto_collider* target,
                             urto_bool* hit) {
    URTO_CHECK(check_collider(target), hit);
    return write_output(raycast_any(from_c(from), from_c(to), ResolvedCollider(target)), hit);
}

urto_status urto_raycast_all(urto_vec2 from, urto_vec2 to, const urto_collider* target,
                             urto_hit* hits, size_t capacity, size_t* count) {
    URTO_CHECK(check_collider(target), check_array(hits, capacity), count);
    return catch_bad_alloc([&] {
        std::vector<RayHit> found;
        raycast_all(from_c(from), from_c(to), ResolvedCollider(target), found);
        return make_output_list(hits, capacity, count).write_all(found);
    });
}

urto_status urto_raycast_batch(const urto_ray* rays, size_t ray_count, const urto_collider* target,
                               double* fractions, size_t fraction_count) {
    URTO_CHECK(check_array(rays, ray_count), check_collider(target),
               check_output_array(fractions, fraction_count, ray_count));
    const ResolvedCollider collider(target);
    for (std::size_t i = 0; i < ray_count; ++i) {
        const std::optional<RayHit> hit =
            raycast(from_c(rays[i].from), from_c(rays[i].to), collider);
        fractions[i] = hit ? hit->fraction : std::numeric_limits<double>::infinity();
    }
    return URTO_OK;
}

urto_status urto_sweep(const urto_collider* moving, urto_vec2 motion, const urto_collider* obstacle,
                       const urto_vec2* obstacle_motion, urto_hit* hit) {
    URTO_CHECK(check_collider(moving), check_collider(obstacle), hit);
    const ResolvedCollider a(moving);
    const ResolvedCollider b(obstacle);
    return write_output(obstacle_motion != nullptr
                            ? sweep(a, from_c(motion), b, from_c(*obstacle_motion))
                            : sweep(a, from_c(motion), b),
                        hit);
}

urto_status urto_sweep_poses(const urto_handle* moving, const urto_pose* from, const urto_pose* to,
                             const urto_collider* obstacle, urto_hit* hit) {
    return urto_sweep_poses_with_motion(moving, from, to, obstacle, nullptr, hit);
}

urto_status urto_sweep_poses_with_motion(const urto_handle* moving, const urto_pose* from,
                                         const urto_pose* to, const urto_collider* obstacle,
                                         const urto_rigid_motion* obstacle_motion, urto_hit* hit) {
    URTO_CHECK(check_kind(moving, {Kind::mask, Kind::shape}), from, to, check_collider(obstacle),
               hit);
    const ResolvedCollider target(obstacle);
    const RigidMotion motion = from_c_or_default(obstacle_motion);
    return write_output(
        get_kind(moving) == Kind::mask
            ? sweep(get_value<urto_mask>(moving), from_c(*from), from_c(*to), target, motion)
            : sweep(get_value<urto_shape>(moving), from_c(*from), from_c(*to), target, motion),
        hit);
}

urto_status urto_distance(const urto_collider* a, const urto_collider* b, double limit,
                          urto_nearest* nearest) {
    URTO_CHECK(check_collider(a), check_collider(b), nearest);
    return write_output(distance(ResolvedCollider(a), ResolvedCollider(b), limit), nearest);
}

urto_status urto_point_distance(urto_vec2 point, const urto_collider* collider, double limit,
                                urto_nearest* nearest) {
    URTO_CHECK(check_collider(collider), nearest);
    return write_output(distance(from_c(point), ResolvedCollider(collider), limit), nearest);
}

urto_status urto_push_out(const urto_collider* a, const urto_collider* b, double limit,
                          urto_found_vec2* move) {
    URTO_CHECK(check_collider(a), check_collider(b), move);
    return write_output(push_out(ResolvedCollider(a), ResolvedCollider(b), limit), move);
}

urto_status urto_surface_normal(urto_vec2 point, const urto_collider* collider, double radius,
                                urto_found_vec2* normal) {
    URTO_CHECK(check_collider(collider), normal);
    return write_output(surface_normal(from_c(point), ResolvedCollider(collider), radius), normal);
}

urto_status urto_move_and_slide(const urto_collider* body, urto_vec2 motion,
                                const urto_collider* obstacles, const urto_mover_options* options,
                                urto_move* move) {
    URTO_CHECK(check_collider(body), check_collider(obstacles), move);
    return catch_bad_alloc([&] {
        return write_output(move_and_slide(ResolvedCollider(body), from_c(motion),
                                           ResolvedCollider(obstacles), from_c_or_default(options)),
                            move);
    });
}

urto_status urto_rasterize(const urto_sprite* sprite, const urto_screen_grid* grid,
                           urto_raster* raster) {
    URTO_CHECK(sprite, raster);
    return build_output(raster, [&] { return rasterize(sprite->value, from_c_or_default(grid)); });
}

urto_status urto_shared_pixels(const urto_sprite* a, const urto_sprite* b,
                               const urto_screen_grid* grid, urto_raster* raster) {
    URTO_CHECK(a, b, raster);
    return build_output(raster,
                        [&] { return shared_pixels(a->value, b->value, from_c_or_default(grid)); });
}

urto_status urto_shared_pixel_count(const urto_sprite* a, const urto_sprite* b,
                                    const urto_screen_grid* grid, int32_t* pixels) {
    URTO_CHECK(a, b, pixels);
    return build_output(
        pixels, [&] { return shared_pixel_count(a->value, b->value, from_c_or_default(grid)); });
}

urto_status urto_first_shared_pixel(const urto_sprite* a, const urto_sprite* b,
                                    const urto_screen_grid* grid, const urto_scan* scan,
                                    urto_found_pixel* pixel) {
    URTO_CHECK(a, b, check_nullable(scan), pixel);
    return build_output(pixel, [&] {
        return first_shared_pixel(a->value, b->value, from_c_or_default(grid),
                                  from_c_or_default(scan));
    });
}
