#include <algorithm>

#include <urto/assets/asset.hpp>

#include "mask/region_layout.hpp"

namespace urto::assets {

std::optional<Pixel> Region::source_of(Pixel pixel) const {
    const Pixel size = urto::detail::get_unrotated_size(area, quarter_turns);
    if (pixel.x < offset.x || pixel.y < offset.y || pixel.x >= offset.x + size.x ||
        pixel.y >= offset.y + size.y) {
        return std::nullopt;
    }
    const int x = pixel.x - offset.x;
    const int y = pixel.y - offset.y;
    const auto box = urto::detail::map_box_to_page({area, quarter_turns}, {x, y, x + 1, y + 1});
    return Pixel{box.x0, box.y0};
}

const TileLayer* Asset::find_layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &TileLayer::name);
    return found == layers.end() ? nullptr : &*found;
}

}  // namespace urto::assets
