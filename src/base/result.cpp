#include <urto/result.hpp>

#include "base/assert.hpp"

namespace urto {

void detail::abort_on_missing_value(const Error& error) {
    abort_with_message("value() of a failed Result: ", error.message.c_str());
}

void detail::abort_on_missing_error() {
    abort_with_message("error() of a call that succeeded", "");
}

}  // namespace urto
