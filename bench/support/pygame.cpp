#include "support/pygame.hpp"

#include <dlfcn.h>
#include <glob.h>

#include <cstdio>
#include <optional>

namespace urto::bench {
namespace {

void* open_first_match(const char* pattern) {
    glob_t matches{};
    void* library = glob(pattern, 0, nullptr, &matches) == 0
                        ? dlopen(matches.gl_pathv[0], RTLD_LAZY | RTLD_GLOBAL)
                        : nullptr;
    globfree(&matches);
    return library;
}

std::optional<Pygame> open_pygame() {
    open_first_match("/usr/lib/*/libpython3.*.so.1");
    void* module = open_first_match("/usr/lib/python3/dist-packages/pygame/mask.*.so");
    bool complete = module != nullptr;
    const auto bind = [&]<class F>(F*& function, const char* name) {
        function = complete ? reinterpret_cast<F*>(dlsym(module, name)) : nullptr;
        complete = function != nullptr;
    };
    Pygame pygame{};
    bind(pygame.overlap, "bitmask_overlap");
    bind(pygame.overlap_area, "bitmask_overlap_area");
    bind(pygame.create, "bitmask_create");
    bind(pygame.destroy, "bitmask_free");
    bind(pygame.fill, "bitmask_fill");
    bind(pygame.draw, "bitmask_draw");
    if (complete) return pygame;
    std::fprintf(
        stderr,
        "skipping the comparisons with pygame's C: Debian's python3-pygame is not installed\n");
    return {};
}

}  // namespace

const Pygame* Pygame::load() {
    static const std::optional<Pygame> pygame = open_pygame();
    return pygame ? &*pygame : nullptr;
}

std::shared_ptr<PygameBitmask> Pygame::copy_mask(const Mask& mask) const {
    const std::shared_ptr<PygameBitmask> pixel(create(1, 1), destroy);
    fill(pixel.get());
    std::shared_ptr<PygameBitmask> copy(create(mask.width(), mask.height()), destroy);
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            if (mask.at(x, y)) draw(copy.get(), pixel.get(), x, y);
        }
    }
    return copy;
}

}  // namespace urto::bench
