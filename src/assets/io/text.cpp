#include "assets/io/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <iterator>

namespace urto::assets::detail {

std::string quote_text(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 300);
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
    std::string sanitized = sanitize_utf8(text.substr(0, size));
    for (char& c : sanitized) {
        if (static_cast<unsigned char>(c) < ' ') c = ' ';
    }
    return '"' + sanitized + (size < text.size() ? "...\"" : "\"");
}

std::string_view trim_whitespace(std::string_view text) {
    const auto is_whitespace = [](char c) {
        return c == ' ' || c == '\t' || c == '\r' || c == '\n';
    };
    while (!text.empty() && is_whitespace(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_whitespace(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view consume_until(std::string_view& text, char separator) {
    const std::string_view prefix = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(prefix.size() + 1, text.size()));
    return prefix;
}

std::string to_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim_whitespace(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    const auto parse_all = [&](auto& number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size();
    };
    if (std::int64_t integer = 0; parse_all(integer)) return static_cast<double>(integer);
    double value = 0;
    return parse_all(value) && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::int64_t convert_to_integer(ErrorState& errors, double value, std::string_view label,
                                std::int64_t min, std::int64_t max) {
    const double rounded = std::round(value);
    const bool is_integer = std::abs(value - rounded) < 1e-3;
    if (is_integer && rounded >= static_cast<double>(min) && rounded <= static_cast<double>(max)) {
        return static_cast<std::int64_t>(rounded);
    }
    errors.fail(
        std::format("{} is {:.15g}, but must be an integer from {} to {}", label, value, min, max));
    return min;
}

bool is_valid_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string sanitize_utf8(std::string_view text) {
    std::string sanitized;
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(sanitized));
    return sanitized;
}

bool replace_unpaired_surrogates(std::u16string& units) {
    bool has_unpaired = false;
    for (std::size_t i = 0; i < units.size(); ++i) {
        if ((units[i] & 0xF800) != 0xD800) continue;
        if (units[i] < 0xDC00 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00) {
            ++i;
        } else {
            units[i] = 0xFFFD;
            has_unpaired = true;
        }
    }
    return has_unpaired;
}

bool is_utf16(std::span<const std::uint8_t> bytes) {
    return bytes.size() >= 2 && bytes[0] >= 0xFE && (bytes[0] ^ bytes[1]) == 1;
}

std::string decode_text(ErrorState& errors, std::span<const std::uint8_t> bytes) {
    if (is_utf16(bytes)) {
        const std::size_t low_byte = bytes[0] == 0xFF ? 0 : 1;
        std::u16string units;
        for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
            units.push_back(
                static_cast<char16_t>(bytes[i + low_byte] | bytes[i + 1 - low_byte] << 8));
        }
        // The unchecked conversion reads past the end after a trailing lead surrogate.
        if (replace_unpaired_surrogates(units)) {
            errors.fail("the text is not valid UTF-16: it has an unpaired surrogate");
            return {};
        }
        std::string text;
        utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return text;
    }
    const std::string_view text = as_text(bytes);
    return std::string(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

}  // namespace urto::assets::detail
