#include <optional>

#include <urto/derive.hpp>

#include "edit/strip_overlap.hpp"
#include "mask/bit_ops.hpp"
#include "mask/framing.hpp"
#include "mask/row_writing.hpp"

namespace urto {
namespace {

using namespace detail;

PixelBox intersect_solid_aabbs(const BitGrid& a, const BitGrid& b, Pixel offset) {
    return intersect_boxes(a.solid_aabb, translate_box(b.solid_aabb, clamp_offset(offset)));
}

}  // namespace

std::optional<Pixel> overlap_pixel(const Mask& a, const Mask& b, Pixel offset) {
    const BitGrid& grid_a = *Access::get_storage(a);
    const BitGrid& grid_b = *Access::get_storage(b);
    const PixelBox box = intersect_solid_aabbs(grid_a, grid_b, offset);
    return box.empty() ? std::nullopt : find_first_shared_in_strips(grid_a, grid_b, offset, box);
}

int overlap_count(const Mask& a, const Mask& b, Pixel offset) {
    const BitGrid& grid_a = *Access::get_storage(a);
    const BitGrid& grid_b = *Access::get_storage(b);
    const PixelBox box = intersect_solid_aabbs(grid_a, grid_b, offset);
    return box.empty() ? 0 : count_shared_in_strips(grid_a, grid_b, offset, box);
}

Mask overlap_mask(const Mask& a, const Mask& b, Pixel offset) {
    const BitGrid& grid_a = *Access::get_storage(a);
    const BitGrid& grid_b = *Access::get_storage(b);
    const PixelBox box = intersect_solid_aabbs(grid_a, grid_b, offset);
    return build_in_frame(a.width(), a.height(), a.frame(), [&](MaskStorage& storage) {
        if (box.empty()) return PixelBox{};
        return copy_shared_pixels(grid_a, {grid_b, offset, box}, storage.writable_row(0))
                   ? box
                   : PixelBox{};
    });
}

}  // namespace urto
