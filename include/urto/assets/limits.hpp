#pragma once

#include <cstdint>

#include <urto/baked.hpp>

namespace urto::assets {

/// Resource limits of one load, including referenced files. A load that exceeds one fails with
/// `ErrorCode::too_large` before it decodes an image, and the message names it as `Limits::field`.
struct Limits {
    /// The bytes of all files.
    std::int64_t file_bytes = std::int64_t{256} << 20;
    /// The pixels of one image: 8192 x 8192, or 16384 x 4096. Those of a 16-bit PNG count twice.
    /// No side may exceed `Mask::max_side`.
    std::int64_t image_pixels = std::int64_t{1} << 26;
    /// The pixels of all images; and, counted separately, those of all masks.
    std::int64_t total_pixels = default_max_pixels;
    /// The bytes of all JSON, XML and `.atlas` text.
    std::int64_t text_bytes = std::int64_t{32} << 20;
    /// The values, elements, attributes and lines in that text, excluding a map's cells.
    std::int64_t text_values = std::int64_t{1} << 22;
    /// The cells of all a map's layers.
    std::int64_t map_cells = std::int64_t{1} << 24;
};

}  // namespace urto::assets
