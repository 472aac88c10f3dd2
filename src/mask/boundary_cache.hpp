#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "mask/boundary.hpp"

namespace urto::detail {

/// A mask's traced chunks, in storage that the mask reserves. The first query that needs a chunk
/// traces it, so building or editing a mask pays nothing for the hierarchy. Any number of threads
/// may call `get_chunk` at once.
class BoundaryCache {
  public:
    constexpr BoundaryCache() = default;
    /// Sizes the cache for a mask. It takes more than `byte_budget` only to fit a plain outline,
    /// and then at most `max_bytes`.
    BoundaryCache(int width, int height, std::ptrdiff_t byte_budget, std::ptrdiff_t max_bytes);

    std::size_t get_word_count() const;
    /// `words` must have `get_word_count()` elements, and need not be initialized.
    void attach_storage(std::uint64_t* words);
    /// Discards the chunks whose boundary a change to these pixels may affect.
    void invalidate(const PixelBox& changed);

    /// The chunk that holds `pixel`; `std::nullopt` if its boundary exceeds the capacity. While
    /// another thread is tracing it, the same leaves are traced into `scratch`.
    std::optional<BoundaryChunk> get_chunk(const BitGrid& grid, Pixel pixel,
                                           std::span<LeafGroup> scratch) const {
        const Pixel cell{pixel.x >> BoundaryChunk::side_bits, pixel.y >> BoundaryChunk::side_bits};
        const int index = cell.y * columns_ + cell.x;
        const Pixel origin{cell.x << BoundaryChunk::side_bits, cell.y << BoundaryChunk::side_bits};
        const auto header =
            std::bit_cast<Header>(std::atomic_ref(headers_[index]).load(std::memory_order_acquire));
        if (header.state != State::traced) [[unlikely]]
            return header.state == State::overflowed ? std::nullopt
                                                     : trace_chunk(grid, index, origin, scratch);
        return BoundaryChunk{get_groups(index),
                             header.leaf_count,
                             origin,
                             {origin.x + header.min_x, origin.y + header.min_y,
                              origin.x + header.max_x + 1, origin.y + header.max_y + 1}};
    }

  private:
    enum class State : std::uint8_t { stale, tracing, traced, overflowed };

    /// One word, so that a single store publishes a chunk. All zeros is stale.
    struct Header {
        State state = State::stale;
        std::uint8_t unused = 0;
        std::uint16_t leaf_count = 0;
        std::uint8_t min_x = 0;
        std::uint8_t min_y = 0;
        std::uint8_t max_x = 0;
        std::uint8_t max_y = 0;
    };

    std::ptrdiff_t get_chunk_count() const { return std::ptrdiff_t{columns_} * rows_; }
    LeafGroup* get_groups(std::ptrdiff_t index) const {
        return reinterpret_cast<LeafGroup*>(headers_ + get_chunk_count()) + index * capacity_;
    }
    std::optional<BoundaryChunk> trace_chunk(const BitGrid& grid, int index, Pixel origin,
                                             std::span<LeafGroup> scratch) const;

    /// One header per chunk, and then `capacity_` groups per chunk.
    std::uint64_t* headers_ = nullptr;
    std::uint8_t columns_ = 0;
    std::uint8_t rows_ = 0;
    std::uint8_t capacity_ = 0;
};

}  // namespace urto::detail
