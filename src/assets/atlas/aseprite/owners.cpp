#include "assets/atlas/aseprite/owners.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "assets/atlas/aseprite/name_index.hpp"

namespace urto::assets::detail::aseprite {
namespace {

struct OwnerConstraint {
    /// The required sprite index, or -1.
    int sprite = -1;
    int min_frame_count = 0;
    /// The item's sprite differs from that of the previous item.
    bool starts_sprite = false;
};

using OwnerConstraints = std::vector<OwnerConstraint>;
using OwnerRanges = std::vector<OwnerRange>;

/// Owners never decrease along the list, so a greedy pass from each end gives both bounds.
std::optional<OwnerRanges> solve_owners(const OwnerConstraints& constraints,
                                        std::span<const SourceSprite> sprites) {
    const auto sprite_count = static_cast<int>(sprites.size());
    const auto advance = [&](int& sprite, int step, const OwnerConstraint& constraint) {
        for (; sprite >= 0 && sprite < sprite_count; sprite += step) {
            if (constraint.sprite >= 0
                    ? sprite == constraint.sprite
                    : sprites[sprite].frame_count >= constraint.min_frame_count) {
                return true;
            }
        }
        return false;
    };
    OwnerRanges ranges(constraints.size());
    int sprite = 0;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (constraints[i].starts_sprite) ++sprite;
        if (!advance(sprite, 1, constraints[i])) return std::nullopt;
        ranges[i].first = sprite;
    }
    sprite = sprite_count - 1;
    for (std::size_t i = constraints.size(); i-- > 0;) {
        if (!advance(sprite, -1, constraints[i])) return std::nullopt;
        ranges[i].last = sprite;
        if (constraints[i].starts_sprite) --sprite;
    }
    return ranges;
}

/// The ranges that follow from `OwnerConstraint::sprite` alone.
OwnerRanges get_required_owners(const OwnerConstraints& constraints, std::size_t sprite_count) {
    OwnerRanges ranges;
    for (const OwnerConstraint& constraint : constraints) {
        ranges.push_back(constraint.sprite >= 0
                             ? OwnerRange{constraint.sprite, constraint.sprite}
                             : OwnerRange{0, static_cast<int>(sprite_count) - 1});
    }
    return ranges;
}

bool are_all_unique(const OwnerRanges& ranges) {
    return std::ranges::all_of(ranges, &OwnerRange::is_unique);
}

/// Requires each item to belong to the sprite whose title is in its name, if all have one.
OwnerConstraints match_titles(std::span<const std::string_view> item_names,
                              std::span<const SourceSprite> sprites) {
    NameIndex titles;
    for (int i = 0; const SourceSprite& sprite : sprites) titles.add_name(sprite.title, i++);
    OwnerConstraints constraints;
    for (const std::string_view name : item_names) {
        const auto match = titles.find_match(name);
        if (!match) return OwnerConstraints(item_names.size());
        constraints.push_back({.sprite = match->id});
    }
    return constraints;
}

/// If n tags share a key and the frames of n sprites have it, they correspond in order.
void match_frame_tags(const Sheet& sheet, const ParsedNames& names,
                      std::span<const SourceSprite> sprites, OwnerConstraints& constraints) {
    std::map<std::string_view, std::vector<int>> sprites_by_key;
    for (int i = 0; i < std::ssize(sprites); ++i) {
        for (const std::string& key : sprites[i].tag_keys) sprites_by_key[key].push_back(i);
    }
    std::map<std::string_view, std::vector<int>> tags_by_key;
    for (int i = 0; const std::string& key : names.tag_keys) tags_by_key[key].push_back(i++);
    for (const auto& [key, tags] : tags_by_key) {
        const std::vector<int>& owners = sprites_by_key[key];
        if (owners.size() != tags.size() || (sheet.has_sorted_keys && tags.size() > 1)) continue;
        for (std::size_t i = 0; i < tags.size(); ++i) constraints[tags[i]].sprite = owners[i];
    }
}

/// Consecutive tags with equal `from` are either nested or of different sprites. Assumes the
/// latter if they have equal ranges or names, or if the second sprite is then tagged to its end.
std::optional<OwnerRanges> split_at_equal_starts(const std::vector<Tag>& tags,
                                                 const OwnerConstraints& constraints,
                                                 std::span<const SourceSprite> sprites) {
    OwnerConstraints split = constraints;
    for (std::size_t i = 1; i < tags.size(); ++i) {
        split[i].starts_sprite |= tags[i].from == tags[i - 1].from;
    }
    auto ranges = solve_owners(split, sprites);
    if (!ranges || !are_all_unique(*ranges)) return std::nullopt;
    std::vector<int> tagged_counts(sprites.size());
    for (std::size_t i = 0; i < tags.size(); ++i) {
        int& count = tagged_counts[(*ranges)[i].first];
        count = std::max(count, tags[i].to + 1);
    }
    for (std::size_t i = 1; i < tags.size(); ++i) {
        if (split[i].starts_sprite == constraints[i].starts_sprite) continue;
        const int sprite = (*ranges)[i].first;
        if (tags[i].to != tags[i - 1].to && tags[i].name != tags[i - 1].name &&
            tagged_counts[sprite] != sprites[sprite].frame_count) {
            return std::nullopt;
        }
    }
    return ranges;
}

}  // namespace

bool violates_tag_order(const Tag& previous, const Tag& tag) {
    return tag.from < previous.from || (tag.from == previous.from && tag.to > previous.to);
}

Owners find_tag_owners(const Sheet& sheet, const ParsedNames& names,
                       std::span<const SourceSprite> sprites, bool are_counts_exact) {
    const std::vector<Tag>& tags = sheet.tags;
    if (sprites.size() == 1) return {OwnerRanges(tags.size())};
    std::vector<std::string_view> tag_names;
    tag_names.reserve(tags.size());
    for (const Tag& tag : tags) tag_names.emplace_back(tag.name);
    OwnerConstraints constraints = match_titles(tag_names, sprites);
    match_frame_tags(sheet, names, sprites, constraints);
    for (std::size_t i = 1; i < tags.size(); ++i) {
        constraints[i].starts_sprite = violates_tag_order(tags[i - 1], tags[i]);
    }
    auto ranges = sheet.has_sorted_keys ? std::nullopt : solve_owners(constraints, sprites);
    if (!ranges) return {get_required_owners(constraints, sprites.size())};

    if (are_counts_exact) {
        OwnerConstraints bounded = constraints;
        for (std::size_t i = 0; i < tags.size(); ++i) bounded[i].min_frame_count = tags[i].to + 1;
        if (auto narrowed = solve_owners(bounded, sprites)) {
            ranges = std::move(narrowed);
            constraints = std::move(bounded);
        }
    }
    if (!are_all_unique(*ranges)) {
        if (auto split = split_at_equal_starts(tags, constraints, sprites)) {
            return {*std::move(split), true};
        }
    }
    return {*std::move(ranges)};
}

Owners find_slice_owners(const Sheet& sheet, std::span<const std::string_view> slice_names,
                         std::span<const SourceSprite> sprites) {
    if (sprites.size() == 1) return {OwnerRanges(slice_names.size())};
    OwnerConstraints constraints = match_titles(slice_names, sprites);
    OwnerRanges required = get_required_owners(constraints, sprites.size());
    if (sheet.has_sorted_keys || are_all_unique(required)) return {std::move(required)};

    // A repeated name indicates the next sprite.
    std::set<std::string_view> seen_names;
    for (std::size_t i = 0; i < slice_names.size(); ++i) {
        constraints[i].starts_sprite = seen_names.contains(slice_names[i]);
        if (constraints[i].starts_sprite) seen_names.clear();
        seen_names.insert(slice_names[i]);
    }
    auto ranges = solve_owners(constraints, sprites);
    if (!ranges) return {std::move(required)};
    if (are_all_unique(*ranges) || slice_names.size() != sprites.size()) {
        return {*std::move(ranges)};
    }
    for (int i = 0; i < std::ssize(*ranges); ++i) (*ranges)[i] = {i, i};
    return {*std::move(ranges), true};
}

}  // namespace urto::assets::detail::aseprite
