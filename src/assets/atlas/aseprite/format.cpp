// Chooses the name format that explains a sheet with the fewest export options.

#include <algorithm>
#include <map>

#include "assets/atlas/aseprite/layout.hpp"

namespace urto::assets::detail::aseprite {
namespace {

/// Whether the last range that starts at or before `index` includes it. `ends` is keyed by start.
bool contains_index(const std::map<int, int>& ends, int index) {
    const auto next = ends.upper_bound(index);
    return next != ends.begin() && std::prev(next)->second >= index;
}

/// Whether one sprite exported whole, with numbers counted from `base`, would have these names.
bool is_sequential(const Sheet& sheet, const ParsedNames& names, int base) {
    if (!sheet.are_tags_in_range() || names.has_layers) return false;
    // The largest `to` for each `from`: of all tags, and of those with each key.
    std::map<int, int> tag_ends;
    std::map<std::string_view, std::map<int, int>> tag_ends_by_key;
    for (std::size_t i = 0; i < sheet.tags.size(); ++i) {
        const Tag& tag = sheet.tags[i];
        for (int* end : {&tag_ends[tag.from], &tag_ends_by_key[names.tag_keys[i]][tag.from]}) {
            *end = std::max(*end, tag.to);
        }
    }
    for (int index = 0; index < sheet.get_frame_count(); ++index) {
        const FrameName& name = names.frames[index];
        if (!name.tag.empty() && !contains_index(tag_ends_by_key[name.tag], index)) return false;
        // An untagged frame inside a tag shows that frame 0 was omitted, not numbered 1.
        if (base > 0 && names.has_tags && name.tag.empty() && contains_index(tag_ends, index))
            return false;
        if (!names.has_numbers && names.has_tags) continue;
        // {frame} counts from frame 0, and {tagframe} from the start of a tag that has the frame.
        const int start = index - (name.number - base);
        const auto tag = tag_ends.find(start);
        if (start != 0 && (start > index || tag == tag_ends.end() || tag->second < index)) {
            return false;
        }
    }
    return true;
}

struct NumberSummary {
    explicit NumberSummary(const ParsedNames& names) {
        for (const FrameName& frame : names.frames) {
            int& first = first_numbers.try_emplace(frame.title, frame.number).first->second;
            first = std::min(first, frame.number);
            min_number = std::min(min_number, frame.number);
            max_number = std::max(max_number, frame.number);
        }
    }

    std::size_t count_titles_starting_at(int number) const {
        return static_cast<std::size_t>(std::ranges::count_if(
            first_numbers, [&](const auto& entry) { return entry.second == number; }));
    }

    /// By title.
    std::map<std::string_view, int> first_numbers;
    int min_number = max_coordinate;
    int max_number = 0;
};

bool is_plain_export(const Sheet& sheet, const ParsedNames& names) {
    if (is_sequential(sheet, names, 0)) return true;
    // With one title and no tag, counting from 1 may instead be an omitted first frame.
    return (names.has_tags || NumberSummary(names).first_numbers.size() > 1) &&
           is_sequential(sheet, names, 1);
}

/// False if a custom format, such as "{tag} {tagframe}.{extension}", may explain the names better.
bool is_conclusive_default(const Sheet& sheet, const ParsedNames& names) {
    if (names.has_tags || names.has_unlisted_tags) return true;
    if (!names.has_numbers) return false;
    const NumberSummary summary(names);
    return names.has_layers ||
           (summary.max_number >= sheet.last_tagged_index &&
            summary.count_titles_starting_at(0) == summary.first_numbers.size());
}

/// Whether each title numbers its frames as a sprite would, unlike names that a script chose.
bool are_titles_sprites(const Sheet& sheet, const ParsedNames& names) {
    const NumberSummary summary(names);
    if (summary.first_numbers.size() == 1 || names.has_layers) return true;
    if (!names.has_numbers && summary.max_number == 0) return false;
    const bool fits_only_sheet = sheet.are_tags_in_range() &&
                                 sheet.last_tagged_index > summary.max_number - summary.min_number;
    if (fits_only_sheet && (summary.min_number > 0 || !names.has_numbers)) return false;
    return summary.min_number <= 1 &&
           2 * summary.count_titles_starting_at(summary.min_number) >= summary.first_numbers.size();
}

Layout build_default_layout(const Sheet& sheet, const ParsedNames& names) {
    if (names.has_tags && !names.is_default_format && is_plain_export(sheet, names)) {
        return create_sequential_layout(sheet);
    }
    if (auto layout = build_layout(sheet, names)) return *std::move(layout);
    Layout layout = create_sequential_layout(sheet);
    if (names.has_tags && is_plain_export(sheet, names)) return layout;
    for (SourceFrame& frame : layout.frames) frame = {.uncertainty = unbounded_uncertainty};
    return layout;
}

}  // namespace

std::optional<Layout> infer_layout(const Sheet& sheet) {
    const auto default_names = parse_default_names(sheet);
    if (default_names && is_conclusive_default(sheet, *default_names)) {
        return build_default_layout(sheet, *default_names);
    }
    if (!default_names && !sheet.has_exporter_signature) return std::nullopt;

    const auto numbered = parse_numbered_names(sheet, false);
    const auto tagged = parse_numbered_names(sheet, true);
    if (tagged && tagged->has_tags) {
        if (is_plain_export(sheet, *tagged)) return create_sequential_layout(sheet);
        if (auto layout = build_layout(sheet, *tagged)) return layout;
    }
    if (numbered && is_plain_export(sheet, *numbered)) return create_sequential_layout(sheet);
    if (default_names) return build_default_layout(sheet, *default_names);
    if (numbered && are_titles_sprites(sheet, *numbered)) {
        if (auto layout = build_layout(sheet, *numbered)) return layout;
    }

    const ParsedNames unnumbered = parse_unnumbered_names(sheet);
    if (is_sequential(sheet, unnumbered, 0)) return create_sequential_layout(sheet);
    const bool is_fully_tagged = std::ranges::none_of(
        unnumbered.frames, [](const FrameName& frame) { return frame.tag.empty(); });
    if (unnumbered.has_tags ? is_fully_tagged : are_titles_sprites(sheet, unnumbered)) {
        if (auto layout = build_layout(sheet, unnumbered)) return layout;
    }
    Layout layout = create_sequential_layout(sheet);
    if (numbered || unnumbered.has_tags) {
        layout.assumptions.emplace_back(
            "the frame names match no known format, so the sheet was assumed to have one sprite's "
            "frames in order");
    }
    return layout;
}

}  // namespace urto::assets::detail::aseprite
