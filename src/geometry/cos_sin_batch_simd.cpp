#include "geometry/cos_sin_batch.hpp"

#include "geometry/trig.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/cos_sin_batch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// The compiler vectorizes the scalar code for each target, so there is one implementation. Returns
/// false if an angle exceeds `max_direct_angle`.
HWY_FLATTEN bool compute_cos_sin_kernel(const double* HWY_RESTRICT angles, std::size_t count,
                                        Vec2* HWY_RESTRICT results) {
    std::uint64_t too_large = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 cos_sin = compute_cos_sin_in_range(angles[i]);
        results[i].x = cos_sin.x;
        results[i].y = cos_sin.y;
        too_large |= std::bit_cast<std::uint64_t>(max_direct_angle - std::abs(angles[i]));
    }
    return too_large >> 63U == 0;
}

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(compute_cos_sin_kernel);

void compute_cos_sin_batch(std::span<const double> angles, Vec2* results) {
    if (URTO_DISPATCH(compute_cos_sin_kernel)(angles.data(), angles.size(), results)) return;
    for (const double angle : angles) *results++ = compute_cos_sin(angle);
}

}  // namespace urto::detail
#endif
