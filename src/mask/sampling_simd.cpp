#include "mask/sampling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/sampling_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t sample_line_kernel(const Sampler& sampler, Pixel first, Pixel step,
                                 std::uint64_t lane_mask) {
    const BitGrid& grid = *sampler.grid;
    if (lane_mask == 0 || grid.solid_aabb.empty()) return 0;
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<std::int32_t, decltype(d)> index_tag;
    constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
    const Transform m = sampler.to_grid;
    const Rect solid = to_rect(grid.solid_aabb);
    const auto broadcast = [&](double value) HWY_ATTR { return hn::Set(d, value); };
    const int begin = std::countr_zero(lane_mask);
    const int end = 64 - std::countl_zero(lane_mask);

    // The index of each point's bit in the rows. Scalar loads fetch them as fast as a gather does.
    std::array<std::int32_t, 64 + lanes> bit_indices;
    std::uint64_t inside = 0;
    // Each point is computed from its own integer coordinates, so its result does not depend on
    // `first` or `step`.
    auto x = (hn::Iota(d, 0) + broadcast(begin)) * broadcast(step.x) + broadcast(first.x);
    auto y = (hn::Iota(d, 0) + broadcast(begin)) * broadcast(step.y) + broadcast(first.y);
    for (int i = begin; i < end; i += lanes) {
        const auto u = x * broadcast(m.a) + y * broadcast(m.c) + broadcast(m.tx);
        const auto v = x * broadcast(m.b) + y * broadcast(m.d) + broadcast(m.ty);
        const auto in_box =
            hn::And(hn::And(u >= broadcast(solid.min.x), u < broadcast(solid.max.x)),
                    hn::And(v >= broadcast(solid.min.y), v < broadcast(solid.max.y)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, in_box, bits.data());
        inside |= std::uint64_t{bits[0]} << i;
        const auto bit_index = hn::Floor(v) * broadcast(64 * grid.words_per_row) + hn::Floor(u);
        hn::StoreU(hn::DemoteTo(index_tag, hn::IfThenElseZero(in_box, bit_index)), index_tag,
                   &bit_indices[i]);
        x = x + broadcast(1.0 * lanes * step.x);
        y = y + broadcast(1.0 * lanes * step.y);
    }
    std::uint64_t result = 0;
    for (int i = end - 1; i >= begin; --i)
        result = 2 * result + (grid.words[bit_indices[i] >> 6] >> (bit_indices[i] & 63) & 1U);
    return result << begin & inside & lane_mask;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(sample_line_kernel);

std::uint64_t sample_line(const Sampler& sampler, Pixel first, Pixel step,
                          std::uint64_t lane_mask) {
    return URTO_DISPATCH(sample_line_kernel)(sampler, first, step, lane_mask);
}

}  // namespace urto::detail
#endif
