#pragma once

#include <map>
#include <string>

#include "animation/sheet_layout.hpp"
#include "assets/atlas/load_context.hpp"

namespace urto::assets::detail {

/// The tiles of one sheet, or a collection of images. A tile becomes a frame when first used.
class Tileset {
  public:
    /// `path` is that of the file that contains `node`.
    Tileset(LoadContext& context, const std::string& path, const Node& node);

    struct Entry {
        int page = 0;
        PixelRect area{};
        std::string type{};
        int frame = -1;
    };

    /// Adds the tile as a frame on first use. Null if the load has failed, as for an unknown `id`.
    const Entry* use_tile(int id);
    void use_all_tiles();

    /// The scale that fits a tile to `box`, and its offset from the box's bottom-left corner.
    TileOptions fit_to_box(const Entry& tile, Vec2 box) const;
    /// The same for a cell of a layer, where most tilesets keep their own size.
    TileOptions fit_to_cell(const Entry& tile, Vec2 cell) const;
    /// The point of a tile object's box that is at its position, as a fraction of the box.
    Vec2 get_object_anchor() const { return object_anchor_; }

  private:
    void read_sheet(const std::string& path, const Node& node);
    void read_tile(const std::string& path, const Node& tile);
    std::optional<int> add_image(const std::string& path, const Node& owner);

    LoadContext& context_;
    std::string name_;
    Vec2 offset_;
    Vec2 object_anchor_;
    bool fills_cell_;
    bool keeps_aspect_;
    /// Absent for a collection of images.
    std::optional<int> sheet_page_;
    urto::detail::SheetLayout sheet_layout_{};
    std::map<int, Entry> tiles_;
};

}  // namespace urto::assets::detail
