#pragma once

// Pairs of sprites in which `a` approaches `b` along a random line, and each query on such a pair.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <urto/collider.hpp>

#include "support/sprites.hpp"

namespace urto::bench {

enum class Query : std::uint8_t {
    overlap_box,
    overlap_graze,
    contact,
    ray,
    push_out,
    sweep,
    distance,
    rotating_sweep
};

inline constexpr std::array all_queries{Query::overlap_box, Query::overlap_graze, Query::contact,
                                        Query::ray,         Query::push_out,      Query::sweep,
                                        Query::distance,    Query::rotating_sweep};

const char* get_name(Query query);

/// The operand `a` of a query, and its motion. A ray starts at its position.
struct Approach {
    const Mask* mask;
    Pose pose;
    Sprite sprite;
    Vec2 motion{};
    double angle_delta = 0;
};

/// Stands `mask` back from `pose`, a first contact along the unit vector `heading`, by a random
/// distance in the range of `query`.
Approach make_approach(Query query, const Mask& mask, Pose pose, Vec2 heading, std::uint64_t seed);

/// The depth, distance or fraction that `query` finds; or negative for a miss.
double run_query(Query query, const Approach& a, Collider b);

struct ApproachPair {
    std::uint32_t image_a;
    std::uint32_t image_b;
    Approach a;
    Pose pose_b;
    Sprite b;
};

enum class PoseKind : std::uint8_t { rigid, unrotated, uneven_scale };

std::vector<ApproachPair> generate_approaches(Query query,
                                              std::span<const SpriteImage* const> images,
                                              PoseKind kind, int count);

/// Runs `query` on each pair, and returns a value that depends on all results.
std::int64_t run_queries(Query query, std::span<const ApproachPair> pairs);

}  // namespace urto::bench
