#pragma once

// Error handling without exceptions. A load keeps its first error. After that, reads of a document
// return values in their valid range, no file is read, nothing is added to the asset, and loops
// stop. So a reader checks `has_failed` only before expensive work or using a missing result.

#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include <urto/result.hpp>

namespace urto::assets::detail {

/// Prefixes the message with the file or element that the error refers to.
Error add_context(std::string_view subject, const Error& error);

class ErrorScope;

/// The first error of a load.
class ErrorState {
  public:
    bool has_failed() const { return error_.has_value(); }
    const Error& get_error() const { return *error_; }

    /// Stores the error, prefixed with every open `ErrorScope`, unless one is already stored.
    void fail(std::string message, ErrorCode code = ErrorCode::bad_data);

    /// Stores the error of a `Result` or `Status`. Returns `!has_failed()`.
    template <class Outcome>
    bool check_result(const Outcome& result) {
        if (!result) fail(result.error().message, result.error().code);
        return !has_failed();
    }

    /// A view of `range` that ends once the load has failed.
    template <class Range>
    auto iterate_until_failure(Range&& range) const {
        return std::views::take_while(std::forward<Range>(range),
                                      [this](const auto&) { return !has_failed(); });
    }

  private:
    friend class ErrorScope;

    std::optional<Error> error_;
    const ErrorScope* innermost_scope_ = nullptr;
};

/// While it exists, an error's message is prefixed with `kind "name"`. Both must outlive it.
class ErrorScope {
  public:
    ErrorScope(ErrorState& errors, std::string_view kind, std::string_view name)
        : errors_(errors),
          parent_(std::exchange(errors.innermost_scope_, this)),
          kind_(kind),
          name_(name) {}
    ErrorScope(const ErrorScope&) = delete;
    ErrorScope& operator=(const ErrorScope&) = delete;
    ~ErrorScope() { errors_.innermost_scope_ = parent_; }

  private:
    friend class ErrorState;

    ErrorState& errors_;
    const ErrorScope* parent_;
    std::string_view kind_;
    std::string_view name_;
};

/// A running total that fails the load when it exceeds a limit.
class Budget {
  public:
    /// `unit` follows the limit in the error message, and names its `Limits` field if it has one.
    Budget(ErrorState& errors, std::int64_t limit, const char* unit)
        : errors_(errors), limit_(limit), unit_(unit) {}

    /// Returns false if the load has failed, for this or any earlier reason.
    bool consume(std::int64_t amount);

  private:
    ErrorState& errors_;
    std::int64_t limit_;
    const char* unit_;
    std::int64_t total_ = 0;
};

}  // namespace urto::assets::detail
