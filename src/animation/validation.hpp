#pragma once

// Argument validation that animations, worlds and baked files share.

#include <cstddef>
#include <cstdint>
#include <span>

#include <urto/animation.hpp>
#include <urto/result.hpp>

namespace urto::detail {

Status validate_seconds(double seconds);
Status validate_frame_count(std::uint64_t frame_count);
/// Validates the origin and duration of `frames[index]`.
Status validate_frame(std::size_t index, Vec2 origin, double duration);
/// Duplicate names are allowed here: an atlas may have them, and only an animation may not.
Status validate_clips(std::span<const Clip> clips, std::size_t frame_count);

}  // namespace urto::detail
