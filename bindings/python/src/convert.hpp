#pragma once

// Conversion to and from Python. nanobind's casters must not throw, so they cannot report why an
// argument is invalid, and abort on out-of-memory. These casters defer conversion to the call.
//
// Converting can run any Python code, through `__float__` or the garbage collector. So a function
// converts all its arguments before it reads the library's objects, and owns what it returns.

#include <filesystem>
#include <limits>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "src/interpreter.hpp"

namespace urto::python {

using nb::detail::const_name;
using nb::detail::io_name;

/// A specialization has a `name` for stubs, and `load`, `dump` or both.
template <class T>
struct Convert;

template <class T>
concept Converted = requires { Convert<T>::name; };

template <class T>
inline constexpr auto type_annotation = nb::detail::make_caster<T>::Name;

/// The Python class of a bound C++ class.
template <class T>
inline PyTypeObject* python_class = nullptr;

template <class T, class... Extra>
nb::class_<T> bind_class(nb::module_& module, const char* name, const Extra&... extra) {
    nb::class_<T> bound(module, name, nb::is_weak_referenceable(), extra...);
    python_class<T> = reinterpret_cast<PyTypeObject*>(bound.ptr());
    return bound;
}

/// The C++ object in a Python one; null if it is of another class.
template <class T>
T* find_instance(nb::handle object) {
    if (!PyObject_TypeCheck(object.ptr(), python_class<T>)) return nullptr;
    if (!nb::inst_ready(object)) fail_type("an object whose __init__ has run", object);
    return nb::inst_ptr<T>(object);
}

template <class T>
T& get_instance(nb::handle object) {
    T* const found = find_instance<T>(object);
    if (found == nullptr) fail_type(python_class<T>->tp_name, object);
    return *found;
}

template <class T>
T load_integer(nb::handle value) {
    const nb::object integer = load_index(value);
    const auto wide = [&] {
        if constexpr (std::is_signed_v<T>) {
            return PyLong_AsLongLong(integer.ptr());
        } else {
            return PyLong_AsUnsignedLongLong(integer.ptr());
        }
    }();
    if (std::in_range<T>(wide) && PyErr_Occurred() == nullptr) return static_cast<T>(wide);
    PyErr_Clear();
    fail({ErrorCode::invalid_argument,
          std::format("expected an integer from {} to {}, got {}", std::numeric_limits<T>::min(),
                      std::numeric_limits<T>::max(), format_integer(integer))});
}

template <class T>
T load(nb::handle value) {
    if constexpr (std::is_same_v<T, bool>) {
        return load_bool(value);
    } else if constexpr (std::is_integral_v<T>) {
        return load_integer<T>(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return load_double(value);
    } else if constexpr (Converted<T>) {
        return Convert<T>::load(value);
    } else {
        return get_instance<T>(value);
    }
}

// NOLINTBEGIN(performance-unnecessary-value-param): most types are moved from.
template <class T>
nb::object dump(T value) {
    if constexpr (std::is_base_of_v<nb::handle, T>) {
        return nb::borrow(value);
    } else if constexpr (Converted<T>) {
        return Convert<T>::dump(std::move(value));
    } else {
        return steal_checked(
            nb::detail::make_caster<T>::from_cpp(std::move(value), nb::rv_policy::move, nullptr)
                .ptr());
    }
}
// NOLINTEND(performance-unnecessary-value-param)

/// An instance of `tuple`, or of a named tuple, that steals the references in `items`.
nb::object create_tuple(PyTypeObject* type, std::span<nb::object> items);

template <class... Items>
nb::object dump_tuple(PyTypeObject* type, Items&&... items) {
    std::array<nb::object, sizeof...(Items)> dumped{dump(std::forward<Items>(items))...};
    return create_tuple(type, dumped);
}

template <class... Items>
nb::object dump_values(Items&&... items) {
    return dump_tuple(&PyTuple_Type, std::forward<Items>(items)...);
}

/// A list of `make(item)` for each item.
template <class Items, class Make>
nb::object dump_list(Items& items, const Make& make) {
    nb::object list = steal_checked(PyList_New(static_cast<Py_ssize_t>(items.size())));
    // Otherwise a finalizer could reach the list while it has null items.
    PyObject_GC_UnTrack(list.ptr());
    Py_ssize_t next = 0;
    for (auto& item : items) PyList_SET_ITEM(list.ptr(), next++, make(item).release().ptr());
    PyObject_GC_Track(list.ptr());
    return list;
}

/// A parameter that takes any truth value, as `if` does.
struct Flag {
    bool is_set;

    operator bool() const { return is_set; }
};

template <>
struct Convert<Flag> {
    static constexpr auto name = const_name("bool");
    static Flag load(nb::handle value) { return {load_bool(value)}; }
};

template <>
struct Convert<std::string> {
    static constexpr auto name = const_name("str");
    static std::string load(nb::handle value);
    static nb::object dump(const std::string& text);
};

template <>
struct Convert<std::filesystem::path> {
    static constexpr auto name = const_name("urto._values.PathLike");
    static std::filesystem::path load(nb::handle value);
};

using Bytes = std::vector<std::uint8_t>;

template <>
struct Convert<Bytes> {
    static constexpr auto name = io_name("urto._values.BytesLike", "bytes");
    static Bytes load(nb::handle value);
    static nb::object dump(const Bytes& bytes);
};

template <class T>
struct Convert<std::optional<T>> {
    // nanobind itself adds `None` to a parameter that takes it.
    static constexpr auto name = type_annotation<T> + io_name("", " | None");
    static std::optional<T> load(nb::handle value) {
        if (value.is_none()) return std::nullopt;
        return python::load<T>(value);
    }
    static nb::object dump(std::optional<T> value) {
        return value ? python::dump(*std::move(value)) : nb::none();
    }
};

template <class T>
struct Convert<std::vector<T>> {
    static constexpr auto name = io_name("collections.abc.Iterable", "list") + const_name("[") +
                                 type_annotation<T> + const_name("]");
    static std::vector<T> load(nb::handle value) {
        const nb::tuple items = copy_items(value);
        std::vector<T> loaded;
        loaded.reserve(items.size());
        for (const nb::handle item : items) loaded.push_back(python::load<T>(item));
        return loaded;
    }
    static nb::object dump(std::vector<T> items) {
        return dump_list(items, [](T& item) { return python::dump(std::move(item)); });
    }
};

template <>
struct Convert<std::map<std::string, std::string>> {
    static constexpr auto name = const_name("dict[str, str]");
    static nb::object dump(const std::map<std::string, std::string>& entries);
};

template <class T>
struct Convert<Result<T>> {
    static constexpr auto name = type_annotation<T>;
    static nb::object dump(Result<T>&& result) { return python::dump(unwrap(std::move(result))); }
};

template <>
struct Convert<Status> {
    static constexpr auto name = const_name("None");
    static nb::object dump(const Status& status) {
        check(status);
        return nb::none();
    }
};

/// Any object, with its annotation in the stubs.
#define URTO_PYTHON_TYPE(Type, annotation)                                 \
    struct Type {                                                          \
        nb::object object;                                                 \
    };                                                                     \
    template <>                                                            \
    struct Convert<Type> {                                                 \
        static constexpr auto name = const_name(annotation);               \
        static Type load(nb::handle value) { return {nb::borrow(value)}; } \
        static nb::object dump(const Type& value) { return value.object; } \
    }

template <class T>
struct Caster {
    using Value = T;
    // NOLINTNEXTLINE(readability-identifier-naming)
    static constexpr auto Name = Convert<T>::name;
    template <class>
    using Cast = T;

    template <class>
    static constexpr bool can_cast() {
        return true;
    }

    bool from_python(nb::handle value, std::uint32_t /*flags*/,
                     nb::detail::cleanup_list* /*cleanup*/) noexcept {
        source = value;
        return true;
    }

    explicit operator T() const { return Convert<T>::load(source); }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): most types are moved from.
    static nb::handle from_cpp(T value, nb::rv_policy /*policy*/,
                               nb::detail::cleanup_list* /*cleanup*/) {
        return Convert<T>::dump(std::move(value)).release();
    }

    nb::handle source;
};

}  // namespace urto::python

namespace nanobind::detail {

template <class T>
struct type_caster<T, enable_if_t<urto::python::Converted<T> && !std::is_enum_v<T>>>
    : urto::python::Caster<T> {};

template <urto::python::Converted T>
struct type_caster<T, enable_if_t<std::is_enum_v<T>>> : urto::python::Caster<T> {};

}  // namespace nanobind::detail
