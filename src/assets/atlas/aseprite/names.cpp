#include "assets/atlas/aseprite/names.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

#include "assets/atlas/aseprite/name_index.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail::aseprite {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::size_t not_found = std::string_view::npos;

bool has_native_extension(std::string_view name) {
    const std::string lower = to_lower_case(name);
    return lower.ends_with(".aseprite") || lower.ends_with(".ase");
}

std::string_view strip_extension(std::string_view name) {
    constexpr std::array<std::string_view, 11> extensions{
        "aseprite", "ase", "png", "gif", "bmp", "jpg", "jpeg", "tga", "webp", "psd", "qoi"};
    const std::size_t dot = name.rfind('.');
    const bool has_extension =
        dot != not_found && std::ranges::contains(extensions, to_lower_case(name.substr(dot + 1)));
    return has_extension ? name.substr(0, dot) : name;
}

std::string trim_separators(std::string_view text) {
    constexpr std::string_view separators = " _-./\\:#()[]|,";
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(separators) + 1));
}

std::optional<int> parse_frame_number(std::string_view text) {
    int number = 0;
    if (text.find_first_not_of(decimal_digits) != not_found ||
        std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc() ||
        number > max_coordinate) {
        return std::nullopt;
    }
    return number;
}

NameIndex index_layers(const Sheet& sheet) {
    NameIndex layers;
    for (const std::string& name : sheet.layer_names) layers.add_name(name);
    return layers;
}

ParsedNames create_parsed_names(const Sheet& sheet) {
    ParsedNames names;
    for (const Tag& tag : sheet.tags) names.tag_keys.push_back(tag.name);
    return names;
}

/// The offset of " (" in "title (layer)", where either part may contain parentheses.
std::size_t find_layer_suffix(std::string_view stem) {
    if (!stem.ends_with(')')) return not_found;
    int depth = 0;
    for (std::size_t i = stem.size() - 1; i > 0; --i) {
        if (stem[i] == ')') ++depth;
        if (stem[i] == '(' && --depth == 0) return stem[i - 1] == ' ' ? i - 1 : not_found;
    }
    return stem.rfind(" (");
}

/// Frame counts by tag name, and by the spelling in frame names if `--tagname-format` differs.
std::map<std::string_view, int> index_tag_lengths(const Sheet& sheet) {
    NameIndex spellings;
    for (const std::string_view name : sheet.frame_names) {
        const std::string_view stem = strip_extension(name);
        const std::size_t start = stem.find(" #");
        if (start == not_found) continue;
        const std::string_view text = stem.substr(start + 2);
        spellings.add_name(text);
        spellings.add_name(text.substr(0, text.rfind(' ')));
    }
    std::map<std::string_view, int> lengths;
    for (const Tag& tag : sheet.tags) lengths.emplace(tag.name, tag.to - tag.from + 1);
    for (const Tag& tag : sheet.tags) {
        const std::string_view name = tag.name;
        if (const auto match = spellings.find_match(name)) {
            lengths.emplace(name.substr(match->start, match->size), tag.to - tag.from + 1);
        }
    }
    return lengths;
}

ParsedNames split_default_names(const Sheet& sheet, bool match_tags) {
    const NameIndex layers = index_layers(sheet);
    const std::map<std::string_view, int> tag_lengths = index_tag_lengths(sheet);
    const auto get_tag_length = [&](std::string_view name) {
        const auto entry = tag_lengths.find(name);
        return entry != tag_lengths.end() ? entry->second : 0;
    };

    ParsedNames names = create_parsed_names(sheet);
    names.is_default_format = true;
    // A one-frame tag has no number, so "#hit 2" is either tag "hit 2" or frame 2 of tag "hit".
    const auto is_single_frame_tag = [&](std::string_view text) {
        if (get_tag_length(text) != 1) return false;
        if (names.frames.empty()) return true;
        const FrameName& previous = names.frames.back();
        if (!text.starts_with(previous.tag + " ")) return true;
        const int number = parse_frame_number(text.substr(previous.tag.size() + 1)).value_or(0);
        return number <= previous.number || number >= get_tag_length(previous.tag);
    };
    for (const std::string_view name : sheet.frame_names) {
        FrameName frame;
        std::string_view stem = strip_extension(name);
        const std::size_t tag_start = match_tags ? stem.find(" #") : not_found;
        const std::size_t space = stem.rfind(' ');
        if (space != not_found &&
            (tag_start == not_found || !is_single_frame_tag(stem.substr(tag_start + 2)))) {
            if (const auto number = parse_frame_number(stem.substr(space + 1))) {
                frame.number = *number;
                names.has_numbers = true;
                stem = stem.substr(0, space);
            }
        }
        if (tag_start != not_found) {
            frame.tag = stem.substr(tag_start + 2);
            names.has_tags |= !frame.tag.empty();
            // The default format omits the "#" where there is no tag.
            names.is_default_format &= !frame.tag.empty() && strip_extension(name) != name;
            stem = stem.substr(0, tag_start);
        }
        if (const std::size_t start = find_layer_suffix(stem); start != not_found) {
            const std::string_view layer = stem.substr(start + 2, stem.size() - start - 3);
            if (sheet.layer_names.empty() || layers.contains(layer)) {
                frame.layer = layer;
                names.has_layers = true;
                stem = stem.substr(0, start);
            }
        }
        frame.title = stem;
        names.frames.push_back(std::move(frame));
    }
    return names;
}

/// Sets `tag_keys` for tags that `--tagname-format` renamed. False if a frame's tag is unlisted.
bool match_tag_keys(const Sheet& sheet, ParsedNames& names) {
    NameIndex frame_tags;
    NameIndex titles;
    for (const FrameName& frame : names.frames) {
        frame_tags.add_name(frame.tag);
        titles.add_name(frame.title);
    }
    const auto are_all_listed = [&] {
        const std::set<std::string_view> keys(names.tag_keys.begin(), names.tag_keys.end());
        return std::ranges::all_of(names.frames, [&](const FrameName& frame) {
            return frame.tag.empty() || keys.contains(frame.tag);
        });
    };
    if (are_all_listed()) return true;

    const bool has_titles = std::ranges::all_of(
        sheet.tags, [&](const Tag& tag) { return titles.find_match(tag.name).has_value(); });
    // The format adds equally many other characters to each tag, so more indicate another tag.
    std::vector<std::size_t> extra_sizes;
    std::size_t min_extra_size = not_found;
    for (std::string& key : names.tag_keys) {
        const auto title = has_titles ? titles.find_match(key) : std::nullopt;
        if (title) key.replace(title->start, title->size, " ");
        const auto match = frame_tags.find_match(key);
        extra_sizes.push_back(match ? key.size() - match->size : not_found);
        min_extra_size = std::min(min_extra_size, extra_sizes.back());
        key = match ? key.substr(match->start, match->size) : "";
    }
    for (std::size_t i = 0; i < extra_sizes.size(); ++i) {
        if (extra_sizes[i] != min_extra_size) names.tag_keys[i].clear();
    }
    return are_all_listed();
}

/// Moves layer names out of the titles, if every title has one and they are not all the same.
void extract_layers(const Sheet& sheet, ParsedNames& names) {
    const NameIndex layers = index_layers(sheet);
    std::vector<FrameName> frames;
    bool has_several_layers = false;
    for (FrameName frame : names.frames) {
        const auto match = layers.find_match(frame.title);
        if (!match) return;
        frame.layer = frame.title.substr(match->start, match->size);
        frame.title.erase(match->start, match->size);
        frames.push_back(std::move(frame));
        has_several_layers |= frames.back().layer != frames.front().layer;
    }
    if (!has_several_layers) return;
    names.frames = std::move(frames);
    names.has_layers = true;
}

/// Splits what remains of each name after its tag and number into layer and title.
void split_titles(const Sheet& sheet, ParsedNames& names) {
    extract_layers(sheet, names);
    for (FrameName& frame : names.frames) frame.title = trim_separators(frame.title);
}

enum class NumberPosition : std::uint8_t { first, last };

std::optional<FrameName> split_numbered_name(std::string_view stem, NumberPosition position,
                                             const NameIndex& tags) {
    const std::size_t digit = position == NumberPosition::last ? stem.find_last_of(decimal_digits)
                                                               : stem.find_first_of(decimal_digits);
    if (digit == not_found) return std::nullopt;
    std::size_t start = stem.find_last_not_of(decimal_digits, digit) + 1;
    const std::size_t end = std::min(stem.find_first_not_of(decimal_digits, digit), stem.size());
    // With "{tag}{frame}", a tag that ends in a digit extends into the digit sequence.
    const auto tag = tags.find_match(stem, [&](std::size_t tag_start, std::size_t tag_end) {
        return tag_start >= end || (tag_start < start && tag_end < end);
    });
    if (tag && tag->start < start) start = std::max(start, tag->start + tag->size);
    const auto number = parse_frame_number(stem.substr(start, end - start));
    if (!number) return std::nullopt;

    FrameName frame{.title = std::string(stem), .number = *number};
    frame.title.erase(start, end - start);
    if (tag) {
        frame.tag = stem.substr(tag->start, tag->size);
        frame.title.erase(tag->start >= end ? tag->start - (end - start) : tag->start, tag->size);
    }
    return frame;
}

std::optional<ParsedNames> split_numbered_names(const Sheet& sheet, NumberPosition position,
                                                const NameIndex& tags) {
    ParsedNames names = create_parsed_names(sheet);
    names.has_numbers = true;
    for (const std::string_view name : sheet.frame_names) {
        auto frame = split_numbered_name(strip_extension(name), position, tags);
        if (!frame) return std::nullopt;
        names.has_tags |= !frame->tag.empty();
        names.frames.push_back(*std::move(frame));
    }
    return names;
}

/// Lower is likelier to be the frame number: it starts at 0 and leaves few distinct titles.
std::pair<bool, std::size_t> rank_number_position(const ParsedNames& names) {
    std::set<std::string_view> titles;
    for (const FrameName& frame : names.frames) titles.insert(frame.title);
    const bool is_constant = std::ranges::all_of(names.frames, [&](const FrameName& frame) {
        return frame.number == names.frames[0].number;
    });
    return {is_constant || !std::ranges::contains(names.frames, 0, &FrameName::number),
            titles.size()};
}

NameIndex index_tags(const Sheet& sheet) {
    NameIndex tags;
    for (const Tag& tag : sheet.tags) tags.add_name(tag.name);
    return tags;
}

}  // namespace

std::optional<ParsedNames> parse_default_names(const Sheet& sheet) {
    ParsedNames names = split_default_names(sheet, true);
    if (names.has_tags && !sheet.lists_tags) {
        names.has_tags = false;
        names.has_unlisted_tags = true;
        for (int i = 0; FrameName& frame : names.frames) {
            frame.tag.clear();
            frame.number = i++;
        }
        return names;
    }
    if (names.has_tags) {
        if (match_tag_keys(sheet, names)) return names;
        // The "#" is part of a title.
        names = split_default_names(sheet, false);
    }
    if (names.has_numbers && names.has_layers) return names;
    if (!std::ranges::any_of(sheet.frame_names, has_native_extension)) return std::nullopt;
    if (names.has_numbers || names.has_layers) return names;
    // Sprites of one frame each.
    const std::set distinct_names(sheet.frame_names.begin(), sheet.frame_names.end());
    if (sheet.last_tagged_index > 0 || distinct_names.size() < names.frames.size()) {
        return std::nullopt;
    }
    return names;
}

std::optional<ParsedNames> parse_numbered_names(const Sheet& sheet, bool match_tags) {
    const NameIndex tags = match_tags ? index_tags(sheet) : NameIndex();
    auto names = split_numbered_names(sheet, NumberPosition::last, tags);
    auto alternative = split_numbered_names(sheet, NumberPosition::first, tags);
    if (alternative &&
        (!names || rank_number_position(*alternative) < rank_number_position(*names))) {
        names = std::move(alternative);
    }
    if (names) split_titles(sheet, *names);
    return names;
}

ParsedNames parse_unnumbered_names(const Sheet& sheet) {
    const NameIndex tags = index_tags(sheet);
    ParsedNames names = create_parsed_names(sheet);
    for (std::size_t i = 0; i < sheet.frame_names.size(); ++i) {
        FrameName frame{.title = std::string(strip_extension(sheet.frame_names[i]))};
        if (const auto tag = tags.find_match(frame.title)) {
            frame.tag = frame.title.substr(tag->start, tag->size);
            frame.title.erase(tag->start, tag->size);
            names.has_tags = true;
        }
        if (i > 0 && sheet.frame_names[i] == sheet.frame_names[i - 1]) {
            frame.number = names.frames.back().number + 1;
        }
        names.frames.push_back(std::move(frame));
    }
    split_titles(sheet, names);
    return names;
}

}  // namespace urto::assets::detail::aseprite
