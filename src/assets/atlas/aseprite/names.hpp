#pragma once

// Splits frame names into the fields of Aseprite's `--filename-format`.

#include <optional>
#include <string>
#include <vector>

#include "assets/atlas/aseprite/sheet.hpp"

namespace urto::assets::detail::aseprite {

/// A field that the name lacks is empty.
struct FrameName {
    std::string title{};
    std::string layer{};
    std::string tag{};
    /// `{frame}` counts the exported range, including empty frames that were omitted.
    int number = 0;
};

struct ParsedNames {
    std::vector<FrameName> frames{};
    /// For each tag, its spelling in frame names, which `--tagname-format` does not affect.
    std::vector<std::string> tag_keys{};
    bool is_default_format = false;
    bool has_numbers = false;
    bool has_layers = false;
    bool has_tags = false;
    /// Frame names include tags, but the file does not list the tags' ranges.
    bool has_unlisted_tags = false;
};

/// Parses `{title} ({layer}) #{tag} {frame}.{extension}`, in which only the title is required.
std::optional<ParsedNames> parse_default_names(const Sheet& sheet);

/// Parses any format with a frame number. Fails if a name has no number.
std::optional<ParsedNames> parse_numbered_names(const Sheet& sheet, bool match_tags);

/// Parses a format with no frame number, and numbers each sequence of equal names from 0.
ParsedNames parse_unnumbered_names(const Sheet& sheet);

}  // namespace urto::assets::detail::aseprite
