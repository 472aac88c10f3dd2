#include "mask/antialiased_edge.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>

#include <urto/detail/memory.hpp>

#include "base/bits.hpp"
#include "base/heap_sort.hpp"
#include "geometry/pixel_box.hpp"
#include "mask/image_rows.hpp"
#include "mask/pixel_layout.hpp"

namespace urto::detail {
namespace {

/// The 8-neighborhood in cyclic order. Even indices share an edge with the center pixel.
constexpr std::array<Pixel, 8> neighbor_offsets{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A higher alpha cannot be less than half of a neighbor's.
constexpr int max_edge_alpha = 127;

/// A candidate for removal: a pixel that has alpha 0 on one side, and more than twice its own alpha
/// on the opposite side.
struct EdgePixel {
    int x;
    int y;
    /// Bit i is set if neighbor i has alpha 0 in the image.
    unsigned transparent_neighbors;

    /// Sorts in row-major order.
    std::int64_t get_sort_key() const { return std::int64_t{y} << 32 | x; }
};

bool is_inside_box(const PixelBox& box, int x, int y) {
    return x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
}

/// The alpha channel of an image.
class AlphaPlane {
  public:
    AlphaPlane(const ImageView& image, std::size_t alpha_index)
        : alphas_(image.bytes.data() + alpha_index),
          row_stride_(get_stride(image)),
          pixel_stride_(get_channel_names(image.format).size()),
          box_{0, 0, image.width, image.height} {}

    /// 0 outside the image.
    int get_alpha(int x, int y) const {
        if (!is_inside_box(box_, x, y)) return 0;
        return alphas_[row_stride_ * static_cast<std::size_t>(y) +
                       pixel_stride_ * static_cast<std::size_t>(x)];
    }

    std::optional<EdgePixel> find_edge_pixel(int x, int y) const {
        const int alpha = get_alpha(x, y);
        if (alpha == 0 || alpha > max_edge_alpha) return std::nullopt;
        unsigned transparent = 0;
        unsigned brighter = 0;
        for (std::size_t i = 0; i < neighbor_offsets.size(); ++i) {
            const int neighbor = get_alpha(x + neighbor_offsets[i].x, y + neighbor_offsets[i].y);
            transparent |= (neighbor == 0 ? 1U : 0U) << i;
            brighter |= (neighbor > 2 * alpha ? 1U : 0U) << i;
        }
        // Neighbors i and i + 4 are opposite.
        if ((transparent & (brighter >> 4 | brighter << 4)) == 0) return std::nullopt;
        return EdgePixel{x, y, transparent};
    }

  private:
    const std::uint8_t* alphas_;
    std::size_t row_stride_;
    std::size_t pixel_stride_;
    PixelBox box_;
};

/// The edge pixels of `area`, in row-major order.
Vector<EdgePixel> find_edge_pixels(const ImageView& image, std::size_t alpha_index,
                                   const PixelBox& area) {
    ChannelRanges translucent;
    translucent.low[alpha_index] = 1;
    translucent.high[alpha_index] = max_edge_alpha;
    const int words_per_row = (area.width() + 63) / 64;
    Vector<std::uint64_t> words(static_cast<std::size_t>(words_per_row) *
                                static_cast<std::size_t>(area.height()));
    select_pixels(get_pixel_rows(image, area), translucent, nullptr, words.data());

    const AlphaPlane plane(image, alpha_index);
    Vector<EdgePixel> pixels;
    const std::uint64_t* word = words.data();
    for (int y = area.y0; y < area.y1; ++y) {
        for (int i = 0; i < words_per_row; ++i) {
            for_each_bit(*word++, [&](std::uint32_t bit) {
                const int x = area.x0 + i * 64 + static_cast<int>(bit);
                if (const auto pixel = plane.find_edge_pixel(x, y)) pixels.push_back(*pixel);
            });
        }
    }
    return pixels;
}

/// Adds the edge pixels outside `area` that are 8-connected to `pixels`, keeping row-major order.
/// Removal is sequential, so these affect the result inside `area`; no other pixel does.
void add_connected_pixels(const AlphaPlane& plane, const PixelBox& area,
                          Vector<EdgePixel>& pixels) {
    // Breadth-first search. A visited neighbor is in the current layer or the previous one, and
    // each layer is sorted, so no visited set is needed.
    const std::size_t inside_count = pixels.size();
    std::size_t previous_begin = 0;
    std::size_t current_begin = 0;
    Vector<EdgePixel> next;
    while (current_begin < pixels.size()) {
        const auto previous = std::span(pixels).first(current_begin).subspan(previous_begin);
        const auto current = std::span(pixels).subspan(current_begin);
        next.clear();
        for (const EdgePixel& pixel : current) {
            for (const Pixel offset : neighbor_offsets) {
                const Pixel neighbor{pixel.x + offset.x, pixel.y + offset.y};
                if (is_inside_box(area, neighbor.x, neighbor.y)) continue;
                const auto found = plane.find_edge_pixel(neighbor.x, neighbor.y);
                const auto is_in_layer = [&](std::span<const EdgePixel> layer) {
                    return std::ranges::binary_search(layer, found->get_sort_key(), {},
                                                      &EdgePixel::get_sort_key);
                };
                if (found && !is_in_layer(previous) && !is_in_layer(current))
                    next.push_back(*found);
            }
        }
        heap_sort(next, &EdgePixel::get_sort_key);
        const auto duplicates = std::ranges::unique(next, {}, &EdgePixel::get_sort_key);
        previous_begin = current_begin;
        current_begin = pixels.size();
        pixels.insert(pixels.end(), next.begin(), duplicates.begin());
    }
    if (pixels.size() > inside_count) heap_sort(pixels, &EdgePixel::get_sort_key);
}

/// Whether removing a pixel neither disconnects its neighbors nor opens a hole between them: its
/// Yokoi connectivity number is 1. Bit i of `empty_neighbors` is set if neighbor i is empty.
bool is_simple_point(unsigned empty_neighbors) {
    const unsigned empty = empty_neighbors | empty_neighbors << 8;
    return std::has_single_bit(empty & ~(empty >> 1 & empty >> 2) & 0b01010101U);
}

/// A bitmap of removed pixels that covers `box` and a border of one pixel.
class RemovedPixels {
  public:
    explicit RemovedPixels(const PixelBox& box)
        : origin_{box.x0 - 1, box.y0 - 1},
          stride_(static_cast<std::size_t>(box.width()) / 8 + 3),
          bytes_(stride_ * (static_cast<std::size_t>(box.height()) + 2)) {}

    void insert(int x, int y) {
        bytes_[get_index(x, y)] |= static_cast<std::uint8_t>(1U << ((x - origin_.x) & 7));
    }

    /// Bits 0 to 2 are columns x - 1 to x + 1.
    unsigned load_triple(int x, int y) const {
        const std::size_t index = get_index(x - 1, y);
        const unsigned bits = bytes_[index] | unsigned{bytes_[index + 1]} << 8;
        return bits >> ((x - 1 - origin_.x) & 7) & 7U;
    }

    bool contains(int x, int y) const { return (load_triple(x, y) & 2U) != 0; }

    /// Bit i is set if neighbor i was removed.
    unsigned load_neighbors(int x, int y) const {
        const unsigned beside = load_triple(x, y);
        const unsigned below = load_triple(x, y + 1);
        return beside >> 2 | (below & 4U) >> 1 | (below & 2U) << 1 | (below & 1U) << 3 |
               (beside & 1U) << 4 | load_triple(x, y - 1) << 5;
    }

  private:
    std::size_t get_index(int x, int y) const {
        return stride_ * static_cast<std::size_t>(y - origin_.y) +
               static_cast<std::size_t>(x - origin_.x) / 8;
    }

    Pixel origin_;
    std::size_t stride_;
    Vector<std::uint8_t> bytes_;
};

}  // namespace

void trim_antialiased_edge(const ImageView& image, const PixelBox& area, const BitmapView& target) {
    const std::size_t alpha_index = get_channel_names(image.format).find('a');
    if (alpha_index == std::string_view::npos) return;
    Vector<EdgePixel> pixels = find_edge_pixels(image, alpha_index, area);
    if (pixels.empty()) return;
    PixelBox box = area;
    if (area != PixelBox{0, 0, image.width, image.height}) {
        add_connected_pixels(AlphaPlane(image, alpha_index), area, pixels);
        for (const EdgePixel& pixel : pixels)
            box = merge_boxes(box, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
    }

    RemovedPixels removed(box);
    const auto remove_if_simple = [&](const EdgePixel& pixel) {
        if (!is_simple_point(pixel.transparent_neighbors |
                             removed.load_neighbors(pixel.x, pixel.y)))
            return;
        removed.insert(pixel.x, pixel.y);
        if (!is_inside_box(area, pixel.x, pixel.y)) return;
        const int x = pixel.x - area.x0;
        target.row(pixel.y - area.y0)[x >> 6] &= ~(std::uint64_t{1} << (x & 63));
    };
    for (const EdgePixel& pixel : pixels) remove_if_simple(pixel);
    // The reverse pass removes pixels that only connected others that the forward pass removed.
    for (const EdgePixel& pixel : std::views::reverse(pixels)) {
        if (!removed.contains(pixel.x, pixel.y)) remove_if_simple(pixel);
    }
}

}  // namespace urto::detail
