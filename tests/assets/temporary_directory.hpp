#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

#include <urto/assets.hpp>

#include "support/test_masks.hpp"

namespace urto::test {

/// A temporary directory of files for one test.
class TemporaryDirectory {
  public:
    TemporaryDirectory()
        : path_(std::filesystem::temp_directory_path() /
                ("urto-test-" + std::to_string(std::random_device{}()))) {
        std::filesystem::create_directories(path_);
    }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(const std::string& name) const {
        return path_ / std::u8string(name.begin(), name.end());
    }

    std::filesystem::path write_file(const std::string& name, const std::string& content) const {
        std::filesystem::create_directories((*this / name).parent_path());
        std::ofstream(*this / name, std::ios::binary) << content;
        return *this / name;
    }

    std::string read_file(const std::string& name) const {
        std::ifstream in(*this / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(in), {}};
    }

    /// White where the mask is solid. Elsewhere it is magenta, of the given alpha.
    std::filesystem::path write_png(const std::string& name, const Mask& mask,
                                    int alpha = 0) const {
        std::vector<std::uint8_t> pixels;
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) {
                const bool solid = mask.at(x, y);
                for (const int value : {255, solid ? 255 : 0, 255, solid ? 255 : alpha}) {
                    pixels.push_back(static_cast<std::uint8_t>(value));
                }
            }
        }
        EXPECT_TRUE(assets::save_png(write_file(name, ""), {pixels, mask.width(), mask.height()}));
        return *this / name;
    }

    std::filesystem::path write_png(const std::string& name, const char* rows,
                                    int alpha = 0) const {
        return write_png(name, parse_mask(rows), alpha);
    }

    assets::Asset load_text(const std::string& name, const std::string& content,
                            const assets::LoadOptions& options = {}) const {
        return assets::load(write_file(name, content), options).value();
    }

  private:
    std::filesystem::path path_;
};

inline bool contains(const std::string& text, const std::string& part) {
    return text.contains(part);
}

inline std::string encode_utf16(std::u16string_view units, std::endian byte_order) {
    std::string bytes;
    for (char16_t unit : units) {
        if (byte_order == std::endian::big) unit = std::byteswap(unit);
        bytes.append({static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)});
    }
    return bytes;
}

/// Replaces the first occurrence of `from`.
inline std::string replace_first(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

inline std::string format_frame(const assets::Asset& asset, const std::string& name) {
    const AtlasFrame* frame = asset.atlas.find(name);
    return frame != nullptr ? format_mask(frame->mask) : "no such frame";
}

}  // namespace urto::test
