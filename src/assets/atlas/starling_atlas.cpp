#include <algorithm>
#include <format>
#include <map>

#include "assets/atlas/numbered_clips.hpp"
#include "assets/atlas/readers.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

/// "walk_0012.png" is step 12 of "walk_".
struct NumberedName {
    explicit NumberedName(std::string_view name) {
        if (to_lower_case(name).ends_with(".png")) name.remove_suffix(4);
        prefix = name.substr(0, name.find_last_not_of("0123456789") + 1);
        if (prefix.size() < name.size()) number = parse_number(name.substr(prefix.size()));
    }

    std::string prefix;
    std::optional<double> number;
};

FrameSpec read_sub_texture(const Node& node) {
    FrameSpec spec{.area = read_page_rect(node["x"], node["y"], node["width"], node["height"]),
                   .quarter_turns = node["rotated"].read_boolean(false) ? 1 : 0};
    const Vec2 size{node["frameWidth"].read_coordinate(0), node["frameHeight"].read_coordinate(0)};
    if (size.x < 0 || size.y < 0) {
        node.get_errors().fail(std::format(
            R"("frameWidth" and "frameHeight" must not be negative, got {} x {})", size.x, size.y));
    }
    if (size.x > 0 && size.y > 0) {
        spec.size = size;
        spec.offset =
            Vec2{} - Vec2{node["frameX"].read_coordinate(0), node["frameY"].read_coordinate(0)};
    }
    return spec;
}

/// Pivots by name prefix, then by number.
using PivotTable = std::map<std::string, std::map<double, Vec2>>;

/// Adobe Animate writes a pivot on an animation's first frame only. Starling copies it to every
/// frame without one whose name starts with that prefix, and leaves conflicts unspecified.
void inherit_pivots(std::vector<AtlasFrame>& frames, const PivotTable& pivots) {
    if (pivots.empty()) return;
    std::vector<AtlasFrame*> sorted_frames;
    for (AtlasFrame& frame : frames) {
        if (frame.origin == Vec2{}) sorted_frames.push_back(&frame);
    }
    std::ranges::sort(sorted_frames, {}, &AtlasFrame::name);
    // A prefix sorts directly before the names that start with it, so the longest is on top.
    std::vector<PivotTable::const_iterator> stack;
    auto next = pivots.begin();
    for (AtlasFrame* frame : sorted_frames) {
        while (next != pivots.end() && next->first <= frame->name) stack.push_back(next++);
        while (!stack.empty() && !frame->name.starts_with(stack.back()->first)) stack.pop_back();
        if (stack.empty()) continue;
        const auto& [prefix, pivots_by_number] = *stack.back();
        const NumberedName name(frame->name);
        auto pivot = pivots_by_number.begin();
        if (name.number && name.prefix == prefix) {
            const auto later = pivots_by_number.upper_bound(*name.number);
            if (later != pivot) pivot = std::prev(later);
        } else if (prefix.empty()) {
            continue;
        }
        frame->origin = pivot->second;
    }
}

}  // namespace

void read_starling_atlas(LoadContext& context, const std::string& path, const Node& root) {
    context.asset.format = Format::starling;
    const std::optional<int> page = context.add_page(
        {path, root["imagePath"].read_name(), read_stated_size(root["width"], root["height"])});
    if (!page) return;
    NumberedClips clips;
    PivotTable pivots;
    for (const Node& node : root.iterate_items("", "SubTexture")) {
        const std::string name = node["name"].read_name();
        const ErrorScope scope(context.errors, "frame", name);
        const NumberedName numbered(name);
        FrameSpec spec = read_sub_texture(node);
        spec.name = name;
        spec.page = *page;
        spec.origin = {node["pivotX"].read_coordinate(0), node["pivotY"].read_coordinate(0)};
        if (numbered.number && spec.origin != Vec2{}) {
            pivots[numbered.prefix].emplace(*numbered.number, spec.origin);
        }
        const std::optional<int> frame = context.add_frame(std::move(spec));
        if (!frame) return;
        const std::string clip =
            numbered.prefix.substr(0, numbered.prefix.find_last_not_of(" _-./") + 1);
        if (numbered.number && !clip.empty()) clips.add_frame(clip, *numbered.number, *frame);
    }
    inherit_pivots(context.asset.atlas.frames, pivots);
    clips.add_clips(context, 2);
}

}  // namespace urto::assets::detail
