#include "support/targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <urto/simd.hpp>

namespace urto::test {

void run_on_every_target(const std::function<void()>& body) {
    // CPUID traps to the hypervisor in a virtual machine, so it is done once.
    static const std::int64_t supported = hwy::SupportedTargets() | HWY_STATIC_TARGET;
    for (std::int64_t remaining = supported & HWY_TARGETS; remaining != 0;
         remaining &= remaining - 1) {
        const std::int64_t target = remaining & -remaining;
        hwy::GetChosenTarget().Update(target);
        ASSERT_STREQ(simd_target(), hwy::TargetName(target));
        SCOPED_TRACE(simd_target());
        body();
    }
    hwy::GetChosenTarget().Update(supported);
}

}  // namespace urto::test
