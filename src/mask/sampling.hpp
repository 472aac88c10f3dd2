#pragma once

#include <cstdint>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Samples a mask at the points of an integer lattice, such as the centers of screen pixels.
struct Sampler {
    const BitGrid* grid;
    /// From a lattice point to grid coordinates, which are then rounded down.
    Transform to_grid;
};

/// Bit i is set if it is set in `lane_mask` and the point `first + i * step` is in a solid pixel.
std::uint64_t sample_line(const Sampler& sampler, Pixel first, Pixel step, std::uint64_t lane_mask);

}  // namespace urto::detail
