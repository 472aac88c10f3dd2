#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include <urto/atlas_region.hpp>
#include <urto/detail/memory.hpp>

#include "base/errors.hpp"
#include "geometry/math.hpp"
#include "geometry/pose_math.hpp"
#include "mask/access.hpp"
#include "mask/region_layout.hpp"
#include "mask/shape_runs.hpp"

namespace urto {
namespace detail {
namespace {

/// Along one axis, the pixel range that contains both the untrimmed frame and the packed pixels.
/// It differs from the frame only if those extend outside it or start between pixels.
struct AxisExtent {
    AxisExtent(double untrimmed_size, double trim_offset, int packed_size) {
        const double integer_offset = std::floor(trim_offset);
        const double start = std::min(integer_offset, 0.0);
        size = std::max(std::ceil(untrimmed_size), integer_offset + packed_size) - start;
        first_pixel = integer_offset - start;
    }

    double size;
    double first_pixel;
};

/// Swaps the bits in `low_bits` with those `distance` above them.
BitBlock8x8 swap_block_bits(BitBlock8x8 block, BitBlock8x8 low_bits, int distance) {
    const BitBlock8x8 difference = (block ^ (block >> distance)) & low_bits;
    return block ^ difference ^ (difference << distance);
}

BitBlock8x8 transpose_block(BitBlock8x8 block) {
    block = swap_block_bits(block, 0x00AA00AA00AA00AAU, 7);
    block = swap_block_bits(block, 0x0000CCCC0000CCCCU, 14);
    return swap_block_bits(block, 0x00000000F0F0F0F0U, 28);
}

BitBlock8x8 reverse_block_columns(BitBlock8x8 block) {
    block = swap_block_bits(block, broadcast_row(0x55), 1);
    block = swap_block_bits(block, broadcast_row(0x33), 2);
    return swap_block_bits(block, broadcast_row(0x0F), 4);
}

/// `box` is at most 8x8 of the unrotated pixels.
BitBlock8x8 load_unrotated_block(const MipLevel& page, const AtlasRegion& region,
                                 const PixelBox& box) {
    const PixelBox source = map_box_to_page(region, box);
    BitBlock8x8 block = page.load_block(source.x0, source.y0) & make_column_mask(source.width()) &
                        make_row_mask(source.height());
    const int turns = region.quarter_turns;
    if (turns % 2 == 1) block = transpose_block(block);
    if ((turns == 1 || turns == 2) != region.mirrored) {
        block = std::byteswap(block) >> (8 * (8 - box.height()));
    }
    if (turns >= 2) block = reverse_block_columns(block) >> (8 - box.width());
    return block;
}

void copy_unrotated_pixels(const MipLevel& page, const AtlasRegion& region, const PixelBox& target,
                           MaskStorage& storage) {
    for (int y = target.y0; y < target.y1; y += 8) {
        for (int strip = target.x0 >> 3; strip * 8 < target.x1; ++strip) {
            const PixelBox box = intersect_boxes(target, {strip * 8, y, strip * 8 + 8, y + 8});
            BitBlock8x8 block = load_unrotated_block(
                page, region,
                {box.x0 - target.x0, y - target.y0, box.x1 - target.x0, box.y1 - target.y0});
            for (int row = y; block != 0; ++row, block >>= 8) {
                storage.writable_row(row)[strip >> 3] |= (block & 0xFFU) << (box.x0 & 63);
            }
        }
    }
}

Vec2 map_point_to_mask(const AtlasRegion& region, const PixelBox& target, Vec2 page_point) {
    const double width = target.width();
    const double height = target.height();
    const Vec2 packed{page_point.x - region.area.x, page_point.y - region.area.y};
    const std::array<Vec2, 4> unrotated{packed, Vec2{packed.y, height - packed.x},
                                        Vec2{width - packed.x, height - packed.y},
                                        Vec2{width - packed.y, packed.x}};
    const Vec2 point = unrotated[static_cast<std::size_t>(region.quarter_turns)];
    return {point.x + target.x0, (region.mirrored ? height - point.y : point.y) + target.y0};
}

void clip_to_triangles(const AtlasRegion& region, const PixelBox& target, MaskStorage& storage) {
    Vector<std::uint64_t> coverage(storage.all_words().size());
    const auto cover_run = [&](int y, int x0, int x1) {
        std::uint64_t* row = coverage.data() + std::ptrdiff_t{y} * storage.words_per_row;
        for (int i = x0 >> 6; i * 64 < x1; ++i) row[i] |= make_word_mask(i, x0, x1);
    };
    for (std::size_t next = 0; next < region.triangle_vertices.size();) {
        std::array<Vec2, 3> triangle;
        for (Vec2& vertex : triangle) {
            vertex = map_point_to_mask(region, target, region.triangle_vertices[next++]);
        }
        for_each_covered_run(triangle, target, cover_run);
    }
    std::uint64_t* words = storage.writable_row(0);
    for (std::size_t i = 0; i < coverage.size(); ++i) words[i] &= coverage[i];
}

Status validate_region(const AtlasRegion& region) {
    if (region.quarter_turns < 0 || region.quarter_turns > 3) {
        return invalid_argument_error("quarter_turns must be 0 to 3, got {}",
                                      {region.quarter_turns});
    }
    if (!is_finite_and_bounded(region.trim_offset)) {
        return invalid_argument_error("trim_offset must be finite, got {}", {region.trim_offset});
    }
    const Vec2 size = region.untrimmed_size;
    if (!is_finite_and_bounded(size) || size.x < 0 || size.y < 0) {
        return invalid_argument_error("untrimmed_size must be finite and not negative, got {}",
                                      {size});
    }
    if (region.resolution <= 0 || !is_valid_scale(1 / region.resolution)) {
        return invalid_argument_error("resolution must be finite and > 0, got {}",
                                      {region.resolution});
    }
    if (region.triangle_vertices.size() % 3 != 0) {
        return invalid_argument_error("triangle_vertices.size() must be a multiple of 3, got {}",
                                      {region.triangle_vertices.size()});
    }
    for (const Vec2 vertex : region.triangle_vertices) {
        if (!is_finite_and_bounded(vertex)) {
            return invalid_argument_error("triangle_vertices must be finite, got {}", {vertex});
        }
    }
    return {};
}

}  // namespace

Status validate_page_area(const PixelRect& area, Pixel page_size) {
    if (area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
        area.width <= page_size.x - area.x && area.height <= page_size.y - area.y) {
        return {};
    }
    return invalid_argument_error(
        "the area of {} x {} at ({}, {}) is outside its {} x {} image",
        {area.width, area.height, area.x, area.y, page_size.x, page_size.y});
}

Result<RegionLayout> compute_region_layout(const AtlasRegion& region, Pixel page_size) {
    if (const Status status = validate_page_area(region.area, page_size); !status) {
        return status.error();
    }
    if (const Status status = validate_region(region); !status) return status.error();
    const Pixel packed_size = get_unrotated_size(region.area, region.quarter_turns);
    const AxisExtent x(region.untrimmed_size.x, region.trim_offset.x, packed_size.x);
    const AxisExtent y(region.untrimmed_size.y, region.trim_offset.y, packed_size.y);
    if (std::max(x.size, y.size) > Mask::max_side) {
        return too_large_error(
            "the untrimmed frame is {} x {}, which exceeds the limit of {} pixels per side",
            {x.size, y.size, Mask::max_side});
    }
    const Frame frame{{{}, region.untrimmed_size / region.resolution},
                      (region.trim_offset - Vec2{x.first_pixel, y.first_pixel}) / region.resolution,
                      1 / region.resolution};
    if (!is_finite_and_bounded(frame.bounds.max) || !is_finite_and_bounded(frame.offset)) {
        return invalid_argument_error("resolution is too small for the frame's size, got {}",
                                      {region.resolution});
    }
    return RegionLayout{{static_cast<int>(x.size), static_cast<int>(y.size)},
                        {static_cast<int>(x.first_pixel), static_cast<int>(y.first_pixel)},
                        frame};
}

PixelBox map_box_to_page(const AtlasRegion& region, PixelBox box) {
    const PixelRect& area = region.area;
    const Pixel size = get_unrotated_size(area, region.quarter_turns);
    if (region.mirrored) box = {box.x0, size.y - box.y1, box.x1, size.y - box.y0};
    const PixelBox opposite{size.x - box.x1, size.y - box.y1, size.x - box.x0, size.y - box.y0};
    if (region.quarter_turns == 1) box = {opposite.y0, box.x0, opposite.y1, box.x1};
    if (region.quarter_turns == 2) box = opposite;
    if (region.quarter_turns == 3) box = {box.y0, opposite.x0, box.y1, opposite.x1};
    return {area.x + box.x0, area.y + box.y0, area.x + box.x1, area.y + box.y1};
}

}  // namespace detail

Result<Mask> extract_region(const Mask& page, const AtlasRegion& region) {
    using namespace detail;
    const auto layout = compute_region_layout(region, {page.width(), page.height()});
    if (!layout) return layout.error();
    auto storage = create_shared<MaskStorage>(layout->size.x, layout->size.y, layout->frame);
    const Pixel first = layout->first_pixel;
    const Pixel size = get_unrotated_size(region.area, region.quarter_turns);
    const PixelBox target{first.x, first.y, first.x + size.x, first.y + size.y};
    if (!target.empty()) {
        copy_unrotated_pixels(Access::get_storage(page)->levels[0], region, target, *storage);
        if (!region.triangle_vertices.empty()) clip_to_triangles(region, target, *storage);
        storage->update_derived_data(target);
    }
    return Access::make_mask(std::move(storage));
}

}  // namespace urto
