// A best-first flood fill in blocks of 8x8 pixels, which always expands the block nearest to an
// anchor. A fill stops as soon as it is known to be anchored, so only loose islands are read in
// full.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include <urto/describe.hpp>
#include <urto/detail/memory.hpp>

#include "analysis/island_builder.hpp"
#include "mask/access.hpp"
#include "mask/row_writing.hpp"

namespace urto {
namespace {

using namespace detail;

/// A subset of the pixels of the block whose top-left pixel is (x, y).
struct Patch {
    int x;
    int y;
    BitBlock8x8 pixels;
};

BitBlock8x8 make_box_mask(const PixelBox& box, int x, int y) {
    const PixelBox part = translate_box(intersect_boxes(box, {x, y, x + 8, y + 8}), {-x, -y});
    if (part.empty()) return 0;
    return (make_column_mask(part.width()) & make_row_mask(part.height()))
           << (part.x0 + 8 * part.y0);
}

/// The flood fill state of each block, in pages that are allocated on first use.
class FloodMarks {
  public:
    struct Marks {
        BitBlock8x8 visited = 0;
        BitBlock8x8 anchored = 0;
    };

    explicit FloodMarks(const BitGrid& grid)
        : columns_(grid.words_per_row), bands_(static_cast<std::size_t>((grid.height + 63) / 64)) {}

    /// The reference is valid until the next call.
    Marks& get_marks(int x, int y) {
        Vector<std::uint32_t>& band = bands_[static_cast<std::size_t>(y >> 6)];
        band.resize(static_cast<std::size_t>(columns_));
        std::uint32_t& page = band[static_cast<std::size_t>(x >> 6)];
        if (page == 0) {
            pages_.emplace_back();
            page = static_cast<std::uint32_t>(pages_.size());
        }
        return pages_[page - 1][(x & 56) + (y >> 3 & 7)];
    }

  private:
    int columns_;
    Vector<Vector<std::uint32_t>> bands_;
    Vector<std::array<Marks, 64>> pages_;
};

class AnchorFloodFill {
  public:
    AnchorFloodFill(const BitGrid& grid, const Anchors& anchors, bool is_8_connected)
        : grid_(grid), is_8_connected_(is_8_connected), marks_(grid) {
        const auto add_anchor = [&](const PixelRect& area) {
            const PixelBox box = clip_rect(area, grid.solid_aabb);
            if (!box.empty()) anchors_.push_back(box);
        };
        if (anchors.left) add_anchor({0, 0, 1, grid.height});
        if (anchors.top) add_anchor({0, 0, grid.width, 1});
        if (anchors.right) add_anchor({grid.width - 1, 0, 1, grid.height});
        if (anchors.bottom) add_anchor({0, grid.height - 1, grid.width, 1});
        std::ranges::for_each(anchors.areas, add_anchor);
    }

    BitBlock8x8 load_unvisited(int x, int y) {
        return grid_.levels[0].load_block(x, y) & ~marks_.get_marks(x, y).visited;
    }

    /// The island that contains `seed`, which must be unvisited; empty if it is anchored.
    Vector<Patch> find_loose_island(const Patch& seed) {
        Vector<Patch> island;
        frontier_.clear();
        bool anchored = fill_block(seed.x, seed.y, seed.pixels, island);
        while (!anchored && !frontier_.empty()) {
            std::ranges::pop_heap(frontier_, std::greater{});
            const Patch patch = island[frontier_.back().second];
            frontier_.pop_back();
            anchored = expand_neighbors(patch, island);
        }
        if (!anchored) return island;
        for (const Patch& patch : island)
            marks_.get_marks(patch.x, patch.y).anchored |= patch.pixels;
        return {};
    }

  private:
    static BitBlock8x8 dilate_horizontally(BitBlock8x8 pixels) {
        return pixels | (pixels << 1 & broadcast_row(0xFE)) | (pixels >> 1 & broadcast_row(0x7F));
    }
    static BitBlock8x8 dilate_vertically(BitBlock8x8 pixels) {
        return pixels | pixels << 8 | pixels >> 8;
    }

    /// Adds the block's solid pixels that are connected to `entry` to `island`. Returns whether
    /// that proves the island is anchored.
    bool fill_block(int x, int y, BitBlock8x8 entry, Vector<Patch>& island) {
        if (entry == 0 || x < 0 || y < 0 || x >= grid_.width || y >= grid_.height) return false;
        const BitBlock8x8 solid = grid_.levels[0].load_block(x, y);
        if ((entry & solid) == 0) return false;
        FloodMarks::Marks& marks = marks_.get_marks(x, y);
        if ((entry & marks.anchored) != 0) return true;
        BitBlock8x8 pixels = entry & solid & ~marks.visited;
        if (pixels == 0) return false;
        if (solid == ~BitBlock8x8{0}) pixels = solid;
        for (BitBlock8x8 previous = 0; pixels != previous;) {
            previous = pixels;
            const BitBlock8x8 wide = dilate_horizontally(pixels);
            pixels = solid & (wide | dilate_vertically(is_8_connected_ ? wide : pixels));
        }
        marks.visited |= pixels;
        island.push_back({x, y, pixels});

        int distance = std::numeric_limits<int>::max();
        for (const PixelBox& anchor : anchors_) {
            if ((make_box_mask(anchor, x, y) & pixels) != 0) return true;
            distance = std::min(distance, std::max({anchor.x0 - x - 7, x - anchor.x1 + 1, 0}) +
                                              std::max({anchor.y0 - y - 7, y - anchor.y1 + 1, 0}));
        }
        frontier_.emplace_back(distance, static_cast<std::uint32_t>(island.size() - 1));
        std::ranges::push_heap(frontier_, std::greater{});
        return false;
    }

    bool expand_neighbors(const Patch& patch, Vector<Patch>& island) {
        const auto [x, y, pixels] = patch;
        const BitBlock8x8 horizontal = is_8_connected_ ? dilate_horizontally(pixels) : pixels;
        const BitBlock8x8 vertical = is_8_connected_ ? dilate_vertically(pixels) : pixels;
        const BitBlock8x8 corners = is_8_connected_ ? pixels : 0;
        const std::array<Patch, 8> entries{{{x, y + 8, horizontal >> 56},
                                            {x, y - 8, horizontal << 56},
                                            {x - 8, y, (vertical & broadcast_row(1)) << 7},
                                            {x + 8, y, vertical >> 7 & broadcast_row(1)},
                                            {x - 8, y - 8, corners << 63},
                                            {x + 8, y + 8, corners >> 63},
                                            {x + 8, y - 8, (corners >> 7 & 1) << 56},
                                            {x - 8, y + 8, (corners >> 56 & 1) << 7}}};
        return std::ranges::any_of(entries, [&](const Patch& entry) {
            return fill_block(entry.x, entry.y, entry.pixels, island);
        });
    }

    const BitGrid& grid_;
    bool is_8_connected_;
    Vector<PixelBox> anchors_;
    FloodMarks marks_;
    /// A min-heap of patches to expand: the distance to an anchor, and the index in the island.
    Vector<std::pair<int, std::uint32_t>> frontier_;
};

template <class Visit>
void for_each_patch_run(const Vector<Patch>& patches, Visit visit) {
    for (const Patch& patch : patches) {
        int y = patch.y;
        for (BitBlock8x8 rows = patch.pixels; rows != 0; rows >>= 8, ++y) {
            for (auto row = static_cast<unsigned>(rows & 0xFFU); row != 0;) {
                const int start = std::countr_zero(row);
                const int end = start + std::countr_one(row >> start);
                visit(y, patch.x + start, patch.x + end);
                row = row >> end << end;
            }
        }
    }
}

struct LooseIsland {
    LabeledRuns::Summary summary;
    Vector<Patch> patches;
};

LooseIsland summarize_patches(Vector<Patch> patches) {
    LabeledRuns::Summary summary;
    for_each_patch_run(patches, [&](int y, int x0, int x1) {
        if (summary.count == 0 || std::pair(y, x0) < std::pair(summary.box.y0, summary.first_x)) {
            summary.first_x = x0;
        }
        summary.box = merge_boxes(summary.box, {x0, y, x1, y + 1});
        summary.count += x1 - x0;
    });
    return {summary, std::move(patches)};
}

}  // namespace

Result<std::vector<Island>> loose_islands(const Mask& mask, const PixelRect& area,
                                          const Anchors& anchors, const IslandOptions& options) {
    const MaskStorage& source = *Access::get_storage(mask);
    const PixelBox inner = clip_rect(area, {-1, -1, source.width + 1, source.height + 1});
    const PixelBox seeds = intersect_boxes({inner.x0 - 1, inner.y0 - 1, inner.x1 + 1, inner.y1 + 1},
                                           source.solid_aabb);
    if (inner.empty() || seeds.empty()) return std::vector<Island>{};

    AnchorFloodFill flood(source, anchors, options.connectivity == Connectivity::eight);
    IslandBudget budget(source, options.masks);
    Vector<LooseIsland> loose;
    // Bottom-up order, so that each fill soon reaches pixels that are known to be anchored.
    for (int y = (seeds.y1 - 1) & ~7; y + 8 > seeds.y0; y -= 8) {
        for (int x = seeds.x0 & ~7; x < seeds.x1; x += 8) {
            while (const BitBlock8x8 unvisited =
                       flood.load_unvisited(x, y) & make_box_mask(seeds, x, y)) {
                LooseIsland island =
                    summarize_patches(flood.find_loose_island({x, y, unvisited & (0 - unvisited)}));
                if (island.summary.count < std::max(options.min_count, 1)) continue;
                if (const Status status = budget.add_island(island.summary.box); !status)
                    return status.error();
                loose.push_back(std::move(island));
            }
        }
    }

    // Each key has the island's first pixel in its high bits, and its index in `loose` in the low.
    Vector<std::uint64_t> order;
    for (const LooseIsland& island : loose) {
        const int first = island.summary.box.y0 * Mask::max_side + island.summary.first_x;
        order.push_back(static_cast<std::uint64_t>(first) << 32 | order.size());
    }
    std::ranges::sort(order);
    std::vector<Island> result;
    for (const std::uint64_t key : order) {
        const LooseIsland& island = loose[static_cast<std::uint32_t>(key)];
        IslandBuilder builder(source, island.summary, options.masks);
        for_each_patch_run(island.patches,
                           [&](int y, int x0, int x1) { builder.add_run(y, x0, x1); });
        result.push_back(builder.finish());
    }
    return result;
}

}  // namespace urto
