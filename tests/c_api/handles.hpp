#pragma once

#include <gtest/gtest.h>
#include <urto/urto.h>

#include <urto/mask_image.hpp>

#include "support/test_masks.hpp"

#define EXPECT_OK(call) EXPECT_EQ(call, URTO_OK) << urto_last_error()

namespace urto::test {

/// A handle that is destroyed at the end of its scope.
template <class T>
class UniqueHandle {
  public:
    UniqueHandle() = default;
    UniqueHandle(UniqueHandle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~UniqueHandle() { reset(); }

    void reset() { urto_destroy(std::exchange(handle_, nullptr)); }
    T** get_address() { return &handle_; }
    operator T*() const { return handle_; }

  private:
    T* handle_ = nullptr;
};

inline UniqueHandle<urto_mask> create_c_mask(const Mask& mask) {
    const std::vector<std::uint8_t> alpha = to_alpha(mask);
    const urto_image image{
        alpha.data(), alpha.size(), {mask.width(), mask.height(), URTO_FORMAT_ALPHA, 0}};
    UniqueHandle<urto_mask> handle;
    EXPECT_OK(urto_mask_from_image(&image, nullptr, handle.get_address()));
    return handle;
}

inline urto_pose to_c_pose(const Pose& p) {
    return {p.position.x, p.position.y, p.origin.x, p.origin.y, p.scale.x,
            p.scale.y,    p.angle,      p.flip_x,   p.flip_y};
}

inline UniqueHandle<urto_sprite> create_c_sprite(const Mask& mask, const Pose& pose = {}) {
    const urto_pose converted = to_c_pose(pose);
    UniqueHandle<urto_sprite> handle;
    EXPECT_OK(urto_sprite_create(create_c_mask(mask), &converted, handle.get_address()));
    return handle;
}

inline Vec2 to_vec2(urto_vec2 v) { return {v.x, v.y}; }

}  // namespace urto::test
