#ifndef URTO_C_DESCRIBE_H
#define URTO_C_DESCRIBE_H

#include <urto/c/base.h>

URTO_C_BEGIN

/// The result of a pixel search.
typedef struct urto_found_pixel {
    URTO_FOUND urto_bool found;
    int32_t x, y;
} urto_found_pixel;

/// Exact sums over the solid pixels of 1, x, y and their products.
typedef struct urto_moments {
    int64_t count, x, y, xx, xy, yy;
} urto_moments;

/// The mass properties of the solid pixels at density 1, in the mask's frame.
typedef struct urto_mass {
    URTO_FOUND urto_bool found;
    double area;
    urto_vec2 centroid;
    /// The direction of the principal axis, in radians.
    double angle;
    /// The moment of inertia about the centroid.
    double inertia;
} urto_mass;

/// The point of each output pixel at which the source mask is sampled.
typedef int32_t urto_sample;
enum { URTO_SAMPLE_CENTER, URTO_SAMPLE_TOP_LEFT };

/// Whether diagonally adjacent pixels are connected (eight) or not (four).
typedef int32_t urto_connectivity;
enum { URTO_CONNECTIVITY_FOUR, URTO_CONNECTIVITY_EIGHT };

typedef int32_t urto_island_masks;
enum { URTO_ISLAND_MASKS_CROPPED, URTO_ISLAND_MASKS_FULL_SIZE, URTO_ISLAND_MASKS_NONE };

typedef struct urto_island_options {
    urto_connectivity connectivity;
    /// Islands with fewer pixels are omitted.
    int32_t min_count;
    urto_island_masks masks;
} urto_island_options;

/// A connected component of a mask.
typedef struct urto_island {
    URTO_FOUND urto_bool found;
    urto_pixel_rect bounds;
    int32_t count;
    /// The leftmost pixel of its top row.
    urto_pixel first;
    /// Its pixels, in a frame that preserves their position. Null if no masks were requested.
    URTO_OWNED URTO_NULLABLE urto_mask* mask;
} urto_island;

/// An island is anchored if it has a solid pixel on one of these edges (by default the bottom), or
/// in one of `areas`.
typedef struct urto_anchors {
    urto_bool left, top, right, bottom;
    URTO_BORROWED URTO_ARRAY(area_count) const urto_pixel_rect* areas;
    size_t area_count;
} urto_anchors;

typedef struct urto_outline_options {
    /// The maximum deviation of a simplified outline, in pixels.
    double tolerance;
    urto_connectivity connectivity;
    int32_t min_count;
} urto_outline_options;

/// A vertex of an island's outline. Ring 0 is the outer boundary, and the others are holes.
typedef struct urto_outline_point {
    urto_vec2 point;
    int32_t island, ring;
} urto_outline_point;

URTO_API URTO_DEFAULTS urto_island_options urto_default_island_options(void);
URTO_API URTO_DEFAULTS urto_anchors urto_default_anchors(void);
URTO_API URTO_DEFAULTS urto_outline_options urto_default_outline_options(void);

/// Dilation: sets every pixel within `radius` of a solid one. Pixels keep their position in the
/// frame.
URTO_API urto_status urto_mask_grow(URTO_IN const urto_mask* mask, int32_t radius,
                                    URTO_OUT URTO_OWNED urto_mask** result);
/// Erosion: clears every pixel within `radius` of an empty one.
URTO_API urto_status urto_mask_shrink(URTO_IN const urto_mask* mask, int32_t radius,
                                      URTO_OUT URTO_OWNED urto_mask** result);
/// The pixels in `area`, in a new frame. `area` may extend outside the mask.
URTO_API urto_status urto_mask_crop(URTO_IN const urto_mask* mask, urto_pixel_rect area,
                                    URTO_OUT URTO_OWNED urto_mask** result);
/// Removes empty borders. Pixels keep their position in the frame.
URTO_API urto_status urto_mask_trim(URTO_IN const urto_mask* mask,
                                    URTO_OUT URTO_OWNED urto_mask** result);
URTO_API urto_status urto_mask_resize(URTO_IN const urto_mask* mask, int32_t width, int32_t height,
                                      urto_sample sample, URTO_OUT URTO_OWNED urto_mask** result);

// These ignore frames: `offset` is the pixel of `a` that coincides with pixel (0, 0) of `b`.

URTO_API urto_status urto_mask_overlap_pixel(URTO_IN const urto_mask* a, URTO_IN const urto_mask* b,
                                             urto_pixel offset, URTO_OUT urto_found_pixel* pixel);
URTO_API urto_status urto_mask_overlap_count(URTO_IN const urto_mask* a, URTO_IN const urto_mask* b,
                                             urto_pixel offset, URTO_OUT int32_t* pixels);
URTO_API urto_status urto_mask_overlap_mask(URTO_IN const urto_mask* a, URTO_IN const urto_mask* b,
                                            urto_pixel offset,
                                            URTO_OUT URTO_OWNED urto_mask** result);
/// A mask of every offset at which `a` and `b` overlap. Its frame maps each pixel to its offset.
URTO_API urto_status urto_mask_overlap_offsets(URTO_IN const urto_mask* a,
                                               URTO_IN const urto_mask* b,
                                               URTO_OUT URTO_OWNED urto_mask** result);

URTO_API urto_status urto_mask_moments(URTO_IN const urto_mask* mask,
                                       URTO_OUT urto_moments* moments);
URTO_API urto_status urto_mask_mass(URTO_IN const urto_mask* mask, URTO_OUT urto_mass* mass);

/// The islands, ordered by their first pixels. If they exceed `capacity`, none is written and no
/// mask is created.
URTO_API urto_status urto_mask_islands(URTO_IN const urto_mask* mask,
                                       URTO_IN URTO_NULLABLE const urto_island_options* options,
                                       URTO_OUT URTO_LIST(capacity, count) urto_island* islands,
                                       size_t capacity, URTO_OUT size_t* count);
/// As `urto_mask_islands`, for the unanchored islands in or adjacent to `area`. For an edit's
/// `dirty` rectangle, these are the islands that the edit detached.
URTO_API urto_status urto_mask_loose_islands(URTO_IN const urto_mask* mask, urto_pixel_rect area,
                                             URTO_IN URTO_NULLABLE const urto_anchors* anchors,
                                             URTO_IN
                                             URTO_NULLABLE const urto_island_options* options,
                                             URTO_OUT URTO_LIST(capacity, count)
                                             urto_island* islands,
                                             size_t capacity, URTO_OUT size_t* count);
URTO_API urto_status urto_mask_island_at(URTO_IN const urto_mask* mask, urto_pixel pixel,
                                         URTO_IN URTO_NULLABLE const urto_island_options* options,
                                         URTO_OUT urto_island* island);
URTO_API urto_status urto_mask_largest_island(URTO_IN const urto_mask* mask,
                                              URTO_IN
                                              URTO_NULLABLE const urto_island_options* options,
                                              URTO_OUT urto_island* island);

/// The vertices of every ring of every island, in order. A ring does not repeat its first vertex.
URTO_API urto_status urto_mask_outlines(URTO_IN const urto_mask* mask,
                                        URTO_IN URTO_NULLABLE const urto_outline_options* options,
                                        URTO_OUT URTO_LIST(capacity, count)
                                        urto_outline_point* points,
                                        size_t capacity, URTO_OUT size_t* count);
/// The outer boundary pixels of the first island, starting and ending at its first pixel.
URTO_API urto_status urto_mask_boundary_pixels(URTO_IN const urto_mask* mask,
                                               URTO_OUT URTO_LIST(capacity, count)
                                               urto_pixel* pixels,
                                               size_t capacity, URTO_OUT size_t* count);

URTO_C_END

#endif
