// Dilation, erosion and `overlap_offsets` are all Minkowski sums: a mask drawn once at each pixel
// of a structuring element.

#include <algorithm>
#include <cmath>

#include <urto/derive.hpp>
#include <urto/detail/memory.hpp>

#include "base/errors.hpp"
#include "mask/framing.hpp"
#include "mask/row_writing.hpp"
#include "mask/runs.hpp"

namespace urto {
namespace {

using namespace detail;

/// Packs a run of a structuring element into an integer that sorts by length.
std::uint64_t pack_run(int x, int y, int length) {
    return static_cast<std::uint64_t>(length) << 32 | static_cast<std::uint64_t>(y) << 16 |
           static_cast<std::uint64_t>(x);
}

/// Draws `source` into the blank `target` at every pixel of `element_runs`. Every copy must fit.
///
/// The source is copied to the target's stride, so a draw is one shift of one contiguous bit
/// string. It is dilated horizontally to each run length in ascending order, so a run takes one
/// draw.
void dilate_by_runs(const BitmapView& target, const BitGrid& source,
                    Vector<std::uint64_t> element_runs) {
    const PixelBox& solid = source.solid_aabb;
    if (solid.empty()) return;
    const auto stride = static_cast<std::size_t>(target.words_per_row);
    const std::size_t size = stride * static_cast<std::size_t>(solid.height());
    Vector<std::uint64_t> buffer(size + 1);
    std::uint64_t* dilated = buffer.data() + 1;
    for (int y = solid.y0; y < solid.y1; ++y) {
        std::copy_n(source.row(y), source.words_per_row, dilated + (y - solid.y0) * stride);
    }
    // No bit shifts past the end of its row, so the words that would are empty and are skipped.
    const auto or_dilated_at = [&](std::uint64_t* rows, int x) {
        const auto skipped = static_cast<std::size_t>(x >> 6);
        or_shifted(rows + skipped, {dilated, size - skipped}, x & 63);
    };

    std::ranges::sort(element_runs);
    int length = 1;
    for (const std::uint64_t run : element_runs) {
        for (const auto run_length = static_cast<int>(run >> 32); length < run_length;) {
            const int step = std::min(length, run_length - length);
            or_dilated_at(dilated, step);
            length += step;
        }
        or_dilated_at(target.words + (solid.y0 + (run >> 16 & 0xFFFFU)) * stride,
                      static_cast<int>(run & 0xFFFFU));
    }
}

/// A disk in a square of side `2 * radius + 1`.
Vector<std::uint64_t> make_disk_runs(int radius) {
    Vector<std::uint64_t> element_runs;
    for (int y = -radius; y <= radius; ++y) {
        const auto half_width = static_cast<int>(std::sqrt(radius * radius - y * y));
        element_runs.push_back(pack_run(radius - half_width, radius + y, 2 * half_width + 1));
    }
    return element_runs;
}

Error make_radius_error(int radius) {
    return invalid_argument_error("radius must not be negative, got {}", {radius});
}

}  // namespace

Result<Mask> grow(const Mask& mask, int radius) {
    if (radius < 0) return make_radius_error(radius);
    if (radius > (Mask::max_side - std::max(mask.width(), mask.height())) / 2) {
        return too_large_error(
            "radius {} would grow a {}x{} mask past the limit of {} pixels per side",
            {radius, mask.width(), mask.height(), Mask::max_side});
    }
    const PixelBox box{-radius, -radius, mask.width() + radius, mask.height() + radius};
    return build_in_frame(box.width(), box.height(), make_subframe(mask.frame(), box),
                          [&](MaskStorage& storage) {
                              dilate_by_runs(storage.get_bitmap(), *Access::get_storage(mask),
                                             make_disk_runs(radius));
                              return storage.box();
                          });
}

Result<Mask> shrink(const Mask& mask, int radius) {
    if (radius < 0) return make_radius_error(radius);
    const MaskStorage& source = *Access::get_storage(mask);
    const PixelBox& solid = source.solid_aabb;
    return build_in_frame(mask.width(), mask.height(), mask.frame(), [&](MaskStorage& storage) {
        if (radius >= (std::min(solid.width(), solid.height()) + 1) / 2) return PixelBox{};
        const PixelBox inner{solid.x0 + radius, solid.y0 + radius, solid.x1 - radius,
                             solid.y1 - radius};
        Mask complement = trim(mask);
        complement.invert();
        // The dilated complement may exceed `Mask::max_side`, so it is a raw bitmap, with a padding
        // word at each end for shifted reads.
        BitmapView dilated_complement{nullptr, solid.width() + 2 * radius,
                                      solid.height() + 2 * radius};
        dilated_complement.words_per_row = (dilated_complement.width + 63) / 64;
        Vector<std::uint64_t> rows(static_cast<std::size_t>(dilated_complement.words_per_row) *
                                       dilated_complement.height +
                                   2);
        dilated_complement.words = &rows[1];
        dilate_by_runs(dilated_complement, *Access::get_storage(complement),
                       make_disk_runs(radius));
        blit_within(storage, inner, BitOp::stamp, source, {});
        blit(BitOp::erase, storage.get_bitmap(),
             {dilated_complement, {solid.x0 - radius, solid.y0 - radius}, inner});
        return inner;
    });
}

Result<Mask> overlap_offsets(const Mask& a, const Mask& b) {
    const int width = std::max(a.width() + b.width() - 1, 0);
    const int height = std::max(a.height() + b.height() - 1, 0);
    if (const Status size = check_size(width, height); !size) return size.error();
    const Vector<Run> runs = find_runs(*Access::get_storage(b));
    if (static_cast<double>(runs.size()) * width * height > 0x1p42) {
        return too_large_error(
            "the result's {}x{} pixels times the {} solid runs of b exceed the limit of 2^42",
            {width, height, runs.size()});
    }
    Vector<std::uint64_t> element_runs;
    element_runs.reserve(runs.size());
    for (const Run& run : runs) {
        element_runs.push_back(pack_run(b.width() - run.x1, b.height() - 1 - run.y, run.length()));
    }
    const Rect bounds =
        to_rect(translate_box({0, 0, width, height}, {1 - b.width(), 1 - b.height()}));
    return build_in_frame(width, height, {bounds, bounds.min}, [&](MaskStorage& storage) {
        dilate_by_runs(storage.get_bitmap(), *Access::get_storage(a), std::move(element_runs));
        return storage.box();
    });
}

}  // namespace urto
