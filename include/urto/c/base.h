#ifndef URTO_C_BASE_H
#define URTO_C_BASE_H

// Rules for the whole C API:
//
// - A call that fails returns a status other than URTO_OK and changes nothing, outputs included.
// - A pointer may be null only if it is URTO_NULLABLE, URTO_CONTEXT or an array of length 0.
//   Null options mean the defaults. To change some, start from `urto_default_...()`.
// - A call that takes `items, capacity, count` sets `*count` to the number of results and writes as
//   many as fit. If `*count > capacity`, call again with a larger array.
// - Every handle is freed with `urto_destroy`, in any order: handles share ownership of data.
// - Calls that take only const handles are thread-safe while no call modifies those handles.

#include <stddef.h>
#include <stdint.h>
#include <urto/c/annotations.h>

#if defined(_WIN32) && defined(URTO_C_EXPORTS)
#define URTO_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define URTO_API __attribute__((visibility("default")))
#else
#define URTO_API
#endif

#ifdef __cplusplus
#define URTO_C_BEGIN extern "C" {
#define URTO_C_END }
#else
#define URTO_C_BEGIN
#define URTO_C_END
#endif

URTO_C_BEGIN

/// One byte. Any nonzero value is true; urto writes only 0 or 1.
typedef uint8_t urto_bool;

typedef int32_t urto_status;
enum {
    URTO_OK,
    URTO_INVALID_ARGUMENT,  ///< A null pointer, the wrong kind of handle, a value out of range.
    URTO_TOO_LARGE,         ///< A documented limit was exceeded.
    URTO_STALE_ID,          ///< The body was removed, or never existed.
    URTO_BAD_DATA,          ///< Corrupt data, or data in another format.
    URTO_UNSUPPORTED,       ///< Well formed, but of a version that urto does not read.
    URTO_OUT_OF_MEMORY
};

typedef struct urto_animation urto_animation;
typedef struct urto_atlas urto_atlas;
typedef struct urto_batch urto_batch;
typedef struct urto_controller urto_controller;
typedef struct urto_mask urto_mask;
typedef struct urto_posed_map urto_posed_map;
typedef struct urto_shape urto_shape;
typedef struct urto_snapshot urto_snapshot;
typedef struct urto_sprite urto_sprite;
typedef struct urto_tile_map urto_tile_map;
typedef struct urto_view urto_view;
typedef struct urto_world urto_world;

/// A sprite, shape, tile map, posed map, world or view. Its kind is checked at run time.
typedef URTO_KINDS(urto_sprite, urto_shape, urto_tile_map, urto_posed_map, urto_world,
                   urto_view) void urto_collider;
/// A handle of one of the kinds in the parameter's URTO_KINDS, which is checked at run time.
typedef void urto_handle;

/// A point or a displacement. +x is right and +y is down.
typedef struct urto_vec2 {
    double x, y;
} urto_vec2;

typedef struct urto_rect {
    urto_vec2 min, max;
} urto_rect;

/// A column and a row: of a mask, a screen or a tile map.
typedef struct urto_pixel {
    int32_t x, y;
} urto_pixel;

typedef struct urto_pixel_rect {
    int32_t x, y, width, height;
} urto_pixel_rect;

typedef struct urto_color {
    uint8_t r, g, b;
} urto_color;

/// A generational body id. All zeros is no body.
typedef struct urto_body {
    uint32_t index, generation;
} urto_body;

/// An image is flipped within its frame, translated so that its origin is at zero, scaled, rotated
/// (radians, +x toward +y) and translated to (x, y). A non-finite or zero-scale pose overlaps
/// nothing.
typedef struct urto_pose {
    double x, y;
    double origin_x, origin_y;
    double scale_x, scale_y;
    double angle;
    urto_bool flip_x, flip_y;
} urto_pose;

/// A 2x3 affine matrix, as in a canvas: x' = a x + c y + e and y' = b x + d y + f.
typedef struct urto_transform {
    double a, b, c, d, e, f;
} urto_transform;

/// The library's version, such as "0.1.0".
URTO_API URTO_BORROWED URTO_STRING const char* urto_version(void);
/// The SIMD instruction set that queries use on this CPU, such as "AVX2".
URTO_API URTO_BORROWED URTO_STRING const char* urto_simd_target(void);
/// The UTF-8 message of this thread's last failed call. It is valid until the next failure.
URTO_API URTO_BORROWED URTO_STRING const char* urto_last_error(void);

/// Frees any handle. Null is ignored.
URTO_API void urto_destroy(URTO_IN URTO_OWNED URTO_NULLABLE urto_handle* handle);

/// Returns a block of `size` bytes, or null if there is no memory. `alignment` is a power of two,
/// up to 64. It may be called from any thread that calls urto.
typedef URTO_OWNED URTO_NULLABLE void* (*urto_allocate_callback)(URTO_CONTEXT void* context,
                                                                 size_t size, size_t alignment);
/// `size` and `alignment` are those that `block` was allocated with.
typedef void (*urto_deallocate_callback)(URTO_CONTEXT void* context, URTO_IN URTO_OWNED void* block,
                                         size_t size, size_t alignment);

/// Sets the allocator for handles and their data. Two null callbacks restore the default. Fails if
/// only one is null, or while urto holds any memory. It must not run concurrently with another
/// call.
URTO_API urto_status urto_set_allocator(URTO_NULLABLE urto_allocate_callback allocate,
                                        URTO_NULLABLE urto_deallocate_callback deallocate,
                                        URTO_CONTEXT void* context);
/// The number of bytes that urto holds from its allocator.
URTO_API size_t urto_get_allocated_bytes(void);

/// The identity pose: a scale of 1, and every other field 0.
URTO_API URTO_DEFAULTS urto_pose urto_default_pose(void);
/// Converts a pose to a matrix. Flips mirror within `frame`, or about zero if it is null.
URTO_API urto_status urto_pose_to_transform(URTO_IN const urto_pose* pose,
                                            URTO_IN URTO_NULLABLE const urto_rect* frame,
                                            URTO_OUT urto_transform* transform);
/// Linear interpolation. The angle is not wrapped, and the flips are those of `from`.
URTO_API urto_status urto_pose_interpolate(URTO_IN const urto_pose* from,
                                           URTO_IN const urto_pose* to, double fraction,
                                           URTO_OUT urto_pose* pose);
URTO_API urto_vec2 urto_transform_point(urto_transform transform, urto_vec2 point);
/// (cos angle, sin angle), bit-identical on every platform.
URTO_API urto_vec2 urto_direction(double angle);

URTO_C_END

#endif
