#include "assets/io/error_state.hpp"

#include "assets/io/text.hpp"

namespace urto::assets::detail {

Error add_context(std::string_view subject, const Error& error) {
    return {error.code, std::string(subject) + ": " + error.message};
}

void ErrorState::fail(std::string message, ErrorCode code) {
    if (has_failed()) return;
    Error error{code, std::move(message)};
    for (const ErrorScope* scope = innermost_scope_; scope != nullptr; scope = scope->parent_) {
        error = add_context(std::string(scope->kind_) + " " + quote_text(scope->name_), error);
    }
    error_ = std::move(error);
}

bool Budget::consume(std::int64_t amount) {
    if (amount > limit_ - total_) {
        errors_.fail("exceeds the limit of " + std::to_string(limit_) + " " + unit_,
                     ErrorCode::too_large);
    } else {
        total_ += amount;
    }
    return !errors_.has_failed();
}

}  // namespace urto::assets::detail
