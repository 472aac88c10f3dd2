#include <urto/word_columns.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

#include "base/bits.hpp"
#include "base/errors.hpp"
#include "edit/scan_band.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

Status check_word_count(std::size_t word_count, int width, int height) {
    const int required_count = (width + 63) / 64 * height;
    if (word_count >= static_cast<std::size_t>(required_count)) return {};
    return detail::invalid_argument_error(
        "words.size() is {}, but must be at least {} for a {}x{} mask",
        {word_count, required_count, width, height});
}

}  // namespace

Result<Mask> read_word_columns(std::span<const std::uint64_t> words, int width, int height) {
    if (const Status status = detail::check_size(width, height); !status) return status.error();
    if (const Status status = check_word_count(words.size(), width, height); !status)
        return status.error();
    return detail::build_mask(width, height, [&](detail::MaskStorage& storage) {
        auto word = words.begin();
        for (int column = 0; column * 64 < width; ++column) {
            const std::uint64_t valid_bits = detail::make_word_mask(column, 0, width);
            for (int y = 0; y < height; ++y) storage.writable_row(y)[column] = *word++ & valid_bits;
        }
    });
}

Status write_word_columns(const Mask& mask, std::span<std::uint64_t> words) {
    const detail::BitGrid& grid = *detail::Access::get_storage(mask);
    if (Status status = check_word_count(words.size(), grid.width, grid.height); !status)
        return status;
    auto word = words.begin();
    for (int column = 0; column * 64 < grid.width; ++column) {
        for (int y = 0; y < grid.height; ++y) *word++ = grid.row(y)[column];
    }
    return {};
}

// `pixel` is the first in a word column of `a`, which pygame splits at the word boundary of `b`.
Pixel detail::apply_scan_order(LazyMask& a, LazyMask& b, Pixel offset, Pixel pixel) {
    const int word_first = pixel.x & -64;
    const int split = get_scan_band(pixel.x, offset.x).first;
    if (split == word_first || split == offset.x) return pixel;
    const BitGrid& grid_a = *Access::get_storage(a.mask());
    const BitGrid& grid_b = *Access::get_storage(b.mask());
    const int word_index_b = (split - offset.x) / 64 - 1;
    const int shift = 64 - (split - word_first);
    const int bottom = std::min(grid_a.solid_aabb.y1, grid_b.solid_aabb.y1 + offset.y);
    for (int y = pixel.y + 1; y < bottom; ++y) {
        const std::uint64_t shared =
            grid_a.row(y)[word_first / 64] & (grid_b.row(y - offset.y)[word_index_b] >> shift);
        if (shared != 0) return {word_first + std::countr_zero(shared), y};
    }
    return pixel;
}

}  // namespace urto
