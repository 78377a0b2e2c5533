#include "Source/Edit.h"
#include "Source/RawTokens.h"
#include "Source/Search.h"
#include "Source/SourceFile.h"
#include "gtest/gtest.h"
#include <random>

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

std::string randomText(std::mt19937 &Random, size_t Size) {
  std::string Text;
  while (Text.size() < Size)
    Text += "abc ;"[Random() % 5];
  return Text;
}

TEST(Search, AgreesWithFind) {
  std::seed_seq Seed{1};
  std::mt19937 Random(Seed);
  for (int Round = 0; Round < 20000; ++Round) {
    const std::string Text = randomText(Random, Random() % 300),
                      Word = randomText(Random, 1 + Random() % 5);
    const size_t From = Random() % 200;
    ASSERT_EQ(findWord(Text, Word, From), Text.find(Word, From)) << Round;
  }
}

TEST(SourceFile, FindsTheTokensInAnyRange) {
  std::seed_seq Seed{2};
  std::mt19937 Random(Seed);
  const SourceFile File("a.c", randomText(Random, 100) + std::string(90, ' ') +
                                   randomText(Random, 100) + "\n\n");
  for (unsigned End = 0; End < 400; ++End)
    ASSERT_EQ(File.tokens(0, End).size(),
              size_t(llvm::count_if(File.tokens(), [&](const RawToken &T) {
                return T.Offset < End;
              })));
}

} // namespace
} // namespace leo
