#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <urto/image.hpp>
#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/sprite.hpp>

namespace urto {

namespace detail {
class AnimationData;

/// The playback position of one copy of an animation.
struct Playhead {
    double time = 0;
    int clip = -1;
    int frame = 0;
};
}  // namespace detail

struct AnimationFrame {
    Mask mask{};
    /// Added to the origin of the pose while this is the current frame.
    Vec2 origin{};
    /// In seconds. Playback skips a frame whose duration is 0.
    double duration = 0.1;
};

/// A ping-pong does not repeat the frame at which it reverses: 0 1 2 1 0 1 2.
enum class PlayDirection { forward, reverse, ping_pong, ping_pong_reverse };

/// A named sequence of an animation's frames.
struct Clip {
    std::string name{};
    /// Frame indices, in forward order. A frame may occur more than once.
    std::vector<int> frames{};
    PlayDirection direction = PlayDirection::forward;
    /// The number of passes before it stops, or 0 to loop forever. As in Aseprite, each direction
    /// of a ping-pong is one pass, so a round trip is 2.
    int repeat = 0;

    friend bool operator==(const Clip&, const Clip&) = default;
};

/// How a sheet is divided into frames, which are indexed in row-major order.
struct SheetOptions {
    int frame_width = 0;
    int frame_height = 0;
    /// Pixels before the first column and the first row.
    int margin = 0;
    /// Pixels between adjacent frames.
    int spacing = 0;
    /// The number of frames to take; 0 for all that fit.
    int count = 0;
    /// The origin and duration of every frame.
    Vec2 origin{};
    double duration = 0.1;
    /// Its `area`, if set, is the part of the image that holds the sheet.
    MaskOptions mask{};
    std::vector<Clip> clips{};
};

/// Frames, clips and a playhead. Copies share the frames and clips, which never change, and
/// each has its own playhead. A new animation loops over all its frames until a clip is played.
class Animation {
  public:
    static constexpr int max_frames = 1 << 16;

    /// One frame with an empty mask.
    Animation();
    // Moving copies, so that an animation is never left without frames.
    Animation(const Animation&) = default;
    Animation& operator=(const Animation&) = default;
    ~Animation() = default;

    /// Frames with equal masks share one. Fails if there is no frame, or a clip is empty,
    /// names a missing frame or has the name of another.
    static Result<Animation> from_frames(std::vector<AnimationFrame> frames,
                                         std::vector<Clip> clips = {});
    static Result<Animation> from_sheet(const ImageView& image, const SheetOptions& options);
    /// One row of `count` frames of equal width. The frame size and count in `options` are unused.
    static Result<Animation> from_strip(const ImageView& image, int count,
                                        const SheetOptions& options = {});

    int frame_count() const;
    /// A frame that does not exist has no pixels, and its origin and duration are zero.
    const Mask& mask(int frame) const;
    Vec2 origin(int frame) const;
    double duration(int frame) const;
    std::span<const Clip> clips() const;
    /// The clip's index in `clips()`.
    std::optional<int> find_clip(std::string_view name) const;

    /// Starts a clip from its beginning, unless it is the one playing and has not finished.
    Status play(std::string_view clip);
    /// Seeks to the beginning of the current clip.
    void restart();
    /// Fails if `seconds` is negative or not finite.
    Status advance(double seconds);
    /// Seeks to the first occurrence of `frame` in the current clip. If there is none, leaves the
    /// clip and loops over all frames from `frame`.
    Status set_frame(int frame);

    /// The index of the current frame.
    int frame() const { return playhead_.frame; }
    /// Seconds since the start of the clip, minus any completed loops.
    double time() const { return playhead_.time; }
    /// The clip that is playing; null when looping over all frames.
    const Clip* clip() const;
    /// Whether a clip with a repeat count has finished. It then holds its last frame.
    bool finished() const;

    /// The mask of the current frame.
    const Mask& mask() const { return mask(frame()); }
    /// The current frame, with its origin added to that of the pose.
    Sprite sprite(const Pose& pose = {}) const;

    /// A mask that covers every frame, or every frame of a clip. The frames' origins are built
    /// into it, so it can replace the animation under the same pose.
    Result<Mask> union_mask() const;
    Result<Mask> union_mask(std::string_view clip) const;

  private:
    friend class detail::AnimationData;
    explicit Animation(std::shared_ptr<const detail::AnimationData> data,
                       detail::Playhead playhead);

    std::shared_ptr<const detail::AnimationData> data_;  // Never null.
    detail::Playhead playhead_;
};

}  // namespace urto
