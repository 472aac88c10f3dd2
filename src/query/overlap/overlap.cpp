#include <algorithm>
#include <array>

#include <urto/overlap.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "query/overlap/mask_overlap.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "query/traversal/primitive_set.hpp"

namespace urto {

using namespace detail;

bool overlaps(const Sprite& a, const Sprite& b) {
    const Pixel* offset_a = Access::get_aligned_offset(a);
    const Pixel* offset_b = Access::get_aligned_offset(b);
    if (offset_a == nullptr || offset_b == nullptr)
        return masks_overlap(Access::get_instance(a), Access::get_instance(b));
    return masks_overlap(*Access::get_instance(a).grid, *Access::get_instance(b).grid,
                         offset_a->x - offset_b->x, offset_a->y - offset_b->y);
}

bool overlaps(Collider a, Collider b) {
    return visit_primitive_pairs(PrimitiveSet(a), PrimitiveSet(b), 0,
                                 [](const Primitive& first, const Primitive& second) {
                                     return primitives_overlap(first, second);
                                 });
}

bool overlaps(Vec2 point, Collider collider) {
    return is_finite_and_bounded(point) && contains_point(PrimitiveSet(collider), point);
}

bool overlaps(Collider collider, Vec2 point) { return overlaps(point, collider); }

Status overlaps(std::span<const Sprite> sprites, std::span<const IndexPair> pairs,
                std::span<std::uint8_t> hits) {
    if (hits.size() < pairs.size()) {
        return invalid_argument_error("hits.size() is {}, but must be at least pairs.size() ({})",
                                      {hits.size(), pairs.size()});
    }
    std::uint32_t max_index = 0;
    for (const IndexPair& pair : pairs) max_index = std::max({max_index, pair.a, pair.b});
    if (!pairs.empty() && max_index >= sprites.size()) {
        return invalid_argument_error("pairs contains sprite index {}, but sprites.size() is {}",
                                      {max_index, sprites.size()});
    }

    // Aligned pairs gain nothing from batching; the pairs between them go to the kernel in batches.
    std::array<InstancePair, 256> batch;
    for (std::size_t start = 0; start < pairs.size();) {
        std::size_t count = 0;
        for (; count < std::min(batch.size(), pairs.size() - start); ++count) {
            const Sprite& a = sprites[pairs[start + count].a];
            const Sprite& b = sprites[pairs[start + count].b];
            if (Access::get_aligned_offset(a) != nullptr &&
                Access::get_aligned_offset(b) != nullptr)
                break;
            batch[count] = {&Access::get_instance(a), &Access::get_instance(b)};
        }
        if (count == 0) {
            hits[start] = overlaps(sprites[pairs[start].a], sprites[pairs[start].b]) ? 1 : 0;
            ++start;
        } else {
            masks_overlap(std::span(batch).first(count), &hits[start]);
            start += count;
        }
    }
    return {};
}

}  // namespace urto
