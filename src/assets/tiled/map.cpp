#include <deque>
#include <format>
#include <numbers>

#include "assets/io/text.hpp"
#include "assets/tiled/cells.hpp"
#include "assets/tiled/readers.hpp"
#include "assets/tiled/tileset.hpp"

namespace urto::assets::detail {
namespace {

/// Tilesets by their first gid. Null denotes one that is built into the editor.
using TilesetTable = std::map<Gid, Tileset*>;

/// What a layer inherits from its enclosing groups.
struct InheritedProperties {
    std::string group;
    Vec2 offset{};
    bool visible = true;
};

/// The fields of an object that it may inherit from a template.
struct ObjectFields {
    std::string name;
    std::string type;
    Vec2 size{};
    double degrees = 0;
    bool visible = true;
    Gid gid = 0;
    const TilesetTable* tilesets = nullptr;
};

/// A tile layer before the masks exist. Its cells have the layer's `TileId`s in place of global
/// ids.
struct PendingLayer {
    std::vector<CellBlock> blocks;
    std::vector<TileOptions> tile_options;
};

/// The entry is null if the load has failed.
std::pair<Tileset*, const Tileset::Entry*> resolve_gid(ErrorState& errors,
                                                       const TilesetTable& tilesets, Gid gid) {
    const Gid number = gid & tile_id_mask;
    auto found = tilesets.upper_bound(number);
    if (found == tilesets.begin()) {
        errors.fail("no tileset has the tile " + std::to_string(number));
        return {};
    }
    const auto [first_gid, tileset] = *--found;
    if (tileset == nullptr) {
        errors.fail("the editor's built-in tilesets are not supported", ErrorCode::unsupported);
        return {};
    }
    return {tileset, tileset->use_tile(static_cast<int>(number - first_gid))};
}

ObjectFields apply_overrides(ObjectFields fields, const Node& object,
                             const TilesetTable& tilesets) {
    if (object["name"]) fields.name = object["name"].read_name();
    if (const Node type = object["type"].or_else(object["class"])) fields.type = type.read_name();
    fields.size = {object["width"].read_coordinate(fields.size.x),
                   object["height"].read_coordinate(fields.size.y)};
    fields.degrees = object["rotation"].read_coordinate(fields.degrees);
    fields.visible = object["visible"].read_boolean(fields.visible);
    if (object["gid"]) {
        fields.gid = read_gid(object["gid"]);
        fields.tilesets = &tilesets;
    }
    return fields;
}

Pose compute_object_pose(ErrorState& errors, const ObjectFields& fields, const Tileset& tileset,
                         const Tileset::Entry& tile) {
    if ((fields.gid & flipped_diagonally) != 0) {
        errors.fail("a diagonal flip of an object is not supported", ErrorCode::unsupported);
    }
    const Vec2 box{fields.size.x != 0 ? fields.size.x : tile.area.width,
                   fields.size.y != 0 ? fields.size.y : tile.area.height};
    const TileOptions fit = tileset.fit_to_box(tile, box);
    const Vec2 anchor = tileset.get_object_anchor();
    const Vec2 from_bottom_left = Vec2{anchor.x * box.x, (anchor.y - 1) * box.y} - fit.offset;
    const Pose pose{.origin = {from_bottom_left.x / fit.scale.x,
                               from_bottom_left.y / fit.scale.y + tile.area.height},
                    .scale = fit.scale,
                    .angle = fields.degrees / 180 * std::numbers::pi,
                    .flip_x = (fields.gid & flipped_x) != 0,
                    .flip_y = (fields.gid & flipped_y) != 0};
    if (!is_valid(pose)) {
        errors.fail(std::format("the size {} x {} is too close to zero", box.x, box.y));
    }
    return pose;
}

std::map<std::string, std::string> read_properties(const Node& owner) {
    std::map<std::string, std::string> properties;
    for (const Node& property : owner["properties"].iterate_children()) {
        const Node value = property["value"].or_else(property);
        const bool is_number = value.get_kind() == Document::Kind::number;
        // Before Tiled 1.2, JSON had the name as a key.
        std::string name = property["name"] ? property["name"].read_name()
                                            : validate_name(owner.get_errors(), property.get_key());
        properties[std::move(name)] = is_number ? value.read_name() : std::string(value.get_text());
    }
    return properties;
}

Status fill_cells(TileMap& map, const CellBlock& block) {
    auto next = block.cells.begin();
    for (int y = 0; y < block.area.height; ++y) {
        for (int x = 0; x < block.area.width; ++x) {
            const Gid cell = *next++;
            if ((cell & tile_id_mask) == 0) continue;
            const Status status =
                map.set_tile(block.area.x + x, block.area.y + y,
                             {cell & tile_id_mask, (cell & flipped_x) != 0, (cell & flipped_y) != 0,
                              (cell & flipped_diagonally) != 0});
            if (!status) return status.error();
        }
    }
    return {};
}

class MapReader {
  public:
    MapReader(LoadContext& context, const std::string& path, const Node& root)
        : context_(context),
          errors_(context.errors),
          path_(path),
          cell_size_{1.0 * root["tilewidth"].read_integer(1, Mask::max_side),
                     1.0 * root["tileheight"].read_integer(1, Mask::max_side)},
          is_infinite_(root["infinite"].read_boolean(false)),
          cells_(errors_, context.options.limits.map_cells,
                 "cells in all layers (Limits::map_cells)") {
        for (const Node& tileset : root.iterate_items("tilesets", "tileset")) {
            add_tileset(tilesets_, path, tileset);
        }
        read_layers(root, {});
    }

    void build_layers() {
        context_.create_masks();
        for (std::size_t i = 0; i < pending_.size() && !errors_.has_failed(); ++i) {
            TileLayer& layer = context_.asset.layers[i];
            const ErrorScope scope(errors_, "layer", layer.name);
            errors_.check_result(build_tile_map(layer, pending_[i]));
        }
        for (TileObject& object : errors_.iterate_until_failure(context_.asset.objects)) {
            object.sprite = Sprite(get_mask(object.frame), object.pose);
        }
    }

  private:
    const Mask& get_mask(int frame) const {
        return context_.asset.atlas.frames[static_cast<std::size_t>(frame)].mask;
    }

    Status build_tile_map(TileLayer& layer, const PendingLayer& pending) const {
        Result<TileMap> map = TileMap::create(cell_size_);
        if (!map) return map.error();
        layer.tiles = *std::move(map);
        for (std::size_t i = 0; i < layer.frames.size(); ++i) {
            const auto id =
                layer.tiles.add_tile(get_mask(layer.frames[i]), pending.tile_options[i]);
            if (!id) return id.error();
        }
        for (const CellBlock& block : pending.blocks) {
            if (Status status = fill_cells(layer.tiles, block); !status) return status;
        }
        return {};
    }

    void add_tileset(TilesetTable& table, const std::string& referrer, const Node& node) {
        elements_.consume(1);
        const std::string source = node["source"].read_name();
        const ErrorScope scope(errors_, "tileset",
                               source.empty() ? node["name"].get_text() : source);
        const auto first_gid = static_cast<Gid>(node["firstgid"].read_integer(1, tile_id_mask));
        if (source.empty()) {
            table[first_gid] = &owned_tilesets_.emplace_back(context_, referrer, node);
        } else {
            table[first_gid] = source.starts_with(":/") ? nullptr : load_tileset(referrer, source);
        }
    }

    Tileset* load_tileset(const std::string& referrer, const std::string& source) {
        const SourceFile* file = context_.sources.find_file(referrer, source);
        if (file == nullptr) return nullptr;
        Tileset*& tileset = tileset_files_[file->path];
        if (tileset != nullptr) return tileset;
        const Document document = context_.sources.read_document(*file);
        const Node root = document.get_root();
        if (root["source"]) errors_.fail("it refers to another tileset, which may be circular");
        if (!is_tileset(root)) errors_.fail("the file is not a tileset");
        if (errors_.has_failed()) return nullptr;
        return tileset = &owned_tilesets_.emplace_back(context_, file->path, root);
    }

    ObjectFields load_template(const std::string& source) {
        const ErrorScope scope(errors_, "template", source);
        const SourceFile* file = context_.sources.find_file(path_, source);
        if (file == nullptr) return {};
        const auto [entry, is_new] = templates_.try_emplace(file->path);
        auto& [fields, tilesets] = entry->second;
        if (!is_new) return fields;
        const Document document = context_.sources.read_document(*file);
        const Node root = document.get_root();
        if (!root["object"]) errors_.fail("the file is not a template");
        if (root["object"]["template"]) {
            errors_.fail("it refers to another template, which may be circular");
        }
        if (root["tileset"]) add_tileset(tilesets, file->path, root["tileset"]);
        return fields = apply_overrides({}, root["object"], tilesets);
    }

    void read_layers(const Node& parent, const InheritedProperties& outer) {
        for (const Node& layer : (parent.is_xml() ? parent : parent["layers"]).iterate_children()) {
            const std::string_view type =
                layer.is_xml() ? layer.get_key() : layer["type"].get_text();
            const bool has_tiles = type == "layer" || type == "tilelayer";
            if (!has_tiles && type != "objectgroup" && type != "group") continue;
            elements_.consume(1);
            const std::string name = layer["name"].read_name();
            InheritedProperties inner{outer.group,
                                      outer.offset + Vec2{layer["offsetx"].read_coordinate(0),
                                                          layer["offsety"].read_coordinate(0)},
                                      layer["visible"].read_boolean(true) && outer.visible};
            if (type == "group") {
                inner.group =
                    validate_name(errors_, outer.group.empty() ? name : outer.group + "/" + name);
                read_layers(layer, inner);
                continue;
            }
            const ErrorScope scope(errors_, "layer", name);
            if (has_tiles) {
                read_tile_layer(layer, name, inner);
                continue;
            }
            for (const Node& object : layer.iterate_items("objects", "object")) {
                read_object(object, name, inner);
            }
        }
    }

    void read_tile_layer(const Node& node, const std::string& name,
                         const InheritedProperties& inherited) {
        TileLayer layer{name, inherited.group, inherited.visible, read_properties(node),
                        inherited.offset};
        PendingLayer pending{read_cell_blocks(node, is_infinite_, cells_), {}};
        if (errors_.has_failed()) return;
        std::map<Gid, TileId> ids{{0, 0}};
        auto last = ids.begin();
        for (CellBlock& block : pending.blocks) {
            for (Gid& cell : block.cells) {
                const Gid number = cell & tile_id_mask;
                if (last->first != number) last = ids.find(number);
                if (last == ids.end()) {
                    definitions_.consume(1);
                    const auto [tileset, tile] = resolve_gid(errors_, tilesets_, number);
                    if (tile == nullptr) return;
                    layer.frames.push_back(tile->frame);
                    pending.tile_options.push_back(tileset->fit_to_cell(*tile, cell_size_));
                    pending.tile_options.back().offset += inherited.offset;
                    last = ids.emplace(number, static_cast<TileId>(layer.frames.size())).first;
                }
                cell = (cell & ~tile_id_mask) | last->second;
            }
        }
        context_.asset.layers.push_back(std::move(layer));
        pending_.push_back(std::move(pending));
    }

    void read_object(const Node& object, const std::string& layer,
                     const InheritedProperties& inherited) {
        if (!object["gid"] && !object["template"]) return;
        elements_.consume(1);
        const int id = object["id"].read_integer(0, INT32_MAX, 0);
        const std::string label = std::to_string(id);
        const ErrorScope scope(errors_, "object", label);
        ObjectFields fields;
        if (const std::string source = object["template"].read_name(); !source.empty()) {
            fields = load_template(source);
        }
        fields = apply_overrides(std::move(fields), object, tilesets_);
        if ((fields.gid & tile_id_mask) == 0) return;
        const auto [tileset, tile] = resolve_gid(errors_, *fields.tilesets, fields.gid);
        if (tile == nullptr) return;
        Pose pose = compute_object_pose(errors_, fields, *tileset, *tile);
        const auto fallback = object.is_xml() ? std::optional(0.0) : std::nullopt;
        pose.position = inherited.offset + Vec2{object["x"].read_coordinate(fallback),
                                                object["y"].read_coordinate(fallback)};
        context_.asset.objects.push_back({id, fields.name,
                                          fields.type.empty() ? tile->type : fields.type, layer,
                                          fields.visible && inherited.visible, tile->frame, pose});
    }

    LoadContext& context_;
    ErrorState& errors_;
    const std::string& path_;
    Vec2 cell_size_;
    bool is_infinite_;
    Budget cells_;
    Budget elements_{errors_, Atlas::max_frames, "tilesets, layers and tile objects"};
    Budget definitions_{errors_, Atlas::max_frames, "tile definitions in all layers"};
    std::deque<Tileset> owned_tilesets_;
    std::map<std::string, Tileset*> tileset_files_;
    std::map<std::string, std::pair<ObjectFields, TilesetTable>> templates_;
    TilesetTable tilesets_;
    std::vector<PendingLayer> pending_;
};

}  // namespace

void read_tiled_map(LoadContext& context, const std::string& path, const Node& root) {
    context.asset.format = Format::tiled_map;
    const std::string orientation = to_lower_case(trim_whitespace(root["orientation"].read_name()));
    if (!orientation.empty() && orientation != "orthogonal") {
        return context.errors.fail(
            "the map is " + quote_text(orientation) + "; only orthogonal maps are supported",
            ErrorCode::unsupported);
    }
    MapReader(context, path, root).build_layers();
}

}  // namespace urto::assets::detail
