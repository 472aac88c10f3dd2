#pragma once

#include <vector>

#include <urto/animation.hpp>

#include "canvas.hpp"

namespace urto::demo {

/// The platformer's character. It faces right, and its origin is between its feet.
struct Hero {
    /// Has the clips "idle", "run" and "jump".
    Animation animation;
    /// One for each frame.
    std::vector<Texture> textures;
};

Hero create_hero(const Canvas& canvas);

}  // namespace urto::demo
