#pragma once

#include <bit>
#include <cstdint>

#include "base/hash.hpp"
#include "mask/mask_storage.hpp"

namespace urto::detail {

/// A hash of the size, the frame and the pixels.
inline std::uint64_t hash_mask(const MaskStorage& mask) {
    const Frame& frame = mask.frame();
    std::uint64_t hash = hash_combine_double(hash_combine(hash_combine(0, mask.width), mask.height),
                                             frame.pixel_size);
    for (const Vec2 point : {frame.offset, frame.bounds.min, frame.bounds.max}) {
        hash = hash_combine_point(hash, point);
    }
    for (const std::uint64_t word : mask.all_words()) hash = hash_combine(hash, word);
    return hash;
}

}  // namespace urto::detail
