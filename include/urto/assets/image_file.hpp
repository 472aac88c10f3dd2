#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <urto/assets/limits.hpp>
#include <urto/image.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto::assets {

/// A decoded image: RGBA, top row first, with no row padding.
struct Image {
    std::vector<std::uint8_t> pixels{};
    int width = 0;
    int height = 0;

    ImageView view() const { return {pixels, width, height}; }
};

/// Decodes a PNG, JPEG, BMP, TGA or the first frame of a GIF. Detects the format by content.
Result<Image> decode_image(std::span<const std::uint8_t> bytes, const Limits& limits = {});

/// Reads and decodes an image file. An error names the file and the cause.
Result<Image> load_image(const std::filesystem::path& path, const Limits& limits = {});

/// The mask of an image file.
Result<Mask> load_mask(const std::filesystem::path& path, const MaskOptions& options = {},
                       const Limits& limits = {});

/// Encodes `rgba`, `rgb`, `gray_alpha` or `gray` pixels as a PNG file's bytes.
Result<std::vector<std::uint8_t>> encode_png(const ImageView& image);

/// Writes the result of `encode_png`. Fails if `path` is an existing file that is neither a PNG nor
/// empty. On failure, an existing file is unchanged.
Status save_png(const std::filesystem::path& path, const ImageView& image);

}  // namespace urto::assets
