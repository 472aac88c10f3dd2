#include <gtest/gtest.h>

#include <cmath>

#include <urto/overlap.hpp>

#include "world/reference_world.hpp"

namespace urto::test {
namespace {

TEST(World, RejectsIdOfRemovedBody) {
    World world;
    const BodyId removed_id = world.add(parse_mask("#"), {}, {.user_data = 1}).value();
    EXPECT_TRUE(world.remove(removed_id));
    EXPECT_FALSE(world.contains({removed_id.index, 0}));
    const BodyId new_id = world.add(parse_mask("#"), {}, {.user_data = ~0ULL}).value();
    EXPECT_NE(new_id, removed_id);
    for (const BodyId id : {removed_id, BodyId{}, BodyId{99, 1}}) {
        EXPECT_EQ(world.set_pose(id, {}).error().code, ErrorCode::stale_id);
        EXPECT_FALSE(world.remove(id));
        EXPECT_FALSE(world.user_data(id));
        EXPECT_FALSE(world.set_frame(id, 0));
        EXPECT_FALSE(overlaps(world.body(id), world));
        EXPECT_FALSE(overlaps(make_pixel_sprite(0, 0), world.others(id)));
    }
    EXPECT_EQ(*world.user_data(new_id), ~0ULL);
    EXPECT_EQ(world.bodies(), std::vector{new_id});
}

TEST(World, RejectsInvalidPoseWithoutChanges) {
    World world;
    const std::array ids{world.add(parse_mask("#"), make_pose(1, 2)).value(),
                         world.add(Circle{{}, 1}).value()};
    const std::uint64_t before = world.hash();
    for (const Pose& invalid_pose : {make_pose(NAN, 0), make_pose(0, 1e16), Pose{.scale = {NAN, 1}},
                                     Pose{.angle = INFINITY}}) {
        EXPECT_FALSE(world.set_pose(ids[0], invalid_pose));
        EXPECT_FALSE(world.teleport(ids[0], invalid_pose));
        EXPECT_FALSE(world.add(parse_mask("#"), invalid_pose));
        EXPECT_FALSE(world.set_poses(ids, std::array{make_pose(5, 5), invalid_pose}));
    }
    EXPECT_FALSE(world.set_poses(ids, std::array{make_pose(5, 5)}));
    EXPECT_FALSE(world.set_position(ids[0], {NAN, 0}));
    EXPECT_FALSE(world.set_transform(ids[0], {1, 0, 0, INFINITY}));
    EXPECT_FALSE(world.set_pose(ids[1], {.scale = {1, 2}}));
    EXPECT_FALSE(world.set_transform(ids[1], {1, 0, 1, 1}));
    EXPECT_FALSE(world.add(Circle{{}, -1}));
    EXPECT_FALSE(world.advance(-1));
    EXPECT_FALSE(world.play(ids[0], "run"));
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(world.set_poses(ids, std::array{make_pose(5, 5), make_pose(6, 6)}));
    EXPECT_EQ(*world.pose(ids[1]), make_pose(6, 6));
}

TEST(World, RemovalEndsPairEvenIfIndexIsReused) {
    World world;
    const BodyId a = world.add(parse_mask("#")).value();
    const BodyId b = world.add(parse_mask("#")).value();
    world.step();
    world.remove(b);
    const BodyId c = world.add(parse_mask("#")).value();
    world.step();
    EXPECT_EQ(to_vector(world.end_events()), (std::vector<BodyPair>{{a, b}}));
    EXPECT_EQ(to_vector(world.begin_events()), (std::vector<BodyPair>{{a, c}}));
}

TEST(World, FrameChangeUpdatesPairs) {
    World world;
    const Animation animation =
        Animation::from_frames({{parse_mask("#...")}, {parse_mask("...#")}}, {{"end", {1}}})
            .value();
    const BodyId id = world.add(animation).value();
    world.add(parse_mask("#"), make_pose(3, 0)).value();
    const auto count_pairs = [&] { return world.step(), world.pairs().size(); };
    EXPECT_EQ(count_pairs(), 0U);
    world.advance(0.1);
    EXPECT_EQ(count_pairs(), 1U);
    EXPECT_TRUE(overlaps(*world.sprite(id), make_pixel_sprite(3, 0)));
    world.advance(id, 0.1);
    EXPECT_EQ(count_pairs(), 0U);
    world.play(id, "end");
    EXPECT_EQ(count_pairs(), 1U);
    EXPECT_EQ(world.animation(id)->clip()->name, "end");
}

TEST(World, DetectsMaskEdits) {
    for (const int body_count : {1, 2}) {
        World world;
        Mask terrain = Mask::blank(100, 100).value();
        const BodyId last = world.add(parse_mask("#"), make_pose(90, 5)).value();
        for (int i = 0; i < body_count; ++i)
            world.add(terrain, {}, {.filter = {.group = -1}}).value();
        world.step();
        terrain.set(90, 5);
        EXPECT_TRUE(overlaps(world.body(last), world.others(last)));
        world.step();
        EXPECT_EQ(std::ssize(world.begin_events()), body_count);
        terrain.erase(Circle{{90, 5}, 3});
        EXPECT_FALSE(overlaps(world.body(last), world.others(last)));
        world.step();
        EXPECT_EQ(std::ssize(world.end_events()), body_count);
    }
}

TEST(World, PairsMatchReferenceForMatricesAndExtremePoses) {
    Random random(5);
    for (const double unit : {1e-9, 1.0, 1e9}) {
        World world;
        std::vector<Sprite> sprites;
        std::vector<Mask> masks;
        masks.reserve(150);
        std::vector<reference::MaskInstance> references;
        for (int i = 0; i < 150; ++i) {
            const Mask& mask = masks.emplace_back(generate_random_mask(random, 20));
            const Vec2 u = random.point(2) * unit;
            const Vec2 v = random.point(2) * unit;
            const Vec2 t = (random.point(100) + Vec2{1e5, 0}) * unit;
            const Transform matrix{u.x, u.y, v.x, v.y, t.x, t.y};
            const Pose pose{t, random.point(30), u, random.uniform(-1e9, 1e9)};
            const BodyId id = world.add(mask, pose).value();
            if (i % 2 == 0) world.set_transform(id, matrix);
            sprites.push_back(i % 2 == 0 ? Sprite(mask, matrix) : Sprite(mask, pose));
            references.push_back(i % 2 == 0 ? reference::MaskInstance(mask, matrix)
                                            : reference::MaskInstance(mask, pose));
        }
        std::vector<BodyPair> expected;
        for (std::uint32_t i = 0; i < sprites.size(); ++i) {
            for (std::uint32_t j = i + 1; j < sprites.size(); ++j) {
                const bool hit = overlaps(sprites[i], sprites[j]);
                ASSERT_TRUE(reference::allows_result(
                    reference::compute_depth(references[i], references[j]), hit));
                if (hit) expected.push_back({{i, 1}, {j, 1}});
            }
        }
        world.step();
        EXPECT_EQ(to_vector(world.pairs()), expected);
        EXPECT_GT(expected.size(), 10U);
    }
}

}  // namespace
}  // namespace urto::test
