#pragma once

#include "pygame/arguments.hpp"
#include "pygame/mask_state.hpp"

namespace urto::python::pygame {

/// An instance of `urto.pygame.Mask`. Until `__init__` runs it has no pixels.
struct MaskObject {
    PyObject header;
    MaskState state;
    /// A cached tuple, created on first use.
    nb::object size;
};

extern PyTypeObject* mask_type;

inline MaskObject& get_mask_object(nb::handle object) {
    return *reinterpret_cast<MaskObject*>(object.ptr());
}

inline bool is_urto_mask(nb::handle object) { return PyObject_TypeCheck(object.ptr(), mask_type); }
/// Whether it is an instance of pygame's own class.
bool is_pygame_mask(nb::handle object);

inline MaskState& get_mask_state(nb::handle object) {
    if (!is_urto_mask(object)) fail_type("a urto.pygame.Mask or a pygame.mask.Mask", object);
    return get_mask_object(object).state;
}

nb::object create_mask_object(LazyMask bits, PyTypeObject* type = mask_type);
inline nb::object create_mask_object(Mask mask) {
    return create_mask_object(LazyMask(std::move(mask)));
}

nb::object make_mask_type();

/// Whether a mask of this size is too large for urto, but not implausibly large for pygame.
inline bool needs_pygame_mask(Pixel size) {
    const int side = std::max(size.x, size.y);
    return side > Mask::max_side && side <= 1 << 20;
}

inline nb::object import_interop(const char* name) {
    return import_attribute("urto._pygame_interop", name);
}

/// Calls the function `name` of `pygame.mask`.
inline nb::object delegate_function(const char* name, const Call& arguments) {
    return arguments.forward_to(call(import_interop("bind_function"), nb::str(name)));
}

nb::object from_surface(const Call& arguments);
nb::object from_threshold(const Call& arguments);
nb::object rotate_mask(const Call& arguments);
nb::object to_surface(MaskObject& self, const Call& arguments);

}  // namespace urto::python::pygame
