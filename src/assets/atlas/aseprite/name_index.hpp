#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/io/document.hpp"

namespace urto::assets::detail {

/// Finds known names as whole tokens inside a longer name. The names must outlive the index.
class NameIndex {
  public:
    struct Match {
        std::size_t start = 0;
        std::size_t size = 0;
        int id = 0;
    };

    /// The id of a name that was added more than once.
    static constexpr int duplicate_id = -1;

    void add_name(std::string_view name, int id = 0) {
        if (name.empty() || name.size() > max_name_bytes) return;
        if (const auto [entry, is_new] = ids_.emplace(name, id); !is_new) {
            entry->second = duplicate_id;
        }
        sizes_.set(name.size());
    }

    bool contains(std::string_view name) const { return ids_.contains(name); }

    /// The match that ends last, and then the longest, for which `accept(start, end)` is true.
    template <class Accept>
    std::optional<Match> find_match(std::string_view text, Accept accept) const {
        if (ids_.empty()) return std::nullopt;
        const std::vector<std::size_t> boundaries = find_boundaries(text);
        for (std::size_t last = 0; last < boundaries.size(); ++last) {
            for (std::size_t first = boundaries.size() - 1; first > last; --first) {
                const std::size_t start = boundaries[first];
                const std::size_t size = boundaries[last] - start;
                if (size > max_name_bytes || !sizes_[size]) continue;
                const auto entry = ids_.find(text.substr(start, size));
                if (entry != ids_.end() && accept(start, start + size)) {
                    return Match{start, size, entry->second};
                }
            }
        }
        return std::nullopt;
    }

    std::optional<Match> find_match(std::string_view text) const {
        return find_match(text, [](std::size_t, std::size_t) { return true; });
    }

  private:
    /// Offsets that do not split a word, in descending order.
    static std::vector<std::size_t> find_boundaries(std::string_view text) {
        // The search is quadratic in this count.
        constexpr std::size_t max_boundary_count = 24;
        const auto is_letter = [](char c) {
            return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
        };
        std::vector<std::size_t> boundaries{text.size()};
        for (std::size_t i = text.size(); i > 1 && boundaries.size() < max_boundary_count;) {
            --i;
            if (!is_letter(text[i - 1]) || !is_letter(text[i])) boundaries.push_back(i);
        }
        boundaries.push_back(0);
        return boundaries;
    }

    std::unordered_map<std::string_view, int> ids_;
    std::bitset<max_name_bytes + 1> sizes_;
};

}  // namespace urto::assets::detail
