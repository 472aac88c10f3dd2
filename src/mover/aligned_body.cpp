#include "mover/aligned_body.hpp"

#include <bit>
#include <cstring>
#include <limits>

namespace urto::detail {
namespace {

/// At least 57 pixels of row `y`, from column `x`, which must be above -64. The columns outside the
/// mask are arbitrary.
std::uint64_t load_columns_from(const BitGrid& grid, int x, int y) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::uint8_t*>(grid.row(y)) + (x >> 3), sizeof word);
    return word >> (x & 7);
}

std::uint64_t reverse_bits(std::uint64_t word) {
    word = std::byteswap(word);
    word = (word >> 4 & broadcast_row(0x0F)) | (word & broadcast_row(0x0F)) << 4;
    word = (word >> 2 & broadcast_row(0x33)) | (word & broadcast_row(0x33)) << 2;
    return (word >> 1 & broadcast_row(0x55)) | (word & broadcast_row(0x55)) << 1;
}

/// The integer offsets that a coordinate overlaps: one if it is an integer, and otherwise two.
struct Straddle {
    int first;
    int count;
};

/// `std::nullopt` near the penetration threshold, where only the exact test can decide.
std::optional<Straddle> find_straddle(double coordinate) {
    const double below = std::floor(coordinate + grid_alignment_epsilon);
    const double fraction = coordinate - below;
    if (fraction <= grid_alignment_epsilon) return Straddle{static_cast<int>(below), 1};
    if (std::abs(fraction - 0.5) > 0.5 - 2 * min_hit_depth) return std::nullopt;
    return Straddle{static_cast<int>(below), 2};
}

}  // namespace

AlignedBody::AlignedBody(const MaskInstance* mask) {
    if (mask == nullptr) return;
    const Transform& m = mask->to_world;
    const PixelBox& box = mask->grid->solid_aabb;
    if (m.b != 0 || m.c != 0 || std::abs(m.a) != std::abs(m.d) || box.width() > max_width ||
        box.height() > max_height)
        return;
    mask_ = mask;
    width_ = box.width();
    height_ = box.height();
    corner_ = m * to_point({m.a > 0 ? box.x0 : box.x1, m.d > 0 ? box.y0 : box.y1});
    for (int i = 0; i < height_; ++i) {
        const std::uint64_t row =
            load_columns_from(*mask->grid, box.x0, m.d > 0 ? box.y0 + i : box.y1 - 1 - i) &
            make_word_mask(0, 0, width_);
        rows_[i] = m.a > 0 ? row : reverse_bits(row) >> (64 - width_);
    }
}

Pixel AlignedBody::to_mask_pixel(Pixel pixel) const {
    const PixelBox& box = mask_->grid->solid_aabb;
    return {mask_->to_world.a > 0 ? box.x0 + pixel.x : box.x1 - 1 - pixel.x,
            mask_->to_world.d > 0 ? box.y0 + pixel.y : box.y1 - 1 - pixel.y};
}

std::optional<AlignedBody::Candidates> AlignedBody::find_candidates(const MaskInstance& obstacle,
                                                                    Vec2 shift, Vec2 motion) const {
    const Transform& m = obstacle.to_world;
    if (mask_ == nullptr || m.b != 0 || m.c != 0 || m.a != m.d ||
        m.a != std::abs(mask_->to_world.a) || (motion.x != 0 && motion.y != 0))
        return std::nullopt;
    const Vec2 start = (corner_ - get_translation(m) + shift) * obstacle.to_grid.a;
    const double distance = max_abs(motion) * obstacle.to_grid.a;
    if (!(distance < max_steps - 1 && max_abs(start) < 2 * Mask::max_side)) return std::nullopt;
    const std::optional<Straddle> columns = find_straddle(start.x);
    const std::optional<Straddle> rows = find_straddle(start.y);
    if (!columns || !rows) return std::nullopt;

    // Along the motion, each step is an integer offset that the body newly overlaps.
    const bool is_vertical = motion.y != 0;
    const int sign = motion.x + motion.y > 0 ? 1 : -1;
    const Straddle axial = is_vertical ? *rows : *columns;
    const int lateral_count = is_vertical ? columns->count : rows->count;
    const int first_step = sign > 0 ? axial.first + axial.count : axial.first - 1;
    const double first_entry = sign * (first_step - (is_vertical ? start.y : start.x)) - 1;
    const int step_count = static_cast<int>(distance - first_entry + 1 - max_miss_depth);
    Candidates candidates;
    if (step_count <= 0) return candidates;

    const int lowest_step = sign > 0 ? first_step : first_step - step_count + 1;
    const Pixel origin =
        is_vertical ? Pixel{columns->first, lowest_step} : Pixel{lowest_step, rows->first};
    const int window_height = height_ + (is_vertical ? step_count : lateral_count) - 1;
    const BitGrid& grid = *obstacle.grid;
    const PixelBox box = intersect_boxes(
        {origin.x, origin.y, origin.x + width_ + max_steps, origin.y + window_height},
        grid.solid_aabb);
    if (box.empty()) return candidates;
    const std::uint64_t column_mask = make_word_mask(0, box.x0 - origin.x, box.x1 - origin.x);
    std::array<std::uint64_t, max_height + max_steps> window;
    std::fill_n(window.begin(), window_height, 0);
    int first_row = window_height;
    for (int y = box.y1 - 1; y >= box.y0; --y) {
        window[y - origin.y] = load_columns_from(grid, origin.x, y) & column_mask;
        first_row = window[y - origin.y] != 0 ? y - origin.y : first_row;
    }

    for (int step = 0; step < step_count; ++step) {
        const int offset = sign > 0 ? step : step_count - 1 - step;
        std::array keys{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
        std::array<ElementPair, 2> pairs;
        for (int lateral = 0; lateral < lateral_count; ++lateral) {
            const Pixel at = is_vertical ? Pixel{lateral, offset} : Pixel{offset, lateral};
            for (int y = std::max(first_row - at.y, 0); y < height_; ++y) {
                const std::uint64_t shared = rows_[y] & window[y + at.y] >> at.x;
                if (shared == 0) continue;
                const std::array ends{std::countr_zero(shared), 63 - std::countl_zero(shared)};
                for (std::size_t i = 0; i < ends.size(); ++i) {
                    const int key = (2 * (is_vertical ? ends[i] : y) + lateral) * (i == 0 ? 1 : -1);
                    if (key >= keys[i]) continue;
                    keys[i] = key;
                    pairs[i] = {to_mask_pixel({ends[i], y}),
                                {origin.x + at.x + ends[i], origin.y + at.y + y}};
                }
            }
        }
        if (keys[0] == std::numeric_limits<int>::max()) continue;
        candidates.push_back(pairs[0]);
        if (keys[0] != -keys[1]) candidates.push_back(pairs[1]);
        break;
    }
    return candidates;
}

}  // namespace urto::detail
