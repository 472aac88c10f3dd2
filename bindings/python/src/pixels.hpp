#pragma once

#include "pygame/surface.hpp"
#include "src/objects.hpp"

namespace urto::python {

URTO_PYTHON_TYPE(ImageSource, "urto._values.ImageSource");

/// The layout of a source that does not describe its own.
struct PixelLayout {
    std::optional<PixelFormat> format{};
    /// Of a flat buffer.
    std::optional<Pixel> size{};
    std::size_t stride = 0;
};

/// The pixels of an array, a buffer, a Pillow image, a pygame surface or a file. No Python code may
/// run between `view` and the last use of what it returns.
class Pixels {
  public:
    /// For values that are not bytes this applies the threshold, and sets it to 0.
    Pixels(const ImageSource& source, const PixelLayout& layout, int& threshold);

    ImageView view() const { return surface_ ? surface_->view() : view_; }

  private:
    bool try_load_buffer(nb::handle source, const PixelLayout& layout, int& threshold);
    bool try_load_surface(nb::handle source);
    void load_flat_buffer(const PixelLayout& layout);
    void load_array(std::optional<PixelFormat> format);

    nb::object converted_;
    std::optional<Buffer> buffer_;
    std::optional<pygame::Surface> surface_;
    assets::Image owned_image_;
    ImageView view_;
};

#define URTO_MASK_ARGUMENTS                                                            \
    "threshold"_a = 0, "key"_a = nb::none(), "tolerance"_a = 0, "area"_a = nb::none(), \
    "trim_antialiasing"_a = false

}  // namespace urto::python
