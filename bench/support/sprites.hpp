#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include <urto/sprite.hpp>

namespace urto::bench {

struct SpriteImage {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
    Mask mask;

    Vec2 get_center() const { return {width / 2.0, height / 2.0}; }
};

/// White where the mask is solid.
SpriteImage make_sprite_image(const std::string& name, Mask mask);

/// Sorted by the longest side: up to 32 pixels, up to 128, up to 1024, and beyond.
enum class Size { small, medium, large, terrain };

const char* get_name(Size size);

/// The PNG files under `--sprites` of that size, or generated images if there are none.
const std::vector<SpriteImage>& get_sprite_images(Size size);

std::vector<const SpriteImage*> list_sprite_images(std::initializer_list<Size> sizes);

/// The distribution of a pair's relative positions.
enum class PairDistribution {
    aabb_overlap,  ///< The frames' AABBs overlap at a uniformly random offset.
    grazing,       ///< Within 2 pixels of first contact, so that about half hit.
};

const char* get_name(PairDistribution distribution);

struct PosedImage {
    const SpriteImage* sprite_image;
    Pose pose;

    Sprite make_sprite() const { return {sprite_image->mask, pose}; }
};

struct PosedPair {
    PosedImage a;
    PosedImage b;
};

/// Translates `pair.b` to a position drawn from `distribution`.
void position_pair(PosedPair& pair, PairDistribution distribution, bool integer_offset,
                   std::uint64_t seed);

/// Distinct random pairs: at any angle and scales of 0.75 to 1.5, or else unrotated and unscaled
/// at integer offsets.
std::vector<PosedPair> generate_pairs(const std::vector<SpriteImage>& from,
                                      PairDistribution distribution, bool rotated, int count);

}  // namespace urto::bench
