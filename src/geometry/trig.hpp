#pragma once

// Deterministic sine and cosine: libm's differ between platforms in the last bit. Only +, - and *
// are used, which IEEE 754 specifies exactly.

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <urto/geometry.hpp>

#include "geometry/tolerance.hpp"

namespace urto::detail {

/// Up to this angle, the first step of the two-part argument reduction is exact.
inline constexpr double max_direct_angle = 1e6;

/// (cos, sin) of an angle within `max_direct_angle`. It has no branch, so loops can vectorize.
inline Vec2 compute_cos_sin_in_range(double angle) {
    // Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits.
    constexpr double rounding_bias = 0x1.8p52;
    const double shifted = angle * (2 / std::numbers::pi) + rounding_bias;
    const auto quadrant = std::bit_cast<std::uint64_t>(shifted);
    const double quadrant_count = shifted - rounding_bias;

    // pi/2 in two parts. The first has 33 bits, so its product with `quadrant_count` is exact.
    constexpr double half_pi_high = 0x1.921fb544p0;
    constexpr double half_pi_low = 0x1.0b4611a626331p-34;
    const double remainder = (angle - quadrant_count * half_pi_high) - quadrant_count * half_pi_low;
    // The double nearest to a multiple of pi/2 counts as that multiple, so edges stay axis-aligned.
    const double x = std::abs(remainder) <= std::abs(angle) * double_epsilon ? 0.0 : remainder;

    // Taylor series, in pairs to shorten the dependency chain. The first omitted term is under
    // 5e-17.
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double x8 = x4 * x4;
    const double sine_tail =
        (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880)) +
        x8 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) + x4 * (-1.0 / 1307674368000));
    const double cosine_tail =
        (1.0 / 24 + x2 * (-1.0 / 720)) + x4 * (1.0 / 40320 + x2 * (-1.0 / 3628800)) +
        x8 * ((1.0 / 479001600 + x2 * (-1.0 / 87178291200)) + x4 * (1.0 / 20922789888000));
    const auto sine = std::bit_cast<std::uint64_t>(x + x * x2 * sine_tail);
    const auto cosine = std::bit_cast<std::uint64_t>(1 + (x4 * cosine_tail - 0.5 * x2));

    // Odd quadrants swap the two, and signs follow the quadrant. Adding 0 normalizes -0 to 0.
    const std::uint64_t swap = (sine ^ cosine) & (0 - (quadrant & 1));
    return {std::bit_cast<double>(cosine ^ swap ^ (((quadrant + 1) & 2) << 62)) + 0.0,
            std::bit_cast<double>(sine ^ swap ^ ((quadrant & 2) << 62)) + 0.0};
}

/// (cos, sin) of any angle; NaN if it is not finite.
inline Vec2 compute_cos_sin(double angle) {
    if (angle == 0) return {1, 0};
    // fmod is exact, and the error from its rounded 2 pi is under one ulp of such an angle.
    if (std::abs(angle) > max_direct_angle) angle = std::fmod(angle, 2 * std::numbers::pi);
    return compute_cos_sin_in_range(angle);
}

}  // namespace urto::detail
