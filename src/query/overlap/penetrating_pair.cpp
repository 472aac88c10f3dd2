#include "query/overlap/penetrating_pair.hpp"

#include "query/traversal/candidate_blocks.hpp"
#include "query/traversal/pixel_pair.hpp"
#include "query/traversal/span_scan.hpp"

namespace urto::detail {
namespace {

/// Rounds toward zero. The clamp is far outside any mask, so its branches are predictable.
int truncate_coordinate(double value) {
    return clamp_to_int(value, -2 * Mask::max_side, 2 * Mask::max_side);
}

/// The first pixels of `source` and of `target` that penetrate by more than `depth`, by the
/// separating-axis test of `PixelPair`.
std::optional<ElementPair> find_pixel_pair(const MaskInstance& source, const MaskInstance& target,
                                           double depth) {
    constexpr Vec2 half{0.5, 0.5};
    const Transform to_target = compute_grid_to_grid(source, target);
    const Mat2 to_source = source.to_grid * get_linear_part(target.to_world);
    const Vec2 source_limit =
        half + transform_half_extents(to_source, half) - length_to_pixels(depth, source);
    const Vec2 target_limit = half + transform_half_extents(get_linear_part(to_target), half) -
                              length_to_pixels(depth, target);
    // In these coordinates pixel (i, j) of `target` is centered on (i, j).
    const Vec2 first_center = to_target * half - half;
    const BitGrid& grid = *target.grid;
    const PixelBox& solid = grid.solid_aabb;
    std::optional<ElementPair> found;
    const auto test_pixel = [&](int x, int y) {
        const Vec2 center = get_linear_part(to_target) * to_point({x, y}) + first_center;
        const auto test_pair = [&](int i, int j) {
            const Vec2 gap = to_source * Vec2{i - center.x, j - center.y};
            if (!(std::max(std::abs(gap.x) - source_limit.x, std::abs(gap.y) - source_limit.y) < 0))
                return false;
            found = ElementPair{{x, y}, {i, j}};
            return true;
        };
        // Truncation rounds the low ends down and the high ends up.
        const Vec2 low = center - target_limit;
        const Vec2 high = center + target_limit;
        const PixelBox box =
            intersect_boxes(solid, {truncate_coordinate(low.x + 1), truncate_coordinate(low.y + 1),
                                    solid.x1 - truncate_coordinate(solid.x1 - high.x),
                                    solid.y1 - truncate_coordinate(solid.y1 - high.y)});
        if (box.empty()) return false;
        if (box.width() > 8 || box.height() > 8) {
            const RowSpans footprint({compute_pixel_corners(to_target, x, y), 0}, Transform{});
            return visit_solid_under_shape(grid, footprint, box, 0, test_pair);
        }
        const BitBlock8x8 covered = grid.levels[0].load_block(box.x0, box.y0) &
                                    make_column_mask(box.width()) & make_row_mask(box.height());
        return visit_block_bits(box.x0, box.y0, covered, test_pair);
    };
    visit_candidate_blocks(
        source, target, [&](int x, int y, BitBlock8x8 candidates, BitBlock8x8 center_covered) {
            // Deeper pixels go first.
            const BitBlock8x8 inner = center_covered & center_covered << 1 & center_covered >> 1 &
                                      center_covered << 8 & center_covered >> 8;
            while (candidates != 0) {
                BitBlock8x8 pixels = candidates & center_covered;
                pixels = pixels != 0 ? pixels : candidates;
                pixels = (pixels & inner) != 0 ? pixels & inner : pixels;
                const int bit = std::countr_zero(pixels);
                if (test_pixel(x + (bit & 7), y + (bit >> 3))) return true;
                candidates ^= BitBlock8x8{1} << bit;
            }
            return false;
        });
    return found;
}

double compute_depth(const ElementPairContext& pairs, const ElementPair& pair, Vec2 translation) {
    const Vec2 position = pairs.get_relative_position(pair.a, pair.b) + translation;
    return -pairs.difference.compute_signed_distance(position).distance;
}

/// Searches the pixels under the shape of `pairs`, with its width scaled by `scale`.
std::optional<ElementPair> find_under_shape(const ElementPairContext& pairs, Vec2 translation,
                                            double depth, double scale) {
    const bool is_a_shape = pairs.a.mask == nullptr;
    const ConvexElements& shape = is_a_shape ? pairs.a : pairs.b;
    const MaskInstance& mask = is_a_shape ? *pairs.b.mask : *pairs.a.mask;
    Transform to_mask =
        make_transform({}, is_a_shape ? translation - pairs.gap : pairs.gap - translation);
    if (shape.radius == 0 && scale < 1) {
        Vec2 sum;
        for (const Vec2 vertex : shape.vertices()) sum += vertex;
        const Vec2 center = sum / static_cast<double>(shape.vertices().size());
        to_mask = to_mask * make_transform({scale, 0, 0, scale}, center * (1 - scale));
    }
    const RowSpans spans({shape.vertices(), shape.radius * scale},
                         make_transform(mask.to_grid, {}) * to_mask);
    // Negative at depth 0, so that a point or a segment on a pixel edge is found.
    const double inset = std::min(depth / (4 * mask.max_scale), 0.25) - unit_epsilon;
    std::optional<ElementPair> found;
    visit_solid_under_shape(*mask.grid, spans, mask.grid->solid_aabb, inset, [&](int x, int y) {
        const ElementPair pair = is_a_shape ? ElementPair{{}, {x, y}} : ElementPair{{x, y}, {}};
        if (compute_depth(pairs, pair, translation) >= depth) found = pair;
        return found.has_value();
    });
    return found;
}

}  // namespace

std::optional<ElementPair> find_penetrating_pair(const MaskInstance& a, const MaskInstance& b,
                                                 double depth) {
    // The finer mask fits the sampling window; at a large ratio, the coarser has far fewer pixels.
    const bool is_a_finer = a.max_scale <= b.max_scale;
    if (is_a_finer == (is_a_finer ? can_sample(a, b) : can_sample(b, a)))
        return find_pixel_pair(a, b, depth);
    const std::optional<ElementPair> swapped = find_pixel_pair(b, a, depth);
    return swapped ? std::optional(ElementPair{swapped->b, swapped->a}) : std::nullopt;
}

std::optional<ElementPair> find_penetrating_pair(const ElementPairContext& pairs, Vec2 translation,
                                                 double depth) {
    if (pairs.a.mask != nullptr && pairs.b.mask != nullptr) {
        const Vec2 shift = pairs.a.origin - get_translation(pairs.a.mask->to_world);
        return find_penetrating_pair(translate_instance(*pairs.a.mask, translation + shift),
                                     *pairs.b.mask, depth);
    }
    if (pairs.a.mask != nullptr || pairs.b.mask != nullptr)
        return find_under_shape(pairs, translation, depth, 1);
    return compute_depth(pairs, {}, translation) >= depth ? std::optional(ElementPair{})
                                                          : std::nullopt;
}

ElementPair deepen_pair(const ElementPairContext& pairs, Vec2 translation, ElementPair pair) {
    if ((pairs.a.mask == nullptr) == (pairs.b.mask == nullptr)) return pair;
    const ConvexElements& shape = pairs.a.mask == nullptr ? pairs.a : pairs.b;
    const double half_width = RoundedPolygon(shape.vertices(), shape.radius).compute_width() / 2;
    for (double erosion = std::max(pairs.pixel / 8, half_width * min_search_fraction);
         erosion < half_width; erosion *= 3) {
        if (compute_depth(pairs, pair, translation) > erosion) continue;
        const auto deeper = find_under_shape(pairs, translation, erosion, 1 - erosion / half_width);
        if (!deeper) break;
        pair = *deeper;
    }
    return pair;
}

}  // namespace urto::detail
