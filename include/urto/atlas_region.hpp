#pragma once

#include <span>

#include <urto/geometry.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

/// How a packer stored one frame on an atlas page. All lengths are in page pixels.
struct AtlasRegion {
    /// The packed pixels, as they are on the page. It must be inside the page.
    PixelRect area{};
    /// Clockwise rotations by 90 degrees that the packer applied, 0 to 3.
    int quarter_turns = 0;
    /// Whether the packer mirrored the pixels vertically before it rotated them.
    bool mirrored = false;
    /// The top-left corner of the unrotated pixels in the untrimmed frame. It may be fractional,
    /// and the pixels may extend outside the frame.
    Vec2 trim_offset{};
    /// The size of the frame before it was trimmed and rotated.
    Vec2 untrimmed_size{};
    /// Page pixels per world unit.
    double resolution = 1;
    /// Three vertices per triangle, relative to the page's top-left corner. If there are any,
    /// pixels whose centers are outside all triangles are left empty.
    std::span<const Vec2> triangle_vertices{};
};

/// Creates the mask of one frame from the mask of its page, undoing the rotation, mirroring and
/// trimming. The result's `Frame::bounds` is the untrimmed frame; the page's `Frame` is ignored.
Result<Mask> extract_region(const Mask& page, const AtlasRegion& region);

}  // namespace urto
