#include "src/pixels.hpp"

namespace urto::python {
namespace {

std::string format_lengths(const Py_ssize_t* lengths, int count) {
    return std::format("({:n})", std::span(lengths, static_cast<std::size_t>(count)));
}

std::string format_shape(const Buffer& buffer) {
    return format_lengths(buffer->shape, buffer->ndim);
}

bool is_path(nb::handle source) {
    return PyUnicode_Check(source.ptr()) || nb::hasattr(source, "__fspath__");
}

}  // namespace

Pixels::Pixels(const ImageSource& source, const PixelLayout& layout, int& threshold) {
    const nb::handle object = source.object;
    if (try_load_buffer(object, layout, threshold) || try_load_surface(object)) return;
    if (is_path(object)) {
        const auto path = load<std::filesystem::path>(object);
        owned_image_ = unwrap(run_without_gil([&] { return assets::load_image(path); }));
        view_ = owned_image_.view();
        return;
    }
    converted_ = call(import_attribute("urto._convert", "convert_image"), object, dump(threshold),
                      dump(layout.format.has_value()));
    if (!try_load_buffer(converted_, layout, threshold) && !try_load_surface(converted_))
        fail_type("an image", object);
}

bool Pixels::try_load_surface(nb::handle source) {
    if (!pygame::is_surface(source) || pygame::has_key(source)) return false;
    if (!surface_.emplace(source).format()) surface_.reset();
    return surface_.has_value();
}

bool Pixels::try_load_buffer(nb::handle source, const PixelLayout& layout, int& threshold) {
    if (PyObject_CheckBuffer(source.ptr()) == 0 || pygame::is_bit_mask(source)) return false;
    const Buffer& buffer = buffer_.emplace(source, PyBUF_RECORDS_RO);
    const bool has_byte_items = buffer->itemsize == 1 && buffer->format != nullptr &&
                                !std::string_view(buffer->format).ends_with('b');
    if (layout.size || (has_byte_items && buffer->ndim == 1)) {
        load_flat_buffer(layout);
    } else if (has_byte_items && buffer->strides != nullptr) {
        if (std::string_view(buffer->format).ends_with('?') && threshold > 0) threshold = 0;
        load_array(layout.format);
    } else {
        buffer_.reset();
    }
    return buffer_.has_value();
}

void Pixels::load_flat_buffer(const PixelLayout& layout) {
    const Buffer& buffer = *buffer_;
    if (PyBuffer_IsContiguous(buffer.operator->(), 'C') == 0)
        fail({ErrorCode::invalid_argument,
              "source must be C-contiguous when it is a flat buffer, got strides " +
                  format_lengths(buffer->strides, buffer->ndim)});
    const auto bytes = buffer.as<const std::uint8_t>();
    if (layout.size) {
        view_ = {bytes, layout.size->x, layout.size->y, layout.format.value_or(PixelFormat::rgba),
                 layout.stride};
        return;
    }
    Result<assets::Image> image = assets::decode_image(bytes);
    if (!image) {
        fail({image.error().code,
              image.error().message + " (for raw pixels, pass size=(width, height))"});
    }
    owned_image_ = *std::move(image);
    view_ = owned_image_.view();
}

void Pixels::load_array(std::optional<PixelFormat> format) {
    const Buffer& buffer = *buffer_;
    const Py_ssize_t channel_count = buffer->ndim == 2   ? 1
                                     : buffer->ndim == 3 ? buffer->shape[2]
                                                         : 0;
    if (channel_count < 1 || channel_count > 4) {
        fail({ErrorCode::invalid_argument,
              "source must have the shape (height, width) or (height, width, 1 to 4 channels), "
              "got " +
                  format_shape(buffer)});
    }
    constexpr std::array default_formats{PixelFormat::alpha, PixelFormat::gray_alpha,
                                         PixelFormat::rgb, PixelFormat::rgba};
    view_.format = format.value_or(default_formats[static_cast<std::size_t>(channel_count - 1)]);
    if (bytes_per_pixel(view_.format) != channel_count)
        fail({ErrorCode::invalid_argument,
              std::format("format has {} bytes per pixel, which does not match the shape {}",
                          bytes_per_pixel(view_.format), format_shape(buffer))});
    const Py_ssize_t height = buffer->shape[0];
    const Py_ssize_t width = buffer->shape[1];
    if (std::max(width, height) > Mask::max_side) {
        fail({ErrorCode::too_large,
              std::format("source has the shape {}, but each side must be at most {}",
                          format_shape(buffer), Mask::max_side)});
    }
    view_.width = static_cast<int>(width);
    view_.height = static_cast<int>(height);
    if (width == 0 || height == 0) return;

    const auto* first = static_cast<const std::uint8_t*>(buffer->buf);
    const Py_ssize_t row_stride = buffer->strides[0];
    const Py_ssize_t pixel_stride = buffer->strides[1];
    const Py_ssize_t channel_stride = channel_count == 1 ? 1 : buffer->strides[2];
    const Py_ssize_t row_size = width * channel_count;
    if (channel_stride == 1 && pixel_stride == channel_count && row_stride >= row_size) {
        view_.bytes = {first, static_cast<std::size_t>(row_stride * (height - 1) + row_size)};
        view_.stride = static_cast<std::size_t>(row_stride);
        return;
    }
    owned_image_.pixels.resize(static_cast<std::size_t>(row_size * height));
    for (Py_ssize_t y = 0; y < height; ++y) {
        for (Py_ssize_t c = 0; c < channel_count; ++c) {
            const std::uint8_t* from = first + y * row_stride + c * channel_stride;
            std::uint8_t* to = owned_image_.pixels.data() + y * row_size + c;
            for (Py_ssize_t x = 0; x < width; ++x) to[x * channel_count] = from[x * pixel_stride];
        }
    }
    view_.bytes = owned_image_.pixels;
}

}  // namespace urto::python
