#pragma once

// Each reader adds its format's pages, frames and clips to the context, and sets `Asset::format`.

#include <string>

#include "assets/atlas/load_context.hpp"

namespace urto::assets::detail {

/// `bytes` must outlive the context.
void read_plain_image(LoadContext& context, const std::string& path,
                      std::span<const std::uint8_t> bytes);

/// Aseprite's and TexturePacker's JSON.
void read_json_atlas(LoadContext& context, const std::string& path, const Node& root);
/// Whether `meta.app` names Aseprite or a fork of it.
bool has_aseprite_signature(const Node& meta);
/// Adds clips and origins to the frames that the context already has.
void read_aseprite_meta(LoadContext& context, const Node& root);

void read_starling_atlas(LoadContext& context, const std::string& path, const Node& root);

bool is_gdx_atlas(std::string_view text);
void read_gdx_atlas(LoadContext& context, const std::string& path, std::string_view text);

/// `std::nullopt` unless both values are present and positive.
inline std::optional<Pixel> read_stated_size(const Node& width, const Node& height) {
    const Pixel size{static_cast<int>(width.read_coordinate(0)),
                     static_cast<int>(height.read_coordinate(0))};
    return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

/// An integer rectangle on a page.
inline PixelRect read_page_rect(const Node& x, const Node& y, const Node& width,
                                const Node& height) {
    return {x.read_integer(0, Mask::max_side), y.read_integer(0, Mask::max_side),
            width.read_integer(0, Mask::max_side), height.read_integer(0, Mask::max_side)};
}

}  // namespace urto::assets::detail
