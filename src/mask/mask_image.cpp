#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include <urto/detail/memory.hpp>
#include <urto/mask_image.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "mask/pixel_layout.hpp"
#include "mask/row_writing.hpp"

namespace urto {
namespace {

using namespace detail;

Status validate_color_image(const ImageView& image, const char* name) {
    if (image.format != PixelFormat::alpha) return validate_image(image);
    return invalid_argument_error("{}.format must have color channels, got alpha", {name});
}

/// Row `y` of `image` in `format`, which is the image's own format, or RGB converted into
/// `scratch`.
const std::uint8_t* convert_row(PixelFormat format, const ImageView& image, int y,
                                std::span<std::uint8_t> scratch) {
    const std::uint8_t* row = image.bytes.data() + get_byte_offset(image, 0, y);
    if (format == image.format) return row;
    const std::string_view names = get_channel_names(image.format);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const std::size_t byte = get_channel_index(image.format, "rgb"[channel]);
        for (std::size_t x = 0; x < scratch.size() / 3; ++x) {
            scratch[3 * x + channel] = row[names.size() * x + byte];
        }
    }
    return scratch.data();
}

/// Produces the source rows of a `Paint` for columns [x0, x1) of the mask.
class PaintRows {
  public:
    PaintRows(const Paint& paint, PixelFormat format, int x0, int x1)
        : paint_(paint),
          pixel_bytes_(get_channel_names(format).size()),
          row_bytes_(pixel_bytes_ * (x1 - x0)),
          x0_(x0) {
        if (!paint.color) return;
        colors_.resize(row_bytes_);
        for (std::size_t i = 0; i < pixel_bytes_; ++i)
            colors_[i] = get_channel_value(get_channel_names(format)[i]);
        for (std::size_t filled = pixel_bytes_; filled < row_bytes_; filled *= 2) {
            std::memcpy(&colors_[filled], colors_.data(), std::min(filled, row_bytes_ - filled));
        }
    }

    const std::uint8_t* get_row(int y, const std::uint8_t* target) {
        const std::uint8_t* fallback = paint_.color ? colors_.data() : target;
        if (!paint_.image || y >= paint_.image->height || x0_ >= paint_.image->width)
            return fallback;
        const ImageView& image = *paint_.image;
        const std::uint8_t* image_row = image.bytes.data() + get_byte_offset(image, x0_, y);
        const std::size_t image_bytes = pixel_bytes_ * (image.width - x0_);
        if (image_bytes >= row_bytes_) return image_row;
        combined_.assign(fallback, fallback + row_bytes_);
        std::memcpy(combined_.data(), image_row, image_bytes);
        return combined_.data();
    }

  private:
    std::uint8_t get_channel_value(char name) const {
        switch (name) {
            case 'w':
            case 'r': return paint_.color->r;
            case 'g': return paint_.color->g;
            case 'b': return paint_.color->b;
            default: return paint_.alpha;
        }
    }

    const Paint& paint_;
    std::size_t pixel_bytes_;
    std::size_t row_bytes_;
    int x0_;
    Vector<std::uint8_t> colors_;
    Vector<std::uint8_t> combined_;
};

std::string_view get_format_name(PixelFormat format) {
    switch (format) {
        case PixelFormat::gray_alpha: return "gray_alpha";
        case PixelFormat::gray: return "gray";
        case PixelFormat::alpha: return "alpha";
        default:
            return bytes_per_pixel(format) != 0 ? get_channel_names(format) : "an unknown format";
    }
}

Status validate_paint(const Paint& paint, PixelFormat format) {
    if (!paint.image) return {};
    if (paint.image->format == format) return validate_image(*paint.image);
    return invalid_argument_error("Paint::image must have the target's format ({}), got {}",
                                  {get_format_name(format), get_format_name(paint.image->format)});
}

std::vector<std::uint8_t> convert_to_bytes(const Mask& mask, PixelFormat format) {
    std::vector<std::uint8_t> bytes(get_channel_names(format).size() * mask.width() *
                                    mask.height());
    paint(mask, {bytes, mask.width(), mask.height(), format});
    return bytes;
}

}  // namespace

Result<Mask> match_color(const ImageView& image, Color color, Color tolerance) {
    if (const Status valid = validate_color_image(image, "image"); !valid) return valid.error();
    return build_mask(image.width, image.height, [&](MaskStorage& storage) {
        select_pixels(get_pixel_rows(image, storage.box()),
                      make_color_ranges(image.format, color, tolerance), nullptr,
                      storage.writable_row(0));
    });
}

Result<Mask> match_image(const ImageView& image, const ImageView& other, Color tolerance) {
    if (const Status valid = validate_color_image(image, "image"); !valid) return valid.error();
    if (const Status valid = validate_color_image(other, "other"); !valid) return valid.error();
    return build_mask(image.width, image.height, [&](MaskStorage& storage) {
        const PixelBox shared = intersect_boxes(storage.box(), {0, 0, other.width, other.height});
        if (shared.empty()) return;
        const PixelFormat format = image.format == other.format ? image.format : PixelFormat::rgb;
        const ChannelRanges match_ranges = make_color_ranges(format, {}, tolerance);
        const std::size_t size = get_channel_names(format).size() * shared.width();
        // The padding after the differences lets full vectors be loaded from them.
        Vector<std::uint8_t> buffer(3 * size + 256);
        const std::span<std::uint8_t> scratch(buffer);
        for (int y = 0; y < shared.y1; ++y) {
            const std::uint8_t* a = convert_row(format, image, y, scratch.subspan(size, size));
            const std::uint8_t* b = convert_row(format, other, y, scratch.subspan(2 * size, size));
            std::transform(a, a + size, b, scratch.begin(), [](std::uint8_t p, std::uint8_t q) {
                return static_cast<std::uint8_t>(std::max(p, q) - std::min(p, q));
            });
            select_pixels({scratch, size, shared.width(), 1, bytes_per_pixel(format)}, match_ranges,
                          nullptr, storage.writable_row(y));
        }
    });
}

Status paint(const Mask& mask, const WritableImage& target, const PaintOptions& options) {
    const ImageView view{target.bytes, target.width, target.height, target.format, target.stride};
    if (Status valid = validate_image(view); !valid) return valid;
    if (Status valid = validate_paint(options.solid, target.format); !valid) return valid;
    if (Status valid = validate_paint(options.empty, target.format); !valid) return valid;

    const BitGrid& grid = *Access::get_storage(mask);
    const Pixel position = options.position;
    const Vec2 corner = -to_rect({position.x, position.y, 0, 0}).min;
    PixelBox box = find_covered_pixels(
        {corner, corner + to_rect({0, 0, target.width, target.height}).max}, grid.box());
    if (options.area) box = clip_rect(*options.area, box);
    if (box.empty()) return {};

    PaintRows solid(options.solid, target.format, box.x0, box.x1);
    PaintRows empty(options.empty, target.format, box.x0, box.x1);
    const int size = bytes_per_pixel(target.format);
    for (int y = box.y0; y < box.y1; ++y) {
        std::uint8_t* row =
            target.bytes.data() + get_byte_offset(view, box.x0 + position.x, y + position.y);
        blend_pixels(grid.row(y), box.x0, box.x1,
                     {solid.get_row(y, row), empty.get_row(y, row), row, size});
    }
    return {};
}

std::vector<std::uint8_t> to_rgba(const Mask& mask) {
    return convert_to_bytes(mask, PixelFormat::rgba);
}
std::vector<std::uint8_t> to_alpha(const Mask& mask) {
    return convert_to_bytes(mask, PixelFormat::alpha);
}

}  // namespace urto
