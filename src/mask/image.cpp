#include <cstddef>

#include <urto/image.hpp>

#include "base/errors.hpp"
#include "mask/pixel_layout.hpp"

namespace urto {

int bytes_per_pixel(PixelFormat format) {
    return static_cast<int>(detail::get_channel_names(format).size());
}

Status validate_image(const ImageView& image) {
    if (image.width < 0 || image.height < 0) {
        return detail::invalid_argument_error(
            "image width and height must not be negative, got {}x{}", {image.width, image.height});
    }
    const std::size_t pixel_bytes = detail::get_channel_names(image.format).size();
    if (pixel_bytes == 0) {
        return detail::invalid_argument_error(
            "image format must be a PixelFormat enumerator, got {}",
            {static_cast<int>(image.format)});
    }
    if (image.width == 0 || image.height == 0) return {};
    const std::size_t row_bytes = detail::get_byte_offset(image, image.width, 0);
    const std::size_t stride = detail::get_stride(image);
    if (stride < row_bytes) {
        return detail::invalid_argument_error(
            "image stride must be 0 or >= the row size ({} bytes), got {}",
            {row_bytes, image.stride});
    }
    // Uses division, because the required size can overflow.
    const std::size_t size = image.bytes.size();
    if (size / pixel_bytes < static_cast<std::size_t>(image.width) ||
        (size - row_bytes) / stride < static_cast<std::size_t>(image.height) - 1) {
        return detail::invalid_argument_error(
            "image buffer of {} bytes is too short for {}x{} pixels with a stride of {} bytes",
            {size, image.width, image.height, stride});
    }
    return {};
}

}  // namespace urto
