#include "query/contact/mask_contact.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/contact/mask_contact_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/xy-inl.hpp"
#include "query/contact/block_neighborhood-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {
namespace {

/// The sum of the positions of the set bits.
HWY_INLINE int sum_bit_indices(std::uint64_t row) {
    return std::popcount(row & 0xAAAAAAAAAAAAAAAAU) + 2 * std::popcount(row & 0xCCCCCCCCCCCCCCCCU) +
           4 * std::popcount(row & 0xF0F0F0F0F0F0F0F0U) +
           8 * std::popcount(row & 0xFF00FF00FF00FF00U) +
           16 * std::popcount(row & 0xFFFF0000FFFF0000U) + 32 * std::popcount(row >> 32);
}

HWY_INLINE void add_corner(Rect& box, const Mat2& axes, int x, int y) {
    const Vec2 corner = axes * Vec2{static_cast<double>(x), static_cast<double>(y)};
    box = merge_aabbs(box, {corner, corner});
}

/// The lanes of rows `first + lane` that lie in [y0, y1).
HWY_INLINE Bytes make_row_range_mask(int first, int y0, int y1) {
    const Bytes lanes = hn::Iota(ByteTag{}, 0);
    const auto below = [&](int y) HWY_ATTR {
        return hn::VecFromMask(ByteTag{}, hn::Lt(lanes, splat(std::clamp(y - first, 0, 64))));
    };
    return hn::AndNot(below(y0), below(y1));
}

/// Sums over up to 8 strips of one vector of rows: few enough for each to fit a byte.
struct StripSums {
    HWY_INLINE StripSums() {
        count = strip_moment = bit_moment = hn::Zero(ByteTag{});
        // Differences start from the middle of a byte, so that they stay positive.
        x_slope = y_slope = splat(bias);
    }

    HWY_INLINE void add(Bytes shared) {
        alignas(16) static constexpr auto column_sums = make_table<std::uint8_t, 32>([](int i) {
            return (i >> 1 & 1) + 2 * (i >> 2 & 1) + 3 * (i >> 3 & 1) +
                   i / 16 * 4 * std::popcount(static_cast<unsigned>(i) & 15);
        });
        const ByteTag d;
        const Bytes low =
            hn::TableLookupBytes(hn::LoadDup128(d, &column_sums[0]), hn::And(shared, splat(15)));
        const Bytes high =
            hn::TableLookupBytes(hn::LoadDup128(d, &column_sums[16]), hn::ShiftRight<4>(shared));
        bit_moment = hn::Add(bit_moment, hn::Add(low, high));
        strip_moment = hn::Add(strip_moment, count);
        count = hn::Add(count, hn::PopulationCount(shared));
    }

    HWY_INLINE void add_to(SharedPixels& total, int last_strip, int y) const {
        const auto sums = [](Bytes bytes) HWY_ATTR { return hn::SumsOf8(bytes); };
        const auto packed =
            hn::Or(hn::Or(sums(count), hn::ShiftLeft<16>(sums(x_slope))),
                   hn::Or(hn::ShiftLeft<32>(sums(y_slope)), hn::ShiftLeft<48>(sums(strip_moment))));
        const std::uint64_t all = hn::GetLane(hn::SumOfLanes(WordTag{}, packed));
        const auto field = [&](int index) {
            return static_cast<std::int64_t>(all >> (16 * index) & 0xFFFF);
        };

        // Each 16-bit lane has two rows, and its sum of row numbers is split in bytes to add up.
        const PairTag d;
        const auto pairs = hn::BitCast(d, count);
        const auto odd = hn::ShiftRight<8>(pairs);
        const auto both = hn::Add(hn::And(pairs, hn::Set(d, 0xFF)), odd);
        const auto rows = hn::Add(hn::Mul(both, hn::ShiftLeft<1>(hn::Iota(d, 0))), odd);
        const auto row_sums =
            hn::Add(sums(hn::BitCast(ByteTag{}, hn::And(rows, hn::Set(d, 0xFF)))),
                    hn::ShiftLeft<8>(sums(hn::BitCast(ByteTag{}, hn::ShiftRight<8>(rows)))));
        const std::uint64_t moments = hn::GetLane(
            hn::SumOfLanes(WordTag{}, hn::Or(row_sums, hn::ShiftLeft<32>(sums(bit_moment)))));

        total.count += field(0);
        total.slopes.x += field(1) - bias * byte_lanes;
        total.slopes.y += field(2) - bias * byte_lanes;
        total.column_sum +=
            8 * (last_strip * field(0) - field(3)) + static_cast<std::int64_t>(moments >> 32);
        total.row_sum += y * field(0) + static_cast<std::int64_t>(moments & 0xFFFFFFFF);
    }

    static constexpr int bias = 64;
    Bytes count;
    /// The sum over pixels of the number of strips after the pixel's own.
    Bytes strip_moment;
    Bytes bit_moment;
    Bytes x_slope;
    Bytes y_slope;
};

/// Sums over blocks that are sampled at their pixel centers.
class BlockSums {
  public:
    HWY_INLINE explicit BlockSums(const MaskInstance& source)
        : pixels_(source.grid->levels[0]),
          column_step_(load_xy(source.to_world.a)),
          row_step_(load_xy(source.to_world.c)),
          low_(splat_xy(infinity)),
          high_(splat_xy(-infinity)) {}

    /// Adds rows y to y + 7 of the blocks from column `x` that are bits of `strips`.
    HWY_INLINE void add_band(const BlockTest& test, int x, int y, BitBlock8x8 strips) {
        std::array<BitBlock8x8, 8> band{};
        for (; strips != 0; strips &= strips - 1) {
            const int strip = std::countr_zero(strips);
            const BlockNeighborhood block(pixels_, x + 8 * strip, y);
            if (block.dilate() == 0) continue;
            const BitBlock8x8 covered =
                test.find_center_covered(test.load_window(x + 8 * strip, y, 0));
            block.add_slopes(covered, total_.slopes);
            band[strip] = covered & block.center;
        }

        // The 8 blocks side by side become 8 rows of 64 pixels.
        for (int step = 1; step < 8; step *= 2) {
            const BitBlock8x8 odd = step == 1   ? 0x00FF00FF00FF00FFU
                                    : step == 2 ? 0x0000FFFF0000FFFFU
                                                : 0xFFFFFFFFU;
            for (int i = 0; i < 8; i = (i + step + 1) & ~step) {
                const BitBlock8x8 swap = (band[i] >> (8 * step) ^ band[i + step]) & odd;
                band[i] ^= swap << (8 * step);
                band[i + step] ^= swap;
            }
        }
        for (int j = 0; j < 8; ++j) {
            if (band[j] != 0) add_row(x, y + j, band[j]);
        }
    }

    HWY_INLINE SharedPixels get_total() {
        hn::StoreU(low_, XyTag{}, &total_.corners.min.x);
        hn::StoreU(high_, XyTag{}, &total_.corners.max.x);
        return total_;
    }

  private:
    HWY_INLINE void add_row(int x, int y, std::uint64_t row) {
        const int count = std::popcount(row);
        const int first = std::countr_zero(row);
        const int last = 63 - std::countl_zero(row);
        total_.count += count;
        total_.row_sum += y * count;
        total_.column_sum += x * count + sum_bit_indices(row);
        const Xy start = row_step_ * splat_xy(y);
        const Xy left = start + column_step_ * splat_xy(x + first);
        const Xy right = start + column_step_ * splat_xy(x + last);
        low_ = hn::Min(low_, hn::Min(left, right));
        high_ = hn::Max(high_, hn::Max(left, right));
    }

    const MipLevel pixels_;
    Xy column_step_;
    Xy row_step_;
    Xy low_;
    Xy high_;
    SharedPixels total_;
};

}  // namespace

SharedPixels count_shifted(const MaskInstance& source, const BitGrid& target, int dx, int dy) {
    SharedPixels total;
    const PixelBox& solid = target.solid_aabb;
    const PixelBox box = intersect_boxes(
        source.grid->solid_aabb,
        {solid.x0 - dx - 1, solid.y0 - dy - 1, solid.x1 - dx + 1, solid.y1 - dy + 1});
    if (box.empty()) return total;
    const ByteTag d;
    const MipLevel& source_pixels = source.grid->levels[0];
    const MipLevel& target_pixels = target.levels[0];
    const StripShifter centered(dx & 7);
    const StripShifter left_of((dx - 1) & 7);
    const StripShifter right_of((dx + 1) & 7);
    const int strips = (box.x1 + 7) >> 3;
    PixelBox found{source.grid->width, source.grid->height, 0, 0};
    for (int y = box.y0; y < box.y1; y += byte_lanes) {
        const Bytes lane_mask = make_row_range_mask(y, box.y0, box.y1);
        const auto mask_target_rows = [&](int down) HWY_ATTR {
            return hn::And(lane_mask, make_row_range_mask(y + dy + down, 0, target_pixels.height));
        };
        const Bytes same_row = mask_target_rows(0);
        const Bytes above = mask_target_rows(-1);
        const Bytes below = mask_target_rows(1);
        for (int first = box.x0 >> 3; first < strips; first += 8) {
            const int count = std::min(strips - first, 8);
            StripSums sums;
            Bytes shared[8];
            unsigned in_use = 0;
            for (int i = 0; i < count; ++i) {
                const Bytes pixels = hn::LoadU(d, source_pixels.at(first + i, y));
                const auto intersect = [&](const StripShifter& shifter, int right, int down,
                                           Bytes rows) HWY_ATTR {
                    const std::uint8_t* at =
                        target_pixels.at(first + i + ((dx + right) >> 3), y + dy + down);
                    return hn::And(
                        hn::And(pixels, rows),
                        shifter(hn::LoadU(d, at), hn::LoadU(d, at + target_pixels.height)));
                };
                shared[i] = intersect(centered, 0, 0, same_row);
                sums.add(shared[i]);
                in_use |= (find_nonzero_lanes(shared[i]) != 0 ? 1U : 0U) << i;
                sums.x_slope =
                    hn::Add(sums.x_slope,
                            hn::Sub(hn::PopulationCount(intersect(left_of, -1, 0, same_row)),
                                    hn::PopulationCount(intersect(right_of, 1, 0, same_row))));
                sums.y_slope = hn::Add(
                    sums.y_slope, hn::Sub(hn::PopulationCount(intersect(centered, 0, -1, above)),
                                          hn::PopulationCount(intersect(centered, 0, 1, below))));
            }
            sums.add_to(total, first + count - 1, y);
            if (in_use == 0) continue;
            const auto get_bit_width = [](std::uint64_t bits) {
                return static_cast<int>(std::bit_width(bits));
            };
            const std::uint64_t rows = find_nonzero_lanes(sums.count);
            const int left = std::countr_zero(in_use);
            const int right = get_bit_width(in_use) - 1;
            found = {std::min(found.x0, 8 * (first + left) +
                                            std::countr_zero(find_occupied_columns(shared[left]))),
                     std::min(found.y0, y + std::countr_zero(rows)),
                     std::max(found.x1, 8 * (first + right) +
                                            get_bit_width(find_occupied_columns(shared[right]))),
                     y + std::max(found.y1 - y, get_bit_width(rows))};
        }
    }
    if (total.count == 0) return total;
    add_corner(total.corners, get_linear_part(source.to_world), found.x0, found.y0);
    add_corner(total.corners, get_linear_part(source.to_world), found.x1 - 1, found.y1 - 1);
    return total;
}

SharedPixels sample_blocks(const MaskInstance& source, const PixelBox& region,
                           const BitGrid& target, const Transform& to_target) {
    const BlockTest test(target, to_target, 0);
    BlockSums sums(source);
    visit_nearby_blocks(*source.grid, add_border(region), test,
                        [&](int x, int y, BitBlock8x8 blocks) HWY_ATTR {
                            for (int row = y; blocks != 0; row += 8, blocks >>= 8) {
                                if ((blocks & 0xFF) != 0)
                                    sums.add_band(test, x, row, blocks & 0xFF);
                            }
                        });
    return sums.get_total();
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(count_shifted);
HWY_EXPORT(sample_blocks);

SharedPixels sample_shared_pixels(const MaskInstance& source, const PixelBox& region,
                                  const BitGrid& target, const Transform& to_target) {
    return URTO_DISPATCH(sample_blocks)(source, region, target, to_target);
}

SharedPixels count_shared_pixels(const MaskInstance& source, const BitGrid& target, int dx,
                                 int dy) {
    return URTO_DISPATCH(count_shifted)(source, target, dx, dy);
}

}  // namespace urto::detail
#endif
