#pragma once

#include "src/objects.hpp"

namespace urto::python {

URTO_PYTHON_TYPE(BodyGeometry, "Mask | Sprite | Animation | TileMap | urto._unions.Shape");

BodyId add_body(World& self, const BodyGeometry& geometry, const Pose& pose,
                const BodyOptions& options);

#define URTO_BODY_ARGUMENTS                                                           \
    "filter"_a = nb::none(), "user_data"_a = 0, "enabled"_a = true, "fast"_a = false, \
    "one_way"_a = false

}  // namespace urto::python
