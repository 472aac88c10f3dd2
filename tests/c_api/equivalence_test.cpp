#include <array>
#include <thread>
#include <utility>
#include <vector>

#include <urto/atlas_region.hpp>
#include <urto/urto.hpp>

#include "c_api/handles.hpp"

namespace urto::test {
namespace {

void expect_same_hit(const urto_hit& hit, const auto& expected) {
    ASSERT_EQ(hit.found != 0, expected.has_value());
    if (!expected) return;
    EXPECT_EQ(hit.fraction, expected->fraction);
    EXPECT_EQ(to_vec2(hit.point), expected->point);
    EXPECT_EQ(to_vec2(hit.normal), expected->normal);
    EXPECT_EQ((Pixel{hit.pixel.x, hit.pixel.y}), expected->pixel);
    EXPECT_EQ(hit.started_inside != 0, expected->started_inside);
}

TEST(CApi, QueriesMatchCppResults) {
    Random random(1);
    int hits = 0;
    for (int i = 0; i < 200; ++i) {
        const Mask mask_a = generate_random_mask(random, 24);
        const Mask mask_b = generate_random_mask(random, 24);
        const Pose pose_a = generate_random_pose(random, mask_a);
        Pose pose_b = generate_random_pose(random, mask_b);
        pose_b.position = random.point(15);
        const Sprite a(mask_a, pose_a);
        const Sprite b(mask_b, pose_b);
        const auto c_a = create_c_sprite(mask_a, pose_a);
        const auto c_b = create_c_sprite(mask_b, pose_b);
        const Vec2 displacement = random.point(30);

        urto_bool hit = 2;
        EXPECT_OK(urto_overlaps(c_a, c_b, &hit));
        EXPECT_EQ(hit, overlaps(a, b));
        hits += hit;
        urto_contact c_contact;
        EXPECT_OK(urto_find_contact(c_a, c_b, &c_contact));
        EXPECT_EQ(c_contact.area, contact(a, b).value_or(Contact{}).area);
        EXPECT_EQ(to_vec2(c_contact.normal), contact(a, b).value_or(Contact{}).normal);
        urto_hit cast_hit;
        EXPECT_OK(urto_raycast({displacement.x, displacement.y}, {0, 0}, c_b, &cast_hit));
        expect_same_hit(cast_hit, raycast(displacement, {}, b));
        EXPECT_OK(urto_sweep(c_a, {displacement.x, displacement.y}, c_b, nullptr, &cast_hit));
        expect_same_hit(cast_hit, sweep(a, displacement, b));
        const urto_pose identity = urto_default_pose();
        const urto_rigid_motion motion{{displacement.x, displacement.y}, 2, {3, 4}};
        EXPECT_OK(urto_sweep_poses_with_motion(create_c_mask(mask_a), &identity, &identity, c_b,
                                               &motion, &cast_hit));
        expect_same_hit(cast_hit, sweep(mask_a, {}, {}, b, {displacement, 2, {3, 4}}));
        urto_nearest nearest;
        EXPECT_OK(urto_distance(c_a, c_b, 1e9, &nearest));
        EXPECT_EQ(to_vec2(nearest.point_b), distance(a, b)->point_b);
        urto_found_vec2 push;
        EXPECT_OK(urto_push_out(c_a, c_b, 1e9, &push));
        EXPECT_EQ((Vec2{push.x, push.y}), push_out(a, b));
        const urto_mover_options options = urto_default_mover_options();
        urto_move move;
        EXPECT_OK(urto_move_and_slide(c_a, {displacement.x, displacement.y}, c_b, &options, &move));
        const Move expected = move_and_slide(a, displacement, b).value();
        EXPECT_EQ(to_vec2(move.offset), expected.offset);
        EXPECT_EQ(move.floor.found, expected.on_floor);
        EXPECT_EQ(move.touch_count, expected.touch_count);
        std::int32_t pixels = -1;
        EXPECT_OK(urto_shared_pixel_count(c_a, c_b, nullptr, &pixels));
        EXPECT_EQ(pixels, shared_pixel_count(a, b).value());
    }
    EXPECT_GT(hits, 30);
    EXPECT_LT(hits, 170);
}

TEST(CApi, StepWithJobSystemMatchesCppResults) {
    Random random(2);
    const Mask mask = parse_mask(".##./####/.##.");
    const auto handle = create_c_mask(mask);
    World expected;
    UniqueHandle<urto_world> world;
    EXPECT_OK(urto_world_create(world.get_address()));
    std::vector<urto_body> bodies(5000);
    std::vector<urto_pose> poses;
    for (urto_body& body : bodies) {
        const Pose pose{.position = random.point(200), .angle = random.uniform(0, 6)};
        poses.push_back(to_c_pose(pose));
        ASSERT_TRUE(expected.add(mask, pose));
        EXPECT_OK(urto_world_add(world, handle, nullptr, nullptr, &body));
    }
    EXPECT_OK(
        urto_world_set_poses(world, bodies.data(), bodies.size(), poses.data(), poses.size()));
    const urto_job_system jobs = [](void* context, std::int32_t count, urto_job job,
                                    void* job_context) {
        EXPECT_EQ(urto_world_step(static_cast<urto_world*>(context), 0), URTO_INVALID_ARGUMENT);
        std::thread other([=] {
            for (int i = 1; i < count; i += 2) job(job_context, i);
        });
        for (int i = 0; i < count; i += 2) job(job_context, i);
        other.join();
    };
    expected.step();
    EXPECT_OK(urto_world_step_with_jobs(world, 0, jobs, world));
    std::uint64_t hash = 0;
    EXPECT_OK(urto_world_hash(world, &hash));
    EXPECT_EQ(hash, expected.hash());

    std::array<urto_body_pair, 3> pairs{};
    std::size_t count = 0;
    EXPECT_OK(urto_world_pairs(world, URTO_PAIR_LIST_BEGAN, pairs.data(), 2, &count));
    ASSERT_EQ(count, expected.pairs().size());
    EXPECT_EQ(pairs[1].b.index, expected.pairs()[1].b.index);
    EXPECT_EQ(pairs[2].b.generation, 0U);
}

TEST(CApi, BakedFilesMatchCppResults) {
    const Mask mask = parse_mask("#./##");
    const auto handle = create_c_mask(mask);
    const urto_frame_def frame{handle, "walk 1", {1, 2}, 0.25};
    const std::array<std::int32_t, 2> steps{0, 0};
    const urto_clip clip{"walk", steps.data(), steps.size(), URTO_PLAY_PING_PONG, 3};
    UniqueHandle<urto_atlas> atlas;
    EXPECT_OK(urto_atlas_create(&frame, 1, &clip, 1, atlas.get_address()));
    std::size_t size = 0;
    EXPECT_OK(urto_atlas_write_baked(atlas, nullptr, 0, &size));
    std::vector<std::uint8_t> bytes(size);
    EXPECT_OK(urto_atlas_write_baked(atlas, bytes.data(), size, &size));
    EXPECT_EQ(read_baked(bytes).value(), (Atlas{{{"walk 1", mask, {1, 2}, 0.25}},
                                                {{"walk", {0, 0}, PlayDirection::ping_pong, 3}}}));

    UniqueHandle<urto_atlas> reloaded;
    EXPECT_EQ(urto_atlas_read_baked(bytes.data(), size - 1, 0, reloaded.get_address()),
              URTO_BAD_DATA);
    EXPECT_OK(urto_atlas_read_baked(bytes.data(), size, 0, reloaded.get_address()));
    urto_clip read;
    EXPECT_OK(urto_atlas_get_clip(reloaded, 0, &read));
    EXPECT_STREQ(read.name, "walk");
}

TEST(CApi, ExtractRegionMatchesCppResults) {
    const Mask page = parse_mask(".##./.#../.#..");
    const std::array<urto_vec2, 3> c_vertices{{{0, 0}, {5, 0}, {0, 3}}};
    const std::array<Vec2, 3> vertices{{{0, 0}, {5, 0}, {0, 3}}};
    const urto_atlas_region region{{1, 0, 2, 3}, 1, 1, {4, 1.5}, {9, 5}, 2, c_vertices.data(), 3};
    UniqueHandle<urto_mask> mask;
    EXPECT_OK(urto_mask_extract_region(create_c_mask(page), &region, mask.get_address()));
    const urto_frame_def frame{mask, "", {}, 1};
    UniqueHandle<urto_atlas> atlas;
    EXPECT_OK(urto_atlas_create(&frame, 1, nullptr, 0, atlas.get_address()));
    std::array<std::uint8_t, 1024> bytes{};
    std::size_t size = 0;
    EXPECT_OK(urto_atlas_write_baked(atlas, bytes.data(), bytes.size(), &size));
    EXPECT_EQ(read_baked({bytes.data(), size}).value().frames[0].mask,
              extract_region(page, {{1, 0, 2, 3}, 1, true, {4, 1.5}, {9, 5}, 2, vertices}).value());
}

TEST(CApi, OnlyTheAntialiasedImportClearsFaintEdges) {
    const std::array<std::uint8_t, 6> alpha{0, 20, 255, 255, 200, 0};
    const urto_image image{alpha.data(), alpha.size(), {6, 1, URTO_FORMAT_ALPHA, 0}};
    for (const auto& [create, expected] :
         {std::pair{&urto_mask_from_image, ".####."},
          std::pair{&urto_mask_from_antialiased_image, "..###."}}) {
        UniqueHandle<urto_mask> mask;
        urto_bool equal = 0;
        EXPECT_OK(create(&image, nullptr, mask.get_address()));
        EXPECT_OK(urto_mask_equal(mask, create_c_mask(parse_mask(expected)), &equal));
        EXPECT_EQ(equal, 1) << expected;
    }
}

}  // namespace
}  // namespace urto::test
