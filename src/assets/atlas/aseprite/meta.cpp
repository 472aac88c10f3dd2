// Creates clips from Aseprite's tags, and origins from its slices.

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "assets/atlas/aseprite/layout.hpp"
#include "assets/atlas/readers.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace aseprite {
namespace {

PlayDirection read_direction(const Node& direction) {
    const std::string name = to_lower_case(direction.read_name());
    if (name.empty() || name == "forward") return PlayDirection::forward;
    if (name == "reverse") return PlayDirection::reverse;
    if (name == "pingpong") return PlayDirection::ping_pong;
    if (name == "pingpong_reverse") return PlayDirection::ping_pong_reverse;
    direction.get_errors().fail("the direction " + quote_text(name) + " is unknown");
    return PlayDirection::forward;
}

std::vector<Tag> read_tags(const Node& meta, int max_index) {
    std::vector<Tag> tags;
    Budget tag_count(meta.get_errors(), Atlas::max_frames, "clips");
    for (const Node& tag : meta["frameTags"].iterate_children()) {
        const std::string name = tag["name"].read_name();
        const ErrorScope scope(meta.get_errors(), "tag", name);
        tag_count.consume(1);
        const int from = tag["from"].read_integer(0, max_index);
        tags.push_back({name, from, tag["to"].read_integer(from, max_index),
                        read_direction(tag["direction"]), tag["repeat"].read_integer(0, 65535, 0)});
    }
    return tags;
}

Sheet read_sheet(const LoadContext& context, const Node& root) {
    const Node meta = root["meta"];
    Sheet sheet;
    for (const AtlasFrame& frame : context.asset.atlas.frames)
        sheet.frame_names.emplace_back(frame.name);
    sheet.tags = read_tags(meta, max_coordinate);
    for (const Tag& tag : sheet.tags) {
        sheet.last_tagged_index = std::max(sheet.last_tagged_index, tag.to);
    }
    for (const Node& layer : meta["layers"].iterate_children()) {
        sheet.layer_names.emplace_back(layer["name"].get_text());
    }
    sheet.lists_tags = static_cast<bool>(meta["frameTags"]);
    sheet.has_exporter_signature = has_aseprite_signature(meta);
    if (root["frames"].get_kind() == Document::Kind::object) {
        // Aseprite itself writes "duration" last.
        const std::vector<Node> frames = root["frames"].get_children();
        sheet.has_sorted_keys =
            !frames.empty() && std::ranges::is_sorted(frames, {}, &Node::get_key) &&
            frames[0]["duration"] && frames[0].get_children()[0].get_key() == "duration";
    }
    return sheet;
}

void append_name(std::string& list, std::string_view name) {
    list.append(list.empty() ? "" : ", ").append(quote_text(name));
}

class ClipBuilder {
  public:
    ClipBuilder(LoadContext& context, const Sheet& sheet, const Layout& layout)
        : context_(context),
          sheet_(sheet),
          layout_(layout),
          track_frames_(layout.tracks.size()),
          max_uncertainties_(layout.tracks.size()),
          sprite_tracks_(layout.sprites.size()) {
        for (int i = 0; i < std::ssize(layout.frames); ++i) {
            const SourceFrame& frame = layout.frames[i];
            if (frame.is_excluded_from_clips) continue;
            track_frames_[frame.track].emplace_back(frame.index, i);
            int& uncertainty = max_uncertainties_[frame.track];
            uncertainty = std::max(uncertainty, frame.uncertainty);
        }
        for (int i = 0; i < std::ssize(layout.tracks); ++i) {
            std::ranges::sort(track_frames_[i]);
            sprite_tracks_[layout.tracks[i].sprite].push_back(i);
        }
    }

    void add_clips() {
        std::string ambiguous_names;
        std::string absent_names;
        for (int i = 0; i < std::ssize(sheet_.tags); ++i) {
            const Tag& tag = sheet_.tags[i];
            bool is_ambiguous = !layout_.tag_owners[i].is_unique();
            bool has_clip = false;
            const std::vector<int>& tracks = sprite_tracks_[layout_.tag_owners[i].first];
            for (std::size_t k = 0; layout_.tag_owners[i].is_unique() && k < tracks.size(); ++k) {
                auto frames = select_frames(i, tracks[k]);
                if (context_.errors.has_failed()) return;
                is_ambiguous |= !frames;
                if (!frames || frames->empty()) continue;
                has_clip = true;
                const std::string& layer = layout_.tracks[tracks[k]].layer;
                context_.add_clip(
                    {tracks.size() > 1 ? std::format("{} ({})", tag.name, layer) : tag.name,
                     *std::move(frames), tag.direction, tag.repeat});
            }
            if (is_ambiguous || !has_clip) {
                append_name(is_ambiguous ? ambiguous_names : absent_names, tag.name);
            }
        }
        if (!ambiguous_names.empty()) {
            context_.add_note(
                "clips left out, as the file does not determine their frames: " + ambiguous_names +
                "; exporting with --split-tags names each frame's tag");
        }
        if (!absent_names.empty()) {
            context_.add_note("clips left out, as their frames were not exported: " + absent_names);
        }
    }

  private:
    /// Sheet indices in playback order; nullopt if a frame may or may not be in the tag.
    std::optional<std::vector<int>> select_frames(int tag_index, int track) {
        const Tag& tag = sheet_.tags[tag_index];
        const auto& sorted = track_frames_[track];
        const auto first =
            std::ranges::lower_bound(sorted, std::pair(tag.from - max_uncertainties_[track], 0));
        const std::span candidates(first,
                                   std::ranges::lower_bound(sorted, std::pair(tag.to + 1, 0)));
        if (!comparisons_.consume(1 + std::ssize(candidates))) return std::nullopt;

        // Frames that are named after the tag take precedence over other copies of them.
        bool has_named_frames = false;
        bool are_named_frames_exact = true;
        for (const auto& [index, sheet_index] : candidates) {
            const SourceFrame& frame = layout_.frames[sheet_index];
            has_named_frames |= frame.tag == tag_index;
            are_named_frames_exact &= frame.tag != tag_index || frame.uncertainty == 0;
        }
        std::vector<int> selected;
        for (const auto& [index, sheet_index] : candidates) {
            const SourceFrame& frame = layout_.frames[sheet_index];
            const bool is_named = frame.tag == tag_index;
            if (!is_named) {
                if (index + frame.uncertainty < tag.from) continue;
                if (has_named_frames && (!are_named_frames_exact || frame.uncertainty > 0))
                    continue;
                if (index < tag.from || index + frame.uncertainty > tag.to) return std::nullopt;
            }
            if (selected.empty() || layout_.frames[selected.back()].index != index) {
                selected.push_back(sheet_index);
            } else if (is_named) {
                selected.back() = sheet_index;
            }
        }
        if (!has_named_frames && !selected.empty() && !is_exported_whole(tag, selected)) {
            selected.clear();
        }
        return selected;
    }

    /// False for a tag that only overlaps the one that `--tag` exported.
    bool is_exported_whole(const Tag& tag, const std::vector<int>& selected) const {
        const int first_tag = layout_.frames[selected.front()].tag;
        const int last_tag = layout_.frames[selected.back()].tag;
        return (first_tag < 0 || sheet_.tags[first_tag].from <= tag.from) &&
               (last_tag < 0 || sheet_.tags[last_tag].to >= tag.to);
    }

    LoadContext& context_;
    const Sheet& sheet_;
    const Layout& layout_;
    /// For each track, sorted pairs of source index and sheet index.
    std::vector<std::vector<std::pair<int, int>>> track_frames_;
    std::vector<int> max_uncertainties_;
    std::vector<std::vector<int>> sprite_tracks_;
    Budget comparisons_{context_.errors, std::int64_t{8} * Atlas::max_clip_steps,
                        "comparisons of tags and frames"};
};

/// A pivot by source frame index. Each entry applies until the next.
using PivotKeys = std::map<int, std::optional<Vec2>>;

struct PivotSlices {
    std::vector<std::string_view> names;
    std::vector<PivotKeys> keys;
};

PivotSlices read_pivot_slices(const Node& meta) {
    const auto read_point = [](const Node& node) {
        return Vec2{node["x"].read_coordinate(), node["y"].read_coordinate()};
    };
    PivotSlices slices;
    for (const Node& slice : meta["slices"].iterate_children()) {
        const ErrorScope scope(meta.get_errors(), "slice", slice["name"].get_text());
        PivotKeys keys;
        bool has_pivot = false;
        for (const Node& key : slice["keys"].iterate_children()) {
            std::optional<Vec2>& pivot = keys[key["frame"].read_integer(0, max_coordinate, 0)];
            pivot.reset();
            // A width of 0 hides the slice.
            if (!key["pivot"] || key["bounds"]["w"].read_number(1) == 0) continue;
            pivot = read_point(key["bounds"]) + read_point(key["pivot"]);
            has_pivot = true;
        }
        if (!has_pivot) continue;
        slices.names.push_back(slice["name"].get_text());
        slices.keys.push_back(std::move(keys));
    }
    return slices;
}

/// At each index, the pivot of the first slice that has one. Consecutive entries differ.
PivotKeys merge_pivot_keys(const std::vector<const PivotKeys*>& slices) {
    std::set<int> unassigned{0};
    for (const PivotKeys* keys : slices) {
        for (const auto& key : *keys) unassigned.insert(key.first);
    }
    PivotKeys merged;
    for (const int index : unassigned) merged.emplace_hint(merged.end(), index, std::nullopt);
    for (const PivotKeys* keys : slices) {
        for (auto next = keys->begin(); next != keys->end();) {
            const auto& [first, pivot] = *next++;
            if (!pivot) continue;
            const auto end =
                next == keys->end() ? unassigned.end() : unassigned.lower_bound(next->first);
            for (auto index = unassigned.lower_bound(first); index != end;) {
                merged[*index] = pivot;
                index = unassigned.erase(index);
            }
        }
    }
    for (auto key = std::next(merged.begin()); key != merged.end();) {
        key = key->second == std::prev(key)->second ? merged.erase(key) : std::next(key);
    }
    return merged;
}

void apply_pivots(LoadContext& context, const Sheet& sheet, const Layout& layout,
                  const PivotSlices& slices) {
    const Owners owners = find_slice_owners(sheet, slices.names, layout.sprites);
    if (owners.is_assumed) {
        context.add_note(
            "the slices with pivots were assigned one to each sprite, in order; a slice name "
            "that includes its sprite's title states the sprite");
    }
    std::vector<std::vector<const PivotKeys*>> sprite_slices(layout.sprites.size());
    // A slice of unknown owner may take precedence over each later slice of those sprites.
    std::vector<bool> has_unknown_slice(layout.sprites.size());
    int first_unmarked = 0;
    for (std::size_t i = 0; i < slices.keys.size(); ++i) {
        const OwnerRange owner = owners.ranges[i];
        if (owner.is_unique()) {
            if (!has_unknown_slice[owner.first])
                sprite_slices[owner.first].push_back(&slices.keys[i]);
            continue;
        }
        first_unmarked = std::max(first_unmarked, owner.first);
        while (first_unmarked <= owner.last) has_unknown_slice[first_unmarked++] = true;
    }
    std::vector<PivotKeys> pivots(layout.sprites.size());
    std::ranges::transform(sprite_slices, pivots.begin(), merge_pivot_keys);

    constexpr int max_listed_frames = 20;
    std::string ambiguous_names;
    int ambiguous_count = 0;
    for (int i = 0; i < std::ssize(layout.frames); ++i) {
        const SourceFrame& frame = layout.frames[i];
        if (frame.track >= 0) {
            const int sprite = layout.tracks[frame.track].sprite;
            const auto next = pivots[sprite].upper_bound(frame.index);
            const std::optional<Vec2>& pivot = std::prev(next)->second;
            if (next == pivots[sprite].end() || next->first > frame.index + frame.uncertainty) {
                if (pivot) context.set_origin(i, *pivot);
                if (pivot || !has_unknown_slice[sprite]) continue;
            }
        }
        if (++ambiguous_count <= max_listed_frames)
            append_name(ambiguous_names, sheet.frame_names[i]);
    }
    if (ambiguous_count == 0) return;
    if (ambiguous_count > max_listed_frames) {
        ambiguous_names += std::format(" and {} more", ambiguous_count - max_listed_frames);
    }
    context.add_note(
        "pivots left out, as the file does not determine the slice keys of these frames: " +
        ambiguous_names);
}

}  // namespace
}  // namespace aseprite

bool has_aseprite_signature(const Node& meta) {
    const std::string app = to_lower_case(meta["app"].get_text());
    return app.contains("aseprite") || app.contains("libresprite");
}

void read_aseprite_meta(LoadContext& context, const Node& root) {
    using namespace aseprite;
    const Sheet sheet = read_sheet(context, root);
    const PivotSlices slices = read_pivot_slices(root["meta"]);
    if (context.errors.has_failed() || (sheet.tags.empty() && slices.keys.empty())) return;

    std::optional<Layout> layout = infer_layout(sheet);
    if (!layout) {
        // Other tools' tags index the sheet, so one that is out of range is an error.
        read_tags(root["meta"], context.get_frame_count() - 1);
        if (context.errors.has_failed()) return;
        layout = create_sequential_layout(sheet);
    }
    for (std::string& assumption : layout->assumptions) context.add_note(std::move(assumption));
    ClipBuilder(context, sheet, *layout).add_clips();
    if (!context.errors.has_failed() && !slices.keys.empty()) {
        apply_pivots(context, sheet, *layout, slices);
    }
}

}  // namespace urto::assets::detail
