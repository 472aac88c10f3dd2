#pragma once

#include <cstdint>
#include <optional>

#include <urto/geometry.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

namespace detail {

struct BitGrid;

/// 1 in 16.16 fixed point.
inline constexpr std::int64_t fixed_16_one = 1 << 16;

/// Nearest-neighbor scaling along one axis.
struct AxisScale {
    /// The length after scaling.
    int length = 0;
    std::int64_t start = fixed_16_one / 2;
    std::int64_t step = fixed_16_one;

    std::int64_t get_source_index(std::int64_t index) const { return (start + index * step) >> 16; }
};

/// Pixel (x, y) is the pixel of the scaled source at the 16.16 coordinates
/// `(u + cos x - sin y, v + sin x + cos y)`.
struct RotationMapping {
    const BitGrid* source = nullptr;
    int width = 0;
    int height = 0;
    std::int64_t u = fixed_16_one / 2;
    std::int64_t v = fixed_16_one / 2;
    std::int64_t cos = fixed_16_one;
    std::int64_t sin = 0;
    AxisScale scale_x{};
    AxisScale scale_y{};
    bool is_scaled = false;
};

}  // namespace detail

enum class OverlapSearch {
    /// The first in the scan order of `find_first_overlap` (word_columns.hpp).
    first_pixel,
    any_pixel,
};

/// A nearest-neighbor scaling and rotation of a mask, evaluated on demand. Its size and bits are
/// those of `rotate(scale_by(image, scale), degrees)` in `pygame.transform`. To rotate without
/// resampling, use a `Sprite`.
///
/// It is a view: the source's pixels must outlive it, and it sees edits to them. It ignores the
/// source's frame. Like pygame it calls the C library's `sin` and `cos`, so unlike other results
/// its bits may differ between platforms.
class RotatedMask {
  public:
    /// A mask of no pixels, with no source.
    RotatedMask() = default;
    /// The identity rotation.
    explicit RotatedMask(const Mask& source);

    /// `degrees` is counter-clockwise on screen. A negative scale flips. Fails if an argument is
    /// not finite, or a side exceeds `Mask::max_side`.
    static Result<RotatedMask> create(const Mask& source, double degrees, Vec2 scale = {1, 1});

    bool has_source() const { return mapping_.source != nullptr; }
    int width() const { return mapping_.width; }
    int height() const { return mapping_.height; }

    Mask rasterize() const;

    /// A pixel that is solid in both, with pixel (0, 0) of `other` at `offset`. It rasterizes
    /// neither mask, and does not allocate.
    std::optional<Pixel> find_overlap(const RotatedMask& other, Pixel offset,
                                      OverlapSearch search = OverlapSearch::first_pixel) const;

  private:
    detail::RotationMapping mapping_{};
};

}  // namespace urto
