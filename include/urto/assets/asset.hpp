#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <urto/assets/image_file.hpp>
#include <urto/baked.hpp>
#include <urto/pose.hpp>
#include <urto/sprite.hpp>
#include <urto/tile_map.hpp>

namespace urto::assets {

enum class Format {
    image,
    aseprite,
    texture_packer,
    starling,
    libgdx,  ///< Spine's too.
    tiled_map,
    tiled_tileset,
    baked,
};

/// An image that frames were extracted from.
struct Page {
    /// Where it was found, in UTF-8.
    std::string path{};
    int width = 0;
    int height = 0;
    /// Whether every pixel has full alpha, so that without a color key each frame is fully solid.
    bool opaque = false;
    /// Empty unless `LoadOptions::keep_images` is set.
    Image image{};
};

/// Where a frame's pixels are stored.
struct Region {
    /// An index into `Asset::pages`.
    int page = 0;
    PixelRect area{};
    /// Clockwise rotations by 90 degrees that the packer applied, 0 to 3.
    int quarter_turns = 0;
    /// The pixel of the mask at which the unrotated pixels start.
    Pixel offset{};

    /// Maps a mask pixel to its page pixel; `std::nullopt` if it was trimmed.
    std::optional<Pixel> source_of(Pixel pixel) const;
};

struct TileLayer {
    std::string name{};
    /// The names of the groups that it is in, joined by `/`.
    std::string group{};
    /// False if it or an enclosing group is hidden. Collision layers often are.
    bool visible = true;
    /// Its custom properties, as text.
    std::map<std::string, std::string> properties{};
    /// Its own offset and those of its groups. The tiles are already translated by it.
    Vec2 offset{};
    TileMap tiles{};
    /// The atlas frame of each tile definition: that of id n is at index n - 1.
    std::vector<int> frames{};
};

/// A tile that is placed freely on an object layer.
struct TileObject {
    int id = 0;
    std::string name{};
    /// Its class, or else that of its tile.
    std::string type{};
    std::string layer{};
    bool visible = true;
    /// A frame of the atlas, its pose in the map, and a sprite of the two.
    int frame = 0;
    Pose pose{};
    Sprite sprite{};
};

/// All that `load` found in a file.
struct Asset {
    Format format = Format::image;
    /// For a map, the tiles that it uses, named `tileset/id`. For an image, one frame.
    Atlas atlas{};
    /// A map's tile layers from the bottom up, and its tile objects.
    std::vector<TileLayer> layers{};
    std::vector<TileObject> objects{};
    /// The images that were used, and where each frame is on them. A baked file has neither.
    std::vector<Page> pages{};
    std::vector<Region> regions{};
    /// Warnings, such as that an image was found under another name.
    std::vector<std::string> notes{};

    /// The first tile layer of that name; null if there is none.
    const TileLayer* find_layer(std::string_view name) const;
};

}  // namespace urto::assets
