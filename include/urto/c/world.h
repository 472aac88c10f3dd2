#ifndef URTO_C_WORLD_H
#define URTO_C_WORLD_H

#include <urto/c/base.h>

URTO_C_BEGIN

/// Two bodies pair if each one's `category` shares a bit with the other's `mask`. An equal `group`
/// overrides that: they always pair if it is positive, and never if it is negative.
typedef struct urto_filter {
    uint64_t category, mask;
    int32_t group;
} urto_filter;

typedef struct urto_body_options {
    urto_filter filter;
    uint64_t user_data;
    /// A disabled body is excluded from pairs and from queries of the world.
    urto_bool enabled;
    /// Continuous collision detection (CCD): a step tests the body's whole motion, not only its
    /// end.
    urto_bool fast;
    /// A platform that a mover passes from below and lands on from above.
    urto_bool one_way;
} urto_body_options;

/// Selects the bodies that a query tests. The default is every enabled body.
typedef struct urto_query_filter {
    /// Only bodies whose category shares a bit with this.
    uint64_t categories;
    urto_bool has_pairs_with;
    /// Only bodies that would pair with a body that had this filter.
    URTO_OPTIONAL(has_pairs_with) urto_filter pairs_with;
    URTO_BORROWED URTO_ARRAY(ignore_count) const urto_body* ignore;
    size_t ignore_count;
} urto_query_filter;

typedef struct urto_body_pair {
    urto_body a, b;
} urto_body_pair;

/// Two bodies whose AABBs intersect, but which do not overlap.
typedef struct urto_box_pair {
    urto_body a, b;
    urto_rect shared;
} urto_box_pair;

typedef struct urto_body_hit {
    urto_body body;
    /// The cell, if the body is a tile map.
    urto_pixel cell;
} urto_body_hit;

typedef struct urto_world_info {
    size_t body_count, memory_bytes;
} urto_world_info;

typedef int32_t urto_pair_list;
enum {
    URTO_PAIR_LIST_TOUCHING,  ///< Overlapping pairs, and the CCD hits of fast bodies.
    URTO_PAIR_LIST_BEGAN,     ///< The pairs that the last step added.
    URTO_PAIR_LIST_ENDED      ///< The pairs that ended. Either body may have been removed.
};

typedef void (*urto_job)(URTO_CONTEXT void* job_context, int32_t index);
/// Must call `job(job_context, i)` once for each i below `count`, on any threads and in any order,
/// and return after all have finished. It must not use the world, or modify its masks and maps.
typedef void (*urto_job_system)(URTO_CONTEXT void* context, int32_t count, urto_job job,
                                URTO_CONTEXT void* job_context);

URTO_API URTO_DEFAULTS urto_filter urto_default_filter(void);
URTO_API URTO_DEFAULTS urto_body_options urto_default_body_options(void);
URTO_API URTO_DEFAULTS urto_query_filter urto_default_query_filter(void);

// A call fails with URTO_STALE_ID if its body was removed. A null `pose` is the default pose. A
// pose or matrix must be finite. With a zero scale or a singular matrix, a body overlaps nothing.

URTO_API urto_status urto_world_create(URTO_OUT URTO_OWNED urto_world** world);
/// `source` is a mask, animation, shape or tile map. The world observes edits to masks and maps.
URTO_API urto_status urto_world_add(URTO_INOUT urto_world* world,
                                    URTO_IN URTO_KINDS(urto_mask, urto_animation, urto_shape,
                                                       urto_tile_map) const urto_handle* source,
                                    URTO_IN URTO_NULLABLE const urto_pose* pose,
                                    URTO_IN URTO_NULLABLE const urto_body_options* options,
                                    URTO_OUT urto_body* body);
URTO_API urto_status urto_world_remove(URTO_INOUT urto_world* world, urto_body body);
URTO_API urto_status urto_world_contains(URTO_IN const urto_world* world, urto_body body,
                                         URTO_OUT urto_bool* contained);
URTO_API urto_status urto_world_get_info(URTO_IN const urto_world* world,
                                         URTO_OUT urto_world_info* info);
URTO_API urto_status urto_world_bodies(URTO_IN const urto_world* world,
                                       URTO_OUT URTO_LIST(capacity, count) urto_body* bodies,
                                       size_t capacity, URTO_OUT size_t* count);

URTO_API urto_status urto_world_set_pose(URTO_INOUT urto_world* world, urto_body body,
                                         URTO_IN URTO_NULLABLE const urto_pose* pose);
URTO_API urto_status urto_world_set_poses(URTO_INOUT urto_world* world,
                                          URTO_IN URTO_ARRAY(body_count) const urto_body* bodies,
                                          size_t body_count,
                                          URTO_IN URTO_ARRAY(pose_count) const urto_pose* poses,
                                          size_t pose_count);
URTO_API urto_status urto_world_set_position(URTO_INOUT urto_world* world, urto_body body, double x,
                                             double y);
URTO_API urto_status urto_world_set_transform(URTO_INOUT urto_world* world, urto_body body,
                                              URTO_IN const urto_transform* transform);
/// As `urto_world_set_pose`, but CCD does not sweep the motion.
URTO_API urto_status urto_world_teleport(URTO_INOUT urto_world* world, urto_body body,
                                         URTO_IN URTO_NULLABLE const urto_pose* pose);
/// Fails if the body's transform was last set as a matrix.
URTO_API urto_status urto_world_pose(URTO_IN const urto_world* world, urto_body body,
                                     URTO_OUT urto_pose* pose);
URTO_API urto_status urto_world_transform(URTO_IN const urto_world* world, urto_body body,
                                          URTO_OUT urto_transform* transform);
URTO_API urto_status urto_world_bounds(URTO_IN const urto_world* world, urto_body body,
                                       URTO_OUT urto_rect* bounds);
/// A sprite of the body's current mask and pose. Fails if the body is a shape or a tile map.
URTO_API urto_status urto_world_sprite(URTO_IN const urto_world* world, urto_body body,
                                       URTO_OUT URTO_OWNED urto_sprite** sprite);

URTO_API urto_status urto_world_options(URTO_IN const urto_world* world, urto_body body,
                                        URTO_OUT urto_body_options* result);
URTO_API urto_status urto_world_set_options(URTO_INOUT urto_world* world, urto_body body,
                                            URTO_IN URTO_NULLABLE const urto_body_options* options);
/// Replaces a body's geometry, and keeps its id, pose and options.
URTO_API urto_status urto_world_set_source(URTO_INOUT urto_world* world, urto_body body,
                                           URTO_IN URTO_KINDS(urto_mask, urto_animation, urto_shape,
                                                              urto_tile_map)
                                           const urto_handle* source);

/// This and the next three fail if the body is not animated. This one outputs a copy.
URTO_API urto_status urto_world_animation(URTO_IN const urto_world* world, urto_body body,
                                          URTO_OUT URTO_OWNED urto_animation** animation);
URTO_API urto_status urto_world_set_frame(URTO_INOUT urto_world* world, urto_body body,
                                          int32_t frame);
URTO_API urto_status urto_world_play(URTO_INOUT urto_world* world, urto_body body,
                                     URTO_IN URTO_STRING const char* clip);
URTO_API urto_status urto_world_advance_body(URTO_INOUT urto_world* world, urto_body body,
                                             double seconds);
/// Advances every animated body.
URTO_API urto_status urto_world_advance(URTO_INOUT urto_world* world, double seconds);

/// Finds the pairs and events. With `box_pairs`, also finds the pairs whose AABBs alone intersect.
URTO_API urto_status urto_world_step(URTO_INOUT urto_world* world, urto_bool box_pairs);
/// As `urto_world_step`, in parallel on the caller's job system.
URTO_API urto_status urto_world_step_with_jobs(URTO_INOUT urto_world* world, urto_bool box_pairs,
                                               urto_job_system jobs, URTO_CONTEXT void* context);
/// The pairs from the last step, ordered by body index.
URTO_API urto_status urto_world_pairs(URTO_IN const urto_world* world, urto_pair_list list,
                                      URTO_OUT URTO_LIST(capacity, count) urto_body_pair* pairs,
                                      size_t capacity, URTO_OUT size_t* count);
URTO_API urto_status urto_world_box_pairs(URTO_IN const urto_world* world,
                                          URTO_OUT URTO_LIST(capacity, count) urto_box_pair* pairs,
                                          size_t capacity, URTO_OUT size_t* count);

/// The bodies that overlap `probe`, ordered by body index.
URTO_API urto_status urto_world_query(URTO_IN const urto_world* world,
                                      URTO_IN const urto_collider* probe,
                                      URTO_IN URTO_NULLABLE const urto_query_filter* filter,
                                      URTO_OUT URTO_LIST(capacity, count) urto_body_hit* hits,
                                      size_t capacity, URTO_OUT size_t* count);
URTO_API urto_status urto_world_query_point(URTO_IN const urto_world* world, urto_vec2 point,
                                            URTO_IN URTO_NULLABLE const urto_query_filter* filter,
                                            URTO_OUT URTO_LIST(capacity, count) urto_body_hit* hits,
                                            size_t capacity, URTO_OUT size_t* count);

// A view is a subset of a world, which any query accepts. It observes later changes, so reuse it.

/// A view of the bodies that pass `filter`.
URTO_API urto_status urto_world_view(URTO_IN const urto_world* world,
                                     URTO_IN URTO_NULLABLE const urto_query_filter* filter,
                                     URTO_OUT URTO_OWNED urto_view** view);
/// A view of the bodies that can pair with `body`, except those in `ignore`. It is empty while
/// `body` does not exist.
URTO_API urto_status urto_world_others(URTO_IN const urto_world* world, urto_body body,
                                       URTO_IN URTO_ARRAY(ignore_count) const urto_body* ignore,
                                       size_t ignore_count, URTO_OUT URTO_OWNED urto_view** view);
/// A view of one body, enabled or not, which is empty while the body does not exist. The body is
/// never its own obstacle in a move, a sweep or a push-out.
URTO_API urto_status urto_world_body(URTO_IN const urto_world* world, urto_body body,
                                     URTO_OUT URTO_OWNED urto_view** view);

/// Saves the bodies, pairs and events, and the contents of every mask and tile map in use.
URTO_API urto_status urto_world_save(URTO_IN const urto_world* world,
                                     URTO_OUT URTO_OWNED urto_snapshot** snapshot);
/// Restores a snapshot, including the contents of its masks and tile maps, in place.
URTO_API urto_status urto_world_restore(URTO_INOUT urto_world* world,
                                        URTO_IN const urto_snapshot* snapshot);
/// A hash of the state that a snapshot saves, identical on every platform.
URTO_API urto_status urto_world_hash(URTO_IN const urto_world* world, URTO_OUT uint64_t* hash);

URTO_C_END

#endif
