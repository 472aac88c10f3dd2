#include "baked/format.hpp"

#include "animation/validation.hpp"

namespace urto::detail::baked {

Crc32::Crc32() {
    // The table is linear, so the entries of single bits give all the others.
    std::uint32_t bit_entry = 1;
    for (std::size_t bit = 128; bit != 0; bit /= 2) {
        bit_entry = (bit_entry >> 1) ^ ((bit_entry & 1) * 0xEDB88320U);
        for (std::size_t known = 0; known < table_.size(); known += 2 * bit) {
            table_[known + bit] = table_[known] ^ bit_entry;
        }
    }
}

std::uint32_t Crc32::operator()(std::span<const std::uint8_t> bytes) const {
    std::uint32_t crc = ~0U;
    for (const std::uint8_t byte : bytes) crc = table_[(crc ^ byte) & 0xFFU] ^ (crc >> 8);
    return ~crc;
}

Status validate_atlas(const Atlas& atlas) {
    for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
        Status status = validate_frame(i, atlas.frames[i].origin, atlas.frames[i].duration);
        if (!status) return status;
    }
    return validate_clips(atlas.clips, atlas.frames.size());
}

}  // namespace urto::detail::baked
