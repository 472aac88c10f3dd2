#ifndef URTO_C_DEBUG_H
#define URTO_C_DEBUG_H

#include <urto/c/base.h>

URTO_C_BEGIN

/// What a debug line or quad represents.
typedef int32_t urto_mark;
enum {
    URTO_MARK_BOUNDS,      ///< The AABB of a frame.
    URTO_MARK_OUTLINE,     ///< The boundary of the solid pixels, or of a shape.
    URTO_MARK_BOXES_MEET,  ///< The AABB intersection of a pair that does not overlap.
    URTO_MARK_HIT,         ///< The AABB intersection of a pair that overlaps.
    URTO_MARK_TOUCHING     ///< Pixels that overlap the other body.
};

/// A line from a to b, or the filled parallelogram a, b, c, d, in world coordinates.
typedef struct urto_stroke {
    urto_mark mark;
    urto_bool filled;
    urto_vec2 a, b, c, d;
} urto_stroke;

/// Everything is drawn by default.
typedef struct urto_debug_options {
    urto_bool bounds, outlines, shared_rectangles, touching_pixels;
    urto_bool has_area;
    /// Geometry outside this rectangle may be culled.
    URTO_OPTIONAL(has_area) urto_rect area;
} urto_debug_options;

URTO_API URTO_DEFAULTS urto_debug_options urto_default_debug_options(void);
/// The color of a mark: gray, white, green, red and yellow, in enumeration order.
URTO_API urto_status urto_debug_color(urto_mark mark, URTO_OUT urto_color* color);

/// The strokes of the enabled bodies, and of the last step's pairs.
URTO_API urto_status urto_debug_world(URTO_IN const urto_world* world,
                                      URTO_IN URTO_NULLABLE const urto_debug_options* options,
                                      URTO_OUT URTO_LIST(capacity, count) urto_stroke* strokes,
                                      size_t capacity, URTO_OUT size_t* count);
/// The strokes of two sprites and their overlap.
URTO_API urto_status urto_debug_pair(URTO_IN const urto_sprite* a, URTO_IN const urto_sprite* b,
                                     URTO_IN URTO_NULLABLE const urto_debug_options* options,
                                     URTO_OUT URTO_LIST(capacity, count) urto_stroke* strokes,
                                     size_t capacity, URTO_OUT size_t* count);
/// The strokes of a collider's outline. Geometry outside `area`, unless it is null, may be culled.
URTO_API urto_status urto_debug_outline(URTO_IN const urto_collider* collider,
                                        URTO_IN URTO_NULLABLE const urto_rect* area,
                                        URTO_OUT URTO_LIST(capacity, count) urto_stroke* strokes,
                                        size_t capacity, URTO_OUT size_t* count);

URTO_C_END

#endif
