#pragma once

#include <urto/assets/image_file.hpp>

namespace urto::assets::detail {

struct ImageSize {
    int width = 0;
    int height = 0;
};

/// Reads only the header, and rejects an image that exceeds the limits.
Result<ImageSize> read_image_size(std::span<const std::uint8_t> bytes, const Limits& limits);

}  // namespace urto::assets::detail
