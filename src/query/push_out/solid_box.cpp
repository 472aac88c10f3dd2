#include "query/push_out/solid_box.hpp"

#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

/// Growth past the window costs several times as much, so it needs a radius of this many pixels.
constexpr double min_stride_radius = 8;
/// Keeps the pixel coordinates of a box of tiles within an int.
constexpr int max_tile_radius = (1 << 29) / Mask::max_side;

bool are_pixels_solid(const MipLevel& pixels, const PixelBox& box) {
    for (int x = box.x0; x < box.x1; x += 8) {
        for (int y = box.y0; y < box.y1; y += 8) {
            if ((~pixels.load_block(x, y) & make_column_mask(box.x1 - x) &
                 make_row_mask(box.y1 - y)) != 0)
                return false;
        }
    }
    return true;
}

/// Grows a rectangle from `seed` within one block, a side at a time and with no branch.
PixelBox grow_in_window(const MipLevel& pixels, Pixel seed) {
    const int x = std::max(seed.x - growth_window_radius, 0);
    const int y = std::max(seed.y - growth_window_radius, 0);
    // The last column counts as empty, which stops a shift from wrapping to the next row.
    const BitBlock8x8 empty = ~(pixels.load_block(x, y) & make_column_mask(7));
    BitBlock8x8 box = BitBlock8x8{1} << (seed.x - x + 8 * (seed.y - y));
    const auto extend = [&](BitBlock8x8 shifted) {
        box |= shifted & (BitBlock8x8{0} - static_cast<BitBlock8x8>((shifted & empty) == 0));
    };
    for (int i = 0; i < growth_window_radius; ++i) {
        extend(box >> 1);
        extend(box << 1);
        extend(box >> 8);
        extend(box << 8);
    }
    const int first = std::countr_zero(box);
    const int last = 63 - std::countl_zero(box);
    return {x + (first & 7), y + (first >> 3), x + (last & 7) + 1, y + (last >> 3) + 1};
}

/// Grows `box` within `bounds`, a side at a time, in strides that double until `is_solid` fails
/// and then halve.
template <class IsSolid>
PixelBox grow_by_strides(PixelBox box, const PixelBox& bounds, int first_stride,
                         const IsSolid& is_solid) {
    std::array strides{first_stride, first_stride, first_stride, first_stride};
    std::array has_failed{false, false, false, false};
    const auto advance_side = [&](std::size_t side, int max_stride, const auto& make_strip) {
        const int stride = std::min(strides[side], max_stride);
        const bool fits = stride > 0 && is_solid(make_strip(stride));
        has_failed[side] = has_failed[side] || !fits;
        strides[side] = has_failed[side] ? (fits ? (stride + 1) / 2 : stride / 2) : 2 * stride;
        return fits ? stride : 0;
    };
    while ((strides[0] | strides[1] | strides[2] | strides[3]) != 0) {
        box.x0 -= advance_side(0, box.x0 - bounds.x0,
                               [&](int n) { return PixelBox{box.x0 - n, box.y0, box.x0, box.y1}; });
        box.x1 += advance_side(1, bounds.x1 - box.x1,
                               [&](int n) { return PixelBox{box.x1, box.y0, box.x1 + n, box.y1}; });
        box.y0 -= advance_side(2, box.y0 - bounds.y0,
                               [&](int n) { return PixelBox{box.x0, box.y0 - n, box.x1, box.y0}; });
        box.y1 += advance_side(3, bounds.y1 - box.y1,
                               [&](int n) { return PixelBox{box.x0, box.y1, box.x1, box.y1 + n}; });
    }
    return box;
}

/// Grows a fully solid tile over its neighbors, by up to about `radius` pixels.
PixelBox grow_over_tiles(const Primitive& tile, Vec2 radius) {
    const int width = tile.mask->grid->width;
    const int height = tile.mask->grid->height;
    const int columns = clamp_to_int(radius.x / width + 0.5, 0, max_tile_radius);
    const int rows = clamp_to_int(radius.y / height + 0.5, 0, max_tile_radius);
    const PixelBox tiles = grow_by_strides(
        {0, 0, 1, 1}, {-columns, -rows, columns + 1, rows + 1}, 1,
        [&](const PixelBox& strip) { return tile.tile_grid->are_tiles_solid(tile.cell, strip); });
    return {tiles.x0 * width, tiles.y0 * height, tiles.x1 * width, tiles.y1 * height};
}

}  // namespace

PixelBox grow_solid_box(const Primitive& primitive, Pixel seed, double radius) {
    if (primitive.mask == nullptr) return {0, 0, 1, 1};
    const BitGrid& grid = *primitive.mask->grid;
    const Vec2 pixel_radius = length_to_pixels(radius, *primitive.mask);
    if (primitive.tile_grid != nullptr) return grow_over_tiles(primitive, pixel_radius);

    const PixelBox box = grow_in_window(grid.levels[0], seed);
    if (max_abs(pixel_radius) < min_stride_radius) return box;
    PixelBox bounds = merge_boxes(
        box, find_covered_pixels(make_aabb(to_point(seed) + Vec2{0.5, 0.5}, pixel_radius),
                                 grid.solid_aabb));
    // A side that stopped inside the window is adjacent to an empty pixel.
    if (seed.x - box.x0 < growth_window_radius) bounds.x0 = box.x0;
    if (seed.y - box.y0 < growth_window_radius) bounds.y0 = box.y0;
    if (box.x1 - seed.x <= growth_window_radius) bounds.x1 = box.x1;
    if (box.y1 - seed.y <= growth_window_radius) bounds.y1 = box.y1;
    return grow_by_strides(box, bounds, 4, [&](const PixelBox& strip) {
        return are_pixels_solid(grid.levels[0], strip);
    });
}

}  // namespace urto::detail
