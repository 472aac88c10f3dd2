#include <cstddef>
#include <variant>

#include <urto/mask.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "mask/shape_runs.hpp"

namespace urto {
namespace {

using namespace detail;

auto make_run_writer(MaskStorage& storage) {
    return [&storage](int y, int x0, int x1) {
        std::uint64_t* words = storage.writable_row(y);
        for (int i = x0 >> 6; i * 64 < x1; ++i) words[i] |= make_word_mask(i, x0, x1);
    };
}

Error make_shape_error(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return invalid_argument_error(
            "shape must be finite with radius >= 0, got a circle with center {} and radius {}",
            {circle->center, circle->radius});
    }
    if (const auto* box = std::get_if<Box>(&shape)) {
        return invalid_argument_error(
            "shape must be finite with size >= 0, got a box with center {}, size {} and angle {}",
            {box->center, box->size, box->angle});
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return invalid_argument_error(
            "shape must be finite with radius >= 0, got a capsule from {} to {} with radius {}",
            {capsule->a, capsule->b, capsule->radius});
    }
    return invalid_argument_error("shape must be valid, got an invalid polygon");
}

}  // namespace

Result<Mask> Mask::blank(int width, int height) {
    Result<std::shared_ptr<MaskStorage>> storage = create_storage(width, height);
    if (!storage) return storage.error();
    return Mask(*std::move(storage));
}

Result<Mask> Mask::filled(int width, int height) {
    return build_mask(width, height, [&](MaskStorage& storage) {
        for (int y = 0; y < height; ++y) make_run_writer(storage)(y, 0, width);
    });
}

Result<Mask> Mask::from_shape(int width, int height, const Shape& shape) {
    const RoundedPolygon polygon(shape);
    if (!polygon.is_valid()) return make_shape_error(shape);
    return build_mask(width, height, [&](MaskStorage& storage) {
        for_each_covered_run(polygon, Transform{}, storage.box(), make_run_writer(storage));
    });
}

Result<Mask> Mask::from_polygon(int width, int height, std::span<const Vec2> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!is_finite_and_bounded(points[i]))
            return invalid_argument_error(
                "points[{}] must be finite and within the coordinate range, got {}",
                {i, points[i]});
    }
    return build_mask(width, height, [&](MaskStorage& storage) {
        for_each_covered_run(points, storage.box(), make_run_writer(storage));
    });
}

Result<Mask> Mask::from_predicate(int width, int height,
                                  const std::function<bool(int, int)>& solid) {
    if (!solid)
        return invalid_argument_error("the predicate `solid` must not be an empty std::function");
    return build_mask(width, height, [&](MaskStorage& storage) {
        for (int y = 0; y < height; ++y) {
            std::uint64_t* words = storage.writable_row(y);
            for (int x = 0; x < width; ++x) words[x >> 6] |= std::uint64_t{solid(x, y)} << (x & 63);
        }
    });
}

}  // namespace urto
