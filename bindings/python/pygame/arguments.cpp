#include "pygame/arguments.hpp"

namespace urto::python::pygame {

void Call::match(std::span<const char* const> names, std::size_t required,
                 std::span<nb::handle> unpacked_values) const {
    const auto reject = [](const std::string& message) { fail(PyExc_TypeError, message); };
    if (count_ > names.size()) {
        reject(std::format("expected at most {} arguments, not {}", names.size(), count_));
    }
    std::copy_n(values_, count_, unpacked_values.begin());
    for_each_keyword([&](PyObject* keyword, PyObject* value) {
        const auto found = std::ranges::find_if(names, [&](const char* name) {
            return PyUnicode_CompareWithASCIIString(keyword, name) == 0;
        });
        if (found == names.end())
            reject(std::format("unexpected keyword argument '{}'", load<std::string>(keyword)));
        nb::handle& slot = unpacked_values[static_cast<std::size_t>(found - names.begin())];
        if (slot.is_valid()) reject(std::format("the argument '{}' is given twice", *found));
        slot = value;
    });
    for (std::size_t i = 0; i < required; ++i) {
        if (!unpacked_values[i].is_valid())
            reject(std::format("the argument '{}' is missing", names[i]));
    }
}

Pixel load_int_pair_slow(nb::handle value, const char* name) {
    const auto item = [&](Py_ssize_t i) {
        return steal_checked(PySequence_GetItem(value.ptr(), i));
    };
    const Py_ssize_t size = PySequence_Size(value.ptr());
    if (size == 2) return {load_truncated_int(item(0)), load_truncated_int(item(1))};
    PyErr_Clear();
    if (size == 1 && PyTuple_Check(value.ptr())) {
        // pygame unwraps a tuple of one item. No tuple contains itself, so this terminates.
        nb::handle inner = value;
        while (PyTuple_Check(inner.ptr()) && PyTuple_GET_SIZE(inner.ptr()) == 1)
            inner = PyTuple_GET_ITEM(inner.ptr(), 0);
        if (!inner.is(value)) return load_int_pair_slow(inner, name);
    }
    fail(PyExc_TypeError,
         std::format("{} must be two numbers, got {}{}", name, Py_TYPE(value.ptr())->tp_name,
                     size < 0 ? "" : std::format(" of length {}", size)));
}

void set_python_error() noexcept {
    try {
        throw;
    } catch (nb::python_error& error) {
        error.restore();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
}

}  // namespace urto::python::pygame
