#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "assets/io/error_state.hpp"

namespace urto::assets::detail {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Quotes text from a file for a message: truncated, valid UTF-8 and without control characters.
std::string quote_text(std::string_view text);

std::string_view trim_whitespace(std::string_view text);
/// Returns the prefix before the next `separator`, and removes both from `text`.
std::string_view consume_until(std::string_view& text, char separator);
/// ASCII only, independent of the locale.
std::string to_lower_case(std::string_view text);

/// A finite number, independent of the locale.
std::optional<double> parse_number(std::string_view text);
/// Fails, naming `label`, and returns `min` unless `value` is an integer in [min, max].
std::int64_t convert_to_integer(ErrorState& errors, double value, std::string_view label,
                                std::int64_t min, std::int64_t max);

bool is_valid_utf8(std::string_view text);
/// Replaces each invalid sequence with U+FFFD.
std::string sanitize_utf8(std::string_view text);
/// Replaces each unpaired surrogate with U+FFFD. Returns whether there was one.
bool replace_unpaired_surrogates(std::u16string& units);

/// Whether the bytes start with a UTF-16 byte order mark.
bool is_utf16(std::span<const std::uint8_t> bytes);
/// Removes a text file's byte order mark, and converts UTF-16 to UTF-8.
std::string decode_text(ErrorState& errors, std::span<const std::uint8_t> bytes);

}  // namespace urto::assets::detail
