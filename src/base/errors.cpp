#include "base/errors.hpp"

#include <cmath>

namespace urto::detail {
namespace {

/// As printf's %.9g. The standard library's converters carry 100 KB of tables.
std::string format_double(double value) {
    if (std::isnan(value)) return "NaN";
    if (value < 0) return "-" + format_double(-value);
    if (std::isinf(value)) return "infinity";
    if (value == 0) return "0";
    int exponent = 0;
    for (; value < 1; value *= 10) --exponent;
    for (; value >= 9.999999995; value /= 10) ++exponent;
    std::string digits = std::to_string(static_cast<std::int64_t>(std::rint(value * 1e8)));
    const bool is_fixed_notation = exponent >= -4 && exponent < 9;
    if (is_fixed_notation && exponent < 0)
        digits.insert(0, static_cast<std::size_t>(-exponent), '0');
    digits.insert(is_fixed_notation && exponent > 0 ? static_cast<std::size_t>(exponent) + 1 : 1, 1,
                  '.');
    digits.resize(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
    return is_fixed_notation ? digits : digits + "e" + std::to_string(exponent);
}

}  // namespace

void FormatArg::append_to(std::string& message) const {
    if (const auto* integer = std::get_if<std::int64_t>(&value_))
        message += std::to_string(*integer);
    if (const auto* integer = std::get_if<std::uint64_t>(&value_))
        message += std::to_string(*integer);
    if (const auto* real = std::get_if<double>(&value_)) message += format_double(*real);
    if (const auto* text = std::get_if<std::string_view>(&value_)) message += *text;
    if (const auto* point = std::get_if<Vec2>(&value_))
        message += "(" + format_double(point->x) + ", " + format_double(point->y) + ")";
}

Error make_error(ErrorCode code, const char* pattern, FormatArgs arguments) {
    Error error{code, {}};
    const FormatArg* next = arguments.begin();
    for (const char* cursor = pattern; *cursor != 0; ++cursor) {
        if (cursor[0] == '{' && cursor[1] == '}' && next != arguments.end()) {
            (next++)->append_to(error.message);
            ++cursor;
        } else {
            error.message += *cursor;
        }
    }
    return error;
}

Error invalid_argument_error(const char* pattern, FormatArgs arguments) {
    return make_error(ErrorCode::invalid_argument, pattern, arguments);
}

Error invalid_argument_error(const char* message) { return invalid_argument_error(message, {}); }

Error too_large_error(const char* pattern, FormatArgs arguments) {
    return make_error(ErrorCode::too_large, pattern, arguments);
}

Error too_large_error(const char* message) { return too_large_error(message, {}); }

}  // namespace urto::detail
