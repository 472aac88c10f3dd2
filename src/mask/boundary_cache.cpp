#include "mask/boundary_cache.hpp"

#include <algorithm>

#include "mask/bit_grid.hpp"

namespace urto::detail {

BoundaryCache::BoundaryCache(int width, int height, std::ptrdiff_t byte_budget,
                             std::ptrdiff_t max_bytes)
    : columns_(static_cast<std::uint8_t>(((width - 1) >> BoundaryChunk::side_bits) + 1)),
      rows_(static_cast<std::uint8_t>(((height - 1) >> BoundaryChunk::side_bits) + 1)) {
    constexpr int side = 1 << BoundaryChunk::side_bits;
    constexpr int pixels_per_group = 64;
    const Pixel size{std::min(width, side), std::min(height, side)};
    const int outline = std::min(2 * (size.x + size.y), size.x * size.y) / pixels_per_group + 1;
    // Real art rarely has more than an eighth of its pixels on the boundary.
    const int ample =
        std::min(outline + 2 + size.x * size.y / (8 * pixels_per_group), BoundaryChunk::max_groups);
    const auto count_groups = [&](std::ptrdiff_t bytes) {
        return (bytes / get_chunk_count() - 2 * std::ptrdiff_t{sizeof(Header)}) /
               std::ptrdiff_t{sizeof(LeafGroup)};
    };
    const std::ptrdiff_t least = std::clamp<std::ptrdiff_t>(count_groups(max_bytes), 0, outline);
    capacity_ = static_cast<std::uint8_t>(
        std::clamp<std::ptrdiff_t>(count_groups(byte_budget), least, ample));
}

std::size_t BoundaryCache::get_word_count() const {
    const auto chunk_count = static_cast<std::size_t>(get_chunk_count());
    return chunk_count + (chunk_count * capacity_ * sizeof(LeafGroup) + 7) / 8;
}

void BoundaryCache::attach_storage(std::uint64_t* words) {
    headers_ = words;
    std::fill_n(headers_, get_chunk_count(), 0);
}

void BoundaryCache::invalidate(const PixelBox& changed) {
    constexpr int bits = BoundaryChunk::side_bits;
    const PixelBox cells = intersect_boxes({(changed.x0 - 1) >> bits, (changed.y0 - 1) >> bits,
                                            (changed.x1 >> bits) + 1, (changed.y1 >> bits) + 1},
                                           {0, 0, columns_, rows_});
    for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) headers_[y * columns_ + x] = 0;
    }
}

std::optional<BoundaryChunk> BoundaryCache::trace_chunk(const BitGrid& grid, int index,
                                                        Pixel origin,
                                                        std::span<LeafGroup> scratch) const {
    constexpr int side = 1 << BoundaryChunk::side_bits;
    const PixelBox box =
        intersect_boxes({origin.x, origin.y, origin.x + side, origin.y + side}, grid.solid_aabb);
    const std::atomic_ref word(headers_[index]);
    std::uint64_t stale = 0;
    if (!word.compare_exchange_strong(stale, std::bit_cast<std::uint64_t>(Header{State::tracing})))
        return trace_boundary(grid, box, scratch.first(capacity_));

    const std::optional<BoundaryChunk> chunk =
        trace_boundary(grid, box, {get_groups(index), capacity_});
    Header header{State::overflowed};
    if (chunk) {
        header = {State::traced,
                  0,
                  static_cast<std::uint16_t>(chunk->leaf_count),
                  static_cast<std::uint8_t>(chunk->box.x0),
                  static_cast<std::uint8_t>(chunk->box.y0),
                  static_cast<std::uint8_t>(chunk->box.x1 - 1),
                  static_cast<std::uint8_t>(chunk->box.y1 - 1)};
    }
    word.store(std::bit_cast<std::uint64_t>(header), std::memory_order_release);
    return chunk;
}

}  // namespace urto::detail
