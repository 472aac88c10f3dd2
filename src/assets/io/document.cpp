#include "assets/io/document.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

const Document::Entry* get_next_sibling(const Document::Entry* entry) {
    return entry->sibling_distance != 0 ? entry + entry->sibling_distance : nullptr;
}

std::string format_label(std::string_view key) { return key.empty() ? "a value" : quote_text(key); }

}  // namespace

std::string validate_name(ErrorState& errors, std::string_view text) {
    if (text.size() > max_name_bytes) {
        errors.fail(std::format("{} exceeds the limit of {} bytes in a name", quote_text(text),
                                max_name_bytes),
                    ErrorCode::too_large);
        return {};
    }
    if (!is_valid_utf8(text)) {
        errors.fail("the name " + quote_text(text) + " is not UTF-8; save the file as UTF-8");
        return {};
    }
    return std::string(text);
}

Node Node::operator[](std::string_view key) const {
    for (const auto* child = get_first_child(); child != nullptr; child = get_next_sibling(child)) {
        if (get_string(child->key) == key) return {document_, child};
    }
    Node absent(document_, nullptr);
    absent.missing_key_ = key;
    return absent;
}

std::vector<Node> Node::get_children() const {
    std::vector<Node> nodes;
    for (const auto* child = get_first_child(); child != nullptr; child = get_next_sibling(child)) {
        nodes.emplace_back(document_, child);
    }
    return nodes;
}

std::vector<Node> Node::get_items(std::string_view json_key, std::string_view xml_tag) const {
    if (!is_xml()) return (*this)[json_key].get_children();
    std::vector<Node> nodes = get_children();
    std::erase_if(nodes, [&](const Node& child) { return child.get_key() != xml_tag; });
    return nodes;
}

std::string Node::read_name() const {
    if (get_kind() != Document::Kind::number || !get_text().empty()) {
        return validate_name(get_errors(), get_text());
    }
    return std::to_string(static_cast<std::int64_t>(std::clamp(entry_->number, -1e18, 1e18)));
}

double Node::read_number(std::optional<double> fallback) const {
    if (get_kind() == Document::Kind::number) return entry_->number;
    if (get_kind() == Document::Kind::text) {
        if (const auto parsed = parse_number(get_text())) return *parsed;
        if (fallback && trim_whitespace(get_text()).empty()) return *fallback;
        get_errors().fail(format_label(get_key()) + " is " + quote_text(get_text()) +
                          ", not a number");
        return 0;
    }
    if (!*this && fallback) return *fallback;
    get_errors().fail(format_label(get_key()) + (*this ? " is not a number" : " is missing"));
    return 0;
}

double Node::read_coordinate(std::optional<double> fallback) const {
    const double value = read_number(fallback);
    if (std::abs(value) <= max_coordinate) return value;
    get_errors().fail(std::format("{} is {:.15g}, which exceeds the limit of {} from zero",
                                  format_label(get_key()), value, max_coordinate));
    return 0;
}

int Node::read_integer(int min, int max, std::optional<int> fallback) const {
    const double value = read_number(fallback);
    if (value >= min && value <= max && value == std::floor(value)) return static_cast<int>(value);
    return static_cast<int>(
        convert_to_integer(get_errors(), value, format_label(get_key()), min, max));
}

bool Node::read_boolean(bool fallback) const {
    if (get_kind() == Document::Kind::text) {
        const std::string word = to_lower_case(trim_whitespace(get_text()));
        if (word == "true" || word == "false") return word == "true";
        if (!word.empty() && !parse_number(word)) {
            get_errors().fail(format_label(get_key()) + " is " + quote_text(get_text()) +
                              ", not true or false");
        }
    }
    return read_number(fallback ? 1 : 0) != 0;
}

}  // namespace urto::assets::detail
