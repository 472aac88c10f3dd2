#ifndef URTO_C_ANIMATION_H
#define URTO_C_ANIMATION_H

#include <urto/c/base.h>
#include <urto/c/mask.h>

URTO_C_BEGIN

typedef int32_t urto_play;
enum { URTO_PLAY_FORWARD, URTO_PLAY_REVERSE, URTO_PLAY_PING_PONG, URTO_PLAY_PING_PONG_REVERSE };

/// A named sequence of frames.
typedef struct urto_clip {
    URTO_BORROWED URTO_NULLABLE URTO_STRING const char* name;
    URTO_BORROWED URTO_ARRAY(frame_count) const int32_t* frames;
    size_t frame_count;
    urto_play direction;
    /// The number of times to play the frames, or 0 to loop forever.
    int32_t repeat;
} urto_clip;

/// A frame to put in an animation or an atlas, which copies the mask.
typedef struct urto_frame_def {
    URTO_BORROWED const urto_mask* mask;
    /// Stored by an atlas, and ignored by an animation.
    URTO_BORROWED URTO_NULLABLE URTO_STRING const char* name;
    /// Added to the pose's origin while this frame is current.
    urto_vec2 origin;
    /// In seconds. The default is 0.1.
    double duration;
} urto_frame_def;

typedef struct urto_frame_info {
    URTO_BORROWED URTO_STRING const char* name;
    urto_vec2 origin;
    double duration;
} urto_frame_info;

/// The grid of a sprite sheet. Frames are numbered in row-major order from the top left.
typedef struct urto_sheet_options {
    int32_t frame_width, frame_height;
    /// Pixels before the first column and row, and between frames.
    int32_t margin, spacing;
    /// The number of frames to extract, or 0 for all that fit.
    int32_t count;
    /// The origin and duration of every frame.
    urto_vec2 origin;
    double duration;
    urto_mask_options mask;
    URTO_BORROWED URTO_ARRAY(clip_count) const urto_clip* clips;
    size_t clip_count;
} urto_sheet_options;

typedef struct urto_animation_info {
    int32_t frame_count, clip_count;
    /// The indices of the current frame and clip. `clip` is -1 when looping over all frames.
    int32_t frame, clip;
    /// Whether a clip with a repeat count has ended.
    urto_bool finished;
} urto_animation_info;

typedef struct urto_atlas_info {
    int32_t frame_count, clip_count;
} urto_atlas_info;

// A null name in a struct is the empty string. The names and frame indices that a call outputs are
// owned by the animation or atlas, and are valid for its lifetime.

URTO_API URTO_DEFAULTS urto_clip urto_default_clip(void);
URTO_API URTO_DEFAULTS urto_frame_def urto_default_frame_def(void);
URTO_API URTO_DEFAULTS urto_sheet_options urto_default_sheet_options(void);

/// A new animation loops over all its frames until a clip is played.
URTO_API urto_status urto_animation_create(URTO_IN URTO_ARRAY(frame_count)
                                           const urto_frame_def* frames,
                                           size_t frame_count,
                                           URTO_IN URTO_ARRAY(clip_count) const urto_clip* clips,
                                           size_t clip_count,
                                           URTO_OUT URTO_OWNED urto_animation** animation);
URTO_API urto_status urto_animation_from_sheet(URTO_IN const urto_image* image,
                                               URTO_IN
                                               URTO_NULLABLE const urto_sheet_options* options,
                                               URTO_OUT URTO_OWNED urto_animation** animation);
/// One row of frames of equal width. The frame size and count in `options` are unused.
URTO_API urto_status urto_animation_from_strip(URTO_IN const urto_image* image, int32_t frame_count,
                                               URTO_IN
                                               URTO_NULLABLE const urto_sheet_options* options,
                                               URTO_OUT URTO_OWNED urto_animation** animation);
/// The copy shares the frames, and has its own playback position.
URTO_API urto_status urto_animation_copy(URTO_IN const urto_animation* animation,
                                         URTO_OUT URTO_OWNED urto_animation** copy);

URTO_API urto_status urto_animation_get_info(URTO_IN const urto_animation* animation,
                                             URTO_OUT urto_animation_info* info);
/// The time in seconds since the start of the clip, excluding completed loops.
URTO_API urto_status urto_animation_get_time(URTO_IN const urto_animation* animation,
                                             URTO_OUT double* seconds);
/// The frame's name is always empty.
URTO_API urto_status urto_animation_get_frame(URTO_IN const urto_animation* animation,
                                              int32_t frame, URTO_OUT urto_frame_info* info);
URTO_API urto_status urto_animation_get_clip(URTO_IN const urto_animation* animation, int32_t index,
                                             URTO_OUT urto_clip* clip);
/// A copy of a frame's mask.
URTO_API urto_status urto_animation_mask(URTO_IN const urto_animation* animation, int32_t frame,
                                         URTO_OUT URTO_OWNED urto_mask** mask);
/// A mask that covers every frame of a clip, or of the whole animation if `clip` is null.
URTO_API urto_status urto_animation_union_mask(URTO_IN const urto_animation* animation,
                                               URTO_IN URTO_NULLABLE URTO_STRING const char* clip,
                                               URTO_OUT URTO_OWNED urto_mask** mask);

/// Starts a clip from its beginning, unless it is the one playing and has not finished.
URTO_API urto_status urto_animation_play(URTO_INOUT urto_animation* animation,
                                         URTO_IN URTO_STRING const char* clip);
URTO_API urto_status urto_animation_restart(URTO_INOUT urto_animation* animation);
URTO_API urto_status urto_animation_advance(URTO_INOUT urto_animation* animation, double seconds);
URTO_API urto_status urto_animation_set_frame(URTO_INOUT urto_animation* animation, int32_t frame);

/// Creates an atlas: the named masks and clips that a baked file contains.
URTO_API urto_status urto_atlas_create(URTO_IN URTO_ARRAY(frame_count) const urto_frame_def* frames,
                                       size_t frame_count,
                                       URTO_IN URTO_ARRAY(clip_count) const urto_clip* clips,
                                       size_t clip_count, URTO_OUT URTO_OWNED urto_atlas** atlas);
/// Each frame's name is its index.
URTO_API urto_status urto_atlas_from_animation(URTO_IN const urto_animation* animation,
                                               URTO_OUT URTO_OWNED urto_atlas** atlas);
/// Whether `bytes` starts with the signature of a `.urto` file.
URTO_API urto_status urto_is_baked(URTO_IN URTO_ARRAY(size) const uint8_t* bytes, size_t size,
                                   URTO_OUT urto_bool* baked);
/// Reads a `.urto` file, which may be untrusted. `max_pixels` limits its unpacked size; 0 means
/// 2^30.
URTO_API urto_status urto_atlas_read_baked(URTO_IN URTO_ARRAY(size) const uint8_t* bytes,
                                           size_t size, int64_t max_pixels,
                                           URTO_OUT URTO_OWNED urto_atlas** atlas);
URTO_API urto_status urto_atlas_write_baked(URTO_IN const urto_atlas* atlas,
                                            URTO_OUT URTO_LIST(capacity, count) uint8_t* bytes,
                                            size_t capacity, URTO_OUT size_t* count);

URTO_API urto_status urto_atlas_get_info(URTO_IN const urto_atlas* atlas,
                                         URTO_OUT urto_atlas_info* info);
URTO_API urto_status urto_atlas_get_frame(URTO_IN const urto_atlas* atlas, int32_t frame,
                                          URTO_OUT urto_frame_info* info);
URTO_API urto_status urto_atlas_get_clip(URTO_IN const urto_atlas* atlas, int32_t index,
                                         URTO_OUT urto_clip* clip);
/// The index of the first frame called `name`. Fails if there is none.
URTO_API urto_status urto_atlas_find(URTO_IN const urto_atlas* atlas,
                                     URTO_IN URTO_STRING const char* name, URTO_OUT int32_t* frame);
/// A copy of a frame's mask.
URTO_API urto_status urto_atlas_mask(URTO_IN const urto_atlas* atlas, int32_t frame,
                                     URTO_OUT URTO_OWNED urto_mask** mask);
URTO_API urto_status urto_atlas_animation(URTO_IN const urto_atlas* atlas,
                                          URTO_OUT URTO_OWNED urto_animation** animation);

URTO_C_END

#endif
