#pragma once

#include <functional>

namespace urto::test {

/// Runs `body` once on each SIMD target that this build and this CPU have.
void run_on_every_target(const std::function<void()>& body);

}  // namespace urto::test
