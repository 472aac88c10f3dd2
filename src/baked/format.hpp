#pragma once

// Definitions shared by the reader and the writer of docs/baked-format.md.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <urto/baked.hpp>

namespace urto::detail::baked {

inline constexpr std::string_view magic = "URTO";
/// The magic, the version and the file's length.
inline constexpr std::size_t header_size = 12;
inline constexpr std::size_t checksum_size = 4;
inline constexpr double first_duration = 0.1;

/// Which optional parts a frame's record has.
enum Flag : unsigned {
    has_origin = 1,
    has_duration = 2,
    repeats_mask = 4,
    has_frame = 8,
};

/// The CRC-32 of zlib and PNG.
class Crc32 {
  public:
    Crc32();
    std::uint32_t operator()(std::span<const std::uint8_t> bytes) const;

  private:
    std::array<std::uint32_t, 256> table_{};
};

inline Frame make_default_frame(int width, int height) {
    return {.bounds = {{}, {static_cast<double>(width), static_cast<double>(height)}}};
}

/// A mask's pixel count for `max_pixels`: each row is padded to 64-bit words.
inline std::int64_t count_padded_pixels(int width, int height) {
    return (std::int64_t{width} + 63) / 64 * 64 * height;
}

/// Validates the origins, durations and clips, but not the masks.
Status validate_atlas(const Atlas& atlas);

}  // namespace urto::detail::baked
