#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <urto/detail/memory.hpp>
#include <urto/mask.hpp>

#include "mask/bit_grid.hpp"
#include "mask/mip_chain.hpp"

namespace urto::detail {

/// Converts a point from a mask's pixel grid to its frame.
inline Vec2 grid_to_frame(const Frame& frame, Vec2 point) {
    return frame.offset + point * frame.pixel_size;
}

/// The storage that a `Mask` shares with its sprites and worlds. Its size, frame and address never
/// change, so a `MaskInstance` stays valid across edits. Only the constructors allocate.
///
/// To change pixels, write to `writable_row` or `get_bitmap`, then call `update_derived_data`.
class MaskStorage : public BitGrid {
  public:
    /// Blank. The size must have passed `check_size`.
    MaskStorage(int width, int height, const Frame& frame);
    /// The same pixels in another frame.
    MaskStorage(const MaskStorage& other, const Frame& frame);

    MaskStorage(const MaskStorage&) = delete;
    MaskStorage& operator=(const MaskStorage&) = delete;
    ~MaskStorage() = default;

    const Frame& frame() const { return frame_; }
    /// The AABB of the frame's bounds and the solid pixels, which may lie outside them after
    /// `grow`.
    Rect compute_outer_bounds() const {
        if (solid_aabb.empty()) return frame_.bounds;
        const Rect box = to_rect(solid_aabb);
        return merge_aabbs(frame_.bounds,
                           {grid_to_frame(frame_, box.min), grid_to_frame(frame_, box.max)});
    }
    /// Increases whenever a pixel changes.
    std::uint64_t version() const { return version_; }
    /// False once an edit has left `radius` larger than `compute_radius` would find.
    bool radius_is_exact() const { return radius_is_exact_; }
    int count() const { return count_; }
    std::size_t memory_bytes() const;

    std::span<const std::uint64_t> all_words() const {
        return {words, static_cast<std::size_t>(words_per_row) * static_cast<std::size_t>(height)};
    }

    /// Bits past the width must stay zero.
    std::uint64_t* writable_row(int y) {
        return words_.get() + lead_words + static_cast<std::ptrdiff_t>(y) * words_per_row;
    }

    /// The writable rows. They are null if the mask has no pixels.
    BitmapView get_bitmap() {
        if (!words_) return {nullptr, width, height, 0};
        return {writable_row(0), width, height, words_per_row};
    }

    /// Updates the mip chain, count and bounds, in time proportional to `dirty_rect`, which must
    /// lie inside the mask and contain every pixel written.
    Edit update_derived_data(const PixelBox& dirty_rect);

    // These update the derived data themselves.

    /// The pixel must be inside the mask.
    Edit toggle_pixel(int x, int y);
    Edit clear();
    Edit fill();
    Edit invert();
    /// Restores the pixels of an earlier copy.
    void restore(const MaskStorage& snapshot);

  private:
    /// A shifted read of the rows may start one word early.
    static constexpr std::size_t lead_words = 2;

    std::span<MipLevel> get_distinct_levels() { return std::span(levels).first(top_level_ + 1); }
    void allocate_words();
    void set_solid_aabb(const PixelBox& box);
    void begin_version(const PixelBox& changed);
    Edit update_bounds(const PixelChanges& changes);
    Edit update_bounds_after_rewrite(const Edit& edit, int count, const PixelBox& box);

    Frame frame_;
    std::uint64_t version_ = 0;
    int count_ = 0;
    /// The index of the 1x1 mip level.
    std::size_t top_level_ = 0;
    bool radius_is_exact_ = true;
    /// The rows, then each level's strips with their padding, and after those `word_count_` words,
    /// the boundary cache.
    /// Not a `Vector`, which copies element by element under a custom allocator.
    UniqueArray<std::uint64_t> words_;
    std::size_t word_count_ = 0;
};

/// Fails if `width` or `height` is negative or exceeds `Mask::max_side`.
Status check_size(int width, int height);

/// Blank storage in the default frame.
Result<std::shared_ptr<MaskStorage>> create_storage(int width, int height);

/// The distance from `grid.center` to the farthest corner of a solid pixel, by a scan of the rows.
double compute_radius(const BitGrid& grid);

}  // namespace urto::detail
