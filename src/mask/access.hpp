#pragma once

#include <memory>
#include <utility>

#include <urto/collider.hpp>
#include <urto/mask.hpp>
#include <urto/sprite.hpp>

#include "mask/mask_storage.hpp"

namespace urto::detail {

/// Gives the implementation access to the private members of public classes.
struct Access {
    static Mask make_mask(std::shared_ptr<MaskStorage> storage) { return Mask(std::move(storage)); }
    static const std::shared_ptr<MaskStorage>& get_storage(const Mask& mask) {
        return mask.storage_;
    }
    static const std::shared_ptr<const MaskStorage>& get_storage(const Sprite& sprite) {
        return sprite.storage_;
    }
    static const MaskInstance& get_instance(const Sprite& sprite) { return sprite.instance_; }
    /// Null unless the sprite's pixels coincide with the world's unit squares.
    static const Pixel* get_aligned_offset(const Sprite& sprite) {
        return sprite.aligned_at_.x != Sprite::not_aligned.x ? &sprite.aligned_at_ : nullptr;
    }
    static const Collider::Target& get_target(const Collider& collider) { return collider.target_; }
};

/// Creates a mask in the default frame. `write(storage)` sets its rows, which start blank.
template <class Write>
Result<Mask> build_mask(int width, int height, Write write) {
    Result<std::shared_ptr<MaskStorage>> storage = create_storage(width, height);
    if (!storage) return storage.error();
    MaskStorage& blank = **storage;
    if (!blank.box().empty()) write(blank);
    blank.update_derived_data(blank.box());
    return Access::make_mask(*std::move(storage));
}

}  // namespace urto::detail
