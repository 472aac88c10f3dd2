#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <urto/contact.hpp>

#include "geometry/tolerance.hpp"
#include "query/contact/boundary_integral.hpp"
#include "query/contact/double_counted_area.hpp"
#include "query/contact/mask_contact.hpp"
#include "query/contact/overlap_region.hpp"
#include "query/overlap/mask_overlap.hpp"
#include "query/overlap/penetrating_pair.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/traversal/candidate_blocks.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto {
namespace {

using namespace detail;

/// Whether `a` is the reference frame. Independent of operand order.
bool is_reference(const Primitive& a, const Primitive& b) {
    if (a.mask != nullptr && b.mask != nullptr) {
        // The finer mask, then the more axis-aligned, so that tile flips do not affect the choice.
        const auto get_skew = [](const Transform& m) { return std::abs(m.a * m.b); };
        const double skew_a = get_skew(a.mask->to_world);
        const double skew_b = get_skew(b.mask->to_world);
        // Rotated masks usually differ first here, with an unpredictable order.
        if (a.mask->max_scale == b.mask->max_scale && skew_a != skew_b) return skew_a < skew_b;
        const auto key = [&](const MaskInstance& mask) {
            const Transform& m = mask.to_world;
            return std::tuple(mask.max_scale, get_skew(m), m.tx, m.ty, m.a, m.b, m.c, m.d);
        };
        return key(*a.mask) <= key(*b.mask);
    }
    if (a.mask != nullptr || b.mask != nullptr) return a.mask == nullptr;
    if (a.shape->radius() != b.shape->radius()) return a.shape->radius() < b.shape->radius();
    return !std::ranges::lexicographical_compare(
        b.shape->vertices(), a.shape->vertices(),
        [](Vec2 p, Vec2 q) { return compare_with_tolerance(p, q, 0) < 0; });
}

Vec2 to_vector(std::int64_t x, std::int64_t y) {
    return {static_cast<double>(x), static_cast<double>(y)};
}

/// The negative area gradient in the world, if each pixel that `slopes` counts has `pixel_area`.
Vec2 compute_smooth_gradient(const AreaSlopes& slopes, double pixel_area,
                             const MaskInstance& mask) {
    return transpose(mask.to_grid) * to_vector(slopes.x, slopes.y) * (pixel_area / 2);
}

/// The region made of the same `part` of each of some pixels.
OverlapRegion make_region(const SharedPixels& pixels, const Rect& part, const MaskInstance& mask) {
    const Mat2 axes = get_linear_part(mask.to_world);
    const double part_area = part.width() * part.height() * std::abs(determinant(axes));
    const auto count = static_cast<double>(pixels.count);
    OverlapRegion shared;
    shared.negative_area_gradient = compute_smooth_gradient(pixels.slopes, part_area, mask);
    if (pixels.count == 0) return shared;
    shared.area = count * part_area;
    shared.centroid =
        mask.to_world * (to_vector(pixels.column_sum, pixels.row_sum) / count + get_center(part));
    const Rect first = transform_aabb(mask.to_world, part);
    shared.bounds = {first.min + pixels.corners.min, first.max + pixels.corners.max};
    return shared;
}

/// Whether `m` is a signed permutation, to within rounding.
bool is_grid_aligned(const Mat2& m) {
    const auto has_magnitude = [](double value, double size) {
        return std::abs(std::abs(value) - size) < unit_epsilon;
    };
    return (has_magnitude(m.a, 1) && has_magnitude(m.d, 1) && has_magnitude(m.b, 0) &&
            has_magnitude(m.c, 0)) ||
           (has_magnitude(m.a, 0) && has_magnitude(m.d, 0) && has_magnitude(m.b, 1) &&
            has_magnitude(m.c, 1));
}

/// Splits each pixel of `source` into up to four parts, each inside one pixel of `target`.
OverlapRegion compute_aligned_region(const MaskInstance& source, const MaskInstance& target,
                                     const Mat2& to_target) {
    const Vec2 origin =
        source.to_grid * (get_translation(target.to_world) - get_translation(source.to_world));
    if (!(max_abs(origin) <= 4 * Mask::max_side)) return {};

    const Pixel integer_offset{
        static_cast<int>(origin.x + grid_alignment_epsilon + 4 * Mask::max_side) -
            4 * Mask::max_side,
        static_cast<int>(origin.y + grid_alignment_epsilon + 4 * Mask::max_side) -
            4 * Mask::max_side};
    Vec2 fraction = origin - to_point(integer_offset);
    fraction = {fraction.x < grid_alignment_epsilon ? 0 : fraction.x,
                fraction.y < grid_alignment_epsilon ? 0 : fraction.y};
    const bool is_axis_aligned =
        to_target.a > 0.5 && to_target.d > 0.5 && source.to_world.b == 0 && source.to_world.c == 0;
    const PixelBox region = is_axis_aligned ? PixelBox{} : find_nearby_pixels(source, target);
    if (!is_axis_aligned && region.empty()) return {};
    OverlapRegion total;
    for (int j = 0; j <= (fraction.y > 0 ? 1 : 0); ++j) {
        for (int i = 0; i <= (fraction.x > 0 ? 1 : 0); ++i) {
            const Pixel shift{-integer_offset.x - i, -integer_offset.y - j};
            const SharedPixels pixels =
                is_axis_aligned
                    ? count_shared_pixels(source, *target.grid, shift.x, shift.y)
                    : sample_shared_pixels(source, region, *target.grid,
                                           make_transform(to_target, to_target * to_point(shift)));
            const Rect part{{i == 0 ? fraction.x : 0, j == 0 ? fraction.y : 0},
                            {i == 0 ? 1 : fraction.x, j == 0 ? 1 : fraction.y}};
            total.add(make_region(pixels, part, source));
        }
    }
    return total;
}

OverlapRegion compute_unaligned_region(const MaskInstance& source, const MaskInstance& target,
                                       bool may_overlap) {
    auto [shared, slopes, has_covered_center] = integrate_boundary(source, target, may_overlap);
    if (!can_sample(source, target)) return shared;
    // Central differences give a smoother normal than the edges do, but a thin overlap may lie
    // between their samples.
    const double pixel_area = std::abs(determinant(get_linear_part(source.to_world)));
    const Vec2 smooth = compute_smooth_gradient(slopes, pixel_area, source);
    if (!may_overlap || has_covered_center || dot(smooth, shared.negative_area_gradient) > 0)
        shared.negative_area_gradient = smooth;
    return shared;
}

OverlapRegion compute_region_by_runs(const MaskInstance& coarse, const MaskInstance& fine) {
    const PixelBox box = find_nearby_pixels(coarse, fine);
    OverlapRegion total;
    for (int y = box.y0; y < box.y1; ++y) {
        const std::uint64_t* row = coarse.grid->row(y);
        for (int x = box.x0; (x = find_next_column(row, x, box.x1, true)) < box.x1;) {
            const int first = std::exchange(x, find_next_column(row, x, box.x1, false));
            total.add(
                compute_clipped_region(coarse, {first, y, x, y + 1}, fine, fine.grid->solid_aabb));
        }
    }
    return total;
}

/// A tiny region for two overlapping primitives whose clipped area is zero: the chords of an arc
/// miss, or a shape has no width.
OverlapRegion make_degenerate_contact(const Primitive& a, const Primitive& b) {
    const ElementPairContext pairs(a, {}, b);
    const ElementPair elements = find_penetrating_pair(pairs, {}, 0).value_or(ElementPair{});
    const MinkowskiDifference::SignedDistance gap = pairs.difference.compute_signed_distance(
        pairs.get_relative_position(elements.a, elements.b));
    const double side = pairs.pixel * penetration_threshold;
    const Vec2 point = pairs.find_shared_point(elements.a, elements.b);
    return {side * side, point, make_aabb(point, {side / 2, side / 2}), gap.normal * side};
}

/// `a` is the reference. Masks that do not overlap may have a gradient, as a one-pixel translation
/// may make them overlap, and an area that is shallower than `penetration_threshold`.
OverlapRegion compute_mask_region(const MaskInstance& a, const MaskInstance& b, bool may_overlap) {
    const Mat2 to_target = b.to_grid * get_linear_part(a.to_world);
    if (is_grid_aligned(to_target)) return compute_aligned_region(a, b, to_target);
    if (can_integrate_boundary(to_target)) return compute_unaligned_region(a, b, may_overlap);
    return swap_operands(compute_region_by_runs(b, a));
}

/// The same for any primitives.
OverlapRegion compute_pair_region(const Primitive& a, const Primitive& b, bool is_overlapping) {
    OverlapRegion shared;
    if (a.mask != nullptr) {
        shared = compute_mask_region(*a.mask, *b.mask, is_overlapping);
    } else if (is_overlapping) {
        shared = b.mask != nullptr
                     ? compute_clipped_region(*a.shape, *b.mask, b.mask->grid->solid_aabb)
                     : compute_clipped_region(*a.shape, *b.shape);
    }
    return shared.area > 0 || !is_overlapping ? shared : make_degenerate_contact(a, b);
}

/// Whether the intersection `shared` of two masks is too large for masks that do not overlap.
/// Theirs lies within `penetration_threshold` of the grid lines of either mask.
bool is_proof_of_overlap(const OverlapRegion& shared, const MaskInstance& a,
                         const MaskInstance& b) {
    if (!(shared.area > 0)) return false;
    const double error = compute_rounding_error(shared.bounds.max, a.min_pixel_size);
    const double width = shared.bounds.width() + error;
    const double height = shared.bounds.height() + error;
    // An upper bound on the length of the grid lines of `a` in the bounds.
    const double line_length =
        width * height * (a.columns_per_unit + a.rows_per_unit) + 2 * (width + height);
    // The strips are two thresholds wide. The other factor of 2 covers rounding.
    return shared.area > 4 * compute_threshold_length(a, b) * line_length;
}

/// `compute_pair_region` if two masks overlap. The region usually decides that, which saves a
/// traversal.
std::optional<OverlapRegion> compute_region_if_overlapping(const Primitive& a, const Primitive& b) {
    OverlapRegion shared = compute_mask_region(*a.mask, *b.mask, true);
    if (is_proof_of_overlap(shared, *a.mask, *b.mask)) return shared;
    if (!primitives_overlap(a, b)) return std::nullopt;
    return shared.area > 0 ? shared : make_degenerate_contact(a, b);
}

OverlapRegion remove_area(const OverlapRegion& region) {
    return {.negative_area_gradient = region.negative_area_gradient};
}

/// Whether `compute_pair_region` takes the gradient by central differences.
bool has_smooth_gradient(const MaskInstance& a, const MaskInstance& b) {
    const Mat2 to_target = b.to_grid * get_linear_part(a.to_world);
    return is_grid_aligned(to_target) || (can_integrate_boundary(to_target) && can_sample(a, b));
}

/// The part of `compute_pair_region` that is also counted for other tiles.
OverlapRegion compute_pair_double_count(PrimitiveInSet a, PrimitiveInSet b, bool has_area) {
    const MaskInstance* mask = a.primitive.mask;
    const bool is_sampled = mask != nullptr && has_smooth_gradient(*mask, *b.primitive.mask);
    if (!has_area && !is_sampled) return {};
    const OverlapRegion double_counted =
        compute_double_counted_area(a, b, is_sampled ? mask : nullptr);
    return has_area ? double_counted : remove_area(double_counted);
}

/// Whether the body of `a` overlaps that of `b`. A collider that is not a world is one body.
bool do_bodies_overlap(PrimitiveInSet a, PrimitiveInSet b) {
    return visit_primitive_pairs(
        a.set, b.set, 0, [&](const Primitive& first, const Primitive& second) {
            return first.body == a.primitive.body && second.body == b.primitive.body &&
                   primitives_overlap(first, second);
        });
}

/// The normal when one collider contains the other, so that the area gradient is zero.
Vec2 compute_containment_normal(const Rect& a, const Rect& b) {
    const Vec2 offset = get_center(a) - get_center(b);
    if (offset != Vec2{}) return normalize(offset);
    return {0, static_cast<double>(compare_with_tolerance(a.max - a.min, b.max - b.min, 0))};
}

Contact make_contact(const OverlapRegion& total, const PrimitiveSet& a, const PrimitiveSet& b) {
    Contact result;
    result.area = total.area;
    result.bounds = total.bounds;
    result.centroid = total.centroid;
    const double squared_gradient = dot(total.negative_area_gradient, total.negative_area_gradient);
    result.normal = squared_gradient > min_squared_normal_sum * total.area
                        ? total.negative_area_gradient / std::sqrt(squared_gradient) + Vec2{}
                        : compute_containment_normal(a.compute_aabb(), b.compute_aabb());
    return result;
}

std::optional<Contact> find_compound_contact(const PrimitiveSet& set_a, const PrimitiveSet& set_b) {
    OverlapRegion total;
    OverlapRegion double_counted;
    BodyId body{};
    Pixel cell{};
    double max_area = 0;
    const auto add = [&](const Primitive& first, const Primitive& second, bool is_overlapping) {
        const bool is_first_reference = is_reference(first, second);
        const OverlapRegion part =
            is_first_reference ? compute_pair_region(first, second, is_overlapping)
                               : swap_operands(compute_pair_region(second, first, is_overlapping));
        // A tile that penetrates by less than the threshold counts if its map overlaps elsewhere,
        // as that part of a single mask would.
        const bool has_area =
            is_overlapping ||
            (part.area > 0 &&
             (!(first.body || second.body) || do_bodies_overlap({first, set_a}, {second, set_b})));
        total.add(has_area ? part : remove_area(part));
        if (first.oversized || second.oversized) {
            double_counted.add(
                is_first_reference
                    ? compute_pair_double_count({first, set_a}, {second, set_b}, has_area)
                    : swap_operands(
                          compute_pair_double_count({second, set_b}, {first, set_a}, has_area)));
        }
        if (is_overlapping &&
            (part.area > max_area ||
             (part.area == max_area && std::tie(second.body, second.cell.y, second.cell.x) <
                                           std::tie(body, cell.y, cell.x)))) {
            max_area = part.area;
            body = second.body;
            cell = second.cell;
        }
        return false;
    };
    double margin = 0;
    if (!visit_primitive_pairs(
            set_a, set_b, 0, [&](const Primitive& first, const Primitive& second) {
                if (first.mask != nullptr && second.mask != nullptr)
                    margin = std::max(first.mask->max_scale, second.mask->max_scale);
                return primitives_overlap(first, second);
            })) {
        return std::nullopt;
    }
    visit_primitive_pairs(set_a, set_b, margin,
                          [&](const Primitive& first, const Primitive& second) {
                              return add(first, second, primitives_overlap(first, second));
                          });
    total.remove(double_counted);
    Contact result = make_contact(total, set_a, set_b);
    result.body = body;
    result.cell = cell;
    return result;
}

}  // namespace

std::optional<Contact> contact(Collider a, Collider b) {
    const PrimitiveSet set_a(a);
    const PrimitiveSet set_b(b);
    const Primitive* first = set_a.get_single();
    const Primitive* second = set_b.get_single();
    if (first == nullptr || second == nullptr) return find_compound_contact(set_a, set_b);
    const std::optional<bool> is_overlapping =
        first->mask != nullptr && second->mask != nullptr
            ? test_overlap_unless_close(*first->mask, *second->mask)
            : primitives_overlap(*first, *second);
    if (is_overlapping == false) return std::nullopt;
    // Indexed, as a branch on the order is unpredictable.
    const std::array operands{second, first};
    const auto index = static_cast<std::size_t>(is_reference(*first, *second));
    const Primitive& reference = *operands[index];
    const Primitive& other = *operands[index ^ 1];
    std::optional<OverlapRegion> shared = is_overlapping == true
                                              ? compute_pair_region(reference, other, true)
                                              : compute_region_if_overlapping(reference, other);
    if (!shared) return std::nullopt;
    shared->negative_area_gradient = shared->negative_area_gradient * std::array{-1.0, 1.0}[index];
    return make_contact(*shared, set_a, set_b);
}

}  // namespace urto
