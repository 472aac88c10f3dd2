#include "c/call.hpp"

namespace urto::capi {
namespace {

Result<Shape> make_shape(const urto_shape_def& def) {
    switch (def.kind) {
        case URTO_SHAPE_KIND_CIRCLE: return Shape(Circle{from_c(def.center), def.radius});
        case URTO_SHAPE_KIND_BOX:
            return Shape(Box{from_c(def.center), from_c(def.size), def.angle});
        case URTO_SHAPE_KIND_CAPSULE:
            return Shape(Capsule{from_c(def.a), from_c(def.b), def.radius});
        default: break;
    }
    Result<Polygon> polygon = Polygon::from_points(from_c_array(def.points, def.point_count));
    if (!polygon) return polygon.error();
    return Shape(*std::move(polygon));
}

Sprite make_sprite(const urto_handle* source, const urto_pose* pose) {
    if (get_kind(source) == Kind::mask)
        return {get_value<urto_mask>(source), from_c_or_default(pose)};
    return get_value<urto_animation>(source).sprite(from_c_or_default(pose));
}

/// Checks that [first, first + count) is within [0, size).
CheckResult check_batch_range(std::size_t first, std::size_t count, std::size_t size) {
    if (first <= size && count <= size - first) return {};
    return {format_error(" is {}, but {} sprites from there exceed the batch size of {}",
                         {first, count, size})};
}

}  // namespace
}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_shape_def urto_default_shape_def() { return {}; }

urto_status urto_shape_create(const urto_shape_def* def, urto_shape** shape) {
    URTO_CHECK(def, shape);
    return build_output(shape, [&] { return make_shape(*def); });
}

urto_status urto_shape_set(urto_shape* shape, const urto_shape_def* def) {
    URTO_CHECK(shape, def);
    return run_with_rollback([&]() -> urto_status {
        Result<Shape> result = make_shape(*def);
        if (!result) return report_error(result.error());
        shape->value = *std::move(result);
        return URTO_OK;
    });
}

urto_status urto_shape_bounds(const urto_shape* shape, urto_rect* bounds) {
    URTO_CHECK(shape, bounds);
    return write_output(urto::bounds(shape->value), bounds);
}

urto_status urto_sprite_create(const urto_handle* source, const urto_pose* pose,
                               urto_sprite** sprite) {
    URTO_CHECK(check_kind(source, {Kind::mask, Kind::animation}), sprite);
    return build_output(sprite, [&] { return make_sprite(source, pose); });
}

urto_status urto_sprite_set(urto_sprite* sprite, const urto_handle* source, const urto_pose* pose) {
    URTO_CHECK(sprite, check_kind(source, {Kind::mask, Kind::animation}));
    sprite->value = make_sprite(source, pose);
    return URTO_OK;
}

urto_status urto_sprite_set_transformed(urto_sprite* sprite, const urto_handle* source,
                                        const urto_transform* transform) {
    URTO_CHECK(sprite, check_kind(source, {Kind::mask, Kind::animation}), transform);
    Transform matrix = from_c(*transform);
    sprite->value = make_sprite(source, nullptr);
    if (get_kind(source) == Kind::animation) {
        const Animation& animation = get_value<urto_animation>(source);
        const Vec2 corner = transform_point(matrix, -animation.origin(animation.frame()));
        matrix.tx = corner.x;
        matrix.ty = corner.y;
    }
    sprite->value.set_transform(matrix);
    return URTO_OK;
}

urto_status urto_sprite_set_pose(urto_sprite* sprite, const urto_pose* pose) {
    URTO_CHECK(sprite);
    sprite->value.set_pose(from_c_or_default(pose));
    return URTO_OK;
}

urto_status urto_sprite_set_transform(urto_sprite* sprite, const urto_transform* transform) {
    URTO_CHECK(sprite, transform);
    sprite->value.set_transform(from_c(*transform));
    return URTO_OK;
}

urto_status urto_sprite_move(urto_sprite* sprite, urto_vec2 offset) {
    URTO_CHECK(sprite);
    sprite->value = sprite->value.moved(from_c(offset));
    return URTO_OK;
}

urto_status urto_sprite_get_info(const urto_sprite* sprite, urto_sprite_info* info) {
    URTO_CHECK(sprite, info);
    const Sprite& s = sprite->value;
    const Circle circle = s.bounding_circle();
    *info = {s.valid(),           to_c(s.transform()), to_c(s.bounds()), to_c(s.tight_bounds()),
             to_c(circle.center), circle.radius};
    return URTO_OK;
}

urto_status urto_sprite_shared_bounds(const urto_sprite* a, const urto_sprite* b,
                                      urto_found_rect* shared) {
    URTO_CHECK(a, b, shared);
    const std::optional<Rect> rect = shared_bounds(a->value, b->value);
    *shared = {rect.has_value(), to_c(rect.value_or(Rect{}))};
    return URTO_OK;
}

urto_status urto_batch_create(const urto_mask* const* masks, size_t mask_count,
                              urto_batch** batch) {
    URTO_CHECK(check_array(masks, mask_count), batch);
    return build_output(batch, [&] {
        detail::Vector<Sprite> sprites(mask_count);
        for (std::size_t i = 0; i < mask_count; ++i) sprites[i] = Sprite(masks[i]->value);
        return sprites;
    });
}

urto_status urto_batch_set_sprite(urto_batch* batch, size_t index, const urto_sprite* sprite) {
    URTO_CHECK(batch, sprite);
    URTO_CHECK(check_batch_range(index, 1, batch->value.size()));
    batch->value[index] = sprite->value;
    return URTO_OK;
}

urto_status urto_batch_set_poses(urto_batch* batch, size_t first, const urto_pose* poses,
                                 size_t pose_count) {
    URTO_CHECK(batch, check_array(poses, pose_count));
    URTO_CHECK(check_batch_range(first, pose_count, batch->value.size()));
    for (std::size_t i = 0; i < pose_count; ++i) batch->value[first + i].set_pose(from_c(poses[i]));
    return URTO_OK;
}

urto_status urto_batch_overlaps(const urto_batch* batch, const urto_index_pair* pairs,
                                size_t pair_count, urto_bool* hits, size_t hit_count) {
    URTO_CHECK(batch, check_array(pairs, pair_count),
               check_output_array(hits, hit_count, pair_count));
    static_assert(sizeof(IndexPair) == sizeof(urto_index_pair) &&
                  offsetof(IndexPair, b) == offsetof(urto_index_pair, b));
    const std::span core_pairs(reinterpret_cast<const IndexPair*>(pairs), pair_count);
    return run_with_rollback([&] { return overlaps(batch->value, core_pairs, {hits, hit_count}); });
}
