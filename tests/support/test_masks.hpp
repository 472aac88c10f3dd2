#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/sprite.hpp>

#include "support/printing.hpp"

namespace urto::test {

/// A seeded generator that gives the same numbers with every standard library.
class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next();
    double uniform(double low, double high);
    /// In [`low`, `high`].
    int integer(int low, int high);
    bool chance(double probability) { return uniform(0, 1) < probability; }
    Vec2 point(double max_abs) { return {uniform(-max_abs, max_abs), uniform(-max_abs, max_abs)}; }

  private:
    std::uint64_t state_;
};

/// `#` is solid, `.` is empty and `/` starts a row.
Mask parse_mask(std::string_view rows);
std::string format_mask(const Mask& mask);

/// A 1x1 solid sprite.
Sprite make_pixel_sprite(double x, double y);

/// A blob, ring, comb, hairline, noise or sparse dots, with at least one solid pixel.
Mask generate_random_mask(Random& random, int max_side);

/// At the world origin, rotating near the mask's center: any angle or a multiple of pi/2, uniform
/// or non-uniform scale, and flips.
Pose generate_random_pose(Random& random, const Mask& mask);

}  // namespace urto::test
