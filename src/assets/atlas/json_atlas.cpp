#include <algorithm>
#include <format>
#include <set>

#include "assets/atlas/readers.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

Vec2 read_point(const Node& node, std::string_view x, std::string_view y) {
    return {node[x].read_coordinate(), node[y].read_coordinate()};
}

/// Three vertices per triangle.
std::vector<Vec2> read_triangle_vertices(const Node& frame) {
    ErrorState& errors = frame.get_errors();
    std::vector<Vec2> vertices;
    for (const Node& vertex : frame["verticesUV"].iterate_children()) {
        const std::vector<Node> coordinates = vertex.get_children();
        if (coordinates.size() != 2) {
            errors.fail(std::format(R"(an item of "verticesUV" must have 2 numbers, got {})",
                                    coordinates.size()));
            return {};
        }
        vertices.push_back({coordinates[0].read_coordinate(), coordinates[1].read_coordinate()});
    }
    if (vertices.empty()) return {};
    const int max_index = static_cast<int>(vertices.size()) - 1;
    std::vector<Vec2> triangle_vertices;
    for (const Node& triangle : frame["triangles"].iterate_children()) {
        const std::vector<Node> indices = triangle.get_children();
        if (indices.size() != 3) {
            errors.fail(std::format(R"(an item of "triangles" must have 3 indices, got {})",
                                    indices.size()));
            return {};
        }
        for (const Node& index : indices) {
            triangle_vertices.push_back(
                vertices[static_cast<std::size_t>(index.read_integer(0, max_index))]);
        }
    }
    return triangle_vertices;
}

/// Aseprite counts its inner padding in `frame`, but not in `spriteSourceSize`.
void remove_inner_padding(PixelRect& area, const Node& trim) {
    const int padding_x = area.width - trim["w"].read_integer(0, Mask::max_side, area.width);
    const int padding_y = area.height - trim["h"].read_integer(0, Mask::max_side, area.height);
    if (padding_x <= 0 || padding_x != padding_y || padding_x % 2 != 0) return;
    area = {area.x + padding_x / 2, area.y + padding_y / 2, area.width - padding_x,
            area.height - padding_y};
}

FrameSpec read_json_frame(const Node& frame, bool is_aseprite) {
    ErrorState& errors = frame.get_errors();
    const Node rect = frame["frame"];
    if (!rect) errors.fail("\"frame\" is missing");
    FrameSpec spec{.area = read_page_rect(rect["x"], rect["y"], rect["w"], rect["h"])};
    const Node trim = frame["spriteSourceSize"];
    if (is_aseprite) remove_inner_padding(spec.area, trim);

    Vec2 size{1.0 * spec.area.width, 1.0 * spec.area.height};
    if (const Node source = frame["sourceSize"]) {
        const Vec2 source_size = read_point(source, "w", "h");
        if (source_size.x < 0 || source_size.y < 0 ||
            std::max(source_size.x, source_size.y) > Mask::max_side) {
            errors.fail(std::format(R"("sourceSize" must be 0 to {} per side, got {} x {})",
                                    Mask::max_side, source_size.x, source_size.y));
        }
        // Engines ignore the trim of a frame whose "trimmed" is false.
        if (is_aseprite || frame["trimmed"].read_boolean(true)) {
            size = source_size;
            spec.offset = {trim["x"].read_coordinate(0), trim["y"].read_coordinate(0)};
        }
    }
    spec.size = size;

    if (frame["rotated"].read_boolean(false)) {
        spec.quarter_turns = 1;
        std::swap(spec.area.width, spec.area.height);
    }
    if (const Node pivot = frame["pivot"].or_else(frame["anchor"])) {
        const Vec2 fraction = read_point(pivot, "x", "y");
        spec.origin = {fraction.x * size.x, fraction.y * size.y};
    }
    spec.duration = frame["duration"].read_coordinate(100) / 1000;
    if (spec.duration < 0) {
        errors.fail(
            std::format(R"("duration" must not be negative, got {:g})", spec.duration * 1000));
    }
    spec.triangle_vertices = read_triangle_vertices(frame);
    return spec;
}

/// A tool that sorts keys loses the order of the frames. Keys that differ only in a number,
/// as in "hero 10.aseprite", still determine it.
void restore_frame_order(std::vector<Node>& frames) {
    constexpr std::string_view digits = "0123456789";
    std::map<double, Node> by_number;
    std::pair<std::string_view, std::string_view> pattern;
    for (const Node& frame : frames) {
        const std::string_view key = frame.get_key();
        const std::size_t end = key.find_last_of(digits) + 1;
        const std::size_t first = key.substr(0, end).find_last_not_of(digits) + 1;
        const std::pair affixes(key.substr(0, first), key.substr(end));
        if (by_number.empty()) pattern = affixes;
        if (first == end || affixes != pattern) return;
        const auto number = parse_number(key.substr(first, end - first));
        if (!number || !by_number.emplace(*number, frame).second) return;
    }
    std::ranges::transform(by_number, frames.begin(), [](const auto& item) { return item.second; });
}

void read_json_frames(LoadContext& context, const Node& frames, int page, double scale) {
    if (frames.get_kind() != Document::Kind::object && frames.get_kind() != Document::Kind::list) {
        return context.errors.fail("\"frames\" is missing, or is not a list or an object");
    }
    const bool is_aseprite = context.asset.format == Format::aseprite;
    std::vector<Node> ordered_frames = frames.get_children();
    if (is_aseprite) restore_frame_order(ordered_frames);
    for (const Node& frame : context.errors.iterate_until_failure(ordered_frames)) {
        std::string name = frames.get_kind() == Document::Kind::object
                               ? validate_name(context.errors, frame.get_key())
                               : frame["filename"].or_else(frame["name"]).read_name();
        if (name.empty()) name = std::to_string(context.get_frame_count());
        const ErrorScope scope(context.errors, "frame", name);
        FrameSpec spec = read_json_frame(frame, is_aseprite);
        spec.name = name;
        spec.page = page;
        spec.scale = scale;
        context.add_frame(std::move(spec));
    }
}

void read_json_pages(LoadContext& context, const std::string& path, const Node& root) {
    const std::vector<Node> textures = root["textures"].get_children();
    const auto read_page = [&](const Node& metadata, const Node& frames, bool is_only_page) {
        const auto size = read_stated_size(metadata["size"]["w"], metadata["size"]["h"]);
        const std::optional<int> page =
            context.add_page({path, metadata["image"].read_name(), size, is_only_page});
        if (!page) return;
        const Node scale = metadata["scale"];
        const bool is_number = scale.get_kind() == Document::Kind::number;
        const std::string scale_text =
            is_number ? std::format("{}", scale.read_number()) : std::string(scale.get_text());
        read_json_frames(context, frames, *page,
                         context.resolve_scale(scale_text, !textures.empty()));
    };
    if (textures.empty()) read_page(root["meta"], root["frames"], true);
    for (const Node& texture : context.errors.iterate_until_failure(textures)) {
        read_page(texture, texture["frames"], textures.size() == 1);
    }
}

/// Lists of frame names. In a multi-pack, each file may hold all of a list or only its own part.
class NamedAnimations {
  public:
    void read_lists(const Node& root) {
        for (const Node& animation : root["animations"].iterate_children()) {
            if (animation.get_kind() != Document::Kind::list) continue;
            std::vector<std::string> names;
            for (const Node& frame : animation.iterate_children())
                names.push_back(frame.read_name());
            if (names.empty()) continue;
            const auto [entry, is_new] = list_indices_.emplace(animation.get_key(), lists_.size());
            if (is_new) {
                lists_.push_back({validate_name(root.get_errors(), animation.get_key()), {}});
            }
            std::vector<std::string>& list = lists_[entry->second].second;
            if (list != names) list.insert(list.end(), names.begin(), names.end());
        }
    }

    void add_clips(LoadContext& context) const {
        if (lists_.empty()) return;
        std::map<std::string_view, int> frame_indices;
        for (int i = 0; const AtlasFrame& frame : context.asset.atlas.frames) {
            frame_indices.emplace(frame.name, i++);
        }
        for (const auto& [name, frames] : lists_) {
            Clip clip{name};
            for (const std::string& frame : frames) {
                const auto index = frame_indices.find(frame);
                if (index == frame_indices.end()) {
                    return context.errors.fail("animation " + quote_text(name) +
                                               ": there is no frame " + quote_text(frame));
                }
                clip.frames.push_back(index->second);
            }
            context.add_clip(std::move(clip));
        }
    }

  private:
    std::map<std::string, std::size_t> list_indices_;
    std::vector<std::pair<std::string, std::vector<std::string>>> lists_;
};

bool is_from_aseprite(const Node& root) {
    return has_aseprite_signature(root["meta"]) || root["meta"]["frameTags"];
}

}  // namespace

void read_json_atlas(LoadContext& context, const std::string& path, const Node& root) {
    context.asset.format = is_from_aseprite(root) ? Format::aseprite : Format::texture_packer;
    NamedAnimations animations;
    // The files of a multi-pack all refer to one another. Comparing only file names also detects
    // a file that is reached by two paths.
    std::set<std::string> seen_names{to_lower_case(get_file_name(path))};
    std::vector<const SourceFile*> packs;
    const auto read_pack = [&](const std::string& pack_path, const Node& pack) {
        read_json_pages(context, pack_path, pack);
        animations.read_lists(pack);
        for (const Node& related : pack["meta"]["related_multi_packs"].iterate_children()) {
            const std::string name = related.read_name();
            const ErrorScope scope(context.errors, "pack", name);
            const SourceFile* file = context.sources.find_file(pack_path, name);
            if (file == nullptr) return;
            if (seen_names.insert(to_lower_case(get_file_name(file->path))).second)
                packs.push_back(file);
        }
    };

    read_pack(path, root);
    for (std::size_t next = 0; next < packs.size() && !context.errors.has_failed();) {
        const SourceFile& file = *packs[next++];
        const ErrorScope scope(context.errors, "pack", file.path);
        read_pack(file.path, context.sources.read_document(file).get_root());
    }
    if (context.errors.has_failed() || context.get_frame_count() == 0) return;
    animations.add_clips(context);
    read_aseprite_meta(context, root);
}

}  // namespace urto::assets::detail
