#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

Result<assets::Image> decode(const std::string& bytes) {
    return assets::decode_image(
        {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

std::string set_png_header_size(std::string png, int width, int height) {
    for (std::size_t i = 0; i < 4; ++i) {
        png[16 + i] = static_cast<char>(width >> (24 - 8 * i));
        png[20 + i] = static_cast<char>(height >> (24 - 8 * i));
    }
    return png;
}

TEST(ImageFile, SavesAndLoads) {
    const TemporaryDirectory directory;
    const auto path = directory.write_png("caf\xC3\xA9 1.PNG", "#../.##", 100);
    const assets::Image image = assets::load_image(path).value();
    EXPECT_EQ((Pixel{image.width, image.height}), (Pixel{3, 2}));
    EXPECT_EQ(image.pixels[7], 100);
    EXPECT_EQ(format_mask(assets::load_mask(path).value()), "###/###");
    EXPECT_EQ(format_mask(assets::load_mask(path, {.threshold = 100}).value()), "#../.##");
    EXPECT_EQ(format_mask(assets::load_mask(path, {.key = Color{255, 0, 255}}).value()), "#../.##");
}

TEST(ImageFile, DetectsTruncationInEveryFormat) {
    for (const char* name : {"page.png", "page.bmp", "page.tga", "page.jpg", "progressive.jpg"}) {
        std::ifstream in(URTO_SOURCE_DIR "/fuzz/seeds/image/" + std::string(name),
                         std::ios::binary);
        const std::string file(std::istreambuf_iterator<char>(in), {});
        ASSERT_TRUE(decode(file)) << name;
        // A TGA ends with a footer that holds no pixels.
        const std::size_t needed = file.size() - (contains(name, "tga") ? 26 : 0);
        for (std::size_t size = 0; size < needed; ++size) {
            EXPECT_FALSE(decode(file.substr(0, size))) << name << " truncated to " << size;
        }
    }
}

TEST(ImageFile, RejectsDecompressionBombs) {
    const TemporaryDirectory directory;
    directory.write_png("a.png", Mask::blank(512, 512).value());
    const std::string png = directory.read_file("a.png");
    for (const int side : {9000, 20000, 2000000000}) {
        const Error error = decode(set_png_header_size(png, side, side)).error();
        EXPECT_EQ(error.code, ErrorCode::too_large);
        EXPECT_TRUE(contains(error.message, std::to_string(side))) << error.message;
    }
    std::string deep = set_png_header_size(png, 8192, 8192);
    deep[24] = 16;
    EXPECT_PRED2(contains, decode(deep).error().message, "16 bits");
    EXPECT_TRUE(
        contains(decode(set_png_header_size(png, 1, 1)).error().message, "decompresses to more"));
}

TEST(ImageFile, RejectsOversizedJpegHuffmanTable) {
    const std::string jpeg = std::string("\xFF\xD8\xFF\xC4\0\x13\0", 7) + std::string(16, '\xF0');
    EXPECT_PRED2(contains, decode(jpeg).error().message, "Huffman");
}

TEST(ImageFile, ErrorsNameTheFileAndTheCause) {
    const TemporaryDirectory directory;
    const auto message = [](const auto& path) { return assets::load_mask(path).error().message; };
    EXPECT_TRUE(contains(message(directory / "none.png"), "none.png: cannot be read"));
    EXPECT_TRUE(contains(message(directory.write_file("a.png", "")), "a.png: the file is empty"));
    EXPECT_TRUE(contains(message(directory.write_file("b.png", "hello")), "b.png: not a PNG"));
    EXPECT_TRUE(contains(message(directory.write_file("c.png", "RIFF1234WEBPVP8L")), "WebP"));
    EXPECT_TRUE(contains(message(directory / ""), "is a directory"));
    EXPECT_EQ(assets::load_image(directory.write_png("d.png", "#"), {.file_bytes = 9}).error().code,
              ErrorCode::too_large);
}

TEST(ImageFile, UndrawnGifPixelsAreTransparent) {
    using namespace std::string_literals;
    const std::string transparency_extension = "\x21\xF9\x04\x01\0\0\x01\0"s;
    for (const char background_index : {'\0', '\1'}) {
        for (const std::string& extension : {""s, transparency_extension}) {
            // A 3 x 2 logical screen with two colors, and a 1 x 1 frame at (1, 1).
            std::string gif = "GIF89a\x03\0\x02\0\x80"s;
            gif.append(1, background_index).append("\0\xFF\0\0\0\xFF\0"s).append(extension);
            gif += "\x2C\x01\0\x01\0\x01\0\x01\0\0\x02\x02\x44\x01\0\x3B"s;
            const assets::Image image = decode(gif).value();
            EXPECT_EQ(format_mask(Mask::from_image(image.view()).value()), ".../.#.");
        }
    }
}

}  // namespace
}  // namespace urto::test
