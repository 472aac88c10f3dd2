#pragma once

#include <cstddef>
#include <cstdint>

namespace urto::detail {

/// Columns [x0, x1) of rows [y0, y1): a `PixelRect` as half-open ranges, for clipping and loops.
struct PixelBox {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    bool empty() const { return x0 >= x1 || y0 >= y1; }
    int width() const { return x1 - x0; }
    int height() const { return y1 - y0; }
    friend bool operator==(const PixelBox&, const PixelBox&) = default;
};

/// Rows laid out as in a `BitGrid`. One word before and one word after them must be readable.
struct BitmapView {
    std::uint64_t* words = nullptr;
    int width = 0;
    int height = 0;
    int words_per_row = 0;

    std::uint64_t* row(int y) const {
        return words + static_cast<std::ptrdiff_t>(y) * words_per_row;
    }
    std::size_t size() const { return static_cast<std::size_t>(row(height) - words); }
};

}  // namespace urto::detail
