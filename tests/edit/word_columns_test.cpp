#include <urto/word_columns.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>

namespace urto::test {
namespace {

TEST(WordColumns, RoundTripDropsBitsPastTheWidth) {
    std::array<std::uint64_t, 4> words{1, 0, 0, 0b11000001};
    const Mask mask = read_word_columns(words, 70, 2).value();
    EXPECT_EQ(mask.count(), 2);
    EXPECT_TRUE(mask.at(0, 0) && mask.at(64, 1));
    ASSERT_TRUE(write_word_columns(mask, words));
    EXPECT_EQ(words, (std::array<std::uint64_t, 4>{1, 0, 0, 1}));
}

TEST(WordColumns, RejectsShortBuffersAndInvalidSizes) {
    std::array<std::uint64_t, 3> words{};
    EXPECT_FALSE(read_word_columns(words, 70, 2));
    EXPECT_FALSE(read_word_columns(words, -1, 2));
    EXPECT_FALSE(write_word_columns(Mask::blank(70, 2).value(), words));
}

TEST(WordColumns, FirstOverlapSplitsBandsAtWordBoundariesOfBothMasks) {
    LazyMask a = LazyMask::blank(64, 4).value();
    a.set(40, 0, true);
    a.set(10, 3, true);
    LazyMask b(Mask::filled(200, 4).value());
    EXPECT_TRUE(find_first_overlap(a, b, {0, 0}) == (Pixel{40, 0}));
    EXPECT_TRUE(find_first_overlap(a, b, {-34, 0}) == (Pixel{10, 3}));
    EXPECT_FALSE(find_first_overlap(a, b, {41, 0}));
}

}  // namespace
}  // namespace urto::test
