#include <algorithm>
#include <span>

#include <urto/derive.hpp>
#include <urto/detail/memory.hpp>

#include "mask/framing.hpp"
#include "mask/runs.hpp"

namespace urto {
namespace {

using namespace detail;

/// For each of `count` target pixels along an axis, the index of the source pixel that it samples.
Vector<int> compute_source_indices(int source_count, int count, ResizeSample sample) {
    // Computes (2 i + 1) * source_count / (2 * count) incrementally, with no division per pixel.
    // `top_left` uses 2 i.
    Vector<int> sources(static_cast<std::size_t>(count));
    const int start = sample == ResizeSample::center ? source_count : 0;
    int quotient = start / (2 * count);
    int remainder = start % (2 * count);
    for (int& source : sources) {
        source = quotient;
        remainder += 2 * (source_count % count);
        const int carry = remainder >= 2 * count ? 1 : 0;
        quotient += source_count / count + carry;
        remainder -= carry * 2 * count;
    }
    return sources;
}

/// Resamples rows to a new width: per pixel below half the source width, and per run otherwise.
class RowResampler {
  public:
    RowResampler(const BitGrid& source, int width, ResizeSample sample)
        : source_(source), columns_(compute_source_indices(source.width, width, sample)) {
        if (2 * width < source.width) return;
        first_target_columns_.assign(static_cast<std::size_t>(source.width) + 1, width);
        for (int x = width - 1; x >= 0; --x) first_target_columns_[columns_[x]] = x;
        for (int x = source.width - 1; x >= 0; --x) {
            first_target_columns_[x] =
                std::min(first_target_columns_[x], first_target_columns_[x + 1]);
        }
    }

    void write_row(int y, std::span<std::uint64_t> target) const {
        if (first_target_columns_.empty()) {
            write_pixels(source_.row(y), target);
        } else {
            write_runs(y, target);
        }
    }

  private:
    void write_pixels(const std::uint64_t* row, std::span<std::uint64_t> target) const {
        for (std::size_t first = 0; first < columns_.size(); first += 64) {
            std::uint64_t word = 0;
            for (std::size_t x = std::min(first + 64, columns_.size()); x-- > first;) {
                word = word << 1 | (row[columns_[x] >> 6] >> (columns_[x] & 63) & 1U);
            }
            target[first / 64] = word;
        }
    }

    /// Sets a bit at each run's start and end, then fills between them with a prefix XOR.
    void write_runs(int y, std::span<std::uint64_t> target) const {
        for_each_edge(source_, y, [&](int edge) {
            const auto x = static_cast<std::size_t>(first_target_columns_[edge]);
            if (x / 64 < target.size()) target[x / 64] ^= std::uint64_t{1} << (x % 64);
        });
        std::uint64_t carry = 0;
        for (std::uint64_t& word : target) {
            for (int shift = 1; shift < 64; shift *= 2) word ^= word << shift;
            word ^= carry;
            carry = 0 - (word >> 63);
        }
    }

    const BitGrid& source_;
    Vector<int> columns_;
    /// For each source column, the first target column that samples it or a later one.
    Vector<int> first_target_columns_;
};

Frame scale_frame(const MaskStorage& source, int width, int height) {
    const Frame& frame = source.frame();
    if (source.box().empty()) {
        return {{{}, to_rect({0, 0, width, height}).max * frame.pixel_size}, {}, frame.pixel_size};
    }
    const auto scale_point = [&](Vec2 point) {
        return Vec2{point.x * width / source.width, point.y * height / source.height};
    };
    return {{scale_point(frame.bounds.min), scale_point(frame.bounds.max)},
            scale_point(frame.offset),
            frame.pixel_size};
}

}  // namespace

Result<Mask> resize(const Mask& mask, int width, int height, ResizeSample sample) {
    if (const Status size = check_size(width, height); !size) return size.error();
    const MaskStorage& source = *Access::get_storage(mask);
    const Frame frame = scale_frame(source, width, height);
    return build_in_frame(width, height, frame, [&](MaskStorage& storage) {
        if (source.solid_aabb.empty()) return PixelBox{};
        const RowResampler resampler(source, width, sample);
        const Vector<int> rows = compute_source_indices(source.height, height, sample);
        for (int y = 0; y < height; ++y) {
            const std::span row(storage.writable_row(y),
                                static_cast<std::size_t>(storage.words_per_row));
            if (rows[y] < source.solid_aabb.y0 || rows[y] >= source.solid_aabb.y1) continue;
            if (y > 0 && rows[y] == rows[y - 1]) {
                std::copy_n(storage.row(y - 1), row.size(), row.begin());
            } else {
                resampler.write_row(rows[y], row);
            }
        }
        return storage.box();
    });
}

}  // namespace urto
