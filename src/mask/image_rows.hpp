#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace urto::detail {

/// Rows of interleaved 8-bit channels. `bytes` runs from the first pixel to the buffer's end.
struct PixelRows {
    std::span<const std::uint8_t> bytes;
    std::size_t stride;
    int width;
    int height;
    int channels;
};

/// An inclusive range for each channel.
struct ChannelRanges {
    std::array<std::uint8_t, 4> low{};
    std::array<std::uint8_t, 4> high{255, 255, 255, 255};
};

/// Writes one bit per pixel, in rows padded to 64 bits. A bit is set if every channel is within
/// `include`, unless every channel is also within `exclude`, which may be null.
void select_pixels(const PixelRows& rows, const ChannelRanges& include,
                   const ChannelRanges* exclude, std::uint64_t* words);

/// Pixels of 1 to 4 bytes. Either source may alias `target`.
struct PixelBlend {
    const std::uint8_t* solid;
    const std::uint8_t* empty;
    std::uint8_t* target;
    int bytes_per_pixel;
};

/// For each of columns [x0, x1) of `row`, copies a pixel from the source that its bit selects.
void blend_pixels(const std::uint64_t* row, int x0, int x1, const PixelBlend& blend);

}  // namespace urto::detail
