// The common signatures of the two most frequent calls, without nanobind's argument matching.
// Any other signature falls back to the full function.

#include "pygame/arguments.hpp"
#include "src/objects.hpp"

namespace urto::python {
namespace {

struct FastPathState {
    nb::handle full_overlaps, full_set_pose;
    nb::handle position, angle;
};

FastPathState fast_paths;

SpriteObject* find_exact_sprite(PyObject* object) {
    const bool is_supported =
        Py_IS_TYPE(object, python_class<SpriteObject>) && nb::inst_ready(object);
    return is_supported ? nb::inst_ptr<SpriteObject>(object) : nullptr;
}

PyObject* forward_call(nb::handle function, PyObject* const* values, Py_ssize_t count,
                       PyObject* keywords) {
    return PyObject_Vectorcall(function.ptr(), values, static_cast<std::size_t>(count), keywords);
}

PyObject* call_overlaps_fast(PyObject* /*module*/, PyObject* const* values, Py_ssize_t count,
                             PyObject* keywords) {
    if (count == 2 && keywords == nullptr) {
        const SpriteObject* a = find_exact_sprite(values[0]);
        const SpriteObject* b = find_exact_sprite(values[1]);
        if (a != nullptr && b != nullptr)
            return Py_NewRef(overlaps(a->instance, b->instance) ? Py_True : Py_False);
    }
    return forward_call(fast_paths.full_overlaps, values, count, keywords);
}

/// Only a `float` or a small `int`, as reading those runs no Python code.
bool read_builtin(PyObject* value, double& number) {
    int overflow = 0;
    if (PyFloat_Check(value)) {
        number = PyFloat_AS_DOUBLE(value);
    } else if (PyLong_CheckExact(value)) {
        number = static_cast<double>(PyLong_AsLongLongAndOverflow(value, &overflow));
    } else {
        return false;
    }
    return overflow == 0;
}

bool read_builtin(PyObject* value, Vec2& point) {
    return PyTuple_Check(value) && PyTuple_GET_SIZE(value) == 2 &&
           read_builtin(PyTuple_GET_ITEM(value, 0), point.x) &&
           read_builtin(PyTuple_GET_ITEM(value, 1), point.y);
}

PyObject* call_set_pose_fast(PyObject* self, PyObject* const* values, Py_ssize_t count,
                             PyObject* keywords) {
    SpriteObject* const sprite = find_exact_sprite(self);
    if (Pose* stored_pose =
            sprite != nullptr && count == 0 ? std::get_if<Pose>(&sprite->pose) : nullptr) {
        Pose pose = *stored_pose;
        bool is_supported = true;
        pygame::Call(values, count, keywords)
            .for_each_keyword([&](PyObject* name, PyObject* value) {
                is_supported &=
                    name == fast_paths.position.ptr()
                        ? read_builtin(value, pose.position)
                        : name == fast_paths.angle.ptr() && read_builtin(value, pose.angle);
            });
        if (is_supported) {
            sprite->instance.set_pose(pose);
            *stored_pose = pose;
            Py_RETURN_NONE;
        }
    }
    return pygame::run_entry_point([&] {
        const nb::object bound = steal_checked(PyMethod_New(fast_paths.full_set_pose.ptr(), self));
        return steal_checked(forward_call(bound, values, count, keywords));
    });
}

}  // namespace

void install_fast_paths(nb::handle module) {
    if (fast_paths.full_overlaps.is_valid()) return;
    const nb::object sprite = module.attr("Sprite");
    fast_paths = {nb::object(module.attr("overlaps")).release(),
                  nb::object(sprite.attr("set_pose")).release(),
                  steal_checked(PyUnicode_InternFromString("position")).release(),
                  steal_checked(PyUnicode_InternFromString("angle")).release()};
    const auto get_doc = [](nb::handle function) {
        return PyUnicode_AsUTF8(nb::object(function.attr("__doc__")).release().ptr());
    };
    static std::array<PyMethodDef, 2> functions;
    static PyMethodDef set_pose;
    functions[0] = pygame::make_method_definition("overlaps", call_overlaps_fast,
                                                  get_doc(fast_paths.full_overlaps));
    set_pose = pygame::make_method_definition("set_pose", call_set_pose_fast,
                                              get_doc(fast_paths.full_set_pose));
    if (PyModule_AddFunctions(module.ptr(), functions.data()) != 0) nb::raise_python_error();
    nb::setattr(sprite, "set_pose",
                steal_checked(PyDescr_NewMethod(python_class<SpriteObject>, &set_pose)));
}

}  // namespace urto::python
