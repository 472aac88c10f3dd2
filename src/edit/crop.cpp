#include <urto/derive.hpp>

#include "mask/framing.hpp"
#include "mask/row_writing.hpp"

namespace urto {
namespace {

using namespace detail;

Mask copy_region(const MaskStorage& source, Pixel corner, int width, int height,
                 const Frame& frame) {
    return build_in_frame(width, height, frame, [&](MaskStorage& storage) {
        return blit_within(storage, storage.box(), BitOp::stamp, source, {-corner.x, -corner.y});
    });
}

}  // namespace

Result<Mask> crop(const Mask& mask, const PixelRect& area) {
    if (const Status size = check_size(area.width, area.height); !size) return size.error();
    const double pixel_size = mask.frame().pixel_size;
    return copy_region(*Access::get_storage(mask), clamp_offset({area.x, area.y}), area.width,
                       area.height,
                       {{{}, {area.width * pixel_size, area.height * pixel_size}}, {}, pixel_size});
}

Mask trim(const Mask& mask) {
    const MaskStorage& source = *Access::get_storage(mask);
    const PixelBox& box = source.solid_aabb;
    return copy_region(source, {box.x0, box.y0}, box.width(), box.height(),
                       make_subframe(mask.frame(), box));
}

}  // namespace urto
