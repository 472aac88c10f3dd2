#pragma once

// Aseprite concatenates the tags, and the slices, of all sprites on a sheet with no separator.

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/atlas/aseprite/names.hpp"

namespace urto::assets::detail::aseprite {

/// The inclusive range of sprite indices that a tag or slice may belong to.
struct OwnerRange {
    int first = 0;
    int last = 0;

    bool is_unique() const { return first == last; }
};

struct Owners {
    std::vector<OwnerRange> ranges;
    /// The ranges are the likeliest solution, not the only one.
    bool is_assumed = false;
};

struct SourceSprite {
    std::string title;
    /// One more than its largest frame index on the sheet.
    int frame_count = 0;
    /// `FrameName::tag` of its frames.
    std::set<std::string> tag_keys{};
};

/// Aseprite sorts a sprite's tags by `from`, then longest first.
bool violates_tag_order(const Tag& previous, const Tag& tag);

/// `are_counts_exact` is false if frames may be missing from the end of a sprite.
Owners find_tag_owners(const Sheet& sheet, const ParsedNames& names,
                       std::span<const SourceSprite> sprites, bool are_counts_exact);

Owners find_slice_owners(const Sheet& sheet, std::span<const std::string_view> slice_names,
                         std::span<const SourceSprite> sprites);

}  // namespace urto::assets::detail::aseprite
