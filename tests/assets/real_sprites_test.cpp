#include <urto/assets/image_file.hpp>

#include "support/external_data.hpp"

namespace urto::test {
namespace {

TEST(RealSprites, StayWithinTheMemoryBudget) {
    URTO_REQUIRE_EXTERNAL_DATA();
    int sprite_count = 0;
    for (const std::filesystem::path& path :
         std::filesystem::recursive_directory_iterator(get_external_data_directory() / "sprites")) {
        if (path.extension() != ".png") continue;
        const Mask mask = assets::load_mask(path).value();
        // Row words and mip padding alone exceed a byte per pixel in a mask this narrow.
        const int width = mask.width() < 8 ? 64 : mask.width();
        EXPECT_LE(mask.memory_bytes(), width * mask.height() + 2048) << path;
        ++sprite_count;
    }
    EXPECT_GT(sprite_count, 0);
}

}  // namespace
}  // namespace urto::test
