#include <algorithm>
#include <array>

#include <urto/overlap.hpp>

#include "assets/temporary_directory.hpp"
#include "support/external_data.hpp"

namespace urto::test {
namespace {

namespace fs = std::filesystem;

assets::Asset load_export(const std::string& path, const assets::LoadOptions& options = {}) {
    return assets::load(get_external_data_directory() / "atlases" / path, options).value();
}

TEST(RealExports, EveryAtlasAndMapLoadsAndBakes) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const std::vector<fs::path> extensions{".json", ".xml", ".atlas", ".tmx", ".tmj", ".tsx"};
    int loaded = 0;
    for (const fs::path& path :
         fs::recursive_directory_iterator(get_external_data_directory() / "atlases")) {
        if (std::ranges::count(extensions, path.extension()) == 0) continue;
        const auto asset = assets::load(path);
        ASSERT_TRUE(asset) << asset.error().message;
        EXPECT_TRUE(read_baked(write_baked(asset->atlas).value()).value() == asset->atlas) << path;
        EXPECT_TRUE(asset->atlas.animation()) << path;
        ++loaded;
    }
    EXPECT_GE(loaded, 33);
}

TEST(RealExports, FramesMatchTheirLooseImages) {
    URTO_REQUIRE_EXTERNAL_DATA();
    for (const char* file : {"texturepacker/runner/atlas.json", "texturepacker/emoji/emoji.json",
                             "starling/kenney-planes/planes.xml"}) {
        const fs::path loose =
            (get_external_data_directory() / "atlases" / file).parent_path() / "loose";
        for (const int threshold : {0, 127}) {
            const auto asset = load_export(file, {.mask = {threshold}});
            for (const AtlasFrame& frame : asset.atlas.frames) {
                const fs::path image = (loose / frame.name).replace_extension(".png");
                EXPECT_TRUE(frame.mask == assets::load_mask(image, {threshold}).value()) << image;
            }
        }
    }
}

TEST(RealExports, ThePalettePageIsWithinItsErrorOfTheLooseImages) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const auto asset = load_export("starling/kenney-space/sheet.xml", {.mask = {127}});
    const fs::path loose = get_external_data_directory() / "atlases/starling/kenney-space/loose";
    for (const fs::path& path : fs::recursive_directory_iterator(loose)) {
        if (path.extension() != ".png") continue;
        const AtlasFrame* frame = asset.atlas.find(path.filename().string());
        ASSERT_NE(frame, nullptr) << path;
        const assets::Image image = assets::load_image(path).value();
        for (int i = 0; i < image.width * image.height; ++i) {
            const int alpha = image.pixels[4 * i + 3];
            if (std::abs(alpha - 127) <= 35) continue;
            ASSERT_EQ(frame->mask.at(i % image.width, i / image.width), alpha > 127) << path;
        }
    }
}

TEST(RealExports, EquivalentExportsGiveTheSameMasks) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const auto expect_same = [](const char* first, const char* second, const MaskOptions& mask) {
        const Atlas a = load_export(first, {mask}).atlas;
        const Atlas b = load_export(second, {mask}).atlas;
        ASSERT_EQ(a.frames.size(), b.frames.size());
        for (const AtlasFrame& frame : a.frames) {
            const AtlasFrame* other = b.find(frame.name.substr(0, frame.name.find(".png")));
            ASSERT_NE(other, nullptr) << frame.name;
            EXPECT_TRUE(frame.mask == other->mask) << first << ' ' << frame.name;
            EXPECT_GT(frame.mask.count(), 0);
        }
    };
    const char* untrimmed = "libgdx/robot-untrimmed/SinglePageAtlasMap.atlas";
    expect_same("libgdx/robot-old/MultipleTrimmedPageAtlasMap.atlas", untrimmed, {});
    expect_same("libgdx/robot-new/SingleTrimmedPageAtlasMap.atlas", untrimmed, {});
    // The digits are opaque, so only their colors show their orientation.
    const MaskOptions light{.key = Color{}, .tolerance = 127};
    const char* starling = "starling/digits/atlas-test.xml";
    expect_same("texturepacker/digits/atlas-test.json", starling, light);
    expect_same("libgdx/digits/atlas-test-spine.atlas.txt", starling, light);
}

/// Every filled cell, with the name of its tile and its flips.
std::string format_cells(const assets::Asset& map) {
    std::string text;
    for (const assets::TileLayer& layer : map.layers) {
        for (const Pixel cell : layer.tiles.cells_in(layer.tiles.bounds())) {
            const Tile tile = layer.tiles.tile_at(cell.x, cell.y);
            text += map.atlas.frames[layer.frames[tile.id - 1]].name;
            for (const int value :
                 std::array<int, 5>{cell.x, cell.y, tile.flip_x, tile.flip_y, tile.flip_diagonal}) {
                text.append(" ").append(std::to_string(value));
            }
        }
    }
    return text;
}

TEST(RealExports, OneMapInEveryEncodingHasTheSameCells) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const std::string city = format_cells(load_export("tiled/city/example-city.json"));
    EXPECT_FALSE(city.empty());
    for (const std::string kind :
         {"base64", "external-tsx", "gzip", "infinite-base64-compressed", "zlib", "zstd"}) {
        EXPECT_TRUE(format_cells(load_export("tiled/city/example-city-" + kind + ".tmx")) == city)
            << kind;
    }
    const auto infinite = load_export("tiled/infinite/orthogonal-infinite.tmx");
    EXPECT_EQ(infinite.layers[0].tiles.cell_bounds().x, -36);
    EXPECT_TRUE(format_cells(load_export("tiled/infinite/orthogonal-infinite.tmj")) ==
                format_cells(infinite));
}

TEST(RealExports, FlippedTilesMatchAnotherProgramsRendering) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const auto picture = assets::load_image(get_external_data_directory() /
                                            "atlases/tiled/flips/rendered_with_flip.png")
                             .value();
    // Keying out one of the tile's four colors at a time shows where that color went.
    for (const Pixel quarter : {Pixel{4, 4}, {12, 4}, {4, 12}, {12, 12}}) {
        const std::uint8_t* rgba = &picture.pixels[4 * (quarter.y * picture.width + quarter.x)];
        const MaskOptions keyed{.key = Color{rgba[0], rgba[1], rgba[2]}};
        const Mask expected = Mask::from_image(picture.view(), keyed).value();
        const auto map = load_export("tiled/flips/8_tiles-flips.tmx", {keyed});
        const auto drawn = Mask::from_predicate(64, 32, [&](int x, int y) {
            return overlaps(map.layers[0].tiles, Vec2{x + 0.5, y + 0.5});
        });
        EXPECT_EQ(format_mask(*drawn), format_mask(expected));
    }
}

TEST(RealExports, SplitsGridSheets) {
    URTO_REQUIRE_EXTERNAL_DATA();
    const auto frames = [](const std::string& file, const assets::Grid& grid) {
        return load_export("grid/" + file, {.grid = grid}).atlas.frames.size();
    };
    EXPECT_EQ(frames("kenney-roguelike-city/roguelikeCity_transparent.png", {16, 16, 0, 1}),
              37 * 28);
    EXPECT_EQ(frames("kenney-pixel-platformer/spritesheet.png", {21, 21, 2, 2}), 30 * 30);
    EXPECT_EQ(frames("industrial-player/0x72-industrial-player-32px-extruded.png", {32, 32, 1, 2}),
              32);
}

TEST(RealExports, DecodesPngSuite) {
    URTO_REQUIRE_EXTERNAL_DATA();
    int loaded = 0;
    for (const fs::path& path :
         fs::directory_iterator(get_external_data_directory() / "pngsuite")) {
        if (path.extension() != ".png") continue;
        const auto asset = assets::load(path);
        ASSERT_TRUE(asset) << asset.error().message;
        ++loaded;
    }
    EXPECT_EQ(loaded, 161);
    EXPECT_EQ(assets::load_mask(get_external_data_directory() / "pngsuite/tbbn0g04.png")->count(),
              1024 - 464);
    EXPECT_EQ(assets::load_mask(get_external_data_directory() / "pngsuite/tbwn0g16.png")->count(),
              1024 - 453);
}

}  // namespace
}  // namespace urto::test
