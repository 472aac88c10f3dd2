// The text atlases of libGDX and Spine: names, each followed by `key: value` lines.

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "assets/atlas/numbered_clips.hpp"
#include "assets/atlas/readers.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

/// A page or a region, with the fields that matter here.
class GdxEntry {
  public:
    std::string_view name;
    bool follows_blank_line = false;

    void set_field(ErrorState& errors, std::string_view key, std::string_view value) {
        const std::size_t slot = find_slot(to_lower_case(key));
        if (slot == keys.size()) return;
        if (values_[slot]) errors.fail(quote_text(name) + " has " + quote_text(key) + " twice");
        values_[slot] = value;
    }

    bool has_field(std::string_view key) const { return values_[find_slot(key)].has_value(); }
    std::string_view get_field(std::string_view key) const {
        return values_[find_slot(key)].value_or("");
    }
    bool is_page() const {
        return !has_field("xy") && !has_field("bounds") &&
               (follows_blank_line || has_field("filter"));
    }

    template <std::size_t Count>
    std::array<int, Count> read_integers(ErrorState& errors, std::string_view key) const {
        if (!has_field(key))
            errors.fail(quote_text(key) + " is missing; the file may be truncated");
        std::string_view remaining = get_field(key);
        std::array<int, Count> integers{};
        for (int& integer : errors.iterate_until_failure(integers)) {
            if (const std::optional<double> value = parse_number(consume_until(remaining, ','))) {
                integer = static_cast<int>(
                    convert_to_integer(errors, *value, key, -max_coordinate, max_coordinate));
            } else {
                errors.fail(std::format("{} is {}, not {} {}", quote_text(key),
                                        quote_text(get_field(key)), Count,
                                        Count == 1 ? "number" : "numbers"));
            }
        }
        if (!trim_whitespace(remaining).empty())
            errors.fail(quote_text(key) + " has too many numbers");
        return integers;
    }

  private:
    static constexpr std::array<std::string_view, 10> keys{
        "bounds", "offsets", "xy", "size", "orig", "offset", "rotate", "index", "filter", "scale"};

    static std::size_t find_slot(std::string_view key) {
        return static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    }

    std::array<std::optional<std::string_view>, keys.size()> values_{};
};

std::string_view consume_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

std::size_t measure_indent(std::string_view line) { return line.find_first_not_of(" \t"); }

std::vector<GdxEntry> split_entries(ErrorState& errors, std::string_view text, Budget& lines) {
    std::vector<GdxEntry> entries;
    Budget names(errors, std::int64_t{Atlas::max_frames} * 2, "pages and regions");
    bool follows_blank_line = true;
    std::size_t field_indent = 0;
    while (!text.empty() && lines.consume(1)) {
        const std::string_view line = consume_line(text);
        std::string_view value = trim_whitespace(line);
        if (value.empty()) {
            follows_blank_line = true;
            continue;
        }
        const std::string_view key = trim_whitespace(consume_until(value, ':'));
        // A name may have a colon too: after a drive letter, or where fields are indented.
        const bool is_field =
            line.contains(':') && key.size() > 1 && (measure_indent(line) > 0 || field_indent == 0);
        field_indent = is_field ? measure_indent(line) : 0;
        if (!is_field) {
            names.consume(1);
            entries.emplace_back().name = trim_whitespace(line);
            entries.back().follows_blank_line = follows_blank_line;
        } else if (!entries.empty()) {
            entries.back().set_field(errors, key, trim_whitespace(value));
        }
        follows_blank_line = entries.empty();
    }
    return entries;
}

/// The file gives degrees counterclockwise.
int read_quarter_turns(ErrorState& errors, const GdxEntry& region) {
    const std::string word = to_lower_case(region.get_field("rotate"));
    if (!region.has_field("rotate") || word == "false") return 0;
    const int degrees = word == "true" ? 90 : region.read_integers<1>(errors, "rotate")[0];
    if (degrees % 90 != 0) {
        errors.fail(std::format(R"("rotate" must be a multiple of 90 degrees, got {})", degrees),
                    ErrorCode::unsupported);
    }
    return (4 - degrees / 90 % 4) % 4;
}

std::array<int, 4> concatenate_pairs(std::array<int, 2> first, std::array<int, 2> second) {
    return {first[0], first[1], second[0], second[1]};
}

FrameSpec read_gdx_region(ErrorState& errors, const GdxEntry& region) {
    std::array<int, 4> bounds{};
    if (region.has_field("xy")) {
        const auto corner = region.read_integers<2>(errors, "xy");
        bounds = concatenate_pairs(corner, region.read_integers<2>(errors, "size"));
    } else {
        bounds = region.read_integers<4>(errors, "bounds");
    }
    const auto [x, y, width, height] = bounds;
    FrameSpec spec{.area = {x, y, width, height},
                   .quarter_turns = read_quarter_turns(errors, region)};
    if (spec.quarter_turns % 2 == 1) std::swap(spec.area.width, spec.area.height);

    std::array<int, 4> trim{};
    if (region.has_field("offsets")) trim = region.read_integers<4>(errors, "offsets");
    if (region.has_field("orig")) {
        const auto offset = region.has_field("offset") ? region.read_integers<2>(errors, "offset")
                                                       : std::array{0, 0};
        trim = concatenate_pairs(offset, region.read_integers<2>(errors, "orig"));
    }
    const auto [left, bottom, full_width, full_height] = trim;
    if (full_width != 0 || full_height != 0) {
        spec.size = Vec2{1.0 * full_width, 1.0 * full_height};
        spec.offset = {1.0 * left, 1.0 * (full_height - bottom - height)};
    }
    return spec;
}

/// The old syntax writes every field of every region, so a last one with fewer is truncated.
void check_truncation(ErrorState& errors, const std::vector<GdxEntry>& entries) {
    const GdxEntry& last = entries.back();
    bool is_truncated = last.is_page();
    if (last.has_field("xy")) {
        for (const char* key : {"orig", "offset", "index"}) {
            const auto has_key = [&](const GdxEntry& e) { return e.is_page() || e.has_field(key); };
            is_truncated |= entries.size() > 2 && !last.has_field(key) &&
                            std::all_of(entries.begin(), entries.end() - 1, has_key);
        }
    }
    if (is_truncated) errors.fail("the atlas is truncated after " + quote_text(last.name));
}

/// Whether two rectangles intersect without being equal, which aliases are. A sweep along x.
bool has_partial_overlap(const std::vector<PixelRect>& areas) {
    // x, whether the edge is the left one, top, bottom, and the other edge's x.
    std::set<std::tuple<int, bool, int, int, int>> edges;
    for (const PixelRect& area : areas) {
        if (area.empty()) continue;
        edges.emplace(area.x, true, area.y, area.y + area.height, area.x + area.width);
        edges.emplace(area.x + area.width, false, area.y, area.y + area.height, area.x);
    }
    std::map<int, int> active_tops_by_bottom;
    for (const auto& [x, is_left, top, bottom, other_x] : edges) {
        if (!is_left) {
            active_tops_by_bottom.erase(bottom);
            continue;
        }
        const auto next = active_tops_by_bottom.upper_bound(top);
        if (next != active_tops_by_bottom.end() && next->second < bottom) return true;
        active_tops_by_bottom.emplace(bottom, top);
    }
    return false;
}

}  // namespace

bool is_gdx_atlas(std::string_view text) {
    for (text = text.substr(0, 8192); !text.empty();) {
        std::string_view line = consume_line(text);
        const std::string key = to_lower_case(trim_whitespace(consume_until(line, ':')));
        if (key == "xy" || key == "bounds" || key == "size" || key == "filter") return true;
    }
    return false;
}

void read_gdx_atlas(LoadContext& context, const std::string& path, std::string_view text) {
    context.asset.format = Format::libgdx;
    const std::vector<GdxEntry> entries =
        split_entries(context.errors, text, context.sources.get_text_value_budget());
    if (entries.empty() || !entries[0].is_page()) {
        return context.errors.fail("the atlas does not begin with an image");
    }
    check_truncation(context.errors, entries);
    const bool is_only_page = std::ranges::count_if(entries, &GdxEntry::is_page) == 1;

    NumberedClips clips;
    int page = 0;
    double scale = 1;
    std::map<int, std::vector<PixelRect>> page_areas;
    for (const GdxEntry& entry : context.errors.iterate_until_failure(entries)) {
        const std::string name = validate_name(context.errors, entry.name);
        if (entry.is_page()) {
            PageReference reference{path, name, {}, is_only_page};
            if (entry.has_field("size")) {
                const ErrorScope scope(context.errors, "image", name);
                const auto size = entry.read_integers<2>(context.errors, "size");
                if (size[0] > 0 && size[1] > 0) reference.size = Pixel{size[0], size[1]};
            }
            const std::optional<int> added_page = context.add_page(reference);
            if (!added_page) return;
            page = *added_page;
            scale = context.resolve_scale(entry.get_field("scale"));
            continue;
        }
        const ErrorScope scope(context.errors, "region", name);
        FrameSpec spec = read_gdx_region(context.errors, entry);
        const int index =
            entry.has_field("index") ? entry.read_integers<1>(context.errors, "index")[0] : -1;
        spec.name = index < 0 ? name : name + "_" + std::to_string(index);
        spec.page = page;
        spec.scale = scale;
        page_areas[page].push_back(spec.area);
        const std::optional<int> frame = context.add_frame(std::move(spec));
        if (!frame) return;
        if (index >= 0) clips.add_frame(name, index, *frame);
    }
    clips.add_clips(context, 1);
    if (context.errors.has_failed()) return;
    if (std::ranges::any_of(page_areas | std::views::values, has_partial_overlap)) {
        context.add_note(
            "regions overlap, as after polygon packing, so a mask may include pixels of its "
            "neighbors; pack the atlas with rectangles");
    }
}

}  // namespace urto::assets::detail
