#pragma once

// parry and Rapier, from the Rust library in peer/. `./dev bench` builds it, and names it in the
// environment variable URTO_BENCH_PEER.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "support/sprites.hpp"

namespace urto::bench {

using PeerPoint = std::array<float, 2>;

inline PeerPoint to_peer_point(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

struct PeerPose {
    /// The pose's origin must be the center of the frame. Its scale is ignored.
    explicit PeerPose(const Pose& pose)
        : position(to_peer_point(pose.position)), cos_sin(to_peer_point(direction(pose.angle))) {}

    PeerPoint position;
    PeerPoint cos_sin;
};

enum class PeerQuery : std::uint32_t {  // NOLINT(performance-enum-size): the Rust side's layout.
    overlap,
    contact,
    ray,
    sweep,
    distance,
    rotating_sweep
};

struct PeerCase {
    std::uint32_t shape_a;
    std::uint32_t shape_b;
    PeerPose pose_a;
    PeerPose pose_b;
    PeerPoint motion;
    float angle_delta;
};

struct PeerBodyShape {
    std::uint32_t shape;
    float scale;
};

struct PeerShapes;
struct PeerLevel;
struct PeerScene;

struct Peer {
    /// Null, after a message, if the library is not there.
    static const Peer* load();

    /// One shape for each image: its outer rings at a tolerance of 1 pixel, around the center of
    /// its frame.
    std::shared_ptr<PeerShapes> trace_images(std::span<const SpriteImage* const> images) const;

    PeerShapes* (*create_shapes)();
    void (*destroy_shapes)(PeerShapes*);
    void (*add_shape)(PeerShapes*, const PeerPoint* points, const std::size_t* ring_ends,
                      std::size_t ring_count);
    /// A result is the depth, distance or fraction; or negative for a miss.
    void (*run_queries)(const PeerShapes*, PeerQuery, bool use_hulls, const PeerCase* cases,
                        float* results, std::size_t count);

    PeerLevel* (*create_level)(const PeerPoint* points, std::size_t count);
    void (*destroy_level)(PeerLevel*);
    float (*walk)(const PeerLevel*, const PeerPoint& size, const PeerPoint& start,
                  const PeerPoint& step, std::uint32_t step_count);

    PeerScene* (*create_scene)(const PeerShapes*, const PeerBodyShape* body_shapes,
                               const PeerPose* poses, std::size_t count);
    void (*destroy_scene)(PeerScene*);
    std::size_t (*run_frame)(PeerScene*, const PeerPose* poses);
};

}  // namespace urto::bench
