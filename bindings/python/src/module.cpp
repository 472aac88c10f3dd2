#include "pygame/pygame.hpp"
#include "src/objects.hpp"

NB_MODULE(_urto, module) {
    using namespace urto::python;
    nb::set_leak_warnings(false);
    module.def("_version", [] { return URTO_VERSION; });
    module.def("get_allocated_bytes", &urto::get_allocated_bytes,
               "The bytes that the native library has allocated for masks, animations, tile maps, "
               "worlds and snapshots.");
    bind_geometry(module);
    bind_mask(module);
    bind_animation(module);
    bind_tile_map(module);
    bind_sprites(module);
    bind_world(module);
    bind_queries(module);
    bind_character_controller(module);
    bind_assets(module);
    bind_debug_draw(module);
    module.def("_install_fast_paths", &install_fast_paths, "module"_a);
    module.def("_fill_pygame_module", &pygame::fill_module, "module"_a);
}
