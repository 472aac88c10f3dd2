#pragma once

#include <variant>

#include <urto/body_id.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/shapes.hpp>

#include "base/errors.hpp"
#include "geometry/math.hpp"

namespace urto::detail {

inline Error stale_id_error(BodyId id) {
    return make_error(ErrorCode::stale_id,
                      "id must refer to a body in this world, got index {} and generation {}",
                      {id.index, id.generation});
}

inline Error non_uniform_scale_error(Vec2 scale) {
    return invalid_argument_error("pose.scale must be uniform for a circle or a capsule, got {}",
                                  {scale});
}

inline Error non_uniform_scale_error(const Transform& transform) {
    return invalid_argument_error(
        "transform must scale a circle or a capsule uniformly, got columns {} and {}",
        {Vec2{transform.a, transform.b}, Vec2{transform.c, transform.d}});
}

inline Error invalid_pose_error(const Pose& pose) {
    return invalid_argument_error(
        "pose must be finite and within {} of 0, got position {}, origin {}, scale {} and angle {}",
        {max_magnitude, pose.position, pose.origin, pose.scale, pose.angle});
}

inline Error invalid_shape_error(const Shape& shape) {
    constexpr const char* rule = "shape must be finite, with sizes >= 0";
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return invalid_argument_error("{}, got a Circle with center {} and radius {}",
                                      {rule, circle->center, circle->radius});
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return invalid_argument_error("{}, got a Capsule from {} to {} with radius {}",
                                      {rule, capsule->a, capsule->b, capsule->radius});
    }
    if (const auto* box = std::get_if<Box>(&shape)) {
        return invalid_argument_error("{}, got a Box with center {}, size {} and angle {}",
                                      {rule, box->center, box->size, box->angle});
    }
    return invalid_argument_error("{}, got a Polygon with {} points",
                                  {rule, std::get<Polygon>(shape).points().size()});
}

}  // namespace urto::detail
