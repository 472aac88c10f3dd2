// An image with no data file, as one frame or a grid of frames.

#include <algorithm>
#include <format>

#include "animation/sheet_layout.hpp"
#include "assets/atlas/readers.hpp"
#include "mask/region_layout.hpp"

namespace urto::assets::detail {
namespace {

void add_grid_frames(LoadContext& context, int page, const PixelRect& area, const Grid& grid) {
    if (const Status status = urto::detail::validate_page_area(area, context.get_page_size(page));
        !status) {
        return context.errors.fail(status.error().message);
    }
    if (std::min(grid.width, grid.height) < 1 || std::min(grid.margin, grid.spacing) < 0 ||
        std::max({grid.width, grid.height, grid.margin, grid.spacing}) > Mask::max_side) {
        return context.errors.fail(
            std::format("the grid's width and height must be 1 to {0}, and its margin and spacing "
                        "0 to {0}, got {1} x {2}, {3} and {4}",
                        Mask::max_side, grid.width, grid.height, grid.margin, grid.spacing),
            ErrorCode::invalid_argument);
    }
    const auto layout = urto::detail::compute_sheet_layout(area, {grid.width, grid.height},
                                                           grid.margin, grid.spacing);
    if (layout.get_frame_count() == 0) {
        return context.errors.fail(std::format("no {} x {} cell of the grid fits in {} x {} pixels",
                                               grid.width, grid.height, area.width, area.height),
                                   ErrorCode::invalid_argument);
    }
    for (std::int64_t i = 0; i < layout.get_frame_count(); ++i) {
        if (!context.add_frame({std::to_string(i), page, layout.get_frame_rect(i)})) return;
    }
}

}  // namespace

void read_plain_image(LoadContext& context, const std::string& path,
                      std::span<const std::uint8_t> bytes) {
    if (bytes.size() > 5 && bytes[4] == 0xE0 && bytes[5] == 0xA5) {
        return context.errors.fail(
            "this is Aseprite's native format; use File > Export Sprite Sheet, with JSON data",
            ErrorCode::unsupported);
    }
    const std::optional<int> page = context.add_page(path, bytes);
    if (!page) return;
    const Pixel size = context.get_page_size(*page);
    const PixelRect area = context.options.mask.area.value_or(PixelRect{0, 0, size.x, size.y});
    if (context.options.grid) return add_grid_frames(context, *page, area, *context.options.grid);
    context.add_frame({std::string(get_file_name(path)), *page, area});
}

}  // namespace urto::assets::detail
