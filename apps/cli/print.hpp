#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include <urto/geometry.hpp>

namespace urto::cli {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::string>;

/// Replaces control characters, so that a name from a file cannot inject terminal escapes.
std::string sanitize_text(const std::string& text);
/// "1 frame", "2 frames".
std::string format_count(std::int64_t count, const std::string& noun);
std::string format_number(double value);
std::string format_point(Vec2 point);
std::string format_size(double width, double height);

/// Integers have no decimal point.
Json make_number_json(double value);
Json make_point_json(Vec2 point);
Json make_rect_json(const Rect& rect);

/// Puts each item of a list of objects on a line of its own.
void print_json(const Json& object);
/// A blank line, then aligned columns. Prints nothing if there is only the heading row.
void print_table(const std::vector<Row>& rows);
void print_notes(const std::vector<std::string>& notes);

/// Whether `path` is the pipe or regular file that standard output writes to.
bool is_standard_output(const std::string& path);

}  // namespace urto::cli
