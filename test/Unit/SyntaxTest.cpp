#include "Syntax/Parser.h"
#include "gtest/gtest.h"
#include <map>

namespace leo {
namespace {

OrFinding<Directive> parse(const std::string &Text) {
  static const std::map<std::string, Macro> Macros = {
      {"N", {std::nullopt, false, lexTokens("a + 1"), true}},
      {"ON", {std::nullopt, false, lexTokens("(1)"), true}},
      {"TAGS", {std::nullopt, false, lexTokens("x, y"), true}},
      {"KEPT", {{{"n"}}, false, lexTokens("length(n) free_if(0)"), true}}};
  MacroExpander Expander([](llvm::StringRef Name) {
    const auto Found = Macros.find(Name.str());
    return Found == Macros.end() ? nullptr : &Found->second;
  });
  return parseDirective(lexTokens(Text), Expander);
}

TEST(Parser, ExpandsOnlyMacrosThatHoldSyntax) {
  const auto D = std::get<Directive>(
      parse("offload in(p : KEPT(N) alloc_if(ON)) wait(TAGS)"));
  const Modifiers &M = D.Items.at(0).Mods;
  EXPECT_EQ(M.Length.value().Text, "N");
  EXPECT_FALSE(M.Length.value().IsAtom);
  EXPECT_TRUE(M.AllocIf.value().isTrue());
  EXPECT_TRUE(M.FreeIf.value().isFalse());
  EXPECT_EQ(D.Waits.size(), 2U);
}

TEST(Parser, TellsColonsApart) {
  const auto D =
      std::get<Directive>(parse("offload target(MIC:c ? 0 : 1), "
                                "in(ns::s.p[i][c ? 1 : 2:n:2] : align(8))"));
  EXPECT_EQ(D.Device.value().Text, "c ? 0 : 1");
  const Reference &R = D.Items.at(0).Ref;
  EXPECT_EQ(R.prefix(R.leadingIndices()), "ns::s.p[i]");
  EXPECT_EQ(R.Subscripts.at(1).Start.value().Text, "c ? 1 : 2");
  EXPECT_TRUE(R.Subscripts.at(1).Stride.value().is(2));
}

TEST(Parser, FindsSideEffects) {
  for (const auto &[Text, IsPure] :
       std::map<std::string, bool>{{"n++", false},
                                   {"f(n)", false},
                                   {"n += 1", false},
                                   {"n >= 1", true},
                                   {"sizeof(x) * (int)(y)", true}})
    EXPECT_EQ(std::get<Directive>(parse("offload if(" + Text + ")"))
                  .If.value()
                  .IsPure,
              IsPure)
        << Text;
}

TEST(Parser, RefusesWhatLeoDid) {
  for (const char *Text :
       {"offload in(p", "offload in(p))", "offload target(gfx)",
        "offload mandatory optional", "offload_wait target(mic)",
        "offload_wait wait(t) in(p)", "offload inout(p : into(q))",
        "offload in(p : length(1) length(2))", "offload if()"})
    EXPECT_TRUE(std::holds_alternative<Finding>(parse(Text))) << Text;
}

} // namespace
} // namespace leo
