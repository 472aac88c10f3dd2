#include <gtest/gtest.h>

#include <cmath>

#include <urto/animation.hpp>
#include <urto/overlap.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using enum PlayDirection;

Animation make_four_frames(std::vector<Clip> clips) {
    return Animation::from_frames({{parse_mask("#...")},
                                   {parse_mask(".#..")},
                                   {parse_mask("..#.")},
                                   {parse_mask("...#")}},
                                  std::move(clips))
        .value();
}

/// The current frame at each 0.1 s, advancing in steps of 1/60 s. `!` marks the finish.
std::string record_playback(const Clip& clip) {
    Animation animation = make_four_frames({clip});
    EXPECT_TRUE(animation.play(clip.name));
    std::string sequence;
    for (int i = 0; i < 10 && !animation.finished(); ++i) {
        sequence += std::to_string(animation.frame());
        for (int tick = 0; tick < 6; ++tick) animation.advance(1.0 / 60);
    }
    return animation.finished() ? sequence + '!' + std::to_string(animation.frame()) : sequence;
}

TEST(Animation, PlaysInEachDirection) {
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, forward}), "1231231231");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, reverse}), "3213213213");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, ping_pong}), "1232123212");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, ping_pong_reverse}), "3212321232");
    EXPECT_EQ(record_playback({"a", {0, 1}, ping_pong}), "0101010101");
    EXPECT_EQ(record_playback({"a", {2}, ping_pong}), "2222222222");
}

TEST(Animation, StopsAfterItsRepeatCount) {
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, forward, 1}), "123!3");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, reverse, 2}), "321321!1");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, ping_pong, 1}), "123!3");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, ping_pong, 2}), "12321!1");
    EXPECT_EQ(record_playback({"a", {1, 2, 3}, ping_pong_reverse, 3}), "3212321!1");
    EXPECT_EQ(record_playback({"a", {2}, ping_pong, 2}), "22!2");
}

TEST(Animation, UsesFrameDurationsAndLargeTimeSteps) {
    Animation animation =
        Animation::from_frames(
            {{parse_mask("#"), {}, 0.5}, {parse_mask("##"), {}, 0}, {parse_mask("###"), {}, 1.5}})
            .value();
    animation.advance(0.49);
    EXPECT_EQ(animation.frame(), 0);
    animation.advance(0.01);
    EXPECT_EQ(animation.frame(), 2);
    animation.advance(2e9 + 1.75);
    EXPECT_EQ(animation.frame(), 0);
    EXPECT_FALSE(animation.advance(-1));
    EXPECT_FALSE(animation.advance(NAN));
    Animation zero_duration =
        Animation::from_frames({{parse_mask("#"), {}, 0}, {parse_mask("##"), {}, 0}}).value();
    zero_duration.advance(1);
    EXPECT_EQ(zero_duration.frame(), 0);
}

TEST(Animation, CopiesShareFramesButNotPlayheads) {
    Animation first = make_four_frames({{"run", {1, 2}}, {"die", {3}, forward, 1}});
    const Animation second = first;
    first.play("run");
    first.advance(0.1);
    first.play("run");
    EXPECT_EQ(first.frame(), 2);
    EXPECT_EQ(second.frame(), 0);
    EXPECT_EQ(&first.mask(3), &second.mask(3));
    first.restart();
    EXPECT_EQ(first.frame(), 1);
    EXPECT_EQ(first.play("fly").error().message, "the animation has no clip named \"fly\"");
    EXPECT_EQ(first.clip()->name, "run");
    EXPECT_EQ(first.find_clip("die"), 1);
}

TEST(Animation, SetFrameKeepsClipThatContainsFrame) {
    Animation animation = make_four_frames({{"run", {1, 2}}});
    animation.play("run");
    animation.set_frame(2);
    animation.advance(0.1);
    EXPECT_EQ(animation.frame(), 1);
    EXPECT_FALSE(overlaps(animation.sprite(), make_pixel_sprite(3, 0)));
    animation.set_frame(3);
    EXPECT_TRUE(overlaps(animation.sprite(), make_pixel_sprite(3, 0)));
    EXPECT_EQ(animation.clip(), nullptr);
    EXPECT_FALSE(animation.set_frame(4));
    EXPECT_FALSE(animation.set_frame(-1));
    EXPECT_EQ(animation.mask(4).width(), 0);
}

TEST(Animation, RejectsInvalidFramesAndClips) {
    EXPECT_FALSE(Animation::from_frames({}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#"), {NAN, 0}}}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#"), {}, -1}}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#")}}, {{"a", {}}}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#")}}, {{"a", {1}}}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#")}}, {{"a", {0}, forward, -1}}));
    EXPECT_FALSE(Animation::from_frames({{parse_mask("#")}}, {{"a", {0}}, {"b", {0}}, {"a", {0}}}));
    EXPECT_EQ(Animation::from_frames({{parse_mask("#")}}, {{"a", {0, 3}}}).error().message,
              "clips[0].frames[1] must be in [0, 1), got 3");
}

}  // namespace
}  // namespace urto::test
