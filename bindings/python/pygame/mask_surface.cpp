// Conversion between masks and surfaces.

#include "pygame/mask.hpp"
#include "pygame/surface.hpp"

namespace urto::python::pygame {
namespace {

nb::object convert_surface(const char* function_name, nb::handle surface) {
    return call(import_attribute("urto._convert", function_name), surface);
}

/// The surface, or a copy in a format that urto reads.
nb::object make_readable(nb::handle surface) {
    return Surface(surface).format() ? nb::borrow(surface)
                                     : convert_surface("copy_without_key", surface);
}

/// A color in the surface's pixel format. An integer is already in that format.
std::uint32_t map_color(nb::handle surface, nb::handle color) {
    const nb::object value =
        PyLong_Check(color.ptr())
            ? nb::borrow(color)
            : call(get_library().map_rgb, surface, call(get_library().color_type, color));
    return static_cast<std::uint32_t>(PyLong_AsUnsignedLongMask(value.ptr()));
}

std::array<int, 3> load_channels(nb::handle surface, nb::handle color) {
    if (PyTuple_CheckExact(color.ptr()) && nb::len(color) == 3) {
        const auto level = [&](Py_ssize_t i) {
            PyObject* const item = PyTuple_GET_ITEM(color.ptr(), i);
            return PyLong_CheckExact(item) ? load_truncated_int(item) : -1;
        };
        const std::array channels{level(0), level(1), level(2)};
        if ((channels[0] | channels[1] | channels[2]) >> 8 == 0) return channels;
    }
    const nb::object full = PyLong_Check(color.ptr())
                                ? call(get_library().unmap_rgb, surface,
                                       dump(static_cast<std::int32_t>(map_color(surface, color))))
                                : call(get_library().color_type, color);
    const Buffer bytes(full, PyBUF_SIMPLE);
    const auto rgba = bytes.as<const std::uint8_t>();
    if (rgba.size() < 3)
        fail(PyExc_ValueError,
             std::format("color must have at least 3 channels, got {}", rgba.size()));
    return {rgba[0], rgba[1], rgba[2]};
}

Color make_color(const std::array<int, 3>& channels, int decrement = 0) {
    const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(channels[i] - decrement);
    };
    return {byte(0), byte(1), byte(2)};
}

PixelRect load_rect(nb::handle value, const char* message) {
    PyObject* const rect = PyObject_CallOneArg(get_library().rect_type.ptr(), value.ptr());
    if (rect == nullptr) {
        PyErr_Clear();
        fail(PyExc_TypeError, std::format("{}, got {}", message, Py_TYPE(value.ptr())->tp_name));
    }
    return get_rect_fields(nb::steal(rect));
}

Pixel load_corner(nb::handle dest) {
    if (PyObject_Length(dest.ptr()) == 2 && PyNumber_Check(nb::object(dest[0]).ptr()) != 0)
        return load_int_pair(dest, "dest");
    PyErr_Clear();
    const PixelRect rect = load_rect(dest, "dest must be a point or a rect");
    return {rect.x, rect.y};
}

/// A span that may have a negative length, clipped to [0, limit).
std::pair<int, int> clip_span(int start, int length, int limit) {
    const auto clamp = [&](std::int64_t position) {
        return static_cast<int>(std::clamp<std::int64_t>(position, 0, limit));
    };
    const auto [low, high] = std::minmax({clamp(start), clamp(std::int64_t{start} + length)});
    return {low, high - low};
}

/// The color and the source surface that `to_surface` uses for set bits, or for unset bits.
class PaintSource {
  public:
    PaintSource(nb::handle target, nb::handle color, nb::handle image_surface, bool is_white) {
        if (is_given(image_surface)) image_surface_.emplace(image_surface);
        if (color.is_valid()) {
            if (!color.is_none()) value_ = map_color(target, color);
            return;
        }
        const auto [red, green, blue, alpha] = Surface(target).channel_bits();
        const int level = is_white ? 255 : 0;
        value_ = red == 0 ? map_color(target, dump_values(level, level, level))
                          : alpha | (is_white ? red | green | blue : 0);
    }

    Paint make_paint(const Surface& target) const {
        Paint paint;
        if (value_) {
            const auto byte = [&](int i) { return static_cast<std::uint8_t>(*value_ >> (8 * i)); };
            paint = {Color{byte(0), byte(1), byte(2)}, byte(target.bytes_per_pixel() - 1)};
        }
        if (!image_surface_) return paint;
        const auto get_layout = [](const Surface& s) {
            return std::tuple(s.bytes_per_pixel(), s.bits_per_pixel(), s.channel_bits()[3] != 0);
        };
        if (get_layout(*image_surface_) != get_layout(target)) {
            fail(PyExc_ValueError, std::format("setsurface and unsetsurface must have the format "
                                               "of surface, {} as (bytes, bits, alpha), got {}",
                                               get_layout(target), get_layout(*image_surface_)));
        }
        const WritableImage image = image_surface_->raw();
        paint.image = ImageView{image.bytes, image.width, image.height, image.format, image.stride};
        return paint;
    }

  private:
    std::optional<std::uint32_t> value_;
    std::optional<Surface> image_surface_;
};

constexpr int default_threshold = 127;

/// As in pygame: by the color key if there is one, or else by alpha.
LazyMask build_from_surface(nb::handle surface, int threshold) {
    const Surface pixels(surface);
    const std::optional<PixelFormat> format = pixels.format();
    const nb::object key = call(get_library().get_colorkey, surface);
    if (key.is_none()) {
        if (!format)
            return build_from_surface(convert_surface("convert_to_rgba", surface), threshold);
        const ImageView view = pixels.view();
        if (threshold < 0) return LazyMask(unwrap(Mask::filled(view.width, view.height)));
        return unwrap(LazyMask::from_image(view, std::min(threshold, 255)));
    }
    if (format && pixels.channel_bits()[3] == 0) {
        const Color color = make_color(load_channels(surface, key));
        return LazyMask(unwrap(Mask::from_image(pixels.view(), {.key = color})));
    }
    // The key is a palette index, or has an alpha that must match too.
    return build_from_surface(convert_surface("convert_key_to_alpha", surface), default_threshold);
}

/// pygame's results for pixels of under 24 bits depend on how it rounds and indexes colors.
bool needs_pygame_threshold(nb::handle surface, nb::handle other) {
    const Pixel size = get_surface_size(surface);
    if (is_given(other)) {
        // pygame would read out of bounds.
        const Pixel other_size = get_surface_size(other);
        if (other_size.x < size.x || other_size.y < size.y) return false;
        if (!Surface(other).format()) return true;
    }
    return needs_pygame_mask(size) || !Surface(surface).format();
}

}  // namespace

nb::object from_surface(const Call& arguments) {
    const auto [surface, threshold] = arguments.unpack<1>("surface", "threshold");
    if (needs_pygame_mask(get_surface_size(surface)))
        return delegate_function("from_surface", arguments);
    return create_mask_object(build_from_surface(
        surface, threshold.is_valid() ? load<int>(threshold) : default_threshold));
}

nb::object from_threshold(const Call& arguments) {
    const auto [surface, color, threshold, other, palette_colors] =
        arguments.unpack<2>("surface", "color", "threshold", "othersurface", "palette_colors");
    if (needs_pygame_threshold(surface, other))
        return delegate_function("from_threshold", arguments);
    const nb::object first = make_readable(surface);
    const nb::object second = is_given(other) ? make_readable(other) : first;
    const Color requested = is_given(other) ? Color{} : make_color(load_channels(surface, color));
    std::array<int, 3> limits{};
    if (threshold.is_valid()) limits = load_channels(surface, threshold);

    const Surface pixels(first);
    const Surface other_pixels(second);
    const ImageView view = pixels.view();
    // A difference must be below pygame's threshold, and at most urto's tolerance.
    if (std::ranges::count(limits, 0) != 0)
        return create_mask_object(unwrap(Mask::blank(view.width, view.height)));
    const Color tolerance = make_color(limits, 1);
    return create_mask_object(unwrap(is_given(other)
                                         ? match_image(view, other_pixels.view(), tolerance)
                                         : match_color(view, requested, tolerance)));
}

nb::object to_surface(MaskObject& self, const Call& arguments) {
    const auto [surface, set_surface, unset_surface, set_color, unset_color, dest, area] =
        arguments.unpack<0>("surface", "setsurface", "unsetsurface", "setcolor", "unsetcolor",
                            "dest", "area");
    const Pixel corner = dest.is_valid() ? load_corner(dest) : Pixel{};
    const Pixel size = self.state.get_size();
    PixelRect part{0, 0, size.x, size.y};
    if (is_given(area)) {
        const PixelRect requested = load_rect(area, "invalid rectstyle argument for area");
        std::tie(part.x, part.width) = clip_span(requested.x, requested.width, part.width);
        std::tie(part.y, part.height) = clip_span(requested.y, requested.height, part.height);
    }
    nb::object target = is_given(surface)
                            ? nb::borrow(surface)
                            : call(reinterpret_cast<PyObject*>(get_library().surface_type),
                                   make_pair_tuple({part.width, part.height}),
                                   get_library().per_pixel_alpha, dump(32));
    const Surface pixels(target);
    const PaintSource solid(target, set_color, set_surface, true);
    const PaintSource empty(target, unset_color, unset_surface, false);
    const auto subtract_offset = [](int position, int offset) {
        return std::max(position, -(1 << 30)) - offset;
    };
    check(paint(self.state.get_bits().mask(), pixels.raw(),
                {solid.make_paint(pixels),
                 empty.make_paint(pixels),
                 part,
                 {subtract_offset(corner.x, part.x), subtract_offset(corner.y, part.y)}}));
    return target;
}

}  // namespace urto::python::pygame
