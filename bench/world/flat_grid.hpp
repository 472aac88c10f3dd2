#pragma once

// The world's baseline broad phase for the naive per-pixel test: a uniform grid, rebuilt each frame
// by a counting sort.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <urto/overlap.hpp>

#include "support/naive_overlap.hpp"

namespace urto::bench {

class FlatGrid {
  public:
    /// Covers a field from zero to `size`. Whatever lies outside goes in the outermost cells.
    FlatGrid(Vec2 size, int cell_shift)
        : shift_(cell_shift),
          columns_((static_cast<int>(size.x) >> cell_shift) + 1),
          rows_((static_cast<int>(size.y) >> cell_shift) + 1) {}

    /// The pairs that the naive per-pixel test finds overlapping.
    std::span<const IndexPair> find_pairs(std::span<const NaiveSprite> sprites) {
        ends_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
        for (const NaiveSprite& sprite : sprites) {
            for_each_cell(sprite, [&](int cell) { ++ends_[cell + 1]; });
        }
        for (std::size_t cell = 1; cell < ends_.size(); ++cell) ends_[cell] += ends_[cell - 1];
        entries_.resize(ends_.back());
        for (std::uint32_t i = 0; i < sprites.size(); ++i) {
            const NaiveSprite& s = sprites[i];
            for_each_cell(s, [&](int cell) {
                entries_[ends_[cell]++] = {s.left, s.top, s.right, s.bottom, i};
            });
        }
        pairs_.clear();
        std::uint32_t first = 0;
        for (int cell = 0; cell < columns_ * rows_; first = ends_[cell++]) {
            for (std::uint32_t i = first; i < ends_[cell]; ++i) {
                for (std::uint32_t j = i + 1; j < ends_[cell]; ++j) {
                    const Entry& a = entries_[i];
                    const Entry& b = entries_[j];
                    if (is_pair_owner(cell, a, b) &&
                        test_overlap_naively(sprites[a.index], sprites[b.index])) {
                        pairs_.push_back({a.index, b.index});
                    }
                }
            }
        }
        return pairs_;
    }

  private:
    struct Entry {
        int left, top, right, bottom;
        std::uint32_t index;
    };

    int get_column(int x) const { return std::clamp(x >> shift_, 0, columns_ - 1); }
    int get_row(int y) const { return std::clamp(y >> shift_, 0, rows_ - 1); }

    template <class Visit>
    void for_each_cell(const NaiveSprite& sprite, Visit visit) const {
        for (int y = get_row(sprite.top); y <= get_row(sprite.bottom - 1); ++y) {
            for (int x = get_column(sprite.left); x <= get_column(sprite.right - 1); ++x) {
                visit(y * columns_ + x);
            }
        }
    }

    /// A pair belongs to the cell that holds the top-left corner of its shared rectangle.
    bool is_pair_owner(int cell, const Entry& a, const Entry& b) const {
        const int left = std::max(a.left, b.left);
        const int top = std::max(a.top, b.top);
        return std::min(std::min(a.right, b.right) - left, std::min(a.bottom, b.bottom) - top) >
                   0 &&
               get_row(top) * columns_ + get_column(left) == cell;
    }

    int shift_;
    int columns_;
    int rows_;
    std::vector<std::uint32_t> ends_;
    std::vector<Entry> entries_;
    std::vector<IndexPair> pairs_;
};

}  // namespace urto::bench
