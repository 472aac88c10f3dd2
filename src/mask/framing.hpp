#pragma once

#include <memory>
#include <utility>

#include <urto/detail/memory.hpp>

#include "mask/access.hpp"

namespace urto::detail {

/// The frame that keeps the positions of the pixels in `box` of a mask whose frame is `parent`.
inline Frame make_subframe(const Frame& parent, const PixelBox& box) {
    return {parent.bounds, grid_to_frame(parent, to_rect(box).min), parent.pixel_size};
}

/// Creates a mask whose size has passed `check_size`. `write(storage)` sets rows, and returns a box
/// that contains every pixel written.
template <class Write>
Mask build_in_frame(int width, int height, const Frame& frame, Write write) {
    auto storage = create_shared<MaskStorage>(width, height, frame);
    if (!storage->box().empty()) storage->update_derived_data(write(*storage));
    return Access::make_mask(std::move(storage));
}

}  // namespace urto::detail
