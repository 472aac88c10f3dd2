#include "query/push_out/dop8_witness.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/push_out/dop8_witness_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "query/overlap/dop8_test-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

Dop8Witness test_extreme_points(const MaskInstance& a, const MaskInstance& b) {
    if (!can_test_dops(a, b)) return {};
    std::array<ExtremePixels, 2> indices;
    if ((test_dops(a, b, indices[0]) | test_dops(b, a, indices[1])) != 0)
        return {.is_separated = true, .pair = {}};

    const std::array grids{a.grid, b.grid};
    unsigned hits = 0;
    for (unsigned bit = 0; bit < 16; ++bit) {
        const std::int64_t index = indices[bit >> 3][bit & 7];
        hits |=
            static_cast<unsigned>((grids[1 - (bit >> 3)]->words[index >> 6] >> (index & 63)) & 1)
            << bit;
    }
    if (hits == 0) return {};

    const auto bit = static_cast<unsigned>(std::countr_zero(hits));
    const unsigned source = bit >> 3;
    const Dop8& dop = grids[source]->dop;
    const int index = indices[source][bit & 7];
    const int row_bits = 64 * grids[1 - source]->words_per_row;
    const std::array<Pixel, 2> pixels{
        {{static_cast<int>(dop.extreme_x[bit & 7]), static_cast<int>(dop.extreme_y[bit & 7])},
         {index % row_bits, index / row_bits}}};
    return {.pair = ElementPair{pixels[source], pixels[1 - source]}};
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(test_extreme_points);

Dop8Witness find_dop8_witness(const MaskInstance& a, const MaskInstance& b) {
    return URTO_DISPATCH(test_extreme_points)(a, b);
}

}  // namespace urto::detail
#endif
