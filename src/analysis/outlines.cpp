#include <algorithm>
#include <array>
#include <bit>

#include <urto/describe.hpp>
#include <urto/detail/memory.hpp>

#include "analysis/simplify.hpp"
#include "base/errors.hpp"
#include "mask/framing.hpp"
#include "mask/runs.hpp"

namespace urto {
namespace {

using namespace detail;

/// Rings are traced in units of a quarter pixel.
constexpr int subpixels = 4;
constexpr std::size_t max_ring_points = std::size_t{1} << 25;

/// The 8x8 pixels from (x - margin, y - margin), for x and y from 0 to the mask's size.
BitBlock8x8 load_neighborhood(const BitGrid& grid, int x, int y, int margin = 1) {
    return grid.levels[0].load_block(x - margin, y - margin) &
           ~make_row_mask(std::max(margin - y, 0));
}

/// Traces pixel edges, keeping the solid side on the right.
class EdgeTracer {
  public:
    EdgeTracer(const BitGrid& grid, bool is_8_connected)
        : grid_(grid),
          is_8_connected_(is_8_connected),
          traced_(static_cast<std::size_t>(grid.solid_aabb.width()) * grid.solid_aabb.height()) {}

    bool is_traced(const Run& run) { return get_left_edge_flag(run.x0, run.y); }

    /// Adds the ring that goes up the left edge of `run`. Returns false past `max_ring_points`.
    bool trace_ring(const Run& run, Rings& rings) {
        // Headings are right, down, left and up. Each has the bit of the pixel ahead on its left.
        constexpr std::array<Pixel, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        constexpr std::array<int, 4> ahead_left{1, 9, 8, 0};
        constexpr std::size_t up = 3;
        const Pixel start{run.x0, run.y};
        Pixel position = start;
        std::size_t heading = up;
        do {
            if (heading == up) get_left_edge_flag(position.x, position.y) = true;
            const BitBlock8x8 neighborhood = load_neighborhood(grid_, position.x, position.y);
            const bool left = (neighborhood >> ahead_left[heading] & 1U) != 0;
            const bool right = (neighborhood >> ahead_left[(heading + 1) % 4] & 1U) != 0;
            if (left || !right) {
                const Pixel incoming = steps[heading];
                heading = (heading + (left && (right || is_8_connected_) ? 3 : 1)) % 4;
                const Pixel corner{position.x * subpixels, position.y * subpixels};
                if (left && !right) {
                    // Another edge turns at the same vertex, so both are chamfered.
                    rings.points.push_back({corner.x - incoming.x, corner.y - incoming.y});
                    rings.points.push_back(
                        {corner.x + steps[heading].x, corner.y + steps[heading].y});
                } else {
                    rings.points.push_back(corner);
                }
                if (rings.points.size() > max_ring_points) return false;
            }
            position = {position.x + steps[heading].x, position.y + steps[heading].y};
        } while (position != start || heading != up);
        rings.starts.push_back(static_cast<std::uint32_t>(rings.points.size()));
        return true;
    }

  private:
    Vector<bool>::reference get_left_edge_flag(int x, int y) {
        const PixelBox& solid = grid_.solid_aabb;
        return traced_[static_cast<std::size_t>(y - solid.y0) * solid.width() + (x - solid.x0)];
    }

    const BitGrid& grid_;
    bool is_8_connected_;
    Vector<bool> traced_;
};

std::vector<Vec2> convert_ring_to_frame(const Rings& rings, std::size_t ring,
                                        const Vector<bool>& removed, const Frame& frame) {
    std::vector<Vec2> points;
    const std::uint32_t first = rings.starts[ring];
    const std::uint32_t end = rings.starts[ring + 1];
    points.reserve(static_cast<std::size_t>(
        std::count(removed.begin() + first, removed.begin() + end, false)));
    for (std::uint32_t i = first; i < end; ++i) {
        constexpr double subpixel_size = 1.0 / subpixels;
        const Pixel point = rings.points[i];
        if (!removed[i])
            points.push_back(
                grid_to_frame(frame, {point.x * subpixel_size, point.y * subpixel_size}));
    }
    return points;
}

/// The 8-neighborhood, starting at +x and rotating toward +y.
constexpr std::array<Pixel, 8> neighbor_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// Maps 3x3 pixels in row-major order to one bit for each neighbor of the center pixel.
constexpr std::array<std::uint8_t, 512> neighbor_bits = [] {
    std::array<std::uint8_t, 512> table{};
    for (std::size_t pixels = 0; pixels < table.size(); ++pixels) {
        for (std::size_t i = 0; i < neighbor_steps.size(); ++i) {
            const int bit = 4 + neighbor_steps[i].x + 3 * neighbor_steps[i].y;
            table[pixels] |= static_cast<std::uint8_t>((pixels >> bit & 1U) << i);
        }
    }
    return table;
}();

/// The solid neighbors of the pixel at (1, 1) of a block.
std::uint8_t get_solid_neighbors(BitBlock8x8 neighborhood) {
    return neighbor_bits[(neighborhood & 07) | (neighborhood >> 5 & 070) |
                         (neighborhood >> 10 & 0700)];
}

}  // namespace

Result<std::vector<Outline>> outlines(const Mask& mask, const OutlineOptions& options) {
    if (options.tolerance < 0 || !is_finite_and_bounded(options.tolerance)) {
        return invalid_argument_error("OutlineOptions::tolerance must be finite and >= 0, got {}",
                                      {options.tolerance});
    }
    const BitGrid& grid = *Access::get_storage(mask);
    const bool is_8_connected = options.connectivity == Connectivity::eight;
    const LabeledRuns labeled(grid, is_8_connected);

    // Every ring passes the left edge of some run, and an island's first run is on its outer ring.
    EdgeTracer tracer(grid, is_8_connected);
    Rings rings;
    rings.points.reserve(2 * std::min(labeled.runs.size(), max_ring_points));
    Vector<std::uint32_t> ring_labels;
    for (std::size_t i = 0; i < labeled.runs.size(); ++i) {
        if (tracer.is_traced(labeled.runs[i]) ||
            labeled.islands[labeled.labels[i]].count < options.min_count) {
            continue;
        }
        if (!tracer.trace_ring(labeled.runs[i], rings)) {
            return too_large_error(
                "the outlines of the {}x{} mask exceed the limit of 2^25 corners",
                {grid.width, grid.height});
        }
        ring_labels.push_back(labeled.labels[i]);
    }

    const Vector<bool> removed = find_removable_points(rings, options.tolerance * subpixels);
    std::vector<Outline> result;
    // For each island, its index in `result` plus 1, or 0 if it has no outline yet.
    Vector<std::size_t> outline_numbers(labeled.islands.size());
    for (std::size_t ring = 0; ring < ring_labels.size(); ++ring) {
        std::vector<Vec2> points = convert_ring_to_frame(rings, ring, removed, mask.frame());
        std::size_t& outline_number = outline_numbers[ring_labels[ring]];
        if (outline_number == 0) {
            result.push_back({std::move(points), {}});
            outline_number = result.size();
        } else {
            result[outline_number - 1].holes.push_back(std::move(points));
        }
    }
    return result;
}

std::vector<Pixel> boundary_pixels(const Mask& mask) {
    const BitGrid& grid = *Access::get_storage(mask);
    if (grid.solid_aabb.empty()) return {};
    Pixel start{grid.width, grid.solid_aabb.y0};
    for_each_edge(grid, start.y, [&](int x) { start.x = std::min(start.x, x); });
    const unsigned first_neighbors = get_solid_neighbors(load_neighborhood(grid, start.x, start.y));
    if (first_neighbors == 0) return {start};

    std::vector<Pixel> path;
    path.reserve(2 * static_cast<std::size_t>(grid.solid_aabb.width() + grid.solid_aabb.height()));
    const int first_heading = std::countr_zero(first_neighbors);
    Pixel position = start;
    int heading = first_heading;
    BitBlock8x8 block = 0;
    int corner = 0;
    do {
        const Pixel step = neighbor_steps[static_cast<std::size_t>(heading)];
        corner += step.x + 8 * step.y;
        // Each step depends on the previous one, so one load serves three steps to reduce latency.
        if (path.size() % 3 == 0) {
            block = load_neighborhood(grid, position.x + step.x, position.y + step.y, 3);
            corner = 2 + 8 * 2;
        }
        path.push_back(position);
        position = {position.x + step.x, position.y + step.y};
        // Search clockwise, starting 90 degrees to the left of the heading.
        const int from = (heading + 6) & 7;
        heading =
            (from + std::countr_zero(get_solid_neighbors(block >> corner) * 0x101U >> from)) & 7;
    } while (position != start || heading != first_heading);
    path.push_back(start);
    return path;
}

}  // namespace urto
