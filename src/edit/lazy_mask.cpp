#include <urto/lazy_mask.hpp>

#include <algorithm>
#include <utility>

#include <urto/derive.hpp>

#include "mask/access.hpp"
#include "mask/bit_ops.hpp"
#include "mask/pixel_layout.hpp"
#include "mask/row_writing.hpp"

namespace urto {
namespace {

using namespace detail;

/// After about this many queries, the slower row-major kernels have cost as much as a flush.
constexpr int max_queries_before_flush = 8;

std::int64_t count_pixels(const PixelBox& box) { return std::int64_t{box.width()} * box.height(); }

}  // namespace

LazyMask::LazyMask(Mask mask)
    : rows_(Access::get_storage(mask)->get_bitmap()), mask_(std::move(mask)) {}

LazyMask::LazyMask(int width, int height) : rows_{nullptr, width, height, (width + 63) / 64} {
    const auto size =
        static_cast<std::size_t>(rows_.words_per_row) * static_cast<std::size_t>(height);
    // The rows start on a cache line, with a padding word before and after.
    own_words_ = allocate_uninitialized<std::uint64_t>(size + 9);
    rows_.words = &own_words_[8 - reinterpret_cast<std::uintptr_t>(own_words_.get()) / 8 % 8];
    rows_.words[-1] = rows_.words[size] = 0;
}

Result<LazyMask> LazyMask::blank(int width, int height) {
    if (const Status size = check_size(width, height); !size) return size.error();
    LazyMask result(width, height);
    std::fill_n(result.rows_.words, result.rows_.size(), 0);
    return result;
}

Result<LazyMask> LazyMask::from_image(const ImageView& image, int threshold) {
    if (image.bytes.empty() || !check_size(image.width, image.height) || threshold < 0 ||
        threshold >= 255) {
        Result<Mask> mask = Mask::from_image(image, {threshold});
        if (!mask) return mask.error();
        return LazyMask(*std::move(mask));
    }
    if (const Status valid = validate_image(image); !valid) return valid.error();
    LazyMask result(image.width, image.height);
    select_pixels(
        {image.bytes, get_stride(image), image.width, image.height, bytes_per_pixel(image.format)},
        make_alpha_ranges(image.format, threshold), nullptr, result.rows_.words);
    result.dirty_rect_ = result.box();
    return result;
}

LazyMask LazyMask::copy() const {
    LazyMask other(width(), height());
    std::copy_n(rows_.words, rows_.size(), other.rows_.words);
    other.dirty_rect_ = compute_solid_bound();
    return other;
}

Mask LazyMask::share() {
    const Mask& current = mask();
    shared_ = true;
    return Access::make_mask(Access::get_storage(current));
}

PixelBox LazyMask::compute_solid_bound() const {
    return mask_ ? merge_boxes(Access::get_storage(*mask_)->solid_aabb, dirty_rect_) : dirty_rect_;
}

void LazyMask::flush_dirty_region() {
    if (!mask_) {
        std::shared_ptr<MaskStorage> storage = create_storage(width(), height()).value();
        const BitmapView rows = storage->get_bitmap();
        std::copy_n(rows_.words, rows.size(), rows.words);
        rows_ = rows;
        mask_ = Access::make_mask(std::move(storage));
        own_words_.reset();
    }
    Access::get_storage(*mask_)->update_derived_data(std::exchange(dirty_rect_, {}));
}

bool LazyMask::prepare_for_query() {
    if (is_up_to_date()) return true;
    if (++queries_since_edit_ <= max_queries_before_flush) return false;
    flush_dirty_region();
    return true;
}

void LazyMask::mark_dirty(const PixelBox& box) {
    queries_since_edit_ = 0;
    const PixelBox merged = merge_boxes(dirty_rect_, box);
    // Flush first if merging two distant edits would create a much larger dirty rectangle.
    if (mask_ &&
        count_pixels(merged) > 2 * (count_pixels(dirty_rect_) + count_pixels(box)) + (1 << 16)) {
        flush_dirty_region();
        dirty_rect_ = box;
    } else {
        dirty_rect_ = merged;
    }
}

void LazyMask::mark_all_dirty() {
    queries_since_edit_ = 0;
    dirty_rect_ = box();
    if (shared_) flush_dirty_region();
}

int LazyMask::count() {
    if (prepare_for_query()) return mask_->count();
    return static_cast<int>(count_bits({rows_.words, rows_.size()}));
}

void LazyMask::set(int x, int y, bool solid) {
    if (at(x, y) == solid) return;
    if (shared_) {
        mask_->set(x, y, solid);
        return;
    }
    mark_dirty({x, y, x + 1, y + 1});
    rows_.row(y)[x >> 6] ^= std::uint64_t{1} << (x & 63);
}

void LazyMask::clear() {
    const PixelBox solid = compute_solid_bound();
    std::fill(rows_.row(solid.y0), rows_.row(solid.y1), 0);
    queries_since_edit_ = 0;
    dirty_rect_ = mask_ ? solid : PixelBox{};
    if (shared_) flush_dirty_region();
}

void LazyMask::fill() {
    if (box().empty()) return;
    fill_bitmap(rows_);
    mark_all_dirty();
}

void LazyMask::invert() {
    if (box().empty()) return;
    invert_bitmap(rows_);
    mark_all_dirty();
}

OffsetBitmap LazyMask::make_operand(Pixel offset, const PixelBox& clip_box) const {
    offset = clamp_offset(offset);
    return {rows_, offset, intersect_boxes(clip_box, translate_box(compute_solid_bound(), offset))};
}

void LazyMask::apply_brush(bool solid, const LazyMask& brush, Pixel offset) {
    const OffsetBitmap operand = brush.make_operand(offset, solid ? box() : compute_solid_bound());
    if (operand.box.empty()) return;
    if (brush.rows_.words == rows_.words) {
        apply_brush(solid, brush.copy(), offset);
        return;
    }
    mark_dirty(operand.box);
    blit_untracked(solid ? BitOp::stamp : BitOp::erase, rows_, operand);
    if (shared_) flush_dirty_region();
}

std::optional<Pixel> LazyMask::overlap_pixel(LazyMask& other, Pixel offset) {
    const bool is_ready = prepare_for_query();
    if (other.prepare_for_query() && is_ready)
        return urto::overlap_pixel(*mask_, *other.mask_, offset);
    const OffsetBitmap operand = other.make_operand(offset, compute_solid_bound());
    return operand.box.empty() ? std::nullopt : find_first_shared_pixel(rows_, operand);
}

int LazyMask::overlap_count(LazyMask& other, Pixel offset) {
    const bool is_ready = prepare_for_query();
    if (other.prepare_for_query() && is_ready)
        return urto::overlap_count(*mask_, *other.mask_, offset);
    const OffsetBitmap operand = other.make_operand(offset, compute_solid_bound());
    return operand.box.empty() ? 0 : count_shared_pixels(rows_, operand);
}

LazyMask LazyMask::overlap_mask(const LazyMask& other, Pixel offset) const {
    LazyMask result(width(), height());
    std::fill_n(result.rows_.words, result.rows_.size(), 0);
    const OffsetBitmap operand = other.make_operand(offset, compute_solid_bound());
    if (!operand.box.empty() && copy_shared_pixels(rows_, operand, result.rows_.words))
        result.dirty_rect_ = operand.box;
    return result;
}

}  // namespace urto
