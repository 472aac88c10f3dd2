#pragma once

#include <memory>

#include <urto/animation.hpp>
#include <urto/detail/memory.hpp>

namespace urto::detail {

/// The immutable data that the copies of an animation share, and the playback logic. The playhead
/// is separate, so that many bodies of a world can share one `AnimationData`.
class AnimationData {
  public:
    struct FrameRecord {
        /// An index into `masks()`.
        int mask = 0;
        Vec2 origin{};
        double duration = 0;
    };

    /// The arguments must have passed the checks of `Animation::from_frames`. Their elements
    /// are moved from.
    AnimationData(std::span<AnimationFrame> frames, std::span<Clip> clips);

    static const std::shared_ptr<const AnimationData>& get_data(const Animation& animation) {
        return animation.data_;
    }
    static const Playhead& get_playhead(const Animation& animation) { return animation.playhead_; }
    static Animation make_animation(std::shared_ptr<const AnimationData> data,
                                    const Playhead& playhead) {
        return Animation(std::move(data), playhead);
    }

    /// The distinct masks.
    std::span<const Mask> masks() const { return masks_; }
    std::span<const FrameRecord> frames() const { return frames_; }
    std::span<const Clip> clips() const { return clips_; }
    bool has_frame(int frame) const { return static_cast<std::size_t>(frame) < frames_.size(); }
    Result<int> find_clip(std::string_view name) const;
    /// A name that two clips share, or null.
    const std::string* find_duplicate_clip_name() const;

    Playhead make_start_playhead(int clip) const { return seek(clip, 0); }
    bool is_finished(const Playhead& playhead) const;
    Status play(Playhead& playhead, std::string_view clip) const;
    Status set_frame(Playhead& playhead, int frame) const;
    /// `seconds` must have passed `validate_seconds`.
    Playhead advance(const Playhead& playhead, double seconds) const {
        return seconds > 0 ? seek(playhead.clip, playhead.time + seconds) : playhead;
    }

  private:
    /// One cycle of a clip: for a ping-pong, forward and then backward.
    struct Timeline {
        Vector<int> frames;
        /// The end time of each frame.
        Vector<double> ends;
        /// The time at which the clip finishes, which may be infinite, and the frame that it then
        /// holds.
        double stop = 0;
        int last_frame = 0;
    };

    Timeline build_timeline(std::span<const int> frames, PlayDirection direction, int repeat) const;
    const Timeline& get_timeline(int clip) const { return timelines_[clip + 1]; }
    Playhead seek(int clip, double time) const;

    Vector<Mask> masks_;
    Vector<FrameRecord> frames_;
    Vector<Clip> clips_;
    /// Indices into `clips_`, sorted by name.
    Vector<int> by_name_;
    /// The loop over all frames, then each clip.
    Vector<Timeline> timelines_;
};

}  // namespace urto::detail
