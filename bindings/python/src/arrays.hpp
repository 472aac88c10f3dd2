#pragma once

// NumPy arrays, through the buffer protocol.

#include <algorithm>
#include <concepts>
#include <cstring>
#include <initializer_list>

#include "src/convert.hpp"

namespace urto::python {

URTO_PYTHON_TYPE(ArrayLike, "numpy.typing.ArrayLike");
URTO_PYTHON_TYPE(BoolArray, "numpy.typing.NDArray[numpy.bool_]");
URTO_PYTHON_TYPE(ByteArray, "numpy.typing.NDArray[numpy.uint8]");
URTO_PYTHON_TYPE(FloatArray, "numpy.typing.NDArray[numpy.float64]");
URTO_PYTHON_TYPE(IdArray, "numpy.typing.NDArray[numpy.uint64]");

template <class T>
inline constexpr const char* dtype_name = std::is_same_v<T, bool>            ? "bool"
                                          : std::is_same_v<T, double>        ? "float64"
                                          : std::is_same_v<T, std::uint8_t>  ? "uint8"
                                          : std::is_same_v<T, std::uint32_t> ? "uint32"
                                                                             : "uint64";

/// Any length along an axis.
inline constexpr int any_length = -1;

/// The most entries, counted over the axes of any length, that an argument may have.
struct SizeLimit {
    std::size_t max_count;
};

/// For a batch that the core does not limit. A broadcast array can be of any size at no cost.
inline constexpr std::size_t max_batch_size = std::size_t{1} << 28U;

/// An array-like argument as a contiguous array of a given shape. Where every length is given,
/// the argument is broadcast to it.
template <class T>
class InputArray {
  public:
    template <std::integral... Lengths>
    InputArray(const ArrayLike& argument, const char* name, SizeLimit limit, Lengths... shape)
        : buffer_(call(import_attribute("urto._convert", "to_contiguous_array"), argument.object,
                       nb::str(name), nb::str(dtype_name<T>), dump_values(shape...),
                       dump(limit.max_count)),
                  PyBUF_C_CONTIGUOUS) {}

    template <std::integral... Lengths>
    InputArray(const ArrayLike& argument, const char* name, Lengths... shape)
        : InputArray(argument, name, SizeLimit{max_batch_size}, shape...) {}

    std::span<const T> values() const { return buffer_.as<const T>(); }
    T operator[](std::size_t i) const { return values()[i]; }
    std::size_t length(int axis) const { return static_cast<std::size_t>(buffer_->shape[axis]); }

  private:
    Buffer buffer_;
};

/// A new array, whose values `fill` sets.
template <class T, class Fill, class... Lengths>
nb::object create_array(const Fill& fill, Lengths... shape) {
    nb::object array =
        call(import_attribute("numpy", "zeros"), dump_values(shape...), nb::str(dtype_name<T>));
    fill(Buffer(array, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE).as<T>());
    return array;
}

}  // namespace urto::python
