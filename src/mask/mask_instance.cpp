#include "mask/mask_instance.hpp"

#include "geometry/edge_ownership.hpp"

namespace urto::detail {

MaskInstance make_instance(const MaskStorage& storage, const Transform& transform) {
    const Frame& frame = storage.frame();
    return make_grid_instance(
        storage,
        transform * make_transform({frame.pixel_size, 0, 0, frame.pixel_size}, frame.offset));
}

MaskInstance make_grid_instance(const BitGrid& grid, const Transform& to_world) {
    if (!is_valid(to_world)) return invalid_instance;
    const Mat2 m = get_linear_part(to_world);
    const Mat2 to_grid = inverse(m);
    return {.grid = &grid,
            .to_world = to_world,
            .to_grid = to_grid,
            .min_pixel_size = static_cast<float>(std::min(length({m.a, m.b}), length({m.c, m.d}))),
            .max_scale = static_cast<float>(compute_max_scale(m) * round_up),
            .columns_per_unit = static_cast<float>(length({to_grid.a, to_grid.c})),
            .rows_per_unit = static_cast<float>(length({to_grid.b, to_grid.d}))};
}

Pixel find_pixel_at(const MaskInstance& instance, Vec2 point) {
    const Transform& m = instance.to_world;
    const Mat2& to_grid = instance.to_grid;
    // Dividing last keeps a point on a pixel edge exactly on that edge.
    const Vec2 grid_point =
        Mat2{m.d, -m.b, -m.c, m.a} * (point - get_translation(m)) / determinant(get_linear_part(m));
    const auto to_index = [](double coordinate, Vec2 gradient) {
        return clamp_to_int(
            owns_lower_edge(gradient) ? std::floor(coordinate) : std::ceil(coordinate) - 1, -1,
            Mask::max_side);
    };
    return {to_index(grid_point.x, {to_grid.a, to_grid.c}),
            to_index(grid_point.y, {to_grid.b, to_grid.d})};
}

}  // namespace urto::detail
