#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <urto/animation.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

struct AtlasFrame {
    std::string name{};
    Mask mask{};
    /// The pivot that the artist set, in pixels of the untrimmed frame; zero if there is none.
    Vec2 origin{};
    /// In seconds.
    double duration = 0.1;

    friend bool operator==(const AtlasFrame&, const AtlasFrame&) = default;
};

/// Named masks, and clips that play them: what a sprite sheet or a baked file holds.
struct Atlas {
    static constexpr int max_frames = 1 << 17;
    /// The maximum total number of frame indices in all clips.
    static constexpr int max_clip_steps = 1 << 22;

    std::vector<AtlasFrame> frames{};
    std::vector<Clip> clips{};

    /// An animation's frames, named by their indices, and its clips.
    static Atlas from_animation(const Animation& animation);

    /// The first frame of that name; null if there is none.
    const AtlasFrame* find(std::string_view name) const;
    /// An animation of all the frames and clips, with masks of its own.
    Result<Animation> animation() const;

    friend bool operator==(const Atlas&, const Atlas&) = default;
};

/// The newest version of the `.urto` format, and the one that `write_baked` writes.
inline constexpr int baked_version = 1;

/// The maximum decoded pixel count of a file, unless the caller allows more. Each mask's width
/// counts rounded up to 64.
inline constexpr std::int64_t default_max_pixels = std::int64_t{1} << 30;

/// Whether the bytes start with the `.urto` magic number.
bool is_baked(std::span<const std::uint8_t> bytes);

/// The bytes of a `.urto` file, the same on every platform. Fails if an origin or a duration is
/// not finite, a duration or a repeat is negative, or a clip is empty or names a missing frame.
Result<std::vector<std::uint8_t>> write_baked(const Atlas& atlas);

/// Reads a `.urto` file. The bytes need not be trusted: all are validated before any mask is
/// decoded.
Result<Atlas> read_baked(std::span<const std::uint8_t> bytes,
                         std::int64_t max_pixels = default_max_pixels);

}  // namespace urto
