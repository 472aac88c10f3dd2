#include "assets/tiled/tileset.hpp"

#include <algorithm>
#include <charconv>

#include "assets/io/text.hpp"
#include "assets/tiled/cells.hpp"
#include "assets/tiled/readers.hpp"

namespace urto::assets::detail {
namespace {

Vec2 read_object_anchor(const Node& alignment) {
    const std::string name = to_lower_case(alignment.read_name());
    if (name.empty() || name == "unspecified") return {0, 1};
    const auto get_fraction = [&](const char* start_word, const char* end_word) {
        if (name.contains(start_word)) return 0.0;
        return name.contains(end_word) ? 1 : 0.5;
    };
    return {get_fraction("left", "right"), get_fraction("top", "bottom")};
}

std::optional<Color> read_color_key(const Node& node) {
    std::string_view digits = trim_whitespace(node.get_text());
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.remove_prefix(1);
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr != end) {
        node.get_errors().fail("the color " + quote_text(node.get_text()) +
                               " is not six hexadecimal digits");
    }
    return Color{static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
                 static_cast<std::uint8_t>(value)};
}

}  // namespace

bool is_tileset(const Node& root) {
    if (root.is_xml()) return root.get_key() == "tileset";
    return root["type"].get_text() == "tileset" ||
           (root["tilewidth"] && !root["layers"] && (root["image"] || root["tiles"]));
}

Tileset::Tileset(LoadContext& context, const std::string& path, const Node& node)
    : context_(context),
      name_(node["name"].read_name()),
      offset_{node["tileoffset"]["x"].read_coordinate(0),
              node["tileoffset"]["y"].read_coordinate(0)},
      object_anchor_(read_object_anchor(node["objectalignment"])),
      fills_cell_(node["tilerendersize"].get_text() == "grid"),
      keeps_aspect_(node["fillmode"].get_text() == "preserve-aspect-fit") {
    if (node["image"]) read_sheet(path, node);
    for (const Node& tile : node.iterate_items("tiles", "tile")) read_tile(path, tile);
}

std::optional<int> Tileset::add_image(const std::string& path, const Node& owner) {
    const Node image = owner["image"];
    const std::string source = (owner.is_xml() ? image["source"] : image).read_name();
    if (source.empty()) {
        context_.errors.fail("an image has no file; embedded images are not supported");
    }
    const auto key = read_color_key(owner.is_xml() ? image["trans"] : owner["transparentcolor"]);
    const ErrorScope scope(context_.errors, "image", source);
    const SourceFile* file = context_.sources.find_file(path, source);
    return file != nullptr ? context_.add_page(file->path, file->bytes, key) : std::nullopt;
}

void Tileset::read_sheet(const std::string& path, const Node& node) {
    const Pixel tile_size{node["tilewidth"].read_integer(1, Mask::max_side),
                          node["tileheight"].read_integer(1, Mask::max_side)};
    const int margin = node["margin"].read_integer(0, Mask::max_side, 0);
    const int spacing = node["spacing"].read_integer(0, Mask::max_side, 0);
    sheet_page_ = add_image(path, node);
    if (!sheet_page_) return;
    const Pixel size = context_.get_page_size(*sheet_page_);
    sheet_layout_ =
        urto::detail::compute_sheet_layout({0, 0, size.x, size.y}, tile_size, margin, spacing);
    // If the image was resized after the map was saved, the ids still use the old column count.
    const int column_count = node["columns"].read_integer(0, Mask::max_side, 0);
    if (column_count != 0) sheet_layout_.column_count = column_count;
}

void Tileset::read_tile(const std::string& path, const Node& tile) {
    // Before Tiled 1.2, JSON had the id as a key.
    const auto keyed_id = tile.is_xml() || tile["id"] ? std::nullopt : parse_number(tile.get_key());
    const auto id = convert_to_integer(context_.errors, tile["id"].read_number(keyed_id),
                                       "a tile's id", 0, tile_id_mask);
    Entry entry{.type = tile["type"].or_else(tile["class"]).read_name()};
    if (!sheet_page_) {
        if (!tile["image"]) return;
        const std::optional<int> page = add_image(path, tile);
        if (!page) return;
        entry.page = *page;
        const Pixel size = context_.get_page_size(entry.page);
        entry.area = {tile["x"].read_integer(0, size.x, 0), tile["y"].read_integer(0, size.y, 0),
                      tile["width"].read_integer(1, size.x, size.x),
                      tile["height"].read_integer(1, size.y, size.y)};
    } else if (entry.type.empty()) {
        return;
    }
    tiles_[static_cast<int>(id)] = std::move(entry);
}

const Tileset::Entry* Tileset::use_tile(int id) {
    if (sheet_page_ ? id >= sheet_layout_.get_frame_count() : !tiles_.contains(id)) {
        context_.errors.fail("the tileset " + quote_text(name_) + " has no tile " +
                             std::to_string(id));
    }
    if (context_.errors.has_failed()) return nullptr;
    Entry& tile = tiles_[id];
    if (tile.frame >= 0) return &tile;
    if (sheet_page_) {
        tile.page = *sheet_page_;
        tile.area = sheet_layout_.get_frame_rect(id);
    }
    const std::string name = name_ + "/" + std::to_string(id);
    const ErrorScope scope(context_.errors, "tile", name);
    const std::optional<int> frame = context_.add_frame({name, tile.page, tile.area});
    if (!frame) return nullptr;
    tile.frame = *frame;
    return &tile;
}

void Tileset::use_all_tiles() {
    for (int id = 0; id < sheet_layout_.get_frame_count(); ++id) {
        if (use_tile(id) == nullptr) return;
    }
    if (sheet_page_) return;
    for (const auto& tile : context_.errors.iterate_until_failure(tiles_)) use_tile(tile.first);
}

TileOptions Tileset::fit_to_box(const Entry& tile, Vec2 box) const {
    Vec2 scale{box.x / tile.area.width, box.y / tile.area.height};
    Vec2 centering{};
    if (keeps_aspect_) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        centering = Vec2{box.x - tile.area.width * scale.x, tile.area.height * scale.y - box.y} / 2;
    }
    return {.offset = centering + Vec2{offset_.x * scale.x, offset_.y * scale.y}, .scale = scale};
}

TileOptions Tileset::fit_to_cell(const Entry& tile, Vec2 cell) const {
    return fills_cell_ ? fit_to_box(tile, cell) : TileOptions{.offset = offset_};
}

void read_tiled_tileset(LoadContext& context, const std::string& path, const Node& root) {
    context.asset.format = Format::tiled_tileset;
    Tileset(context, path, root).use_all_tiles();
}

}  // namespace urto::assets::detail
