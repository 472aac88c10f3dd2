#include <urto/overlap.hpp>

#include "mask/access.hpp"
#include "query/traversal/pixel_pair.hpp"

namespace urto {
namespace {

using namespace detail;

/// An extreme pixel of `from`, and the solid pixel of `to` that contains its center.
std::optional<std::pair<Pixel, Pixel>> find_covered_extreme_pixel(const MaskInstance& from,
                                                                  const MaskInstance& to) {
    const Transform to_target = compute_grid_to_grid(from, to);
    const Dop8& dop = from.grid->dop;
    for (std::size_t k = 0; k < dop.extreme_x.size(); ++k) {
        const Vec2 extreme{dop.extreme_x[k], dop.extreme_y[k]};
        const Vec2 point = to_target * extreme;
        if (!(point.x >= 0 && point.y >= 0 && point.x < to.grid->width &&
              point.y < to.grid->height))
            continue;
        const Pixel covering{static_cast<int>(point.x), static_cast<int>(point.y)};
        if (to.grid->at(covering.x, covering.y) && extreme.x != Dop8::unset_coordinate)
            return std::pair{Pixel{static_cast<int>(extreme.x), static_cast<int>(extreme.y)},
                             covering};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Pixel> find_overlapping_pixel(const Sprite& a, const Sprite& b) {
    if (!overlaps(a, b)) return std::nullopt;
    const MaskInstance& instance_a = Access::get_instance(a);
    const MaskInstance& instance_b = Access::get_instance(b);
    if (const auto pair = find_covered_extreme_pixel(instance_a, instance_b)) return pair->first;
    if (const auto pair = find_covered_extreme_pixel(instance_b, instance_a)) return pair->second;

    // Halves the threshold: at the threshold, rounding may differ from the operand order that
    // overlapped.
    MaskInstance lenient = instance_a;
    lenient.min_pixel_size = std::min(instance_a.min_pixel_size, instance_b.min_pixel_size) / 2;
    const Transform a_to_b = compute_grid_to_grid(instance_a, instance_b);
    const PixelPair predicate(lenient, instance_b, a_to_b);
    std::optional<Pixel> found;
    visit_overlapping_pixels(instance_a, instance_b, predicate, [&](Pixel pixel) {
        found = pixel;
        return true;
    });
    return found;
}

}  // namespace urto
