#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <urto/detail/bitmap_view.hpp>
#include <urto/image.hpp>

#include "mask/image_rows.hpp"

namespace urto::detail {

/// The channel of each byte of a pixel, where `w` is gray. Empty for an unknown format.
inline std::string_view get_channel_names(PixelFormat format) {
    static constexpr std::array<std::string_view, 11> names{
        "rgba", "bgra", "argb", "abgr", "rgbx", "bgrx", "rgb", "bgr", "wa", "w", "a"};
    const auto index = static_cast<std::size_t>(format);
    return index < names.size() ? names[index] : "";
}

/// The byte index of red, green or blue, in a format that has color.
inline std::size_t get_channel_index(PixelFormat format, char channel) {
    const std::string_view names = get_channel_names(format);
    return names[0] == 'w' ? 0 : std::min<std::size_t>(names.find(channel), 3);
}

inline std::size_t get_stride(const ImageView& image) {
    const std::size_t row_bytes =
        get_channel_names(image.format).size() * static_cast<std::size_t>(image.width);
    return image.stride != 0 ? image.stride : row_bytes;
}

inline std::size_t get_byte_offset(const ImageView& image, int x, int y) {
    return get_stride(image) * static_cast<std::size_t>(y) +
           get_channel_names(image.format).size() * static_cast<std::size_t>(x);
}

/// `area` must be non-empty and inside the image.
inline PixelRows get_pixel_rows(const ImageView& image, const PixelBox& area) {
    return {image.bytes.subspan(get_byte_offset(image, area.x0, area.y0)), get_stride(image),
            area.width(), area.height(), static_cast<int>(get_channel_names(image.format).size())};
}

/// Matches alpha above `threshold`, which is in [0, 254], or every pixel if `format` has no alpha.
inline ChannelRanges make_alpha_ranges(PixelFormat format, int threshold) {
    ChannelRanges ranges;
    const std::string_view names = get_channel_names(format);
    for (std::size_t byte = 0; byte < ranges.low.size(); ++byte) {
        if (byte < names.size() && names[byte] == 'a')
            ranges.low[byte] = static_cast<std::uint8_t>(threshold + 1);
    }
    return ranges;
}

/// Matches the pixels within `tolerance` of `color`.
inline ChannelRanges make_color_ranges(PixelFormat format, Color color, Color tolerance) {
    ChannelRanges ranges;
    // Gray stores all three channels in one byte, so their ranges intersect.
    const auto restrict_channel = [&](char channel, int value, int max_difference) {
        const std::size_t byte = get_channel_index(format, channel);
        ranges.low[byte] =
            static_cast<std::uint8_t>(std::max<int>(ranges.low[byte], value - max_difference));
        ranges.high[byte] =
            static_cast<std::uint8_t>(std::min<int>(ranges.high[byte], value + max_difference));
    };
    restrict_channel('r', color.r, tolerance.r);
    restrict_channel('g', color.g, tolerance.g);
    restrict_channel('b', color.b, tolerance.b);
    return ranges;
}

}  // namespace urto::detail
