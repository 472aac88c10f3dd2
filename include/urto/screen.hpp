#pragma once

// Screen queries ask which pixels of a given grid a sprite covers when it is drawn with nearest
// filtering: those whose centers fall in a solid square. Unlike `overlaps`, the answer depends on
// the grid. Each fails if the grid is invalid, or if the rectangle to scan, after clipping, is
// more than `Mask::max_side` pixels per side.

#include <optional>

#include <urto/mask.hpp>
#include <urto/result.hpp>
#include <urto/sprite.hpp>

namespace urto {

/// Screen pixel (i, j) has its top-left corner at `origin + (i, j) * pixel_size` in the world.
struct ScreenGrid {
    Vec2 origin{};
    double pixel_size = 1;
    /// Only these screen pixels are sampled; all by default.
    std::optional<PixelRect> clip{};
};

/// Screen pixels as a mask. Its frame holds their world position, so `Sprite(mask)` lies there.
struct Raster {
    Mask mask;
    /// The screen pixels that the mask represents.
    PixelRect area{};
};

enum class ScanOrder {
    rows,    ///< From the top-left of the shared rectangle.
    spiral,  ///< From its center outward in square rings, each clockwise from its top-left.
};

/// A grain of 1 samples every pixel. A coarser grain is faster and may miss an overlap.
struct Scan {
    ScanOrder order = ScanOrder::rows;
    /// Sample every n-th pixel: of every n-th row, or along a ring.
    int grain = 1;
    /// Sample every n-th ring of a spiral.
    int ring_grain = 1;
};

/// The screen pixels under the sprite's bounds, set where it covers them.
Result<Raster> rasterize(const Sprite& sprite, const ScreenGrid& grid = {});

/// The screen pixels under the two sprites' shared bounds, set where both cover them.
Result<Raster> shared_pixels(const Sprite& a, const Sprite& b, const ScreenGrid& grid = {});

/// The number of screen pixels that both cover.
Result<int> shared_pixel_count(const Sprite& a, const Sprite& b, const ScreenGrid& grid = {});

/// The first screen pixel in the scan that both cover, if any.
Result<std::optional<Pixel>> first_shared_pixel(const Sprite& a, const Sprite& b,
                                                const ScreenGrid& grid = {}, const Scan& scan = {});

}  // namespace urto
