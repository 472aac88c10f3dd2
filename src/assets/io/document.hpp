#pragma once

// JSON and XML as one tree type, so that a format with both syntaxes needs one reader. An XML
// element's attributes and child elements are its children, keyed by their names.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/io/error_state.hpp"

namespace urto::assets::detail {

inline constexpr int max_depth = 256;
inline constexpr std::size_t max_name_bytes = 1024;
/// The largest magnitude of a coordinate in a file, in pixels or in cells.
inline constexpr int max_coordinate = 1 << 24;

/// Returns `text`. Fails and returns "" if it exceeds `max_name_bytes` or is not UTF-8.
std::string validate_name(ErrorState& errors, std::string_view text);

class Node;

struct Document {
    enum class Kind : std::uint8_t { null, text, number, list, object };

    struct Slice {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
    };

    /// Entries are in preorder, so a first child directly follows its parent.
    struct Entry {
        Slice key{};
        Slice text{};
        double number = 0;
        /// The distance to the next sibling; 0 for none.
        std::uint32_t sibling_distance = 0;
        Kind kind = Kind::null;
        bool has_children = false;
    };

    ErrorState* errors = nullptr;
    /// Empty if parsing failed.
    std::vector<Entry> entries{};
    std::string pool{};
    bool is_xml = false;

    /// Valid until the document is moved or destroyed.
    Node get_root() const;
};

/// Whether the text begins as JSON or XML does.
bool is_document(std::string_view text);
/// A JSON list under the key `data` has its values as comma-separated text, not as children.
Document parse_document(ErrorState& errors, const std::string& text, Budget& values);

/// A value in a document, or the absence of one. A failed `read_*` call stores an error that names
/// the key, and returns a value in the valid range.
class Node {
  public:
    Node(const Document* document, const Document::Entry* entry)
        : document_(document), entry_(entry) {}

    explicit operator bool() const { return get_kind() != Document::Kind::null; }
    Document::Kind get_kind() const {
        return entry_ != nullptr ? entry_->kind : Document::Kind::null;
    }
    bool is_xml() const { return document_->is_xml; }
    ErrorState& get_errors() const { return *document_->errors; }
    std::string_view get_key() const {
        return entry_ != nullptr ? get_string(entry_->key) : missing_key_;
    }
    std::string_view get_text() const { return entry_ != nullptr ? get_string(entry_->text) : ""; }

    /// The first child with that key. Keep `key` alive if the child may be absent.
    Node operator[](std::string_view key) const;
    Node or_else(const Node& other) const { return *this ? *this : other; }
    std::vector<Node> get_children() const;
    /// The items of a JSON list, or the XML children with one tag.
    std::vector<Node> get_items(std::string_view json_key, std::string_view xml_tag) const;

    // The same as ranges that end once the load has failed.
    auto iterate_children() const { return get_errors().iterate_until_failure(get_children()); }
    auto iterate_items(std::string_view json_key, std::string_view xml_tag) const {
        return get_errors().iterate_until_failure(get_items(json_key, xml_tag));
    }

    /// Empty if absent. A number is converted to its digits.
    std::string read_name() const;
    double read_number(std::optional<double> fallback = {}) const;
    /// A number with a magnitude of at most `max_coordinate`.
    double read_coordinate(std::optional<double> fallback = {}) const;
    int read_integer(int min, int max, std::optional<int> fallback = {}) const;
    bool read_boolean(bool fallback) const;

  private:
    std::string_view get_string(Document::Slice slice) const {
        return {document_->pool.data() + slice.offset, slice.size};
    }
    const Document::Entry* get_first_child() const {
        return entry_ != nullptr && entry_->has_children ? entry_ + 1 : nullptr;
    }

    const Document* document_;
    const Document::Entry* entry_;
    std::string_view missing_key_;
};

inline Node Document::get_root() const {
    return {this, entries.empty() ? nullptr : entries.data()};
}

}  // namespace urto::assets::detail
