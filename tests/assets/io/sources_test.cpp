#include "assets/atlas/hook_atlas.hpp"
#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

using assets::Asset;

TEST(AssetSources, ToleratesEncodingAndPathVariants) {
    const TemporaryDirectory directory;
    directory.write_png("page.png", hook_page);
    directory.write_png("My Art/p\xC3\xA1gina.PNG", hook_page);
    std::string utf16 = "\xFF\xFE";
    for (const char c : hash_atlas) utf16.append({c, '\0'});
    for (const std::string& text :
         {"\xEF\xBB\xBF" + replace_first(hash_atlas, "\n", "\r\n"), utf16, "// mine\n" + hash_atlas,
          replace_first(hash_atlas, R"("w":3,"h":2)", R"("w":"3","h":2.0)"),
          replace_first(hash_atlas, "true", "\"True\""),
          replace_first(hash_atlas, "page", R"(D:\\work\\page)"),
          replace_first(hash_atlas, "page", "elsewhere/page"),
          replace_first(hash_atlas, "page", "my art\\\\p\xC3\xA1gina")}) {
        EXPECT_EQ(format_frame(directory.load_text("Mine.JSON", text), "hook"), hook) << text;
    }
}

TEST(AssetSources, DecodesUtf16InBothByteOrders) {
    const TemporaryDirectory directory;
    directory.write_png("page.png", "#.");
    const std::u16string text = u"\uFEFFpage.png\nsize:2,1\n\u00E9\U0001F680\nbounds:0,0,2,1\n";
    for (const std::endian byte_order : {std::endian::little, std::endian::big}) {
        for (const char* odd_trailing_byte : {"", "\n"}) {
            const assets::Asset asset = directory.load_text(
                "sheet.atlas", encode_utf16(text, byte_order) + odd_trailing_byte);
            EXPECT_EQ(format_frame(asset, "\xC3\xA9\xF0\x9F\x9A\x80"), "#.");
        }
    }
}

TEST(AssetSources, LoadsFromMemoryThroughACallback) {
    const TemporaryDirectory directory;
    directory.write_png("page.png", hook_page);
    const auto to_bytes = [](const std::string& text) {
        return std::vector<std::uint8_t>(text.begin(), text.end());
    };
    std::vector<std::string> requested_paths;
    const auto read = [&](const std::string& path) {
        requested_paths.push_back(path);
        return to_bytes(directory.read_file("page.png"));
    };
    Pixel progress;
    const auto bytes = to_bytes(replace_first(hash_atlas, "page", "../images/page"));
    const Asset asset =
        assets::load("pak/data/a.json", bytes, read,
                     {.keep_images = true, .progress = [&](int a, int b) { progress = {a, b}; }})
            .value();
    EXPECT_EQ(format_frame(asset, "hook"), hook);
    EXPECT_EQ(requested_paths, std::vector<std::string>{"pak/images/page.png"});
    EXPECT_EQ(asset.pages[0].image.pixels.size(), 36);
    EXPECT_EQ(progress, (Pixel{1, 1}));
    EXPECT_EQ(assets::load("a.json", bytes, {}).error().code, ErrorCode::io);

    ASSERT_TRUE(assets::save_baked(directory / "a.urto", asset.atlas));
    EXPECT_TRUE(assets::load(directory / "a.urto")->atlas == asset.atlas);
}

TEST(AssetSources, ReadsNoFileAfterTheFirstError) {
    const std::string text =
        R"(<map tilewidth="0" tileheight="x"><tileset firstgid="1" source="a.tsx"/></map>)";
    int read_count = 0;
    const auto read = [&](const std::string&) {
        ++read_count;
        return std::vector<std::uint8_t>();
    };
    const auto map = assets::load("map", std::vector<std::uint8_t>(text.begin(), text.end()), read);
    EXPECT_EQ(map.error().message,
              R"(map: "tilewidth" is 0, but must be an integer from 1 to 16384)");
    EXPECT_EQ(read_count, 0);
}

}  // namespace
}  // namespace urto::test
