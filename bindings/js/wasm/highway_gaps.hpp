#pragma once

// Highway 1.0.3 predates parts of WebAssembly SIMD. It has almost no operations on doubles, and
// implements byte shuffles and mask bits in scalar code. This header adds those that the kernels
// use. Later versions have their own.

// This header is force-included before a kernel's includes, so it follows their order. With one
// target, HWY_TARGET_INCLUDE is never read.
#define HWY_TARGET_INCLUDE ""
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM && !HWY_HAVE_FLOAT64
HWY_BEFORE_NAMESPACE();
namespace hwy::HWY_NAMESPACE {

template <size_t N>
using Doubles = Vec128<double, N>;

#define URTO_UNARY(name, instruction)             \
    template <size_t N>                           \
    HWY_API Doubles<N> name(Doubles<N> v) {       \
        return {wasm_f64x2_##instruction(v.raw)}; \
    }
#define URTO_BINARY(Result, name, instruction)                   \
    template <size_t N>                                          \
    HWY_API Result<double, N> name(Doubles<N> a, Doubles<N> b) { \
        return {wasm_f64x2_##instruction(a.raw, b.raw)};         \
    }

URTO_UNARY(Abs, abs)
URTO_UNARY(Floor, floor)
URTO_UNARY(Ceil, ceil)
URTO_UNARY(Sqrt, sqrt)
URTO_BINARY(Vec128, operator+, add)
URTO_BINARY(Vec128, operator-, sub)
URTO_BINARY(Vec128, operator*, mul)
URTO_BINARY(Vec128, operator/, div)
URTO_BINARY(Mask128, operator==, eq)
URTO_BINARY(Mask128, operator>, gt)
URTO_BINARY(Mask128, operator>=, ge)
URTO_BINARY(Mask128, operator<, lt)
URTO_BINARY(Mask128, operator<=, le)

#undef URTO_UNARY
#undef URTO_BINARY

// With the arguments swapped, these treat NaN as x86 does.
template <size_t N>
HWY_API Doubles<N> Min(Doubles<N> a, Doubles<N> b) {
    return {wasm_f64x2_pmin(b.raw, a.raw)};
}

template <size_t N>
HWY_API Doubles<N> Max(Doubles<N> a, Doubles<N> b) {
    return {wasm_f64x2_pmax(b.raw, a.raw)};
}

template <size_t N>
HWY_API Doubles<N> Set(Simd<double, N, 0> /*tag*/, double value) {
    return {wasm_f64x2_splat(value)};
}

/// The generic overload compiles for doubles, but interprets their bits as an integer.
template <size_t N>
HWY_API double GetLane(Doubles<N> v) {
    return wasm_f64x2_extract_lane(v.raw, 0);
}

template <size_t N>
HWY_API Doubles<N> PromoteTo(Simd<double, N, 0> /*tag*/, Vec128<float, N> v) {
    return {wasm_f64x2_promote_low_f32x4(v.raw)};
}

template <size_t N>
HWY_API Vec128<float, N> DemoteTo(Simd<float, N, 0> /*tag*/, Doubles<N> v) {
    return {wasm_f32x4_demote_f64x2_zero(v.raw)};
}

HWY_API Vec128<uint8_t> TableLookupBytes(Vec128<uint8_t> table, Vec128<uint8_t> index) {
    return {wasm_i8x16_swizzle(table.raw, index.raw)};
}

#define URTO_MASK_BITS(Lane, shape)                                                          \
    HWY_API size_t StoreMaskBits(Full128<Lane> /*tag*/, Mask128<Lane> mask, uint8_t* bits) { \
        constexpr size_t bytes = sizeof(Lane) == 1 ? 2 : 1;                                  \
        const uint32_t all = wasm_##shape##_bitmask(mask.raw);                               \
        CopyBytes<bytes>(&all, bits);                                                        \
        return bytes;                                                                        \
    }

URTO_MASK_BITS(uint8_t, i8x16)
URTO_MASK_BITS(uint32_t, i32x4)
URTO_MASK_BITS(int32_t, i32x4)
URTO_MASK_BITS(float, i32x4)
URTO_MASK_BITS(double, i64x2)

#undef URTO_MASK_BITS

}  // namespace hwy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
