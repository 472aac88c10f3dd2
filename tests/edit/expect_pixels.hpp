#pragma once

#include <gtest/gtest.h>

#include <functional>

#include <urto/mask.hpp>

#include "support/printing.hpp"

namespace urto::test {

/// Checks the size, pixels, count and solid AABB of `mask` against the predicate `solid`.
inline void expect_pixels(const Mask& mask, int width, int height,
                          const std::function<bool(int, int)>& solid) {
    const Mask expected = Mask::from_predicate(width, height, solid).value();
    ASSERT_EQ(mask, expected.with_frame(mask.frame()).value());
    ASSERT_EQ(mask.count(), expected.count());
    ASSERT_EQ(mask.solid_bounds(), expected.solid_bounds());
}

}  // namespace urto::test
