#include <urto/overlap.hpp>

#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

const std::string xml_tileset = R"(<tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
  <image source="tiles.png"/></tileset>)";

std::string make_tmx(const std::string& layers, const std::string& tileset = xml_tileset) {
    return R"(<map orientation="orthogonal" tilewidth="2" tileheight="2">)" + tileset + layers +
           "</map>";
}

std::string make_csv_layer(int width, const std::string& cells) {
    return R"(<layer name="l" height="1" width=")" + std::to_string(width) +
           R"("><data encoding="csv">)" + cells + "</data></layer>";
}

/// What is solid at each pixel's center.
std::string rasterize_collider(Collider collider, const PixelRect& area) {
    return format_mask(Mask::from_predicate(area.width, area.height, [&](int x, int y) {
                           return overlaps(collider, Vec2{area.x + x + 0.5, area.y + y + 0.5});
                       }).value());
}

class Tiled : public testing::Test {
  protected:
    Tiled() { directory.write_png("tiles.png", "###./...."); }

    std::string rasterize_layer(const std::string& map, const PixelRect& area) const {
        return rasterize_collider(directory.load_text("map", map).layers.at(0).tiles, area);
    }

    TemporaryDirectory directory;
};

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
    const std::string json = R"({"tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 1,
      "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}], "layers": [{"type": "tilelayer",
      "width": 2, "height": 2, DATA}]})";
    const auto check = [&](const std::string& map) {
        EXPECT_EQ(rasterize_layer(map, {0, 0, 4, 4}), "##.#/..../...#/...#") << map;
    };
    const auto check_xml = [&](const std::string& data) {
        check(make_tmx(R"(<layer width="2" height="2"><data)" + data + "</data></layer>"));
    };
    check_xml(" encoding='csv'>\r\n1,2147483650,\r\n0,2684354561\r\n");
    check_xml(" encoding='base64'>AQA AAAI\r\n\tAAIAAA\nAAAAQAAoA= =");
    check_xml("><tile gid='1'/><tile gid='2147483650'/><tile/><tile gid='2684354561'/>");
    check(replace_first(json, "DATA", R"("data": [1.0, "2147483650", 0, 2684354561])"));
    for (const auto& [compression, data] : std::vector<std::pair<std::string, std::string>>{
             {"", "AQAAAAIAAIAAAAAAAQAAoA=="},
             {"", "AQAAAAIAAIAAAAAAAQAAoA"},
             {"zlib", "eJxjZGBgYGJgaABSDIwMDAsABVwBJQ"},
             {"zlib", "eJxjZGBgYGJgaABSDIwMDAsABVwBJQ=="},
             {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoAFIMjAwMCwCZgNemEAAAAA=="},
             {"zstd", "KLUv/QRYgQAAAQAAAAIAAIAAAAAAAQAAoPD0+Cg="}}) {
        check_xml(replace_first(
            replace_first(" encoding='base64' compression='$'>\n  $\n", "$", compression), "$",
            data));
        const std::string fields = R"("encoding": "base64", "compression": "$", "data": "$")";
        check(replace_first(json, "DATA",
                            replace_first(replace_first(fields, "$", compression), "$", data)));
    }
}

TEST_F(Tiled, AppliesTheDiagonalFlipFirst) {
    directory.write_png("tiles.png", "##./.../...");
    std::string cells;
    for (unsigned flags = 0; flags < 8; ++flags) cells += std::to_string(flags << 29 | 1) + ",";
    std::string map = make_tmx(make_csv_layer(8, cells));
    for (int i = 0; i < 4; ++i) map = replace_first(map, "\"2\"", "\"3\"");
    // None, D, V, DV, H, DH, HV, DHV.
    EXPECT_EQ(rasterize_layer(map, {0, 0, 24, 3}),
              "##.#.........##..#....../"
              "...#.....#.......#.....#/"
              "......##.#.........##..#");
}

TEST_F(Tiled, InfiniteMapsHaveNegativeChunksAndEmptyLayers) {
    const auto map =
        directory.load_text("map", replace_first(make_tmx(R"(<layer name="a" width="9" height="9">
      <data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">2,1</chunk></data></layer>
      <layer name="b" width="9" height="9"><data encoding="csv"/></layer>)"),
                                                 "<map", "<map infinite='1'"));
    EXPECT_EQ(rasterize_collider(map.find_layer("a")->tiles, {-4, -2, 5, 1}), "#.##.");
    EXPECT_EQ(map.find_layer("b")->tiles.cell_count(), 0);
    EXPECT_EQ(map.find_layer("c"), nullptr);
}

TEST_F(Tiled, AppliesGroupAndTilesetOffsets) {
    const auto map = directory.load_text(
        "map",
        make_tmx(R"(<group name="g" offsetx="3" visible="0"><group name="h" offsety="-1">)" +
                     replace_first(make_csv_layer(1, "2"), "><", R"( offsetx="-1"><properties>
                           <property name="solid" value="true"/></properties><)") +
                     "</group></group>",
                 replace_first(xml_tileset, "<image", R"(<tileoffset x="1" y="2"/><image)")));
    const assets::TileLayer& layer = map.layers.at(0);
    EXPECT_EQ(rasterize_collider(layer.tiles, {0, 0, 5, 2}), "...../...#.");
    EXPECT_EQ(layer.group, "g/h");
    EXPECT_FALSE(layer.visible);
    EXPECT_EQ(layer.properties.at("solid"), "true");
    EXPECT_EQ(map.atlas.frames.at(layer.frames.at(0)).name, "t/1");
}

TEST_F(Tiled, SheetsHaveMarginsSpacingAndColorKeys) {
    directory.write_png("tiles.png", "######/#..#.#/#..#../######", 255);
    const std::string tileset =
        replace_first(replace_first(xml_tileset, "name", "margin='1' spacing='1' name"), "source",
                      "trans='ff00ff' source");
    EXPECT_EQ(rasterize_layer(make_tmx(make_csv_layer(2, "1,2"), tileset), {0, 0, 4, 2}),
              "...#/....");
}

TEST_F(Tiled, CollectionTilesAlignToCellBottomOrScaleToFit) {
    directory.write_png("sets/art/tall.png", ".##/.#./.#./.##");
    const std::string tileset = R"({"type": "tileset", "tiles": [
      {"id": 7, "image": "art\/tall.png", "x": 1, "y": 0, "width": 2, "height": 4}]})";
    const std::string map =
        make_tmx(make_csv_layer(1, "12"), R"(<tileset firstgid="5" source="sets\c.tsj"/>)");
    directory.write_file("sets/c.tsj", tileset);
    EXPECT_EQ(rasterize_layer(map, {0, -2, 2, 4}), "##/#./#./##");
    const auto load_tile_bounds = [&](const std::string& fields) {
        directory.write_file("sets/c.tsj", replace_first(tileset, "{", fields));
        return directory.load_text("map", map).layers[0].tiles.sprite_at(0, 0).bounds();
    };
    EXPECT_EQ(load_tile_bounds(R"({"tilerendersize": "grid",)"), (Rect{{0, 0}, {2, 2}}));
    EXPECT_EQ(load_tile_bounds(R"({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit",)"),
              (Rect{{0.5, 0}, {1.5, 2}}));
    EXPECT_EQ(assets::load(directory / "sets/c.tsj")->atlas.frames.size(), 1);
}

TEST_F(Tiled, TileObjectsArePosedSprites) {
    directory.write_file("parts/set.tsx",
                         replace_first(replace_first(xml_tileset, "tiles.png", "../tiles.png"),
                                       "name", "objectalignment='center' name"));
    directory.write_file("parts/coin.tx", R"(<template><tileset firstgid="1" source="set.tsx"/>
      <object name="coin" type="loot" gid="2" width="4" height="4"/></template>)");
    const auto map = directory.load_text("map", make_tmx(R"(<objectgroup name="things" offsetx="1">
      <object id="1" gid="2147483650" x="0" y="2" width="4" height="2"/>
      <object id="2" gid="1" x="0" y="0" rotation="90"/><object id="3" x="1" y="1"><point/></object>
      <object id="4" template="parts/coin.tx" x="1" y="1" height="2"/></objectgroup>)"));
    ASSERT_EQ(map.objects.size(), 3);
    EXPECT_EQ(rasterize_collider(map.objects[0].sprite, {0, 0, 5, 2}), "...##/.....");
    EXPECT_EQ(rasterize_collider(map.objects[1].sprite, {0, 0, 5, 2}), "..#../..#..");
    EXPECT_EQ(rasterize_collider(map.objects[2].sprite, {0, 0, 5, 2}), "##.../.....");
    EXPECT_EQ(map.objects[2].name + map.objects[2].type + map.objects[2].layer, "coinlootthings");
}

TEST_F(Tiled, BadMapsNameTheCause) {
    directory.write_file("loop.tsx", R"(<tileset source="loop.tsx"/>)");
    directory.write_file("loop.tx", R"(<template><object template="loop.tx"/></template>)");
    const auto make_compressed_map = [](const char* side, const char* compression,
                                        const char* data) {
        std::string layer =
            "<layer width='$' height='$'><data encoding='base64' compression='$'>$</data></layer>";
        for (const char* part : {side, side, compression, data})
            layer = replace_first(layer, "$", part);
        return make_tmx(layer);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {replace_first(make_tmx(""), "orthogonal", "isometric"), "isometric"},
        {replace_first(make_tmx(""), "tiles.png", "gone.png"), "gone.png"},
        {make_tmx(make_csv_layer(2, "1")), "has 1 cells, but its size requires 2"},
        {make_tmx(make_csv_layer(1, "1,1")), "more than its 1"},
        {make_tmx(make_csv_layer(1, "3")), "has no tile 2"},
        {make_tmx(make_csv_layer(1, "one")), "not a number"},
        {make_tmx(make_csv_layer(1, "4294967296")), "4294967296"},
        {make_tmx(make_csv_layer(-1, "")), "\"width\" is -1"},
        {make_tmx(make_csv_layer(1, "1"), ""), "no tileset"},
        {make_tmx("", "<tileset firstgid='1' source='loop.tsx'/>"), "circular"},
        {make_tmx("", "<tileset firstgid='1' source='map.tmx'/>"), "not a tileset"},
        {make_tmx("<objectgroup><object template='loop.tx'/></objectgroup>"), "circular"},
        {make_compressed_map("1", "zlib", "eJxjZGBgYGJgaABSDIwMDAsABVwBJQ=="), "more than its 1"},
        {make_compressed_map("1", "zstd", "KLUv/QRYgQAAAQAAAAIAAIAAAAAAAQAAoPD0+Cg="),
         "more than its 1"},
        {make_compressed_map("2", "zlib", "eJxjZGBgYGJgaABSDIwMDAs="), "corrupt or truncated"},
        {make_compressed_map("2", "lzma", "AAAA"), "lzma"},
        {make_compressed_map("2", "", "A*AA"), "base64"},
        {make_compressed_map("1", "", "AQ{AAAA=="), "not valid base64"},
        {make_compressed_map("1", "",
                             "AQ\xC3\xA9"
                             "AAAA=="),
         "not valid base64"},
        {make_compressed_map("1", "", "AAA"), "has 0 cells"},
        {make_compressed_map("1", "", ""), "has 0 cells"},
        {make_compressed_map("100000", "zlib", "AAAA"), "limit of 16777216 cells"},
    };
    for (const auto& [text, cause] : cases) {
        const auto map = assets::load(directory.write_file("map.tmx", text));
        ASSERT_FALSE(map) << text;
        EXPECT_PRED2(contains, map.error().message, "map.tmx: ");
        EXPECT_PRED2(contains, map.error().message, cause);
    }
}

}  // namespace
}  // namespace urto::test
