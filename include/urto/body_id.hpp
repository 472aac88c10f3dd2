#pragma once

#include <compare>
#include <cstdint>

namespace urto {

/// A generational id of a body in a world. All zeros is no body. A removed body's id is never
/// reused.
struct BodyId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

}  // namespace urto
