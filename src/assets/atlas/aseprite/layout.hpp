#pragma once

// Maps each frame of a sheet to its sprite, layer and frame index in the source file.

#include <optional>
#include <string>
#include <vector>

#include "assets/atlas/aseprite/owners.hpp"
#include "assets/io/document.hpp"

namespace urto::assets::detail::aseprite {

/// The `SourceFrame::uncertainty` of a frame that may have any index.
inline constexpr int unbounded_uncertainty = 2 * max_coordinate;

/// The frames of one layer of a sprite, or of all its layers flattened.
struct Track {
    int sprite = 0;
    std::string layer{};
};

struct SourceFrame {
    /// An index into `Layout::tracks`, or -1 if the sprite is unknown.
    int track = 0;
    /// The tag that its name contains, or -1.
    int tag = -1;
    /// The source frame index is in [index, index + uncertainty].
    int index = 0;
    int uncertainty = 0;
    /// A repeated export of a tag, or named as outside all tags.
    bool is_excluded_from_clips = false;
};

struct Layout {
    std::vector<SourceFrame> frames{};
    std::vector<Track> tracks{};
    std::vector<SourceSprite> sprites{};
    std::vector<OwnerRange> tag_owners{};
    /// Notes on interpretations that the file makes likely but does not prove.
    std::vector<std::string> assumptions{};
};

/// The layout that `names` describe; nullopt if Aseprite could not have exported them.
std::optional<Layout> build_layout(const Sheet& sheet, const ParsedNames& names);

/// Tries each name format. Nullopt if the file is not Aseprite's own and its names have no format.
std::optional<Layout> infer_layout(const Sheet& sheet);

/// One sprite, with its frames in sheet order.
Layout create_sequential_layout(const Sheet& sheet);

}  // namespace urto::assets::detail::aseprite
