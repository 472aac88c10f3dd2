#pragma once

// The geometry of `extract_region`, for loaders that validate a file before decoding its pages.

#include <urto/atlas_region.hpp>

#include "geometry/pixel_box.hpp"

namespace urto::detail {

/// The mask that `extract_region` creates.
struct RegionLayout {
    Pixel size{};
    /// The mask pixel at which the unrotated pixels start.
    Pixel first_pixel{};
    Frame frame{};
};

/// Fails unless `area` is inside a page of `page_size`.
Status validate_page_area(const PixelRect& area, Pixel page_size);

/// Fails exactly when `extract_region` would.
Result<RegionLayout> compute_region_layout(const AtlasRegion& region, Pixel page_size);

inline Pixel get_unrotated_size(const PixelRect& area, int quarter_turns) {
    return quarter_turns % 2 == 0 ? Pixel{area.width, area.height} : Pixel{area.height, area.width};
}

/// Maps a box of the unrotated pixels to the page.
PixelBox map_box_to_page(const AtlasRegion& region, PixelBox box);

}  // namespace urto::detail
