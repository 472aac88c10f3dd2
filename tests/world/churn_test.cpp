#include <gtest/gtest.h>

#include <thread>

#include <urto/overlap.hpp>

#include "support/targets.hpp"
#include "world/reference_world.hpp"

namespace urto::test {
namespace {

struct SceneOptions {
    std::size_t body_count = 0;
    /// In pixels, from each cluster's center.
    double half_extent = 0;
    /// World units in a pixel.
    double unit = 1;
    /// The distance between the four clusters.
    double cluster_gap = 0;
    int step_count = 40;
};

/// Applies the same random changes to a world and to the reference.
class Churn {
  public:
    Churn(const SceneOptions& scene, std::uint64_t seed) : scene_(scene), random_(seed) {
        std::vector<AnimationFrame> frames;
        for (int i = 0; i < 6; ++i) {
            masks_.push_back(generate_random_mask(random_, i == 0 ? 90 : 24));
            frames.push_back({generate_random_mask(random_, 24), random_.point(6), 0.05});
        }
        masks_[1] = masks_[1].with_frame({{{-9, -9}, {50, 60}}, {7, 3}, 0.5}).value();
        animation_ = Animation::from_frames(frames).value();
        map_.add_tile(masks_[2]).value();
        map_.set_tile(0, 0, 1);
    }

    void run() {
        std::size_t event_count = 0;
        for (int step = 0; step < scene_.step_count && !testing::Test::HasFailure(); ++step) {
            mutate_scene();
            if (step % 9 == 4) saved_ = {world_.save(), world_.hash(), reference_bodies_, pairs_};
            if (step % 9 == 7) {
                world_.restore(saved_.snapshot);
                EXPECT_EQ(world_.hash(), saved_.hash);
                reference_bodies_ = saved_.reference;
                pairs_ = saved_.pairs;
            }
            if (random_.chance(0.5)) check_query();
            check_step();
            event_count += world_.end_events().size();
        }
        EXPECT_GT(event_count, 0U);
    }

  private:
    Pose make_random_pose(const ReferenceBody& body) {
        Pose pose = std::holds_alternative<Circle>(body.geometry)
                        ? Pose{.angle = random_.uniform(0, 9)}
                        : generate_random_pose(random_, masks_[3]);
        pose.scale = pose.scale * scene_.unit;
        pose.position =
            random_.point(scene_.half_extent) * scene_.unit +
            Vec2{1.0 * random_.integer(0, 1), 1.0 * random_.integer(0, 1)} * scene_.cluster_gap;
        return pose;
    }

    Filter make_random_filter() {
        switch (random_.integer(0, 7)) {
            case 0:
            case 1: return {.category = 1ULL << 63U, .mask = 3};
            case 2: return {.group = -1};
            case 3: return {random_.next() & 7U, random_.next() & 7U, random_.integer(-2, 2)};
            default: return {};
        }
    }

    void add_body() {
        ReferenceBody body{.id = {},
                           .geometry = &masks_[random_.integer(0, 5)],
                           .pose = {},
                           .options = {.filter = make_random_filter()}};
        if (random_.chance(0.3)) body.geometry = animation_;
        if (random_.chance(0.1)) body.geometry = Circle{{}, 1.0 * random_.integer(1, 9)};
        if (random_.chance(0.01)) body.geometry = &map_;
        body.pose = make_random_pose(body);
        std::visit(
            [&]<class T>(const T& geometry) {
                if constexpr (std::is_pointer_v<T>) {
                    body.id = world_.add(*geometry, body.pose, body.options).value();
                } else {
                    body.id = world_.add(geometry, body.pose, body.options).value();
                }
            },
            body.geometry);
        reference_bodies_.insert(
            std::ranges::lower_bound(reference_bodies_, body.id, {}, &ReferenceBody::id), body);
    }

    void mutate_body(ReferenceBody& body, double teleport_probability) {
        if (random_.chance(teleport_probability)) body.pose = make_random_pose(body);
        body.pose.position += random_.point(6) * scene_.unit;
        body.pose.angle += random_.uniform(0, 0.2);
        if (random_.chance(teleport_probability)) body.options.enabled = random_.chance(0.7);
        if (random_.chance(teleport_probability)) body.options.filter = make_random_filter();
        if (random_.chance(0.03)) {
            body.geometry = &masks_[4];
            EXPECT_TRUE(world_.set_mask(body.id, masks_[4]));
        }
        EXPECT_TRUE(world_.set_pose(body.id, body.pose));
        EXPECT_TRUE(world_.set_options(body.id, body.options));
        if (auto* animation = std::get_if<Animation>(&body.geometry)) {
            const int frame = random_.integer(0, 5);
            animation->set_frame(frame);
            EXPECT_TRUE(world_.set_frame(body.id, frame));
        }
    }

    void mutate_scene() {
        const double mutation_probability = std::array{0.0, 0.02, 0.2, 1.0}[random_.integer(0, 3)];
        const double teleport_probability = random_.chance(0.1) ? 0.6 : 0.02;
        std::erase_if(reference_bodies_, [&](const ReferenceBody& body) {
            return random_.chance(teleport_probability) && world_.remove(body.id).ok();
        });
        while (reference_bodies_.size() < scene_.body_count) add_body();
        for (ReferenceBody& body : reference_bodies_) {
            if (random_.chance(mutation_probability)) mutate_body(body, teleport_probability);
            if (random_.chance(0.004)) check_query();
        }
        if (random_.chance(0.3)) {
            world_.advance(0.03);
            for (ReferenceBody& body : reference_bodies_) {
                if (auto* animation = std::get_if<Animation>(&body.geometry))
                    animation->advance(0.03);
            }
        }
        if (random_.chance(0.3)) map_.set_tile(random_.integer(-6, 6), random_.integer(-6, 6), 1);
    }

    void check_query() {
        const ReferenceBody center_body =
            reference_bodies_[random_.next() % reference_bodies_.size()];
        const Circle probe{center_body.pose.position,
                           scene_.unit * (random_.chance(0.2) ? 900 : 20)};
        const QueryFilter filter{.pairs_with = make_random_filter(),
                                 .ignore = {&center_body.id, 1}};
        std::vector<BodyId> found;
        for (const BodyHit& hit : world_.query(probe, filter)) {
            if (found.empty() || found.back() != hit.body) found.push_back(hit.body);
        }
        const ReferenceCollider reference_probe(probe);
        std::vector<BodyId> expected;
        for (const ReferenceBody& body : reference_bodies_) {
            if (body.options.enabled && body.id != center_body.id &&
                filters_match(body.options.filter, *filter.pairs_with) &&
                reference_probe.get_expected_overlap(ReferenceCollider(body),
                                                     std::ranges::binary_search(found, body.id))) {
                expected.push_back(body.id);
            }
        }
        EXPECT_EQ(found, expected);
        EXPECT_EQ(overlaps(probe, world_.view(filter)), !expected.empty());
    }

    void check_step() {
        StepOptions options{.box_pairs = random_.chance(0.1)};
        if (random_.chance(0.3)) {
            options.jobs = [](int count, const std::function<void(int)>& job) {
                const std::jthread other([&] {
                    for (int i = count - 1; i >= 0; i -= 2) job(i);
                });
                for (int i = count - 2; i >= 0; i -= 2) job(i);
            };
        }
        world_.step(options);
        const ReferencePairs expected = find_reference_pairs(reference_bodies_, world_.pairs());
        EXPECT_EQ(to_vector(world_.pairs()), expected.overlapping);
        EXPECT_EQ(to_vector(world_.begin_events()), subtract_pairs(expected.overlapping, pairs_));
        EXPECT_EQ(to_vector(world_.end_events()), subtract_pairs(pairs_, expected.overlapping));
        std::vector<BodyPair> boxes;
        for (const BoxPair& pair : world_.box_pairs()) boxes.push_back({pair.a, pair.b});
        EXPECT_EQ(boxes, options.box_pairs ? expected.aabbs_only : std::vector<BodyPair>());
        pairs_ = expected.overlapping;
    }

    struct SavedState {
        WorldSnapshot snapshot;
        std::uint64_t hash = 0;
        std::vector<ReferenceBody> reference;
        std::vector<BodyPair> pairs;
    };

    SceneOptions scene_;
    Random random_;
    std::vector<Mask> masks_;
    Animation animation_;
    TileMap map_ = TileMap::create({16, 16}).value();
    World world_;
    std::vector<ReferenceBody> reference_bodies_;
    std::vector<BodyPair> pairs_;
    SavedState saved_;
};

TEST(WorldChurn, MatchesAllPairsOnEveryTarget) {
    std::uint64_t seed = 0;
    run_on_every_target([&] { Churn({.body_count = 300, .half_extent = 300}, ++seed).run(); });
}

TEST(WorldChurn, MatchesAllPairsWithFewBodies) {
    for (const std::size_t body_count : {3, 15, 17, 40, 70}) {
        Churn({.body_count = body_count, .half_extent = 5.0 + body_count, .step_count = 150},
              body_count)
            .run();
    }
}

TEST(WorldChurn, MatchesAllPairsWithManyBodies) {
    Churn({.body_count = 1500, .half_extent = 800, .step_count = 30}, 1).run();
}

TEST(WorldChurn, MatchesAllPairsWithSmallUnitsFarFromOrigin) {
    Churn({.body_count = 400, .half_extent = 150, .unit = 0.01, .cluster_gap = 7e6}, 2).run();
}

}  // namespace
}  // namespace urto::test
