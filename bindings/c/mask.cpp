#include <urto/atlas_region.hpp>

#include "c/call.hpp"

namespace urto::capi {
namespace {

static_assert(static_cast<int>(PixelFormat::alpha) == URTO_FORMAT_ALPHA);

Paint paint_from_c(const urto_paint& paint) {
    return {from_c_if(paint.has_color, paint.color), paint.alpha,
            from_c_if(paint.has_image, paint.image)};
}

template <class Brush, class Location>
Edit apply_operation(Mask& mask, urto_operation operation, const Brush& brush,
                     const Location& location) {
    if (operation == URTO_OPERATION_STAMP) return mask.stamp(brush, location);
    return operation == URTO_OPERATION_ERASE ? mask.erase(brush, location)
                                             : mask.intersect(brush, location);
}

urto_status write_edit(const Edit& result, urto_edit* edit) {
    if (edit != nullptr) *edit = {result.changed, to_c(result.dirty)};
    return URTO_OK;
}

urto_status edit_with_brush(urto_mask* mask, urto_operation operation, const urto_handle* brush,
                            const MaskPose& pose, urto_edit* edit) {
    URTO_CHECK(mask, check_range(operation, URTO_OPERATION_INTERSECT),
               check_kind(brush, {Kind::shape, Kind::sprite}));
    return catch_bad_alloc([&] {
        return write_edit(
            get_kind(brush) == Kind::shape
                ? apply_operation(mask->value, operation, get_value<urto_shape>(brush), pose)
                : apply_operation(mask->value, operation, get_value<urto_sprite>(brush), pose),
            edit);
    });
}

}  // namespace

ImageView from_c(const urto_image& image) {
    const urto_image_layout& layout = image.layout;
    return {{image.bytes, image.size},
            layout.width,
            layout.height,
            static_cast<PixelFormat>(layout.format),
            layout.stride};
}

MaskOptions from_c(const urto_mask_options& options) {
    return {options.threshold, from_c_if(options.has_key, options.key), options.tolerance,
            from_c_if(options.has_area, options.area)};
}

Frame from_c(const urto_frame& frame) {
    return {from_c(frame.bounds), from_c(frame.offset), frame.pixel_size};
}

PaintOptions from_c(const urto_paint_options& options) {
    return {paint_from_c(options.solid), paint_from_c(options.empty),
            from_c_if(options.has_area, options.area), from_c(options.position)};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_mask_options urto_default_mask_options() { return {}; }

urto_paint urto_default_paint() {
    urto_paint paint{};
    paint.alpha = Paint{}.alpha;
    return paint;
}

urto_paint_options urto_default_paint_options() {
    const PaintOptions defaults;
    urto_paint_options options{};
    options.solid = {1, to_c(*defaults.solid.color), defaults.solid.alpha, 0, {}};
    options.empty = {1, to_c(*defaults.empty.color), defaults.empty.alpha, 0, {}};
    return options;
}

urto_atlas_region urto_default_atlas_region() {
    urto_atlas_region region{};
    region.resolution = AtlasRegion{}.resolution;
    return region;
}

urto_status urto_mask_create(int32_t width, int32_t height, urto_bool solid, urto_mask** mask) {
    URTO_CHECK(mask);
    return build_output(
        mask, [&] { return solid ? Mask::filled(width, height) : Mask::blank(width, height); });
}

urto_status urto_mask_from_image(const urto_image* image, const urto_mask_options* options,
                                 urto_mask** mask) {
    URTO_CHECK(image, mask);
    return build_output(
        mask, [&] { return Mask::from_image(from_c(*image), from_c_or_default(options)); });
}

urto_status urto_mask_from_antialiased_image(const urto_image* image,
                                             const urto_mask_options* options, urto_mask** mask) {
    URTO_CHECK(image, mask);
    MaskOptions mask_options = from_c_or_default(options);
    mask_options.trim_antialiasing = true;
    return build_output(mask, [&] { return Mask::from_image(from_c(*image), mask_options); });
}

urto_status urto_mask_extract_region(const urto_mask* page, const urto_atlas_region* region,
                                     urto_mask** mask) {
    URTO_CHECK(page, region, mask);
    return build_output(mask, [&] {
        const auto vertices =
            from_c_array(region->triangle_vertices, region->triangle_vertex_count);
        return extract_region(page->value,
                              {from_c(region->area), region->quarter_turns, region->mirrored != 0,
                               from_c(region->trim_offset), from_c(region->untrimmed_size),
                               region->resolution, vertices});
    });
}

urto_status urto_mask_match_color(const urto_image* image, urto_color color, urto_color tolerance,
                                  urto_mask** mask) {
    URTO_CHECK(image, mask);
    return build_output(
        mask, [&] { return match_color(from_c(*image), from_c(color), from_c(tolerance)); });
}

urto_status urto_mask_match_image(const urto_image* image, const urto_image* other,
                                  urto_color tolerance, urto_mask** mask) {
    URTO_CHECK(image, other, mask);
    return build_output(
        mask, [&] { return match_image(from_c(*image), from_c(*other), from_c(tolerance)); });
}

urto_status urto_mask_from_shape(int32_t width, int32_t height, const urto_shape* shape,
                                 urto_mask** mask) {
    URTO_CHECK(shape, mask);
    return build_output(mask, [&] { return Mask::from_shape(width, height, shape->value); });
}

urto_status urto_mask_from_polygon(int32_t width, int32_t height, const urto_vec2* points,
                                   size_t point_count, urto_mask** mask) {
    URTO_CHECK(check_array(points, point_count), mask);
    return build_output(
        mask, [&] { return Mask::from_polygon(width, height, from_c_array(points, point_count)); });
}

urto_status urto_mask_from_predicate(int32_t width, int32_t height, urto_predicate solid,
                                     void* context, urto_mask** mask) {
    URTO_CHECK(solid, mask);
    return build_output(mask, [&] {
        return Mask::from_predicate(width, height,
                                    [&](int x, int y) { return solid(context, x, y) != 0; });
    });
}

urto_status urto_mask_copy(const urto_mask* mask, const urto_frame* frame, urto_mask** copy) {
    URTO_CHECK(mask, copy);
    if (frame == nullptr) return build_output(copy, [&] { return mask->value; });
    return build_output(copy, [&] { return mask->value.with_frame(from_c(*frame)); });
}

urto_status urto_mask_get_info(const urto_mask* mask, urto_mask_info* info) {
    URTO_CHECK(mask, info);
    const Mask& m = mask->value;
    const Frame& frame = m.frame();
    *info = {m.width(),
             m.height(),
             m.count(),
             to_c(m.solid_bounds()),
             {to_c(frame.bounds), to_c(frame.offset), frame.pixel_size},
             m.memory_bytes()};
    return URTO_OK;
}

urto_status urto_mask_at(const urto_mask* mask, int32_t x, int32_t y, urto_bool* solid) {
    URTO_CHECK(mask, solid);
    return write_output(mask->value.at(x, y), solid);
}

urto_status urto_mask_equal(const urto_mask* a, const urto_mask* b, urto_bool* equal) {
    URTO_CHECK(a, b, equal);
    return write_output(a->value == b->value, equal);
}

urto_status urto_mask_paint(const urto_mask* mask, uint8_t* bytes, size_t size,
                            const urto_image_layout* layout, const urto_paint_options* options) {
    URTO_CHECK(mask, check_array(bytes, size), layout, check_nullable(options));
    const WritableImage target{{bytes, size},
                               layout->width,
                               layout->height,
                               static_cast<PixelFormat>(layout->format),
                               layout->stride};
    return run_with_rollback(
        [&] { return paint(mask->value, target, from_c_or_default(options)); });
}

urto_status urto_mask_set(urto_mask* mask, int32_t x, int32_t y, urto_bool solid, urto_edit* edit) {
    URTO_CHECK(mask);
    return write_edit(mask->value.set(x, y, solid != 0), edit);
}

urto_status urto_mask_fill(urto_mask* mask, urto_bool solid, urto_edit* edit) {
    URTO_CHECK(mask);
    return write_edit(solid ? mask->value.fill() : mask->value.clear(), edit);
}

urto_status urto_mask_invert(urto_mask* mask, urto_edit* edit) {
    URTO_CHECK(mask);
    return write_edit(mask->value.invert(), edit);
}

urto_status urto_mask_edit(urto_mask* mask, urto_operation operation, const urto_handle* brush,
                           const urto_pose* pose, urto_edit* edit) {
    return edit_with_brush(mask, operation, brush, pose != nullptr ? from_c(*pose) : MaskPose{},
                           edit);
}

urto_status urto_mask_edit_transformed(urto_mask* mask, urto_operation operation,
                                       const urto_handle* brush, const urto_transform* transform,
                                       urto_edit* edit) {
    URTO_CHECK(transform);
    return edit_with_brush(mask, operation, brush, from_c(*transform), edit);
}

urto_status urto_mask_combine(urto_mask* mask, urto_operation operation, const urto_mask* brush,
                              urto_pixel offset, urto_edit* edit) {
    URTO_CHECK(mask, check_range(operation, URTO_OPERATION_INTERSECT), brush);
    return catch_bad_alloc([&] {
        return write_edit(apply_operation(mask->value, operation, brush->value, from_c(offset)),
                          edit);
    });
}
