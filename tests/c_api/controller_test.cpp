#include <cmath>

#include "c_api/handles.hpp"

namespace urto::test {
namespace {

/// An 8x16 body that stands on a one-way platform, whose top is at y = 16.
class CApiController : public testing::Test {
  protected:
    CApiController() {
        urto_body_options options = urto_default_body_options();
        options.one_way = 1;
        const urto_pose pose = to_c_pose({.position = {-20, 16}});
        EXPECT_OK(urto_world_create(world.get_address()));
        EXPECT_OK(
            urto_world_add(world, create_c_mask(*Mask::filled(60, 4)), &pose, &options, &platform));
        EXPECT_OK(
            urto_world_add(world, create_c_mask(*Mask::filled(8, 16)), nullptr, nullptr, &body));
        EXPECT_OK(urto_controller_create(world, body, nullptr, nullptr, controller.get_address()));
        EXPECT_TRUE(move_body({0, 1}).floor.found);
    }

    urto_move move_body(urto_vec2 motion) {
        urto_move move{};
        EXPECT_OK(urto_controller_move_body(controller, motion, &move));
        return move;
    }

    UniqueHandle<urto_world> world;
    UniqueHandle<urto_controller> controller;
    urto_body platform{};
    urto_body body{};
};

TEST_F(CApiController, RestoredStateRepeatsARide) {
    UniqueHandle<urto_snapshot> snapshot;
    urto_controller_state saved{};
    EXPECT_OK(urto_world_save(world, snapshot.get_address()));
    EXPECT_OK(urto_controller_get_state(controller, &saved));
    for (int pass = 0; pass < 2; ++pass) {
        EXPECT_OK(urto_world_set_position(world, platform, -17, 16));
        EXPECT_NEAR(move_body({0, 1}).offset.x, 3, 1e-9);
        urto_controller_state state{};
        EXPECT_OK(urto_controller_get_state(controller, &state));
        EXPECT_NEAR(state.platform_velocity.x, 3, 1e-9);
        EXPECT_EQ(state.floor_body.generation, platform.generation);
        EXPECT_EQ(state.crushed_by.generation, 0U);
        EXPECT_OK(urto_world_restore(world, snapshot));
        EXPECT_OK(urto_controller_set_state(controller, &saved));
    }
}

TEST_F(CApiController, DropsThroughAPlatformAfterTheWorldIsDestroyed) {
    world.reset();
    EXPECT_OK(urto_controller_drop_through_platform(controller));
    const urto_move move = move_body({0, 5});
    EXPECT_FALSE(move.floor.found);
    EXPECT_EQ(move.offset.y, 5);
}

TEST_F(CApiController, OptionsChangeBetweenMoves) {
    urto_mover_options mover_options = urto_default_mover_options();
    mover_options.up = {1, 0};
    urto_controller_options options = urto_default_controller_options();
    options.has_ledge_correction = 1;
    options.ledge_correction = -1;
    EXPECT_OK(urto_controller_set_options(controller, &mover_options, &options));
    urto_controller_info info{};
    EXPECT_OK(urto_controller_get_info(controller, &info));
    EXPECT_EQ(to_vec2(info.up), (Vec2{1, 0}));
    EXPECT_EQ(info.body.index, body.index);
    urto_move move{};
    EXPECT_EQ(urto_controller_move_body(controller, {}, &move), URTO_INVALID_ARGUMENT);
    EXPECT_OK(urto_controller_set_options(controller, nullptr, nullptr));
    EXPECT_TRUE(move_body({0, 1}).floor.found);
}

TEST_F(CApiController, RejectsInvalidArguments) {
    urto_move move{};
    EXPECT_EQ(urto_controller_move_body(controller, {NAN, 0}, &move), URTO_INVALID_ARGUMENT);
    EXPECT_EQ(urto_controller_set_state(controller, nullptr), URTO_INVALID_ARGUMENT);
    urto_rect bounds{};
    void* const handle = controller;
    EXPECT_EQ(urto_world_bounds(static_cast<urto_world*>(handle), body, &bounds),
              URTO_INVALID_ARGUMENT);
    EXPECT_STREQ(urto_last_error(), "world must be a handle of kind world, got controller");
    EXPECT_OK(urto_world_remove(world, body));
    EXPECT_EQ(urto_controller_move_body(controller, {}, &move), URTO_STALE_ID);
}

}  // namespace
}  // namespace urto::test
