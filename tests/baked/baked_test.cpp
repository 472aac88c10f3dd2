#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include <urto/baked.hpp>
#include <urto/overlap.hpp>

#include "support/test_masks.hpp"

namespace urto::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// The contents of tests/baked/version1.urto.
Atlas make_sample_atlas() {
    const Mask hook = parse_mask("###/#..");
    const Mask fine = parse_mask("#........#/#........#/.########.")
                          .with_frame({{{-1, -2}, {7, 3}}, {0.5, 1}, 0.25})
                          .value();
    return {{{"hook", hook}, {"h\xC3\xA9ros", fine, {2, 1.5}, 0.25}, {"again", hook, {}, 0.25}, {}},
            {{"idle", {0, 2, 0}}, {"swing", {1}, PlayDirection::ping_pong_reverse, 300}}};
}

Bytes read_version_1_file() {
    std::ifstream in(URTO_SOURCE_DIR "/tests/baked/version1.urto", std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

/// Adds a header and a checksum, computed bit by bit, to `body`.
Bytes wrap_body(const Bytes& body, std::uint8_t version = 1) {
    Bytes file{'U', 'R', 'T', 'O', version, 0, 0, 0};
    const auto append = [&](std::size_t value) {
        for (int i = 0; i < 4; ++i) file.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    };
    append(body.size() + 16);
    for (const std::uint8_t byte : body) file.push_back(byte);
    std::uint32_t crc = ~0U;
    for (const std::uint8_t byte : file) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc % 2 == 1 ? crc / 2 ^ 0xEDB88320U : crc / 2;
    }
    append(~crc);
    return file;
}

TEST(Baked, ReadsAndWritesTheVersion1File) {
    EXPECT_TRUE(read_baked(read_version_1_file()).value() == make_sample_atlas());
    EXPECT_EQ(write_baked(make_sample_atlas()).value(), read_version_1_file());
}

TEST(Baked, MatchesTheExampleInTheDocs) {
    const Bytes file = wrap_body({1, 1, 'a', 0, 3, 2, 0, 2, 7, 6, 0});
    const Atlas atlas{{{"a", parse_mask("###/#..")}}};
    EXPECT_EQ(write_baked(atlas).value(), file);
    EXPECT_TRUE(read_baked(file).value() == atlas);
}

TEST(Baked, RandomMasksRoundTrip) {
    Random random(6);
    Atlas atlas;
    for (int i = 0; i < 200; ++i) {
        atlas.frames.push_back({std::to_string(i), generate_random_mask(random, 200),
                                random.point(50), random.chance(0.5) ? 0.1 : random.uniform(0, 1)});
    }
    for (const Pixel size : {Pixel{0, 0}, {0, 9}, {9, 0}, {64, 3}, {65, 3}, {16384, 2}}) {
        atlas.frames.push_back({"blank", Mask::blank(size.x, size.y).value()});
        atlas.frames.push_back({"filled", Mask::filled(size.x, size.y).value()});
    }
    const Atlas loaded = read_baked(write_baked(atlas).value()).value();
    ASSERT_TRUE(loaded == atlas);
    for (std::size_t i = 0; i < 200; ++i) {
        const Mask &before = atlas.frames[i].mask, &after = loaded.frames[i].mask;
        EXPECT_EQ(after.solid_bounds(), before.solid_bounds());
        const Pose pose = generate_random_pose(random, before);
        for (int trial = 0; trial < 20; ++trial) {
            const Sprite other = Sprite(atlas.frames[i + 1].mask).moved(random.point(60));
            EXPECT_EQ(overlaps(Sprite(after, pose), other), overlaps(Sprite(before, pose), other));
        }
    }
}

TEST(Baked, IsCompactAndStoresARepeatedMaskOnce) {
    const Mask disc = Mask::from_shape(512, 512, Circle{{256, 256}, 250}).value();
    const std::size_t one = write_baked({{{"a", disc}}}).value().size();
    EXPECT_LT(one, 512 * 512 / 8 / 10);
    EXPECT_LT(write_baked({{{"a", disc}, {"b", disc}}}).value().size(), one + 8);
}

TEST(Baked, AnimationRoundTrips) {
    const Animation walk =
        Animation::from_frames({{parse_mask("#."), {1, 0}, 0.5}, {parse_mask(".#")}},
                               {{"back", {1, 0}}})
            .value();
    const Atlas atlas = read_baked(write_baked(Atlas::from_animation(walk)).value()).value();
    EXPECT_EQ(format_mask(atlas.find("1")->mask), ".#");
    EXPECT_EQ(atlas.find("2"), nullptr);
    Animation loaded = atlas.animation().value();
    ASSERT_TRUE(loaded.play("back"));
    EXPECT_EQ(format_mask(loaded.mask()), ".#");
    EXPECT_EQ(loaded.origin(0), (Vec2{1, 0}));
    EXPECT_EQ(loaded.duration(0), 0.5);
}

TEST(Baked, DetectsEveryTruncationAndBitFlip) {
    const Bytes file = read_version_1_file();
    ASSERT_FALSE(file.empty());
    for (std::size_t size = 0; size < file.size(); ++size) {
        const auto truncated = read_baked(std::span(file).first(size));
        ASSERT_FALSE(truncated);
        EXPECT_EQ(truncated.error().message.contains("truncated"), size >= 4);
    }
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
        Bytes changed = file;
        changed[bit / 8] ^= 1U << (bit % 8);
        EXPECT_FALSE(read_baked(changed));
    }
}

TEST(Baked, RejectsNewerVersion) {
    const Error error = read_baked(wrap_body({0, 0}, 2)).error();
    EXPECT_EQ(error.code, ErrorCode::unsupported);
    EXPECT_NE(error.message.find("version 2"), std::string::npos);
}

TEST(Baked, RejectsInvalidBodyWithValidChecksum) {
    ASSERT_TRUE(read_baked(wrap_body({0, 0})));
    const std::vector<Bytes> bodies{
        {0, 0, 0},                                         // Trailing bytes.
        {0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0},                 // Too many frames.
        {1, 0, 4, 0, 0},                                   // Repeats its own mask.
        {1, 0, 16, 0, 0, 0},                               // An unknown flag.
        {1, 0, 0, 0x81, 0x80, 1, 0, 0},                    // 16385 wide.
        {1, 0, 0, 8, 1, 0, 2, 1, 1, 0},                    // A run past the end.
        {1, 0, 0, 8, 1, 0, 0, 1, 0, 0},                    // An empty run.
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1},                 // A clip of a missing frame.
        {1, 0, 0, 0, 0, 1, 0, 4, 0, 1, 0},                 // An unknown direction.
        {1, 0, 2, 0, 0, 0, 0, 0, 0, 0xF8, 0x7F, 0, 0, 0},  // A NaN duration.
    };
    for (const Bytes& body : bodies) {
        EXPECT_EQ(read_baked(wrap_body(body)).error().code, ErrorCode::bad_data);
    }
}

TEST(Baked, IgnoresBitsPastTheWidth) {
    const Atlas atlas = read_baked(wrap_body({1, 0, 0, 3, 1, 0, 1, 0xFF, 0})).value();
    EXPECT_TRUE(atlas.frames[0].mask == parse_mask("###"));
}

TEST(Baked, RejectsFileOverPixelLimit) {
    Bytes body{100, 0, 0, 0x80, 0x80, 1, 0x80, 0x80, 1, 0x80, 0x80, 0x80, 0x10, 0};
    for (int i = 1; i < 100; ++i) {
        for (const int byte : {0, 4, 0}) body.push_back(byte);
    }
    body.push_back(0);
    EXPECT_EQ(read_baked(wrap_body(body)).error().code, ErrorCode::too_large);
}

TEST(Baked, WriteRejectsInvalidAtlas) {
    EXPECT_FALSE(write_baked({{{"a", parse_mask("#"), {}, -1}}}));
    EXPECT_FALSE(write_baked({{{"a", parse_mask("#")}}, {{"clip", {1}}}}));
    EXPECT_FALSE(write_baked({{{"a", parse_mask("#")}}, {{"clip", {}}}}));
}

}  // namespace
}  // namespace urto::test
