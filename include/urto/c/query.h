#ifndef URTO_C_QUERY_H
#define URTO_C_QUERY_H

#include <urto/c/base.h>
#include <urto/c/describe.h>

URTO_C_BEGIN

// A result whose `found` is 0 is all zeros. Its `body`, `cell` and `pixel` identify what was hit in
// the second collider: the body of a world, the cell of a tile map, the pixel of its mask.

/// The overlap region of two colliders.
typedef struct urto_contact {
    URTO_FOUND urto_bool found;
    double area;
    urto_rect bounds;
    urto_vec2 centroid;
    /// The unit direction in which moving the first collider reduces `area` fastest.
    urto_vec2 normal;
    urto_body body;
    urto_pixel cell;
} urto_contact;

/// The first hit of a raycast or a sweep (shape cast).
typedef struct urto_hit {
    URTO_FOUND urto_bool found;
    /// The cast started overlapping, and `fraction` is 0.
    urto_bool started_inside;
    /// The time of impact (TOI), from 0 to 1.
    double fraction;
    urto_vec2 point;
    /// The outward unit normal of the face that was hit.
    urto_vec2 normal;
    urto_body body;
    urto_pixel cell, pixel;
} urto_hit;

typedef struct urto_nearest {
    URTO_FOUND urto_bool found;
    /// 0 if the two touch or overlap.
    double distance;
    urto_vec2 point_a, point_b;
    urto_body body;
    urto_pixel cell, pixel;
} urto_nearest;

typedef struct urto_found_vec2 {
    URTO_FOUND urto_bool found;
    double x, y;
} urto_found_vec2;

typedef struct urto_ray {
    urto_vec2 from, to;
} urto_ray;

/// An obstacle's motion during a sweep: it rotates by `angle` radians about `pivot`, a point of the
/// world, as that point moves by `translation`. Every field is 0 by default.
typedef struct urto_rigid_motion {
    urto_vec2 translation;
    double angle;
    urto_vec2 pivot;
} urto_rigid_motion;

/// Lengths are in world units.
typedef struct urto_mover_options {
    /// Opposite to gravity: (0, -1) by default. Zero is for top-down games, where every surface is
    /// a wall.
    urto_vec2 up;
    /// The steepest floor, in radians. The default is 50 degrees.
    double max_slope;
    urto_bool has_step_height;
    /// The highest step to climb. The default is 2 mask pixels.
    URTO_OPTIONAL(has_step_height) double step_height;
    urto_bool has_snap_distance;
    /// The deepest drop to follow without leaving the floor. The default is 4 mask pixels.
    URTO_OPTIONAL(has_snap_distance) double snap_distance;
    urto_bool has_max_push;
    /// The maximum depenetration of a body that starts overlapping, even through other solids. By
    /// default, a push is at most the body's size and crosses no other solid.
    URTO_OPTIONAL(has_max_push) double max_push;
    /// Fall through one-way platforms.
    urto_bool drop_through;
} urto_mover_options;

typedef int32_t urto_surface;
enum { URTO_SURFACE_FLOOR, URTO_SURFACE_WALL, URTO_SURFACE_CEILING };

/// A contact during a move.
typedef struct urto_touch {
    URTO_FOUND urto_bool found;
    urto_surface surface;
    urto_vec2 point;
    /// The obstacle's smoothed outward normal.
    urto_vec2 normal;
    urto_body body;
    urto_pixel cell;
} urto_touch;

typedef struct urto_move {
    /// Add this to the body's position.
    urto_vec2 offset;
    /// The body started overlapping, no allowed push separates it, and it has not moved. `touches`
    /// lists what it overlaps.
    urto_bool stuck;
    /// The floor at the end of the move, and the last wall and ceiling that were hit.
    urto_touch floor, wall, ceiling;
    /// The first touch of each body, cell and kind of surface.
    URTO_ARRAY(touch_count) urto_touch touches[16];
    size_t touch_count;
} urto_move;

/// Screen pixel (i, j) has its top-left corner at origin + (i, j) * pixel size in the world.
typedef struct urto_screen_grid {
    urto_vec2 origin;
    double pixel_size;
    urto_bool has_clip;
    /// Only these screen pixels are tested.
    URTO_OPTIONAL(has_clip) urto_pixel_rect clip;
} urto_screen_grid;

/// Screen pixels as a mask, which the caller owns. Its frame preserves their world position.
typedef struct urto_raster {
    URTO_OWNED urto_mask* mask;
    urto_pixel_rect area;
} urto_raster;

typedef int32_t urto_order;
enum { URTO_ORDER_ROWS, URTO_ORDER_SPIRAL };

/// At a `grain` of 1 every pixel is tested. A larger one is faster, but may miss an overlap.
typedef struct urto_scan {
    /// Rows from the top left, or square rings from the center.
    urto_order order;
    /// Test every n-th pixel: of every n-th row, or along a ring.
    int32_t grain;
    /// Test every n-th ring of a spiral.
    int32_t ring_grain;
} urto_scan;

URTO_API URTO_DEFAULTS urto_mover_options urto_default_mover_options(void);
URTO_API URTO_DEFAULTS urto_rigid_motion urto_default_rigid_motion(void);
URTO_API URTO_DEFAULTS urto_screen_grid urto_default_screen_grid(void);
URTO_API URTO_DEFAULTS urto_scan urto_default_scan(void);

/// Whether the intersection has a positive area. Sharing only an edge or a corner is a miss.
URTO_API urto_status urto_overlaps(URTO_IN const urto_collider* a, URTO_IN const urto_collider* b,
                                   URTO_OUT urto_bool* hit);
URTO_API urto_status urto_contains(URTO_IN const urto_collider* collider, urto_vec2 point,
                                   URTO_OUT urto_bool* hit);
URTO_API urto_status urto_contains_batch(URTO_IN const urto_collider* collider,
                                         URTO_IN URTO_ARRAY(point_count) const urto_vec2* points,
                                         size_t point_count,
                                         URTO_OUT URTO_ARRAY(hit_count) urto_bool* hits,
                                         size_t hit_count);
URTO_API urto_status urto_find_contact(URTO_IN const urto_collider* a,
                                       URTO_IN const urto_collider* b,
                                       URTO_OUT urto_contact* contact);

URTO_API urto_status urto_raycast(urto_vec2 from, urto_vec2 to, URTO_IN const urto_collider* target,
                                  URTO_OUT urto_hit* hit);
/// Whether the ray hits anything, for line of sight. It does not search for the closest hit.
URTO_API urto_status urto_raycast_any(urto_vec2 from, urto_vec2 to,
                                      URTO_IN const urto_collider* target, URTO_OUT urto_bool* hit);
/// The first hit on each body and on each cell of a tile map, nearest first.
URTO_API urto_status urto_raycast_all(urto_vec2 from, urto_vec2 to,
                                      URTO_IN const urto_collider* target,
                                      URTO_OUT URTO_LIST(capacity, count) urto_hit* hits,
                                      size_t capacity, URTO_OUT size_t* count);
/// `fractions[i]` becomes the fraction at which `rays[i]` hits, or infinity.
URTO_API urto_status urto_raycast_batch(URTO_IN URTO_ARRAY(ray_count) const urto_ray* rays,
                                        size_t ray_count, URTO_IN const urto_collider* target,
                                        URTO_OUT URTO_ARRAY(fraction_count) double* fractions,
                                        size_t fraction_count);

/// A shape cast: the first contact as `moving` translates by `motion`, if continuing would overlap.
/// A null `obstacle_motion` is a static obstacle.
URTO_API urto_status urto_sweep(URTO_IN const urto_collider* moving, urto_vec2 motion,
                                URTO_IN const urto_collider* obstacle,
                                URTO_IN URTO_NULLABLE const urto_vec2* obstacle_motion,
                                URTO_OUT urto_hit* hit);
/// A nonlinear shape cast of a mask or a shape between two poses, with rotation and scaling.
URTO_API urto_status urto_sweep_poses(URTO_IN URTO_KINDS(urto_mask, urto_shape)
                                      const urto_handle* moving,
                                      URTO_IN const urto_pose* from, URTO_IN const urto_pose* to,
                                      URTO_IN const urto_collider* obstacle,
                                      URTO_OUT urto_hit* hit);
/// The same while the obstacle follows `obstacle_motion`; null is a static obstacle. The point and
/// the normal are those in the world at the time of impact.
URTO_API urto_status urto_sweep_poses_with_motion(
    URTO_IN URTO_KINDS(urto_mask, urto_shape) const urto_handle* moving,
    URTO_IN const urto_pose* from, URTO_IN const urto_pose* to,
    URTO_IN const urto_collider* obstacle,
    URTO_IN URTO_NULLABLE const urto_rigid_motion* obstacle_motion, URTO_OUT urto_hit* hit);

/// The distance and closest points, unless the distance exceeds `limit`, which may be infinity.
URTO_API urto_status urto_distance(URTO_IN const urto_collider* a, URTO_IN const urto_collider* b,
                                   double limit, URTO_OUT urto_nearest* nearest);
URTO_API urto_status urto_point_distance(urto_vec2 point, URTO_IN const urto_collider* collider,
                                         double limit, URTO_OUT urto_nearest* nearest);
/// The minimum translation vector (MTV) that separates `a` from `b`, if its length is at most
/// `limit`. Zero if they do not overlap.
URTO_API urto_status urto_push_out(URTO_IN const urto_collider* a, URTO_IN const urto_collider* b,
                                   double limit, URTO_OUT urto_found_vec2* move);
/// The outward normal of the nearest surface, smoothed over `radius`; 0 means 10 pixels.
URTO_API urto_status urto_surface_normal(urto_vec2 point, URTO_IN const urto_collider* collider,
                                         double radius, URTO_OUT urto_found_vec2* normal);

/// Computes how far `body` moves along `motion`, with walking, stepping and sliding. It modifies
/// nothing.
URTO_API urto_status urto_move_and_slide(URTO_IN const urto_collider* body, urto_vec2 motion,
                                         URTO_IN const urto_collider* obstacles,
                                         URTO_IN URTO_NULLABLE const urto_mover_options* options,
                                         URTO_OUT urto_move* move);

// Screen queries sample sprites at the centers of a grid's pixels.

URTO_API urto_status urto_rasterize(URTO_IN const urto_sprite* sprite,
                                    URTO_IN URTO_NULLABLE const urto_screen_grid* grid,
                                    URTO_OUT urto_raster* raster);
URTO_API urto_status urto_shared_pixels(URTO_IN const urto_sprite* a, URTO_IN const urto_sprite* b,
                                        URTO_IN URTO_NULLABLE const urto_screen_grid* grid,
                                        URTO_OUT urto_raster* raster);
URTO_API urto_status urto_shared_pixel_count(URTO_IN const urto_sprite* a,
                                             URTO_IN const urto_sprite* b,
                                             URTO_IN URTO_NULLABLE const urto_screen_grid* grid,
                                             URTO_OUT int32_t* pixels);
URTO_API urto_status urto_first_shared_pixel(URTO_IN const urto_sprite* a,
                                             URTO_IN const urto_sprite* b,
                                             URTO_IN URTO_NULLABLE const urto_screen_grid* grid,
                                             URTO_IN URTO_NULLABLE const urto_scan* scan,
                                             URTO_OUT urto_found_pixel* pixel);

URTO_C_END

#endif
