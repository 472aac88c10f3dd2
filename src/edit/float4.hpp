#pragma once

// Four floats as one value. Unlike a Highway vector, it compiles for the instruction set of the
// function that it is inlined into, so a query of tens of nanoseconds needs no indirect call.

#include <array>
#include <cstddef>

namespace urto::detail {

#if defined(__GNUC__) && !defined(URTO_PORTABLE_FLOAT4)

using Float4 [[gnu::vector_size(16)]] = float;
using Int4 [[gnu::vector_size(16)]] = int;

/// `a < b ? if_less : otherwise` in each lane.
inline Float4 select_less(Float4 a, Float4 b, Float4 if_less, Float4 otherwise) {
    return a < b ? if_less : otherwise;
}

inline Int4 truncate_lanes(Float4 a) { return __builtin_convertvector(a, Int4); }

#else

struct Float4 {
    Float4() = default;
    Float4(float all) : lanes{all, all, all, all} {}
    Float4(float a, float b, float c, float d) : lanes{a, b, c, d} {}

    float operator[](int lane) const { return lanes[static_cast<std::size_t>(lane)]; }

    template <class Function>
    static Float4 generate(const Function& f) {
        return {f(0), f(1), f(2), f(3)};
    }

    friend Float4 operator-(Float4 a) {
        return generate([&](int i) { return -a[i]; });
    }
    friend Float4 operator+(Float4 a, Float4 b) {
        return generate([&](int i) { return a[i] + b[i]; });
    }
    friend Float4 operator-(Float4 a, Float4 b) {
        return generate([&](int i) { return a[i] - b[i]; });
    }
    friend Float4 operator*(Float4 a, Float4 b) {
        return generate([&](int i) { return a[i] * b[i]; });
    }
    friend Float4 operator/(Float4 a, Float4 b) {
        return generate([&](int i) { return a[i] / b[i]; });
    }
    Float4& operator+=(Float4 other) { return *this = *this + other; }
    Float4& operator*=(Float4 other) { return *this = *this * other; }

    std::array<float, 4> lanes;
};

using Int4 = std::array<int, 4>;

inline Float4 select_less(Float4 a, Float4 b, Float4 if_less, Float4 otherwise) {
    return Float4::generate([&](int i) { return a[i] < b[i] ? if_less[i] : otherwise[i]; });
}

inline Int4 truncate_lanes(Float4 a) {
    return {static_cast<int>(a[0]), static_cast<int>(a[1]), static_cast<int>(a[2]),
            static_cast<int>(a[3])};
}

#endif

inline Float4 broadcast_lanes(float value) { return Float4{value, value, value, value}; }
inline Float4 min_lanes(Float4 a, Float4 b) { return select_less(a, b, a, b); }
inline Float4 max_lanes(Float4 a, Float4 b) { return select_less(b, a, a, b); }
inline Float4 abs_lanes(Float4 a) { return max_lanes(a, -a); }

/// Lane i of the result is lane i + Count of `a`, modulo 4.
template <int Count>
Float4 rotate_lanes(Float4 a) {
    return Float4{a[Count], a[(Count + 1) % 4], a[(Count + 2) % 4], a[(Count + 3) % 4]};
}

inline float reduce_max(Float4 a) {
    a = max_lanes(a, rotate_lanes<2>(a));
    return max_lanes(a, rotate_lanes<1>(a))[0];
}

inline float reduce_min(Float4 a) {
    a = min_lanes(a, rotate_lanes<2>(a));
    return min_lanes(a, rotate_lanes<1>(a))[0];
}

}  // namespace urto::detail
