#pragma once

#include <cstdint>
#include <optional>

#include <urto/detail/bitmap_view.hpp>
#include <urto/detail/memory.hpp>
#include <urto/mask.hpp>

namespace urto {

namespace detail {
struct OffsetBitmap;
}  // namespace detail

/// A mask for code that creates and edits far more often than it rotates, as pygame code does. It
/// starts as a raw bitmap, and an edit writes only to that. The mip chain and bounds are built or
/// updated when `mask()` is called, or after several queries with no edit. Its frame is the
/// default.
class LazyMask {
  public:
    LazyMask() = default;
    explicit LazyMask(Mask mask);

    static Result<LazyMask> blank(int width, int height);
    /// As `Mask::from_image` with only a threshold.
    static Result<LazyMask> from_image(const ImageView& image, int threshold);
    LazyMask copy() const;

    /// Up to date until the next edit.
    const Mask& mask() {
        if (!is_up_to_date()) flush_dirty_region();
        return *mask_;
    }

    /// A mask that shares the pixels and may outlive this object. Later edits are not deferred.
    Mask share();

    int width() const { return rows_.width; }
    int height() const { return rows_.height; }
    int count();

    // The pixel must be inside the mask.

    bool at(int x, int y) const { return (rows_.row(y)[x >> 6] >> (x & 63) & 1U) != 0; }
    void set(int x, int y, bool solid);

    void clear();
    void fill();
    void invert();
    void stamp(const LazyMask& brush, Pixel offset) { apply_brush(true, brush, offset); }
    void erase(const LazyMask& brush, Pixel offset) { apply_brush(false, brush, offset); }

    // Equivalent to the functions of derive.hpp.

    std::optional<Pixel> overlap_pixel(LazyMask& other, Pixel offset);
    int overlap_count(LazyMask& other, Pixel offset);
    LazyMask overlap_mask(const LazyMask& other, Pixel offset) const;

  private:
    /// The rows are uninitialized.
    LazyMask(int width, int height);

    detail::PixelBox box() const { return {0, 0, rows_.width, rows_.height}; }
    /// A conservative AABB of the solid pixels.
    detail::PixelBox compute_solid_bound() const;
    /// This mask at `offset` of another, whose pixels in `clip_box` are to be processed.
    detail::OffsetBitmap make_operand(Pixel offset, const detail::PixelBox& clip_box) const;
    bool is_up_to_date() const { return mask_ && dirty_rect_.empty(); }
    /// Counts a query, flushes once there were enough, and returns whether `mask_` is up to date.
    bool prepare_for_query();
    void flush_dirty_region();
    void mark_dirty(const detail::PixelBox& box);
    void mark_all_dirty();
    void apply_brush(bool solid, const LazyMask& brush, Pixel offset);

    /// Points into `own_words_` until `mask_` exists, and then into its storage.
    detail::BitmapView rows_;
    /// Contains every pixel written since `mask_` was last up to date, or since the rows were
    /// blank.
    detail::PixelBox dirty_rect_{};
    int queries_since_edit_ = 0;
    bool shared_ = false;
    detail::UniqueArray<std::uint64_t> own_words_;
    std::optional<Mask> mask_;
};

}  // namespace urto
