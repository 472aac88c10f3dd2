#include <cstdint>
#include <span>

#include <urto/image.hpp>
#include <urto/mask.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "mask/antialiased_edge.hpp"
#include "mask/pixel_layout.hpp"

namespace urto {
namespace {

using namespace detail;

Status validate_mask_options(const ImageView& image, const PixelRect& area,
                             const MaskOptions& options) {
    if (Status size = check_size(area.width, area.height); !size) return size;
    if (area.x < 0 || area.y < 0 || area.x > image.width || area.y > image.height ||
        area.width > image.width - area.x || area.height > image.height - area.y) {
        return invalid_argument_error(
            "MaskOptions::area {}x{} at ({}, {}) is outside the {}x{} image",
            {area.width, area.height, area.x, area.y, image.width, image.height});
    }
    if (options.threshold < 0 || options.threshold > 255) {
        return invalid_argument_error("MaskOptions::threshold must be in [0, 255], got {}",
                                      {options.threshold});
    }
    if (options.tolerance < 0 || options.tolerance > 255) {
        return invalid_argument_error("MaskOptions::tolerance must be in [0, 255], got {}",
                                      {options.tolerance});
    }
    if (options.key && image.format == PixelFormat::alpha) {
        return invalid_argument_error(
            "MaskOptions::key requires an image format with color channels, got alpha");
    }
    return {};
}

}  // namespace

Result<Mask> Mask::from_image(const ImageView& image, const MaskOptions& options) {
    const PixelRect area = options.area.value_or(PixelRect{0, 0, image.width, image.height});
    if (const Status valid = validate_mask_options(image, area, options); !valid)
        return valid.error();
    if (const Status valid = validate_image(image); !valid) return valid.error();

    return build_mask(area.width, area.height, [&](MaskStorage& storage) {
        if (options.threshold == 255) return;
        const PixelBox box{area.x, area.y, area.x + area.width, area.y + area.height};
        ChannelRanges key_ranges;
        if (options.key) {
            const auto tolerance = static_cast<std::uint8_t>(options.tolerance);
            key_ranges =
                make_color_ranges(image.format, *options.key, {tolerance, tolerance, tolerance});
        }
        select_pixels(get_pixel_rows(image, box),
                      make_alpha_ranges(image.format, options.threshold),
                      options.key ? &key_ranges : nullptr, storage.writable_row(0));
        // A trimmed pixel has alpha 0, which is empty under every threshold.
        if (options.trim_antialiasing) trim_antialiased_edge(image, box, storage.get_bitmap());
    });
}

Result<Mask> Mask::from_rgba(std::span<const std::uint8_t> bytes, int width, int height,
                             const MaskOptions& options) {
    return from_image({bytes, width, height, PixelFormat::rgba}, options);
}

Result<Mask> Mask::from_alpha(std::span<const std::uint8_t> bytes, int width, int height,
                              const MaskOptions& options) {
    return from_image({bytes, width, height, PixelFormat::alpha}, options);
}

}  // namespace urto
