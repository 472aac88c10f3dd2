#pragma once

// pygame's C bitmask routines, called directly so that no Python is timed. Debian's build of the
// mask module exports them.

#include <memory>

#include <urto/mask.hpp>

namespace urto::bench {

struct PygameBitmask;

struct Pygame {
    /// Null, with a message on standard error, if the module is not installed.
    static const Pygame* load();

    std::shared_ptr<PygameBitmask> copy_mask(const Mask& mask) const;

    /// The offset is that of `b` from `a`.
    int (*overlap)(const PygameBitmask* a, const PygameBitmask* b, int x, int y);
    int (*overlap_area)(const PygameBitmask* a, const PygameBitmask* b, int x, int y);
    PygameBitmask* (*create)(int width, int height);
    void (*destroy)(PygameBitmask* mask);
    void (*fill)(PygameBitmask* mask);
    void (*draw)(PygameBitmask* onto, const PygameBitmask* mask, int x, int y);
};

}  // namespace urto::bench
