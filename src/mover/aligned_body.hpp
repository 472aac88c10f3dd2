#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/inplace_vector.hpp"
#include "query/overlap/penetrating_pair.hpp"

namespace urto::detail {

/// The rows of a small, unrotated sprite as it appears in the world. Against a mask of the same
/// scale, a short cast along an axis is then a few shifted ANDs, which is several times faster than
/// a search of the boundary.
class AlignedBody {
  public:
    using Candidates = InplaceVector<ElementPair, 2>;

    /// `mask` may be null, or unsuitable; `find_candidates` then always declines.
    explicit AlignedBody(const MaskInstance* mask);

    /// The two outermost of the pixel pairs that overlap first as the body moves from `shift` by
    /// `motion`, or none. `std::nullopt` if the operands do not suit this method.
    std::optional<Candidates> find_candidates(const MaskInstance& obstacle, Vec2 shift,
                                              Vec2 motion) const;

  private:
    /// A row of the body and its path fit the 57 bits that an unaligned load gives at any column.
    static constexpr int max_width = 47;
    static constexpr int max_height = 96;
    static constexpr int max_steps = 9;

    Pixel to_mask_pixel(Pixel pixel) const;

    const MaskInstance* mask_ = nullptr;
    /// The top left of the solid AABB in the world, and its size in pixels.
    Vec2 corner_;
    int width_ = 0;
    int height_ = 0;
    std::array<std::uint64_t, max_height> rows_;
};

}  // namespace urto::detail
