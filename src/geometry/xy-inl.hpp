// Points and 2x2 matrices in two-lane vectors, which halves the cost of setting up a pair. The
// results have the same bits as the scalar ones in geometry/math.hpp. Compiled once per SIMD
// target.

#if defined(URTO_XY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_XY_INL
#undef URTO_XY_INL
#else
#define URTO_XY_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "geometry/pixel_box.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using XyTag = hn::Full128<double>;
using Xy = hn::Vec<XyTag>;

/// The two doubles that start at `first`, such as a `Vec2` or a matrix's column.
HWY_INLINE Xy load_xy(const double& first) { return hn::LoadU(XyTag{}, &first); }
HWY_INLINE Xy load_xy(const float& first) {
    return hn::PromoteTo(XyTag{}, hn::LoadU(hn::Full64<float>{}, &first));
}
HWY_INLINE Xy splat_xy(double value) { return hn::Set(XyTag{}, value); }

HWY_INLINE Vec2 to_vec2(Xy v) { return {hn::GetLane(v), hn::GetLane(hn::Broadcast<1>(v))}; }

/// Truncates toward zero. The lanes must fit an int.
HWY_INLINE Pixel to_pixel(Xy v) {
    const hn::Full64<std::int32_t> d;
    std::array<std::int32_t, 2> lanes;
    hn::StoreU(hn::DemoteTo(d, v), d, lanes.data());
    return {lanes[0], lanes[1]};
}

HWY_INLINE bool all_true(hn::Mask<XyTag> mask) { return hn::AllTrue(XyTag{}, mask); }

struct Columns {
    HWY_INLINE Xy operator*(Xy v) const {
        return x * hn::Broadcast<0>(v) + y * hn::Broadcast<1>(v);
    }
    HWY_INLINE Xy operator*(const Vec2& v) const { return x * splat_xy(v.x) + y * splat_xy(v.y); }
    /// Takes a `Mat2` or the linear part of a `Transform`.
    template <class Matrix>
    HWY_INLINE Columns multiply(const Matrix& m) const {
        return {x * splat_xy(m.a) + y * splat_xy(m.b), x * splat_xy(m.c) + y * splat_xy(m.d)};
    }
    HWY_INLINE Columns abs() const { return {hn::Abs(x), hn::Abs(y)}; }

    Xy x;
    Xy y;
};

template <class Matrix>
HWY_INLINE Columns load_columns(const Matrix& m) {
    return {load_xy(m.a), load_xy(m.c)};
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
