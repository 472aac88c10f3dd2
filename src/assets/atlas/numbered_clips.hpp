#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "assets/atlas/load_context.hpp"

namespace urto::assets::detail {

/// Derives clips, in formats that have none, from numbered frames that share a name.
class NumberedClips {
  public:
    void add_frame(const std::string& name, double number, int frame) {
        steps_[name].emplace_back(number, frame);
    }

    /// Adds the clips with at least `min_frame_count` frames, in order of name.
    void add_clips(LoadContext& context, std::size_t min_frame_count) {
        for (auto& [name, steps] : steps_) {
            if (steps.size() < min_frame_count) continue;
            std::ranges::sort(steps);
            Clip clip{name};
            for (const auto& step : steps) clip.frames.push_back(step.second);
            context.add_clip(std::move(clip));
        }
    }

  private:
    std::map<std::string, std::vector<std::pair<double, int>>> steps_;
};

}  // namespace urto::assets::detail
