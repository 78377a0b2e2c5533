#include "Translate/Solver.h"
#include "gtest/gtest.h"

namespace leo {
namespace {

using Pins = decltype(Configuration::Pins);

const Arm *armOf(const SourceFile &File, llvm::StringRef Word) {
  return File.conditionals().armAt(File.text().find(Word));
}

TEST(Solver, PacksArmsThatAgree) {
  const SourceFile File("",
                        "#if MODE == FAST\nfirst\n#elif defined(B)\nsecond\n"
                        "#endif\n#ifndef C\nthird\n#endif\n");
  const llvm::StringMap<long> Values = {{"MODE", 1}, {"FAST", 7}, {"C", 1}};
  Solver S(Values);
  EXPECT_TRUE(S.require(armOf(File, "first")));
  EXPECT_FALSE(S.require(armOf(File, "second")));
  EXPECT_TRUE(S.require(armOf(File, "third")));
  EXPECT_EQ(S.configuration().Pins, (Pins{{"C", std::nullopt}, {"MODE", 7}}));
  EXPECT_EQ(armOf(File, "second")->guard(), "!(MODE == FAST) && defined(B)");
}

TEST(Solver, ForcesTheCompilersOwnMacros) {
  const SourceFile File("", "#ifdef _WIN32\nonly\n#endif\n");
  const llvm::StringMap<long> Values;
  Solver S(Values);
  EXPECT_FALSE(S.require(armOf(File, "only")));
  S.insist(armOf(File, "only"));
  EXPECT_TRUE(S.configuration().Pins.empty());
  EXPECT_TRUE(S.configuration().Forced.at("defined(_WIN32)"));
}

} // namespace
} // namespace leo
