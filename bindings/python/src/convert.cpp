#include "src/convert.hpp"

#include <algorithm>

#include "src/records.hpp"

namespace urto::python {

nb::object create_tuple(PyTypeObject* type, std::span<nb::object> items) {
    const auto size = static_cast<Py_ssize_t>(items.size());
    nb::object tuple =
        steal_checked(type == &PyTuple_Type ? PyTuple_New(size) : type->tp_alloc(type, size));
    // tp_alloc may zero the cached hash, where -1 means that it is not computed.
    reinterpret_cast<PyTupleObject*>(tuple.ptr())->ob_hash = -1;
    Py_ssize_t next = 0;
    for (nb::object& item : items) PyTuple_SET_ITEM(tuple.ptr(), next++, item.release().ptr());
    return tuple;
}

std::string Convert<std::string>::load(nb::handle value) {
    if (!PyUnicode_Check(value.ptr())) fail_type("a str", value);
    const nb::object bytes =
        steal_checked(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape"));
    return {PyBytes_AS_STRING(bytes.ptr()),
            static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr()))};
}

nb::object Convert<std::string>::dump(const std::string& text) {
    return steal_checked(
        PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

std::filesystem::path Convert<std::filesystem::path>::load(nb::handle value) {
    const Bytes bytes = python::load<Bytes>(call(import_attribute("os", "fsencode"), value));
    if (std::ranges::count(bytes, 0) != 0)
        fail({ErrorCode::invalid_argument,
              std::format("path must not contain a null character, got {}",
                          python::load<std::string>(nb::repr(value)))});
    return std::u8string(bytes.begin(), bytes.end());
}

Bytes Convert<Bytes>::load(nb::handle value) {
    const Buffer buffer(value, PyBUF_SIMPLE);
    const auto bytes = buffer.as<const std::uint8_t>();
    return {bytes.begin(), bytes.end()};
}

nb::object Convert<Bytes>::dump(const Bytes& bytes) {
    return steal_checked(PyBytes_FromStringAndSize(reinterpret_cast<const char*>(bytes.data()),
                                                   static_cast<Py_ssize_t>(bytes.size())));
}

nb::object Convert<std::map<std::string, std::string>>::dump(
    const std::map<std::string, std::string>& entries) {
    nb::object dict = steal_checked(PyDict_New());
    for (const auto& [key, value] : entries) dict[python::dump(key)] = python::dump(value);
    return dict;
}

PyTypeObject* find_record_class(const char* module, const char* name, std::string_view fields) {
    nb::object found = import_attribute(module, name);
    auto* const type = reinterpret_cast<PyTypeObject*>(found.ptr());
    if (!PyType_Check(found.ptr()) || PyType_IsSubtype(type, &PyTuple_Type) == 0 ||
        load<std::string>(nb::str(", ").attr("join")(found.attr("_fields"))) != fields) {
        fail(PyExc_ImportError,
             std::format("{} must be a named tuple with the fields {}", name, fields));
    }
    found.release();
    return type;
}

nb::tuple load_fields_tuple(nb::handle value, std::size_t count, const char* name,
                            const char* fields) {
    PyObject* const object = value.ptr();
    const auto expected = [&] { return std::format("a {}, or ({})", name, fields); };
    const bool is_tuple = PyTuple_Check(object);
    if (!is_tuple && (PySequence_Check(object) == 0 || PyUnicode_Check(object)))
        fail_type(expected(), value);
    const nb::tuple items = is_tuple ? nb::borrow<nb::tuple>(value) : copy_items(value);
    if (items.size() != count) {
        fail(PyExc_TypeError, std::format("expected {}, not {} values", expected(), items.size()));
    }
    return items;
}

int load_enum(nb::handle value, std::string_view choices) {
    const std::string quoted = "'" + load<std::string>(value) + "'";
    const std::size_t position = quoted.contains(',') ? choices.size() : choices.find(quoted);
    if (position >= choices.size())
        fail({ErrorCode::invalid_argument, std::format("{} is not one of {}", quoted, choices)});
    return static_cast<int>(std::ranges::count(choices.substr(0, position), ','));
}

nb::object dump_enum(int choice, std::string_view choices) {
    for (; choice > 0; --choice) choices.remove_prefix(choices.find(',') + 2);
    return dump(std::string(choices.substr(1, choices.find('\'', 1) - 1)));
}

Color Convert<Color>::load(nb::handle value) {
    const auto channels = python::load<std::vector<int>>(value);
    if ((channels.size() != 3 && channels.size() != 4) ||
        !std::ranges::all_of(channels, [](int c) { return std::in_range<std::uint8_t>(c); })) {
        fail({ErrorCode::invalid_argument,
              std::format("color must be (red, green, blue), each from 0 to 255, got {}",
                          std::format("({:n})", channels))});
    }
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(channels[i]); };
    return {byte(0), byte(1), byte(2)};
}

Scale Convert<Scale>::load(nb::handle value) {
    if (PySequence_Check(value.ptr()) != 0) return {python::load<Vec2>(value)};
    const double factor = load_double(value);
    return {{factor, factor}};
}

Connectivity Convert<Connectivity>::load(nb::handle value) {
    const int neighbor_count = python::load<int>(value);
    if (neighbor_count != 4 && neighbor_count != 8)
        fail({ErrorCode::invalid_argument,
              std::format("connectivity must be 4 or 8, got {}", neighbor_count)});
    return neighbor_count == 4 ? Connectivity::four : Connectivity::eight;
}

}  // namespace urto::python
