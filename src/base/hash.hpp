#pragma once

#include <bit>
#include <cstdint>

#include <urto/geometry.hpp>

namespace urto::detail {

/// Combines `word` with a running hash, identically on every platform.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return (hash ^ (hash >> 29)) + 1;
}

/// Adding 0 normalizes -0 to 0.
inline std::uint64_t hash_combine_double(std::uint64_t hash, double value) {
    return hash_combine(hash, std::bit_cast<std::uint64_t>(value + 0.0));
}

inline std::uint64_t hash_combine_point(std::uint64_t hash, Vec2 point) {
    return hash_combine_double(hash_combine_double(hash, point.x), point.y);
}

}  // namespace urto::detail
