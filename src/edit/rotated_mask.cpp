// The rounding rules were fitted to pygame's output, and the Python tests compare the two bit for
// bit.

#include <urto/rotated_mask.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "base/bits.hpp"
#include "base/errors.hpp"
#include "edit/row_clipper.hpp"
#include "edit/scan_band.hpp"
#include "geometry/pixel_box.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

using namespace detail;

/// pi / 180, rounded as pygame's results require: the last digits decide multiples of 30 degrees.
constexpr double radians_per_degree = 0.01745329251994329;

constexpr int sample_tile_side = StripColumns::row_count;
constexpr int word_bits = 64;

/// Both factors are in single precision, as in pygame.
float compute_scaled_length(int length, double factor) {
    return static_cast<float>(length) * std::abs(static_cast<float>(factor));
}

AxisScale make_axis_scale(int source_length, double factor) {
    const auto length = static_cast<int>(compute_scaled_length(source_length, factor));
    if (length == 0) return {};
    const std::int64_t step = source_length * fixed_16_one / length;
    if (factor > 0) return {length, step / 2, step};
    return {length, step / 2 + (length - 1) * step, -step};
}

/// From 0 to 3, if the angle is a multiple of 90 degrees.
std::optional<std::size_t> count_quarter_turns(float degrees) {
    if (std::abs(degrees) >= 0x1p31F) {
        // pygame's conversion to `int` overflows to INT_MIN.
        return std::fmod(degrees, 90.0F) == 0 ? std::optional<std::size_t>(3) : std::nullopt;
    }
    const auto integer = static_cast<int>(degrees);
    if (static_cast<float>(integer) != degrees || integer % 90 != 0) return std::nullopt;
    return static_cast<std::size_t>(integer / 90) % 4;
}

void set_quarter_turns(RotationMapping& mask, std::size_t turn_count) {
    constexpr std::array<std::int64_t, 5> sines{0, fixed_16_one, 0, -fixed_16_one, 0};
    const int width = mask.scale_x.length;
    const int height = mask.scale_y.length;
    mask.width = turn_count % 2 == 0 ? width : height;
    mask.height = turn_count % 2 == 0 ? height : width;
    mask.sin = sines[turn_count];
    mask.cos = sines[turn_count + 1];
    mask.u =
        (width * fixed_16_one - mask.cos * (mask.width - 1) + mask.sin * (mask.height - 1)) / 2;
    mask.v =
        (height * fixed_16_one - mask.sin * (mask.width - 1) - mask.cos * (mask.height - 1)) / 2;
}

void set_rotation(RotationMapping& mask, float degrees) {
    // Not the core's sincos: the result must round as the C library's does in pygame.
    const double cos = std::cos(degrees * radians_per_degree);
    const double sin = std::sin(degrees * radians_per_degree);
    const int width = mask.scale_x.length;
    const int height = mask.scale_y.length;
    mask.width = static_cast<int>(std::abs(cos) * width + std::abs(sin) * height);
    mask.height = static_cast<int>(std::abs(sin) * width + std::abs(cos) * height);
    mask.cos = static_cast<std::int64_t>(cos * fixed_16_one);
    mask.sin = static_cast<std::int64_t>(sin * fixed_16_one);
    const double center_x = (mask.width - 1) * 0x1p15;
    const int center_row = mask.height / 2;
    mask.u = width * fixed_16_one / 2 - static_cast<std::int64_t>(cos * center_x) +
             mask.sin * center_row;
    mask.v = height * fixed_16_one / 2 - static_cast<std::int64_t>(sin * center_x) -
             mask.cos * center_row;
}

/// Reads a mask whose pixel (0, 0) is at `offset`. Its source must have a solid pixel.
template <bool IsScaled>
class RotationSampler {
  public:
    RotationSampler(const RotationMapping& mask, Pixel offset)
        : mask_(mask),
          u_(mask.u - mask.cos * offset.x + mask.sin * offset.y),
          v_(mask.v - mask.sin * offset.x - mask.cos * offset.y) {}

    bool is_solid(int x, int y) const {
        std::int64_t column = get_u(x, y) >> 16;
        std::int64_t row = get_v(x, y) >> 16;
        // Branchless, as the test is unpredictable at both ends of a span.
        const std::int64_t is_inside = (column | row | (mask_.scale_x.length - 1 - column) |
                                        (mask_.scale_y.length - 1 - row)) >= 0;
        column &= -is_inside;
        row &= -is_inside;
        if constexpr (IsScaled) {
            column = mask_.scale_x.get_source_index(column);
            row = mask_.scale_y.get_source_index(row);
        }
        const BitGrid& grid = *mask_.source;
        const std::uint64_t word = grid.words[row * grid.words_per_row + (column >> 6)];
        return ((word >> (column & 63)) & static_cast<std::uint64_t>(is_inside)) != 0;
    }

    /// Conservative: tests the source AABB of the tile from (x, y) in the mip chain.
    bool may_tile_be_solid(int x, int y) const {
        const BitGrid& grid = *mask_.source;
        constexpr int last = sample_tile_side - 1;
        const std::int64_t half_extent = last * (std::abs(mask_.cos) + std::abs(mask_.sin)) / 2 + 1;
        const auto get_range = [&](std::int64_t center, const AxisScale& scale, int length) {
            std::int64_t low = (center - half_extent) >> 16;
            std::int64_t high = (center + half_extent) >> 16;
            if constexpr (IsScaled) {
                low = scale.get_source_index(low);
                high = scale.get_source_index(high);
                if (low > high) std::swap(low, high);
            }
            return std::pair{static_cast<int>(std::clamp<std::int64_t>(low, 0, length - 1)),
                             static_cast<int>(std::clamp<std::int64_t>(high, 0, length - 1))};
        };
        const auto [x0, x1] =
            get_range(get_u(x, y) + last * (mask_.cos - mask_.sin) / 2, mask_.scale_x, grid.width);
        const auto [y0, y1] =
            get_range(get_v(x, y) + last * (mask_.sin + mask_.cos) / 2, mask_.scale_y, grid.height);
        // At this level the AABB fits one block. Unscaled, it is at most 11 pixels a side.
        const int level =
            IsScaled ? std::bit_width(static_cast<unsigned>(std::max(x1 - x0, y1 - y0)) / last) : 1;
        return (grid.levels[static_cast<std::size_t>(level)].load_block(x0 >> level, y0 >> level) &
                make_column_mask((x1 >> level) - (x0 >> level) + 1) &
                make_row_mask((y1 >> level) - (y0 >> level) + 1)) != 0;
    }

    /// The source's bounding 8-DOP.
    Slabs compute_slabs() const {
        const Float4 normal_u{1, 1, 0, -1};
        const Float4 normal_v{0, 1, 1, 1};
        const auto to_float = [](std::int64_t fixed) {
            return static_cast<float>(fixed) * 0x1p-16F;
        };
        float u = to_float(u_);
        float v = to_float(v_);
        Float4 weight_u = normal_u;
        Float4 weight_v = normal_v;
        // This covers rounding errors.
        Float4 margin = broadcast_lanes(0.1F);
        if constexpr (IsScaled) {
            const float step_u = to_float(mask_.scale_x.step);
            const float step_v = to_float(mask_.scale_y.step);
            u = to_float(mask_.scale_x.start) + (u - 0.5F) * step_u;
            v = to_float(mask_.scale_y.start) + (v - 0.5F) * step_v;
            weight_u *= step_u;
            weight_v *= step_v;
            // A scaled pixel extends half a step beyond the point that it samples.
            margin += 0.6F * (abs_lanes(weight_u) + abs_lanes(weight_v));
        }
        const float cos = to_float(mask_.cos);
        const float sin = to_float(mask_.sin);
        const Float4 inverse = invert_lanes(weight_u * cos + weight_v * sin);
        const std::array<float, 8>& support = mask_.source->dop.support;
        const Float4 high{support[0], support[1], support[2], support[3]};
        const Float4 low = -Float4{support[4], support[5], support[6], support[7]};
        return {.center = ((high + low) / 2 - normal_u * u - normal_v * v) * inverse,
                .slope = (weight_u * sin - weight_v * cos) * inverse,
                .half_width = ((high - low) / 2 + margin) * abs_lanes(inverse)};
    }

  private:
    std::int64_t get_u(int x, int y) const { return u_ + mask_.cos * x - mask_.sin * y; }
    std::int64_t get_v(int x, int y) const { return v_ + mask_.sin * x + mask_.cos * y; }

    const RotationMapping& mask_;
    std::int64_t u_;
    std::int64_t v_;
};

bool is_blank(const RotationMapping& mask) {
    return mask.width == 0 || mask.height == 0 || mask.source->solid_aabb.empty();
}

template <bool IsScaled>
void write_rotated_rows(const RotationMapping& mask, MaskStorage& target) {
    const RotationSampler<IsScaled> sampler(mask, {});
    const std::array slabs{sampler.compute_slabs()};
    for (int top = 0; top < mask.height; top += sample_tile_side) {
        const StripColumns columns(slabs, top, 0, mask.width);
        for (int y = top; y < std::min(top + sample_tile_side, mask.height); ++y) {
            for (int x = columns.get_first(y - top); x < columns.get_past(y - top);) {
                const int word_index = x / word_bits;
                const int past = std::min(columns.get_past(y - top), (word_index + 1) * word_bits);
                std::uint64_t word = 0;
                for (; x < past; ++x) word |= std::uint64_t{sampler.is_solid(x, y)} << (x & 63);
                target.writable_row(y)[word_index] = word;
            }
        }
    }
}

/// The first shared pixel, row by row, in a band of one strip. It is at most 64 columns wide.
template <bool IsScaled>
std::optional<Pixel> search_band(const RotationSampler<IsScaled>& a,
                                 const RotationSampler<IsScaled>& b, const StripColumns& columns,
                                 const PixelBox& band) {
    std::uint64_t candidates = 0;
    for (int x = band.x0; x < band.x1; x += sample_tile_side) {
        if (a.may_tile_be_solid(x, band.y0) && b.may_tile_be_solid(x, band.y0))
            candidates |= std::uint64_t{0xFF} << (x - band.x0);
    }
    if (candidates == 0) return std::nullopt;
    for (int y = band.y0; y < band.y1; ++y) {
        const int first = std::max(columns.get_first(y - band.y0), band.x0) - band.x0;
        const int past = std::min(columns.get_past(y - band.y0), band.x1) - band.x0;
        if (first >= past) continue;
        std::uint64_t bits = candidates & make_word_mask(0, first, past);
        for (; bits != 0; bits &= bits - 1) {
            const int x = band.x0 + std::countr_zero(bits);
            if (a.is_solid(x, y) && b.is_solid(x, y)) return Pixel{x, y};
        }
    }
    return std::nullopt;
}

template <bool IsScaled>
[[gnu::flatten]] std::optional<Pixel> search_box(const RotationMapping& a, const RotationMapping& b,
                                                 Pixel offset, PixelBox box, OverlapSearch search) {
    const RotationSampler<IsScaled> sampler_a(a, {});
    const RotationSampler<IsScaled> sampler_b(b, offset);
    const std::array slabs{sampler_a.compute_slabs(), sampler_b.compute_slabs()};
    clip_rows(slabs[0], slabs[1], box);
    std::optional<Pixel> result;
    for (int top = box.y0; top < box.y1 && box.x0 < box.x1; top += sample_tile_side) {
        const StripColumns columns(slabs, top, box.x0, box.x1);
        const int bottom = std::min(top + sample_tile_side, box.y1);
        for (int x = columns.get_min_first(); x < columns.get_max_past();) {
            const auto [band_first, band_past] = get_scan_band(x, offset.x);
            const std::optional<Pixel> pixel =
                search_band(sampler_a, sampler_b, columns,
                            {x, top, std::min(band_past, columns.get_max_past()), bottom});
            x = band_past;
            if (!pixel) continue;
            if (search == OverlapSearch::any_pixel) return pixel;
            // Only a pixel in an earlier band precedes this one.
            result = pixel;
            box.x1 = band_first;
            break;
        }
    }
    return result;
}

#if defined(__x86_64__) && defined(__GNUC__)
/// The same code for newer CPUs, where it is about a fifth faster.
template <bool IsScaled>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] std::optional<Pixel> search_box_avx2(
    const RotationMapping& a, const RotationMapping& b, Pixel offset, PixelBox box,
    OverlapSearch search) {
    return search_box<IsScaled>(a, b, offset, box, search);
}
#endif

Error make_size_error(double width, double height) {
    return too_large_error("the scaled or rotated size is {}x{}, but each side must be at most {}",
                           {width, height, Mask::max_side});
}

}  // namespace

RotatedMask::RotatedMask(const Mask& source) {
    const BitGrid& grid = *Access::get_storage(source);
    mapping_.source = &grid;
    mapping_.width = mapping_.scale_x.length = grid.width;
    mapping_.height = mapping_.scale_y.length = grid.height;
}

Result<RotatedMask> RotatedMask::create(const Mask& source, double degrees, Vec2 scale) {
    const auto fits_float = [](double value) {
        return std::abs(value) <= std::numeric_limits<float>::max();
    };
    if (!fits_float(degrees) || !fits_float(scale.x) || !fits_float(scale.y)) {
        return invalid_argument_error("angle and scale must be finite, got {} and {}",
                                      {degrees, scale});
    }
    RotatedMask result(source);
    RotationMapping& mask = result.mapping_;
    if (scale != Vec2{1, 1}) {
        const float width = compute_scaled_length(mask.width, scale.x);
        const float height = compute_scaled_length(mask.height, scale.y);
        if (std::max(width, height) >= Mask::max_side + 1) return make_size_error(width, height);
        mask.scale_x = make_axis_scale(mask.width, scale.x);
        mask.scale_y = make_axis_scale(mask.height, scale.y);
        mask.is_scaled = true;
    }
    const auto angle = static_cast<float>(degrees);
    if (mask.scale_x.length == 0 || mask.scale_y.length == 0) {
        // pygame does not rotate an image of no pixels.
        set_quarter_turns(mask, 0);
    } else if (const std::optional<std::size_t> turn_count = count_quarter_turns(angle)) {
        set_quarter_turns(mask, *turn_count);
    } else {
        set_rotation(mask, angle);
    }
    if (std::max(mask.width, mask.height) > Mask::max_side)
        return make_size_error(mask.width, mask.height);
    return result;
}

Mask RotatedMask::rasterize() const {
    const auto write = [&](MaskStorage& target) {
        if (is_blank(mapping_)) return;
        mapping_.is_scaled ? write_rotated_rows<true>(mapping_, target)
                           : write_rotated_rows<false>(mapping_, target);
    };
    return build_mask(width(), height(), write).value();
}

std::optional<Pixel> RotatedMask::find_overlap(const RotatedMask& other, Pixel offset,
                                               OverlapSearch search) const {
    const RotationMapping& a = mapping_;
    const RotationMapping& b = other.mapping_;
    // This also keeps the sums below from overflowing.
    if (offset.x >= a.width || offset.y >= a.height) return std::nullopt;
    const PixelBox box = intersect_boxes(
        {0, 0, a.width, a.height}, {offset.x, offset.y, offset.x + b.width, offset.y + b.height});
    if (box.empty() || is_blank(a) || is_blank(b)) return std::nullopt;
    const bool is_scaled = a.is_scaled || b.is_scaled;
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return is_scaled ? search_box_avx2<true>(a, b, offset, box, search)
                         : search_box_avx2<false>(a, b, offset, box, search);
    }
#endif
    return is_scaled ? search_box<true>(a, b, offset, box, search)
                     : search_box<false>(a, b, offset, box, search);
}

}  // namespace urto
