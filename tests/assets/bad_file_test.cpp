#ifndef _WIN32
#include <sys/stat.h>
#endif

#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

const std::string good_json = R"({"frames": [{"filename": "a", "frame": {"x":0,"y":0,"w":2,"h":1},
  "sourceSize": {"w":3,"h":1}}], "meta": {"image": "page.png"}})";
const std::string good_xml = R"(<TextureAtlas imagePath="page.png">
  <SubTexture name="a" x="0" y="0" width="2" height="1"/></TextureAtlas>)";
const std::string good_text = "page.png\nsize: 2,1\na\n  xy: 0,0\n  size: 2,1\n  orig: 3,1\n";

std::string repeat_text(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

class BadFile : public testing::Test {
  protected:
    BadFile() { directory.write_png("page.png", "#."); }

    void expect_error(const std::string& text, const std::string& cause,
                      const assets::LoadOptions& options = {}) const {
        const auto asset = assets::load(directory.write_file("given", text), options);
        ASSERT_FALSE(asset) << text.substr(0, 300);
        EXPECT_PRED2(contains, asset.error().message, "given: ");
        EXPECT_PRED2(contains, asset.error().message, cause);
    }

    TemporaryDirectory directory;
};

TEST_F(BadFile, RejectsTruncatedFiles) {
    for (const std::string& text : {good_json, good_xml}) {
        for (std::size_t size = 1; size < text.size(); ++size) {
            expect_error(text.substr(0, size), "truncated");
        }
    }
    expect_error("", "empty");
    expect_error("page.png\nsize: 2,1\n", "truncated");
    expect_error(good_text + "b\n  xy: 0,0\n", "truncated");
    expect_error(good_text + "b\n  xy: 0,0\n  size: 1,1\n", "truncated");
    expect_error("page.png\nsize:2,1\na\nbounds:0,0,1", "not 4 numbers");
}

TEST_F(BadFile, RejectsInvalidSizes) {
    expect_error(replace_first(good_json, R"("x":0)", R"("x":1)"), "frame \"a\": the area");
    expect_error(replace_first(good_json, R"("w":2)", R"("w":-2)"), "\"w\" is -2");
    expect_error(replace_first(good_json, R"("w":2)", R"("w":4294967298)"), "4294967298");
    expect_error(replace_first(good_json, R"("w":2)", R"("w":1.5)"), "must be an integer");
    expect_error(replace_first(good_json, R"("w":2)", R"("w":"wide")"), "not a number");
    expect_error(replace_first(good_json, R"("w":3)", R"("w":20000)"), "sourceSize");
    expect_error(replace_first(good_xml, "width", "rotated='true' frameWidth='-3' width"),
                 "negative");
    expect_error(replace_first(good_xml, R"(x="0")", ""), "\"x\" is missing");
    expect_error(replace_first(good_text, "0,0", "-1,0"), "outside its 2 x 1 image");
    expect_error(replace_first(good_text, "3,1", "-3,1"), "negative");
    expect_error(replace_first(good_text, "3,1", "99999,1"), "limit");
}

TEST_F(BadFile, RejectsClipsWithMissingFrames) {
    expect_error(
        replace_first(good_json, R"("image")", R"("frameTags": [{"from":0,"to":1}], "image")"),
        "\"to\" is 1");
    expect_error(replace_first(good_json, R"("meta")", R"("animations": {"run": ["b"]}, "meta")"),
                 "no frame \"b\"");
}

TEST_F(BadFile, RejectsMissingOrCorruptImages) {
    expect_error(replace_first(good_json, "page", "gone"), "image \"gone.png\": cannot be read");
    expect_error(replace_first(good_json, "page.png", "given"), "not a PNG");
    directory.write_file("page.png", directory.read_file("page.png").substr(0, 50));
    expect_error(good_json, "page.png\": the image is truncated");
}

#ifndef _WIN32
TEST_F(BadFile, DoesNotOpenAPipe) {
    ASSERT_EQ(mkfifo((directory / "pipe.png").c_str(), 0600), 0);
    expect_error(replace_first(good_json, "page", "pipe"), "not a regular file");
}
#endif

TEST_F(BadFile, RejectsExcessiveNesting) {
    expect_error(repeat_text("[", 100000), "nesting exceeds");
    expect_error(repeat_text("{\"a\":", 100000), "nesting exceeds");
    expect_error(repeat_text("<group>", 100000) + repeat_text("</group>", 100000),
                 "nesting exceeds");
}

TEST_F(BadFile, EnforcesLimits) {
    expect_error(
        "page.png\nsize:2,1\n" + repeat_text("a\nbounds:0,0,1,1\noffsets:0,0,16384,16384\n", 9),
        "pixels in all masks");
    expect_error(good_json, "values in text", {.limits = {.text_values = 5}});
    expect_error(good_xml, "values in text", {.limits = {.text_values = 5}});
    expect_error(good_text, "bytes of text", {.limits = {.text_bytes = 5}});
    expect_error(good_text, "bytes of files", {.limits = {.file_bytes = 90}});
    expect_error(replace_first(good_json, "\"a\"", '"' + repeat_text("a", 2000) + '"'),
                 "bytes in a name");
}

TEST_F(BadFile, RejectsUnpairedSurrogates) {
    for (const char16_t* text : {u"\uFEFFz\xD83Dz", u"\uFEFFz\xDE80z", u"\uFEFFz\xD83D"}) {
        expect_error(encode_utf16(text, std::endian::little), "unpaired surrogate");
        expect_error(encode_utf16(text, std::endian::big), "unpaired surrogate");
    }
}

TEST_F(BadFile, InvalidUtf8IsReplacedInMessages) {
    // Truncated, a stray continuation byte, overlong, a surrogate, and past U+10FFFF.
    for (const char* bytes : {"\xE9", "\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        expect_error(replace_first(good_text, "\na\n", std::string("\ncaf") + bytes + "\n"),
                     "the name \"caf\xEF\xBF\xBD\" is not UTF-8");
    }
    expect_error(replace_first(good_xml, "\"2\"", "\"2\xE9\""), "\"2\xEF\xBF\xBD\", not a number");
}

TEST_F(BadFile, RejectsUnknownFormatsAndInvalidOptions) {
    expect_error("hello", "format is unknown");
    expect_error("<plist/>", "root is \"plist\"");
    expect_error("{}", "no \"frames\"");
    expect_error(R"({"frames": [], "meta": {"image": "page.png"}})", "no frames");
    expect_error(replace_first(good_text, "\na\n", "\ncaf\xE9\n"), "not UTF-8");
    expect_error(good_json, "only for a plain image", {.grid = assets::Grid{1, 1}});
    expect_error(good_json, "threshold", {.mask = {.threshold = 300}});
}

}  // namespace
}  // namespace urto::test
