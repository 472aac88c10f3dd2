#pragma once

#include <memory>
#include <optional>

#include <urto/detail/mask_instance.hpp>
#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/shapes.hpp>

namespace urto {

/// A mask at a pose. It is cheap to create and copy, keeps the mask's pixels alive and sees edits.
class Sprite {
  public:
    /// A sprite of a 0x0 mask.
    Sprite();
    explicit Sprite(const Mask& mask);
    Sprite(const Mask& mask, const Pose& pose);
    Sprite(const Mask& mask, const Transform& transform);

    // Moving copies, so that a sprite is never left without its pixels.
    Sprite(const Sprite&) = default;
    Sprite& operator=(const Sprite&) = default;
    ~Sprite() = default;

    void set_pose(const Pose& pose);
    void set_transform(const Transform& transform);
    /// The same sprite, translated by `offset`.
    Sprite moved(Vec2 offset) const;

    /// False if the pose is not finite or has zero scale. Such a sprite overlaps nothing.
    bool valid() const { return instance_.min_pixel_size > 0; }
    /// From the mask's frame to the world.
    Transform transform() const;

    /// The AABB of the whole frame and of any solid pixel outside it.
    Rect bounds() const;
    /// A conservative AABB of the solid pixels; empty if there is none.
    Rect tight_bounds() const;
    /// A bounding circle of the solid pixels; its radius is 0 if there is none.
    Circle bounding_circle() const;

    /// The sprite's mask, as from `Mask::share`.
    Mask share_mask() const;

  private:
    friend struct detail::Access;

    void set_instance(const detail::MaskInstance& instance);

    /// `aligned_at_` is the grid's position if its transform is an integer translation, and this
    /// value otherwise.
    static constexpr Pixel not_aligned{-2147483647 - 1, 0};
    Pixel aligned_at_ = not_aligned;
    detail::MaskInstance instance_;
    std::shared_ptr<const detail::MaskStorage> storage_;
};

/// The intersection of the two sprites' `bounds()`; `std::nullopt` if they are disjoint.
std::optional<Rect> shared_bounds(const Sprite& a, const Sprite& b);

}  // namespace urto
