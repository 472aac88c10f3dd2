#include <cmath>
#include <numeric>

#include <urto/animation.hpp>
#include <urto/detail/memory.hpp>

#include "animation/animation_data.hpp"
#include "geometry/tolerance.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

using namespace detail;

/// The pixels that `area` covers, ignoring rounding error at its edges.
PixelBox find_union_pixels(const Rect& area, const PixelBox& limits) {
    return find_covered_pixels(inflate_aabb(area, -float_matrix_epsilon), limits);
}

/// Sets every pixel of `target` that a solid pixel of `source`, transformed by `to_target`,
/// overlaps.
void rasterize_frame(MaskStorage& target, const BitGrid& source, const Transform& to_target) {
    for (int y = source.solid_aabb.y0; y < source.solid_aabb.y1; ++y) {
        for (int x = source.solid_aabb.x0; x < source.solid_aabb.x1; ++x) {
            const int start = x;
            while (source.at(x, y)) ++x;
            if (x == start) continue;
            const PixelBox run = find_union_pixels(
                transform_aabb(to_target, to_rect({start, y, x, y + 1})), target.box());
            for (int row = run.y0; row < run.y1; ++row) {
                for (int i = run.x0 >> 6; i * 64 < run.x1; ++i) {
                    target.writable_row(row)[i] |= make_word_mask(i, run.x0, run.x1);
                }
            }
        }
    }
}

Result<Mask> compute_union_mask(const Animation& animation, std::span<const int> frames) {
    const auto to_pivot = [&](int frame) {
        const Frame& mask_frame = animation.mask(frame).frame();
        return make_transform({mask_frame.pixel_size, 0, 0, mask_frame.pixel_size},
                              mask_frame.offset - animation.origin(frame));
    };
    Frame union_frame{.bounds = empty_aabb, .pixel_size = infinity};
    Rect covered = empty_aabb;
    for (const int frame : frames) {
        const Mask& mask = animation.mask(frame);
        const Rect& bounds = mask.frame().bounds;
        const Vec2 origin = animation.origin(frame);
        union_frame.bounds =
            merge_aabbs(union_frame.bounds, {bounds.min - origin, bounds.max - origin});
        union_frame.pixel_size = std::min(union_frame.pixel_size, mask.frame().pixel_size);
        covered = merge_aabbs(
            covered, transform_aabb(to_pivot(frame), to_rect(Access::get_storage(mask)->box())));
    }
    union_frame.offset = covered.min;
    const double inverse_pixel_size = 1 / union_frame.pixel_size;
    const Transform to_union = make_transform({inverse_pixel_size, 0, 0, inverse_pixel_size},
                                              union_frame.offset * -inverse_pixel_size);
    constexpr int max_extent = 1 << 30;
    const PixelBox size =
        find_union_pixels(transform_aabb(to_union, covered), {0, 0, max_extent, max_extent});
    const Result<Mask> pixels = build_mask(size.x1, size.y1, [&](MaskStorage& storage) {
        for (const int frame : frames) {
            rasterize_frame(storage, *Access::get_storage(animation.mask(frame)),
                            to_union * to_pivot(frame));
        }
    });
    return pixels ? pixels->with_frame(union_frame) : pixels.error();
}

}  // namespace

Result<Mask> Animation::union_mask() const {
    Vector<int> frames(data_->frames().size());
    std::iota(frames.begin(), frames.end(), 0);
    return compute_union_mask(*this, frames);
}

Result<Mask> Animation::union_mask(std::string_view clip) const {
    const Result<int> found = data_->find_clip(clip);
    if (!found) return found.error();
    return compute_union_mask(*this, data_->clips()[*found].frames);
}

}  // namespace urto
