#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

#include <urto/geometry.hpp>
#include <urto/result.hpp>

namespace urto::detail {

/// A value for an error message. std::format would add about 100 KB to the WebAssembly modules.
class FormatArg {
  public:
    template <std::signed_integral Integer>
    FormatArg(Integer value) : value_(std::int64_t{value}) {}
    template <std::unsigned_integral Integer>
    FormatArg(Integer value) : value_(std::uint64_t{value}) {}
    /// To 9 significant digits.
    FormatArg(double value) : value_(value) {}
    /// As (x, y).
    FormatArg(Vec2 value) : value_(value) {}
    template <std::convertible_to<std::string_view> Text>
    FormatArg(const Text& text) : value_(std::string_view(text)) {}

    void append_to(std::string& message) const;

  private:
    std::variant<std::int64_t, std::uint64_t, double, Vec2, std::string_view> value_;
};

using FormatArgs = std::initializer_list<FormatArg>;

/// An error whose message is `pattern`, with each {} replaced by the next argument.
Error make_error(ErrorCode code, const char* pattern, FormatArgs arguments);
Error invalid_argument_error(const char* pattern, FormatArgs arguments);
Error invalid_argument_error(const char* message);
Error too_large_error(const char* pattern, FormatArgs arguments);
Error too_large_error(const char* message);

}  // namespace urto::detail
