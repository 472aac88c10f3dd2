#include "edit/strip_overlap.hpp"

#include <algorithm>
#include <bit>

#include "mask/bit_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "edit/strip_overlap_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// Calls `visit` with the pixels that are solid in both, for each strip of `a` in `box`. Each call
/// covers one vector of rows from the top of `box`.
template <class Visit>
HWY_INLINE void visit_shared_strips(const MipLevel& a, const MipLevel& b, Pixel offset,
                                    const PixelBox& box, const Visit& visit) {
    const ByteTag d;
    const StripShifter shift_strips(-offset.x & 7);
    const Bytes rows = hn::VecFromMask(
        d, hn::FirstN(d, static_cast<std::size_t>(std::min(box.height(), byte_lanes))));
    const std::uint8_t* strip_a = a.at(box.x0 >> 3, box.y0);
    const std::uint8_t* strip_b = b.at((box.x0 >> 3) + (-offset.x >> 3), box.y0 - offset.y);
    Bytes left = hn::LoadU(d, strip_b);
    for (int strip = box.x0 >> 3; strip * 8 < box.x1; ++strip, strip_a += a.height) {
        strip_b += b.height;
        const Bytes right = hn::LoadU(d, strip_b);
        visit(hn::And(hn::And(hn::LoadU(d, strip_a), rows), shift_strips(left, right)));
        left = right;
    }
}

int count_shared_in_strips_kernel(const BitGrid& a, const BitGrid& b, Pixel offset,
                                  const PixelBox& box) {
    const hn::Repartition<std::uint64_t, ByteTag> d;
    auto sums = hn::Zero(d);
    for (int x = box.x0; x < box.x1; x = (x | 63) + 1) {
        for (int y = box.y0; y < box.y1; y += byte_lanes) {
            visit_shared_strips(
                a.levels[0], b.levels[0], offset, {x, y, std::min((x | 63) + 1, box.x1), box.y1},
                [&](Bytes shared) HWY_ATTR {
                    sums = hn::Add(sums, hn::PopulationCount(hn::BitCast(d, shared)));
                });
        }
    }
    return static_cast<int>(hn::GetLane(hn::SumOfLanes(d, sums)));
}

std::optional<Pixel> find_first_shared_in_strips_kernel(const BitGrid& a, const BitGrid& b,
                                                        Pixel offset, const PixelBox& box) {
    for (int x = box.x0; x < box.x1; x = (x | 63) + 1) {
        for (int y = box.y0; y < box.y1; y += byte_lanes) {
            Bytes any_shared = hn::Zero(ByteTag{});
            visit_shared_strips(
                a.levels[0], b.levels[0], offset, {x, y, std::min((x | 63) + 1, box.x1), box.y1},
                [&](Bytes shared) HWY_ATTR { any_shared = hn::Or(any_shared, shared); });
            const std::uint64_t rows = find_nonzero_lanes(any_shared);
            if (rows == 0) continue;
            const int row = y + std::countr_zero(rows);
            const std::uint64_t shared =
                load_word_at(a.row(row), x) & load_word_at(b.row(row - offset.y), x - offset.x);
            return Pixel{x + std::countr_zero(shared), row};
        }
    }
    return std::nullopt;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(count_shared_in_strips_kernel);
HWY_EXPORT(find_first_shared_in_strips_kernel);

int count_shared_in_strips(const BitGrid& a, const BitGrid& b, Pixel offset, const PixelBox& box) {
    return URTO_DISPATCH(count_shared_in_strips_kernel)(a, b, offset, box);
}

std::optional<Pixel> find_first_shared_in_strips(const BitGrid& a, const BitGrid& b, Pixel offset,
                                                 const PixelBox& box) {
    return URTO_DISPATCH(find_first_shared_in_strips_kernel)(a, b, offset, box);
}

}  // namespace urto::detail
#endif
