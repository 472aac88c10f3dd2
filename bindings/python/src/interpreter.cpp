#include "src/interpreter.hpp"

namespace urto::python {
namespace {

const char* get_exception_name(ErrorCode code) {
    switch (code) {
        case ErrorCode::invalid_argument: return "InvalidArgumentError";
        case ErrorCode::too_large: return "TooLargeError";
        case ErrorCode::stale_id: return "StaleIdError";
        case ErrorCode::bad_data: return "BadDataError";
        case ErrorCode::unsupported: return "UnsupportedError";
        case ErrorCode::io: return "FileError";
    }
    return "Error";
}

}  // namespace

void fail(PyObject* type, std::string_view message) {
    const nb::object text = steal_checked(
        PyUnicode_DecodeUTF8(message.data(), static_cast<Py_ssize_t>(message.size()), "replace"));
    PyErr_SetObject(type, text.ptr());
    nb::raise_python_error();
}

void fail(const Error& error) {
    fail(import_attribute("urto._errors", get_exception_name(error.code)).ptr(), error.message);
}

void fail_type(std::string_view expected, nb::handle argument) {
    fail(PyExc_TypeError,
         std::format("expected {}, not {}", expected, Py_TYPE(argument.ptr())->tp_name));
}

nb::object import_attribute(const char* module, const char* name) {
    return nb::module_::import_(module).attr(name);
}

nb::tuple copy_items(nb::handle iterable) {
    return nb::borrow<nb::tuple>(steal_checked(PySequence_Tuple(iterable.ptr())));
}

bool load_bool(nb::handle value) {
    const int truth = PyObject_IsTrue(value.ptr());
    if (truth < 0) nb::raise_python_error();
    return truth != 0;
}

double load_double(nb::handle value) {
    PyObject* const object = value.ptr();
    if (PyFloat_CheckExact(object)) return PyFloat_AS_DOUBLE(object);
    const double number =
        PyLong_CheckExact(object) ? PyLong_AsDouble(object) : PyFloat_AsDouble(object);
    if (number == -1 && PyErr_Occurred() != nullptr) nb::raise_python_error();
    return number;
}

std::string format_integer(nb::handle integer) {
    int overflow = 0;
    const long long value = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
    if (overflow == 0) return std::to_string(value);
    return overflow > 0 ? "2**63 or more" : "less than -2**63";
}

nb::object load_index(nb::handle value) { return steal_checked(PyNumber_Index(value.ptr())); }

}  // namespace urto::python
