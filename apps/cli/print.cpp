#include "print.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <iostream>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace urto::cli {
namespace {

std::string format_compact_json(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

std::size_t count_columns(const std::string& text) {
    return text.size() -
           static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

}  // namespace

std::string sanitize_text(const std::string& text) {
    std::string sanitized = text;
    for (std::size_t i = 0; i < sanitized.size(); ++i) {
        const auto byte = static_cast<unsigned char>(sanitized[i]);
        if (byte < ' ' || byte == 0x7F) sanitized[i] = '?';
        // The C1 control characters, U+0080 to U+009F.
        if (byte == 0xC2 && (sanitized[i + 1] & 0xE0) == 0x80)
            sanitized[i] = sanitized[i + 1] = '?';
    }
    return sanitized;
}

std::string format_count(std::int64_t count, const std::string& noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_number(double value) {
    if (std::abs(value) < 0.01) return std::format("{:.2g}", value + 0.0);
    return std::format("{:.15g}", std::round(value * 100) / 100);
}

std::string format_point(Vec2 point) {
    return format_number(point.x) + ", " + format_number(point.y);
}

std::string format_size(double width, double height) {
    return format_number(width) + " x " + format_number(height);
}

Json make_number_json(double value) {
    const bool is_integer = value == std::floor(value) && std::abs(value) < 1e15;
    return is_integer ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json make_point_json(Vec2 point) {
    return Json::array({make_number_json(point.x), make_number_json(point.y)});
}

Json make_rect_json(const Rect& rect) {
    Json json;
    json["x"] = make_number_json(rect.min.x);
    json["y"] = make_number_json(rect.min.y);
    json["width"] = make_number_json(rect.width());
    json["height"] = make_number_json(rect.height());
    return json;
}

void print_json(const Json& object) {
    const char* member_prefix = "{\n";
    for (const auto& member : object.items()) {
        std::cout << std::exchange(member_prefix, ",\n") << "  \"" << member.key() << "\": ";
        const Json& value = member.value();
        if (!value.is_array() || value.empty() || value[0].is_number()) {
            std::cout << format_compact_json(value);
            continue;
        }
        const char* item_prefix = "[\n    ";
        for (const Json& item : value) {
            std::cout << std::exchange(item_prefix, ",\n    ") << format_compact_json(item);
        }
        std::cout << "\n  ]";
    }
    std::cout << "\n}\n";
}

void print_table(const std::vector<Row>& rows) {
    if (rows.size() < 2) return;
    constexpr std::size_t max_column_width = 60;
    std::vector<std::size_t> widths(rows[0].size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::clamp(count_columns(row[i]), widths[i], max_column_width);
        }
    }
    std::cout << '\n';
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += sanitize_text(row[i]);
            line.append(widths[i] + 2 - std::min(widths[i], count_columns(row[i])), ' ');
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

void print_notes(const std::vector<std::string>& notes) {
    if (!notes.empty()) std::cout << '\n';
    for (const std::string& note : notes) std::cout << "note: " << sanitize_text(note) << '\n';
}

bool is_standard_output([[maybe_unused]] const std::string& path) {
#ifdef _WIN32
    return false;
#else
    struct stat file{};
    struct stat stream{};
    return stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &stream) == 0 &&
           !S_ISCHR(file.st_mode) && file.st_dev == stream.st_dev && file.st_ino == stream.st_ino;
#endif
}

}  // namespace urto::cli
