#include <algorithm>

#include <urto/baked.hpp>

namespace urto {

Atlas Atlas::from_animation(const Animation& animation) {
    Atlas atlas;
    atlas.frames.resize(static_cast<std::size_t>(animation.frame_count()));
    for (int i = 0; AtlasFrame& frame : atlas.frames) {
        frame = {std::to_string(i), animation.mask(i), animation.origin(i), animation.duration(i)};
        ++i;
    }
    atlas.clips.assign(animation.clips().begin(), animation.clips().end());
    return atlas;
}

const AtlasFrame* Atlas::find(std::string_view name) const {
    const auto found = std::ranges::find(frames, name, &AtlasFrame::name);
    return found == frames.end() ? nullptr : &*found;
}

Result<Animation> Atlas::animation() const {
    std::vector<AnimationFrame> copies(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        copies[i] = {frames[i].mask, frames[i].origin, frames[i].duration};
    }
    return Animation::from_frames(std::move(copies), clips);
}

}  // namespace urto
