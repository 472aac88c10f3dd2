#include <algorithm>
#include <cstdint>

#include <urto/animation.hpp>

#include "animation/sheet_layout.hpp"
#include "animation/validation.hpp"
#include "base/errors.hpp"

namespace urto {
namespace {

using namespace detail;

Result<PixelRect> get_sheet_area(const ImageView& image, const SheetOptions& options) {
    if (options.margin < 0 || options.spacing < 0) {
        return invalid_argument_error(
            "SheetOptions::margin and SheetOptions::spacing must be >= 0, got {} and {}",
            {options.margin, options.spacing});
    }
    const PixelRect area = options.mask.area.value_or(PixelRect{0, 0, image.width, image.height});
    if (area.empty() || area.x < 0 || area.y < 0 ||
        std::int64_t{area.x} + area.width > image.width ||
        std::int64_t{area.y} + area.height > image.height) {
        return invalid_argument_error(
            "the sheet area (MaskOptions::area) must be non-empty and inside the {}x{} image, got "
            "{}x{} at ({}, {})",
            {image.width, image.height, area.width, area.height, area.x, area.y});
    }
    return area;
}

}  // namespace

Result<Animation> Animation::from_sheet(const ImageView& image, const SheetOptions& options) {
    const Result<PixelRect> area = get_sheet_area(image, options);
    if (!area) return area.error();
    if (options.frame_width <= 0 || options.frame_height <= 0 || options.count < 0) {
        return invalid_argument_error(
            "SheetOptions::frame_width and frame_height must be > 0 and count >= 0, got {}, {} and "
            "{}",
            {options.frame_width, options.frame_height, options.count});
    }
    const SheetLayout layout = compute_sheet_layout(
        *area, {options.frame_width, options.frame_height}, options.margin, options.spacing);
    const std::int64_t capacity = layout.get_frame_count();
    if (capacity < std::max(options.count, 1)) {
        return invalid_argument_error(
            "the sheet fits {} frames of {}x{}, but must fit at least {} (SheetOptions::count, or "
            "1)",
            {capacity, options.frame_width, options.frame_height, std::max(options.count, 1)});
    }
    const std::int64_t count = options.count > 0 ? options.count : capacity;
    if (const Status status = validate_frame_count(count); !status) return status.error();

    std::vector<AnimationFrame> frames;
    MaskOptions mask_options = options.mask;
    for (std::int64_t i = 0; i < count; ++i) {
        mask_options.area = layout.get_frame_rect(i);
        Result<Mask> mask = Mask::from_image(image, mask_options);
        if (!mask) return mask.error();
        frames.push_back({*std::move(mask), options.origin, options.duration});
    }
    return from_frames(std::move(frames), options.clips);
}

Result<Animation> Animation::from_strip(const ImageView& image, int count,
                                        const SheetOptions& options) {
    const Result<PixelRect> area = get_sheet_area(image, options);
    if (!area) return area.error();
    const std::int64_t margins = std::int64_t{2} * options.margin;
    const std::int64_t width = area->width - margins - (count - std::int64_t{1}) * options.spacing;
    if (count <= 0 || width <= 0 || width % count != 0 || area->height <= margins) {
        return invalid_argument_error(
            "count must divide a {}x{} strip with margin {} and spacing {} into equal frames, got "
            "{}",
            {area->width, area->height, options.margin, options.spacing, count});
    }
    SheetOptions strip_options = options;
    strip_options.frame_width = static_cast<int>(width / count);
    strip_options.frame_height = static_cast<int>(area->height - margins);
    strip_options.count = count;
    return from_sheet(image, strip_options);
}

}  // namespace urto
