#pragma once

// Each reader adds its tiles to the context as frames, and sets `Asset::format`.

#include <string>

#include "assets/atlas/load_context.hpp"

namespace urto::assets::detail {

/// Also calls `LoadContext::create_masks`, as the layers need the masks.
void read_tiled_map(LoadContext& context, const std::string& path, const Node& root);

bool is_tileset(const Node& root);
void read_tiled_tileset(LoadContext& context, const std::string& path, const Node& root);

}  // namespace urto::assets::detail
