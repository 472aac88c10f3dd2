#pragma once

#include <concepts>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace urto {

enum class ErrorCode {
    invalid_argument,  ///< An invalid value: a negative size, a pose that is not finite.
    too_large,         ///< Exceeds a documented limit.
    stale_id,          ///< The id's body was removed, or never existed.
    bad_data,          ///< A file or buffer that is damaged or not of the expected format.
    unsupported,       ///< Well formed, but of a kind or version that urto does not read.
    io,                ///< A file could not be read or written.
};

/// Why a call failed. The message is for display, and names any invalid parameter and its value.
struct Error {
    ErrorCode code;
    std::string message;
};

namespace detail {

/// Each prints the reason and aborts.
[[noreturn]] void abort_on_missing_value(const Error& error);
[[noreturn]] void abort_on_missing_error();

/// A `std::expected` whose accessors abort where the standard ones throw or are undefined.
template <class T>
class CheckedExpected : public std::expected<T, Error> {
    using Base = std::expected<T, Error>;

  public:
    CheckedExpected(const Error& error) : Base(std::unexpect, error) {}
    // Templates, so that nothing that converts to `T` can also match them.
    template <std::same_as<Error> E>
    CheckedExpected(std::unexpected<E> failure) : Base(std::move(failure)) {}
    template <std::same_as<Base> Expected>
    CheckedExpected(Expected other) : Base(std::move(other)) {}

    bool ok() const { return this->has_value(); }

    /// Aborts on a failure. An rvalue returns by value, so `for (x : f().value())` cannot dangle.
    template <class Self>
    decltype(auto) value(this Self&& self) {
        if (!self.ok()) abort_on_missing_value(self.error());
        if constexpr (std::is_lvalue_reference_v<Self> || std::is_void_v<T>) {
            return self.Base::operator*();
        } else {
            return T(std::move(self.Base::operator*()));
        }
    }
    template <class Self>
    decltype(auto) operator*(this Self&& self) {
        return std::forward<Self>(self).value();
    }
    auto* operator->(this auto&& self) { return std::addressof(self.value()); }

    /// Aborts on a success.
    const Error& error() const {
        if (ok()) abort_on_missing_error();
        return Base::error();
    }

    // The standard `and_then` and `or_else` reject a callback that returns a derived class.
    template <class Self, class Callback>
    auto and_then(this Self&& self, Callback&& callback) {
        const auto invoke_callback = [&] {
            if constexpr (std::is_void_v<T>) {
                return std::invoke(callback);
            } else {
                return std::invoke(callback, std::forward<Self>(self).value());
            }
        };
        if (self.ok()) return invoke_callback();
        return decltype(invoke_callback())(std::unexpected(self.error()));
    }
    template <class Self, class Callback>
    std::remove_cvref_t<Self> or_else(this Self&& self, Callback&& callback) {
        if (self.ok()) return std::forward<Self>(self);
        return std::invoke(callback, self.error());
    }

  protected:
    template <class... Value>
    explicit CheckedExpected(std::in_place_t tag, Value&&... value)
        : Base(tag, std::forward<Value>(value)...) {}
};

}  // namespace detail

/// The result of a call that returns no value. A failed call has changed nothing.
class Status : public detail::CheckedExpected<void> {
  public:
    using CheckedExpected::CheckedExpected;
    Status() : CheckedExpected(std::in_place) {}
};

/// A value, or the reason that there is none. Taking the value of a failed result aborts.
template <class T>
class [[nodiscard]] Result : public detail::CheckedExpected<T> {
  public:
    using detail::CheckedExpected<T>::CheckedExpected;
    Result(const T& value) : detail::CheckedExpected<T>(std::in_place, value) {}
    Result(T&& value) : detail::CheckedExpected<T>(std::in_place, std::move(value)) {}
};

}  // namespace urto
