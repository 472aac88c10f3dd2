#include <urto/atlas_region.hpp>

#include "src/objects.hpp"

namespace urto::python {

URTO_RECORD(Moments, count, x, y, xx, xy, yy);
URTO_RECORD(MassProperties, area, centroid, angle, inertia);
URTO_RECORD(Island, bounds, count, first, mask);
URTO_RECORD(Anchors, left, top, right, bottom, areas);
URTO_RECORD(Outline, outer, holes);
URTO_ENUM(IslandMasks, "'cropped', 'full_size', 'none'");
URTO_ENUM(ResizeSample, "'center', 'top_left'");

namespace {

#define URTO_ISLAND_ARGUMENTS \
    nb::kw_only(), "connectivity"_a = 8, "min_count"_a = 1, "masks"_a = "cropped"

/// Exposes a function's last parameter, `IslandOptions`, as keywords.
template <class... Before, class Function>
auto with_island_options(Function function) {
    return [function](const Mask& self, Before... before, Connectivity connectivity, int min_count,
                      IslandMasks masks) {
        return function(self, before..., {connectivity, min_count, masks});
    };
}

void bind_islands(nb::class_<Mask>& mask) {
    mask.def("islands", with_island_options(&islands), URTO_ISLAND_ARGUMENTS,
             "Every connected component, in the order of their first pixels.")
        .def("island_at", with_island_options<Pixel>(&island_at), "pixel"_a, URTO_ISLAND_ARGUMENTS,
             "The island that contains this pixel; None if the pixel is empty.")
        .def("largest_island", with_island_options(&largest_island), URTO_ISLAND_ARGUMENTS,
             "The island with the most pixels, the first if there is a tie.")
        .def("loose_islands",
             with_island_options<PixelRect, const std::optional<Anchors>&>(
                 [](const Mask& self, PixelRect area, const std::optional<Anchors>& anchors,
                    const IslandOptions& options) {
                     return loose_islands(self, area, anchors.value_or(Anchors{}), options);
                 }),
             "area"_a, "anchors"_a = nb::none(), URTO_ISLAND_ARGUMENTS,
             "The islands in or next to `area` that are not connected to an anchor. Pass an edit's "
             "`dirty` to find those that it detached. By default the bottom edge is the anchor.");
}

Result<Mask> extract_atlas_region(const Mask& page, PixelRect area, int quarter_turns,
                                  Flag mirrored, Vec2 trim_offset,
                                  std::optional<Vec2> untrimmed_size, double resolution,
                                  const std::vector<Vec2>& triangle_vertices) {
    Vec2 unrotated_size{static_cast<double>(area.width), static_cast<double>(area.height)};
    if (quarter_turns % 2 != 0) std::swap(unrotated_size.x, unrotated_size.y);
    return extract_region(page, {area, quarter_turns, mirrored, trim_offset,
                                 untrimmed_size.value_or(trim_offset + unrotated_size), resolution,
                                 triangle_vertices});
}

void bind_derived(nb::class_<Mask>& mask) {
    mask.def("grow", &grow, "radius"_a,
             "Dilation: a larger mask, with every pixel within `radius` of a solid one.")
        .def("shrink", &shrink, "radius"_a,
             "Erosion: a mask without the pixels that are within `radius` of an empty one.")
        .def("crop", &crop, "area"_a, "The pixels in (x, y, width, height), as a new mask.")
        .def("extract_region", &extract_atlas_region, "area"_a, nb::kw_only(),
             "quarter_turns"_a = 0, "mirrored"_a = false, "trim_offset"_a = make_default_pair(0, 0),
             "untrimmed_size"_a = nb::none(), "resolution"_a = 1.0,
             "triangle_vertices"_a = nb::tuple(),
             "One frame of an atlas page, with the packing undone.\n\nThe packer trimmed the frame "
             "from `untrimmed_size` at `trim_offset`, mirrored it vertically if `mirrored`, "
             "rotated it clockwise by `quarter_turns` and stored it in `area`. By default "
             "`untrimmed_size` ends at the packed pixels. `resolution` is page pixels per world "
             "unit. If there are `triangle_vertices`, three per triangle in page coordinates, "
             "pixels outside every triangle are empty.")
        .def("trim", &trim,
             "A mask without empty borders, whose frame keeps its pixels in position.")
        .def("resize", &resize, "width"_a, "height"_a, "sample"_a = "center",
             "A mask resampled by nearest neighbor.")
        .def("overlap_pixel", &overlap_pixel, "other"_a, "offset"_a,
             "A pixel that is solid in both, with the other's corner at `offset`; or None.")
        .def("overlap_count", &overlap_count, "other"_a, "offset"_a,
             "How many pixels are solid in both, with the other's corner at `offset`.")
        .def("overlap_mask", &overlap_mask, "other"_a, "offset"_a,
             "The pixels that are solid in both, with the other's corner at `offset`.")
        .def("overlap_offsets", &overlap_offsets, "other"_a,
             "Every offset at which the two overlap. Pixel (x, y) represents the offset (x + 1 - "
             "other.width, y + 1 - other.height).");
}

}  // namespace

void bind_analysis(nb::class_<Mask>& mask) {
    mask.def("moments", &moments, "Exact sums over the solid pixels.")
        .def("centroid", &centroid, "The mean of the solid pixels' centers; None if there is none.")
        .def("mass_properties", &mass_properties,
             "Area, centroid and inertia of the solid pixels, at density 1.")
        .def(
            "outlines",
            [](const Mask& self, double tolerance, Connectivity connectivity, int min_count) {
                return outlines(self, {tolerance, connectivity, min_count});
            },
            "tolerance"_a = 0.0, nb::kw_only(), "connectivity"_a = 8, "min_count"_a = 1,
            "A polygon for each island, simplified to within `tolerance` pixels.")
        .def("boundary_pixels", &boundary_pixels,
             "The boundary pixels of the first island, in order.");
    bind_islands(mask);
    bind_derived(mask);
}

}  // namespace urto::python
