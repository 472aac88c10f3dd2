#pragma once

#include <span>

#include <urto/geometry.hpp>

namespace urto::detail {

/// `compute_cos_sin` for many finite angles, with bit-identical results.
void compute_cos_sin_batch(std::span<const double> angles, Vec2* results);

}  // namespace urto::detail
