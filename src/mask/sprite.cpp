#include <urto/sprite.hpp>

#include "mask/access.hpp"
#include "mask/mask_instance.hpp"

namespace urto {
namespace {

using namespace detail;

/// The bounding radius in world units. It depends only on the pixels, not on their edit history.
double compute_world_radius(const MaskInstance& instance, const MaskStorage& storage) {
    if (instance.grid->solid_aabb.empty()) return 0;
    return (storage.radius_is_exact() ? storage.radius : compute_radius(storage)) *
           instance.max_scale;
}

}  // namespace

Sprite::Sprite() : Sprite(Mask()) {}

Sprite::Sprite(const Mask& mask) : Sprite(mask, Pose{}) {}

Sprite::Sprite(const Mask& mask, const Pose& pose) : storage_(Access::get_storage(mask)) {
    set_pose(pose);
}

Sprite::Sprite(const Mask& mask, const Transform& transform) : storage_(Access::get_storage(mask)) {
    set_transform(transform);
}

void Sprite::set_pose(const Pose& pose) { set_instance(detail::make_instance(*storage_, pose)); }

void Sprite::set_transform(const Transform& transform) {
    set_instance(detail::make_instance(*storage_, transform));
}

Sprite Sprite::moved(Vec2 offset) const {
    const MaskInstance translated = detail::translate_instance(instance_, offset);
    Sprite result = *this;
    result.set_instance(is_finite_and_bounded(get_translation(translated.to_world))
                            ? translated
                            : invalid_instance);
    return result;
}

void Sprite::set_instance(const MaskInstance& instance) {
    instance_ = instance;
    aligned_at_ = not_aligned;
    const Transform& m = instance.to_world;
    if (m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1) return;
    constexpr int max_offset = 1 << 29;
    const Pixel offset{clamp_to_int(m.tx, -max_offset, max_offset),
                       clamp_to_int(m.ty, -max_offset, max_offset)};
    if (offset.x == m.tx && offset.y == m.ty) aligned_at_ = offset;
}

Transform Sprite::transform() const {
    if (!valid()) return {0, 0, 0, 0, 0, 0};
    const Frame& frame = storage_->frame();
    const double k = 1 / frame.pixel_size;
    return instance_.to_world * make_transform({k, 0, 0, k}, frame.offset * -k);
}

Rect Sprite::bounds() const {
    return transform_aabb(transform(), storage_->compute_outer_bounds());
}

Rect Sprite::tight_bounds() const {
    if (instance_.grid->solid_aabb.empty()) return {};
    const Circle circle = bounding_circle();
    return make_aabb(circle.center, min(transform_half_extents(get_linear_part(instance_.to_world),
                                                               storage_->half_extents),
                                        {circle.radius, circle.radius}));
}

Circle Sprite::bounding_circle() const {
    return {instance_.to_world * instance_.grid->center,
            compute_world_radius(instance_, *storage_)};
}

Mask Sprite::share_mask() const {
    return Access::make_mask(std::const_pointer_cast<MaskStorage>(storage_));
}

std::optional<Rect> shared_bounds(const Sprite& a, const Sprite& b) {
    return intersection(a.bounds(), b.bounds());
}

}  // namespace urto
