#pragma once

#include <bit>
#include <cstdint>

#include <urto/detail/memory.hpp>

#include "mask/bit_grid.hpp"

namespace urto::detail {

/// Calls `visit(x)` for each transition between empty and solid in row `y`, so an even number of
/// times. The row must be within the solid AABB.
template <class Visit>
void for_each_edge(const BitGrid& grid, int y, Visit visit) {
    const std::uint64_t* words = grid.row(y);
    const int end = (grid.solid_aabb.x1 + 63) >> 6;
    std::uint64_t carry = 0;
    for (int i = grid.solid_aabb.x0 >> 6; i < end; ++i) {
        const std::uint64_t word = words[i];
        for (std::uint64_t edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
            visit(i * 64 + std::countr_zero(edges));
        }
        carry = word >> 63;
    }
    if (carry != 0) visit(end * 64);
}

/// Solid columns [x0, x1) of row y.
struct Run {
    std::int16_t y;
    std::int16_t x0;
    std::int16_t x1;

    int length() const { return x1 - x0; }
    PixelBox box() const { return {x0, y, x1, y + 1}; }
};

/// Every maximal run, in row-major order.
Vector<Run> find_runs(const BitGrid& grid);

/// A mask's runs, and the island of each. Islands are numbered in the order of their first runs.
struct LabeledRuns {
    struct Summary {
        PixelBox box{};
        int count = 0;
        int first_x = 0;
    };

    LabeledRuns(const BitGrid& grid, bool is_8_connected);

    Vector<Run> runs;
    Vector<std::uint32_t> labels;
    Vector<Summary> islands;
};

}  // namespace urto::detail
