#include <urto/overlap.hpp>

#include "assets/atlas/hook_atlas.hpp"
#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

using assets::Asset;

TEST(JsonAtlas, UnrotatesFramesAndExcludesNeighbors) {
    const TemporaryDirectory directory;
    directory.write_png("page.png", hook_page);
    const Asset asset = directory.load_text("a.json", hash_atlas);
    EXPECT_EQ(asset.format, assets::Format::texture_packer);
    EXPECT_EQ(format_frame(asset, "hook"), hook);
    EXPECT_EQ(asset.atlas.frames[0].origin, (Vec2{2, 3}));
    const Sprite flipped(asset.atlas.frames[0].mask, Pose{.flip_x = true});
    EXPECT_TRUE(overlaps(flipped, make_pixel_sprite(0, 0)));
    EXPECT_FALSE(overlaps(flipped, make_pixel_sprite(3, 0)));
}

TEST(JsonAtlas, TrianglesExcludeNeighborPixels) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", "####/####/####");
    const std::string text = R"({"frames": [{"filename": "a", "frame": {"x":1,"y":0,"w":3,"h":3},
      "rotated": false, "verticesUV": [[1,0],[4.2,0],[1,3.2]], "triangles": [[0,1,2]]}]})";
    EXPECT_EQ(format_frame(directory.load_text("a.json", text), "a"), "###/##./#..");
    EXPECT_EQ(
        format_frame(directory.load_text("a.json", replace_first(text, "false", "true")), "a"),
        "#../##./###");
}

TEST(JsonAtlas, MergesMultiPacks) {
    const TemporaryDirectory directory;
    directory.write_png("0.png", "#.");
    directory.write_png("1.png", ".#");
    const std::string rect = R"("frame": {"x":0,"y":0,"w":2,"h":1})";
    directory.write_file("1.json",
                         R"({"frames": {"b": {)" + rect + R"(}}, "animations": {"run": ["b","a"]},
      "meta": {"image": "1.png", "related_multi_packs": ["0.json", "./1.json"]}})");
    const Asset pixi = directory.load_text("0.json", R"({"frames": {"a": {)" + rect + R"(}},
      "animations": {"run": ["b","a"]}, "meta": {"image": "0.png", "related_multi_packs": ["1.json"]}})");
    const Asset phaser = directory.load_text(
        "all.json", R"({"textures": [{"image": "0.png", "frames": [{"filename": "a", )" + rect +
                        R"(}]}, {"image": "1.png", "frames": [{"filename": "b", )" + rect +
                        "}]}]}");
    EXPECT_EQ(format_frame(pixi, "a") + format_frame(pixi, "b"), "#..#");
    EXPECT_TRUE(pixi.atlas.frames == phaser.atlas.frames);
    EXPECT_TRUE((pixi.atlas.clips == std::vector<Clip>{{"run", {1, 0}}}));
}

TEST(JsonAtlas, AsepriteKeepsOrderTagsDurationsAndSlicePivots) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", "####/##.#/####");
    const std::string padded = R"({"frame": {"x":0,"y":0,"w":4,"h":3}, "duration": 250,
      "spriteSourceSize": {"x":1,"y":0,"w":2,"h":1}, "sourceSize": {"w":3,"h":1}})";
    const Asset asset =
        directory.load_text("a.json", R"({"frames": {"9": )" + padded + R"(, "10": )" + padded +
                                          R"(, "11": )" + padded + R"(},
      "meta": {"app": "https://www.aseprite.org/", "frameTags": [
        {"name": "fall", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "2"},
        {"name": "fall", "from": 0, "to": 0, "direction": "reverse"}],
      "slices": [{"keys": [{"frame": 0, "bounds": {"x":9,"y":9,"w":1,"h":1}}]},
        {"keys": [{"frame": 0, "bounds": {"x":1,"y":2,"w":1,"h":1}, "pivot": {"x":1,"y":-1}},
                  {"frame": 2, "bounds": {"x":0,"y":0,"w":0,"h":0}, "pivot": {"x":5,"y":5}}]}]}})");
    EXPECT_EQ(asset.format, assets::Format::aseprite);
    EXPECT_TRUE((asset.atlas.frames[1] == AtlasFrame{"10", parse_mask(".#."), {2, 1}, 0.25}));
    EXPECT_EQ(asset.atlas.frames[2].origin, Vec2{});
    EXPECT_TRUE((asset.atlas.clips ==
                 std::vector<Clip>{{"fall", {1, 2}, PlayDirection::ping_pong_reverse, 2},
                                   {"fall#2", {0}, PlayDirection::reverse}}));
    EXPECT_TRUE(asset.atlas.animation());
}

TEST(JsonAtlas, RestoresAsepriteFrameOrderFromSortedKeys) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", "#.");
    const std::string text = R"({"frames": {"a 10.ase": {"frame": {"x":0,"y":0,"w":1,"h":1}},
      "a 9.ase": {"frame": {"x":1,"y":0,"w":1,"h":1}}}, "meta": {"frameTags": []}})";
    EXPECT_EQ(directory.load_text("a.json", text).atlas.frames[0].name, "a 9.ase");
    EXPECT_EQ(
        directory.load_text("a.json", replace_first(text, "a 10", "b 10")).atlas.frames[0].name,
        "b 10.ase");
}

}  // namespace
}  // namespace urto::test
