#include "assets/atlas/aseprite/layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace urto::assets::detail::aseprite {
namespace {

/// Converts the number in a frame's name to a source frame index.
struct Numbering {
    /// The number counts from the first frame of the tag, not of the sprite.
    bool is_tag_relative = false;
    int offset = 0;
};

/// Selects among tags that share a name. A repeated number starts the next one.
struct TagCursor {
    std::size_t occurrence = 0;
    std::set<int> used_numbers;
    bool is_copy = false;
};

class LayoutBuilder {
  public:
    LayoutBuilder(const Sheet& sheet, const ParsedNames& names) : sheet_(sheet), names_(names) {}

    std::optional<Layout> build() {
        if (!group_frames(false)) return std::nullopt;
        // One sprite's tags are sorted, so otherwise the apparent layers are separate sprites.
        if (layout_.sprites.size() == 1 && layout_.tracks.size() > 1 && has_unsorted_tags()) {
            group_frames(true);
        }
        if (names_.has_tags) {
            assign_tags(false);
            if (!index_tagged_frames()) return std::nullopt;
            if (layout_.tracks.size() == 1 && has_unsorted_tags()) split_sprites_by_tags();
        } else {
            index_untagged_frames();
            assign_tags(!has_omitted_frames());
        }
        compute_uncertainty();
        return std::move(layout_);
    }

  private:
    /// A track or sprite index, and a tag index or -1.
    using RunKey = std::pair<int, int>;

    bool has_unsorted_tags() const {
        return std::ranges::adjacent_find(sheet_.tags, violates_tag_order) != sheet_.tags.end();
    }

    int get_sprite(const SourceFrame& frame) const { return layout_.tracks[frame.track].sprite; }

    /// False if consecutive frames have the same name, which is then not a frame's identity.
    bool group_frames(bool are_layers_sprites) {
        layout_ = {};
        std::map<std::tuple<std::string_view, std::string_view, bool>, int> sprite_indices;
        std::map<std::pair<int, std::string_view>, int> track_indices;
        std::set<std::tuple<int, std::string_view, int>> used_numbers;
        for (std::size_t i = 0; i < names_.frames.size(); ++i) {
            const FrameName& name = names_.frames[i];
            const std::string_view layer = name.layer;
            const bool is_repeat = i > 0 && sheet_.frame_names[i] == sheet_.frame_names[i - 1];
            if (is_repeat && names_.has_numbers && !names_.has_unlisted_tags &&
                (name.tag.empty() || name.number > 0)) {
                return false;
            }
            const auto [entry, is_new] = sprite_indices.try_emplace(
                {name.title, are_layers_sprites ? layer : std::string_view(), layer.empty()}, 0);
            int& sprite = entry->second;
            // A repeated number starts another sprite of the same title.
            if (is_new ||
                (name.tag.empty() && used_numbers.contains({sprite, layer, name.number}))) {
                sprite = static_cast<int>(layout_.sprites.size());
                layout_.sprites.push_back({are_layers_sprites ? name.layer : name.title});
            }
            if (name.tag.empty()) {
                used_numbers.emplace(sprite, layer, name.number);
            } else {
                layout_.sprites[sprite].tag_keys.insert(name.tag);
            }
            const auto [track, is_new_track] =
                track_indices.try_emplace({sprite, layer}, static_cast<int>(layout_.tracks.size()));
            if (is_new_track) layout_.tracks.push_back({sprite, name.layer});
            layout_.frames.push_back({.track = track->second});
        }
        return true;
    }

    void assign_tags(bool are_counts_exact) {
        Owners owners = find_tag_owners(sheet_, names_, layout_.sprites, are_counts_exact);
        layout_.tag_owners = std::move(owners.ranges);
        if (owners.is_assumed) {
            layout_.assumptions.emplace_back(
                "tags that start at the same frame were assigned to consecutive sprites; "
                "--tagname-format '{title} {tag}' states each tag's sprite");
        }
    }

    /// Numbers that start above 0 are due to either `{frame1}` or omitted empty frames.
    void index_untagged_frames() {
        const auto [first, last] = std::ranges::minmax(names_.frames, {}, &FrameName::number);
        const bool is_contiguous = last.number - first.number + 1 == sheet_.get_frame_count();
        // The base for which the last tag ends on the last frame.
        const int aligned_base = last.number - sheet_.last_tagged_index;
        int base = 0;
        int uncertainty = 0;
        if (first.number > 0 && aligned_base > 0) {
            if (names_.is_default_format) {
                if (is_contiguous && first.number == 1 && aligned_base == 1) {
                    base = 1;
                    assume_base(base);
                }
            } else if (aligned_base == 1 || aligned_base == first.number) {
                base = aligned_base;
            } else if (is_contiguous) {
                base = aligned_base > first.number ? first.number : 0;
                assume_base(base);
            } else {
                base = 1;
                uncertainty = 1;
            }
        }
        for (std::size_t i = 0; i < names_.frames.size(); ++i) {
            SourceFrame& frame = layout_.frames[i];
            frame.index = names_.has_unlisted_tags ? 0 : names_.frames[i].number - base;
            frame.uncertainty = names_.has_unlisted_tags ? unbounded_uncertainty : uncertainty;
            int& frame_count = layout_.sprites[get_sprite(frame)].frame_count;
            frame_count = std::max(frame_count, frame.index + 1);
        }
    }

    void assume_base(int base) {
        layout_.assumptions.push_back("the numbers in frame names were assumed to count from " +
                                      std::to_string(base));
    }

    bool index_tagged_frames() {
        for (int i = 0; i < std::ssize(sheet_.tags); ++i) {
            const OwnerRange owner = layout_.tag_owners[i];
            if (owner.is_unique()) tags_by_key_[{owner.first, names_.tag_keys[i]}].push_back(i);
        }
        std::vector<Numbering> numberings{{false, 0}, {true, 0}, {false, -1}, {true, -1}};
        if (names_.is_default_format || !names_.has_numbers) {
            std::swap(numberings[0], numberings[1]);
        }
        if (const auto offset = find_range_offset()) numberings.push_back({false, *offset});
        const std::vector<bool> all_sprites(layout_.sprites.size(), true);
        const bool is_uniform = std::ranges::any_of(numberings, [&](Numbering numbering) {
            return !std::ranges::contains(apply_numbering(numbering, all_sprites), true);
        });
        if (!is_uniform) {
            // With --tag, {frame} is relative only in the sprites that have that tag.
            std::vector<bool> pending = all_sprites;
            for (const Numbering numbering : numberings)
                pending = apply_numbering(numbering, pending);
            if (std::ranges::contains(pending, true)) return false;
        }
        if (std::ranges::any_of(layout_.frames, [](const SourceFrame& frame) {
                return frame.tag >= 0 && frame.is_excluded_from_clips;
            })) {
            layout_.assumptions.emplace_back(
                "a tag's frames are on the sheet more than once, and its clip has the first copy");
        }
        return true;
    }

    /// The first frame of `--frame-range`, if the tags in the names allow exactly one.
    std::optional<int> find_range_offset() const {
        int min_offset = 0;
        int max_offset = max_coordinate;
        for (std::size_t i = 0; i < names_.frames.size(); ++i) {
            const FrameName& name = names_.frames[i];
            const auto entry = tags_by_key_.find({get_sprite(layout_.frames[i]), name.tag});
            if (name.tag.empty() || entry == tags_by_key_.end()) continue;
            const std::vector<int>& tags = entry->second;
            min_offset = std::max(min_offset, sheet_.tags[tags.front()].from - name.number);
            max_offset = std::min(max_offset, sheet_.tags[tags.back()].to - name.number);
        }
        return min_offset == max_offset ? std::optional(min_offset) : std::nullopt;
    }

    /// Indexes the selected sprites' frames. Returns the sprites for which that fails.
    std::vector<bool> apply_numbering(Numbering numbering, const std::vector<bool>& selected) {
        std::vector<bool> failed(selected.size());
        std::map<std::pair<int, std::string_view>, TagCursor> cursors;
        for (std::size_t i = 0; i < names_.frames.size(); ++i) {
            const FrameName& name = names_.frames[i];
            SourceFrame& frame = layout_.frames[i];
            const int sprite = get_sprite(frame);
            if (!selected[sprite] || failed[sprite]) continue;
            failed[sprite] = !index_frame(frame, name, numbering, cursors[{frame.track, name.tag}]);
        }
        return failed;
    }

    /// False if the frame's index would be outside the tag in its name.
    bool index_frame(SourceFrame& frame, const FrameName& name, Numbering numbering,
                     TagCursor& cursor) const {
        const int number = name.number + numbering.offset;
        if (number < 0) return false;
        if (name.tag.empty()) {
            frame.index = names_.has_numbers ? number : 0;
            frame.uncertainty =
                names_.has_numbers || names_.is_default_format ? 0 : unbounded_uncertainty;
            frame.is_excluded_from_clips = !layout_.sprites[get_sprite(frame)].tag_keys.empty();
            return true;
        }
        const auto entry = tags_by_key_.find({get_sprite(frame), name.tag});
        if (entry == tags_by_key_.end()) return false;
        const std::vector<int>& tags = entry->second;
        if (cursor.used_numbers.contains(number)) {
            cursor.used_numbers.clear();
            cursor.is_copy = cursor.occurrence + 1 == tags.size();
            if (!cursor.is_copy) ++cursor.occurrence;
        }
        cursor.used_numbers.insert(number);
        frame.is_excluded_from_clips = cursor.is_copy;
        for (; cursor.occurrence < tags.size(); ++cursor.occurrence) {
            frame.tag = tags[cursor.occurrence];
            const Tag& tag = sheet_.tags[frame.tag];
            frame.index = numbering.is_tag_relative ? tag.from + number : number;
            if (frame.index >= tag.from && frame.index <= tag.to) return true;
        }
        return false;
    }

    /// For several sprites whose frame names have tags but no titles.
    void split_sprites_by_tags() {
        for (std::size_t i = 1; i < sheet_.tags.size(); ++i) {
            if (violates_tag_order(sheet_.tags[i - 1], sheet_.tags[i])) {
                layout_.tracks.push_back({static_cast<int>(layout_.sprites.size())});
                layout_.sprites.emplace_back();
            }
            const int sprite = layout_.tracks.back().sprite;
            layout_.tag_owners[i] = {sprite, sprite};
        }
        for (SourceFrame& frame : layout_.frames) {
            frame.track = frame.tag >= 0 ? layout_.tag_owners[frame.tag].first : -1;
        }
    }

    /// Whether the numbering shows that `--ignore-empty` was used.
    bool has_omitted_frames() const {
        std::map<RunKey, int> frame_counts;
        std::map<RunKey, int> last_indices;
        for (const SourceFrame& frame : layout_.frames) {
            if (frame.is_excluded_from_clips) continue;
            ++frame_counts[{frame.track, frame.tag}];
            int& last_index = last_indices[{get_sprite(frame), frame.tag}];
            last_index = std::max(last_index, frame.index);
        }
        return std::ranges::any_of(frame_counts, [&](const auto& entry) {
            const auto [track, tag] = entry.first;
            const int first_index = tag >= 0 ? sheet_.tags[tag].from : 0;
            const int last_index = last_indices[{layout_.tracks[track].sprite, tag}];
            return entry.second != last_index - first_index + 1;
        });
    }

    /// For each sprite and tag, how many frames are missing from the end of the range.
    std::map<RunKey, int> count_missing_frames() const {
        std::vector<int> last_tagged_indices(layout_.sprites.size(), -1);
        for (std::size_t i = 0; i < sheet_.tags.size(); ++i) {
            if (!layout_.tag_owners[i].is_unique()) continue;
            int& last_index = last_tagged_indices[layout_.tag_owners[i].first];
            last_index = std::max(last_index, sheet_.tags[i].to);
        }
        std::set<std::pair<int, int>> exported_indices;
        for (const SourceFrame& frame : layout_.frames) {
            if (frame.track >= 0) exported_indices.emplace(get_sprite(frame), frame.index);
        }
        std::map<RunKey, int> missing_counts;
        for (const SourceFrame& frame : layout_.frames) {
            if (frame.is_excluded_from_clips) continue;
            const int sprite = get_sprite(frame);
            const int end =
                frame.tag >= 0 ? sheet_.tags[frame.tag].to : last_tagged_indices[sprite];
            // Without --split-tags, the end of a tag may be named after a nested tag.
            const bool is_end_exported =
                !names_.is_default_format && exported_indices.contains({sprite, end});
            const int count = is_end_exported ? 0 : std::max(0, end - frame.index);
            int& min_count = missing_counts.try_emplace({sprite, frame.tag}, count).first->second;
            min_count = std::min(min_count, count);
        }
        return missing_counts;
    }

    /// Numbers that end early are due to either omitted empty frames or `--frame-range`, which
    /// renumbers from 0 and so shifts every index by up to the missing count.
    void compute_uncertainty() {
        const std::map<RunKey, int> missing_counts = count_missing_frames();
        const auto get_first_index = [&](int tag) { return tag >= 0 ? sheet_.tags[tag].from : 0; };
        std::vector<int> max_range_starts(layout_.sprites.size(), unbounded_uncertainty);
        bool has_missing_end = false;
        for (const auto& [key, count] : missing_counts) {
            int& start = max_range_starts[key.first];
            start = std::min(start, get_first_index(key.second) + count);
            has_missing_end |= count > 0;
        }
        if (has_omitted_frames()) {
            if (!names_.has_numbers && !names_.is_default_format) {
                for (SourceFrame& frame : layout_.frames) {
                    frame.uncertainty = unbounded_uncertainty;
                }
            } else if (has_missing_end) {
                layout_.assumptions.emplace_back(
                    "frames that are missing from the end of a tag were assumed to be empty, not "
                    "outside a --frame-range");
            }
            return;
        }
        for (SourceFrame& frame : layout_.frames) {
            if (frame.track < 0) continue;
            const auto missing = missing_counts.find({get_sprite(frame), frame.tag});
            if (missing == missing_counts.end()) continue;
            const int max_shift = max_range_starts[get_sprite(frame)] - get_first_index(frame.tag);
            // Without numbers, a frame may be missing from any position.
            frame.uncertainty +=
                names_.has_numbers ? std::clamp(max_shift, 0, missing->second) : missing->second;
        }
    }

    const Sheet& sheet_;
    const ParsedNames& names_;
    Layout layout_;
    /// Tag indices by sprite and `ParsedNames::tag_keys`.
    std::map<std::pair<int, std::string_view>, std::vector<int>> tags_by_key_;
};

}  // namespace

std::optional<Layout> build_layout(const Sheet& sheet, const ParsedNames& names) {
    return LayoutBuilder(sheet, names).build();
}

Layout create_sequential_layout(const Sheet& sheet) {
    const int frame_count = sheet.get_frame_count();
    const int missing_count = std::max(0, sheet.last_tagged_index + 1 - frame_count);
    Layout layout;
    layout.tracks.emplace_back();
    layout.sprites.push_back({"", frame_count});
    layout.tag_owners.resize(sheet.tags.size());
    for (int i = 0; i < frame_count; ++i) {
        layout.frames.push_back({.index = i, .uncertainty = missing_count});
    }
    return layout;
}

}  // namespace urto::assets::detail::aseprite
