#include "world/broad_phase/hilbert_order.hpp"

#include <array>
#include <utility>

#include "geometry/tolerance.hpp"

namespace urto::detail {
namespace {

/// A Hilbert curve over a 16x16 grid of bins. An orientation has bit 0 set if it swaps x and y, and
/// bit 1 if it mirrors both.
struct Curve {
    /// The rank along the curve of bin `16 y + x`.
    std::array<std::uint8_t, 256> rank{};
    /// By rank: the orientation of the sub-curve inside that bin.
    std::array<std::uint8_t, 256> inner_orientation{};
};

constexpr Curve trace_curve(unsigned outer_orientation) {
    Curve curve;
    for (unsigned bin = 0; bin < 256; ++bin) {
        unsigned orientation = outer_orientation;
        unsigned rank = 0;
        for (int bit = 3; bit >= 0; --bit) {
            unsigned x = ((bin >> bit) ^ (orientation >> 1U)) & 1U;
            unsigned y = ((bin >> (bit + 4)) ^ (orientation >> 1U)) & 1U;
            if ((orientation & 1U) != 0) std::swap(x, y);
            rank = rank * 4 + ((3 * x) ^ y);
            if (y == 0) orientation ^= 1 + 2 * x;
        }
        curve.rank[bin] = static_cast<std::uint8_t>(rank);
        curve.inner_orientation[rank] = static_cast<std::uint8_t>(orientation);
    }
    return curve;
}

constexpr std::array curves{trace_curve(0), trace_curve(1), trace_curve(2), trace_curve(3)};

/// A counting sort by the bins of a grid fitted to the points, recursing into bins larger than a
/// leaf.
void sort_by_bin(std::span<std::uint32_t> indices, LanePoints points, std::uint32_t* scratch,
                 const Curve& curve, int levels_left) {
    Rect aabb = empty_aabb;
    for (const std::uint32_t index : indices)
        aabb = merge_aabbs(aabb, {points[index], points[index]});
    const double side = std::max(aabb.width(), aabb.height());
    if (side < min_divisor) return;
    const double bins_per_unit = 15.999 / side;

    std::array<std::uint32_t, 257> offsets{};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Vec2 bin = (points[indices[i]] - aabb.min) * bins_per_unit;
        const std::uint32_t rank =
            curve.rank[static_cast<int>(bin.y) * 16 + static_cast<int>(bin.x)];
        scratch[i] = indices[i] << 8U | rank;
        ++offsets[rank + 1];
    }
    for (std::size_t rank = 1; rank < 256; ++rank) offsets[rank] += offsets[rank - 1];
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[offsets[scratch[i] & 0xFFU]++] = scratch[i] >> 8U;
    }
    std::uint32_t first = 0;
    for (std::size_t rank = 0; rank < 256; first = offsets[rank++]) {
        if (offsets[rank] - first > BvhNode::width && levels_left > 0) {
            sort_by_bin(indices.subspan(first, offsets[rank] - first), points, scratch,
                        curves[curve.inner_orientation[rank]], levels_left - 1);
        }
    }
}

}  // namespace

void sort_by_hilbert_index(std::span<std::uint32_t> indices, LanePoints points,
                           std::uint32_t* scratch) {
    // Each level is at least 16 times finer, so these span more than a double's precision.
    constexpr int levels = 16;
    if (indices.size() >= BvhNode::width) sort_by_bin(indices, points, scratch, curves[0], levels);
}

}  // namespace urto::detail
