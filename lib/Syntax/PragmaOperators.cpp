#include "Syntax/PragmaOperators.h"
#include "Source/Outline.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

bool isOperator(const Token &T) { return T.is("_Pragma") || T.is("__pragma"); }

/// The length of the name that Tokens start with, and of any (...) after it.
size_t callLength(const TokenList &Tokens) {
  int Depth = 0;
  for (size_t I = 1; I < Tokens.size() && Tokens[1].is("("); ++I)
    if (!(Depth += Tokens[I].is("(") - Tokens[I].is(")")))
      return I + 1;
  return 1;
}

std::string unquote(llvm::StringRef Literal) {
  std::string Text;
  for (size_t I = 1; I + 1 < Literal.size(); ++I)
    Text += Literal[I += Literal[I] == '\\'];
  return Text;
}

} // namespace

std::optional<ExpandedCall> expandPragmaOperators(TokenList Call,
                                                  MacroExpander &Macros) {
  ExpandedCall Result;
  TokenList Code;
  bool FoundLeo = false;
  auto EndLine = [&] {
    if (!Code.empty())
      Result.Lines += spell(std::exchange(Code, {})) + "\n";
  };
  while (!Call.empty()) {
    const size_t Length = callLength(Call);
    const TokenList Front(Call.begin(), Call.begin() + Length);
    if (isOperator(Call.front()) && Length > 3) {
      const TokenList Inner(Front.begin() + 2, Front.end() - 1);
      const std::string Text = Call.front().is("_Pragma")
                                   ? unquote(spell(Macros.expandAll(Inner)))
                                   : spell(Inner);
      const TokenList Words = lexTokens(Text);
      FoundLeo |= !Words.empty() && isPragmaName(Words.front().Text);
      EndLine();
      Result.Lines += "#pragma " + Text + "\n";
      Call.erase(Call.begin(), Call.begin() + Length);
    } else if (llvm::any_of(Macros.expandAll(Front), isOperator) &&
               Macros.expandFront(Call)) {
      Result.Macros.push_back(Front.front().Text);
    } else {
      Code.push_back(Call.front());
      Call.pop_front();
    }
  }
  EndLine();
  return FoundLeo && !Macros.gaveUp() ? std::optional(Result) : std::nullopt;
}

} // namespace leo
