#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>

#include <urto/geometry.hpp>
#include <urto/image.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/shapes.hpp>

namespace urto {

class Sprite;

namespace detail {
class MaskStorage;
struct Access;
}  // namespace detail

/// The position and scale of a mask's pixels in the local space that a pose transforms. By default
/// the two coincide; they differ for a trimmed atlas frame, or a drawing captured at high
/// resolution.
struct Frame {
    /// The untrimmed image's bounds. Flips mirror within them.
    Rect bounds{};
    /// The top-left corner of pixel (0, 0).
    Vec2 offset{};
    /// The edge length of one pixel.
    double pixel_size = 1;

    friend constexpr bool operator==(const Frame&, const Frame&) = default;
};

/// The result of an edit.
struct Edit {
    /// The number of pixels that changed.
    int changed = 0;
    /// The AABB of the changed pixels, except that `fill` returns the whole mask. It is empty if no
    /// pixel changed.
    PixelRect dirty{};

    friend constexpr bool operator==(const Edit&, const Edit&) = default;
};

/// The world transform of a mask during an edit. The default is the identity.
using MaskPose = std::variant<Transform, Pose>;

/// One bit per pixel: solid or empty. Pixel (i, j) is the square [i, i+1] x [j, j+1].
///
/// Sprites and worlds share a mask's pixels and keep them alive. Moving a mask keeps that link.
/// A copy owns its pixels, and assigning to a mask leaves its sprites with the old ones.
class Mask {
  public:
    static constexpr int max_side = 16384;

    /// A 0x0 mask.
    Mask() noexcept;
    Mask(const Mask& other);
    Mask(Mask&& other) noexcept;
    Mask& operator=(const Mask& other);
    Mask& operator=(Mask&& other) noexcept;
    ~Mask();

    static Result<Mask> blank(int width, int height);
    static Result<Mask> filled(int width, int height);

    static Result<Mask> from_image(const ImageView& image, const MaskOptions& options = {});
    /// Four bytes per pixel, with no row padding.
    static Result<Mask> from_rgba(std::span<const std::uint8_t> bytes, int width, int height,
                                  const MaskOptions& options = {});
    /// One byte per pixel, with no row padding.
    static Result<Mask> from_alpha(std::span<const std::uint8_t> bytes, int width, int height,
                                   const MaskOptions& options = {});

    /// The pixels whose centers `shape` covers, clipped to the mask.
    static Result<Mask> from_shape(int width, int height, const Shape& shape);
    /// The same for any polygon, including concave and self-intersecting ones (non-zero winding
    /// rule).
    static Result<Mask> from_polygon(int width, int height, std::span<const Vec2> points);
    static Result<Mask> from_predicate(int width, int height,
                                       const std::function<bool(int x, int y)>& solid);

    /// A copy of the pixels with another frame.
    Result<Mask> with_frame(const Frame& frame) const;

    int width() const;
    int height() const;
    const Frame& frame() const;

    /// Whether the pixel is solid. Pixels outside the mask are empty.
    bool at(int x, int y) const;
    /// The number of solid pixels.
    int count() const;
    /// The AABB of the solid pixels; empty if there is none.
    PixelRect solid_bounds() const;
    /// Allocated bytes, including acceleration data.
    std::size_t memory_bytes() const;
    /// Increases whenever a pixel changes, so that a cache can detect edits through another handle.
    std::uint64_t get_version() const;

    // Every sprite, tile map and world that uses the mask sees an edit immediately. Edits are
    // clipped to the mask. An invalid shape, sprite or pose changes nothing, and neither does an
    // edit that runs out of memory.

    Edit set(int x, int y, bool solid = true);
    Edit clear();
    Edit fill();
    Edit invert();

    /// Makes solid the pixels whose centers the brush covers.
    Edit stamp(const Shape& brush, const MaskPose& pose = {});
    Edit stamp(const Sprite& brush, const MaskPose& pose = {});
    /// Clears every pixel that the brush overlaps, so that the two no longer overlap.
    Edit erase(const Shape& brush, const MaskPose& pose = {});
    Edit erase(const Sprite& brush, const MaskPose& pose = {});
    /// Keeps only the pixels whose centers the brush covers.
    Edit intersect(const Shape& brush, const MaskPose& pose = {});
    Edit intersect(const Sprite& brush, const MaskPose& pose = {});

    /// At an integer offset, ignoring frames: the brush's pixel (0, 0) lies on `offset`.
    Edit stamp(const Mask& brush, Pixel offset);
    Edit erase(const Mask& brush, Pixel offset);
    Edit intersect(const Mask& brush, Pixel offset);

    /// Another handle to the same pixels: an edit through either shows in both.
    Mask share();

    /// Equal in size, frame and pixels.
    friend bool operator==(const Mask& a, const Mask& b);

  private:
    friend struct detail::Access;
    explicit Mask(std::shared_ptr<detail::MaskStorage> storage) noexcept;

    std::shared_ptr<detail::MaskStorage> storage_;  // Never null.
};

}  // namespace urto
