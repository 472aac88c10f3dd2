#pragma once

// The native part of `urto.pygame`. pygame's own calls take tens of nanoseconds, so it uses
// CPython's C API directly.

#include "src/interpreter.hpp"

namespace urto::python::pygame {

/// Imports pygame, and adds `Mask` and the functions to a module.
void fill_module(nb::handle module);

}  // namespace urto::python::pygame
