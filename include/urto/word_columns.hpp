#pragma once

// The memory layout of `pygame.mask.Mask`, and the scan order that follows from it. Pixel (x, y) is
// bit `x % 64` of word `x / 64 * height + y`.

#include <cstdint>
#include <optional>
#include <span>

#include <urto/geometry.hpp>
#include <urto/lazy_mask.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

// Both fail if `words` has fewer than `(width + 63) / 64 * height` items.

/// Bits past the width are ignored.
Result<Mask> read_word_columns(std::span<const std::uint64_t> words, int width, int height);
Status write_word_columns(const Mask& mask, std::span<std::uint64_t> words);

namespace detail {
/// `pixel` is the result of `a.overlap_pixel(b, offset)`.
Pixel apply_scan_order(LazyMask& a, LazyMask& b, Pixel offset, Pixel pixel);
}  // namespace detail

/// As `overlap_pixel`, but returns the pixel that pygame's `overlap` does. That scans bands of
/// columns from left to right, and each band row by row. A band ends at every 64th column of either
/// mask.
inline std::optional<Pixel> find_first_overlap(LazyMask& a, LazyMask& b, Pixel offset) {
    const std::optional<Pixel> pixel = a.overlap_pixel(b, offset);
    if (!pixel) return std::nullopt;
    return detail::apply_scan_order(a, b, offset, *pixel);
}

}  // namespace urto
