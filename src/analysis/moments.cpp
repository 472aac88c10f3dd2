#include <array>
#include <cmath>
#include <numbers>

#include <urto/describe.hpp>

#include "geometry/trig.hpp"
#include "mask/framing.hpp"

namespace urto {
namespace {

using namespace detail;

/// For each byte, the sums of 1, x and x squared over its bits, in fields of 16 bits.
constexpr std::array<std::uint64_t, 256> byte_sums = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::uint64_t x = 0; x < 8; ++x) {
            table[byte] += (byte >> x & 1U) * (1 | x << 16 | x * x << 32);
        }
    }
    return table;
}();

struct LineSums {
    std::int64_t count = 0;
    std::int64_t x = 0;
    std::int64_t xx = 0;

    /// Adds sums whose x is relative to column `origin`.
    constexpr void add(const LineSums& part, std::int64_t origin) {
        count += part.count;
        x += part.x + origin * part.count;
        xx += part.xx + origin * (2 * part.x + origin * part.count);
    }
};

/// Without `Squares`, `xx` is unspecified.
template <bool Squares>
constexpr LineSums sum_word(std::uint64_t word) {
    std::uint64_t total = 0;
    std::uint64_t by_index = 0;
    std::uint64_t by_square = 0;
    const auto add_byte = [&](std::uint64_t index) {
        const std::uint64_t sums = byte_sums[word >> (8 * index) & 0xFFU];
        total += sums;
        by_index += sums * index;
        if (Squares) by_square += sums * index * index;
    };
    const auto add_half = [&](std::uint64_t first) {
        add_byte(first);
        add_byte(first + 1);
        add_byte(first + 2);
        add_byte(first + 3);
    };
    add_half(0);
    if (word >> 32 != 0) add_half(4);
    const auto get_field = [](std::uint64_t sums, int index) {
        return static_cast<std::int64_t>(sums >> (16 * index) & 0xFFFFU);
    };
    return {get_field(total, 0), get_field(total, 1) + 8 * get_field(by_index, 0),
            get_field(total, 2) + 16 * get_field(by_index, 1) + 64 * get_field(by_square, 0)};
}

/// Without `Squares`, the products are left at zero.
template <bool Squares>
Moments sum_pixels(const BitGrid& grid) {
    constexpr LineSums full_word = sum_word<Squares>(~std::uint64_t{0});
    Moments sums;
    for (int y = grid.solid_aabb.y0; y < grid.solid_aabb.y1; ++y) {
        LineSums row;
        for (int i = grid.solid_aabb.x0 >> 6; i * 64 < grid.solid_aabb.x1; ++i) {
            const std::uint64_t word = grid.row(y)[i];
            if (word != 0) row.add(~word == 0 ? full_word : sum_word<Squares>(word), i * 64);
        }
        sums.count += row.count;
        sums.x += row.x;
        sums.y += row.count * y;
        if (!Squares) continue;
        sums.xx += row.xx;
        sums.xy += row.x * y;
        sums.yy += row.count * y * y;
    }
    return sums;
}

Vec2 compute_centroid(const Moments& sums, const Frame& frame) {
    const auto count = static_cast<double>(sums.count);
    return grid_to_frame(frame, {static_cast<double>(sums.x) / count + 0.5,
                                 static_cast<double>(sums.y) / count + 0.5});
}

/// Half the angle of a vector. It uses `compute_cos_sin` so that every platform agrees.
double compute_half_angle(Vec2 doubled) {
    if (doubled.y == 0) return doubled.x < 0 ? std::numbers::pi / 2 : 0;
    const double magnitude = length(doubled);
    const Vec2 bisector = doubled.x >= 0 ? Vec2{magnitude + doubled.x, doubled.y}
                                         : Vec2{std::abs(doubled.y),
                                                (doubled.y > 0 ? 1 : -1) * (magnitude - doubled.x)};
    const Vec2 axis = bisector / length(bisector);
    // Each step cubes the error.
    double angle = axis.y;
    for (int step = 0; step < 3; ++step) angle += cross(compute_cos_sin(angle), axis);
    return angle;
}

}  // namespace

Moments moments(const Mask& mask) { return sum_pixels<true>(*Access::get_storage(mask)); }

std::optional<Vec2> centroid(const Mask& mask) {
    if (mask.count() == 0) return std::nullopt;
    return compute_centroid(sum_pixels<false>(*Access::get_storage(mask)), mask.frame());
}

std::optional<MassProperties> mass_properties(const Mask& mask) {
    if (mask.count() == 0) return std::nullopt;
    const Moments sums = moments(mask);
    const auto count = static_cast<double>(sums.count);
    // Computed in integers about a pixel near the centroid first, to avoid catastrophic
    // cancellation.
    const auto compute_central_moment = [&](std::int64_t product, std::int64_t a, std::int64_t b) {
        const std::int64_t about_pixel =
            product - a / sums.count * b - b / sums.count * (a % sums.count);
        return static_cast<double>(about_pixel) -
               static_cast<double>(a % sums.count * (b % sums.count)) / count;
    };
    const double xx = compute_central_moment(sums.xx, sums.x, sums.x);
    const double xy = compute_central_moment(sums.xy, sums.x, sums.y);
    const double yy = compute_central_moment(sums.yy, sums.y, sums.y);
    const double pixel_area = mask.frame().pixel_size * mask.frame().pixel_size;
    // A square of side 1 has an inertia of 1/6 about its own center.
    return MassProperties{.area = count * pixel_area,
                          .centroid = compute_centroid(sums, mask.frame()),
                          .angle = compute_half_angle({xx - yy, 2 * xy}),
                          .inertia = (xx + yy + count / 6) * pixel_area * pixel_area};
}

}  // namespace urto
