#include "Verify/Compare.h"
#include <gtest/gtest.h>

namespace leo {
namespace {

bool agree(const char *A, const char *B, double Absolute = 0) {
  return compareOutputs(A, B, {1e-6, Absolute}).Differences.empty();
}

TEST(Compare, NumbersHaveATolerance) {
  EXPECT_TRUE(agree("x=1.0000001, y= -2e3", "x=1, y=-2000.0001\r\n"));
  EXPECT_FALSE(agree("x=1.00001", "x=1.0"));
  EXPECT_FALSE(agree("error 1e-17", "error 0.0"));
  EXPECT_TRUE(agree("error 1e-17", "error 0", 1e-12));
  EXPECT_TRUE(agree("0", "-0"));
}

TEST(Compare, IntegersAndWordsAreExact) {
  EXPECT_FALSE(agree("sum 123456789012345678", "sum 123456789012345679"));
  EXPECT_FALSE(agree("PASS 1", "FAIL 1"));
  EXPECT_FALSE(agree("1 2", "12"));
  EXPECT_FALSE(agree("nan", "1.0"));
  EXPECT_FALSE(agree("inf", "1e308"));
}

TEST(Compare, AnExtraLineIsOneDifference) {
  const Comparison C = compareOutputs("a\nb\nc\n", "a\nextra\nb\nc\n", {});
  EXPECT_EQ(C.Agreeing, 3U);
  ASSERT_EQ(C.Differences.size(), 1U);
  EXPECT_FALSE(C.Differences[0].First);
  EXPECT_EQ(C.Differences[0].Second.value_or(OutputLine{}).Number, 2U);
}

} // namespace
} // namespace leo
