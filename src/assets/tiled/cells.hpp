#pragma once

#include <cstdint>
#include <vector>

#include <urto/geometry.hpp>

#include "assets/io/document.hpp"

namespace urto::assets::detail {

/// A cell of a Tiled map: a global tile id in the low 28 bits, and four flags.
using Gid = std::uint32_t;

inline constexpr Gid flipped_x = 0x80000000U;
inline constexpr Gid flipped_y = 0x40000000U;
inline constexpr Gid flipped_diagonally = 0x20000000U;
inline constexpr Gid tile_id_mask = 0x0FFFFFFFU;

Gid read_gid(const Node& node);

struct CellBlock {
    PixelRect area;
    std::vector<Gid> cells;
};

/// A tile layer's cells in any encoding: one block, or one for each chunk of an infinite map.
/// The blocks are valid only if the load has not failed.
std::vector<CellBlock> read_cell_blocks(const Node& layer, bool is_infinite, Budget& cells);

}  // namespace urto::assets::detail
