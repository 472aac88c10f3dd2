#include "assets/temporary_directory.hpp"

namespace urto::test {
namespace {

TEST(SaveFile, AFailedSaveChangesNothing) {
    const TemporaryDirectory directory;
    const std::vector<std::uint8_t> pixels(7);
    EXPECT_FALSE(assets::save_png(directory.write_file("old", "kept"), {pixels, 2, 1}));
    EXPECT_FALSE(assets::save_baked(directory / "old", {{}, {{"clip", {0}}}}));
    EXPECT_FALSE(assets::save_png(directory / "missing/new.png", {pixels, 1, 1}));
    EXPECT_EQ(directory.read_file("old"), "kept");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory / ""), {}), 1);
}

TEST(SaveFile, SaveReplacesOnlyItsOwnFormat) {
    const TemporaryDirectory directory;
    const std::vector<std::uint8_t> pixels(4);
    const auto save_file = [&](const std::string& name, bool is_png) {
        return is_png ? assets::save_png(directory / name, {pixels, 1, 1})
                      : assets::save_baked(directory / name, {});
    };
    for (const bool is_png : {false, true}) {
        directory.write_file("output", "");
        ASSERT_TRUE(save_file("output", is_png));
        EXPECT_TRUE(save_file("output", is_png));
        for (const std::string& content :
             {directory.read_file("output"), std::string("URTO notes"), std::string("x")}) {
            directory.write_file("other", content);
            const Status status = save_file("other", !is_png);
            ASSERT_FALSE(status);
            EXPECT_PRED2(contains, status.error().message, "other: exists and is not a");
            EXPECT_EQ(directory.read_file("other"), content);
        }
    }
}

}  // namespace
}  // namespace urto::test
