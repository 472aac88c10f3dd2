#ifndef URTO_C_MASK_H
#define URTO_C_MASK_H

#include <urto/c/base.h>

URTO_C_BEGIN

/// The order of a pixel's bytes in memory. X is a byte to ignore.
typedef int32_t urto_format;
enum {
    URTO_FORMAT_RGBA,
    URTO_FORMAT_BGRA,
    URTO_FORMAT_ARGB,
    URTO_FORMAT_ABGR,
    URTO_FORMAT_RGBX,
    URTO_FORMAT_BGRX,
    URTO_FORMAT_RGB,
    URTO_FORMAT_BGR,
    URTO_FORMAT_GRAY_ALPHA,
    URTO_FORMAT_GRAY,
    URTO_FORMAT_ALPHA
};

typedef struct urto_image_layout {
    int32_t width, height;
    urto_format format;
    /// Bytes from the start of one row to the next, or 0 for tightly packed rows.
    size_t stride;
} urto_image_layout;

/// Pixels that the caller owns, top row first.
typedef struct urto_image {
    URTO_BORROWED URTO_ARRAY(size) const uint8_t* bytes;
    size_t size;
    urto_image_layout layout;
} urto_image;

typedef struct urto_mask_options {
    /// A pixel is solid if its alpha is above this, 0 to 255.
    int32_t threshold;
    urto_bool has_key;
    /// The color key: pixels of this color are empty.
    URTO_OPTIONAL(has_key) urto_color key;
    /// The maximum difference from `key` in each of red, green and blue.
    int32_t tolerance;
    urto_bool has_area;
    /// The part of the image to convert.
    URTO_OPTIONAL(has_area) urto_pixel_rect area;
} urto_mask_options;

/// The position of a mask's pixels in the local space that a pose transforms.
typedef struct urto_frame {
    /// The whole, untrimmed image. Flips mirror within it.
    urto_rect bounds;
    /// The top-left corner of pixel (0, 0).
    urto_vec2 offset;
    double pixel_size;
} urto_frame;

typedef struct urto_mask_info {
    int32_t width, height;
    /// The number of solid pixels.
    int32_t count;
    urto_pixel_rect solid_bounds;
    urto_frame frame;
    size_t memory_bytes;
} urto_mask_info;

/// The number of pixels that an edit changed, and a rectangle that contains them.
typedef struct urto_edit {
    int32_t changed;
    urto_pixel_rect dirty;
} urto_edit;

typedef int32_t urto_operation;
enum {
    URTO_OPERATION_STAMP,     ///< Sets the pixels whose centers the brush covers.
    URTO_OPERATION_ERASE,     ///< Clears every pixel that the brush overlaps.
    URTO_OPERATION_INTERSECT  ///< Keeps only the pixels whose centers the brush covers.
};

/// What to write for solid or for empty pixels: the pixel of `image` if set, else `color` if set.
typedef struct urto_paint {
    urto_bool has_color;
    URTO_OPTIONAL(has_color) urto_color color;
    uint8_t alpha;
    urto_bool has_image;
    URTO_OPTIONAL(has_image) urto_image image;
} urto_paint;

typedef struct urto_paint_options {
    urto_paint solid, empty;
    urto_bool has_area;
    /// The part of the mask to write.
    URTO_OPTIONAL(has_area) urto_pixel_rect area;
    /// The position of the mask's pixel (0, 0) in the target image.
    urto_pixel position;
} urto_paint_options;

/// How a packer stored one frame on an atlas page. All lengths are in page pixels.
typedef struct urto_atlas_region {
    /// The packed pixels. It must be inside the page.
    urto_pixel_rect area;
    /// Clockwise rotations by 90 degrees that the packer applied, 0 to 3.
    int32_t quarter_turns;
    /// Whether the packer mirrored the pixels vertically before it rotated them.
    urto_bool mirrored;
    /// The top-left corner of the unrotated pixels in the untrimmed frame.
    urto_vec2 trim_offset;
    /// The size of the frame before it was trimmed and rotated.
    urto_vec2 untrimmed_size;
    /// Page pixels per world unit, above 0.
    double resolution;
    /// Three vertices per triangle, in page coordinates. If there are any, pixels whose centers are
    /// outside all triangles are left empty.
    URTO_BORROWED URTO_ARRAY(triangle_vertex_count) const urto_vec2* triangle_vertices;
    size_t triangle_vertex_count;
} urto_atlas_region;

typedef urto_bool (*urto_predicate)(URTO_CONTEXT void* context, int32_t x, int32_t y);

URTO_API URTO_DEFAULTS urto_mask_options urto_default_mask_options(void);
/// No color and no image, and an alpha of 255.
URTO_API URTO_DEFAULTS urto_paint urto_default_paint(void);
/// Opaque white for solid pixels, and zeros for empty ones.
URTO_API URTO_DEFAULTS urto_paint_options urto_default_paint_options(void);
/// A resolution of 1, and every other field 0.
URTO_API URTO_DEFAULTS urto_atlas_region urto_default_atlas_region(void);

/// `width` and `height` may be up to 16,384.
URTO_API urto_status urto_mask_create(int32_t width, int32_t height, urto_bool solid,
                                      URTO_OUT URTO_OWNED urto_mask** mask);
URTO_API urto_status urto_mask_from_image(URTO_IN const urto_image* image,
                                          URTO_IN URTO_NULLABLE const urto_mask_options* options,
                                          URTO_OUT URTO_OWNED urto_mask** mask);
/// As `urto_mask_from_image`, but first clears the faint outer half of antialiased edges: a pixel
/// that has a transparent neighbor on one side and more than twice its alpha on the opposite side,
/// unless that would open a gap. Hairlines and translucent fills are kept.
URTO_API urto_status urto_mask_from_antialiased_image(
    URTO_IN const urto_image* image, URTO_IN URTO_NULLABLE const urto_mask_options* options,
    URTO_OUT URTO_OWNED urto_mask** mask);
/// Creates the mask of one atlas frame from the mask of its page, undoing the rotation, mirroring
/// and trimming. The result's frame bounds are the untrimmed frame. The frame of `page` is ignored.
URTO_API urto_status urto_mask_extract_region(URTO_IN const urto_mask* page,
                                              URTO_IN const urto_atlas_region* region,
                                              URTO_OUT URTO_OWNED urto_mask** mask);
/// Solid where red, green and blue are each within `tolerance` of `color`.
URTO_API urto_status urto_mask_match_color(URTO_IN const urto_image* image, urto_color color,
                                           urto_color tolerance,
                                           URTO_OUT URTO_OWNED urto_mask** mask);
/// Solid where red, green and blue are each within `tolerance` of the same pixel of `other`.
URTO_API urto_status urto_mask_match_image(URTO_IN const urto_image* image,
                                           URTO_IN const urto_image* other, urto_color tolerance,
                                           URTO_OUT URTO_OWNED urto_mask** mask);
/// Rasterizes a shape: the pixels whose centers it covers are solid.
URTO_API urto_status urto_mask_from_shape(int32_t width, int32_t height,
                                          URTO_IN const urto_shape* shape,
                                          URTO_OUT URTO_OWNED urto_mask** mask);
/// Rasterizes any polygon, concave or self-intersecting, by the nonzero winding rule.
URTO_API urto_status urto_mask_from_polygon(int32_t width, int32_t height,
                                            URTO_IN URTO_ARRAY(point_count) const urto_vec2* points,
                                            size_t point_count,
                                            URTO_OUT URTO_OWNED urto_mask** mask);
/// Solid where the callback `solid` returns true.
URTO_API urto_status urto_mask_from_predicate(int32_t width, int32_t height, urto_predicate solid,
                                              URTO_CONTEXT void* context,
                                              URTO_OUT URTO_OWNED urto_mask** mask);
/// A deep copy, whose frame is `frame` unless that is null.
URTO_API urto_status urto_mask_copy(URTO_IN const urto_mask* mask,
                                    URTO_IN URTO_NULLABLE const urto_frame* frame,
                                    URTO_OUT URTO_OWNED urto_mask** copy);

URTO_API urto_status urto_mask_get_info(URTO_IN const urto_mask* mask,
                                        URTO_OUT urto_mask_info* info);
/// Pixels outside the mask are empty.
URTO_API urto_status urto_mask_at(URTO_IN const urto_mask* mask, int32_t x, int32_t y,
                                  URTO_OUT urto_bool* solid);
/// Whether the size, frame and pixels are equal.
URTO_API urto_status urto_mask_equal(URTO_IN const urto_mask* a, URTO_IN const urto_mask* b,
                                     URTO_OUT urto_bool* equal);
/// Writes the mask into an image, replacing pixels rather than blending.
URTO_API urto_status urto_mask_paint(URTO_IN const urto_mask* mask,
                                     URTO_INOUT URTO_ARRAY(size) uint8_t* bytes, size_t size,
                                     URTO_IN const urto_image_layout* layout,
                                     URTO_IN URTO_NULLABLE const urto_paint_options* options);

// Every sprite, tile map and world that uses a mask observes an edit immediately.

URTO_API urto_status urto_mask_set(URTO_INOUT urto_mask* mask, int32_t x, int32_t y,
                                   urto_bool solid, URTO_OUT URTO_NULLABLE urto_edit* edit);
URTO_API urto_status urto_mask_fill(URTO_INOUT urto_mask* mask, urto_bool solid,
                                    URTO_OUT URTO_NULLABLE urto_edit* edit);
URTO_API urto_status urto_mask_invert(URTO_INOUT urto_mask* mask,
                                      URTO_OUT URTO_NULLABLE urto_edit* edit);
/// `brush` is a shape or a sprite in world space, and `pose` is the mask's pose. If `pose` is null,
/// the mask's frame is world space.
URTO_API urto_status urto_mask_edit(URTO_INOUT urto_mask* mask, urto_operation operation,
                                    URTO_IN URTO_KINDS(urto_shape, urto_sprite)
                                    const urto_handle* brush,
                                    URTO_IN URTO_NULLABLE const urto_pose* pose,
                                    URTO_OUT URTO_NULLABLE urto_edit* edit);
URTO_API urto_status urto_mask_edit_transformed(URTO_INOUT urto_mask* mask,
                                                urto_operation operation,
                                                URTO_IN URTO_KINDS(urto_shape, urto_sprite)
                                                const urto_handle* brush,
                                                URTO_IN const urto_transform* transform,
                                                URTO_OUT URTO_NULLABLE urto_edit* edit);
/// A bitwise edit that ignores frames, with the brush's pixel (0, 0) at `offset`.
URTO_API urto_status urto_mask_combine(URTO_INOUT urto_mask* mask, urto_operation operation,
                                       URTO_IN const urto_mask* brush, urto_pixel offset,
                                       URTO_OUT URTO_NULLABLE urto_edit* edit);

URTO_C_END

#endif
