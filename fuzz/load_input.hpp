#pragma once

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include <urto/assets.hpp>

namespace urto::fuzz {

/// Small, so that a run spends its time on many inputs.
inline constexpr assets::Limits limits{
    .image_pixels = 1 << 16, .total_pixels = 1 << 20, .map_cells = 1 << 14};

inline void require(bool condition) {
    if (!condition) std::abort();
}

/// Loads an input of up to three files with form feeds between: the one to load, the one that a
/// name ending in `tx` or `tj` leads to, and the one for any other name. Each PNG is the same.
inline void load_input(std::span<const std::uint8_t> input) {
    using Bytes = std::vector<std::uint8_t>;
    static const Bytes page = [] {
        std::ifstream in(URTO_SEEDS "/image/page.png", std::ios::binary);
        require(in.good());
        return Bytes(std::istreambuf_iterator<char>(in), {});
    }();
    const auto first = std::ranges::find(input, '\f');
    const auto second = first == input.end() ? first : std::find(first + 1, input.end(), '\f');
    const auto read = [&](const std::string& path) -> Result<Bytes> {
        if (path.ends_with(".png")) return page;
        if (second == input.end()) return Error{ErrorCode::io, "missing"};
        if (path.ends_with("tx") || path.ends_with("tj")) return Bytes(first + 1, second);
        return Bytes(second + 1, input.end());
    };

    const auto asset = assets::load("input.x", {input.begin(), first}, read, {.limits = limits});
    if (!asset) return require(asset.error().message.starts_with("input.x: "));
    require(read_baked(write_baked(asset->atlas).value()).value() == asset->atlas);
    for (const assets::TileObject& object : asset->objects) {
        require(object.sprite.valid());
    }
}

/// The first character that is not white space; 0 if there is none.
inline int find_first_character(std::span<const std::uint8_t> input) {
    const auto found = std::ranges::find_if(input, [](std::uint8_t c) { return c > ' '; });
    return found == input.end() ? 0 : *found;
}

}  // namespace urto::fuzz
