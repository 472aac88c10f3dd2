#include <algorithm>
#include <array>
#include <bit>

#include <urto/detail/memory.hpp>
#include <urto/screen.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "mask/center_sampler.hpp"

namespace urto {
namespace {

using namespace detail;

int divide_round_up(int distance, int grain) { return (distance + grain - 1) / grain; }

/// The columns of each screen row that lie inside the 8-DOPs of up to two sprites.
class RowLimits {
  public:
    void add(const Sampler& sampler) {
        const Transform& m = sampler.to_grid;
        const Dop8& dop = sampler.grid->dop;
        for (std::size_t k = 0; k < 4; ++k) {
            const Vec2 normal{Dop8::normal_x[k], Dop8::normal_y[k]};
            const double per_x = dot(normal, {m.a, m.b});
            const double per_y = dot(normal, {m.c, m.d});
            // Nearly horizontal sides cull little, and would lose precision.
            if (std::abs(per_x) * max_slope <= std::abs(per_y) + std::abs(m.a) + std::abs(m.b))
                continue;
            const double offset = dot(normal, get_translation(m));
            const double front = (dop.support[k] - offset) / per_x;
            const double back = (-dop.support[k + 4] - offset) / per_x;
            slabs_[count_++] = {std::min(front, back) - margin, std::max(front, back) + margin,
                                -per_y / per_x};
        }
    }

    PixelBox clip_row(int y, const PixelBox& within) const {
        double left = -infinity;
        double right = infinity;
        for (const Slab& slab : std::span(slabs_).first(count_)) {
            left = std::max(left, slab.left + slab.slope * y);
            right = std::min(right, slab.right + slab.slope * y);
        }
        return {within.x1 - clamp_to_int(within.x1 - left, 0, within.width()), y,
                within.x0 + clamp_to_int(right + 1 - within.x0, 0, within.width()), y + 1};
    }

  private:
    /// In screen pixels: covers the rounding of a slab's sides, given `max_slope` columns per row.
    static constexpr double margin = 0.01;
    static constexpr double max_slope = 1000;

    /// The slab between two opposite sides: its columns at row 0, and their offset per row.
    struct Slab {
        double left;
        double right;
        double slope;
    };

    std::array<Slab, 8> slabs_{};
    std::size_t count_ = 0;
};

/// The screen pixels that one or two sprites all cover.
class Coverage {
  public:
    static Result<Coverage> create(const ScreenGrid& grid,
                                   std::initializer_list<const Sprite*> sprites) {
        if (!is_finite_and_bounded(grid.origin)) {
            return invalid_argument_error("ScreenGrid::origin must be finite and within {}, got {}",
                                          {max_magnitude, grid.origin});
        }
        if (grid.pixel_size < 0 || !is_valid_scale(grid.pixel_size)) {
            return invalid_argument_error("ScreenGrid::pixel_size must be in [{}, {}], got {}",
                                          {1 / max_magnitude, max_magnitude, grid.pixel_size});
        }
        const auto to_screen = [&](const Rect& world) {
            return Rect{(world.min - grid.origin) / grid.pixel_size,
                        (world.max - grid.origin) / grid.pixel_size};
        };
        std::optional<Rect> shared = Rect{{-infinity, -infinity}, {infinity, infinity}};
        if (const auto& clip = grid.clip) {
            const Vec2 corner{1.0 * clip->x, 1.0 * clip->y};
            shared = Rect{corner, corner + Vec2{1.0 * clip->width, 1.0 * clip->height}};
        }
        for (const Sprite* sprite : sprites) {
            if (shared) shared = intersection(*shared, to_screen(sprite->bounds()));
        }
        Coverage coverage;
        if (!shared) return coverage;

        constexpr int max_coordinate = 1 << 29;
        coverage.area = find_covered_pixels(
            *shared, {-max_coordinate, -max_coordinate, max_coordinate, max_coordinate});
        if (std::max(coverage.area.width(), coverage.area.height()) > Mask::max_side ||
            std::max({-shared->min.x, -shared->min.y, shared->max.x, shared->max.y}) >
                max_coordinate) {
            return too_large_error(
                "the screen area must be at most {} pixels per side and within 2^29 of the origin, "
                "got {} to {}; set ScreenGrid::clip or increase ScreenGrid::pixel_size ({})",
                {Mask::max_side, shared->min, shared->max, grid.pixel_size});
        }
        coverage.solid = coverage.area;
        const Transform to_world =
            make_transform({grid.pixel_size, 0, 0, grid.pixel_size}, grid.origin);
        for (const Sprite* sprite : sprites) {
            const MaskInstance& instance = Access::get_instance(*sprite);
            coverage.solid =
                find_covered_pixels(to_screen(compute_solid_aabb(instance)), coverage.solid);
            coverage.samplers_[coverage.count_] = make_center_sampler(instance, to_world);
            coverage.limits_.add(coverage.samplers_[coverage.count_++]);
        }
        return coverage;
    }

    /// The covered pixels among `first + i * step`, for each bit i of `lane_mask`.
    std::uint64_t sample_covered(Pixel first, Pixel step, std::uint64_t lane_mask) const {
        for (std::size_t i = 0; i < count_ && lane_mask != 0; ++i)
            lane_mask = sample_line(samplers_[i], first, step, lane_mask);
        return lane_mask;
    }

    /// Calls `visit(word_index, y, bits)` for the words that may be covered, relative to `area`.
    template <class Visit>
    void for_each_word(Visit visit) const {
        if (solid.empty()) return;
        for (int y = solid.y0; y < solid.y1; ++y) {
            const PixelBox row = limits_.clip_row(y, solid);
            if (row.empty()) continue;
            const int x0 = row.x0 - area.x0;
            const int x1 = row.x1 - area.x0;
            for (int i = x0 >> 6; i * 64 < x1; ++i) {
                visit(i, y - area.y0,
                      sample_covered({area.x0 + i * 64, y}, {1, 0}, make_word_mask(i, x0, x1)));
            }
        }
    }

    /// The first covered pixel among `count` that lie `grain` apart along an axis.
    std::optional<Pixel> find_first_covered(Pixel from, Pixel direction, int count,
                                            int grain) const {
        // Clips the line to `solid`, measuring along `direction`.
        const bool is_horizontal = direction.x != 0;
        const int side = is_horizontal ? from.y : from.x;
        if (side < (is_horizontal ? solid.y0 : solid.x0) ||
            side >= (is_horizontal ? solid.y1 : solid.x1))
            return {};
        const PixelBox box = is_horizontal ? limits_.clip_row(side, solid) : solid;
        if (box.empty()) return {};
        const int to_low = (box.x0 - from.x) * direction.x + (box.y0 - from.y) * direction.y;
        const int to_high =
            (box.x1 - 1 - from.x) * direction.x + (box.y1 - 1 - from.y) * direction.y;
        const int end = std::min(count, divide_round_up(std::max(to_low, to_high) + 1, grain));
        const Pixel step{direction.x * grain, direction.y * grain};
        const auto get_pixel = [&](int i) {
            return Pixel{from.x + i * step.x, from.y + i * step.y};
        };
        for (int i = divide_round_up(std::max(0, std::min(to_low, to_high)), grain); i < end;
             i += 64) {
            const std::uint64_t covered =
                sample_covered(get_pixel(i), step, make_word_mask(0, 0, end - i));
            if (covered != 0) return get_pixel(i + std::countr_zero(covered));
        }
        return {};
    }

    /// The shared rectangle, and the part of it where solid pixels can be.
    PixelBox area;
    PixelBox solid;

  private:
    std::array<Sampler, 2> samplers_{};
    RowLimits limits_;
    std::size_t count_ = 0;
};

std::optional<Pixel> scan_rows(const Coverage& coverage, int grain) {
    const PixelBox& area = coverage.area;
    for (int y = area.y0; y < coverage.solid.y1; y += grain) {
        if (auto found = coverage.find_first_covered({area.x0, y}, {1, 0},
                                                     divide_round_up(area.width(), grain), grain))
            return found;
    }
    return {};
}

std::optional<Pixel> scan_spiral(const Coverage& coverage, int grain, int ring_grain) {
    const PixelBox& area = coverage.area;
    const Pixel center{area.x0 + area.width() / 2, area.y0 + area.height() / 2};
    if (auto found = coverage.find_first_covered(center, {1, 0}, 1, 1)) return found;
    for (int ring = ring_grain; ring <= std::max(area.width(), area.height()) / 2;
         ring += ring_grain) {
        Pixel corner{center.x - ring, center.y - ring};
        int skip = 0;
        for (const Pixel direction : {Pixel{1, 0}, Pixel{0, 1}, Pixel{-1, 0}, Pixel{0, -1}}) {
            const int count = divide_round_up(2 * ring - skip, grain);
            if (auto found = coverage.find_first_covered(
                    {corner.x + direction.x * skip, corner.y + direction.y * skip}, direction,
                    count, grain))
                return found;
            skip += count * grain - 2 * ring;
            corner = {corner.x + direction.x * 2 * ring, corner.y + direction.y * 2 * ring};
        }
    }
    return {};
}

Result<Raster> make_raster(const ScreenGrid& grid, std::initializer_list<const Sprite*> sprites) {
    const Result<Coverage> coverage = Coverage::create(grid, sprites);
    if (!coverage) return coverage.error();
    const PixelRect area = to_pixel_rect(coverage->area);
    const Rect pixels = to_rect(coverage->area);
    const Rect world{grid.origin + pixels.min * grid.pixel_size,
                     grid.origin + pixels.max * grid.pixel_size};
    auto storage = create_shared<MaskStorage>(area.width, area.height,
                                              Frame{world, world.min, grid.pixel_size});
    coverage->for_each_word(
        [&](int word, int y, std::uint64_t bits) { storage->writable_row(y)[word] = bits; });
    storage->update_derived_data(storage->box());
    return Raster{Access::make_mask(std::move(storage)), area};
}

}  // namespace

Result<Raster> rasterize(const Sprite& sprite, const ScreenGrid& grid) {
    return make_raster(grid, {&sprite});
}

Result<Raster> shared_pixels(const Sprite& a, const Sprite& b, const ScreenGrid& grid) {
    return make_raster(grid, {&a, &b});
}

Result<int> shared_pixel_count(const Sprite& a, const Sprite& b, const ScreenGrid& grid) {
    const Result<Coverage> coverage = Coverage::create(grid, {&a, &b});
    if (!coverage) return coverage.error();
    int count = 0;
    coverage->for_each_word([&](int, int, std::uint64_t bits) { count += std::popcount(bits); });
    return count;
}

Result<std::optional<Pixel>> first_shared_pixel(const Sprite& a, const Sprite& b,
                                                const ScreenGrid& grid, const Scan& scan) {
    if (scan.grain < 1)
        return invalid_argument_error("Scan::grain must be >= 1, got {}", {scan.grain});
    if (scan.ring_grain < 1)
        return invalid_argument_error("Scan::ring_grain must be >= 1, got {}", {scan.ring_grain});
    const Result<Coverage> coverage = Coverage::create(grid, {&a, &b});
    if (!coverage) return coverage.error();
    if (coverage->solid.empty()) return std::optional<Pixel>();
    // No ring is longer than this, so a coarser grain changes nothing but could overflow.
    constexpr int max_grain = 8 * Mask::max_side;
    const int grain = std::min(scan.grain, max_grain);
    return scan.order == ScanOrder::rows
               ? scan_rows(*coverage, grain)
               : scan_spiral(*coverage, grain, std::min(scan.ring_grain, max_grain));
}

}  // namespace urto
