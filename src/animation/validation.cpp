#include "animation/validation.hpp"

#include "base/errors.hpp"
#include "geometry/math.hpp"

namespace urto::detail {
namespace {

bool is_valid_duration(double seconds) { return seconds >= 0 && is_finite_and_bounded(seconds); }

}  // namespace

Status validate_seconds(double seconds) {
    if (is_valid_duration(seconds)) return {};
    return invalid_argument_error("seconds must be finite and in [0, {}], got {}",
                                  {max_magnitude, seconds});
}

Status validate_frame_count(std::uint64_t frame_count) {
    if (frame_count <= Animation::max_frames) return {};
    return too_large_error("the frame count must be <= Animation::max_frames ({}), got {}",
                           {Animation::max_frames, frame_count});
}

Status validate_frame(std::size_t index, Vec2 origin, double duration) {
    if (!is_finite_and_bounded(origin)) {
        return invalid_argument_error("frames[{}].origin must be finite and within {} of 0, got {}",
                                      {index, max_magnitude, origin});
    }
    if (is_valid_duration(duration)) return {};
    return invalid_argument_error("frames[{}].duration must be finite and in [0, {}], got {}",
                                  {index, max_magnitude, duration});
}

Status validate_clips(std::span<const Clip> clips, std::size_t frame_count) {
    for (std::size_t i = 0; i < clips.size(); ++i) {
        const Clip& clip = clips[i];
        if (clip.frames.empty()) {
            return invalid_argument_error("clips[{}].frames must not be empty", {i});
        }
        if (clip.repeat < 0) {
            return invalid_argument_error("clips[{}].repeat must be >= 0, got {}",
                                          {i, clip.repeat});
        }
        if (static_cast<unsigned>(clip.direction) >
            static_cast<unsigned>(PlayDirection::ping_pong_reverse)) {
            return invalid_argument_error("clips[{}].direction must be a PlayDirection, got {}",
                                          {i, static_cast<int>(clip.direction)});
        }
        for (std::size_t j = 0; j < clip.frames.size(); ++j) {
            if (static_cast<std::size_t>(clip.frames[j]) < frame_count) continue;
            return invalid_argument_error("clips[{}].frames[{}] must be in [0, {}), got {}",
                                          {i, j, frame_count, clip.frames[j]});
        }
    }
    return {};
}

}  // namespace urto::detail
