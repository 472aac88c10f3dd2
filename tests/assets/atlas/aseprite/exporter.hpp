#pragma once

// A model of the JSON that Aseprite's sprite sheet export writes for each of its options.

#include <algorithm>
#include <format>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <urto/assets.hpp>

namespace urto::test::aseprite {

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
};

struct Sprite {
    std::string title;
    int frame_count = 0;
    /// In Aseprite's order: by `from`, then longest first.
    std::vector<Tag> tags{};
    /// Frames that are empty in every layer.
    std::set<int> empty_frames{};
    std::vector<std::string> layers{"Layer 1", "body (front)"};
};

struct ExportOptions {
    bool ignore_empty = false;
    bool split_tags = false;
    bool split_layers = false;
    bool merge_duplicates = false;
    bool is_array = false;
    std::string tag{};
    std::optional<std::pair<int, int>> frame_range{};
    std::string filename_format{};
    std::string tagname_format = "{tag}";
};

/// The source of one frame on the sheet.
struct Sample {
    int sprite = 0;
    std::string layer;
    int frame = 0;
    /// The tag that `--split-tags` or `--tag` exported it for.
    const Tag* item_tag = nullptr;
    std::string name;
};

/// A different pivot for each frame of each sprite.
inline Vec2 get_pivot(int sprite, int frame) { return {1.0 + sprite, 1.0 + frame}; }

inline std::string format_name(std::string format,
                               const std::vector<std::pair<std::string, std::string>>& fields) {
    for (const auto& [key, value] : fields) {
        if (const std::size_t start = format.find(key); start != std::string::npos) {
            format.replace(start, key.size(), value);
        }
    }
    return format;
}

inline const Tag* find_inner_tag(const Sprite& sprite, int frame) {
    const Tag* inner = nullptr;
    for (const Tag& tag : sprite.tags) {
        if (frame < tag.from || frame > tag.to) continue;
        if (inner == nullptr || tag.to - tag.from < inner->to - inner->from) inner = &tag;
    }
    return inner;
}

inline void append_samples(std::vector<Sample>& samples, const Sprite& sprite, Sample item,
                           const ExportOptions& options) {
    const Tag* item_tag = item.item_tag;
    auto [first, last] = options.frame_range.value_or(std::pair(0, sprite.frame_count - 1));
    first = std::max(first, item_tag != nullptr ? item_tag->from : 0);
    last = std::min(last, item_tag != nullptr ? item_tag->to : sprite.frame_count - 1);
    std::string format = options.filename_format;
    if (format.empty()) {
        format =
            std::format("{{title}}{}{}{}.{{extension}}", item.layer.empty() ? "" : " ({layer})",
                        item_tag != nullptr ? " #{tag}" : "", last > first ? " {frame}" : "");
    }
    for (item.frame = first; item.frame <= last; ++item.frame) {
        if (options.ignore_empty && sprite.empty_frames.contains(item.frame)) continue;
        const Tag* tag = item_tag != nullptr ? item_tag : find_inner_tag(sprite, item.frame);
        const int number = item.frame - first;
        const int tag_number = tag != nullptr ? item.frame - tag->from : number;
        item.name = format_name(format, {{"{title}", sprite.title},
                                         {"{layer}", item.layer},
                                         {"{tag}", tag != nullptr ? tag->name : ""},
                                         {"{frame}", std::to_string(number)},
                                         {"{frame001}", std::format("{:03}", number + 1)},
                                         {"{tagframe}", std::to_string(tag_number)},
                                         {"{extension}", "aseprite"}});
        samples.push_back(item);
    }
}

inline std::vector<Sample> capture_samples(const std::vector<Sprite>& sprites,
                                           const ExportOptions& options) {
    std::vector<Sample> samples;
    for (int i = 0; i < std::ssize(sprites); ++i) {
        std::vector<const Tag*> tags;
        for (const Tag& tag : sprites[i].tags) {
            const bool is_selected = options.tag == tag.name && tags.empty();
            if (options.tag.empty() ? options.split_tags : is_selected) tags.push_back(&tag);
        }
        if (tags.empty()) tags.push_back(nullptr);
        const auto layers = options.split_layers ? sprites[i].layers : std::vector<std::string>(1);
        for (const Tag* tag : tags) {
            for (const std::string& layer : layers) {
                append_samples(samples, sprites[i], {i, layer, 0, tag, ""}, options);
            }
        }
    }
    return samples;
}

/// For a page named "page.png" of at least 2 x 1 pixels.
inline std::string write_json(const std::vector<Sprite>& sprites, const ExportOptions& options) {
    const auto append_item = [](std::string& list, const std::string& item) {
        list.append(list.empty() ? "" : ",\n").append(item);
    };
    std::string frames;
    for (const Sample& sample : capture_samples(sprites, options)) {
        const std::string fields = std::format(
            R"("frame": {{"x":{},"y":0,"w":1,"h":1}}, "sourceSize": {{"w":1,"h":1}}, "duration": 100)",
            options.merge_duplicates ? 0 : sample.frame % 2);
        append_item(frames, options.is_array
                                ? std::format(R"({{"filename": "{}", {}}})", sample.name, fields)
                                : std::format(R"("{}": {{{}}})", sample.name, fields));
    }
    std::string tags;
    std::string layers;
    std::string slices;
    for (int i = 0; i < std::ssize(sprites); ++i) {
        for (const Tag& tag : sprites[i].tags) {
            const std::string name = format_name(
                options.tagname_format, {{"{title}", sprites[i].title}, {"{tag}", tag.name}});
            append_item(tags, std::format(R"({{"name": "{}", "from": {}, "to": {}}})", name,
                                          tag.from, tag.to));
        }
        for (const std::string& layer : sprites[i].layers) {
            append_item(layers, std::format(R"({{"name": "{}"}})", layer));
        }
        std::string keys;
        for (int frame = 0; frame < sprites[i].frame_count; ++frame) {
            const Vec2 pivot = get_pivot(i, frame);
            append_item(keys, std::format(R"({{"frame": {}, "bounds": {{"x":0,"y":0,"w":1,"h":1}},
                                              "pivot": {{"x":{},"y":{}}}}})",
                                          frame, pivot.x, pivot.y));
        }
        append_item(slices, std::format(R"({{"name": "pivot", "keys": [{}]}})", keys));
    }
    return std::format(R"({{"frames": {}, "meta": {{"app": "https://www.aseprite.org/",
        "image": "page.png", "scale": "1", "frameTags": [{}], "layers": [{}], "slices": [{}]}}}})",
                       options.is_array ? "[" + frames + "]" : "{" + frames + "}", tags, layers,
                       slices);
}

}  // namespace urto::test::aseprite
