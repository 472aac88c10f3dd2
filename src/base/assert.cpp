#include "base/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace urto::detail {

void abort_with_message([[maybe_unused]] const char* first, [[maybe_unused]] const char* second) {
#ifndef __wasm__
    std::fprintf(stderr, "urto: %s%s\n", first, second);
#endif
    std::abort();
}

}  // namespace urto::detail
