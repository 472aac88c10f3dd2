#pragma once

// Calls into the interpreter. Each throws `nb::python_error` if Python raises.

#include <nanobind/nanobind.h>

#include <array>
#include <format>
#include <span>
#include <string>
#include <string_view>

#include <urto/result.hpp>

namespace nb = nanobind;

namespace urto::python {

[[noreturn]] void fail(PyObject* type, std::string_view message);
/// Raises the `urto.Error` subclass for the error's code.
[[noreturn]] void fail(const Error& error);
[[noreturn]] void fail_type(std::string_view expected, nb::handle argument);

/// Steals a new reference, which is null if Python raised.
inline nb::object steal_checked(PyObject* object) {
    if (object == nullptr) nb::raise_python_error();
    return nb::steal(object);
}

template <class... Arguments>
nb::object call(nb::handle function, const Arguments&... arguments) {
    const std::array<PyObject*, sizeof...(Arguments)> all{nb::handle(arguments).ptr()...};
    return steal_checked(PyObject_Vectorcall(function.ptr(), all.data(), all.size(), nullptr));
}

nb::object import_attribute(const char* module, const char* name);
/// A copy of an iterable's items, which no callback or other thread can change.
nb::tuple copy_items(nb::handle iterable);
bool load_bool(nb::handle value);
double load_double(nb::handle value);
/// An `int`, from anything with `__index__`.
nb::object load_index(nb::handle value);
/// An `int` for an error message. Unlike `repr`, it accepts any number of digits.
std::string format_integer(nb::handle integer);

/// Releases the GIL during `work`, which must not access any object that Python can reach.
template <class Work>
auto run_without_gil(const Work& work) {
    const nb::gil_scoped_release released;
    return work();
}

inline void check(const Status& status) {
    if (!status) fail(status.error());
}

template <class T>
T unwrap(Result<T>&& result) {
    if (!result) fail(result.error());
    return *std::move(result);
}

/// An exported buffer. The exporter cannot resize it until this is destroyed.
class Buffer {
  public:
    Buffer(nb::handle object, int flags) {
        if (PyObject_GetBuffer(object.ptr(), &view_, flags) != 0) nb::raise_python_error();
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    const Py_buffer* operator->() const { return &view_; }

    /// Only for a contiguous buffer.
    template <class T>
    std::span<T> as() const {
        return {static_cast<T*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(T)};
    }

  private:
    Py_buffer view_{};
};

}  // namespace urto::python
