#include "Source/Outline.h"
#include "Source/Search.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace leo {
namespace {

using clang::tok::TokenKind;
using Tokens = llvm::ArrayRef<RawToken>;

/// The index of the bracket that closes the one at Open, or 0.
size_t closing(Tokens All, size_t Open) {
  constexpr size_t MaxLength = 4096; // Keeps unbalanced input linear.
  int Depth = 0;
  for (size_t I = Open; I < std::min(All.size(), Open + MaxLength); ++I) {
    Depth += (All[I].Kind == TokenKind::l_paren) -
             (All[I].Kind == TokenKind::r_paren);
    if (Depth == 0)
      return I == Open ? 0 : I;
  }
  return 0;
}

bool isTargetMic(Tokens Rest) {
  return Rest.size() > 3 &&
         (Rest[0].is("target") || Rest[0].is("__target__")) &&
         Rest[1].is("(") && Rest[2].Text.equals_insensitive("mic");
}

void findAttributes(Tokens All, size_t Keyword,
                    std::vector<Outline::Attribute> &Found) {
  const size_t Close = closing(All, Keyword + 1);
  const size_t Brackets =
      All[Keyword].is("__declspec") || All[Keyword].is("_declspec") ? 1 : 2;
  for (size_t I = Keyword + 1 + Brackets; I < Close; ++I) {
    const size_t End = isTargetMic(All.drop_front(I)) ? closing(All, I + 1) : 0;
    if (!End)
      continue;
    Outline::Attribute A{All[I].Offset,  All[End].end(),     All[I].Offset,
                         All[End].end(), All[I].InDirective, false};
    if (I == Keyword + 1 + Brackets && End + Brackets == Close) {
      A.Begin = All[Keyword].Offset;
      A.End = All[Close].end();
    } else if (All[End + 1].is(",")) {
      A.End = All[End + 2].Offset;
    } else if (All[I - 1].is(",")) {
      A.Begin = All[I - 1].Offset;
    }
    Found.push_back(A);
    return;
  }
}

/// Finds `ATTRIBUTE(target(mic))`, where a macro of the program's stands for
/// the keyword. In a macro's body a parameter may stand for mic, in a file that
/// tests for offloading.
void findWrappedAttribute(Tokens Rest, bool TestsOffload,
                          std::vector<Outline::Attribute> &Found) {
  if (Rest.size() < 7 || !Rest[2].is("target") || !Rest[3].is("(") ||
      !Rest[4].isWord() || !Rest[5].is(")") || !Rest[6].is(")") ||
      llvm::none_of(std::initializer_list<const char *>{"attr", "declspec"},
                    [&](const char *Part) {
                      return Rest[0].Text.contains_insensitive(Part);
                    }) ||
      isPragmaName(Rest[0].Text))
    return;
  if (Rest[4].Text.equals_insensitive("mic") ||
      (Rest[0].InDirective && TestsOffload))
    Found.push_back({Rest[0].Offset, Rest[6].end(), Rest[2].Offset,
                     Rest[5].end(), Rest[0].InDirective, false});
}

bool startsOperator(Tokens Rest) {
  if (Rest.size() < 4 || Rest[1].Kind != TokenKind::l_paren)
    return false;
  if (Rest[0].is("_Pragma"))
    return Rest[2].Text.starts_with('"') &&
           isPragmaName(Rest[2].Text.drop_front().ltrim().take_while(
               [](char C) { return llvm::isLower(C) || C == '_'; }));
  return isPragmaName(Rest[2].Text) &&
         (Rest[2].is("offload_attribute")
              ? Rest[3].is("(")
              : Rest[3].isWord() && Rest.size() > 4 && Rest[4].is("("));
}

} // namespace

bool isPragmaName(llvm::StringRef Word) {
  return Word.consume_front("offload") &&
         llvm::is_contained({"", "_transfer", "_wait", "_attribute"}, Word);
}

bool mayHoldLeo(llvm::StringRef Text) {
  auto Follows = [&](llvm::StringRef Word, auto Test) {
    for (size_t At = findWord(Text, Word); At != Text.npos;
         At = findWord(Text, Word, At + 1))
      if (Test(Text.take_front(At).rtrim(" \t\r\n\\"),
               Text.drop_front(At + Word.size())))
        return true;
    return false;
  };
  return mentions(Text, AttributeTrace) ||
         (mentions(Text, "(target(") && mentions(Text, "__INTEL_OFFLOAD")) ||
         mentions(Text, "TARGET_ATTRIBUTE") ||
         Follows(
             "offload",
             [](llvm::StringRef Before, llvm::StringRef After) {
               const llvm::StringRef Suffix = After.take_while(
                   [](char C) { return llvm::isAlnum(C) || C == '_'; });
               const llvm::StringRef Clause =
                   After.drop_front(Suffix.size())
                       .ltrim()
                       .drop_while(
                           [](char C) { return llvm::isAlnum(C) || C == '_'; });
               return isPragmaName("offload" + Suffix.str()) &&
                      (Before.ends_with("pragma") || Before.ends_with("*/") ||
                       ((Before.ends_with("(") || Before.ends_with("\"")) &&
                        (Clause.ltrim().starts_with('(') ||
                         Before.drop_back().rtrim("( ").ends_with_insensitive(
                             "pragma"))));
             }) ||
         Follows("target", [](llvm::StringRef, llvm::StringRef After) {
           return After.ltrim("_ \t\r\n\\(").starts_with_insensitive("mic");
         });
}

Outline::Outline(llvm::StringRef Text, Tokens All)
    : MaySignal(mentions(Text, "signal")) {
  for (Tokens Line : directiveLines(All)) {
    if (Line.size() < 4)
      continue;
    const unsigned Begin = Line.front().Offset, End = Line.back().Offset;
    if (Line[1].is("pragma") && isPragmaName(Line[2].Text)) {
      Pragmas.push_back({Begin, End, Line.drop_front(2).drop_back()});
    } else if (Line[1].is("undef")) {
      Undefines.push_back({Line});
    } else if (Line[1].is("include")) {
      const llvm::StringRef Name =
          Text.slice(Line[2].Offset, Line.end()[-2].end());
      Includes.push_back(
          {Begin, End, Name.trim("<>\"").str(), Name.starts_with('<')});
    } else if (Line[1].is("define")) {
      Defines.push_back({Line});
      if (const size_t At = Text.slice(0, End).find(AttributeTrace, Begin);
          At != Text.npos) {
        const unsigned From = At, To = At + AttributeTrace.size();
        Attributes.push_back({From, To, From, To, true, true});
      }
    }
  }
  const bool TestsOffload = mentions(Text, "__INTEL_OFFLOAD");
  for (size_t I = 0; I + 1 < All.size(); ++I) {
    const RawToken &T = All[I];
    if (!T.isWord() || All[I + 1].Kind != TokenKind::l_paren)
      continue;
    if (T.Text.starts_with('_') &&
        llvm::is_contained(
            {"__attribute__", "__attribute", "__declspec", "_declspec"},
            T.Text))
      findAttributes(All, I, Attributes);
    else if (const size_t Close =
                 startsOperator(All.drop_front(I)) ? closing(All, I + 1) : 0)
      Operators.push_back({T.Offset, All[Close].end(), T.InDirective});
    else
      findWrappedAttribute(All.drop_front(I), TestsOffload, Attributes);
  }
  llvm::sort(Attributes, [](const Attribute &A, const Attribute &B) {
    return A.Begin < B.Begin;
  });
}

} // namespace leo
