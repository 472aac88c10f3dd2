#include <utility>

#include <urto/animation.hpp>
#include <urto/detail/memory.hpp>

#include "animation/animation_data.hpp"
#include "animation/validation.hpp"
#include "base/errors.hpp"

namespace urto {

using namespace detail;

Animation::Animation() {
    AnimationFrame frame;
    data_ = create_shared<AnimationData>(std::span(&frame, 1), std::span<Clip>());
}

Animation::Animation(std::shared_ptr<const AnimationData> data, Playhead playhead)
    : data_(std::move(data)), playhead_(playhead) {}

Result<Animation> Animation::from_frames(std::vector<AnimationFrame> frames,
                                         std::vector<Clip> clips) {
    if (frames.empty()) return invalid_argument_error("frames must not be empty");
    if (const Status status = validate_frame_count(frames.size()); !status) return status.error();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Status status = validate_frame(i, frames[i].origin, frames[i].duration);
        if (!status) return status.error();
    }
    if (const Status status = validate_clips(clips, frames.size()); !status) return status.error();
    const auto data = create_shared<AnimationData>(std::span(frames), std::span(clips));
    if (const std::string* name = data->find_duplicate_clip_name()) {
        return invalid_argument_error("clip names must be unique, got \"{}\" twice", {*name});
    }
    return Animation(data, data->make_start_playhead(-1));
}

int Animation::frame_count() const { return static_cast<int>(data_->frames().size()); }

const Mask& Animation::mask(int frame) const {
    static const Mask empty_mask;
    return data_->has_frame(frame) ? data_->masks()[data_->frames()[frame].mask] : empty_mask;
}

Vec2 Animation::origin(int frame) const {
    return data_->has_frame(frame) ? data_->frames()[frame].origin : Vec2{};
}

double Animation::duration(int frame) const {
    return data_->has_frame(frame) ? data_->frames()[frame].duration : 0;
}

std::span<const Clip> Animation::clips() const { return data_->clips(); }

std::optional<int> Animation::find_clip(std::string_view name) const {
    const Result<int> found = data_->find_clip(name);
    return found ? std::optional(*found) : std::nullopt;
}

Status Animation::play(std::string_view clip) { return data_->play(playhead_, clip); }

void Animation::restart() { playhead_ = data_->make_start_playhead(playhead_.clip); }

Status Animation::advance(double seconds) {
    Status status = validate_seconds(seconds);
    if (status) playhead_ = data_->advance(playhead_, seconds);
    return status;
}

Status Animation::set_frame(int frame) { return data_->set_frame(playhead_, frame); }

const Clip* Animation::clip() const {
    return playhead_.clip < 0 ? nullptr : &data_->clips()[playhead_.clip];
}

bool Animation::finished() const { return data_->is_finished(playhead_); }

Sprite Animation::sprite(const Pose& pose) const {
    Pose frame_pose = pose;
    frame_pose.origin += origin(frame());
    return {mask(), frame_pose};
}

}  // namespace urto
