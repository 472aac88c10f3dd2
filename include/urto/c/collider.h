#ifndef URTO_C_COLLIDER_H
#define URTO_C_COLLIDER_H

#include <urto/c/base.h>

URTO_C_BEGIN

typedef int32_t urto_shape_kind;
enum {
    URTO_SHAPE_KIND_CIRCLE,   ///< Uses `center` and `radius`.
    URTO_SHAPE_KIND_BOX,      ///< Uses `center`, the full `size` and `angle`.
    URTO_SHAPE_KIND_CAPSULE,  ///< All points within `radius` of the segment from `a` to `b`.
    URTO_SHAPE_KIND_POLYGON   ///< Uses `points`: up to 64 vertices of a convex polygon, in order.
};

/// A shape that is not finite, or has a negative size, overlaps nothing.
typedef struct urto_shape_def {
    urto_shape_kind kind;
    urto_vec2 center;
    double radius;
    urto_vec2 size;
    double angle;
    urto_vec2 a, b;
    URTO_BORROWED URTO_ARRAY(point_count) const urto_vec2* points;
    size_t point_count;
} urto_shape_def;

typedef struct urto_sprite_info {
    /// False if the pose is not finite or has a zero scale.
    urto_bool valid;
    /// From the mask's frame to the world.
    urto_transform transform;
    /// The AABBs of the whole frame and of the solid pixels.
    urto_rect bounds, tight_bounds;
    /// The bounding circle of the solid pixels.
    urto_vec2 center;
    double radius;
} urto_sprite_info;

typedef struct urto_found_rect {
    URTO_FOUND urto_bool found;
    urto_rect rect;
} urto_found_rect;

/// Two sprite indices in a batch.
typedef struct urto_index_pair {
    uint32_t a, b;
} urto_index_pair;

URTO_API URTO_DEFAULTS urto_shape_def urto_default_shape_def(void);
URTO_API urto_status urto_shape_create(URTO_IN const urto_shape_def* def,
                                       URTO_OUT URTO_OWNED urto_shape** shape);
URTO_API urto_status urto_shape_set(URTO_INOUT urto_shape* shape,
                                    URTO_IN const urto_shape_def* def);
URTO_API urto_status urto_shape_bounds(URTO_IN const urto_shape* shape, URTO_OUT urto_rect* bounds);

// A sprite is a mask at a pose. It shares ownership of the mask's pixels, and observes edits. A
// null `pose` is the default pose.

/// `source` is a mask, or an animation, whose current frame is used with that frame's origin.
URTO_API urto_status urto_sprite_create(URTO_IN URTO_KINDS(urto_mask, urto_animation)
                                        const urto_handle* source,
                                        URTO_IN URTO_NULLABLE const urto_pose* pose,
                                        URTO_OUT URTO_OWNED urto_sprite** sprite);
/// As `urto_sprite_create`, but assigns to an existing sprite.
URTO_API urto_status urto_sprite_set(URTO_INOUT urto_sprite* sprite,
                                     URTO_IN URTO_KINDS(urto_mask, urto_animation)
                                     const urto_handle* source,
                                     URTO_IN URTO_NULLABLE const urto_pose* pose);
/// As `urto_sprite_set`, with a matrix. An animation's frame origin applies first.
URTO_API urto_status urto_sprite_set_transformed(URTO_INOUT urto_sprite* sprite,
                                                 URTO_IN URTO_KINDS(urto_mask, urto_animation)
                                                 const urto_handle* source,
                                                 URTO_IN const urto_transform* transform);
URTO_API urto_status urto_sprite_set_pose(URTO_INOUT urto_sprite* sprite,
                                          URTO_IN URTO_NULLABLE const urto_pose* pose);
URTO_API urto_status urto_sprite_set_transform(URTO_INOUT urto_sprite* sprite,
                                               URTO_IN const urto_transform* transform);
URTO_API urto_status urto_sprite_move(URTO_INOUT urto_sprite* sprite, urto_vec2 offset);
URTO_API urto_status urto_sprite_get_info(URTO_IN const urto_sprite* sprite,
                                          URTO_OUT urto_sprite_info* info);
/// The intersection of the two sprites' AABBs.
URTO_API urto_status urto_sprite_shared_bounds(URTO_IN const urto_sprite* a,
                                               URTO_IN const urto_sprite* b,
                                               URTO_OUT urto_found_rect* shared);

/// Creates an array of sprites, one for each mask, for bulk pose updates and overlap tests.
URTO_API urto_status urto_batch_create(URTO_IN URTO_ARRAY(mask_count) const urto_mask* const* masks,
                                       size_t mask_count, URTO_OUT URTO_OWNED urto_batch** batch);
/// Copies `sprite` into the batch at `index`.
URTO_API urto_status urto_batch_set_sprite(URTO_INOUT urto_batch* batch, size_t index,
                                           URTO_IN const urto_sprite* sprite);
/// Sets the poses of consecutive sprites, starting at the index `first`.
URTO_API urto_status urto_batch_set_poses(URTO_INOUT urto_batch* batch, size_t first,
                                          URTO_IN URTO_ARRAY(pose_count) const urto_pose* poses,
                                          size_t pose_count);
/// `hits[i]` becomes 1 if the sprites of `pairs[i]` overlap, else 0.
URTO_API urto_status urto_batch_overlaps(
    URTO_IN const urto_batch* batch, URTO_IN URTO_ARRAY(pair_count) const urto_index_pair* pairs,
    size_t pair_count, URTO_OUT URTO_ARRAY(hit_count) urto_bool* hits, size_t hit_count);

URTO_C_END

#endif
