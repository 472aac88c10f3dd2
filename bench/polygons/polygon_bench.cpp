// Exact pixels beside traced polygons in parry and Rapier. docs/performance.md has the method.

#include <cmath>
#include <format>
#include <utility>

#include <urto/mover.hpp>
#include <urto/sweep.hpp>

#include "polygons/peer.hpp"
#include "support/approaches.hpp"
#include "support/bench.hpp"
#include "terrain/landscape.hpp"
#include "world/moving_sprites.hpp"

namespace urto::bench {
namespace {

constexpr int approach_count = 3000;

/// The peer's counterpart of a query, and the target speed-ups for small and for larger sprites.
struct PolygonComparison {
    PeerQuery peer_query;
    std::array<double, 2> parts_targets;
    double hull_target = 0;
};

/// In the order of `Query`.
constexpr std::array<PolygonComparison, all_queries.size()> polygon_comparisons{{
    {PeerQuery::overlap, {5, 8}},
    {PeerQuery::overlap, {5, 8}},
    {PeerQuery::contact, {2, 2.5}},
    {PeerQuery::ray, {2, 2.5}},
    {PeerQuery::contact, {1, 1.5}},
    {PeerQuery::sweep, {1.5, 5}},
    {PeerQuery::distance, {1.5, 5}},
    {PeerQuery::rotating_sweep, {0, 0}, 1.2},
}};

/// Whether the peer disagrees on hit or miss, or by over a pixel on a depth, distance or travel.
bool is_wrong_answer(Query query, const ApproachPair& pair, double answer) {
    const double exact = run_query(query, pair.a, pair.b);
    if (exact < 0 || answer < 0) return (exact < 0) != (answer < 0);
    // parry's contact has no area to compare.
    if (query == Query::contact) return false;
    const double travel = std::hypot(pair.a.motion.x, pair.a.motion.y);
    return std::abs(answer - exact) * (travel > 0 ? travel : 1) > 1;
}

void compare_with_parry(const Peer& peer, Query query, Size size) {
    const std::string name = std::format("polygons, {}, {}", get_name(query), get_name(size));
    if (!matches_filter(name)) return;
    const std::vector<const SpriteImage*> images = list_sprite_images({size});
    const std::shared_ptr<PeerShapes> shapes = peer.trace_images(images);
    const std::vector<ApproachPair> pairs =
        generate_approaches(query, images, PoseKind::rigid, approach_count);
    std::vector<PeerCase> cases;
    cases.reserve(pairs.size());
    for (const ApproachPair& pair : pairs) {
        cases.push_back({pair.image_a, pair.image_b, PeerPose(pair.a.pose), PeerPose(pair.pose_b),
                         to_peer_point(pair.a.motion), static_cast<float>(pair.a.angle_delta)});
    }
    const PolygonComparison& comparison = polygon_comparisons[std::to_underlying(query)];
    std::vector<float> answers(pairs.size());
    for (const bool use_hulls : {false, true}) {
        const Workload baseline = [&] {
            peer.run_queries(shapes.get(), comparison.peer_query, use_hulls, cases.data(),
                             answers.data(), cases.size());
            return static_cast<std::int64_t>(answers[0]);
        };
        baseline();
        double wrong_count = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i)
            wrong_count += is_wrong_answer(query, pairs[i], answers[i]) ? 1 : 0;
        run_comparison({name, pairs.size(), [&] { return run_queries(query, pairs); },
                        std::format("parry {}, {:.1f}% wrong", use_hulls ? "hull" : "parts",
                                    100 * wrong_count / approach_count),
                        baseline,
                        use_hulls ? comparison.hull_target
                                  : comparison.parts_targets[size == Size::small ? 0 : 1]});
    }
}

/// A 24x48 capsule walks over hills at 3 pixels a step.
void compare_with_rapier_controller(const Peer& peer) {
    constexpr int step_count = 600;
    constexpr Vec2 step{3, 0.3};
    const Sprite ground(get_hills());
    std::vector<PeerPoint> polyline;
    for (int x = 0; x <= get_hills().width(); x += 8)
        polyline.push_back(to_peer_point({1.0 * x, compute_hill_height(x)}));
    const std::shared_ptr<PeerLevel> level(peer.create_level(polyline.data(), polyline.size()),
                                           peer.destroy_level);
    const Capsule shape{{12, 12}, {12, 36}, 12};
    const Sprite airborne = Sprite(Mask::from_shape(24, 48, shape).value()).moved({100, 0});
    const Vec2 start{100, 1000 * sweep(airborne, {0, 1000}, ground).value().fraction};
    const Workload baseline = [&] {
        return static_cast<std::int64_t>(peer.walk(level.get(), {24, 48},
                                                   to_peer_point(start + Vec2{12, 23}),
                                                   to_peer_point(step), step_count));
    };
    const auto time_body = [&](const char* name, auto make_body) {
        const auto walk = [&] {
            Vec2 position = start;
            for (int i = 0; i < step_count; ++i)
                position += move_and_slide(make_body(position), step, ground)->offset;
            return static_cast<std::int64_t>(position.x);
        };
        run_comparison({name, step_count, walk, "Rapier's character controller", baseline, 3});
    };
    time_body("polygons, mover step, capsule mask",
              [&](Vec2 position) { return airborne.moved(position - Vec2{100, 0}); });
    time_body("polygons, mover step, capsule shape", [&](Vec2 position) {
        return Capsule{shape.a + position, shape.b + position, shape.radius};
    });
}

void compare_with_rapier_world(const Peer& peer) {
    constexpr int body_count = 10000;
    const std::string name = "polygons, world frame, 10,000 bodies";
    if (!matches_filter(name)) return;
    const std::vector<const SpriteImage*> images = list_sprite_images({Size::small, Size::medium});
    WorldScene subject(images, body_count);
    MovingSprites motion(images, body_count);
    std::vector<PeerBodyShape> body_shapes;
    std::vector<PeerPose> poses;
    for (std::size_t i = 0; i < body_count; ++i) {
        body_shapes.push_back(
            {motion.image_indices[i], static_cast<float>(motion.poses[i].scale.x)});
        poses.emplace_back(motion.poses[i]);
    }
    const std::shared_ptr<PeerScene> scene(
        peer.create_scene(peer.trace_images(images).get(), body_shapes.data(), poses.data(),
                          body_count),
        peer.destroy_scene);
    const auto run_peer_frame = [&] {
        for (std::size_t i = 0; i < body_count; ++i) poses[i] = PeerPose(motion.advance(i));
        return static_cast<std::int64_t>(peer.run_frame(scene.get(), poses.data()));
    };
    run_comparison({name, body_count, [&] { return subject.run_frame(); }, "Rapier, convex hulls",
                    run_peer_frame, 5});
}

void run_polygon_suite() {
    const Peer* peer = Peer::load();
    if (peer == nullptr) return;
    for (const Query query : all_queries) {
        for (const Size size : {Size::small, Size::medium, Size::large})
            compare_with_parry(*peer, query, size);
    }
    compare_with_rapier_controller(*peer);
    compare_with_rapier_world(*peer);
}

const Suite polygon_suite("polygons", run_polygon_suite);

}  // namespace
}  // namespace urto::bench
