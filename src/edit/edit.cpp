#include <cmath>
#include <optional>

#include <urto/mask.hpp>

#include "geometry/row_spans.hpp"
#include "geometry/tolerance.hpp"
#include "mask/access.hpp"
#include "mask/center_sampler.hpp"
#include "mask/row_writing.hpp"
#include "mask/shape_runs.hpp"
#include "query/traversal/candidate_blocks.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto {
namespace {

using namespace detail;

/// Erasing uses this fraction of `penetration_threshold`, so that rounding cannot leave a pixel
/// that overlaps the brush, while a pixel that only touches it remains.
constexpr float erase_threshold_factor = 0.5;

MaskInstance make_target_instance(const MaskStorage& storage, const MaskPose& pose) {
    return std::visit([&](const auto& alternative) { return make_instance(storage, alternative); },
                      pose);
}

/// Clears the solid pixels outside `kept`.
void clear_outside(MaskStorage& storage, const PixelBox& kept) {
    const PixelBox solid = storage.solid_aabb;
    for (int y = solid.y0; y < solid.y1; ++y) {
        const bool crosses = !kept.empty() && y >= kept.y0 && y < kept.y1;
        write_run(storage.writable_row(y), solid.x0, crosses ? kept.x0 : solid.x1, false);
        if (crosses) write_run(storage.writable_row(y), kept.x1, solid.x1, false);
    }
}

PixelBox stamp_shape(MaskStorage& storage, const RoundedPolygon& shape,
                     const MaskInstance& target) {
    PixelBox dirty_rect;
    for_each_covered_run(shape, compute_world_to_grid(target), storage.box(),
                         [&](int y, int x0, int x1) {
                             write_run(storage.writable_row(y), x0, x1, true);
                             dirty_rect = merge_boxes(dirty_rect, {x0, y, x1, y + 1});
                         });
    return dirty_rect;
}

PixelBox erase_shape(MaskStorage& storage, const RoundedPolygon& shape,
                     const MaskInstance& target) {
    const RowSpans spans(shape, compute_world_to_grid(target));
    const double inset =
        erase_threshold_factor * penetration_threshold * target.min_pixel_size / target.max_scale;
    const PixelBox box =
        find_covered_pixels(inflate_aabb(spans.bounds(), -inset), storage.solid_aabb);
    if (box.empty()) return {};
    for (int y = box.y0; y < box.y1; ++y) {
        const Span span = spans.compute_span(y + inset, y + 1 - inset);
        write_run(storage.writable_row(y), clamp_to_int(span.left + inset, box.x0, box.x1),
                  clamp_to_int(std::ceil(span.right - inset), box.x0, box.x1), false);
    }
    return box;
}

PixelBox intersect_shape(MaskStorage& storage, const RoundedPolygon& shape,
                         const MaskInstance& target) {
    const PixelBox solid = storage.solid_aabb;
    int next_row = solid.y0;
    const auto clear_rows_before = [&](int y) {
        for (; next_row < y; ++next_row)
            write_run(storage.writable_row(next_row), solid.x0, solid.x1, false);
    };
    for_each_covered_run(shape, compute_world_to_grid(target), solid, [&](int y, int x0, int x1) {
        clear_rows_before(y);
        write_run(storage.writable_row(y), solid.x0, x0, false);
        write_run(storage.writable_row(y), x1, solid.x1, false);
        ++next_row;
    });
    clear_rows_before(solid.y1);
    return solid;
}

Edit apply_shape(MaskStorage& storage, const Shape& brush, const MaskPose& pose,
                 PixelBox (*write)(MaskStorage&, const RoundedPolygon&, const MaskInstance&)) {
    const RoundedPolygon shape(brush);
    const MaskInstance target = make_target_instance(storage, pose);
    if (!shape.is_valid() || target.min_pixel_size == 0) return {};
    return storage.update_derived_data(write(storage, shape, target));
}

Edit apply_pixels(MaskStorage& storage, BitOp op, const BitGrid& brush, Pixel offset) {
    // The only allocation comes before any write, so running out of memory changes nothing.
    if (&brush == &storage)
        return apply_pixels(storage, op, MaskStorage(storage, storage.frame()), offset);
    offset = clamp_offset(offset);
    const PixelBox dirty_rect = blit_within(
        storage, op == BitOp::stamp ? storage.box() : storage.solid_aabb, op, brush, offset);
    if (op != BitOp::intersect) return storage.update_derived_data(dirty_rect);
    clear_outside(storage,
                  intersect_boxes(storage.solid_aabb, translate_box(brush.solid_aabb, offset)));
    return storage.update_derived_data(storage.solid_aabb);
}

/// The translation of `m`, if `m` is an integer translation.
std::optional<Pixel> find_integer_offset(const Transform& m) {
    const Pixel offset{clamp_to_int(m.tx, -Mask::max_side, Mask::max_side),
                       clamp_to_int(m.ty, -Mask::max_side, Mask::max_side)};
    const Transform translation{.tx = static_cast<double>(offset.x),
                                .ty = static_cast<double>(offset.y)};
    return m == translation ? std::optional(offset) : std::nullopt;
}

/// Applies `brush` to the pixels of `box`, sampling it at their centers.
void apply_at_centers(MaskStorage& storage, BitOp op, const Sampler& brush, const PixelBox& box) {
    for (int y = box.y0; y < box.y1; ++y) {
        for (int i = box.x0 >> 6; i * 64 < box.x1; ++i) {
            std::uint64_t& word = storage.writable_row(y)[i];
            const std::uint64_t candidates =
                make_word_mask(i, box.x0, box.x1) & (op == BitOp::stamp ? ~word : word);
            if (candidates == 0) continue;
            const std::uint64_t covered = sample_line(brush, {i * 64, y}, {1, 0}, candidates);
            word ^= op == BitOp::intersect ? candidates & ~covered : covered;
        }
    }
}

/// Clears the pixels that `brush` overlaps without covering their centers.
void erase_partially_covered(MaskStorage& storage, MaskInstance target, MaskInstance brush) {
    target.min_pixel_size *= erase_threshold_factor;
    brush.min_pixel_size *= erase_threshold_factor;
    const Transform to_brush = compute_grid_to_grid(target, brush);
    const PixelPair pixel_pair(target, brush, to_brush);
    visit_candidate_blocks(
        target, brush,
        [&](int left, int top, BitBlock8x8 candidates, BitBlock8x8 /*center_covered*/) {
            for (int y = top; candidates != 0; ++y, candidates >>= 8) {
                if ((candidates & 0xFFU) == 0) continue;
                for (BitBlock8x8 row = candidates & load_word_at(storage.row(y), left) & 0xFFU;
                     row != 0; row &= row - 1) {
                    const int x = left + std::countr_zero(row);
                    if (pixel_pair.hits_any(x, y))
                        write_run(storage.writable_row(y), x, x + 1, false);
                }
            }
            return false;
        });
}

Edit apply_instance(MaskStorage& storage, BitOp op, MaskInstance brush,
                    const MaskInstance& target) {
    if (brush.min_pixel_size == 0 || target.min_pixel_size == 0) return {};
    std::optional<MaskStorage> brush_copy;
    if (brush.grid == &storage) brush.grid = &brush_copy.emplace(storage, storage.frame());
    const Transform to_target = compute_grid_to_grid(brush, target);
    if (const auto offset = find_integer_offset(to_target))
        return apply_pixels(storage, op, *brush.grid, *offset);

    // The margin of one pixel covers rounding errors.
    PixelBox box = find_covered_pixels(
        inflate_aabb(transform_aabb(to_target, to_rect(brush.grid->solid_aabb)), 1),
        op == BitOp::stamp ? storage.box() : storage.solid_aabb);
    if (box.empty()) box = {};
    apply_at_centers(storage, op, make_center_sampler(brush, target.to_world), box);
    if (op == BitOp::erase) erase_partially_covered(storage, target, brush);
    if (op != BitOp::intersect) return storage.update_derived_data(box);
    clear_outside(storage, box);
    return storage.update_derived_data(storage.solid_aabb);
}

Edit apply_sprite(MaskStorage& storage, BitOp op, const Sprite& brush, const MaskPose& pose) {
    return apply_instance(storage, op, Access::get_instance(brush),
                          make_target_instance(storage, pose));
}

}  // namespace

Edit Mask::set(int x, int y, bool solid) {
    const bool inside = x >= 0 && y >= 0 && x < storage_->width && y < storage_->height;
    return inside && storage_->at(x, y) != solid ? storage_->toggle_pixel(x, y) : Edit{};
}

Edit Mask::clear() { return storage_->clear(); }
Edit Mask::fill() { return storage_->fill(); }
Edit Mask::invert() { return storage_->invert(); }

Edit Mask::stamp(const Shape& brush, const MaskPose& pose) {
    return apply_shape(*storage_, brush, pose, stamp_shape);
}

Edit Mask::erase(const Shape& brush, const MaskPose& pose) {
    return apply_shape(*storage_, brush, pose, erase_shape);
}

Edit Mask::intersect(const Shape& brush, const MaskPose& pose) {
    return apply_shape(*storage_, brush, pose, intersect_shape);
}

Edit Mask::stamp(const Sprite& brush, const MaskPose& pose) {
    return apply_sprite(*storage_, BitOp::stamp, brush, pose);
}

Edit Mask::erase(const Sprite& brush, const MaskPose& pose) {
    return apply_sprite(*storage_, BitOp::erase, brush, pose);
}

Edit Mask::intersect(const Sprite& brush, const MaskPose& pose) {
    return apply_sprite(*storage_, BitOp::intersect, brush, pose);
}

Edit Mask::stamp(const Mask& brush, Pixel offset) {
    return apply_pixels(*storage_, BitOp::stamp, *brush.storage_, offset);
}

Edit Mask::erase(const Mask& brush, Pixel offset) {
    return apply_pixels(*storage_, BitOp::erase, *brush.storage_, offset);
}

Edit Mask::intersect(const Mask& brush, Pixel offset) {
    return apply_pixels(*storage_, BitOp::intersect, *brush.storage_, offset);
}

}  // namespace urto
