// Parse errors reach `JsonHandler::parse_error`, so nlohmann has nothing to throw.
#define JSON_NOEXCEPTION

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "assets/io/document.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

using Kind = Document::Kind;

class TreeBuilder {
  public:
    explicit TreeBuilder(ErrorState& errors) : document{&errors} {}

    Document document;

    Document::Slice store_string(std::string_view text) {
        const Document::Slice slice{static_cast<std::uint32_t>(document.pool.size()),
                                    static_cast<std::uint32_t>(text.size())};
        document.pool += text;
        return slice;
    }

    void add_entry(const Document::Entry& entry) {
        const auto index = static_cast<std::uint32_t>(document.entries.size());
        if (!ancestors_.empty()) {
            Parent& parent = ancestors_.back();
            document.entries[parent.index].has_children = true;
            if (parent.last_child != 0)
                document.entries[parent.last_child].sibling_distance = index - parent.last_child;
            parent.last_child = index;
        }
        document.entries.push_back(entry);
    }

    /// False if the nesting is too deep.
    bool open_container(const Document::Entry& entry) {
        if (ancestors_.size() == max_depth) {
            document.errors->fail(
                std::format("the nesting exceeds the limit of {} levels", max_depth),
                ErrorCode::too_large);
            return false;
        }
        add_entry(entry);
        ancestors_.push_back({static_cast<std::uint32_t>(document.entries.size() - 1), 0});
        return true;
    }

    void close_container() { ancestors_.pop_back(); }

  private:
    struct Parent {
        std::uint32_t index;
        std::uint32_t last_child;
    };
    std::vector<Parent> ancestors_;
};

/// A SAX handler, as nlohmann's DOM loses the order of keys and has no limits. Returning false
/// stops the parser.
class JsonHandler {
  public:
    JsonHandler(TreeBuilder& tree, Budget& values, std::size_t text_size)
        : tree_(tree), values_(values), text_size_(text_size) {}

    bool null() { return add_scalar({}, "null"); }
    bool boolean(bool value) { return add_scalar({.kind = Kind::text}, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& token) {
        // Floats are far slower to parse than integers, so they count even in cell data.
        if (in_data_ && !values_.consume(1)) return false;
        return add_scalar({.number = value, .kind = Kind::number}, token);
    }
    bool string(const std::string& value) { return add_scalar({.kind = Kind::text}, value); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }

    bool key(const std::string& name) {
        key_ = tree_.store_string(name);
        key_is_data_ = name == "data";
        return true;
    }

    bool start_object(std::size_t /*size*/) { return open_container(Kind::object); }
    bool start_array(std::size_t /*size*/) { return open_container(Kind::list); }
    bool end_object() { return end_array(); }
    bool end_array() {
        tree_.close_container();
        in_data_ = false;
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) const {
        std::string_view cause = error.what();
        consume_until(cause, ' ');
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        const bool is_at_end = position > text_size_;
        tree_.document.errors->fail((is_at_end ? "the JSON is truncated: " : "not valid JSON: ") +
                                    std::string(cause));
        return false;
    }

  private:
    bool add_number(double value) {
        if (!in_data_) return add_scalar({.number = value, .kind = Kind::number}, "");
        std::array<char, 24> digits{};
        const auto integer = static_cast<std::int64_t>(std::min(value, 1e18));
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), integer).ptr;
        return add_scalar({}, {digits.data(), end});
    }

    bool add_scalar(Document::Entry entry, std::string_view text) {
        if (in_data_) {
            auto& size = tree_.document.entries.back().text.size;
            if (size != 0) size += tree_.store_string(",").size;
            size += tree_.store_string(text).size;
            return true;
        }
        if (!values_.consume(1)) return false;
        if (entry.kind != Kind::null) entry.text = tree_.store_string(text);
        tree_.add_entry(attach_key(entry));
        return true;
    }

    bool open_container(Kind kind) {
        in_data_ = key_is_data_ && kind == Kind::list;
        return values_.consume(1) &&
               tree_.open_container(attach_key({.text = tree_.store_string(""), .kind = kind}));
    }

    Document::Entry attach_key(Document::Entry entry) {
        entry.key = std::exchange(key_, {});
        key_is_data_ = false;
        return entry;
    }

    TreeBuilder& tree_;
    Budget& values_;
    std::size_t text_size_;
    Document::Slice key_{};
    bool key_is_data_ = false;
    bool in_data_ = false;
};

bool copy_element(TreeBuilder& tree, const pugi::xml_node& element) {
    if (!tree.open_container({.key = tree.store_string(element.name()),
                              .text = tree.store_string(element.text().get()),
                              .kind = Kind::object})) {
        return false;
    }
    for (const pugi::xml_attribute& attribute : element.attributes()) {
        tree.add_entry({.key = tree.store_string(attribute.name()),
                        .text = tree.store_string(attribute.value()),
                        .kind = Kind::text});
    }
    for (const pugi::xml_node& child : element.children()) {
        if (child.type() == pugi::node_element && !copy_element(tree, child)) return false;
    }
    tree.close_container();
    return true;
}

void parse_xml(TreeBuilder& tree, const std::string& text, Budget& values) {
    // pugixml cannot be interrupted, so its nodes and attributes are counted first.
    const auto starts_value = [](char c) { return c == '<' || c == '='; };
    if (!values.consume(std::ranges::count_if(text, starts_value))) return;
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed = xml.load_buffer(text.data(), text.size());
    if (!parsed) {
        const auto error_offset = std::min<std::ptrdiff_t>(parsed.offset, std::ssize(text));
        const bool is_at_end =
            text.find('>', static_cast<std::size_t>(error_offset) + 1) == std::string::npos;
        return tree.document.errors->fail(std::format(
            "{} at line {}: {}", is_at_end ? "the XML is truncated or corrupt" : "not valid XML",
            std::count(text.begin(), text.begin() + error_offset, '\n') + 1, parsed.description()));
    }
    tree.document.is_xml = true;
    copy_element(tree, xml.document_element());
}

}  // namespace

bool is_document(std::string_view text) {
    text = trim_whitespace(text);
    return text.starts_with('<') || text.starts_with('{') || text.starts_with('[') ||
           text.starts_with("//") || text.starts_with("/*");
}

Document parse_document(ErrorState& errors, const std::string& text, Budget& values) {
    TreeBuilder tree(errors);
    if (text.size() > INT32_MAX) {
        errors.fail("the text exceeds 2 GiB", ErrorCode::too_large);
    } else if (trim_whitespace(text).starts_with('<')) {
        parse_xml(tree, text, values);
    } else {
        JsonHandler handler(tree, values, text.size());
        nlohmann::json::sax_parse(text, &handler, nlohmann::json::input_format_t::json,
                                  /*strict=*/true, /*ignore_comments=*/true);
    }
    if (errors.has_failed()) tree.document.entries.clear();
    return std::move(tree.document);
}

}  // namespace urto::assets::detail
