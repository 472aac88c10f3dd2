#pragma once

#include <urto/mask_image.hpp>

#include "src/interpreter.hpp"

namespace urto::python::pygame {

/// The pygame objects that the binding uses. They are imported on first use and never released.
struct Library {
    PyTypeObject* surface_type;
    nb::handle rect_type, color_type;
    nb::handle get_colorkey, lock, unlock, map_rgb, unmap_rgb;
    nb::handle per_pixel_alpha, no_arguments;
};

const Library& get_library();

/// Equivalent to `pgRect_AsRect` of pygame's C API. The object must be a `pygame.Rect`.
inline PixelRect& get_rect_fields(nb::handle rect) {
    return *reinterpret_cast<PixelRect*>(rect.ptr() + 1);
}

/// These do not import pygame.
bool is_surface(nb::handle object);
bool is_bit_mask(nb::handle object);

bool has_key(nb::handle surface);
Pixel get_surface_size(nb::handle surface);

struct SdlSurface;

/// A surface's pixels, locked if they need to be.
class Surface {
  public:
    explicit Surface(nb::handle surface);
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface();

    /// `std::nullopt` unless the channels are whole bytes in an order that urto reads.
    std::optional<PixelFormat> format() const;
    int bytes_per_pixel() const;
    int bits_per_pixel() const;
    /// The bits of a pixel that hold red, green, blue and alpha; all 0 with a palette.
    std::array<std::uint32_t, 4> channel_bits() const;

    // These are valid until Python code runs.

    /// Only if there is a `format`.
    ImageView view() const;
    /// The pixels as they are stored, with a format that only gives their size in bytes.
    WritableImage raw() const;

  private:
    const SdlSurface& sdl() const;

    nb::handle surface_;
    bool locked_ = false;
};

}  // namespace urto::python::pygame
