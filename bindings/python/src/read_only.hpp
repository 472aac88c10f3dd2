#pragma once

// A copy of another object's state is read-only, as a write to it could not reach that object.

#include <new>

#include "src/convert.hpp"

namespace urto::python {

/// A value of a bound class, returned as its subclass in urto/_read_only.py.
template <class T>
struct ReadOnly {
    T value;
};

template <class T>
struct Convert<ReadOnly<T>> {
    static constexpr auto name = type_annotation<T>;

    // NOLINTNEXTLINE(*-value-param): most types are moved from.
    static nb::object dump(ReadOnly<T> result) {
        PyTypeObject*& type = python_class<ReadOnly<T>>;
        if (type == nullptr) {
            nb::object found = call(import_attribute("urto._read_only", "get_read_only_class"),
                                    reinterpret_cast<PyObject*>(python_class<T>));
            type = reinterpret_cast<PyTypeObject*>(found.release().ptr());
        }
        nb::object object = nb::inst_alloc(reinterpret_cast<PyObject*>(type));
        new (nb::inst_ptr<T>(object)) T(std::move(result.value));
        nb::inst_mark_ready(object);
        return object;
    }
};

/// Records or lists, returned with every list and mask in them read-only.
template <class T>
struct ReadOnlyRecords {
    T value;
};

template <class T>
struct Convert<ReadOnlyRecords<T>> {
    static constexpr auto name = type_annotation<T>;

    static nb::object dump(ReadOnlyRecords<T> result) {
        return call(import_attribute("urto._read_only", "make_read_only"),
                    python::dump(std::move(result.value)));
    }
};

}  // namespace urto::python
