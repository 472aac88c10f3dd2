#include "mask/mask_storage.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <urto/detail/memory.hpp>

#include "base/errors.hpp"
#include "mask/bit_ops.hpp"
#include "mask/dop8.hpp"
#include "mask/extreme_points.hpp"

namespace urto::detail {
namespace {

/// Vector loads may start this many bytes before the first strip, and end this many after the last.
constexpr std::size_t leading_padding = 16;
constexpr std::size_t trailing_padding = 64;
/// A mask's memory budget is a byte per pixel, plus this. A narrow mask may count whole row words.
constexpr std::ptrdiff_t fixed_byte_budget = 2048;

int count_texels(int pixels, int level) { return (pixels + (1 << level) - 1) >> level; }

std::span<std::uint8_t> get_strip_bytes(const MipLevel& level, int first_strip, int count) {
    return {get_writable_strip(level, first_strip, 0),
            static_cast<std::size_t>(count) * static_cast<std::size_t>(level.height)};
}

/// Clears the columns of a level's last strip that lie past `width`.
void trim_last_strip(const MipLevel& level, int width) {
    const auto column_mask = static_cast<std::uint8_t>(0xFFU >> (-width & 7));
    for (std::uint8_t& byte : get_strip_bytes(level, level.strips - 1, 1)) byte &= column_mask;
}

bool is_row_occupied(const BitGrid& grid, int level, int y, int x0, int x1) {
    if (level == 0) {
        return std::any_of(grid.row(y) + (x0 >> 6), grid.row(y) + ((x1 + 63) >> 6),
                           [](std::uint64_t word) { return word != 0; });
    }
    for (int strip = x0 >> 3; strip * 8 < x1; ++strip) {
        if (*grid.levels[static_cast<std::size_t>(level)].at(strip, y) != 0) return true;
    }
    return false;
}

bool is_column_occupied(const MipLevel& level, int x, int y0, int y1) {
    for (int y = y0; y < y1; y += 8) {
        if ((level.load_block(x & ~7, y) & broadcast_row(1U << (x & 7))) != 0) return true;
    }
    return false;
}

/// `box`, in texels of level `k`, without each outermost row or column that is empty and that
/// `erased` extends to.
PixelBox trim_empty_edges(const BitGrid& grid, int k, PixelBox box, const PixelBox& erased) {
    const MipLevel& level = grid.levels[static_cast<std::size_t>(k)];
    const PixelBox original = box;
    if (erased.y0 <= original.y0 &&
        !is_row_occupied(grid, k, original.y0, original.x0, original.x1))
        ++box.y0;
    if (erased.y1 >= original.y1 &&
        !is_row_occupied(grid, k, original.y1 - 1, original.x0, original.x1))
        --box.y1;
    if (erased.x0 <= original.x0 &&
        !is_column_occupied(level, original.x0, original.y0, original.y1))
        ++box.x0;
    if (erased.x1 >= original.x1 &&
        !is_column_occupied(level, original.x1 - 1, original.y0, original.y1))
        --box.x1;
    return box;
}

/// The solid AABB of a grid that is not blank. `outer` contains it, and is tight except on sides
/// that `erased` extends to.
PixelBox find_solid_aabb(const BitGrid& grid, int top_level, const PixelBox& outer,
                         const PixelBox& erased) {
    if (trim_empty_edges(grid, 0, outer, erased) == outer) return outer;
    // Each level's AABB is that of the level above, doubled, without any empty outermost row or
    // column.
    PixelBox box{0, 0, 1, 1};
    for (int k = top_level - 1; k >= 0; --k) {
        const auto to_texels = [k](const PixelBox& b) {
            return PixelBox{b.x0 >> k, b.y0 >> k, count_texels(b.x1, k), count_texels(b.y1, k)};
        };
        box = intersect_boxes({box.x0 * 2, box.y0 * 2, box.x1 * 2, box.y1 * 2}, to_texels(outer));
        box = trim_empty_edges(grid, k, box, to_texels(erased));
    }
    return box;
}

/// The distance from a point to the farthest corner of `box`.
double compute_max_corner_distance(Vec2 from, const PixelBox& box) {
    const Rect corners = to_rect(box);
    return length(max(from - corners.min, corners.max - from));
}

/// Whether the 8-DOP stays valid after an edit that did not change the solid AABB.
bool is_dop_unaffected(const Dop8& dop, const PixelChanges& changes) {
    const PixelBox& box = changes.box;
    if (changes.added != 0) {
        // Exceeds the rounding margin of the largest mask's 8-DOP.
        constexpr int margin = 5;
        const std::array corners{box.x1 + box.y1, box.y1 - box.x0, -box.x0 - box.y0,
                                 box.x1 - box.y0};
        for (std::size_t k = 0; k < corners.size(); ++k) {
            if (static_cast<float>(corners[k] + margin) > dop.support[2 * k + 1]) return false;
        }
    }
    for (std::size_t k = 0; changes.removed != 0 && k < dop.extreme_x.size(); ++k) {
        const Vec2 extreme_point{dop.extreme_x[k], dop.extreme_y[k]};
        if (aabbs_overlap(to_rect(box), {extreme_point, extreme_point})) return false;
    }
    return true;
}

}  // namespace

MaskStorage::MaskStorage(int width, int height, const Frame& frame) : frame_(frame) {
    this->width = width;
    this->height = height;
    words_per_row = (width + 63) / 64;
    if (width == 0 || height == 0) return;
    tiny = std::max(width, height) <= tiny_side;
    top_level_ = std::bit_width(static_cast<unsigned>(std::max(width, height) - 1));

    // The padding after one level also precedes the next, which is no taller.
    std::array<std::size_t, level_count> offsets{};
    std::size_t size = all_words().size_bytes() + leading_padding +
                       (MipLevel::padding_strips - 1) * static_cast<std::size_t>(height);
    for (std::size_t k = 0; k <= top_level_; ++k) {
        MipLevel& level = levels[k];
        level.strips = count_texels(width, static_cast<int>(k) + 3);
        level.height = count_texels(height, static_cast<int>(k));
        offsets[k] = size;
        size += static_cast<std::size_t>(level.strips + MipLevel::padding_strips) *
                static_cast<std::size_t>(level.height);
    }
    word_count_ = lead_words + (size + trailing_padding + 7) / 8;
    const std::ptrdiff_t fixed_bytes_left =
        fixed_byte_budget -
        static_cast<std::ptrdiff_t>(sizeof *this + word_count_ * sizeof words_[0]);
    boundary = {width, height, std::ptrdiff_t{width} * height + fixed_bytes_left,
                std::ptrdiff_t{64} * words_per_row * height + fixed_bytes_left};
    allocate_words();
    std::fill_n(words_.get(), word_count_, 0);
    for (std::size_t k = 0; k <= top_level_; ++k) {
        levels[k].bytes = reinterpret_cast<const std::uint8_t*>(words) + offsets[k];
    }
    std::ranges::fill(std::span(levels).subspan(top_level_ + 1), MipLevel(levels[top_level_]));
}

MaskStorage::MaskStorage(const MaskStorage& other, const Frame& frame)
    : BitGrid(other),
      frame_(frame),
      count_(other.count_),
      top_level_(other.top_level_),
      radius_is_exact_(other.radius_is_exact_),
      word_count_(other.word_count_) {
    if (word_count_ == 0) return;
    allocate_words();
    std::copy_n(other.words_.get(), word_count_, words_.get());
    for (MipLevel& level : levels) {
        level.bytes = reinterpret_cast<const std::uint8_t*>(words) +
                      (level.bytes - reinterpret_cast<const std::uint8_t*>(other.words));
    }
}

void MaskStorage::allocate_words() {
    words_ = allocate_uninitialized<std::uint64_t>(word_count_ + boundary.get_word_count());
    words = writable_row(0);
    boundary.attach_storage(words_.get() + word_count_);
}

std::size_t MaskStorage::memory_bytes() const {
    return sizeof *this + (word_count_ + boundary.get_word_count()) * sizeof words_[0];
}

Edit MaskStorage::update_derived_data(const PixelBox& dirty_rect) {
    if (dirty_rect.empty()) return {};
    return update_bounds(update_mip_chain(*this, get_distinct_levels(), dirty_rect));
}

Edit MaskStorage::toggle_pixel(int x, int y) {
    const bool was_solid = at(x, y);
    writable_row(y)[x >> 6] ^= std::uint64_t{1} << (x & 63);
    Pixel texel{x, y};
    for (const MipLevel& level : get_distinct_levels()) {
        std::uint8_t* byte = get_writable_strip(level, texel.x >> 3, texel.y);
        const int partner_row =
            (texel.y ^ 1) < level.height ? *level.at(texel.x >> 3, texel.y ^ 1) : 0;
        const int bit = 1 << (texel.x & 7);
        const int siblings = ((*byte & ~bit) | partner_row) & (3 << (texel.x & 6));
        *byte = static_cast<std::uint8_t>(*byte ^ bit);
        // The parent texel changes only if its other three children are clear.
        if (siblings != 0) break;
        texel = {texel.x >> 1, texel.y >> 1};
    }
    return update_bounds(
        {.added = was_solid ? 0 : 1, .removed = was_solid ? 1 : 0, .box = {x, y, x + 1, y + 1}});
}

Edit MaskStorage::clear() {
    if (count_ == 0) return {};
    std::fill_n(words_.get(), word_count_, 0);
    return update_bounds_after_rewrite({count_, to_pixel_rect(solid_aabb)}, 0, {});
}

Edit MaskStorage::fill() {
    const int pixel_count = width * height;
    if (count_ == pixel_count) return {};
    fill_bitmap(get_bitmap());
    int columns = width;
    for (const MipLevel& level : get_distinct_levels()) {
        std::ranges::fill(get_strip_bytes(level, 0, level.strips), std::uint8_t{0xFF});
        trim_last_strip(level, columns);
        columns = count_texels(columns, 1);
    }
    return update_bounds_after_rewrite({pixel_count - count_, to_pixel_rect(box())}, pixel_count,
                                       box());
}

Edit MaskStorage::invert() {
    const int pixel_count = width * height;
    if (count_ == pixel_count) return clear();
    invert_bitmap(get_bitmap());
    invert_texels(levels[0]);
    trim_last_strip(levels[0], width);
    reduce_levels(get_distinct_levels(), box());
    return update_bounds_after_rewrite(
        {pixel_count, to_pixel_rect(box())}, pixel_count - count_,
        find_solid_aabb(*this, static_cast<int>(top_level_), box(), box()));
}

void MaskStorage::restore(const MaskStorage& snapshot) {
    PixelBox dirty_rect;
    for (int y = 0; y < height; ++y) {
        const std::span saved(snapshot.row(y), static_cast<std::size_t>(words_per_row));
        if (std::equal(saved.begin(), saved.end(), row(y))) continue;
        std::ranges::copy(saved, writable_row(y));
        dirty_rect = merge_boxes(dirty_rect, {0, y, width, y + 1});
    }
    if (update_derived_data(dirty_rect).changed == 0) return;
    radius = snapshot.radius;
    dop = snapshot.dop;
    radius_is_exact_ = snapshot.radius_is_exact_;
}

void MaskStorage::set_solid_aabb(const PixelBox& box) {
    solid_aabb = box;
    center = get_center(to_rect(solid_aabb));
    half_extents = to_rect(solid_aabb).max - center;
}

void MaskStorage::begin_version(const PixelBox& changed) {
    ++version_;
    boundary.invalidate(changed);
    if (!tiny) return;
    for (int y = changed.y0; y < changed.y1; ++y)
        tiny_rows[static_cast<std::size_t>(y)] = static_cast<std::uint32_t>(words[y]);
}

Edit MaskStorage::update_bounds(const PixelChanges& changes) {
    const Edit edit{changes.added + changes.removed, to_pixel_rect(changes.box)};
    if (edit.changed == 0) return edit;
    const bool was_blank = count_ == 0;
    const int count = count_ + changes.added - changes.removed;
    if (count == 0) return update_bounds_after_rewrite(edit, 0, {});
    count_ = count;
    begin_version(changes.box);

    PixelBox box = merge_boxes(solid_aabb, changes.box);
    if (changes.removed != 0) {
        box = find_solid_aabb(*this, static_cast<int>(top_level_), box, changes.box);
    }
    const bool box_changed = box != solid_aabb;
    if (box_changed) {
        const Vec2 old_center = center;
        set_solid_aabb(box);
        radius = std::min(radius + length(center - old_center), length(half_extents));
    }
    radius_is_exact_ = was_blank;
    if (was_blank) {
        radius = update_dop(*this, solid_aabb);
        return edit;
    }
    if (changes.added != 0) {
        radius = std::max(
            radius, compute_max_corner_distance(center, intersect_boxes(changes.box, solid_aabb)));
    }
    if (box_changed || !is_dop_unaffected(dop, changes)) {
        update_dop(*this, changes.box);
    }
    return edit;
}

Edit MaskStorage::update_bounds_after_rewrite(const Edit& edit, int count, const PixelBox& box) {
    begin_version(this->box());
    count_ = count;
    set_solid_aabb(box);
    radius = length(half_extents);
    dop = {};
    // If the AABB's corners are solid, its first and last rows contain every extreme point.
    const bool has_solid_corners = at(box.x0, box.y0) && at(box.x1 - 1, box.y0) &&
                                   at(box.x0, box.y1 - 1) && at(box.x1 - 1, box.y1 - 1);
    radius_is_exact_ = has_solid_corners;
    if (has_solid_corners) update_dop(*this, {box.x0, box.y0, box.x1, box.y0 + 1});
    if (count != 0)
        update_dop(*this, {box.x0, has_solid_corners ? box.y1 - 1 : box.y0, box.x1, box.y1});
    return edit;
}

double compute_radius(const BitGrid& grid) { return find_extremes(grid, grid.solid_aabb).radius(); }

Status check_size(int width, int height) {
    const bool negative = width < 0 || height < 0;
    if (!negative && width <= Mask::max_side && height <= Mask::max_side) return {};
    if (negative)
        return invalid_argument_error("width and height must not be negative, got {}x{}",
                                      {width, height});
    return too_large_error("width and height must be within the limit of {} pixels, got {}x{}",
                           {Mask::max_side, width, height});
}

Result<std::shared_ptr<MaskStorage>> create_storage(int width, int height) {
    if (const Status size = check_size(width, height); !size) return size.error();
    return create_shared<MaskStorage>(width, height,
                                      Frame{.bounds = to_rect({0, 0, width, height})});
}

}  // namespace urto::detail
