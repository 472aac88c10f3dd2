#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <string>

#include "base/errors.hpp"

namespace urto::test {
namespace {

using Limits = std::numeric_limits<double>;

std::string format_argument(detail::FormatArg argument) {
    return detail::invalid_argument_error("{}", {argument}).message;
}

TEST(ErrorMessage, FormatsDoublesToNineSignificantDigits) {
    EXPECT_EQ(format_argument(1.0), "1");
    EXPECT_EQ(format_argument(100.0), "100");
    EXPECT_EQ(format_argument(-3.5), "-3.5");
    EXPECT_EQ(format_argument(0.1), "0.1");
    EXPECT_EQ(format_argument(2.0 / 3), "0.666666667");
    EXPECT_EQ(format_argument(123456789.4), "123456789");
}

TEST(ErrorMessage, RoundingCarriesIntoTheNextPowerOfTen) {
    EXPECT_EQ(format_argument(0.9999999999), "1");
    EXPECT_EQ(format_argument(99.99999999), "100");
    EXPECT_EQ(format_argument(999999999.9), "1e9");
    EXPECT_EQ(format_argument(9.99999999), "9.99999999");
}

TEST(ErrorMessage, UsesAnExponentForVeryLargeAndSmallDoubles) {
    EXPECT_EQ(format_argument(0.0001), "0.0001");
    EXPECT_EQ(format_argument(0.000025), "2.5e-5");
    EXPECT_EQ(format_argument(1e15), "1e15");
    EXPECT_EQ(format_argument(1e-15), "1e-15");
    EXPECT_EQ(format_argument(Limits::max()), "1.79769313e308");
    EXPECT_EQ(format_argument(Limits::min()), "2.22507386e-308");
}

TEST(ErrorMessage, FormatsSpecialDoubles) {
    EXPECT_EQ(format_argument(0.0), "0");
    EXPECT_EQ(format_argument(-0.0), "0");
    EXPECT_EQ(format_argument(Limits::quiet_NaN()), "NaN");
    EXPECT_EQ(format_argument(-Limits::infinity()), "-infinity");
}

TEST(ErrorMessage, FormatsIntegersAndPoints) {
    EXPECT_EQ(format_argument(std::numeric_limits<std::int64_t>::min()), "-9223372036854775808");
    EXPECT_EQ(format_argument(std::numeric_limits<std::uint64_t>::max()), "18446744073709551615");
    EXPECT_EQ(format_argument(Vec2{1.5, -2}), "(1.5, -2)");
}

TEST(ErrorMessage, PreservesBracesInArguments) {
    EXPECT_EQ(
        detail::invalid_argument_error("\"{}\" has {} frames", {std::string("a{}b"), -3}).message,
        "\"a{}b\" has -3 frames");
}

}  // namespace
}  // namespace urto::test
