#include "Source/Edit.h"
#include "Source/RawTokens.h"
#include "gtest/gtest.h"

namespace leo {
namespace {

TEST(EditedText, KeepsLineEndingsAndMapsOffsets) {
  EditedText T("ab\r\ncd\r\n", {{4, 5, "x\ny"}, {0, 0, "!"}});
  EXPECT_EQ(T.text(), "!ab\r\nx\r\nyd\r\n");
  EXPECT_EQ(T.originalOffset(8), 4U);
  EXPECT_EQ(T.originalOffset(9), 5U);
  EXPECT_EQ(T.editedOffset(5), 9U);
}

TEST(RawTokens, MarksDirectivesAcrossContinuations) {
  std::string Seen;
  for (const RawToken &T : lexRaw("a /*c*/\n#if \\\nb // c\nd"))
    Seen += std::to_string(T.Offset) + (T.InDirective ? "#" : ":") +
            T.Text.str() + " ";
  EXPECT_EQ(Seen, "0:a 8## 9#if 14#b 20# 21:d ");
}

} // namespace
} // namespace leo
