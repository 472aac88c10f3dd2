#pragma once

namespace urto::detail {

/// Prints the two parts of the message to standard error, where there is one, and aborts.
[[noreturn]] void abort_with_message(const char* first, const char* second);

}  // namespace urto::detail

/// Checks an internal invariant if URTO_ASSERTIONS is on, as it is in the sanitizer build.
/// Otherwise the condition is compiled but not evaluated.
#if URTO_ASSERTIONS
#define URTO_ASSERT(condition) \
    ((condition) ? void()      \
                 : urto::detail::abort_with_message(__FILE__ ": assertion failed: ", #condition))
#else
#define URTO_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif
