#include "pygame/surface.hpp"

namespace urto::python::pygame {

// The leading fields of SDL 2's structs, which its ABI fixes. Querying them through Python would
// take longer than building a small mask.

struct SdlFormat {
    std::uint32_t name;
    const void* palette;
    std::uint8_t bits_per_pixel;
    std::uint8_t bytes_per_pixel;
    std::array<std::uint32_t, 4> channel_bits;
};

struct SdlSurface {
    std::uint32_t flags;
    const SdlFormat* format;
    int width;
    int height;
    int pitch;
    std::uint8_t* pixels;
};

namespace {

/// SDL_PREALLOC, which subsurfaces have, and SDL_RLEACCEL.
constexpr std::uint32_t needs_lock = 1 | 2;

/// Equivalent to `pgSurface_AsSurface` of pygame's C API.
const SdlSurface* get_sdl_surface(nb::handle surface) {
    return *reinterpret_cast<const SdlSurface* const*>(surface.ptr() + 1);
}

const SdlSurface& get_checked_surface(nb::handle object) {
    if (!PyObject_TypeCheck(object.ptr(), get_library().surface_type))
        fail_type("a pygame.Surface", object);
    const SdlSurface* surface = get_sdl_surface(object);
    if (surface == nullptr)
        fail(import_attribute("pygame", "error").ptr(), "Surface is not initialized");
    return *surface;
}

Library import_library() {
    const nb::object surface = import_attribute("pygame", "Surface");
    const nb::object rect = import_attribute("pygame", "Rect");
    const auto retain = [](nb::object object) { return object.release(); };
    const nb::object version = call(import_attribute("pygame", "get_sdl_version"));
    const nb::object probe = call(surface, nb::make_tuple(7, 5));
    if (!nb::object(version[0]).equal(nb::int_(2)) || get_sdl_surface(probe)->width != 7 ||
        get_sdl_surface(probe)->height != 5 ||
        get_rect_fields(rect(1, 2, 3, 4)) != PixelRect{1, 2, 3, 4}) {
        fail(PyExc_ImportError,
             std::format(
                 "urto requires pygame or pygame-ce with the struct layouts of SDL 2, got SDL {}",
                 nb::repr(version).c_str()));
    }
    return {reinterpret_cast<PyTypeObject*>(retain(surface).ptr()),
            retain(rect),
            retain(import_attribute("pygame", "Color")),
            retain(surface.attr("get_colorkey")),
            retain(surface.attr("lock")),
            retain(surface.attr("unlock")),
            retain(surface.attr("map_rgb")),
            retain(surface.attr("unmap_rgb")),
            retain(import_attribute("pygame", "SRCALPHA")),
            retain(nb::tuple())};
}

Library loaded_library{};

bool derives_from(nb::handle object, std::string_view name) {
    for (PyTypeObject* type = Py_TYPE(object.ptr()); type != nullptr; type = type->tp_base) {
        if (type->tp_name == name) return true;
    }
    return false;
}

}  // namespace

const Library& get_library() {
    if (loaded_library.surface_type == nullptr) loaded_library = import_library();
    return loaded_library;
}

bool is_surface(nb::handle object) { return derives_from(object, "pygame.surface.Surface"); }
bool is_bit_mask(nb::handle object) {
    return derives_from(object, "pygame.mask.Mask") || derives_from(object, "urto.pygame.Mask");
}

bool has_key(nb::handle surface) { return !call(get_library().get_colorkey, surface).is_none(); }

Pixel get_surface_size(nb::handle surface) {
    const SdlSurface& sdl = get_checked_surface(surface);
    return {sdl.width, sdl.height};
}

Surface::Surface(nb::handle surface) : surface_(surface) {
    if ((sdl().flags & needs_lock) == 0) return;
    call(get_library().lock, surface);
    locked_ = true;
}

Surface::~Surface() {
    if (!locked_) return;
    const nb::error_scope pending;
    Py_XDECREF(PyObject_CallOneArg(loaded_library.unlock.ptr(), surface_.ptr()));
    PyErr_Clear();
}

const SdlSurface& Surface::sdl() const { return get_checked_surface(surface_); }

int Surface::bytes_per_pixel() const { return sdl().format->bytes_per_pixel; }
int Surface::bits_per_pixel() const { return sdl().format->bits_per_pixel; }
std::array<std::uint32_t, 4> Surface::channel_bits() const { return sdl().format->channel_bits; }

std::optional<PixelFormat> Surface::format() const {
    using enum PixelFormat;
    const auto [red, green, blue, opacity] = channel_bits();
    const int size = bytes_per_pixel();
    if (green == 0xFF00 && (red == 0xFF || blue == 0xFF)) {
        if (size == 3) return red == 0xFF ? rgb : bgr;
        if (opacity == 0) return red == 0xFF ? rgbx : bgrx;
        return red == 0xFF ? rgba : bgra;
    }
    if (green == 0xFF0000 && opacity == 0xFF) return red == 0xFF00 ? argb : abgr;
    return std::nullopt;
}

WritableImage Surface::raw() const {
    using enum PixelFormat;
    const SdlSurface& surface = sdl();
    const auto size = static_cast<std::size_t>(bytes_per_pixel());
    const PixelFormat format_of_size = size == 1   ? gray
                                       : size == 2 ? gray_alpha
                                       : size == 3 ? rgb
                                                   : rgba;
    WritableImage image{{}, surface.width, surface.height, format_of_size};
    if (surface.pixels == nullptr || surface.width <= 0 || surface.height <= 0) return image;
    image.stride = static_cast<std::size_t>(surface.pitch);
    image.bytes = {surface.pixels, image.stride * static_cast<std::size_t>(surface.height - 1) +
                                       size * static_cast<std::size_t>(surface.width)};
    return image;
}

ImageView Surface::view() const {
    const WritableImage image = raw();
    return {image.bytes, image.width, image.height, format().value_or(image.format), image.stride};
}

}  // namespace urto::python::pygame
