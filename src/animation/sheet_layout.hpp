#pragma once

#include <algorithm>
#include <cstdint>

#include <urto/geometry.hpp>

namespace urto::detail {

/// A grid of equal frames in an image. Frames are indexed in row-major order.
struct SheetLayout {
    /// The top-left corner of frame 0, if there is one.
    Pixel origin{};
    Pixel frame_size{};
    int spacing = 0;
    int column_count = 0;
    int row_count = 0;

    std::int64_t get_frame_count() const { return std::int64_t{column_count} * row_count; }

    /// `index` must be less than `get_frame_count()`.
    PixelRect get_frame_rect(std::int64_t index) const {
        const std::int64_t x = index % column_count * (std::int64_t{frame_size.x} + spacing);
        const std::int64_t y = index / column_count * (std::int64_t{frame_size.y} + spacing);
        return {origin.x + static_cast<int>(x), origin.y + static_cast<int>(y), frame_size.x,
                frame_size.y};
    }
};

/// The frames that fit in `area`, with `margin` pixels before the first column and row and
/// `spacing` between frames. `frame_size` must be positive, and `margin` and `spacing` >= 0.
inline SheetLayout compute_sheet_layout(const PixelRect& area, Pixel frame_size, int margin,
                                        int spacing) {
    const auto count_frames = [&](std::int64_t area_side, std::int64_t frame_side) {
        return static_cast<int>(
            std::max<std::int64_t>(0, (area_side - margin + spacing) / (frame_side + spacing)));
    };
    // The limits keep a margin that leaves no frame from overflowing.
    return {{area.x + std::min(margin, area.width), area.y + std::min(margin, area.height)},
            frame_size,
            spacing,
            count_frames(area.width, frame_size.x),
            count_frames(area.height, frame_size.y)};
}

}  // namespace urto::detail
