#include <gtest/gtest.h>

#include <expected>
#include <memory>
#include <optional>
#include <type_traits>

#include <urto/result.hpp>

namespace urto::test {
namespace {

TEST(Result, CopiedErrorOutlivesTheOriginal) {
    Result<int> assigned = 7;
    Status status;
    {
        const Result<int> failed = Error{ErrorCode::io, "the disk is full"};
        assigned = failed;
        const Status from_result = failed.error();
        status = from_result;
    }
    ASSERT_FALSE(assigned);
    EXPECT_EQ(assigned.error().message, "the disk is full");
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().code, ErrorCode::io);

    const Result<int> succeeded = 3;
    assigned = succeeded;
    status = {};
    EXPECT_EQ(assigned.value(), 3);
    EXPECT_TRUE(status);
}

Error make_io_error() { return {ErrorCode::io, "the disk is full"}; }

Result<int> halve_even(int number) {
    if (number % 2 != 0) return std::unexpected(Error{ErrorCode::invalid_argument, "odd"});
    return number / 2;
}

TEST(Result, ConvertsToAndFromStdExpected) {
    const std::expected<int, Error> standard = halve_even(8);
    EXPECT_EQ(standard.value(), 4);
    const Result<double> scaled = halve_even(8).transform([](int half) { return half * 0.5; });
    EXPECT_EQ(*scaled, 2.0);
    EXPECT_EQ(halve_even(3).value_or(-1), -1);

    const Status failed = std::unexpected(make_io_error());
    EXPECT_EQ(failed.error().code, ErrorCode::io);
    EXPECT_TRUE(Status(std::expected<void, Error>()).ok());
}

TEST(Result, ChainsCallbacksThatReturnResults) {
    EXPECT_EQ(halve_even(8).and_then(halve_even).value(), 2);
    EXPECT_EQ(halve_even(6).and_then(halve_even).error().message, "odd");
    EXPECT_FALSE(halve_even(3).and_then([](int) { return Status(); }));
    EXPECT_EQ(Status().and_then([] { return halve_even(8); }).value(), 4);

    const auto recover = [](const Error&) { return halve_even(2); };
    EXPECT_EQ(halve_even(3).or_else(recover).value(), 1);
    EXPECT_EQ(halve_even(8).or_else(recover).value(), 4);
}

TEST(Result, FalseAndNulloptAreSuccessfulValues) {
    Result<bool> is_hit = false;
    ASSERT_TRUE(is_hit);
    EXPECT_FALSE(*Result<bool>(is_hit));
    is_hit = make_io_error();
    EXPECT_FALSE(Result<bool>(is_hit).ok());

    Result<std::optional<bool>> found{std::nullopt};
    ASSERT_TRUE(found);
    EXPECT_EQ(*Result<std::optional<bool>>(found), std::nullopt);
    found = make_io_error();
    EXPECT_FALSE(Result<std::optional<bool>>(found).ok());
}

TEST(Result, AnRvalueReturnsItsValueByValue) {
    Result<std::unique_ptr<int>> owner = std::make_unique<int>(5);
    static_assert(std::is_same_v<decltype(*owner), std::unique_ptr<int>&>);
    static_assert(std::is_same_v<decltype(*std::as_const(owner)), const std::unique_ptr<int>&>);
    static_assert(std::is_same_v<decltype(*std::move(owner)), std::unique_ptr<int>>);
    EXPECT_EQ(*std::move(owner).value(), 5);
}

TEST(ResultDeathTest, AccessingTheValueOfAFailureAbortsWithTheReason) {
    const Result<std::string> failed = make_io_error();
    const char* message = "failed Result: the disk is full";
    EXPECT_DEATH_IF_SUPPORTED(failed.value(), message);
    EXPECT_DEATH_IF_SUPPORTED(*failed, message);
    EXPECT_DEATH_IF_SUPPORTED(static_cast<void>(failed->size()), message);
    EXPECT_DEATH_IF_SUPPORTED(Result<int>(make_io_error()).value(), message);
    EXPECT_DEATH_IF_SUPPORTED(Status(make_io_error()).value(), message);
}

TEST(ResultDeathTest, AccessingTheErrorOfASuccessAborts) {
    EXPECT_DEATH_IF_SUPPORTED(halve_even(2).error(), "a call that succeeded");
    EXPECT_DEATH_IF_SUPPORTED(Status().error(), "a call that succeeded");
}

}  // namespace
}  // namespace urto::test
