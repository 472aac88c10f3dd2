#include "query/contact/double_counted_area.hpp"

#include <tuple>
#include <utility>

#include "mask/sampling.hpp"
#include "query/traversal/convex_elements.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto::detail {
namespace {

/// Whether area in both tiles counts for `a`. Tiles that fit their cells are disjoint, so they come
/// first.
bool has_priority(const Primitive& a, const Primitive& b) {
    return a.mask != nullptr && a.body == b.body &&
           std::tie(a.oversized, a.cell.y, a.cell.x) < std::tie(b.oversized, b.cell.y, b.cell.x);
}

/// Whether `test` holds for any tile that has priority over `tile` and overlaps its `pixels`.
bool visit_prior_tiles(PrimitiveInSet tile, const PixelBox& pixels,
                       FunctionRef<bool(const Primitive&)> test) {
    return tile.set.query_aabb(
        transform_aabb(tile.primitive.mask->to_world, inflate_aabb(to_rect(pixels), -0.25)),
        [&](const Primitive& primitive) {
            return has_priority(primitive, tile.primitive) && test(primitive);
        });
}

/// The tile's pixels under the world rectangle `area`; empty if no prior tile can cover any.
PixelBox find_candidate_pixels(PrimitiveInSet tile, const Rect& area) {
    if (!tile.primitive.oversized) return {};
    const MaskInstance& mask = *tile.primitive.mask;
    const PixelBox box = find_covered_pixels(transform_aabb(compute_world_to_grid(mask), area),
                                             mask.grid->solid_aabb);
    return !box.empty() && visit_prior_tiles(tile, box, [](const Primitive&) { return true; })
               ? box
               : PixelBox{};
}

/// Visits the runs of a tile's pixels, under the world rectangle `area`, that a prior tile covers.
void for_each_double_counted_run(PrimitiveInSet tile, const Rect& area,
                                 FunctionRef<void(const PixelBox&)> visit) {
    const PixelBox box = find_candidate_pixels(tile, area);
    if (box.empty()) return;
    const MaskInstance& mask = *tile.primitive.mask;
    for (int y = box.y0; y < box.y1; ++y) {
        for (int word = box.x0 >> 6; word * 64 < box.x1; ++word) {
            const std::uint64_t solid =
                mask.grid->row(y)[word] & make_word_mask(word, box.x0, box.x1);
            if (solid == 0) continue;
            const int left = word * 64;
            std::uint64_t double_counted = 0;
            visit_prior_tiles(
                tile, intersect_boxes(box, {left, y, left + 64, y + 1}),
                [&](const Primitive& primitive) {
                    const Transform to_centers = compute_grid_to_grid(mask, *primitive.mask) *
                                                 make_transform({}, {0.5, 0.5});
                    double_counted |= sample_line({primitive.mask->grid, to_centers}, {left, y},
                                                  {1, 0}, solid & ~double_counted);
                    return double_counted == solid;
                });
            for (int x = 0; (x = find_next_column(&double_counted, x, 64, true)) < 64;) {
                const int first = std::exchange(x, find_next_column(&double_counted, x, 64, false));
                visit({left + first, y, left + x, y + 1});
            }
        }
    }
}

OverlapRegion compute_run_region(const MaskInstance& mask, const PixelBox& run,
                                 const Primitive& other) {
    if (other.mask != nullptr)
        return compute_clipped_region(mask, run, *other.mask, other.mask->grid->solid_aabb);
    return swap_operands(compute_clipped_region(*other.shape, mask, run));
}

/// The double-counted region after `a` moves by `translation`. Its position is valid only for a
/// zero translation.
OverlapRegion compute_after_translation(PrimitiveInSet a, Vec2 translation, PrimitiveInSet b) {
    const TranslatedPrimitive moved_a(a.primitive, translation);
    const TranslatedPrimitive moved_b(b.primitive, -translation);
    OverlapRegion total;
    OverlapRegion in_both;
    for_each_double_counted_run(
        a, moved_b.get_primitive().compute_aabb(), [&](const PixelBox& run) {
            const MaskInstance& mask = *a.primitive.mask;
            total.add(compute_run_region(mask, run, moved_b.get_primitive()));
            const Rect area =
                translate_aabb(transform_aabb(mask.to_world, to_rect(run)), translation);
            for_each_double_counted_run(b, area, [&](const PixelBox& other_run) {
                in_both.add(
                    compute_clipped_region(mask, run, *moved_b.get_primitive().mask, other_run));
            });
        });
    for_each_double_counted_run(
        b, moved_a.get_primitive().compute_aabb(), [&](const PixelBox& run) {
            total.add(
                swap_operands(compute_run_region(*b.primitive.mask, run, moved_a.get_primitive())));
        });
    total.remove(in_both);
    return total;
}

}  // namespace

OverlapRegion compute_double_counted_area(PrimitiveInSet a, PrimitiveInSet b,
                                          const MaskInstance* sampled) {
    const double margin = sampled != nullptr ? sampled->max_scale : 0;
    if (find_candidate_pixels(a, inflate_aabb(b.primitive.compute_aabb(), margin)).empty() &&
        find_candidate_pixels(b, inflate_aabb(a.primitive.compute_aabb(), margin)).empty())
        return {};
    OverlapRegion double_counted = compute_after_translation(a, {}, b);
    if (sampled != nullptr) {
        const auto compute_decrease = [&](Vec2 pixels) {
            const Vec2 step = get_linear_part(sampled->to_world) * pixels;
            return (compute_after_translation(a, -step, b).area -
                    compute_after_translation(a, step, b).area) /
                   2;
        };
        double_counted.negative_area_gradient =
            transpose(sampled->to_grid) * Vec2{compute_decrease({1, 0}), compute_decrease({0, 1})};
    }
    return double_counted;
}

}  // namespace urto::detail
