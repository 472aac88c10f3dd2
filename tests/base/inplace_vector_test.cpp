#include <gtest/gtest.h>

#include "base/inplace_vector.hpp"

namespace urto::test {
namespace {

TEST(InplaceVector, HoldsItemsUpToItsCapacity) {
    detail::InplaceVector<int, 3> items;
    for (const int item : {1, 2, 3}) items.push_back(item);
    EXPECT_TRUE(items.is_full());
    EXPECT_EQ(items.get_cyclic_next(2), 1);
    const auto copy = items;
    items.shrink_to(1);
    EXPECT_EQ(items.back(), 1);
    EXPECT_EQ(copy.back(), 3);
}

TEST(InplaceVectorDeathTest, ExceedingTheCapacityAborts) {
    detail::InplaceVector<int, 1> items;
    items.push_back(1);
    EXPECT_DEATH_IF_SUPPORTED(items.push_back(2), "capacity exceeded");
}

#if URTO_ASSERTIONS
TEST(InplaceVectorDeathTest, IndexPastTheSizeFailsAnAssertion) {
    detail::InplaceVector<int, 2> items;
    items.push_back(1);
    EXPECT_DEATH_IF_SUPPORTED(items[1], "index < size_");
}
#endif

}  // namespace
}  // namespace urto::test
