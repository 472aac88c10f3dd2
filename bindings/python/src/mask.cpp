#include <urto/assets/image_file.hpp>
#include "src/arrays.hpp"
#include "src/pixels.hpp"

namespace urto::python {

URTO_RECORD(Frame, bounds, offset, pixel_size);
URTO_RECORD(Edit, changed, dirty);
URTO_PYTHON_TYPE(Brush, "urto._unions.Shape | Sprite | Mask");
URTO_PYTHON_TYPE(Predicate, "collections.abc.Callable[[int, int], object]");
URTO_PYTHON_TYPE(MaskSource, "Mask | urto._values.ImageSource");

namespace {

using std::optional;

Mask create_mask(const ImageSource& source, MaskOptions options, const PixelLayout& layout) {
    if (const Mask* other = find_instance<Mask>(source.object))
        return options.area ? unwrap(crop(*other, *options.area)) : *other;
    const Pixels pixels(source, layout, options.threshold);
    ImageView view = pixels.view();
    if (options.key && !layout.format && view.format == PixelFormat::alpha)
        view.format = PixelFormat::gray;
    return unwrap(Mask::from_image(view, options));
}

void bind_builders(nb::class_<Mask>& mask) {
    mask.def(
            "__init__",
            [](Mask* self, const MaskSource& source, int threshold, optional<Color> key,
               int tolerance, optional<PixelRect> area, Flag trim_antialiasing,
               optional<PixelFormat> format, optional<Pixel> size, std::size_t stride) {
                new (self) Mask(create_mask({source.object},
                                            {threshold, key, tolerance, area, trim_antialiasing},
                                            {format, size, stride}));
            },
            "source"_a, nb::kw_only(), URTO_MASK_ARGUMENTS, "format"_a = nb::none(),
            "size"_a = nb::none(), "stride"_a = 0,
            "From a path, an array, a Pillow image, a pygame surface, a file's bytes, or raw "
            "pixels with their `size`.\n\nA pixel is solid if its alpha, or its value in an array "
            "of one channel, is above `threshold`, unless its color is within `tolerance` of "
            "`key`. `area` is the (x, y, width, height) to read. `trim_antialiasing` first clears "
            "the outer half of antialiased edges.")
        .def_static(
            "from_rgba",
            [](const ImageSource& data, int width, int height, int threshold, optional<Color> key,
               int tolerance, optional<PixelRect> area, Flag trim_antialiasing) {
                return create_mask(data, {threshold, key, tolerance, area, trim_antialiasing},
                                   {.size = Pixel{width, height}});
            },
            "data"_a, "width"_a, "height"_a, nb::kw_only(), URTO_MASK_ARGUMENTS,
            "From a buffer of four bytes a pixel.")
        .def_static("blank", &Mask::blank, "width"_a, "height"_a, "A mask with no solid pixel.")
        .def_static("filled", &Mask::filled, "width"_a, "height"_a, "A mask that is all solid.")
        .def_static("from_shape", &Mask::from_shape, "width"_a, "height"_a, "shape"_a,
                    "The pixels whose centers the shape covers.")
        .def_static(
            "from_polygon",
            [](int width, int height, const std::vector<Vec2>& points) {
                return Mask::from_polygon(width, height, points);
            },
            "width"_a, "height"_a, "points"_a,
            "The pixels whose centers a polygon covers. It may be concave or self-intersecting.")
        .def_static(
            "from_predicate",
            [](int width, int height, const Predicate& solid) {
                return Mask::from_predicate(width, height, [&](int x, int y) {
                    return load_bool(call(solid.object, dump(x), dump(y)));
                });
            },
            "width"_a, "height"_a, "solid"_a, "The pixels for which `solid(x, y)` is true.")
        .def_static(
            "match_color",
            [](const ImageSource& source, Color color, Color tolerance) {
                int threshold = 0;
                return match_color(Pixels(source, {}, threshold).view(), color, tolerance);
            },
            "source"_a, "color"_a, "tolerance"_a = dump_values(0, 0, 0),
            "Solid where red, green and blue are each within their tolerance of the color.")
        .def_static(
            "match_image",
            [](const ImageSource& source, const ImageSource& other, Color tolerance) {
                int threshold = 0;
                const Pixels first(source, {}, threshold);
                const Pixels second(other, {}, threshold);
                return match_image(first.view(), second.view(), tolerance);
            },
            "source"_a, "other"_a, "tolerance"_a = dump_values(0, 0, 0),
            "Solid where two images have the same color, within the tolerance.")
        .def(
            "copy", [](const Mask& self) { return self; }, "A deep copy.")
        .def("with_frame", &Mask::with_frame, "frame"_a, "A copy with another frame.");
}

struct BrushEdits {
    Edit (Mask::*shape)(const Shape&, const MaskPose&);
    Edit (Mask::*sprite)(const Sprite&, const MaskPose&);
    Edit (Mask::*mask)(const Mask&, Pixel);
};

void bind_brush(nb::class_<Mask>& mask, const char* name, BrushEdits edits, const char* doc) {
    mask.def(
        name,
        [edits](Mask& self, const Brush& brush, optional<Pixel> offset,
                const optional<MaskPose>& pose) {
            const Mask* other = find_instance<Mask>(brush.object);
            if (other != nullptr ? pose.has_value() : offset.has_value()) {
                fail(PyExc_TypeError, other != nullptr
                                          ? "pose must be None when brush is a Mask; use offset"
                                          : "offset must be None unless brush is a Mask; use pose");
            }
            if (other != nullptr) return (self.*edits.mask)(*other, offset.value_or(Pixel{}));
            const MaskPose mask_pose = pose.value_or(Transform{});
            if (const auto* sprite = find_instance<SpriteObject>(brush.object))
                return (self.*edits.sprite)(sprite->instance, mask_pose);
            if (const auto shape = find_shape(brush.object))
                return (self.*edits.shape)(*shape, mask_pose);
            fail_type("a shape, a Sprite or a Mask", brush.object);
        },
        "brush"_a, "offset"_a = nb::none(), nb::kw_only(), "pose"_a = nb::none(), doc);
}

void bind_edits(nb::class_<Mask>& mask) {
    mask.def(
            "set", [](Mask& self, int x, int y, Flag solid) { return self.set(x, y, solid); },
            "x"_a, "y"_a, "solid"_a = true, "Sets one pixel. One outside the mask is ignored.")
        .def("clear", &Mask::clear, "Empties every pixel.")
        .def("fill", &Mask::fill, "Makes every pixel solid.")
        .def("invert", &Mask::invert, "Swaps solid and empty.");
    bind_brush(mask, "stamp", {&Mask::stamp, &Mask::stamp, &Mask::stamp},
               "Makes solid the pixels whose centers the brush covers.\n\nA shape or a sprite is "
               "in the world, where this mask is at `pose`. Another mask is applied pixel for "
               "pixel, with its corner at `offset`.");
    bind_brush(mask, "erase", {&Mask::erase, &Mask::erase, &Mask::erase},
               "Empties every pixel that the brush overlaps. The arguments are those of `stamp`.");
    bind_brush(
        mask, "intersect", {&Mask::intersect, &Mask::intersect, &Mask::intersect},
        "Keeps the pixels whose centers the brush covers. The arguments are those of `stamp`.");
}

Paint make_paint(const optional<std::vector<int>>& color) {
    if (!color) return {};
    const Color rgb = load<Color>(dump(*color));
    return {rgb, static_cast<std::uint8_t>(color->size() == 4 ? color->back() : 255)};
}

void paint_array(const Mask& self, const ByteArray& target, const optional<std::vector<int>>& solid,
                 const optional<std::vector<int>>& empty, Pixel position, optional<PixelRect> area,
                 optional<PixelFormat> format) {
    const PaintOptions options{make_paint(solid), make_paint(empty), area, position};
    const Buffer writable(target.object, PyBUF_RECORDS);
    int threshold = 0;
    const Pixels pixels({target.object}, {format}, threshold);
    const ImageView view = pixels.view();
    if (view.bytes.empty()) return;
    if (view.bytes.data() != writable->buf)
        fail(
            {ErrorCode::invalid_argument,
             std::format(
                 "target must be rows of adjacent uint8 pixels, got format '{}' and strides ({:n})",
                 writable->format,
                 std::span(writable->strides, writable->strides != nullptr
                                                  ? static_cast<std::size_t>(writable->ndim)
                                                  : 0))});
    const std::span bytes(static_cast<std::uint8_t*>(writable->buf), view.bytes.size());
    check(paint(self, {bytes, view.width, view.height, view.format, view.stride}, options));
}

nb::object create_painted_array(const Mask& self, PixelFormat format, std::uint8_t alpha) {
    const auto fill = [&](auto values) {
        const std::span bytes(reinterpret_cast<std::uint8_t*>(values.data()), values.size());
        check(paint(self, {bytes, self.width(), self.height(), format},
                    {.solid = {Color{255, 255, 255}, alpha}}));
    };
    if (format == PixelFormat::alpha) return create_array<bool>(fill, self.height(), self.width());
    return create_array<std::uint8_t>(fill, self.height(), self.width(), 4);
}

/// A preview for notebooks: dark on light, and magnified if it is small.
optional<Bytes> render_preview_png(const Mask& self) {
    if (self.width() == 0 || self.height() == 0) return std::nullopt;
    const int zoom = std::max(1, 192 / std::max(self.width(), self.height()));
    const Mask scaled = unwrap(resize(self, self.width() * zoom, self.height() * zoom));
    Bytes gray(static_cast<std::size_t>(scaled.width()) *
               static_cast<std::size_t>(scaled.height()));
    check(paint(scaled, {gray, scaled.width(), scaled.height(), PixelFormat::gray},
                {.solid = {Color{40}}, .empty = {Color{225}}}));
    const auto png =
        unwrap(assets::encode_png({gray, scaled.width(), scaled.height(), PixelFormat::gray}));
    return Bytes(png.begin(), png.end());
}

void bind_image_export(nb::class_<Mask>& mask) {
    mask.def(
            "to_array",
            [](const Mask& self) {
                return BoolArray{create_painted_array(self, PixelFormat::alpha, 1)};
            },
            "The pixels as booleans, in the shape (height, width).")
        .def(
            "to_rgba",
            [](const Mask& self) {
                return ByteArray{create_painted_array(self, PixelFormat::rgba, 255)};
            },
            "An array of shape (height, width, 4): opaque white where solid, zeroes elsewhere.")
        .def("paint", &paint_array, "target"_a, nb::kw_only(),
             "solid"_a.none() = dump_values(255, 255, 255, 255),
             "empty"_a.none() = dump_values(0, 0, 0, 0), "position"_a = make_default_pair(0, 0),
             "area"_a = nb::none(), "format"_a = nb::none(),
             "Writes the mask, or an `area` of it, into an image, with its corner at `position`. A "
             "color of None leaves those pixels as they are.")
        .def("_repr_png_", &render_preview_png);
}

}  // namespace

void bind_mask(nb::module_& module) {
    auto mask = bind_class<Mask>(
        module, "Mask",
        "One bit a pixel: solid or empty. Sprites, tile maps and worlds see edits to it at once.");
    mask.def_prop_ro_static("MAX_SIDE", [](nb::handle /*type*/) { return Mask::max_side; })
        .def_prop_ro("width", &Mask::width)
        .def_prop_ro("height", &Mask::height)
        .def_prop_ro(
            "size", [](const Mask& self) { return Pixel{self.width(), self.height()}; },
            "(width, height)")
        .def_prop_ro(
            "frame", [](const Mask& self) { return self.frame(); },
            "The position of the pixels in the untrimmed image that a pose transforms.")
        .def("at", &Mask::at, "x"_a, "y"_a, "Whether a pixel is solid. Those outside are not.")
        .def("count", &Mask::count, "The number of solid pixels.")
        .def("solid_bounds", &Mask::solid_bounds,
             "The tight bounding rectangle of the solid pixels.")
        .def("memory_bytes", &Mask::memory_bytes,
             "Bytes allocated, including acceleration structures.")
        .def("_equals", [](const Mask& a, const Mask& b) { return a == b; }, "other"_a);
    bind_builders(mask);
    bind_edits(mask);
    bind_image_export(mask);
    bind_analysis(mask);
}

}  // namespace urto::python
