#include "polygons/peer.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <print>
#include <vector>

#include <urto/describe.hpp>

namespace urto::bench {
namespace {

std::optional<Peer> open_peer() {
    const char* path = std::getenv("URTO_BENCH_PEER");
    void* library = path != nullptr && *path != '\0' ? dlopen(path, RTLD_NOW) : nullptr;
    if (library == nullptr) {
        std::println(stderr, "skipping parry and Rapier: URTO_BENCH_PEER names no library");
        return {};
    }
    const auto bind = [&]<class F>(F*& function, const char* name) {
        function = reinterpret_cast<F*>(dlsym(library, name));
    };
    Peer peer{};
    bind(peer.create_shapes, "peer_create_shapes");
    bind(peer.destroy_shapes, "peer_destroy_shapes");
    bind(peer.add_shape, "peer_add_shape");
    bind(peer.run_queries, "peer_run_queries");
    bind(peer.create_level, "peer_create_level");
    bind(peer.destroy_level, "peer_destroy_level");
    bind(peer.walk, "peer_walk");
    bind(peer.create_scene, "peer_create_scene");
    bind(peer.destroy_scene, "peer_destroy_scene");
    bind(peer.run_frame, "peer_run_frame");
    return peer;
}

}  // namespace

const Peer* Peer::load() {
    static const std::optional<Peer> peer = open_peer();
    return peer ? &*peer : nullptr;
}

std::shared_ptr<PeerShapes> Peer::trace_images(std::span<const SpriteImage* const> images) const {
    std::shared_ptr<PeerShapes> shapes(create_shapes(), destroy_shapes);
    for (const SpriteImage* image : images) {
        std::vector<PeerPoint> points;
        std::vector<std::size_t> ring_ends;
        const std::vector<Outline> traced = outlines(image->mask, {.tolerance = 1}).value();
        for (const Outline& outline : traced) {
            for (const Vec2 point : outline.outer)
                points.push_back(to_peer_point(point - image->get_center()));
            ring_ends.push_back(points.size());
        }
        add_shape(shapes.get(), points.data(), ring_ends.data(), ring_ends.size());
    }
    return shapes;
}

}  // namespace urto::bench
