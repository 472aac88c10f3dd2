#include "mask/boundary.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "mask/bit_grid.hpp"

namespace urto::detail {
namespace {

constexpr int chunk_side = 1 << BoundaryChunk::side_bits;

/// The boundary pixels of a chunk that are in no leaf yet. Coordinates are relative to the chunk.
class PendingPixels {
  public:
    PendingPixels(const BitGrid& grid, Pixel origin, const PixelBox& box)
        : first_row_(box.y0 - origin.y), end_row_(box.y1 - origin.y), next_row_(first_row_) {
        std::fill(&get_word(0, first_row_ - border) - 1, &get_word(0, end_row_ + border), 0);
        for (int y = box.y0; y < box.y1; ++y) {
            const std::uint64_t* row = grid.row(y);
            for (int i = box.x0 >> 6; i * 64 < box.x1; ++i) {
                const std::uint64_t left = row[i] << 1 | (i > 0 ? row[i - 1] >> 63 : 0);
                const std::uint64_t right =
                    row[i] >> 1 | (i + 1 < grid.words_per_row ? row[i + 1] << 63 : 0);
                const std::uint64_t above = y > 0 ? grid.row(y - 1)[i] : 0;
                const std::uint64_t below = y + 1 < grid.height ? grid.row(y + 1)[i] : 0;
                get_word(i * 64 - origin.x, y - origin.y) =
                    row[i] & ~(left & right & above & below) & make_word_mask(i, box.x0, box.x1);
            }
        }
    }

    /// Removes the first pixel in row-major order.
    std::optional<Pixel> take_first() {
        for (; next_row_ < end_row_; ++next_row_) {
            const int x = find_next_column(&get_word(0, next_row_), 0, chunk_side, true);
            if (x < chunk_side) return take({x, next_row_});
        }
        return std::nullopt;
    }

    /// Removes the nearest pixel within `border` of `pixel` on each axis.
    std::optional<Pixel> take_neighbor(Pixel pixel) {
        BitBlock8x8 window = 0;
        for (int row = 0; row <= 2 * border; ++row) {
            const std::uint64_t* words = &get_word(pixel.x - border, pixel.y - border + row);
            const int shift = (pixel.x - border) & 63;
            window |= ((words[0] >> shift | words[1] << 1 << (63 - shift)) & 0x1F) << (8 * row);
        }
        if (window == 0) return std::nullopt;
        // Taking a diagonal neighbor first would leave the one beside it behind.
        constexpr BitBlock8x8 faces = 0x040A0400;
        constexpr BitBlock8x8 diagonals = 0x0A000A00;
        window = (window & diagonals) != 0 ? window & (faces | diagonals) : window;
        const int bit = std::countr_zero((window & faces) != 0 ? window & faces : window);
        return take({pixel.x - border + (bit & 7), pixel.y - border + (bit >> 3)});
    }

  private:
    static constexpr int border = 2;
    /// A word of zeros separates the rows.
    static constexpr int stride = chunk_side / 64 + 1;

    std::uint64_t& get_word(int x, int y) { return words_[1 + (y + border) * stride + (x >> 6)]; }

    Pixel take(Pixel pixel) {
        get_word(pixel.x, pixel.y) ^= std::uint64_t{1} << (pixel.x & 63);
        return pixel;
    }

    int first_row_;
    int end_row_;
    int next_row_;
    std::array<std::uint64_t, 2 + (chunk_side + 2 * border) * stride> words_;
};

bool is_convex_corner(const BitGrid& grid, int x, int y) {
    return !(grid.at(x - 1, y) && grid.at(x + 1, y)) && !(grid.at(x, y - 1) && grid.at(x, y + 1));
}

/// Sets the capsule and the corner bit of a leaf from its pixels.
void bound_leaf(const BitGrid& grid, Pixel origin, LeafGroup& group, int lane) {
    const LeafGroup::Lanes& x = group.x[lane];
    const LeafGroup::Lanes& y = group.y[lane];
    group.first_x[lane] = x[0];
    group.first_y[lane] = y[0];
    group.last_x[lane] = x[7];
    group.last_y[lane] = y[7];
    const Pixel chord{x[7] - x[0], y[7] - y[0]};
    const int squared_length = chord.x * chord.x + chord.y * chord.y;
    // The squared distance to the chord, times its squared length.
    int max_product = 0;
    bool has_corner = false;
    for (std::size_t i = 0; i < 8; ++i) {
        const Pixel offset{x[i] - x[0], y[i] - y[0]};
        const int axial = offset.x * chord.x + offset.y * chord.y;
        const int lateral = offset.x * chord.y - offset.y * chord.x;
        const int overshoot = axial - std::clamp(axial, 0, squared_length);
        max_product = std::max(max_product, overshoot * overshoot + lateral * lateral);
        has_corner = has_corner || is_convex_corner(grid, origin.x + x[i], origin.y + y[i]);
    }
    // A leaf is at most 7 steps of 2 * sqrt(2) long, so it stays within 10 pixels of its ends.
    const double thickness = std::sqrt(1.0 * max_product / std::max(squared_length, 1));
    group.thickness[lane] =
        static_cast<std::uint8_t>(std::ceil(thickness / LeafGroup::thickness_unit));
    group.corner_bits = static_cast<std::uint8_t>((lane > 0 ? group.corner_bits : 0) |
                                                  (has_corner ? 1 << lane : 0));
}

}  // namespace

std::optional<BoundaryChunk> trace_boundary(const BitGrid& grid, const PixelBox& box,
                                            std::span<LeafGroup> groups) {
    BoundaryChunk chunk{groups.data(), 0, {box.x0 & -chunk_side, box.y0 & -chunk_side}};
    PendingPixels pending(grid, chunk.origin, box);
    PixelBox bounds{chunk_side, chunk_side, 0, 0};
    for (std::optional<Pixel> next; next || (next = pending.take_first()); ++chunk.leaf_count) {
        if (std::cmp_equal(chunk.leaf_count, 8 * groups.size())) return std::nullopt;
        LeafGroup& group = groups[chunk.leaf_count >> 3];
        const int lane = chunk.leaf_count & 7;
        Pixel pixel;
        for (std::size_t i = 0; i < 8; ++i) {
            if (next) {
                pixel = *next;
                next = pending.take_neighbor(pixel);
            }
            group.x[lane][i] = static_cast<std::uint8_t>(pixel.x);
            group.y[lane][i] = static_cast<std::uint8_t>(pixel.y);
            bounds = {std::min(bounds.x0, pixel.x), std::min(bounds.y0, pixel.y),
                      std::max(bounds.x1, pixel.x + 1), std::max(bounds.y1, pixel.y + 1)};
        }
        bound_leaf(grid, chunk.origin, group, lane);
    }
    if (chunk.leaf_count == 0) return chunk;
    chunk.box = {chunk.origin.x + bounds.x0, chunk.origin.y + bounds.y0, chunk.origin.x + bounds.x1,
                 chunk.origin.y + bounds.y1};
    LeafGroup& group = groups[(chunk.leaf_count - 1) >> 3];
    for (int lane = ((chunk.leaf_count - 1) & 7) + 1; lane < 8; ++lane) {
        for (LeafGroup::Lanes* lanes :
             {&group.first_x, &group.first_y, &group.last_x, &group.last_y, &group.thickness})
            (*lanes)[lane] = (*lanes)[lane - 1];
    }
    return chunk;
}

}  // namespace urto::detail
