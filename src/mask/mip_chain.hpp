#pragma once

#include <cstdint>
#include <span>

#include "mask/bit_grid.hpp"

namespace urto::detail {

struct PixelChanges {
    int added = 0;
    int removed = 0;
    /// The AABB of the changed pixels.
    PixelBox box{};
};

/// Only for the owner of the level's storage.
inline std::uint8_t* get_writable_strip(const MipLevel& level, int strip, int y) {
    return const_cast<std::uint8_t*>(level.at(strip, y));
}

/// Updates `levels`, from level 0 to the 1x1 level, from the grid's rows within `dirty_rect`. Level
/// 0 still holds the old pixels, from which the changes are computed.
PixelChanges update_mip_chain(const BitGrid& grid, std::span<MipLevel> levels,
                              const PixelBox& dirty_rect);

/// Updates the higher levels from level 0, which changed within `changed`.
void reduce_levels(std::span<MipLevel> levels, const PixelBox& changed);

/// Inverts every strip of `level`, including the columns past its width.
void invert_texels(const MipLevel& level);

}  // namespace urto::detail
