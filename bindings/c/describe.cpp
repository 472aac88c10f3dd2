#include "c/call.hpp"

namespace urto::capi {
namespace {

static_assert(static_cast<int>(Connectivity::eight) == URTO_CONNECTIVITY_EIGHT &&
              static_cast<int>(IslandMasks::none) == URTO_ISLAND_MASKS_NONE &&
              static_cast<int>(ResizeSample::top_left) == URTO_SAMPLE_TOP_LEFT);

std::unique_ptr<urto_mask> move_mask_to_handle(Island& island, const IslandOptions& options) {
    if (options.masks == IslandMasks::none) return nullptr;
    return std::make_unique<urto_mask>(std::move(island.mask));
}

urto_island make_c_island(const Island& island, std::unique_ptr<urto_mask> mask) {
    return {1, to_c(island.bounds), island.count, to_c(island.first), mask.release()};
}

urto_status write_island(std::optional<Island> found, const IslandOptions& options,
                         urto_island* island) {
    *island = found ? make_c_island(*found, move_mask_to_handle(*found, options)) : urto_island{};
    return URTO_OK;
}

urto_status write_islands(Result<std::vector<Island>> found, const IslandOptions& options,
                          OutputList<urto_island> out) {
    if (!found) return report_error(found.error());
    if (found->size() <= out.capacity) {
        detail::Vector<std::unique_ptr<urto_mask>> masks(found->size());
        for (std::size_t i = 0; i < masks.size(); ++i)
            masks[i] = move_mask_to_handle((*found)[i], options);
        for (std::size_t i = 0; i < masks.size(); ++i)
            out.first[i] = make_c_island((*found)[i], std::move(masks[i]));
    }
    out.size = found->size();
    return out.write_count();
}

}  // namespace

IslandOptions from_c(const urto_island_options& options) {
    return {static_cast<Connectivity>(options.connectivity), options.min_count,
            static_cast<IslandMasks>(options.masks)};
}

Anchors from_c(const urto_anchors& anchors) {
    return {anchors.left != 0, anchors.top != 0, anchors.right != 0, anchors.bottom != 0,
            from_c_array_as<std::vector<PixelRect>>(anchors.areas, anchors.area_count)};
}

OutlineOptions from_c(const urto_outline_options& options) {
    return {options.tolerance, static_cast<Connectivity>(options.connectivity), options.min_count};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_island_options urto_default_island_options() {
    const IslandOptions defaults;
    return {static_cast<urto_connectivity>(defaults.connectivity), defaults.min_count,
            static_cast<urto_island_masks>(defaults.masks)};
}

urto_anchors urto_default_anchors() {
    const Anchors defaults;
    return {defaults.left, defaults.top, defaults.right, defaults.bottom, nullptr, 0};
}

urto_outline_options urto_default_outline_options() {
    const OutlineOptions defaults;
    return {defaults.tolerance, static_cast<urto_connectivity>(defaults.connectivity),
            defaults.min_count};
}

urto_status urto_mask_grow(const urto_mask* mask, int32_t radius, urto_mask** result) {
    URTO_CHECK(mask, result);
    return build_output(result, [&] { return grow(mask->value, radius); });
}

urto_status urto_mask_shrink(const urto_mask* mask, int32_t radius, urto_mask** result) {
    URTO_CHECK(mask, result);
    return build_output(result, [&] { return shrink(mask->value, radius); });
}

urto_status urto_mask_crop(const urto_mask* mask, urto_pixel_rect area, urto_mask** result) {
    URTO_CHECK(mask, result);
    return build_output(result, [&] { return crop(mask->value, from_c(area)); });
}

urto_status urto_mask_trim(const urto_mask* mask, urto_mask** result) {
    URTO_CHECK(mask, result);
    return build_output(result, [&] { return trim(mask->value); });
}

urto_status urto_mask_resize(const urto_mask* mask, int32_t width, int32_t height,
                             urto_sample sample, urto_mask** result) {
    URTO_CHECK(mask, check_range(sample, URTO_SAMPLE_TOP_LEFT), result);
    return build_output(result, [&] {
        return resize(mask->value, width, height, static_cast<ResizeSample>(sample));
    });
}

urto_status urto_mask_overlap_pixel(const urto_mask* a, const urto_mask* b, urto_pixel offset,
                                    urto_found_pixel* pixel) {
    URTO_CHECK(a, b, pixel);
    return write_output(overlap_pixel(a->value, b->value, from_c(offset)), pixel);
}

urto_status urto_mask_overlap_count(const urto_mask* a, const urto_mask* b, urto_pixel offset,
                                    int32_t* pixels) {
    URTO_CHECK(a, b, pixels);
    return write_output(overlap_count(a->value, b->value, from_c(offset)), pixels);
}

urto_status urto_mask_overlap_mask(const urto_mask* a, const urto_mask* b, urto_pixel offset,
                                   urto_mask** result) {
    URTO_CHECK(a, b, result);
    return build_output(result, [&] { return overlap_mask(a->value, b->value, from_c(offset)); });
}

urto_status urto_mask_overlap_offsets(const urto_mask* a, const urto_mask* b, urto_mask** result) {
    URTO_CHECK(a, b, result);
    return build_output(result, [&] { return overlap_offsets(a->value, b->value); });
}

urto_status urto_mask_moments(const urto_mask* mask, urto_moments* moments) {
    URTO_CHECK(mask, moments);
    const Moments sums = urto::moments(mask->value);
    *moments = {sums.count, sums.x, sums.y, sums.xx, sums.xy, sums.yy};
    return URTO_OK;
}

urto_status urto_mask_mass(const urto_mask* mask, urto_mass* mass) {
    URTO_CHECK(mask, mass);
    const std::optional<MassProperties> properties = mass_properties(mask->value);
    *mass = properties ? urto_mass{1, properties->area, to_c(properties->centroid),
                                   properties->angle, properties->inertia}
                       : urto_mass{};
    return URTO_OK;
}

urto_status urto_mask_islands(const urto_mask* mask, const urto_island_options* options,
                              urto_island* islands, size_t capacity, size_t* count) {
    URTO_CHECK(mask, check_nullable(options), check_array(islands, capacity), count);
    const IslandOptions island_options = from_c_or_default(options);
    return run_with_rollback([&] {
        return write_islands(urto::islands(mask->value, island_options), island_options,
                             make_output_list(islands, capacity, count));
    });
}

urto_status urto_mask_loose_islands(const urto_mask* mask, urto_pixel_rect area,
                                    const urto_anchors* anchors, const urto_island_options* options,
                                    urto_island* islands, size_t capacity, size_t* count) {
    URTO_CHECK(mask, check_nullable(anchors), check_nullable(options),
               check_array(islands, capacity), count);
    const IslandOptions island_options = from_c_or_default(options);
    return run_with_rollback([&] {
        return write_islands(
            loose_islands(mask->value, from_c(area), from_c_or_default(anchors), island_options),
            island_options, make_output_list(islands, capacity, count));
    });
}

urto_status urto_mask_island_at(const urto_mask* mask, urto_pixel pixel,
                                const urto_island_options* options, urto_island* island) {
    URTO_CHECK(mask, check_nullable(options), island);
    const IslandOptions island_options = from_c_or_default(options);
    return run_with_rollback([&] {
        return write_island(island_at(mask->value, from_c(pixel), island_options), island_options,
                            island);
    });
}

urto_status urto_mask_largest_island(const urto_mask* mask, const urto_island_options* options,
                                     urto_island* island) {
    URTO_CHECK(mask, check_nullable(options), island);
    const IslandOptions island_options = from_c_or_default(options);
    return run_with_rollback([&] {
        return write_island(largest_island(mask->value, island_options), island_options, island);
    });
}

urto_status urto_mask_outlines(const urto_mask* mask, const urto_outline_options* options,
                               urto_outline_point* points, size_t capacity, size_t* count) {
    URTO_CHECK(mask, check_nullable(options), check_array(points, capacity), count);
    return run_with_rollback([&] {
        const Result<std::vector<Outline>> found =
            outlines(mask->value, from_c_or_default(options));
        if (!found) return report_error(found.error());
        auto out = make_output_list(points, capacity, count);
        for (std::int32_t island = 0; const Outline& outline : *found) {
            for (std::size_t ring = 0; ring <= outline.holes.size(); ++ring) {
                for (const Vec2 point : ring == 0 ? outline.outer : outline.holes[ring - 1]) {
                    out.append({to_c(point), island, static_cast<std::int32_t>(ring)});
                }
            }
            ++island;
        }
        return out.write_count();
    });
}

urto_status urto_mask_boundary_pixels(const urto_mask* mask, urto_pixel* pixels, size_t capacity,
                                      size_t* count) {
    URTO_CHECK(mask, check_array(pixels, capacity), count);
    return run_with_rollback([&] {
        return make_output_list(pixels, capacity, count).write_all(boundary_pixels(mask->value));
    });
}
