#pragma once

// The naive per-pixel test, the main baseline: intersect the AABBs of the two frames, map each
// screen pixel of the intersection into both masks by the inverse transforms, and stop at the first
// that is solid in both. It is compiled with -O3 -march=native.

#include <cstdint>
#include <vector>

#include <urto/mask.hpp>
#include <urto/pose.hpp>

namespace urto::bench {

/// One byte per pixel, which the loop reads faster than bits.
struct NaiveMask {
    explicit NaiveMask(const Mask& mask);

    int width;
    int height;
    std::vector<std::uint8_t> solid;
};

/// The per-sprite data that can be precomputed.
struct NaiveSprite {
    NaiveSprite() = default;
    NaiveSprite(const NaiveMask& mask, const Pose& pose);

    const std::uint8_t* solid = nullptr;
    int width = 0;
    int height = 0;
    /// The transform from screen to mask coordinates.
    float a = 0, b = 0, c = 0, d = 0, tx = 0, ty = 0;
    /// The AABB, in screen pixels.
    int left = 0, top = 0, right = 0, bottom = 0;
};

bool test_overlap_naively(const NaiveSprite& first, const NaiveSprite& second);

/// The same loop, counting instead of stopping.
int count_overlap_naively(const NaiveSprite& first, const NaiveSprite& second);

}  // namespace urto::bench
