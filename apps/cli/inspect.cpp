#include <iostream>
#include <numbers>

#include <urto/describe.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "pictures.hpp"
#include "print.hpp"

namespace urto::cli {
namespace {

struct FormatName {
    const char* key;
    const char* title;
};

FormatName get_name(assets::Format format) {
    using enum assets::Format;
    switch (format) {
        case image: return {"image", "image"};
        case aseprite: return {"aseprite", "Aseprite sheet"};
        case texture_packer: return {"texture_packer", "TexturePacker atlas"};
        case starling: return {"starling", "Starling atlas"};
        case libgdx: return {"libgdx", "libGDX or Spine atlas"};
        case tiled_map: return {"tiled_map", "Tiled map"};
        case tiled_tileset: return {"tiled_tileset", "Tiled tileset"};
        case baked: return {"baked", "baked masks"};
    }
    return {"", ""};
}

const char* get_name(PlayDirection direction) {
    constexpr std::array names{"forward", "reverse", "ping_pong", "ping_pong_reverse"};
    return names[static_cast<std::size_t>(direction)];
}

/// In the untrimmed frame, which a mask need not match.
std::optional<Vec2> compute_frame_centroid(const Mask& mask) {
    return centroid(mask).transform(
        [&](Vec2 in_pixels) { return mask.frame().offset + in_pixels * mask.frame().pixel_size; });
}

Rect convert_to_rect(const PixelRect& cells) {
    const Vec2 corner{1.0 * cells.x, 1.0 * cells.y};
    return {corner, corner + Vec2{1.0 * cells.width, 1.0 * cells.height}};
}

Json make_json(const AtlasFrame& frame) {
    const std::optional<Vec2> center = compute_frame_centroid(frame.mask);
    Json json;
    json["name"] = frame.name;
    json["width"] = make_number_json(frame.mask.frame().bounds.width());
    json["height"] = make_number_json(frame.mask.frame().bounds.height());
    json["solid"] = frame.mask.count();
    json["centroid"] = center ? make_point_json(*center) : Json();
    json["origin"] = make_point_json(frame.origin);
    json["duration"] = frame.duration;
    return json;
}

Json make_json(const Clip& clip) {
    Json json;
    json["name"] = clip.name;
    json["frames"] = clip.frames;
    json["direction"] = get_name(clip.direction);
    json["repeat"] = clip.repeat;
    return json;
}

Json make_json(const assets::TileLayer& layer) {
    Json json;
    json["name"] = layer.name;
    json["group"] = layer.group;
    json["visible"] = layer.visible;
    json["offset"] = make_point_json(layer.offset);
    json["cell_size"] = make_point_json(layer.tiles.cell_size());
    json["cells"] = layer.tiles.cell_count();
    json["cell_bounds"] = make_rect_json(convert_to_rect(layer.tiles.cell_bounds()));
    json["bounds"] = make_rect_json(layer.tiles.bounds());
    // From a range, as adding keys one by one searches all the others each time.
    json["properties"] = Json::object_t(layer.properties.begin(), layer.properties.end());
    return json;
}

Json make_json(const assets::TileObject& object) {
    Json json;
    json["id"] = object.id;
    json["name"] = object.name;
    json["type"] = object.type;
    json["layer"] = object.layer;
    json["visible"] = object.visible;
    json["frame"] = object.frame;
    json["position"] = make_point_json(object.pose.position);
    json["origin"] = make_point_json(object.pose.origin);
    json["scale"] = make_point_json(object.pose.scale);
    json["angle"] = make_number_json(object.pose.angle);
    json["flip_x"] = object.pose.flip_x;
    json["flip_y"] = object.pose.flip_y;
    json["bounds"] = make_rect_json(object.sprite.bounds());
    return json;
}

Json make_json(const assets::Page& page) {
    Json json;
    json["path"] = page.path;
    json["width"] = page.width;
    json["height"] = page.height;
    json["opaque"] = page.opaque;
    return json;
}

template <class Item>
Json make_json_list(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(make_json(item));
    return list;
}

void print_as_json(const assets::Asset& asset, const std::vector<std::string>& notes) {
    Json json;
    // Every key first: adding one later would copy the lists before it.
    for (const char* key : {"format", "frames", "clips", "layers", "objects", "images", "notes"}) {
        json[key] = nullptr;
    }
    json["format"] = get_name(asset.format).key;
    json["frames"] = make_json_list(asset.atlas.frames);
    json["clips"] = make_json_list(asset.atlas.clips);
    json["layers"] = make_json_list(asset.layers);
    json["objects"] = make_json_list(asset.objects);
    json["images"] = make_json_list(asset.pages);
    json["notes"] = notes;
    print_json(json);
}

/// "0-3, 7".
std::string format_ranges(const std::vector<int>& numbers) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        text.append(first > 0 ? ", " : "").append(std::to_string(numbers[first]));
        if (last > first) text.append("-").append(std::to_string(numbers[last]));
    }
    return text;
}

void print_atlas(const Atlas& atlas) {
    std::vector<Row> frames{{"#", "frame", "size", "solid", "centroid", "origin", "ms"}};
    for (const AtlasFrame& frame : atlas.frames) {
        const Rect& bounds = frame.mask.frame().bounds;
        const std::optional<Vec2> center = compute_frame_centroid(frame.mask);
        frames.push_back({std::to_string(frames.size() - 1), frame.name,
                          format_size(bounds.width(), bounds.height()),
                          std::to_string(frame.mask.count()),
                          center ? format_point(*center) : "empty", format_point(frame.origin),
                          format_number(frame.duration * 1000)});
    }
    print_table(frames);

    std::vector<Row> clips{{"clip", "direction", "passes", "frames"}};
    for (const Clip& clip : atlas.clips) {
        clips.push_back({clip.name, get_name(clip.direction),
                         clip.repeat == 0 ? "loops" : std::to_string(clip.repeat),
                         format_ranges(clip.frames)});
    }
    print_table(clips);
}

void print_map(const assets::Asset& map) {
    std::vector<Row> layers{{"layer", "cells", "kinds", "cells used", "cell size", "offset", ""}};
    for (const assets::TileLayer& layer : map.layers) {
        const Rect used = convert_to_rect(layer.tiles.cell_bounds());
        const Vec2 cell = layer.tiles.cell_size();
        layers.push_back(
            {(layer.group.empty() ? "" : layer.group + "/") + layer.name,
             std::to_string(layer.tiles.cell_count()), std::to_string(layer.frames.size()),
             format_size(used.width(), used.height()) + " at " + format_point(used.min),
             format_size(cell.x, cell.y), format_point(layer.offset),
             layer.visible ? "" : "hidden"});
    }
    print_table(layers);

    std::vector<Row> objects{{"object", "name", "layer", "tile", "position", "scale", "degrees"}};
    for (const assets::TileObject& object : map.objects) {
        objects.push_back({std::to_string(object.id), object.name, object.layer,
                           map.atlas.frames[static_cast<std::size_t>(object.frame)].name,
                           format_point(object.pose.position), format_point(object.pose.scale),
                           format_number(object.pose.angle / std::numbers::pi * 180)});
    }
    print_table(objects);
}

}  // namespace

void run_inspect(const Request& request) {
    const std::string& file = request.files.front();
    const assets::Asset asset = load_input(file, request.load, request.picture);
    std::vector<std::string> notes = collect_notes(asset, request.load.mask);
    if (!request.picture.empty()) {
        draw_contact_sheet(asset).save(request.picture);
        if (asset.atlas.frames.size() > max_sheet_frames) {
            notes.push_back("the picture has only the first " +
                            format_count(max_sheet_frames, "frame"));
        }
    }
    if (request.json) return print_as_json(asset, notes);

    std::cout << sanitize_text(file) << ": " << get_name(asset.format).title << ", ";
    if (asset.format == assets::Format::tiled_map) {
        std::cout << format_count(std::ssize(asset.layers), "tile layer") << ", "
                  << format_count(std::ssize(asset.objects), "tile object") << ", "
                  << format_count(std::ssize(asset.atlas.frames), "tile") << " in use\n";
        print_map(asset);
    } else {
        std::cout << format_count(std::ssize(asset.atlas.frames), "frame") << ", "
                  << format_count(std::ssize(asset.atlas.clips), "clip") << '\n';
        print_atlas(asset.atlas);
    }
    std::vector<Row> images{{"image", "size"}};
    for (const assets::Page& page : asset.pages) {
        images.push_back({page.path, format_size(page.width, page.height)});
    }
    if (asset.format != assets::Format::image) print_table(images);
    print_notes(notes);
}

}  // namespace urto::cli
