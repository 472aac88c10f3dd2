#include "animation/animation_data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <numeric>

#include <urto/detail/memory.hpp>

#include "base/errors.hpp"
#include "base/heap_sort.hpp"
#include "geometry/tolerance.hpp"
#include "mask/access.hpp"
#include "mask/mask_hash.hpp"

namespace urto::detail {
namespace {

/// Six steps of 1/60 s sum to slightly less than 0.1 s, but must still end a 0.1 s frame.
constexpr double time_epsilon = unit_epsilon;

}  // namespace

AnimationData::AnimationData(std::span<AnimationFrame> frames, std::span<Clip> clips)
    : clips_(std::make_move_iterator(clips.begin()), std::make_move_iterator(clips.end())) {
    Vector<int> table(std::bit_ceil(2 * frames.size()), -1);
    for (AnimationFrame& frame : frames) {
        std::size_t slot = hash_mask(*Access::get_storage(frame.mask)) % table.size();
        while (table[slot] >= 0 && masks_[table[slot]] != frame.mask) {
            slot = (slot + 1) % table.size();
        }
        if (table[slot] < 0) {
            table[slot] = static_cast<int>(masks_.size());
            masks_.push_back(std::move(frame.mask));
        }
        frames_.push_back({table[slot], frame.origin, frame.duration});
    }

    Vector<int> all_frames(frames.size());
    std::iota(all_frames.begin(), all_frames.end(), 0);
    timelines_.push_back(build_timeline(all_frames, PlayDirection::forward, 0));
    for (const Clip& clip : clips_)
        timelines_.push_back(build_timeline(clip.frames, clip.direction, clip.repeat));

    by_name_.resize(clips_.size());
    std::iota(by_name_.begin(), by_name_.end(), 0);
    // Duplicate names are rejected, so the sort need not be stable.
    heap_sort(by_name_, [&](int clip) -> const std::string& { return clips_[clip].name; });
}

AnimationData::Timeline AnimationData::build_timeline(std::span<const int> frames,
                                                      PlayDirection direction, int repeat) const {
    using enum PlayDirection;
    Timeline cycle{.frames = {frames.begin(), frames.end()}, .ends = {}, .stop = infinity};
    if (direction == reverse || direction == ping_pong_reverse) {
        std::ranges::reverse(cycle.frames);
    }
    const std::size_t count = frames.size();
    const bool is_ping_pong =
        count > 1 && (direction == ping_pong || direction == ping_pong_reverse);
    for (std::size_t i = is_ping_pong ? count - 2 : 0; i > 0; --i) {
        cycle.frames.push_back(cycle.frames[i]);
    }
    double time = 0;
    for (const int frame : cycle.frames) cycle.ends.push_back(time += frames_[frame].duration);
    if (repeat > 0) {
        const auto pass_count = static_cast<std::uint64_t>(repeat);
        const std::uint64_t last = is_ping_pong ? pass_count * (count - 1) : pass_count * count - 1;
        const std::uint64_t cycle_count = last / cycle.frames.size();
        const auto step = static_cast<std::size_t>(last % cycle.frames.size());
        cycle.stop = static_cast<double>(cycle_count) * time + cycle.ends[step];
        cycle.last_frame = cycle.frames[step];
    }
    return cycle;
}

Result<int> AnimationData::find_clip(std::string_view name) const {
    const auto found = std::ranges::lower_bound(
        by_name_, name, {}, [&](int clip) -> std::string_view { return clips_[clip].name; });
    if (found != by_name_.end() && clips_[*found].name == name) return *found;
    return invalid_argument_error("the animation has no clip named \"{}\"", {name});
}

const std::string* AnimationData::find_duplicate_clip_name() const {
    const auto found = std::ranges::adjacent_find(
        by_name_, [&](int a, int b) { return clips_[a].name == clips_[b].name; });
    return found == by_name_.end() ? nullptr : &clips_[*found].name;
}

Playhead AnimationData::seek(int clip, double time) const {
    const Timeline& cycle = get_timeline(clip);
    if (time + time_epsilon >= cycle.stop) return {cycle.stop, clip, cycle.last_frame};
    const double period = cycle.ends.back();
    if (period == 0) return {0, clip, cycle.frames[0]};
    double cycle_time = time + time_epsilon;
    if (cycle_time >= period) {
        cycle_time = std::fmod(cycle_time, period);
        // A looping clip wraps its time, to preserve precision.
        if (cycle.stop == infinity) time = std::max(cycle_time - time_epsilon, 0.0);
    }
    const auto step = std::ranges::upper_bound(cycle.ends, cycle_time) - cycle.ends.begin();
    return {time, clip, cycle.frames[step]};
}

bool AnimationData::is_finished(const Playhead& playhead) const {
    return playhead.time >= get_timeline(playhead.clip).stop;
}

Status AnimationData::play(Playhead& playhead, std::string_view clip) const {
    const Result<int> found = find_clip(clip);
    if (!found) return found.error();
    if (*found != playhead.clip || is_finished(playhead)) playhead = make_start_playhead(*found);
    return {};
}

Status AnimationData::set_frame(Playhead& playhead, int frame) const {
    if (!has_frame(frame)) {
        return invalid_argument_error("frame must be in [0, {}), got {}", {frames_.size(), frame});
    }
    int clip = -1;
    std::ptrdiff_t step = frame;
    if (playhead.clip >= 0) {
        const Vector<int>& frames = get_timeline(playhead.clip).frames;
        if (const auto found = std::ranges::find(frames, frame); found != frames.end()) {
            clip = playhead.clip;
            step = found - frames.begin();
        }
    }
    playhead = {step == 0 ? 0 : get_timeline(clip).ends[step - 1], clip, frame};
    return {};
}

}  // namespace urto::detail
