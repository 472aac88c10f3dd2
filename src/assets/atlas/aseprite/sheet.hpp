#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <urto/animation.hpp>

namespace urto::assets::detail::aseprite {

/// `from` and `to` are inclusive frame indices of the source sprite, not of the sheet.
struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    PlayDirection direction = PlayDirection::forward;
    int repeat = 0;
};

/// The parts of an export that identify the source of each frame.
struct Sheet {
    std::vector<std::string_view> frame_names;
    std::vector<Tag> tags;
    std::vector<std::string> layer_names;
    /// The largest `Tag::to`.
    int last_tagged_index = -1;
    /// False if exported without `--list-tags`.
    bool lists_tags = false;
    /// False if `meta.app` does not name the exporter.
    bool has_exporter_signature = false;
    /// A JSON tool sorted the keys, so the order of the sprites is lost.
    bool has_sorted_keys = false;

    int get_frame_count() const { return static_cast<int>(frame_names.size()); }
    bool are_tags_in_range() const { return last_tagged_index < get_frame_count(); }
};

}  // namespace urto::assets::detail::aseprite
