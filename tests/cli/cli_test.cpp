#include <sys/wait.h>

#include <cstdlib>
#include <format>

#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

class Cli : public testing::Test {
  protected:
    Cli() {
        directory.write_png("bar.png", "####/....");
        directory.write_png("dot.png", "#.");
        directory.write_file("sheet.json", R"({"frames": {
          "full.png": {"frame": {"x":0,"y":0,"w":2,"h":1}, "pivot": {"x":1,"y":0},
                       "spriteSourceSize": {"x":2,"y":1}, "sourceSize": {"w":4,"h":2}},
          "bl\"ank\u001b": {"frame": {"x":0,"y":1,"w":2,"h":1}}},
          "animations": {"run": ["full.png"]}, "meta": {"image": "bar.png"}})");
    }

    /// Returns the combined standard output and standard error.
    std::string run_command(const std::string& arguments, int status = 0) const {
        const std::string command = "cd '" + (directory / "").string() +
                                    "' && '" URTO_PROGRAM "' " + arguments + " >out 2>&1";
        const int result = std::system(command.c_str());
        EXPECT_TRUE(WIFEXITED(result) && WEXITSTATUS(result) == status)
            << arguments << ": " << directory.read_file("out");
        return directory.read_file("out");
    }

    bool reports_hit(const std::string& arguments) const {
        return run_command("check " + arguments).starts_with("hit\n");
    }

    int count_pixels(const char* picture, Color color) const {
        const Mask others = assets::load_mask(directory / picture, {.key = color}).value();
        return others.width() * others.height() - others.count();
    }

    TemporaryDirectory directory;
};

TEST_F(Cli, CheckReportsTheHitTheRectangleAndTheOverlap) {
    const std::string hit = run_command("check bar.png bar.png --b-at -1,0");
    EXPECT_PRED2(contains, hit,
                 "hit\nshared rectangle  3 x 2 at 0, 0\noverlap           3 pixels\n");
    EXPECT_PRED2(contains, run_command("check bar.png bar.png --b-at 0,1"),
                 "miss: only the boxes meet");
    EXPECT_PRED2(contains, run_command("check bar.png bar.png --b-at 9,0"),
                 "miss: the boxes are apart");
    EXPECT_PRED2(contains, run_command("check bar.png dot.png --b-at 3.9,0"), "less than a pixel");
    EXPECT_PRED2(contains, run_command("check bar.png bar.png --b-at 1,0 --json"), R"({
  "hit": true,
  "shared_rect": {"x":1,"y":0,"width":3,"height":2},
  "overlap_pixels": 3,)");
}

TEST_F(Cli, CheckAppliesEveryPoseOption) {
    EXPECT_TRUE(reports_hit("bar.png dot.png --a-at 10,10 --a-angle 90 --b-at 9,13"));
    EXPECT_FALSE(reports_hit("bar.png dot.png --a-at 10,10 --a-angle 1.5708rad --b-at 12,10"));
    EXPECT_TRUE(reports_hit("bar.png dot.png --a-flip y --b-at 0,1"));
    EXPECT_TRUE(reports_hit("bar.png dot.png --a-scale -2,1 --b-at -8,0"));
    EXPECT_TRUE(reports_hit("bar.png dot.png --a-origin center --b-at -2,-1"));
    EXPECT_TRUE(reports_hit("sheet.json dot.png --a-frame full --b-at -1,1"));
    EXPECT_TRUE(reports_hit("sheet.json dot.png --a-frame 0 --a-origin 0,0 --b-at 3,1"));
    directory.write_png("keyed.png", "#.", 200);
    EXPECT_TRUE(reports_hit("keyed.png dot.png --b-at 1,0"));
    EXPECT_FALSE(reports_hit("keyed.png dot.png --b-at 1,0 --key '#FF00ff'"));
    EXPECT_FALSE(reports_hit("keyed.png dot.png --b-at 1,0 --key 250,3,255 --tolerance 5"));
    EXPECT_FALSE(reports_hit("keyed.png dot.png --b-at 1,0 --threshold 200"));
}

TEST_F(Cli, CheckHandlesExtremePoses) {
    EXPECT_PRED2(contains,
                 run_command("check bar.png bar.png --a-scale 1e12 --b-scale 1e12 --picture p.png"),
                 "not counted");
    EXPECT_PRED2(contains, run_command("check bar.png bar.png --a-at 1e12,0 --b-at 1e12,0"),
                 "4 pixels");
}

TEST_F(Cli, CheckDrawsTheResult) {
    constexpr Color red{255, 60, 60};
    constexpr Color green{60, 220, 90};
    constexpr Color yellow{255, 235, 0};
    run_command("check bar.png dot.png --picture hit.png");
    run_command("check bar.png dot.png --b-at 0,1 --picture miss.png");
    EXPECT_GT(count_pixels("hit.png", red), 1000);
    EXPECT_GE(count_pixels("hit.png", yellow), 200 * 200);
    EXPECT_GT(count_pixels("miss.png", green), 1000);
    EXPECT_EQ(count_pixels("miss.png", red) + count_pixels("miss.png", yellow), 0);
}

TEST_F(Cli, InspectListsFramesInTheirUntrimmedFrame) {
    const std::string json = run_command("inspect sheet.json --json --picture sheet.png");
    EXPECT_PRED2(contains, json,
                 R"({"name":"full.png","width":4,"height":2,"solid":2,"centroid":[3,1.5],)");
    EXPECT_PRED2(contains, json,
                 R"({"name":"bl\"ank\u001b","width":2,"height":1,"solid":0,"centroid":null,)");
    EXPECT_PRED2(contains, json, R"({"name":"run","frames":[0],)");
    EXPECT_GT(count_pixels("sheet.png", {255, 0, 170}), 500);
    EXPECT_PRED2(contains, run_command("inspect sheet.json"),
                 "note: empty, so never colliding: bl\"ank?\n");
    directory.write_png("flat.png", "#.", 255);
    EXPECT_PRED2(contains, run_command("inspect flat.png"), "no transparency");
    EXPECT_PRED2(contains, run_command("inspect bar.png --grid 1x2 --spacing 1"), "2 frames");
}

TEST_F(Cli, InspectListsAMapsLayers) {
    directory.write_file("map.tmx",
                         R"(<map tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2"
      tileheight="2"><image source="bar.png"/></tileset><layer name="walls" width="3" height="1">
      <data encoding="csv">1,0,2</data></layer></map>)");
    EXPECT_PRED2(contains, run_command("inspect map.tmx"), "walls  2      2      3 x 1 at 0, 0");
    EXPECT_PRED2(contains, run_command("inspect map.tmx --json"), R"("cells":2,)");
    EXPECT_PRED2(contains, run_command("bake map.tmx", 1), "not a map's layers");
}

TEST_F(Cli, BakeMergesFiles) {
    run_command("bake sheet.json");
    EXPECT_TRUE(assets::load(directory / "sheet.urto")->atlas ==
                assets::load(directory / "sheet.json")->atlas);
    EXPECT_PRED2(contains, run_command("bake dot.png sheet.urto -o all.urto"), "3 frames, 1 clip");
    EXPECT_EQ(assets::load(directory / "all.urto")->atlas.clips[0].frames, std::vector{1});
    EXPECT_TRUE(reports_hit("all.urto dot.png --a-frame dot --picture p.png"));
}

TEST_F(Cli, AnUnwritableStandardOutputIsAnError) {
    for (const char* redirection : {">&-", ">/dev/full"}) {
        const std::string command =
            std::format("cd '{}' && '{}' check bar.png dot.png {} 2>errors",
                        (directory / "").string(), URTO_PROGRAM, redirection);
        const int result = std::system(command.c_str());
        EXPECT_TRUE(WIFEXITED(result) && WEXITSTATUS(result) == 1) << redirection;
        EXPECT_EQ(directory.read_file("errors"), "urto: the output cannot be written\n");
    }
}

TEST_F(Cli, AGlobAfterAnOutputOptionReplacesNoImage) {
    const std::string image = directory.read_file("bar.png");
    for (const char* arguments :
         {"bake -o *.png", "inspect --picture *.png", "check dot.png --picture *.png"}) {
        EXPECT_PRED2(contains, run_command(arguments, 1), "bar.png: exists and is not a");
        EXPECT_EQ(directory.read_file("bar.png"), image);
    }
    EXPECT_PRED2(contains, run_command("inspect dot.png --picture sheet.json", 1),
                 "sheet.json: exists");
}

TEST_F(Cli, NoFileThatWasReadIsReplaced) {
    // Each is of the output's format, so only its identity protects it.
    run_command("inspect dot.png --picture Page.png");
    run_command("bake dot.png");
    std::filesystem::create_symlink("Page.png", directory / "symbolic.png");
    std::filesystem::create_hard_link(directory / "Page.png", directory / "hard.png");
    directory.write_file("1.json", R"({"frames": {}, "meta": {"image": "page.png"}})");
    directory.write_file("0.json", replace_first(directory.read_file("sheet.json"), R"("image")",
                                                 R"("related_multi_packs": ["1.json"], "image")"));
    directory.write_file(
        "set.tsx", R"(<tileset tilewidth="2" tileheight="2"><image source="page.png"/></tileset>)");
    directory.write_file(
        "map.tmx",
        R"(<map tilewidth="2" tileheight="2"><tileset firstgid="1" source="set.tsx"/>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>)");
    const std::string page = directory.read_file("Page.png");
    for (const char* arguments :
         {"inspect 0.json --picture Page.png", "inspect 0.json --picture symbolic.png",
          "check dot.png 0.json --b-frame 0 --picture hard.png", "bake 0.json -o 1.json",
          "inspect map.tmx --picture set.tsx", "inspect map.tmx --picture ./Page.png",
          "bake bar.png dot.urto -o dot.urto", "bake dot.urto"}) {
        EXPECT_PRED2(contains, run_command(arguments, 1), "is an input");
    }
    EXPECT_EQ(directory.read_file("Page.png"), page);
}

TEST_F(Cli, EarlierOutputsAndDevicesAreWritable) {
    directory.write_file("picture.png", "");
    for (int i = 0; i < 2; ++i) {
        run_command("bake sheet.json");
        run_command("inspect sheet.json --picture picture.png");
        run_command("check bar.png dot.png --picture picture.png");
    }
    run_command("bake sheet.json -o /dev/null");
    run_command("inspect dot.png --picture /dev/null");
    EXPECT_EQ(run_command("bake sheet.json -o /dev/stdout 2>summary | cat"),
              directory.read_file("sheet.urto"));
    EXPECT_PRED2(contains, directory.read_file("summary"), "2 frames, 1 clip");
}

TEST_F(Cli, IgnoreScaleKeepsPixelUnits) {
    directory.write_file("scaled.json", replace_first(directory.read_file("sheet.json"),
                                                      R"("image")", R"("scale": "2", "image")"));
    EXPECT_PRED2(contains, run_command("inspect scaled.json --json"),
                 R"("width":2,"height":1,"solid":2)");
    run_command("bake scaled.json --ignore-scale");
    EXPECT_TRUE(assets::load(directory / "scaled.urto")->atlas ==
                assets::load(directory / "sheet.json")->atlas);
}

TEST_F(Cli, SuggestsLargeOnlyForAdjustableLimits) {
    directory.write_file(
        "wide.tmx",
        R"(<map tilewidth="2" tileheight="2"><layer width="5000" height="5000"/></map>)");
    EXPECT_PRED2(contains, run_command("inspect wide.tmx", 1), "--large");
    directory.write_file("deep.json", std::string(300, '['));
    const std::string output = run_command("inspect deep.json", 1);
    EXPECT_PRED2(contains, output, "limit of 256 levels");
    EXPECT_FALSE(output.contains("--large"));
}

TEST_F(Cli, FailuresReportTheCauseAndModifyNoFile) {
    const std::string page = directory.read_file("bar.png");
    directory.write_file("old.urto", "kept");
    EXPECT_PRED2(contains, run_command("check bar.png gone.png", 1),
                 "urto: gone.png: cannot be read");
    EXPECT_PRED2(contains, run_command("check sheet.json dot.png", 1), "--a-frame");
    EXPECT_PRED2(contains, run_command("check dot.png sheet.json --b-frame 2", 1),
                 "no frame \"2\"");
    EXPECT_PRED2(contains, run_command("check dot.png dot.png --b-scale 0", 1), "scale of zero");
    EXPECT_PRED2(contains, run_command("check dot.png dot.png --b-at nan,1", 2), "--b-at");
    EXPECT_PRED2(contains, run_command("inspect dot.png --key pink", 2), "--key");
    EXPECT_PRED2(contains, run_command("inspect sheet.json --picture bar.png", 1), "is an input");
    EXPECT_PRED2(contains, run_command("bake bar.png -o ./bar.png", 1), "is an input");
    EXPECT_PRED2(contains, run_command("bake dot.png dot.png -o old.urto", 1), "also has a frame");
    EXPECT_EQ(directory.read_file("bar.png"), page);
    EXPECT_EQ(directory.read_file("old.urto"), "kept");
}

}  // namespace
}  // namespace urto::test
