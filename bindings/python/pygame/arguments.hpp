#pragma once

#include <algorithm>

#include <urto/geometry.hpp>

#include "src/convert.hpp"

namespace urto::python::pygame {

/// The arguments of a vectorcall.
class Call {
  public:
    Call(PyObject* const* values, Py_ssize_t count, PyObject* keywords)
        : values_(values), count_(static_cast<std::size_t>(count)), keywords_(keywords) {}

    /// The value of each parameter; null for one that was omitted.
    template <std::size_t Required, class... Names>
    std::array<nb::handle, sizeof...(Names)> unpack(Names... names) const {
        std::array<nb::handle, sizeof...(Names)> unpacked_values;
        if (keywords_ != nullptr || count_ < Required || count_ > unpacked_values.size())
            [[unlikely]] {
            match(std::array<const char*, sizeof...(Names)>{names...}, Required, unpacked_values);
            return unpacked_values;
        }
        for (std::size_t i = 0; i < unpacked_values.size(); ++i)
            unpacked_values[i] = i < count_ ? values_[i] : nullptr;
        return unpacked_values;
    }

    std::size_t positional_count() const { return count_; }

    nb::object forward_to(nb::handle function) const {
        return steal_checked(PyObject_Vectorcall(function.ptr(), values_, count_, keywords_));
    }

    template <class Visit>
    void for_each_keyword(const Visit& visit) const {
        for (Py_ssize_t i = 0; keywords_ != nullptr && i < PyTuple_GET_SIZE(keywords_); ++i)
            visit(PyTuple_GET_ITEM(keywords_, i), values_[count_ + static_cast<std::size_t>(i)]);
    }

  private:
    void match(std::span<const char* const> names, std::size_t required,
               std::span<nb::handle> unpacked_values) const;

    PyObject* const* values_;
    std::size_t count_;
    PyObject* keywords_;
};

inline bool is_given(nb::handle argument) { return argument.is_valid() && !argument.is_none(); }

/// Rounds towards zero as pygame does, and clamps. NaN gives the lowest `int`.
inline int truncate_to_int(double number) {
    constexpr double lowest = std::numeric_limits<int>::min();
    constexpr double highest = std::numeric_limits<int>::max();
    return static_cast<int>(number > lowest ? std::min(number, highest) : lowest);
}

inline int load_truncated_int(nb::handle value) {
    if (PyLong_CheckExact(value.ptr())) [[likely]] {
        int overflow = 0;
        const long number = PyLong_AsLongAndOverflow(value.ptr(), &overflow);
        if (overflow == 0 && std::in_range<int>(number)) return static_cast<int>(number);
    }
    return truncate_to_int(load_double(value));
}

Pixel load_int_pair_slow(nb::handle value, const char* name);

inline Pixel load_int_pair(nb::handle value, const char* name) {
    PyObject* const pair = value.ptr();
    if (!PyTuple_CheckExact(pair) || PyTuple_GET_SIZE(pair) != 2)
        return load_int_pair_slow(value, name);
    return {load_truncated_int(PyTuple_GET_ITEM(pair, 0)),
            load_truncated_int(PyTuple_GET_ITEM(pair, 1))};
}

inline nb::object make_pair_tuple(nb::object x, nb::object y) {
    nb::object pair = steal_checked(PyTuple_New(2));
    PyTuple_SET_ITEM(pair.ptr(), 0, x.release().ptr());
    PyTuple_SET_ITEM(pair.ptr(), 1, y.release().ptr());
    return pair;
}

inline nb::object make_pair_tuple(Pixel pixel) {
    return make_pair_tuple(steal_checked(PyLong_FromLong(pixel.x)),
                           steal_checked(PyLong_FromLong(pixel.y)));
}

/// Translates the current C++ exception into a Python exception.
void set_python_error() noexcept;

/// Runs the body of a function that Python calls, and translates its exceptions.
template <class Body>
PyObject* run_entry_point(const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            Py_RETURN_NONE;
        } else {
            return body().release().ptr();
        }
    } catch (...) {
        set_python_error();
        return nullptr;
    }
}

using FastCall = PyObject* (*)(PyObject*, PyObject* const*, Py_ssize_t, PyObject*);

inline PyMethodDef make_method_definition(const char* name, FastCall function, const char* doc) {
    // NOLINTNEXTLINE(bugprone-casting-through-void)
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void*>(function)),
            METH_FASTCALL | METH_KEYWORDS, doc};
}

}  // namespace urto::python::pygame
