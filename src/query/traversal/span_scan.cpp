#include "query/traversal/span_scan.hpp"

namespace urto::detail {
namespace {

class SpanScan {
  public:
    SpanScan(const BitGrid& grid, const RowSpans& shape, double inset,
             FunctionRef<bool(int, int)> visit)
        : grid_(grid), shape_(shape), inset_(inset), visit_(visit) {}

    /// Scans `box`, which lies within one texel row of the mip level, splitting it recursively.
    bool scan_band(PixelBox box, int level) const {
        if (box.empty()) return false;
        if (level >= 3 && box.width() > 8) {
            if (!has_set_texels(box, level)) return false;
            box = clip_to_shape(box);
            if (box.empty()) return false;
        }
        if (level <= 3 || box.height() <= 8) return scan_rows(box);
        const int split = ((box.y0 >> level) * 2 + 1) << (level - 1);
        return scan_band({box.x0, box.y0, box.x1, std::min(split, box.y1)}, level - 1) ||
               scan_band({box.x0, std::max(split, box.y0), box.x1, box.y1}, level - 1);
    }

  private:
    PixelBox clip_to_shape(const PixelBox& box) const {
        const Span span = shape_.compute_span(box.y0 + inset_, box.y1 - inset_);
        // Truncation rounds the left end down and the right end up.
        return {clamp_to_int(span.left + inset_, box.x0, box.x1), box.y0,
                box.x1 - clamp_to_int(box.x1 - span.right + inset_, 0, box.width()), box.y1};
    }

    bool has_set_texels(const PixelBox& box, int level) const {
        const MipLevel& texels = grid_.levels[static_cast<std::size_t>(level)];
        const int last = (box.x1 - 1) >> level;
        for (int x = box.x0 >> level; x <= last; x = (x | 7) + 1) {
            const unsigned column_mask = (2U << std::min(last - x, 7)) - 1;
            if (((*texels.at(x >> 3, box.y0 >> level) >> (x & 7)) & column_mask) != 0) return true;
        }
        return false;
    }

    bool scan_rows(const PixelBox& box) const {
        for (int y = box.y0; y < box.y1; ++y) {
            const PixelBox row{box.x0, y, box.x1, y + 1};
            if (!test_words(row, [](int, std::uint64_t bits) { return bits != 0; })) continue;
            const auto visit_each = [&](int x, std::uint64_t bits) {
                for (; bits != 0; bits &= bits - 1) {
                    if (visit_(x + std::countr_zero(bits), y)) return true;
                }
                return false;
            };
            const PixelBox covered = clip_to_shape(row);
            if (!covered.empty() && test_words(covered, visit_each)) return true;
        }
        return false;
    }

    template <class Test>
    bool test_words(const PixelBox& box, Test test) const {
        const std::uint64_t* words = grid_.row(box.y0);
        for (int i = box.x0 >> 6; i <= (box.x1 - 1) >> 6; ++i) {
            if (test(i * 64, words[i] & make_word_mask(i, box.x0, box.x1))) return true;
        }
        return false;
    }

    const BitGrid& grid_;
    const RowSpans& shape_;
    double inset_;
    FunctionRef<bool(int, int)> visit_;
};

}  // namespace

bool visit_solid_under_shape(const BitGrid& grid, const RowSpans& shape, const PixelBox& within,
                             double inset, FunctionRef<bool(int, int)> visit) {
    const PixelBox box = find_covered_pixels(inflate_aabb(shape.bounds(), -inset), within);
    if (box.empty()) return false;
    const int level =
        static_cast<int>(std::bit_width(static_cast<unsigned>(box.y0 ^ (box.y1 - 1))));
    return SpanScan(grid, shape, inset, visit).scan_band(box, level);
}

}  // namespace urto::detail
