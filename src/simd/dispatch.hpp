#pragma once

#include <hwy/targets.h>

namespace urto::detail {

/// Highway's dispatch calls into its shared library for this object every time, which costs a fifth
/// of a small query. Its address is constant, so it is cached.
inline const hwy::ChosenTarget* const chosen_target = &hwy::GetChosenTarget();

/// A query from another static initializer may run first. Table entry 0 selects the target itself.
inline std::size_t get_target_index() {
    return HWY_LIKELY(chosen_target != nullptr) ? chosen_target->GetIndex() : 0;
}

template <class Function>
HWY_INLINE Function* select_kernel(Function* const* table) {
    Function* kernel = table[get_target_index()];
#if HWY_COMPILER_CLANG
    // As in Highway's own dispatch: LLVM can crash if it inlines a kernel of another target.
    asm("" : "+r"(kernel));
#endif
    return kernel;
}

}  // namespace urto::detail

/// `HWY_DYNAMIC_DISPATCH`, for a function named in `HWY_EXPORT`.
#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
#define URTO_DISPATCH(function) HWY_STATIC_DISPATCH(function)
#else
#define URTO_DISPATCH(function) (*urto::detail::select_kernel(HWY_DISPATCH_TABLE(function)))
#endif
